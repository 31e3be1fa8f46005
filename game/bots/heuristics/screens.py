"""What a cloud of smoke would be worth: the enemy's fire that it stops, less a side's own (A10)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from heapq import nlargest
from math import dist
from typing import Any, NamedTuple

import numpy as np

from game.bots.heuristics.crossfire import SQUAD_WIDTH, clear_lines
from game.bots.heuristics.destinations import Destination, has_arrived, middle_of, route_to
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.roles import is_artillery, is_immobile, is_indirect, stays_back
from game.bots.heuristics.views import IN_REACTION, SPOTTED, Stance, view_between
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.arrays import Flags, Floats, Points, as_points
from game.geometry.arrays import unit as unit_vectors
from game.geometry.footprints import bearing
from game.geometry.plane import Base, Path, Point, heading, part, point_at, shifted
from game.geometry.sight.line_of_sight import LineOfSight, Mover
from game.geometry.stretches import covers, merged
from game.rules.cover import has_cover
from game.rules.objectives import units_near

_MOST_UNITS, _MOST_LANES = 6, 16  # The nearest of each side, and the weightiest lanes.
_TIMES = tuple(step / 8 for step in range(9))  # The fractions of a crossing that are tried.
_HALF_WIDTH = 1.2  # Inches to each side of its route that a squad's models walk.
_STAYS_PUT = 0.6  # For an enemy that has ground to take.
_STILL_SPOTTED = 0.7  # The chance that a friend sees what an indirect weapon no longer does.
_OTHER_TARGETS = 0.25  # A unit shoots at one enemy. Each other that it sees counts for this share.


class Outlook(NamedTuple):
    """What a unit is likely to do while a cloud that is laid now lasts."""

    unit: Unit
    volleys: float
    """How many it will make from where it stands."""
    reactions: float = 0.0
    """For an enemy, how many moves it will fire on. For a friend, the chance that it moves."""
    way: Path = ()
    """A friend's next move."""
    stands: Point | None = None
    """Where it will shoot and be shot at, if not where it is."""
    at_stake: float = 1.0
    """How many times over fire at it counts, as when it would be driven from its ground."""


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


class _SampledLane(NamedTuple):
    lane: Lane
    marks: Points
    """By point of the move, and by path."""
    is_clear: Flags
    """By eye, by point of the move, and by path."""


def next_move(state: State, unit: Unit, destination: Destination, allowance: float) -> Path:
    """A move along its route, or nothing for a unit that has no reason to go anywhere."""
    table = state.table.for_mover(unit.mobility)
    if not allowance or has_arrived(table, unit.circles, destination) or stays_back(state, unit):
        return ()
    route = route_to(table, Base(middle_of(unit), unit.radius), destination)
    return part(route, 0, table.ground.reach(route, unit.radius, allowance))


def keeps_its_view(state: State, enemy: Unit) -> float:
    """The chance that an enemy would have shot from where it is, with no cloud to make it move."""
    is_settled = is_immobile(enemy) or is_artillery(enemy)
    objectives = (units_near(state, each.at) for each in state.mission.objectives)
    return 1 if is_settled or any(enemy in holders for holders in objectives) else _STAYS_PUT


class Screening:
    """The open lanes between a side's units and those enemies that one unit's smoke could blind."""

    def __init__(
        self,
        firer: Unit,
        outlooks: Sequence[Outlook],
        firepower: Firepower[Any],
        reaction_fire: Firepower[Any] | None = None,
    ) -> None:
        """The firer is given where it will stand, which need not be where the state has it."""
        self.firer, self.state = firer, firepower.state.having(firer)
        self._firepower, self._reaction_fire = firepower, reaction_fire or firepower
        nearest = sorted(outlooks, key=lambda each: dist(each.unit.centre, firer.centre))
        friends = [each for each in nearest if each.unit.side is firer.side][:_MOST_UNITS]
        enemies = (each for each in nearest if each.unit.side is not firer.side)
        in_reach = [e for e in enemies if self._could_screen(e.unit, friends)][:_MOST_UNITS]
        sampled = (each for friend in friends for each in self._sampled(friend, in_reach))
        self._open = nlargest(_MOST_LANES, sampled, key=lambda each: abs(each.lane.worth))
        self.lanes = [each.lane for each in self._open]

    def _could_screen(self, enemy: Unit, friends: Sequence[Outlook]) -> bool:
        """Whether the firer's smoke reaches as far as the line from an enemy to any friend."""
        smoke = (each.weapon for each in self.firer.loaded_weapons if each.weapon.smoke)
        reach = max((each.max_range + each.smoke for each in smoke), default=0)
        ends = as_points(at for each in friends for at in (each.unit.centre, *each.way[-1:]))
        apart = _distance_to_lines(complex(*self.firer.centre), complex(*enemy.centre), ends)
        return bool(apart.min() <= reach)

    def lines_to_cut(self) -> Iterator[tuple[Point, Point]]:
        """For each of the enemy's lanes, the weightiest first: the middles of its two ends."""
        for lane, marks, is_clear in (each for each in self._open if each.lane.worth > 0):
            eye = as_points(each.centre for each in lane.eyes)[is_clear.any(axis=(1, 2))].mean()
            mark = marks[is_clear.any(axis=0)].mean()
            yield (float(mark.real), float(mark.imag)), (float(eye.real), float(eye.imag))

    def rough_gains(self, centres: Sequence[Point], radius: float) -> list[float]:
        """For a cloud at each point, by lines between centres, with a margin for the bases."""
        clouds, after = as_points(centres)[:, None, None, None], []
        for lane, marks, is_clear in self._open:
            eyes = as_points(each.centre for each in lane.eyes)[:, None, None]
            margin = max(lane.friend.radius, lane.enemy.radius)
            after.append(_share(lane, is_clear & ~_is_cut(eyes, marks, clouds, radius, margin)))
        before = [_share(lane, is_clear[None]) for lane, _, is_clear in self._open]
        return [*(self._fire(before) - self._fire(after)).tolist()]

    def gain(self, cloud: Base) -> tuple[float, Lane | None]:
        """By the rules' own sight. The lane is the enemy's that it does most to cut."""
        table, before = self.state.table, self._shares_now
        after = self._exact_shares(table.marked((*table.clouds, cloud), table.wreckage).sight)
        shares = zip(self.lanes, before, after, strict=True)
        cuts = [float(lane.worth * (was - now)[0]) for lane, was, now in shares]
        chief = self.lanes[cuts.index(max(cuts))] if max(cuts) > 0 else None
        return float((self._fire(before) - self._fire(after))[0]), chief

    def _fire(self, shares: Sequence[Floats]) -> Floats:
        """The worth of the enemy's fire less that of the side's own, for each of some clouds."""
        by_shot = defaultdict(list)
        for lane, share in zip(self.lanes, shares, strict=True):
            by_shot[lane.shot, lane.worth > 0].append(abs(lane.worth) * share)
        total = np.zeros(len(shares[0]))
        for (_, is_enemys), worths in by_shot.items():
            best, every = np.max(worths, axis=0), np.sum(worths, axis=0)
            total += (best + _OTHER_TARGETS * (every - best)) * (1 if is_enemys else -1)
        return total

    def _exact_shares(self, sight: LineOfSight) -> list[Floats]:
        pairs = [
            (eye, Mover(path, lane.friend.radius))
            for lane in self.lanes
            for eye in lane.eyes
            for path in lane.paths
        ]
        found, shares = iter(sight.along(pairs)), []
        for lane in self.lanes:
            seen = [[next(found) for _ in lane.paths] for _ in lane.eyes]
            # The view is at its best just as some line opens.
            times = {start for row in seen for each in row for start, _ in merged(each)} or {0}
            is_clear = [[[covers(each, at) for each in row] for at in times] for row in seen]
            shares.append(_share(lane, np.array([is_clear])))
        return shares

    @cached_property
    def _shares_now(self) -> list[Floats]:
        return self._exact_shares(self.state.table.sight)

    def _sampled(self, friend: Outlook, enemies: Sequence[Outlook]) -> Iterator[_SampledLane]:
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
                    yield _SampledLane(lane, marks, is_clear.reshape(-1, *marks.shape))

    def _standing_lanes(self, friend: Outlook, enemy: Outlook) -> Iterator[Lane]:
        state, ours, theirs = self.state, friend.unit, enemy.unit
        at = friend.stands or ours.centre
        eyes, inches = _outermost(theirs, at), max(dist(at, theirs.centre) - SQUAD_WIDTH, 0)
        cover = has_cover(state, Base(friend.stands or middle_of(ours), ours.radius))
        incoming = enemy.volleys * friend.at_stake * self._sighted(theirs, ours, inches, cover)
        outgoing = (
            friend.volleys
            * enemy.at_stake
            * self._sighted(ours, theirs, inches, has_cover(state, eyes[0]))
        )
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
        ground, (x, y) = (
            self.state.table.ground,
            heading(way[0] if way[1:] else enemy.centre, way[-1]),
        )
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


def _share(lane: Lane, is_clear: Flags) -> Floats:
    """For each cloud, the share of the shooter's models that see, at the best point of a move."""
    targets, shooters = (3, 1) if lane.worth > 0 else (1, 2)  # Axes, as each is taken away.
    return np.asarray(is_clear.any(axis=targets).mean(axis=shooters).max(axis=1))


def _is_cut(eyes: Points, marks: Points, clouds: Points, radius: float, margin: float) -> Flags:
    """Whether a line runs well into a cloud, and does not lie inside it from end to end."""
    leaves = np.maximum(abs(eyes - clouds), abs(marks - clouds)) > radius + margin
    return np.asarray((_distance_to_lines(clouds, eyes, marks) <= radius - margin) & leaves)


def _distance_to_lines(points: Points | complex, starts: Points | complex, ends: Points) -> Floats:
    run = ends - starts
    along = ((points - starts) * unit_vectors(run).conj()).real
    return np.asarray(abs(starts + unit_vectors(run) * np.clip(along, 0, abs(run)) - points))
