"""Standing where a unit can give support fire, if the enemy closes in on a friend (WS11)."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import compress
from math import dist, tau
from typing import NamedTuple

from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.positioning import standable, stops_along
from game.bots.heuristics.worth import goal_point_worth, unit_worth
from game.bots.missions.goals import open_goals
from game.engine.mission import Aim
from game.games.warstrike.bot.estimates import Estimator
from game.games.warstrike.rules.state import Battle, Squad
from game.geometry.plane import Base, Point, length, point_at, polar
from game.rules.measuring import distance_between
from game.rules.objectives import units_near

_MOST_ATTACKS, _DIRECTIONS = 2, 24  # For which places are sought, and that are tried for each.
_COMES = 0.5  # The chance that an enemy which can close in does so.
_WELL_WITHIN = 0.8  # The share of the range of close combat to which it closes.


class ExpectedAttack(NamedTuple):
    enemy: Squad
    friend: Squad
    at: Point
    """Where the enemy would stand."""


def attacks_on(state: Battle, friend: Squad) -> Iterator[ExpectedAttack]:
    """By each known enemy that could close in with its next action."""
    steady = (each for each in state.known_enemies(friend.side) if not each.suppressed)
    return filter(None, (attack_on(state, friend, e, state.at_the_double(e)) for e in steady))


def attack_on(state: Battle, friend: Squad, enemy: Squad, move: float) -> ExpectedAttack | None:
    """If a move of so many inches would bring an enemy into close combat."""
    close, gap = state.rules.close_range, distance_between(enemy, friend)
    if not close < gap <= move + close:
        return None
    start, end = middle_of(enemy), middle_of(friend)
    route = state.table.for_mover(enemy.mobility).router(enemy.radius).approach(start, end)
    if not (inches := length(route)) or gap + inches - dist(start, end) > move + close:
        return None
    at = point_at(route, min(inches - _WELL_WITHIN * close, move) / inches)
    return ExpectedAttack(enemy, friend, at)


def expected_attacks(state: Battle, unit: Squad) -> list[tuple[ExpectedAttack, float]]:
    """Those on a unit's friends that hold a goal's place, each with the goal's points."""
    goals = (each.goal for each in open_goals(state, unit.side) if each.goal.aim is Aim.HOLD)
    return [
        (attack, goal.points)
        for goal in goals
        if goal.at and state.rules.may_react(unit.side)
        for friend in units_near(state, goal.at)
        if friend.side is unit.side and friend.id != unit.id
        for attack in attacks_on(state, state.unit(friend.id))
    ]


def covering_worth(
    estimator: Estimator, unit: Squad, at: Point, attacks: Sequence[tuple[ExpectedAttack, float]]
) -> tuple[float, ExpectedAttack | None]:
    """Of the best support fire from a place, with its share in keeping the goal."""
    state, best, covered = estimator.state, 0.0, None
    sight = state.table.sight
    for attack, points in attacks:
        enemy, _, there = attack
        eye, mark = Base(at, unit.radius), Base(there, enemy.radius)
        inches = dist(at, there)
        if inches <= state.rules.awareness(unit) and sight.centre_lines([eye], [mark]).any():
            fire = estimator.defensive_fire.worth(unit, enemy, inches, False, IN_REACTION)
            share = min(fire / (unit_worth(state, enemy) or 1), 1)
            if (worth := fire + share * points * goal_point_worth(state, unit.side)) > best:
                best, covered = worth, attack
    return _COMES * best, covered


def covering_places(
    state: Battle, unit: Squad, attacks: Sequence[tuple[ExpectedAttack, float]]
) -> list[Point]:
    """The ends of an Advance that best overlook an attack. The usual places may miss a corner."""
    table, start, inches = (
        state.table.for_mover(unit.mobility),
        middle_of(unit),
        state.advance(unit),
    )
    found: list[Point] = []
    for (enemy, _, there), _ in attacks[:_MOST_ATTACKS]:
        lines = ((start, polar(start, inches, tau * n / _DIRECTIONS)) for n in range(_DIRECTIONS))
        ends = (stops_along(table, each, unit.radius, inches)[0] for each in lines)
        bases = [Base(at, unit.radius) for at in standable(table, ends, unit.radius)]
        if bases:
            (sight,) = state.table.sight.centre_lines([Base(there, enemy.radius)], bases).tolist()
            found += nsmallest(1, (e.centre for e in compress(bases, sight)), partial(dist, there))
    return found
