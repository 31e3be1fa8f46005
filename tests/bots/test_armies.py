"""Every bot gives legal answers with any army, with no stand-in to hide a fault."""

import pytest

from game.bots.bot import bot_random
from game.bots.ladder import BOTS
from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from game.training.explanations import describe_answer, describe_odds
from tests.bots.general_play import GeneralBot
from tests.paths import PLATOON
from tests.random_armies import army_scenario


def play(game, bot_for, most=10_000):
    """Each answer must also be one that the coach and the debrief can put into words."""
    for number in range(most):
        if not game.question:
            break
        seen = game.observe(game.question.side)
        answer, _, reason, _ = bot_for(number, game.question.side).choose(seen, bot_random(seen, 1))
        assert reason
        assert describe_answer(seen.position, answer)
        describe_odds(game.ruleset, seen.position, answer)
        game.answer(answer)
    return game


def test_veterans_play_the_platoon_to_its_end():
    assert play(load_scenario(PLATOON).begin(1), lambda *_: BOTS["veteran"]).state.result


@pytest.mark.parametrize("number", range(3))
def test_a_veteran_and_a_recruit_play_random_armies(number):
    bots = {Side.RED: BOTS["veteran"], Side.BLUE: BOTS["recruit"]}
    assert play(army_scenario(number).begin(1), lambda _, side: bots[side]).state.result


@pytest.mark.parametrize("number", range(3, 6))
def test_the_bots_that_search_take_over_wherever_random_play_has_led(number):
    searchers = {8: BOTS["elite"], 3: GeneralBot()}
    game = army_scenario(number).begin(1)
    assert play(game, lambda n, _: searchers.get(n % 12, BOTS["random"]), most=36).state.turn
