"""Who is winning a ground battle: points in hand and to come, and the fire that each side faces.

A game describes each unit as a `Fighter`, and the rest is the same for all of them.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist, sqrt, tanh
from typing import Any, NamedTuple

from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import EPSILON, Base, Point, centroid
from game.geometry.table import Table
from game.rules.common.objectives import times_met
from game.rules.common.outlook import has_cover, importance

_WINDING = 1.15  # A walk is this much longer than the straight line.
_STEPPING_OUT = 0.3  # The share of its fire that a unit can bring on an enemy that it does not see.
_CHARGING = 0.6  # The share of its blows that a unit lands on an enemy that it could run to.
_TURNS_AHEAD = 3  # Later turns are taken to go as the last of these does.


class Fighter(NamedTuple):
    unit: Unit
    actions: float
    """The activations that it can still expect in this turn."""
    stride: float
    """The inches that one activation can take it."""
    reach: float
    hits: float
    """What one activation's shooting scores."""
    blows: float
    """The hits of one activation's close combat."""
    frailty: tuple[float, float]
    """The wounds that a hit takes from it, in the open and in cover."""
    pace: float = 1.0
    """Its activations in an ordinary turn."""
    fitness: float = 1.0
    """What is left of its worth after pins, fatigue and the like."""
    holds: float = 1.0
    """The chance that it will be fit to hold an objective this turn."""


class Assets(NamedTuple):
    """What a side has, each in victory points. As weights, how far each is to be trusted."""

    banked: float
    holding: float
    """The places that it should be at when this turn is scored."""
    coming: float
    """Likewise for the later turns."""
    force: float
    shaken: float
    """The part of its force that is unfit."""
    threat: float
    """The part of the enemy's force that it could destroy in this turn."""
    menace: float
    """Likewise in the next."""


def logistic(lead: float) -> float:
    """
    >>> logistic(0)
    0.5
    """
    return (1 + tanh(lead / 2)) / 2


def red_chance(state: State[Any], fighters: Sequence[Fighter], weights: Assets) -> float:
    field = Field(state, fighters)
    terms = zip(weights, field.assets(Side.RED), field.assets(Side.BLUE), strict=True)
    return logistic(sum(weight * (red - blue) for weight, red, blue in terms) / field.doubt)


class Field:
    def __init__(self, state: State[Any], fighters: Sequence[Fighter]) -> None:
        self.state = state
        self.sides = {side: [f for f in fighters if f.unit.side is side] for side in Side}
        self.later = state.rules.turns - max(state.turn, 1)
        unspent = sum(each.actions for each in fighters) / (sum(f.pace for f in fighters) or 1)
        self.turns_left = self.later + min(unspent, 1)
        self.stake = max(len(state.mission.objectives), 1)
        """Roughly the points on offer in a turn."""
        self.doubt = 0.4 * self.stake * sqrt(self.turns_left + 0.15)
        self.worth = {unit.id: unit.value * importance(state, unit) for unit in state.units}
        # For each unit, the share of it that is likely to fall in this turn, and in the next.
        self.now = dict.fromkeys(self.worth, 0.0)
        self.next = dict(self.now)
        self._trade_fire()

    def assets(self, side: Side) -> Assets:
        state, worth, own = self.state, self.worth, self.sides[side]
        # A whole force is worth every point still to be had, and wiping it out wins outright.
        rate = (
            self.stake * (self.turns_left + 1) * 2 / (sum(u.full_value for u in state.units) or 1)
        )
        fighting = (Whereabouts.ON_TABLE, Whereabouts.WAITING)
        force = sum(
            worth[u.id] for u in state.units if u.side is side and u.whereabouts in fighting
        )
        enemies = [each.unit.id for each in self.sides[side.other]]
        places = [each.at for each in state.mission.objectives]
        held = [
            self._held(own, places, ahead) for ahead in range(min(self.later + 1, _TURNS_AHEAD))
        ]
        goals = sum(
            goal.points * self._met(side, goal) for goal in state.mission.forces[side].goals
        )
        return Assets(
            banked=state.score[side] + goals,
            holding=held[0],
            coming=sum(held[1:]) + held[-1] * (self.later + 1 - len(held)),
            force=rate * force,
            shaken=rate * sum(worth[each.unit.id] * (1 - each.fitness) for each in own),
            threat=rate * sum(worth[each] * self._lost(each, 0) for each in enemies),
            menace=rate
            * sum(worth[each] * (self._lost(each, 1) - self._lost(each, 0)) for each in enemies),
        )

    def _lost(self, unit: str, ahead: int) -> float:
        """The share of a unit that may have fallen by the end of this turn, or of a later one."""
        return tanh(self.now[unit] + self.next[unit] * bool(ahead and self.later))

    def _trade_fire(self) -> None:
        red, blue = (self.sides[side] for side in Side)
        if not (red and blue):
            return
        bases = (tuple(each.unit.bases for each in side) for side in (red, blue))
        seeing = _views(self.state.table, *bases)
        for shooters, targets, views in zip((red, blue), (blue, red), seeing, strict=True):
            frailties = [each.frailty[self._is_covered(each.unit)] for each in targets]
            for shooter, row in zip(shooters, views, strict=True):
                shares = list(map(_share_taken, [shooter] * len(row), targets, row, frailties))
                # It spreads its fire, mostly where that pays best.
                pulls = [
                    (share * self.worth[each.unit.id]) ** 3
                    for each, share in zip(targets, shares, strict=True)
                ]
                total = sum(pulls) or 1
                for target, share, pull in zip(targets, shares, pulls, strict=True):
                    self.now[target.unit.id] += shooter.actions * share * pull / total
                    self.next[target.unit.id] += shooter.pace * share * pull / total

    def _is_covered(self, unit: Unit) -> bool:
        return 2 * sum(has_cover(self.state, base) for base in unit.bases) >= len(unit.bases)

    def _held(self, own: Sequence[Fighter], places: Sequence[Point], ahead: int) -> float:
        """How many places a side should have a unit at, when a turn is scored."""
        reach = self.state.rules.objective_range
        rows = [[self._at(each, place, reach, ahead) for place in places] for each in own]
        empty = [1.0] * len(places)
        for row in sorted(rows, key=max, reverse=True) if places else ():
            best = max(range(len(places)), key=lambda index: row[index] * empty[index])
            empty[best] *= 1 - row[best]
        return len(places) - sum(empty)

    def _at(self, fighter: Fighter, place: Point, reach: float, ahead: int) -> float:
        """The chance that a unit is near a place when this turn ends, or a later one."""
        unit = fighter.unit
        to_go = min(dist(model.at, place) for model in unit.models) - unit.radius - reach
        lost = self._lost(unit.id, ahead)
        lasts: float = (1 - lost ** (1 + 0.3 * unit.wounds)) * (1 if ahead else fighter.holds)
        if to_go <= EPSILON:
            return lasts
        run = fighter.stride * (fighter.actions + ahead * fighter.pace)
        effort = _WINDING * to_go / run if run else 2
        return lasts * max(min(0.9 - 0.35 * effort, 2.2 - 1.65 * effort), 0)

    def _met(self, side: Side, goal: Goal) -> float:
        """How often a goal is likely to be scored. What a unit's life is worth is in `force`."""
        own = [each for each in self.sides[side] if goal.unit in ("", each.unit.id)]
        if goal.aim in (Aim.HOLD, Aim.REACH):
            at = goal.at or centroid(goal.zone)
            reach = self.state.rules.objective_range
            if goal.aim is Aim.REACH and times_met(self.state, side, goal):
                return 1.0
            ours = max((self._at(each, at, reach, self.later) for each in own), default=0)
            rivals = self.sides[side.other] if goal.aim is Aim.HOLD else ()
            return ours * (1 - max((self._at(f, at, reach, self.later) for f in rivals), default=0))
        met: float = times_met(self.state, side, goal)
        if goal.aim is Aim.LEAVE and goal.edge:
            for each in own:
                edge = goal.edge.nearest(each.unit.centre, self.state.board.size)
                met += 0.8 * self._at(each, edge, 0, self.later)
        return met


def _share_taken(shooter: Fighter, target: Fighter, view: float, frailty: float) -> float:
    """The share of a target that one activation takes. `view` is the share of shooters that see."""
    apart = dist(shooter.unit.centre, target.unit.centre) - 2
    in_range = min(max(1 - (apart - shooter.reach) / (shooter.stride or 1), 0), 1)
    if apart > shooter.reach:
        view = 0
    shot = shooter.hits * in_range * max(view, _STEPPING_OUT) * frailty
    struck = _CHARGING * shooter.blows * target.frailty[0] * (apart < 0.8 * shooter.stride)
    return max(shot, struck) / target.unit.wounds


_Squads = tuple[tuple[Base, ...], ...]
_Views = list[list[float]]


@lru_cache(maxsize=512)
def _views(table: Table, red: _Squads, blue: _Squads) -> tuple[_Views, _Views]:
    """For each side's units, the share of three of its models that see each enemy unit."""

    def eyes(squads: _Squads) -> Iterator[Base]:
        return (bases[index] for bases in squads for index in (0, len(bases) // 2, -1))

    lines = table.sight.centre_lines([*eyes(red)], [*eyes(blue)]).reshape(len(red), 3, len(blue), 3)
    return lines.any(axis=3).mean(axis=1).tolist(), lines.any(axis=1).mean(axis=2).T.tolist()
