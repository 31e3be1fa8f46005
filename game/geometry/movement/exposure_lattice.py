"""Paths that trade length against exposure to fire, by a Pareto search over a lattice of points."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, product
from math import ceil, dist, gcd, inf
from typing import NamedTuple

from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.movement.routes import bases_crossed
from game.geometry.plane import Path, Point, lerp
from game.geometry.stretches import Stretches, covers

Node = tuple[int, int]
Dangers = Callable[[Path], Sequence[Stretches]]
"""For each enemy, the stretches of a path over which it is a danger."""

_NODES_ACROSS = 14  # In one whole move.
_STEPS = [step for step in product(range(-2, 3), repeat=2) if gcd(*step) == 1]
_OVERRUN = 1.06  # A lattice path is a little longer than it is once pulled straight.
_NEIGHBOUR_WEIGHT = 0.4  # A squad walks beside the path too, so nearby danger counts.
_MIN_GAIN = 0.1  # A longer path is kept only if it saves this many exposed inches.


class _Label(NamedTuple):
    node: Node
    exposure: float
    before: "_Label | None"


class ExposureLattice:
    """For each node, every path within the allowance that is safer than all shorter ones."""

    def __init__(self, move: Manoeuvre, dangers: Dangers) -> None:
        self._move, self._base = move, move.lead
        self._pitch = max(move.furthest / _NODES_ACROSS, 0.25)
        self._danger = self._danger_at_nodes(dangers)
        self._labels: dict[Node, list[_Label]] = {}
        self._search()

    def safest(self, goal: Point) -> Iterator[Path]:
        """The waypoints of each path to a goal, the least exposed first."""
        nearest = min(self._labels, key=lambda node: dist(self._at(node), goal))
        for last in reversed(self._labels[nearest]):
            points, label = [goal], last.before
            while label:
                points.append(self._at(label.node))
                label = label.before
            yield self._pulled_straight(points[::-1])[1:-1]

    def _at(self, node: Node) -> Point:
        x, y = self._base.centre
        return x + node[0] * self._pitch, y + node[1] * self._pitch

    def _danger_at_nodes(self, dangers: Dangers) -> dict[Node, float]:
        """How many enemies threaten each node. Each row is tested as if it were one move."""
        watchers, most = {}, ceil(self._move.furthest / self._pitch)
        for row in range(-most, most + 1):
            half = ceil((most**2 - row**2) ** 0.5) + 1
            watched = dangers((self._at((-half, row)), self._at((half, row))))
            for column in range(-half, half + 1):
                if self._move.is_free(self._base._replace(centre=self._at((column, row)))):
                    along = (column + half) / (2 * half)
                    watchers[column, row] = sum(covers(each, along) for each in watched)
        return {
            (x, y): here
            + _NEIGHBOUR_WEIGHT * max(watchers.get((x + dx, y + dy), 0) for dx, dy in _STEPS)
            for (x, y), here in watchers.items()
        }

    def _search(self) -> None:
        ticket = count()
        queue = [(0.0, next(ticket), _Label((0, 0), 0, None))]
        while queue:
            spent, _, label = heappop(queue)
            if not self._is_safer(label.node, label.exposure):
                continue
            self._labels.setdefault(label.node, []).append(label)
            for dx, dy in _STEPS:
                if (node := (label.node[0] + dx, label.node[1] + dy)) not in self._danger:
                    continue
                ends = self._at(label.node), self._at(node)
                exposure = label.exposure + dist(*ends) * self._danger[node]
                if not self._is_safer(node, exposure):
                    continue
                if (cost := spent + self._cost(*ends)) <= self._move.allowance * _OVERRUN:
                    heappush(queue, (cost, next(ticket), _Label(node, exposure, label)))

    def _is_safer(self, node: Node, exposure: float) -> bool:
        return node not in self._labels or exposure < self._labels[node][-1].exposure - _MIN_GAIN

    def _cost(self, a: Point, b: Point) -> float:
        if bases_crossed((a, b), self._base.radius, self._move.enemies):
            return inf
        return self._move.table.ground.leg(a, b, self._base.radius).cost

    def _exposure(self, a: Point, b: Point) -> float:
        samples, (left, top) = ceil(2 * dist(a, b) / self._pitch) or 1, self._base.centre
        points = (lerp(a, b, (index + 0.5) / samples) for index in range(samples))
        nodes = (
            (round((x - left) / self._pitch), round((y - top) / self._pitch)) for x, y in points
        )
        return dist(a, b) * sum(self._danger.get(node, 0) for node in nodes) / samples

    def _pulled_straight(self, points: list[Point]) -> Path:
        """Without the bends that save neither length nor exposure."""
        kept = points[:2]
        for point in points[2:]:
            before, bend = kept[-2:]
            if all(
                measure(before, point) <= measure(before, bend) + measure(bend, point) + leeway
                for measure, leeway in ((self._cost, 1e-6), (self._exposure, _MIN_GAIN))
            ):
                kept.pop()
            kept.append(point)
        return tuple(kept)
