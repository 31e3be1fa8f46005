"""In a drill, the coach's figure is the chance against that drill's own enemy."""

import pytest

from game.bots.ladder import BOTS
from game.bots.strategy import strategy_of
from game.engine.records import evolve
from game.match.loading import new_match
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training.coach import advise
from game.training.drill_chances import drill_enemy


def test_the_figure_rises_when_the_bait_works():
    match = new_match(load_scenario("cross-the-street"), 1)
    game, enemy, figures = match.game, drill_enemy(match), []
    while question := game.question:
        if question.side is match.drill.side:
            advice = advise(game.observe(question.side), enemy)
            figures.append(advice.chance)
            game.answer(advice.answer)
        else:
            game.answer(consult(enemy, game).answer)
    assert game.state.result.winner is match.drill.side
    assert 0.8 < figures[0] < min(figures[2:])


def test_an_ambush_that_has_been_drawn_is_no_longer_feared():
    game = load_scenario("cross-the-street").begin(1)
    state, evaluate = game.state, strategy_of(game.ruleset).evaluate
    gunners = state.unit("repeaters")
    spent = state.having(evolve(gunners, order=type(gunners.order).FIRE))
    assert evaluate(spent) > evaluate(state) + 0.05


@pytest.mark.parametrize("name", ["find-the-ambush", "spring-the-ambush"])
def test_f8_a_drill_with_hidden_units_is_played_out_too(name):
    match = new_match(load_scenario(name), 1)
    game, enemy = match.game, drill_enemy(match)
    while not (game.state.turn and game.question.side is match.drill.side):
        is_enemy = game.question.side is not match.drill.side
        game.answer(consult(enemy if is_enemy else BOTS["veteran"], game).answer)
    assert 0 < advise(game.observe(match.drill.side), enemy).chance <= 1


def test_a_battle_has_no_enemy_of_its_own():
    assert drill_enemy(new_match(load_scenario("frost-post"), 1)) is None
