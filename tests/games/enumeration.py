"""Checking a game's forecasts against every roll of the dice in the real engine."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product, zip_longest
from math import prod
from random import Random

import pytest

from game.engine.answers import Faces, Pass
from game.engine.frames import Frame
from game.engine.odds import binomial
from game.engine.position import Position
from game.engine.questions import Roll, Window
from game.rules.threats import move_cost
from game.rules.wording import average
from tests.game_driver import box, column_of, line, unit

TERRAIN = [
    line("wall", (20, 8), (20, 11)),  # It hides a part of a squad.
    line("barricade", (13, 4), (13, 12)),
    box("rough", 24, 6, 30, 12),
    box("hill", 2, 14, 8, 20),
    box("woods", 17, 17, 21, 21),
]


def outcomes(position, measure):
    """Play out every way that the dice can fall, until `measure` names what came of it.

    The chances add up to 1. `measure` must give a value by the time a player has to decide.
    """
    found = defaultdict(Fraction)
    layer = [(position, Fraction(1))]
    while layer:
        # Rolls that lead to the same position are followed once.
        following = {}
        for here, chance in layer:
            if (value := measure(here)) is not None:
                found[value] += chance
                continue
            if not isinstance(here.question, Roll):
                raise ValueError("the dice ran out before `measure` gave a value")
            for faces, share in _roll_outcomes(here.question):
                there = here.after(faces)
                key = (there.state, measure(there))
                following[key] = there, following.get(key, (there, Fraction(0)))[1] + chance * share
        layer = list(following.values())
    return dict(found)


def _roll_outcomes(roll):
    if not roll.checks:
        for faces in product(*(range(1, sides + 1) for sides in roll.dice)):
            yield Faces(faces), Fraction(1, prod(roll.dice))
        return
    dice = list(zip(roll.checks, roll.pools or [0] * len(roll.checks), strict=True))
    alike = Counter(dice)
    for passes in product(*(range(count + 1) for count in alike.values())):
        left = dict(zip(alike, passes, strict=True))
        chance = prod(binomial(alike[die], die[0].chance)[left[die]] for die in alike)
        if chance:
            yield Faces(tuple(_example(die, left) for die in dice)), Fraction(chance)


def _example(die, passes_left):
    passes_left[die] -= 1
    check, wanted = die[0], passes_left[die] >= 0
    return next(face for face in range(1, check.sides + 1) if check.passes(face) == wanted)


def passing(position):
    return Pass() if isinstance(position.question, Window) else None


def ends(position, reply=passing, is_over=lambda position: False):
    """The chance of each state at which the dice stop, or at which `reply` has no answer."""

    def stopped(here):
        is_rolling = isinstance(here.question, Roll) and not is_over(here)
        return None if is_rolling else here.state

    found, waiting = Counter(), [(position, 1)]
    while waiting:
        following = Counter()  # Lines that meet are followed once.
        for start, chance in waiting:
            following.update({s: chance * share for s, share in outcomes(start, stopped).items()})
        waiting = []
        for state, chance in following.items():
            here = Position.of(state)
            if here.question and not is_over(here) and (answer := reply(here)):
                waiting.append((here.after(answer), chance))
            else:
                found[state] += chance
    return found


def endings(position, is_over, reply=lambda position: Pass()):
    """The same, where every question is answered until `is_over` holds."""
    return ends(position, reply, is_over)


def chance_that(found, holds):
    return sum(chance for state, chance in found.items() if holds(state))


def losses(unit, found):
    """The chance of each number of wounds that a unit has lost."""
    lost = Counter()
    for state, chance in found.items():
        lost[unit.wounds - state.unit(unit.id).wounds] += chance
    return [float(lost[each]) for each in range(max(lost) + 1)]


def mean_loss(unit, found):
    return mean(losses(unit, found))


def assert_spreads(forecast, before, found):
    assert forecast.spreads
    for spread in forecast.spreads:
        pairs = zip_longest(spread.chances, losses(before.unit(spread.unit), found), fillvalue=0)
        shown, real = zip(*pairs, strict=True)
        assert shown == pytest.approx(real), spread.unit


def mean(chances):
    return sum(lost * chance for lost, chance in enumerate(chances))


def assert_true(forecast, before, found):
    """Each chart is the real one, and its mean is in the headline."""
    assert forecast.spreads
    for spread in forecast.spreads:
        real = losses(before.unit(spread.unit), found)
        assert spread.chances == pytest.approx(real, abs=1e-9)
        roundings = {average(mean(real) * each) for each in (1 - 1e-9, 1 + 1e-9)}
        assert any(each in forecast.headline for each in roundings)


def assert_threats_are_true(ruleset, position, move, is_over=lambda position: False):
    """The total is what the mover loses when each enemy reacts at the point that was assumed."""
    mover = position.state.unit(position.question.unit)
    cost = move_cost(mover, ruleset.threats(position.state, mover, move.paths))
    costs = sorted((each for each in cost.costs if each.wounds), key=lambda each: each.at)

    def reply(here):
        if not isinstance(here.question, Window) or not here.question.paths:
            return None
        for threat, at, _ in costs:
            for opening in here.question.openings:
                is_meant = (opening.unit, opening.label) == (threat.unit, threat.label)
                if is_meant and any(start <= at <= end for start, end in opening.stretches):
                    return opening.at(at)
        return Pass()

    found = ends(position.after(move), reply, is_over)
    assert cost.wounds == pytest.approx(mean_loss(mover, found))
    return len(costs)


def forces(random: Random, profiles, tokens):
    """Two small units a side, near enough to fight. `tokens` gives each its own keys."""

    def some(name, x, y):
        profile, most = random.choice(profiles)
        places = column_of(random.randint(1, most), x, y + random.uniform(0, 4))
        return unit(name, profile, *places, **tokens(name))

    west, east = random.choice([(4, 28), (12, 18), (12, 26), (15, 22.5)])
    red = [some("Ash", west, 6), some("Elm", west - 1, 15)]
    return red, [some("Birch", east, 6), some("Fir", east + 1, 15)]


def forecasting_frames(game):
    frames = {tag for tag, each in Frame.members.items() if each.forecast is not Frame.forecast}
    return {tag.removeprefix(f"{game}.") for tag in frames if tag.startswith(f"{game}.")}
