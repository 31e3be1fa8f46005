"""What a base stands on, in and behind, which decides the edges that block its sight (G5)."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.geometry.board import Kind, Sight
from game.geometry.plane import EPSILON, SLACK, Point, lerp
from game.geometry.sight.piece_edges import EdgeSet, Sides
from game.geometry.stretches import Stretch, Stretches, covers, merged, spans
from game.geometry.terrain import Feature, Terrain

BLIND_RIM = 2 * SLACK
"""The outer rim of a base sees nothing, so one that touches a wall cannot see across it (G6)."""


class Viewpoint(NamedTuple):
    level: float = 0
    opened: frozenset[int] = frozenset()
    """The pieces that this base sees out of: its woods, door, hill or roof."""
    shut: EdgeSet = frozenset()
    """The edges by which its sight would meet one of those again, having left it."""
    sheltering: EdgeSet = frozenset()
    """The edges in whose dead ground it stands, to a model on some higher level."""


class Phase(NamedTuple):
    """A stretch of a leg over which a base's stance stays the same."""

    stretch: Stretch
    viewpoint: Viewpoint
    straddled: tuple[Point, ...] = ()
    """The directions of the blocking edges that the base lies across, as in a jump."""


_OPEN_GROUND = [Phase((0.0, 1.0), Viewpoint())]


class Viewpoints:
    """Cuts a leg wherever the stance of a base that moves along it changes."""

    def __init__(self, terrain: Terrain, sides: Sides, centres: bool, dead_ground: float) -> None:
        self._terrain, self._sides = terrain, sides
        self._centres, self._dead_ground = centres, dead_ground
        self._heights = {feature.height for feature in sides.edges_of}

    def phases(self, a: Point, b: Point, radius: float) -> list[Phase]:
        """Leaves out dead ground, which depends on who looks.

        The leg is also cut where the base's centre crosses a wall, which no ray of sight marks.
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
            cuts += [t for pair in opened for t in self._turning_points(*pair, a, b, radius)]
        found = []
        for start, end in spans(cuts):
            middle = (start + end) / 2
            under = [feature for feature, on in opened if covers([on], middle)]
            levels = [roof.height for roof, on in roofs if covers([on], middle)]
            levels = levels or [hill.height for hill in under if hill.kind is Kind.HILL]
            shut = (edge for each in under for edge in self._shut(each, lerp(a, b, middle), radius))
            viewpoint = Viewpoint(
                max(levels, default=0), frozenset(each.index for each in under), frozenset(shut)
            )
            across = tuple(direction for direction, on in straddled if covers([on], middle))
            found.append(Phase((start, end), viewpoint, across))
        return found

    def sheltered(
        self, a: Point, b: Point, radius: float, viewpoint: Viewpoint, above: float
    ) -> list[tuple[Stretch, Viewpoint]]:
        """Cut one phase by the dead ground that it passes, as seen from the level `above`."""
        shelters = list(self._shelters(a, b, radius, viewpoint.level, above))
        found = []
        for start, end in spans(t for _, stretches in shelters for on in stretches for t in on):
            behind = (side for side, on in shelters if covers(on, (start + end) / 2))
            found.append(((start, end), viewpoint._replace(sheltering=EdgeSet().union(*behind))))
        return found

    def has_dead_ground(self, level: float, above: float) -> bool:
        """Whether any piece on the table can cast it between two levels."""
        return bool(self._dead_ground) and any(level < height < above for height in self._heights)

    def dead_ground_depth(self, feature: Feature, level: float, above: float) -> float:
        """How far the dead ground of a piece reaches, between two levels."""
        return self._dead_ground * (feature.height - level) if level < feature.height < above else 0

    def _shelters(
        self, a: Point, b: Point, radius: float, level: float, above: float
    ) -> Iterator[tuple[EdgeSet, Stretches]]:
        found, sides = defaultdict(list), self._sides
        for feature in self._terrain.near(a, b, radius + self._dead_ground * (above - level)):
            if depth := self.dead_ground_depth(feature, level, above):
                for edge in sides.edges_of.get(feature, ()):
                    if near := sides.segments[edge].touched(a, b, radius + depth + EPSILON):
                        found[sides.side_of[edge]].append(near)
        return ((side, merged(stretches)) for side, stretches in found.items())

    def _shut(self, feature: Feature, at: Point, radius: float) -> list[int]:
        """The edges that have the whole base on their outer side.

        Where only centres see, a centre that is in the piece decides alone.
        """
        hollows, segments = self._sides.hollows(feature), self._sides.segments
        margin = 0 if hollows and self._centres and feature.inside(at, at) else radius
        return [edge for edge in hollows if segments[edge].inset(at) < -margin - EPSILON]

    def _turning_points(
        self, feature: Feature, on: Stretch, a: Point, b: Point, radius: float
    ) -> Iterator[float]:
        """Where the answer of `_shut` can change, on a stretch over which the piece is open."""
        hollows, margins = self._sides.hollows(feature), [radius]
        if hollows and self._centres:
            margins.append(0)
            yield from (t for stretch in feature.inside(a, b) for t in stretch)
        for edge in map(self._sides.segments.__getitem__, hollows):
            first, last = edge.inset(a), edge.inset(b)
            if first != last:
                turns = ((first + margin + EPSILON) / (first - last) for margin in margins)
                yield from (t for t in turns if on[0] < t < on[1])
