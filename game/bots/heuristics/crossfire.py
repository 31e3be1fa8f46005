"""The fire between a unit and its nearest enemies at places where it might stand, and its facing.

Sight is judged on lines between centres, which is quick.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import dist, inf, sqrt, tau
from typing import Generic, NamedTuple, TypeVar

from propcache.api import cached_property

from game.bots.fog.guesses import is_guess
from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.facing import Concern, facings_to_try
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import HEAD_ON, SPOTTED, Stance, aspect_of, view_between
from game.bots.heuristics.roles import is_indirect, is_unarmed, stays_back
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import SLACK, Base, Point, polar
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.cover import has_cover

U = TypeVar("U", bound=Unit)

SQUAD_WIDTH = 2  # Inches by which two squads' nearest models are closer than their centres.
MOST_ENEMIES = 6  # Only the nearest are considered, which bounds the work.
_MOST_GUESSES = 2  # Among those. The further that one is, the less it tells.
_UNSEEN_FIRE = 0.2  # The share of its fire that counts for an enemy that must step out to shoot.
_STEP_OUT = 8  # Inches beyond the range of sight from which it can do so (F1).
_CAUTION = 2  # Fire counts this many times over on artillery, and on a unit that cannot reply.
_RIM = 4  # Points round such a unit at which sight is tried.
_SHOT_BEFORE_SAFETY = 2  # In choosing a facing: its own shot is surer than each of the enemy's.


class Firefight(NamedTuple):
    exposure: float
    """The worth of the enemy's fire at the unit."""
    shot: float
    """The worth of the unit's best shot."""
    has_cover: bool
    facing: float | None = None
    """The way that it should turn, if it should."""
    remarks: str = ""
    """What a reason should add, from a comma on."""
    target: str = ""
    threat: str = ""
    """The ids of the enemy that it would shoot at, and of the one whose fire is worst."""


class _Enemy(NamedTuple, Generic[U]):
    unit: U
    stance: Stance
    has_cover: bool
    is_indirect: bool
    """It has a weapon that needs only a friend's sight (A9)."""
    is_spotted: bool
    """The same of the unit's weapons, and a friend sees it."""
    is_guess: bool


class Crossfire(Generic[U]):
    """For one unit."""

    def __init__(self, firepower: Firepower[U], unit: U) -> None:
        self._firepower, self._unit, start = firepower, unit, middle_of(unit)
        self._state: State[U] = firepower.state
        self._start = start
        enemies = sorted(self._state.on_table(unit.side.other), key=lambda e: dist(e.centre, start))
        if self._state.has_fog:
            far = [each.id for each in enemies if is_guess(self._state, each)][_MOST_GUESSES:]
            enemies = [each for each in enemies if each.id not in far]
        self.enemies = enemies[:MOST_ENEMIES]

    def at(self, points: Sequence[Point], first_turns: bool = True) -> list[Firefight]:
        """The unit turns as is best at each place, or else faces as it does now at the first."""
        unit, found = self._unit, list[Firefight]()
        bases = tuple(Base(at, unit.radius) for at in points)
        sight = self._sight(bases)
        facing = Stance.of(unit).facing
        turns = facing is not None and bool(self.enemies)
        for base, seen in zip(bases, sight, strict=True):
            cover = has_cover(self._state, base)
            if turns and (found or first_turns):
                found.append(self._turnings(base.centre, cover, seen)[0])
            else:
                found.append(self._firefight(Stance(unit, base.centre, facing), cover, seen))
        return found

    def exposures(self, points: Sequence[Point]) -> list[float]:
        """The worth of the enemy's fire at the unit as it passes each place, in no formation."""
        unit, eyes = self._unit, tuple(each.bases[0] for each in self.enemies)
        bases = tuple(Base(at, unit.radius) for at in points)
        fires = (
            self._fires(Stance(unit, base.centre), has_cover(self._state, base), seen)
            for base, seen in zip(bases, clear_lines(self._state.table, bases, eyes), strict=True)
        )
        return [sum(theirs for theirs, _ in each) for each in fires]

    def facings(self, at: Point) -> list[float]:
        """The ways that a unit with a facing might turn at a place, the best first."""
        (seen,) = self._sight((base := Base(at, self._unit.radius),))
        turnings = self._turnings(at, has_cover(self._state, base), seen) if seen else []
        return [each.facing for each in turnings if each.facing is not None]

    @cached_property
    def _opponents(self) -> list[_Enemy[U]]:
        state, spotted = self._state, [False] * len(self.enemies)
        if is_indirect(self._unit):
            friends = (e for e in state.on_table(self._unit.side) if e.id != self._unit.id)
            marks = tuple(each.bases[0] for each in self.enemies)
            eyes = tuple(base for each in friends for base in (each.bases[0], each.bases[-1]))
            spotted = list(map(any, clear_lines(state.table, marks, eyes)))

        def opponent(unit: U, is_seen: bool) -> _Enemy[U]:
            cover, guess = has_cover(state, unit.bases[0]), is_guess(state, unit)
            return _Enemy(unit, Stance.of(unit), cover, is_indirect(unit), is_seen, guess)

        return list(map(opponent, self.enemies, spotted))

    @cached_property
    def _least_shot(self) -> float:
        return self._firepower.least_shot(self._unit)

    @cached_property
    def _out_of_reach(self) -> float:
        """The range beyond which an enemy could not even step out and see the unit."""
        return (self._state.rules.sight_range or inf) + _STEP_OUT

    @cached_property
    def _stays_back(self) -> bool:
        return stays_back(self._state, self._unit)

    @cached_property
    def _caution(self) -> float:
        return _CAUTION if self._stays_back or is_unarmed(self._unit) else 1

    def _sight(self, bases: tuple[Base, ...]) -> list[list[bool]]:
        """For each place, which enemies see it. A unit that means to hide must hide all of it."""
        table, eyes = self._state.table, tuple(each.bases[0] for each in self.enemies)
        if self._caution == 1:
            return clear_lines(table, bases, eyes)
        unit = self._unit
        extent = max(each.footprint.length for each in unit.profiles) / 2 * sqrt(len(unit.models))
        parts = [[base, *_rim(table, base.centre, extent)] for base in bases]
        rows = iter(clear_lines(table, tuple(chain(*parts)), eyes))
        return [list(map(any, zip(*islice(rows, len(each)), strict=True))) for each in parts]

    def _turnings(self, at: Point, cover: bool, seen: list[bool]) -> list[Firefight]:
        fires = self._fires(Stance(self._unit, at), cover, seen)
        concerns = list(map(Concern, self.enemies, map(sum, fires)))
        found = [
            self._firefight(Stance(self._unit, at, facing), cover, seen)._replace(facing=facing)
            for facing in facings_to_try(at, concerns)
        ]
        return sorted(found, key=lambda each: each.exposure - _SHOT_BEFORE_SAFETY * each.shot)

    def _firefight(self, own: Stance, cover: bool, seen: list[bool]) -> Firefight:
        exposure, shot, target, fires = 0.0, 0.0, None, self._fires(own, cover, seen)
        for enemy, (theirs, ours) in zip(self._opponents, fires, strict=True):
            exposure += theirs
            if ours > shot and ours >= self._least_shot:
                shot, target = ours, enemy
        remarks, worst = "", self.enemies[fires.index(max(fires))].id if exposure else ""
        if target and target.stance.facing is not None:
            aspect = aspect_of(self._state, target.stance, own.at)
            is_weak = any(map(aspect.save_penalty, target.unit.profiles))
            remarks = f", on the flank of {target.unit.name}" * is_weak
        if self._stays_back and not any(seen):
            remarks += ", where it can fire unseen" if shot else ", keeping out of sight"
        aimed_at = target.unit.id if target else ""
        return Firefight(exposure * self._caution, shot, cover, None, remarks, aimed_at, worst)

    def _fires(self, own: Stance, cover: bool, seen: list[bool]) -> list[tuple[float, float]]:
        """For each enemy, the worth of its fire at the unit, and of the unit's at it."""
        state, unit, worth, fires = self._state, self._unit, self._firepower.worth, []
        _, at, facing = own
        for enemy, is_seen in zip(self._opponents, seen, strict=True):
            other, stance, its_cover, shoots_blind, is_spotted, guess = enemy
            inches = max(dist(at, stance.at) - SQUAD_WIDTH, 0)
            # The enemy can turn before it shoots, which the unit has already done.
            view = HEAD_ON if facing is None else view_between(state, stance.turning, own)
            theirs, ours = worth(other, unit, inches, cover, view), 0.0
            if not is_seen:
                theirs *= _UNSEEN_FIRE * (inches <= self._out_of_reach)
                if shoots_blind and any(seen):
                    theirs = max(theirs, worth(other, unit, inches, cover, SPOTTED))
            # From where it stands, it would already know a guess that it could shoot at.
            if (is_seen or is_spotted) and not (guess and at == self._start):
                view = HEAD_ON if is_seen else SPOTTED
                if facing is not None or stance.facing is not None:
                    view = view_between(state, own, stance, view)
                ours = worth(unit, other, inches, its_cover, view)
            fires.append((theirs, ours))
        return fires


def _rim(table: Table, centre: Point, extent: float) -> Iterator[Base]:
    points = (polar(centre, extent, tau * index / _RIM) for index in range(_RIM))
    return (Base(at, SLACK) for at in points if not table.geodesic.crosses_wall(centre, at))


@table_cache(maxsize=256)
def clear_lines(table: Table, bases: tuple[Base, ...], eyes: tuple[Base, ...]) -> list[list[bool]]:
    return table.sight.centre_lines(bases, eyes).tolist() if eyes and bases else [[]] * len(bases)
