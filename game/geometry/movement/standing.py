"""Where a unit may stand: clear of terrain and of other bases, and in one group (G8, A6)."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain, combinations

from propcache.api import cached_property

from game.geometry.footprints import Footprint, Outline, facing_fault
from game.geometry.plane import SLACK, Base, Point, gap, length, overlaps_any
from game.geometry.table import Table

_SEALED_OFF = 10_000  # Inches, which is further than any walk.


@dataclass(frozen=True)
class Standing:
    """One unit's bases among all the others.

    Coherency is asked of all a squad's circles at once, since those of one oblong are neighbours.
    """

    table: Table
    bases: tuple[Base, ...]
    """For each model, the circle by which it routes."""
    friends: tuple[Base, ...]
    enemies: tuple[Base, ...]
    """Every circle of their bases."""
    _: KW_ONLY
    coherency: float
    facings: tuple[float, ...] = ()
    """How each model faces now. Empty if that makes no difference."""
    footprints: tuple[Footprint, ...] = ()
    """One for each model. Empty if all are round."""

    @cached_property
    def others(self) -> tuple[Base, ...]:
        return self.friends + self.enemies

    @cached_property
    def outlines(self) -> tuple[Outline, ...]:
        return tuple(self.outline(index, base.centre) for index, base in enumerate(self.bases))

    @cached_property
    def circles(self) -> tuple[Base, ...]:
        return tuple(chain(*self.outlines)) if self.footprints else self.bases

    @property
    def area(self) -> float:
        """That its bases cover."""
        round_ones = (Footprint(2 * radius, 2 * radius) for _, radius in self.bases)
        return sum(each.area for each in self.footprints or round_ones)

    def outline(self, index: int, at: Point, facing: float | None = None) -> Outline:
        """A model's whole base at a place. By default it faces as it does now."""
        if not self.footprints:
            return (Base(at, self.bases[index].radius),)
        return self.footprints[index].outline(at, self.facings[index] if facing is None else facing)

    def outlines_at(self, places: Sequence[Point], facings: Sequence[float] = ()) -> list[Outline]:
        return [self.outline(i, at, facings[i] if facings else None) for i, at in enumerate(places)]

    def overhang(self, index: int) -> float:
        """How far each end of a model's base sticks out beyond the circle by which it routes."""
        return self.footprints[index].overhang if self.footprints else 0.0

    def facings_fault(self, facings: Sequence[float]) -> str | None:
        if len(facings) not in (0, len(self.bases)):
            return f"give one facing for each of the {len(self.bases)} models, or none"
        return next(filter(None, map(facing_fault, facings)), None)

    def standing_fault(self, ends: Sequence[Base], facings: Sequence[float] = ()) -> str | None:
        """Why the models cannot stand with their middles here. By default they face as now."""
        if self.footprints:
            return self.room_fault(self.outlines_at([each.centre for each in ends], facings))
        return self.room_fault(list(zip(ends)))

    def room_fault(self, outlines: Sequence[Outline], taken: Sequence[Base] = ()) -> str | None:
        occupied = [*self.others, *taken]
        for outline in outlines:
            if fault := self.table.ground.standing_fault(outline):
                return fault
            if any(overlaps_any(circle, occupied) for circle in outline):
                return "a base cannot stand on another"
            occupied += outline
        return None

    def has_room(self, outline: Outline, taken: Sequence[Base] = ()) -> bool:
        if len(outline) == 1:
            return self.is_free(outline[0], taken)
        is_free = all(self.is_free(circle, taken) for circle in reversed(outline))  # Ends first.
        return is_free and not self.table.ground.standing_fault(outline)

    def is_free(self, base: Base, taken: Sequence[Base] = ()) -> bool:
        crowded = overlaps_any(base, taken) or overlaps_any(base, self._others_near(base))
        return not crowded and self.table.ground.can_stand(base)

    def _others_near(self, base: Base) -> list[Base]:
        # Most bases on a full table are far away, and one plan tries many places close together.
        # So they are listed by 2" cell, whose every point is within 1.5" of its middle.
        (x, y), radius = base
        cell = Base((x // 2 * 2 + 1, y // 2 * 2 + 1), radius)
        if cell not in self._others_by_cell:
            self._others_by_cell[cell] = [other for other in self.others if gap(cell, other) < 1.5]
        return self._others_by_cell[cell]

    @cached_property
    def _others_by_cell(self) -> dict[Base, list[Base]]:
        return {}

    def are_neighbours(self, one: Base, other: Base) -> bool:
        apart = self.coherency + one.radius + other.radius + SLACK
        return self.table.geodesic.is_within(one.centre, other.centre, apart)

    def is_one_group(self, bases: Sequence[Base]) -> bool:
        return all(self.are_neighbours(bases[i], bases[j]) for i, j in self.spanning_tree(bases))

    def spanning_tree(self, bases: Sequence[Base]) -> Iterator[tuple[int, int]]:
        """Kruskal's algorithm: pairs of indexes that join all the bases, neighbours first."""
        groups, crosses_wall = list(range(len(bases))), self.table.geodesic.crosses_wall
        pairs = sorted(combinations(groups, 2), key=lambda p: gap(bases[p[0]], bases[p[1]]))

        def are_plain_neighbours(one: Base, other: Base) -> bool:
            is_near = gap(one, other) <= self.coherency + SLACK
            return is_near and not crosses_wall(one.centre, other.centre)

        # Measuring round a corner is slow, and is seldom needed.
        for may_join in (are_plain_neighbours, self.are_neighbours, lambda *_: True):
            for i, j in pairs:
                if (kept := groups[i]) != (merged := groups[j]) and may_join(bases[i], bases[j]):
                    groups = [kept if group == merged else group for group in groups]
                    yield i, j

    def coherency_shortfall(self, bases: Sequence[Base]) -> float:
        """The inches by which a squad falls short of being one group."""
        return sum(self._shortfall(bases[i], bases[j]) for i, j in self.spanning_tree(bases))

    def _shortfall(self, one: Base, other: Base) -> float:
        if self.are_neighbours(one, other):
            return 0.0
        if not self.table.geodesic.crosses_wall(one.centre, other.centre):
            return gap(one, other) - self.coherency
        way = self.table.router(min(one.radius, other.radius)).route(one.centre, other.centre)
        # Models that can never meet gain nothing by keeping to their two sides of the wall.
        walk = length(way) if way else _SEALED_OFF
        return max(walk - one.radius - other.radius - self.coherency, SLACK)
