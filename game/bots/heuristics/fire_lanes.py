"""The lines of sight along which two units would shoot, at a halt or a move, and their worth."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist
from typing import Any, NamedTuple

import numpy as np

from game.bots.heuristics.crossfire import SQUAD_WIDTH, clear_lines
from game.bots.heuristics.destinations import middle_of
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import IN_REACTION, SPOTTED, Stance, view_between
from game.bots.heuristics.likely_actions import Outlook
from game.bots.heuristics.roles import is_indirect
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.arrays import Flags, Points, as_points
from game.geometry.footprints import bearing
from game.geometry.plane import Base, Path, Point, heading, point_at, shifted
from game.rules.cover import has_cover

_TIMES = tuple(step / 8 for step in range(9))  # The fractions of a crossing that are tried.
_HALF_WIDTH = 1.2  # Inches to each side of its route that a squad's models walk.
_STILL_SPOTTED = 0.7  # The chance that a friend sees what an indirect weapon no longer does.


class Lane(NamedTuple):
    """The lines of sight between an enemy and a friend that one of them would shoot along."""

    enemy: Unit
    friend: Unit
    worth: float
    """Of cutting them all. It is negative if the shot is the friend's."""
    is_crossing: bool
    eyes: tuple[Base, ...]
    """Of the enemy."""
    paths: tuple[Path, ...]
    """Of the friend."""

    @property
    def shot(self) -> tuple[str, bool]:
        """Lanes with the same are one shooter's choice of targets."""
        return (self.enemy if self.worth > 0 else self.friend).id, self.is_crossing


class OpenLane(NamedTuple):
    lane: Lane
    marks: Points
    """By point of the move, and by path."""
    is_clear: Flags
    """By eye, by point of the move, and by path."""


class LaneFinder:
    def __init__(
        self, state: State, firepower: Firepower[Any], reaction_fire: Firepower[Any]
    ) -> None:
        self.state, self._firepower, self._reaction_fire = state, firepower, reaction_fire

    def open_lanes(self, friend: Outlook, enemies: Sequence[Outlook]) -> Iterator[OpenLane]:
        """One batch of lines first rules out most enemies, before any fire is estimated."""
        unit, table = friend.unit, self.state.table
        standing = (Base(friend.stands, unit.radius),) * 3 if friend.stands else _three_of(unit)
        way = [Base(point_at(friend.way, at), unit.radius) for at in _TIMES] if friend.way else []
        eyes = tuple(base for each in enemies for base in _three_of(each.unit))
        rows = clear_lines(table, eyes, (*standing, *way))
        for index, enemy in enumerate(enemies):
            seen = list(map(any, zip(*rows[3 * index :][:3], strict=True)))
            lanes = [*self._standing_lanes(friend, enemy)] if any(seen[:3]) else []
            lanes += self._crossing_lanes(friend, enemy) if any(seen[3:]) else []
            for lane in lanes:
                times = _TIMES if lane.is_crossing else (0,)
                points = [point_at(path, at) for at in times for path in lane.paths]
                bases = tuple(Base(at, unit.radius) for at in points)
                if (is_clear := np.array(clear_lines(table, lane.eyes, bases))).any():
                    marks = as_points(points).reshape(len(times), -1)
                    yield OpenLane(lane, marks, is_clear.reshape(-1, *marks.shape))

    def _standing_lanes(self, friend: Outlook, enemy: Outlook) -> Iterator[Lane]:
        state, ours, theirs = self.state, friend.unit, enemy.unit
        at = friend.stands or ours.centre
        eyes, inches = _outermost(theirs, at), max(dist(at, theirs.centre) - SQUAD_WIDTH, 0)
        cover = has_cover(state, Base(friend.stands or middle_of(ours), ours.radius))
        incoming = enemy.volleys * friend.at_stake * self._sighted(theirs, ours, inches, cover)
        its_cover = has_cover(state, eyes[0])
        outgoing = friend.volleys * enemy.at_stake * self._sighted(ours, theirs, inches, its_cover)
        places: tuple[Path, ...] = tuple((e.centre,) for e in _outermost(ours, theirs.centre))
        places = self._files(ours, (at,), theirs) if friend.stands else places
        for each in filter(None, (incoming, -outgoing)):
            yield Lane(theirs, ours, each, False, eyes, places)

    def _crossing_lanes(self, friend: Outlook, enemy: Outlook) -> Iterator[Lane]:
        ours, theirs, way = friend.unit, enemy.unit, friend.way
        if not (chance := enemy.reactions * friend.reactions):
            return
        facing = bearing(way[0], way[-1]) if ours.facing_matters else None
        mover = Stance(ours, point_at(way, 0.5), facing)
        view = view_between(self.state, Stance.of(theirs), mover, IN_REACTION)
        inches = min(dist(each, theirs.centre) for each in (mover.at, *way)) - SQUAD_WIDTH
        if fire := self._reaction_fire.worth(theirs, ours, inches, False, view):
            eyes, files = _outermost(theirs, mover.at), self._files(ours, way, theirs)
            yield Lane(theirs, ours, chance * fire, True, eyes, files)

    def _sighted(self, unit: Unit, target: Unit, inches: float, cover: bool) -> float:
        """The worth of the fire that a unit would lose with its sight."""
        worth = partial(self._firepower.worth, unit, target, inches, cover)
        return max(worth() - _STILL_SPOTTED * worth(SPOTTED), 0) if is_indirect(unit) else worth()

    def _files(self, unit: Unit, way: Path, enemy: Unit) -> tuple[Path, ...]:
        """A route or a place, and for a squad one to each side of it, where there is room."""
        ground = self.state.table.ground
        x, y = heading(way[0] if way[1:] else enemy.centre, way[-1])
        sides = (-_HALF_WIDTH, _HALF_WIDTH) if len(unit.models) > 1 else ()
        beside = (tuple(shifted(at, (-y, x), inches) for at in way) for inches in sides)
        return way, *(
            path
            for path in beside
            if not ground.obstacle_on((way[0], *path), unit.radius)
            and all(ground.roof_level(at) == ground.roof_level(way[0]) for at in path)
        )


def _outermost(unit: Unit, viewer: Point) -> tuple[Base, ...]:
    """Its leftmost, middle and rightmost circles, as they are seen from a point."""
    x, y = heading(viewer, unit.centre)
    across = sorted(unit.circles, key=lambda base: base.centre[1] * x - base.centre[0] * y)
    return tuple(dict.fromkeys((across[len(across) // 2], across[0], across[-1])))


def _three_of(unit: Unit) -> tuple[Base, ...]:
    return unit.circles[0], unit.circles[len(unit.circles) // 2], unit.circles[-1]
