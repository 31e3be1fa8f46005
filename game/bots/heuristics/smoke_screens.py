"""What a cloud of smoke would be worth: the enemy's fire that it stops, less a side's own (A10)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import dist
from typing import Any

import numpy as np
from propcache.api import cached_property

from game.bots.heuristics.fire_lanes import Lane, LaneFinder
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.likely_actions import Outlook
from game.engine.units import Unit
from game.geometry.arrays import Flags, Floats, Points, as_points
from game.geometry.arrays import unit as unit_vectors
from game.geometry.plane import Base, Point
from game.geometry.sight.line_of_sight import LineOfSight, Mover
from game.geometry.stretches import covers, merged

_MOST_UNITS, _MOST_LANES = 6, 16  # The nearest of each side, and the weightiest lanes.
_OTHER_TARGETS = 0.25  # A unit shoots at one enemy. Each other that it sees counts for this share.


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
        finder = LaneFinder(self.state, firepower, reaction_fire or firepower)
        nearest = sorted(outlooks, key=lambda each: dist(each.unit.centre, firer.centre))
        friends = [each for each in nearest if each.unit.side is firer.side][:_MOST_UNITS]
        enemies = (each for each in nearest if each.unit.side is not firer.side)
        in_reach = [e for e in enemies if self._could_screen(e.unit, friends)][:_MOST_UNITS]
        lanes = (each for friend in friends for each in finder.open_lanes(friend, in_reach))
        self._open = nlargest(_MOST_LANES, lanes, key=lambda each: abs(each.lane.worth))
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
