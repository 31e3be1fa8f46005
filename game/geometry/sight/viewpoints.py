"""Which edges block sight between two bases, from what each stands on, in and behind (G5)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import shapely

from game.geometry.board import Kind, Sight
from game.geometry.plane import EPSILON, SLACK, Point, lerp
from game.geometry.sight.piece_edges import EdgeSet, PieceEdges
from game.geometry.stretches import Stretch, Stretches, covers, merged, split_at
from game.geometry.terrain import Feature, Segment, Terrain

BLIND_RIM = 2 * SLACK
"""The outer rim of a base sees nothing, so one that touches a wall cannot see across it (G6)."""


class Viewpoint(NamedTuple):
    """All that sight needs to know about the terrain at one base."""

    level: float = 0
    opened: frozenset[int] = frozenset()
    """The pieces that this base sees out of: its woods, door, hill or roof."""
    reentry: EdgeSet = frozenset()
    """The edges by which its sight would enter one of those pieces again, having left it."""
    dead_ground: EdgeSet = frozenset()
    """The edges in whose dead ground it stands, as seen from a given higher level."""


class Section(NamedTuple):
    """A stretch of a leg over which a base's viewpoint stays the same."""

    stretch: Stretch
    viewpoint: Viewpoint
    straddled: tuple[Point, ...] = ()
    """The directions of the blocking edges that the base lies across, as in a jump."""


_OPEN_GROUND = [Section((0.0, 1.0), Viewpoint())]


class Viewpoints:
    """Splits a leg wherever the viewpoint of a base that moves along it changes."""

    def __init__(
        self, terrain: Terrain, edges: PieceEdges, centres: bool, dead_ground: float
    ) -> None:
        self._terrain, self._edges = terrain, edges
        self._centres, self._dead_ground = centres, dead_ground
        self._heights = {feature.height for feature in edges.edges_of}

    def sections(self, a: Point, b: Point, radius: float) -> list[Section]:
        """Dead ground is left out, because it depends on the watcher's level.

        The leg is also split where the base's centre crosses a wall, which no boundary ray marks.
        """
        opened: list[tuple[Feature, Stretch]] = []
        roofs: list[tuple[Feature, Stretch]] = []
        straddled: list[tuple[Point, Stretch]] = []
        cuts: list[float] = []
        inner = max(radius - BLIND_RIM, EPSILON)
        for feature in self._terrain.near(a, b, radius + EPSILON):
            match feature.traits.sight:
                case Sight.UNLESS_TOUCHED:
                    opened += [(feature, on) for on in feature.touched(a, b, radius + EPSILON)]
                case Sight.UNLESS_STOOD_ON if stood := feature.touched(a, b, inner):
                    opened += [(feature, on) for on in stood]
                    roofs += [(feature, on) for on in feature.inside(a, b)]
                case Sight.BLOCKS:
                    straddled += [
                        (edge.direction, under_base)
                        for edge in feature.segments
                        if (under_base := edge.touched(a, b, inner))
                    ]
                    cuts += [t for t in feature.crossings(a, b) if 0 < t < 1]
        if not (opened or straddled):
            return _OPEN_GROUND

        cuts += [t for _, on in (*opened, *roofs, *straddled) for t in on]
        if a != b:
            cuts += [t for pair in opened for t in self._reentry_changes(*pair, a, b, radius)]
        found = []
        for start, end in split_at(cuts):
            middle = (start + end) / 2
            under = [feature for feature, on in opened if covers([on], middle)]
            levels = [roof.height for roof, on in roofs if covers([on], middle)]
            levels = levels or [hill.height for hill in under if hill.kind is Kind.HILL]
            at = lerp(a, b, middle)
            reentry = (edge for each in under for edge in self._reentry_edges(each, at, radius))
            viewpoint = Viewpoint(
                max(levels, default=0), frozenset(each.index for each in under), frozenset(reentry)
            )
            across = tuple(direction for direction, on in straddled if covers([on], middle))
            found.append(Section((start, end), viewpoint, across))
        return found

    def split_by_dead_ground(
        self, a: Point, b: Point, radius: float, viewpoint: Viewpoint, above: float
    ) -> list[tuple[Stretch, Viewpoint]]:
        """Split one section by the dead ground that it passes, as seen from the level `above`."""
        hidden = list(self._dead_ground_stretches(a, b, radius, viewpoint.level, above))
        found = []
        for start, end in split_at(t for _, stretches in hidden for on in stretches for t in on):
            behind = (side for side, on in hidden if covers(on, (start + end) / 2))
            found.append(((start, end), viewpoint._replace(dead_ground=EdgeSet().union(*behind))))
        return found

    def has_dead_ground(self, level: float, above: float) -> bool:
        """Whether any piece on the table can cast dead ground between two levels."""
        return bool(self._dead_ground) and any(level < height < above for height in self._heights)

    def dead_ground_depth(self, feature: Feature, level: float, above: float) -> float:
        """How far the dead ground of a piece reaches, between two levels."""
        return self._dead_ground * (feature.height - level) if level < feature.height < above else 0

    def _dead_ground_stretches(
        self, a: Point, b: Point, radius: float, level: float, above: float
    ) -> Iterator[tuple[EdgeSet, Stretches]]:
        found, edges = defaultdict(list), self._edges
        for feature in self._terrain.near(a, b, radius + self._dead_ground * (above - level)):
            if depth := self.dead_ground_depth(feature, level, above):
                for edge in edges.edges_of.get(feature, ()):
                    if near := edges.segments[edge].touched(a, b, radius + depth + EPSILON):
                        found[edges.side_with[edge]].append(near)
        return ((side, merged(stretches)) for side, stretches in found.items())

    def _reentry_edges(self, feature: Feature, at: Point, radius: float) -> list[int]:
        """The concave edges that have the whole base on their outer side (G5).

        With `sight = "centres"`, a centre that is inside the piece stands for the whole base.
        """
        concave, segments = self._edges.concave(feature), self._edges.segments
        margin = 0 if concave and self._centres and feature.inside(at, at) else radius
        return [edge for edge in concave if segments[edge].inset(at) < -margin - EPSILON]

    def _reentry_changes(
        self, feature: Feature, on: Stretch, a: Point, b: Point, radius: float
    ) -> Iterator[float]:
        """The fractions within a stretch at which `_reentry_edges` can change."""
        concave, margins = self._edges.concave(feature), [radius]
        if concave and self._centres:
            margins.append(0)
            yield from (t for stretch in feature.inside(a, b) for t in stretch)
        for edge in map(self._edges.segments.__getitem__, concave):
            first, last = edge.inset(a), edge.inset(b)
            if first != last:
                turns = ((first + margin + EPSILON) / (first - last) for margin in margins)
                yield from (t for t in turns if on[0] < t < on[1])


class EdgeFilter(NamedTuple):
    """Two viewpoints combined. It is the same from either end, so sight is mutual.

    `low` and `high` are the two levels, and the other fields are as in `Viewpoint`.
    """

    low: float = 0
    high: float = 0
    opened: frozenset[int] = frozenset()
    reentry: EdgeSet = frozenset()
    dead_ground: EdgeSet = frozenset()

    def is_tall_enough(self, feature: Feature) -> bool:
        """Higher than the lower model, and at least as high as the higher one."""
        return feature.height > self.low and feature.height >= self.high


class EdgeFilters:
    def __init__(self, terrain: Terrain, edges: PieceEdges) -> None:
        self._features, self._edges = terrain.features, edges
        self.between = lru_cache(maxsize=4096)(self._between)

    def _between(self, one: Viewpoint, other: Viewpoint) -> EdgeFilter:
        """A piece that both bases stand in is left wholly open; `alternatives` corrects that."""
        (low, high), owners = sorted((one.level, other.level)), self._edges.owners
        # Leaving out what is too low to matter lets more pairs share a filter and its caches.
        opened = frozenset(i for i in one.opened | other.opened if self._features[i].height > low)
        by_one = opened - (one.opened & other.opened)
        reentry = frozenset(i for i in one.reentry | other.reentry if owners[i].index in by_one)
        return EdgeFilter(low, high, opened, reentry, one.dead_ground | other.dead_ground)

    def alternatives(
        self, one: Viewpoint, other: Viewpoint, centres: Sequence[Point], radius: float
    ) -> list[EdgeFilter]:
        """A line within `radius` of the centres' hull is clear if any of these filters passes it.

        There are several only for two bases in one concave piece. A line may then leave the piece
        and enter it again, but it may not pass right through a third part of it on the way.
        """
        plain, owners = self.between(one, other), self._edges.owners
        both = one.reentry and other.reentry and one.opened & other.opened & plain.opened
        if not both:
            return [plain]
        hull = shapely.convex_hull(shapely.multipoints(centres))
        entries, exits = (
            self._near([edge for edge in each.reentry if owners[edge].index in both], hull, radius)
            for each in (one, other)
        )
        found = self._after_entry(entries, exits) | self._after_entry(exits, entries)
        return [plain._replace(reentry=plain.reentry | each) for each in sorted(found, key=sorted)]

    def _near(self, edges: list[int], hull: shapely.Geometry, radius: float) -> list[int]:
        is_near = shapely.dwithin(hull, self._edges.lines(edges), radius)
        return list(compress(edges, is_near))

    def _after_entry(self, entries: list[int], exits: list[int]) -> set[EdgeSet]:
        """For each entry that a line may cross first, and for none, the edges that then block."""
        segments, owners = self._edges.segments, self._edges.owners

        def is_behind(edge: int, entry: int) -> bool:
            return owners[edge] is owners[entry] and _back_to_back(segments[entry], segments[edge])

        behind = {entry: frozenset(e for e in exits if is_behind(e, entry)) for entry in entries}
        return {
            barred.union(entry for entry, edges in behind.items() if not edges <= barred)
            for barred in {EdgeSet(), *behind.values()}
        }


def _back_to_back(one: Segment, other: Segment) -> bool:
    return all(
        max(edge.inset(rest.start), edge.inset(rest.end)) > EPSILON
        for edge, rest in ((one, other), (other, one))
    )
