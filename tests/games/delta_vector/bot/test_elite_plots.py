"""How the elite plots a ship."""

from random import Random

from game.bots.strategy import strategy_of
from game.engine.records import evolve
from game.rules.plotting import Plotting
from game.scenarios.loading import load_scenario


def first_plot(lead):
    game = load_scenario("picket-duel").begin(seed=1)
    while not isinstance(game.question, Plotting):
        game.answer(game.question.any_answer(Random(1)))
    plotting = game.question
    state = evolve(plotting.state, score=plotting.state.score.having(plotting.side, lead))
    position = evolve(game.position, state=state, question=evolve(plotting, state=state))
    best = max(
        strategy_of(game.ruleset).elite_candidates(position, Random(1)), key=lambda each: each.worth
    )
    plotting.check(best.answer)
    return abs(best.answer.end[0] - plotting.start[0]), best.reason


def test_it_opens_the_range_when_it_is_ahead_and_closes_it_when_behind():
    (wary, why), (eager, _) = first_plot(8), first_plot(-8)
    assert wary < eager
    assert why == "its side is ahead, so it opens the range"
