"""Where a quick battle puts its zones and objectives, so that it is fair by walking distance."""

from collections.abc import Iterator
from itertools import product
from math import inf
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.sides import BySide, Side
from game.geometry.arrays import Flags, Floats
from game.geometry.battlefields import Battlefield
from game.geometry.board import Edge
from game.geometry.movement.walking_distance import walking_distances
from game.geometry.plane import USUAL_RADIUS, Base, Point, offset
from game.geometry.shapes import made_valid
from game.geometry.table import Table

OBJECTIVES = (0.5, 0.2, 0.8)  # Along the centre line, in the order in which they are placed.

_DEPTHS = (1 / 6, 1 / 3)  # Of a zone, as a share of the table. The deeper is for a crowded edge.
_WIDEST_GAP = 40  # Inches between the zones. From further apart, the sides may never meet.
_WIDEST_WALK = 26  # Likewise among walls, where nobody shoots from afar and squads go in file.
_GAPS = (2 / 3, 1 / 2, 1 / 3)  # As a share of the walk from end to end, the best first.
_WINDING = 1.25  # Open ground is crossed by a walk of at most so many times its length.
_LARGEST_LEAD = 2.0  # Inches by which one side may be nearer to an objective, or to them all.
_LONGEST_DETOUR = 12.0  # Inches beyond the nearest meeting place at which an objective may lie.
_APART = 7.0  # Inches between objectives, so that one model does not hold two.
_CLOSEST = 4.0  # Likewise, in a cramped place.
_SLIT = 0.1  # Inches. Wide enough to outlast the rounding of a zone's corners.
_DIAGONAL = 1.6  # The walk between the furthest places is divided by this, as it is always longest.
_OPPOSITE = BySide(Edge.WEST, Edge.EAST), BySide(Edge.NORTH, Edge.SOUTH)

# The cost of an objective's place, for each inch. An inch from its ideal spot on the line costs 1.
_LEAD_COST = 2  # By which one side is nearer to it.
_TOTAL_LEAD_COST = 8  # By which one side is nearer to all three together.
_DETOUR_COST = 0.5  # By which it is further off than the nearest meeting place.
_WALL_COST = 2  # By which it is within an inch of a wall.
_CROWDING_COST = 4  # By which it is within `_APART` of another.

Zone = tuple[Point, ...]


class BattleLayout(NamedTuple):
    edges: BySide[Edge]
    zones: BySide[Zone]
    objectives: dict[str, Point]


class LayoutPlanner:
    """Proposes layouts for one battlefield. Sets of places are flags over the walking mesh."""

    def __init__(self, table: Table, field: Battlefield) -> None:
        self._walks, self._field, self._size = walking_distances(table), field, table.size
        self._ground, self._places = table.ground, self._walks.places
        self._on_field = self._within(field.floor.buffer(0.01))

    def layouts(self) -> Iterator[BattleLayout]:
        """The best first."""
        if self._on_field.any():
            for zones in (each for way in (self._edge_zones, self._end_zones) for each in way()):
                if layout := self._with_objectives(zones):
                    yield layout

    def _edge_zones(self) -> Iterator[BySide[Zone]]:
        """Strips along opposite edges of the table, where the ground between them is open."""
        size = self._size
        axes = () if self._field.is_indoors else (0, 1) if size[0] >= size[1] else (1, 0)
        for share, axis in product(_DEPTHS, axes):
            depth = max(size[axis] * share, (size[axis] - _WIDEST_GAP) / 2)
            bands = BySide(*(_OPPOSITE[axis][side].band(depth, size) for side in Side))
            red, blue = (self._room_in(bands[side]) & self._on_field for side in Side)
            if red.any() and blue.any():
                straight = np.median(self._places[blue, axis]) - self._places[red, axis].max()
                if np.median(self._walk_from(red)[blue]) > _WINDING * straight:
                    return
                yield BySide(*(self._open_part(bands[side]) for side in Side))

    def _open_part(self, band: Zone) -> Zone:
        """The band, or its largest open part if a unit could be walled in elsewhere in it."""
        if self._on_field[self._room_in(band)].all():
            return band
        return self._outline(shapely.Polygon(band).buffer(-USUAL_RADIUS) & self._field.floor)

    def _end_zones(self) -> Iterator[BySide[Zone]]:
        """The ground beyond some walk from the half-way line, towards each end."""
        for one, other in self._opposite_ends():
            ahead = np.zeros(len(self._places))
            np.subtract(self._walk_from(other), self._walk_from(one), ahead, where=self._on_field)
            length = float(np.ptp(ahead)) / 2
            half_way = self._on_field & (abs(ahead) <= self._walks.pitch)
            to_half_way = self._walk_from(half_way)
            for share in _GAPS:
                gap = min(length, _WIDEST_WALK / _GAPS[0]) * share
                is_far = self._on_field & (to_half_way >= gap / 2)
                red, blue = is_far & (ahead > 0), is_far & (ahead < 0)
                if red.any() and blue.any():
                    yield BySide(
                        *(self._outline(self._walks.area_of(each)) for each in (red, blue))
                    )

    def _opposite_ends(self) -> list[tuple[Flags, Flags]]:
        """Opposite ends: west and east, north and south, and the two furthest places."""
        here, ends = self._on_field, []
        for along in self._places.T:
            first, last, margin = along[here].min(), along[here].max(), self._walks.pitch / 2
            ends.append((here & (along <= first + margin), here & (along >= last - margin)))
        far = self._furthest(ends[0][0])
        ends.append((self._furthest(far), far))
        lengths = [self._walk_from(one)[other].min() for one, other in ends]
        lengths[-1] /= _DIAGONAL  # So it comes first only where the ground doubles back.
        return [ends[index] for index in np.argsort(np.negative(lengths), kind="stable")]

    def _furthest(self, start: Flags) -> Flags:
        walk = np.where(self._on_field, self._walk_from(start), -inf)
        return np.asarray(walk == walk.max())

    def _outline(self, centres: BaseGeometry) -> Zone:
        """Round the bases whose centres are in an area, or in the largest of its parts."""
        # It is grown too far and then cut back, which joins the rooms on both sides of a wall.
        grown = shapely.buffer(centres, USUAL_RADIUS + 0.02, join_style="mitre", mitre_limit=1.5)
        joined = made_valid(grown.buffer(-0.04, join_style="mitre"))
        parts = shapely.get_parts(joined & shapely.box(0, 0, *self._size))
        zone = max(parts, key=lambda part: part.area, default=shapely.Polygon()).simplify(0.02)
        assert isinstance(zone, shapely.Polygon)
        zone = self._without_sealed_rooms(zone)
        corners = shapely.get_coordinates(shapely.get_exterior_ring(zone)).round(2).tolist()
        return tuple((x, y) for x, y in corners[:-1])

    def _without_sealed_rooms(self, zone: shapely.Polygon) -> shapely.Polygon:
        """A zone is one outline, so a slit leads to each room in it that has no way out."""
        holes = map(shapely.Polygon, zone.interiors)
        sealed = [hole for hole in holes if (self._within(hole) & ~self._on_field).any()]
        zone = shapely.Polygon(zone.exterior)
        for room in sorted(sealed, key=zone.exterior.distance):
            slit = shapely.shortest_line(room, zone.exterior).buffer(_SLIT / 2, cap_style="square")
            zone = max(shapely.get_parts(zone - room - slit), key=lambda part: part.area)
        return zone

    def _with_objectives(self, zones: BySide[Zone]) -> BattleLayout | None:
        rooms = [self._room_in(zones[side]) & self._on_field for side in Side]
        if not all(room.any() for room in rooms):
            return None
        x, y = self._places[rooms[1]].mean(axis=0) - self._places[rooms[0]].mean(axis=0)
        axis = int(abs(y) > abs(x))
        edges = _OPPOSITE[axis].swapped() if (x, y)[axis] < 0 else _OPPOSITE[axis]
        objectives = self._objectives(rooms[0], rooms[1], axis)
        return BattleLayout(edges, zones, objectives) if objectives else None

    def _fair_places(self, red: Flags, blue: Flags) -> tuple[Floats, Floats, Floats]:
        """Where an objective could be, how much nearer Red is, and how far out of the way."""
        to_red, to_blue = (np.where(self._on_field, self._walk_from(z), 0) for z in (red, blue))
        lead, walk = to_blue - to_red, (to_blue + to_red) / 2
        detour = walk - walk[self._on_field].min()
        is_fair = (abs(lead) <= _LARGEST_LEAD) & (detour <= _LONGEST_DETOUR)
        (nodes,) = (self._on_field & ~red & ~blue & is_fair).nonzero()
        # A node may be hard against a wall.
        inner = self._field.floor.buffer(-0.1) or self._field.floor
        ways_in = shapely.shortest_line(inner, shapely.points(self._places[nodes]))
        places = shapely.get_coordinates(ways_in)[::2].round(2)
        kept = [self._ground.can_stand(Base((x, y), USUAL_RADIUS)) for x, y in places.tolist()]
        return places[kept], lead[nodes][kept], detour[nodes][kept]

    def _objectives(self, red: Flags, blue: Flags, axis: int) -> dict[str, Point]:
        """One near the middle of the half-way line and, if it has room, one on each flank."""
        places, lead, detour = self._fair_places(red, blue)
        if not len(places):
            return {}
        room = shapely.distance(self._field.floor.boundary, shapely.points(places))
        cost = _LEAD_COST * abs(lead) + _DETOUR_COST * detour + _WALL_COST * np.maximum(1 - room, 0)
        left, right = self._field.floor.bounds[1 - axis :: 2]
        middle, one, other = (
            cost + abs(places[:, 1 - axis] - left - share * (right - left)) for share in OBJECTIVES
        )
        apart = np.linalg.norm(places[:, None] - places, axis=2)
        crowding = np.where(apart > _CLOSEST, _CROWDING_COST * np.maximum(_APART - apart, 0), inf)

        centre = int((middle + _LEAD_COST * abs(lead) + detour).argmin())
        # What one flank gives to a side, the other should take back.
        total = abs(lead[centre] + lead[:, None] + lead)
        pairs = (one + crowding[centre])[:, None] + other + crowding[centre] + crowding
        pairs += _TOTAL_LEAD_COST * total
        pairs[total > _LARGEST_LEAD] = inf
        flanks = np.unravel_index(pairs.argmin(), pairs.shape) if pairs.min() < inf else ()
        centre_at, *rest = ((x, y) for x, y in places[[centre, *flanks]].tolist())
        return _named(centre_at, rest)

    def _room_in(self, zone: Zone) -> Flags:
        """The nodes at which a base is wholly in a zone."""
        return self._within(shapely.Polygon(zone).buffer(0.05 - USUAL_RADIUS))

    def _within(self, area: BaseGeometry) -> Flags:
        found = np.zeros(len(self._places), np.bool_)
        found[self._walks.nodes_in(area)] = True
        return found

    def _walk_from(self, nodes: Flags) -> Floats:
        return self._walks.from_nodes(dict.fromkeys(nodes.nonzero()[0].tolist(), 0.0))


def _named(centre: Point, flanks: list[Point]) -> dict[str, Point]:
    if not flanks:
        return {"the centre": centre}
    x, y = offset(*flanks)
    axis = int(abs(y) > abs(x))
    names = (f"the {_OPPOSITE[axis][side]} flank" for side in Side)
    flanks = sorted(flanks, key=itemgetter(axis))
    return {"the centre": centre} | dict(zip(names, flanks, strict=True))
