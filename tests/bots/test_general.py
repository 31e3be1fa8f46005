"""The default strategy, on games whose own have been taken away."""

from random import Random

import pytest

from game.bots.strategy import Strategy
from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from tests.bots.general_play import score_against_random
from tests.games.test_random_play import SMALLEST, names


@pytest.mark.parametrize("name", names(SMALLEST))
def test_every_candidate_is_legal_and_has_a_reason(name):
    game, random = load_scenario(name).begin(1), Random(1)
    while game.question and len(game.history) < 40:
        position = game.observe(game.question.side).position
        candidates = Strategy(game.ruleset).candidates(position, random)
        for answer, _, reason, _ in candidates:
            game.position.check(answer)
            assert reason
        game.answer(random.choice(candidates).answer)


@pytest.mark.parametrize("side", Side)
def test_it_beats_random(side):
    battle = load_scenario("crossroads-patrol", {"rules.turns": 3})
    assert score_against_random(battle, 1, side) == 1
