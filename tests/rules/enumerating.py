"""Every way that the dice can fall, through the real engine, to hold forecasts against."""

from collections import defaultdict

import pytest

from game.engine.answers import Pass
from game.engine.frames import Frame
from game.engine.odds import outcomes
from game.engine.position import Position
from game.engine.questions import Roll


def endings(position, is_done, decide=lambda position: Pass()):
    """The chance of each state at which `is_done` first holds. `decide` answers for players."""

    def is_over(here):
        return here.question is None or is_done(here)

    def stop(here):
        return here.state if is_over(here) or not isinstance(here.question, Roll) else None

    found, waiting = defaultdict(float), [(position, 1.0)]
    while waiting:
        following = defaultdict(float)
        for start, chance in waiting:
            for state, share in outcomes(start, stop).items():
                following[state] += chance * share
        waiting = []
        for state, chance in following.items():
            if is_over(here := Position.of(state)):
                found[state] += chance
            else:
                waiting.append((here.after(decide(here)), chance))
    return found


def forecasting_frames(game):
    frames = {tag for tag, each in Frame.members.items() if each.forecast is not Frame.forecast}
    return {tag.removeprefix(f"{game}.") for tag in frames if tag.startswith(f"{game}.")}


def chance_that(ends, holds):
    return sum(chance for state, chance in ends.items() if holds(state))


def losses(unit, ends):
    """The chance of the unit losing each number of wounds."""
    left = range(unit.wounds, -1, -1)
    return [chance_that(ends, lambda s, n=n: s.unit(unit.id).wounds == n) for n in left]


def mean_loss(unit, ends):
    return sum(lost * chance for lost, chance in enumerate(losses(unit, ends)))


def assert_spreads(forecast, state, ends):
    assert forecast.spreads
    for spread in forecast.spreads:
        true = losses(state.unit(spread.unit), ends)
        shown = [*spread.chances, *[0] * (len(true) - len(spread.chances))]
        assert shown == pytest.approx(true), spread.unit
