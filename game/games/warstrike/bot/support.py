"""Standing where a unit can give support fire, if the enemy closes in on a friend (WS11)."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.worth import goal_point_worth, unit_worth
from game.bots.missions.goals import open_goals
from game.engine.mission import Aim
from game.games.warstrike.bot.estimates import Estimator
from game.games.warstrike.rules.state import Battle, Squad
from game.geometry.plane import Base, Point, length, point_at
from game.rules.measuring import distance_between
from game.rules.objectives import units_near

_COMES = 0.5  # The chance that an enemy which can close in does so.
_WELL_WITHIN = 0.8  # The share of the range of close combat to which it closes.


class ExpectedAttack(NamedTuple):
    enemy: Squad
    friend: Squad
    at: Point
    """Where the enemy would stand."""


def attacks_on(state: Battle, friend: Squad) -> Iterator[ExpectedAttack]:
    """By each known enemy that could close in with its next action."""
    close = state.rules.close_range
    for enemy in state.known_enemies(friend.side):
        reach = state.at_the_double(enemy)
        if enemy.suppressed or not close < distance_between(enemy, friend) <= reach + close:
            continue
        table = state.table.for_mover(enemy.mobility)
        route = table.router(enemy.radius).approach(middle_of(enemy), middle_of(friend))
        if (inches := length(route)) and inches <= reach + close:
            at = point_at(route, min(inches - _WELL_WITHIN * close, reach) / inches)
            yield ExpectedAttack(enemy, friend, at)


def expected_attacks(state: Battle, unit: Squad) -> list[tuple[ExpectedAttack, float]]:
    """Those on a unit's friends that hold a goal's place, each with the goal's points."""
    goals = (each.goal for each in open_goals(state, unit.side) if each.goal.aim is Aim.HOLD)
    return [
        (attack, goal.points)
        for goal in goals
        if goal.at and state.rules.may_react(unit.side)
        for friend in units_near(state, goal.at)
        if friend.side is unit.side and friend.id != unit.id
        for attack in attacks_on(state, friend)
    ]


def covering_worth(
    estimator: Estimator, unit: Squad, at: Point, attacks: Sequence[tuple[ExpectedAttack, float]]
) -> float:
    """Of the best support fire from a place, with its share in keeping the goal."""
    state, best = estimator.state, 0.0
    for (enemy, _, there), points in attacks:
        eye, mark = Base(at, unit.radius), Base(there, enemy.radius)
        inches = dist(at, there)
        if inches <= state.rules.awareness(unit) and state.table.sight.centre_lines([eye], [mark]):
            fire = estimator.defensive_fire.worth(unit, enemy, inches, False, IN_REACTION)
            share = min(fire / (unit_worth(state, enemy) or 1), 1)
            best = max(best, fire + share * points * goal_point_worth(state, unit.side))
    return _COMES * best
