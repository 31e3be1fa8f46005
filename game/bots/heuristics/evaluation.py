"""Who is winning a ground battle: points in hand and to come, and the fire that each side faces.

A game describes each unit as a `Fighter`, and the rest is the same for all of them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist, sqrt, tanh
from operator import mul
from typing import Any, NamedTuple

from game.bots.heuristics.destinations import is_in_cover
from game.bots.heuristics.goals import importance, to_go
from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import EPSILON, Base, Point, centroid
from game.geometry.table import Table
from game.rules.objectives import times_met
from game.rules.shooting import gap_to

_WINDING = 1.15  # A walk is this much longer than the straight line.
_STEPPING_OUT = 0.3  # The share of its fire that a unit can bring on an enemy that it does not see.
_CHARGING = 0.6  # The share of its blows that a unit lands on an enemy that it could run to.
_BEATEN = 0.5  # The share of a unit that goes with losing a fight.
_TURNS_AHEAD = 2  # Later turns are taken to go as the last of these does.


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
    readiness: float = 1.0
    """The share of those that it can expect in the next turn."""
    fitness: float = 1.0
    """What is left of its worth after pins, fatigue and the like."""
    holds: float = 1.0
    """The chance that it will be fit to hold an objective this turn."""
    stays: float = 1.0
    """The chance that it keeps its ground in a fight that has been joined."""
    is_late: bool = False
    """It acts only after the enemy has scored."""

    def later(self, turns: int) -> float:
        """The activations that it can expect in so many turns after this one."""
        return self.pace * (turns - 1 + self.readiness) if turns else 0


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
    tempo: float
    """The part of its force that has yet to act in this turn."""


def logistic(lead: float) -> float:
    """
    >>> logistic(0)
    0.5
    """
    return (1 + tanh(lead / 2)) / 2


def red_chance(
    state: State[Any],
    fighters: Sequence[Fighter],
    weights: Assets,
    edge: Callable[["Field", Side], float] = lambda *_: 0,
) -> float:
    """`edge` is what else a game counts in a side's favour, in victory points."""
    field = Field(state, fighters)
    terms = zip(weights, field.assets(Side.RED), field.assets(Side.BLUE), strict=True)
    lead = sum(weight * (red - blue) for weight, red, blue in terms)
    return logistic((lead + edge(field, Side.RED) - edge(field, Side.BLUE)) / field.doubt)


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
        # A whole force is worth every point still to be had, and wiping it out wins outright.
        forces = sum(unit.full_value for unit in state.units) or 1
        self.rate = self.stake * (self.turns_left + 1) * 2 / forces
        """Victory points for each point of worth."""
        # For each unit, the share of it that is likely to fall in this turn, and in the next.
        self.now = dict.fromkeys(self.worth, 0.0)
        self.next = dict(self.now)
        self._trade_fire()
        reach = state.rules.objective_range
        self.to_go = {
            each.unit.id: [
                to_go(state.table, each.unit, place.at, reach) for place in state.mission.objectives
            ]
            for each in fighters
        }

    def assets(self, side: Side) -> Assets:
        state, worth, rate, own = self.state, self.worth, self.rate, self.sides[side]
        reserves = (u for u in state.units if u.whereabouts is Whereabouts.WAITING)
        force = sum(worth[unit.id] for unit in reserves if unit.side is side)
        force += sum(worth[each.unit.id] * (1 - _BEATEN * (1 - each.stays)) for each in own)
        enemies = [each.unit.id for each in self.sides[side.other]]
        now, soon = (sum(worth[e] * self._lost(e, ahead) for e in enemies) for ahead in (0, 1))
        coming = [sum(self._manned(own, 1 + n)) for n in range(min(self.later, _TURNS_AHEAD))]
        goals = state.mission.forces[side].goals
        return Assets(
            banked=state.score[side] + sum(each.points * self._met(side, each) for each in goals),
            holding=self._holding(side),
            coming=sum(coming) + sum(coming[-1:]) * (self.later - len(coming)),
            force=rate * force,
            shaken=rate * sum(worth[each.unit.id] * (1 - each.fitness) for each in own),
            threat=rate * now,
            menace=rate * (soon - now),
            tempo=rate * sum(worth[each.unit.id] * each.actions / (each.pace or 1) for each in own),
        )

    def _holding(self, side: Side) -> float:
        """An enemy that cannot score a place still denies it, if it is there in time."""
        rivals = [
            each._replace(holds=1, actions=0 if each.is_late else each.actions)
            for each in self.sides[side.other]
        ]
        places = zip(self._manned(self.sides[side], 0), self._manned(rivals, 0), strict=True)
        return sum(ours * (1 - theirs) for ours, theirs in places)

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
            frailties = [f.frailty[is_in_cover(self.state, f.unit)] for f in targets]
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
                    self.next[target.unit.id] += shooter.later(1) * share * pull / total

    def _manned(self, own: Sequence[Fighter], ahead: int) -> list[float]:
        """For each objective, the chance that one of these units is at it when a turn is scored."""
        empty = [1.0] * len(self.state.mission.objectives)
        rows = [self._arrivals(each, self.to_go[each.unit.id], ahead) for each in own]
        for row in sorted(rows, key=max, reverse=True) if empty else ():
            gains = list(map(mul, row, empty))
            empty[gains.index(max(gains))] -= max(gains)
        return [1 - each for each in empty]

    def _at(self, fighter: Fighter, place: Point, reach: float) -> float:
        """The chance that a unit is near a place when the game ends."""
        inches = to_go(self.state.table, fighter.unit, place, reach)
        return self._arrivals(fighter, [inches], self.later)[0]

    def _arrivals(self, fighter: Fighter, distances: Sequence[float], ahead: int) -> list[float]:
        """The chance that a unit has gone each way and lives, as this turn or a later one ends."""
        lasts: float = 1 - self._lost(fighter.unit.id, ahead) ** (1 + 0.3 * fighter.unit.wounds)
        lasts *= 1 - _BEATEN * (1 - fighter.stays) if ahead else fighter.holds * fighter.stays
        run = fighter.stride * (fighter.actions + fighter.later(ahead)) / _WINDING or EPSILON
        return [
            lasts * max(min(0.9 - 0.35 * inches / run, 2.2 - 1.65 * inches / run), 0)
            if inches > EPSILON
            else lasts
            for inches in distances
        ]

    def _met(self, side: Side, goal: Goal) -> float:
        """How often a goal is likely to be scored. What a unit's life is worth is in `force`."""
        own = [each for each in self.sides[side] if goal.unit in ("", each.unit.id)]
        if goal.aim in (Aim.HOLD, Aim.REACH):
            at = goal.at or centroid(goal.zone)
            reach = self.state.rules.objective_range
            if goal.aim is Aim.REACH and times_met(self.state, side, goal):
                return 1.0
            ours = max((self._at(each, at, reach) for each in own), default=0)
            rivals = self.sides[side.other] if goal.aim is Aim.HOLD else ()
            return ours * (1 - max((self._at(f, at, reach) for f in rivals), default=0))
        met: float = times_met(self.state, side, goal)
        if goal.aim is Aim.LEAVE and goal.edge:
            for each in own:
                edge = goal.edge.nearest(each.unit.centre, self.state.board.size)
                met += 0.8 * self._arrivals(each, [gap_to(each.unit, edge)], self.later)[0]
        return met


def _share_taken(shooter: Fighter, target: Fighter, view: float, frailty: float) -> float:
    """The share of a target that one activation takes. `view` is the share of shooters that see."""
    apart = dist(shooter.unit.centre, target.unit.centre) - 2
    if apart <= shooter.reach:
        shot = shooter.hits * max(view, _STEPPING_OUT) * frailty
    else:
        in_range = max(1 - (apart - shooter.reach) / (shooter.stride or 1), 0)
        shot = shooter.hits * in_range * _STEPPING_OUT * frailty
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
