"""The places where a cheapest route can bend: round corners, through tight gaps, beside roads."""

from cmath import phase, rect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, compress, cycle
from math import ceil, cos, inf, pi, sin
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.arrays import as_points
from game.geometry.board import Edge, Kind, Passability
from game.geometry.movement.changed_ground import ChangedGround
from game.geometry.movement.ground import Ground
from game.geometry.plane import SLACK, Base, Point, gap, heading, lerp, shifted
from game.geometry.terrain import WELD, Feature, Segment, narrow_gaps

_MAX_TURN = pi / 4 + 1e-6  # The widest turn made at one waypoint.
_TIGHT = 1.2  # A gap under this many base widths may have no room for the corners' waypoints.
_HALVINGS = 4  # Of the turn at a waypoint, which is then within 0.03% of a radius of its arc.
_SHORT_SPAN = 4.5  # Inches, for three in four of the waypoints beside a road.

_Gap = tuple[Point, Point]
"""A corner, and the nearest point across the gap."""


class Waypoint(NamedTuple):
    at: Point
    outward: complex = 0
    """The direction away from the corner that it rounds, if it rounds one."""
    leeway: float = 1.0
    """A tangent leg has at most this much of its direction along `outward`."""
    is_detour: bool = False
    """Whether it rounds a base. A route's first and last legs may meet it at any angle."""
    span: float = inf
    """The longest leg to another waypoint."""
    corner: complex | None = None
    half_turn: float = 0.0
    """It stands for the arc round `corner` that reaches this far to each side of `outward`."""


class PieceWaypoints(NamedTuple):
    """Those that one piece gives rise to. They depend only on the ground close to it."""

    round_corners: list[Waypoint]
    through_gaps: list[Waypoint]
    closer_in: list[Waypoint]


ByPiece = dict[Hashable, PieceWaypoints]
"""By `Feature.key`."""


def waypoints_by_piece(ground: Ground, radius: float, known: ByPiece) -> ByPiece:
    """For each piece that hinders a move, in order. Those in `known` are not worked out again."""
    features = [f for f in ground.terrain.features if f.traits.movement is not Passability.FREE]
    unknown = [each for each in features if each.key not in known]
    gaps = _tight_gaps(ground, radius, unknown)
    found = known | {each.key: _of_piece(each, gaps[each], ground, radius) for each in unknown}
    return {each.key: found[each.key] for each in features}


def unchanged_waypoints(known: ByPiece, ground: ChangedGround, radius: float) -> ByPiece:
    """Of those that were known before a change, the ones that are too far off for it to matter."""
    reach = 2 * radius * _TIGHT + radius
    far = (f for f in ground.terrain.features if not ground.is_near_change(f.bounds, reach))
    return {each.key: known[each.key] for each in far if each.key in known}


def terrain_waypoints(ground: Ground, radius: float, by_piece: ByPiece) -> list[Waypoint]:
    pieces = by_piece.values()
    found = [point for each in pieces for point in each.round_corners]
    found += [point for each in pieces for point in each.through_gaps]
    found += _with_room(ground, radius, _joined_roofs(ground.terrain.features))
    found += [point for each in pieces for point in each.closer_in]
    return [*{(round(point.at[0], 6), round(point.at[1], 6)): point for point in found}.values()]


def _of_piece(feature: Feature, gaps: list[_Gap], ground: Ground, radius: float) -> PieceWaypoints:
    corners, jambs = _round_piece(feature, radius), {complex(*corner) for corner, _ in gaps}
    through = (p for a, b in gaps for p in _through_gap(lerp(a, b, 0.5), heading(a, b), radius))
    closer = (p for at in corners if at.corner in jambs for p in _closer_in(at, ground, radius))
    kinds = corners, through, closer
    return PieceWaypoints._make(_with_room(ground, radius, each) for each in kinds)


def waypoints_round(pieces: Iterable[Feature], ground: Ground, radius: float) -> list[Waypoint]:
    return _with_room(ground, radius, (p for each in pieces for p in _round_piece(each, radius)))


def road_waypoints(ground: Ground, radius: float) -> list[Waypoint]:
    """Where a route may join or leave a road, which it can do at any angle (A5)."""
    verge = ground.roads.verge(ground.terrain.size) if ground.roads else []
    # Long legs between all of them would be many, and would save next to nothing.
    spans = cycle((inf, *[_SHORT_SPAN] * 3))
    return _with_room(ground, radius, (Waypoint(at, span=next(spans)) for at in verge))


def _with_room(ground: Ground, radius: float, waypoints: Iterable[Waypoint]) -> list[Waypoint]:
    return [point for point in waypoints if _fits(ground, point.at, radius)]


def _fits(ground: Ground, at: Point, radius: float) -> bool:
    """A route may bend on a barricade, although a move may not end there."""
    return not ground.leg(at, at, radius).stop


def _closer_in(
    point: Waypoint, ground: Ground, radius: float, halvings: int = _HALVINGS
) -> Iterator[Waypoint]:
    """In place of a waypoint that has no room, some that keep closer to its corner."""
    if point.corner is None or not halvings or _fits(ground, point.at, radius):
        return
    start, turn = phase(point.outward) - point.half_turn, 2 * point.half_turn
    on_arc = (point.corner + rect(radius, start + turn * share) for share in (0, 0.5, 1))
    if any(_fits(ground, (at.real, at.imag), radius) for at in on_arc):
        for closer in _arc(point.corner, radius, start, turn, point.half_turn + 1e-6):
            yield closer
            yield from _closer_in(closer, ground, radius, halvings - 1)


def waypoints_among(
    others: Sequence[Base], terrain: list[Waypoint], radius: float
) -> list[Waypoint]:
    """Waypoints round some bases and between them, and those of the terrain that stay free."""
    found = terrain + [
        point._replace(is_detour=True)
        for centre, size in others
        for point in _arc(complex(*centre), size + radius, 0, 2 * pi, _MAX_TURN)
    ]
    for one, other in combinations(others, 2):
        if 2 * (radius - SLACK) < (width := gap(one, other)) < 2 * radius * _TIGHT:
            across = heading(one.centre, other.centre)
            middle = shifted(one.centre, across, one.radius + width / 2)
            found += _through_gap(middle, across, radius)
    places = as_points([point.at for point in found])
    is_free = np.ones(len(found), dtype=np.bool_)
    for centre, size in others:
        is_free &= abs(places - complex(*centre)) >= size + radius - SLACK
    return list(compress(found, is_free.tolist()))


def _round_piece(feature: Feature, radius: float) -> list[Waypoint]:
    found = []
    step = _MAX_TURN if feature.traits.movement is Passability.BLOCKS else 2 * _MAX_TURN
    for corner in feature.corners():
        before, at, after = (complex(*point) for point in corner)
        turn = pi if before == after else phase((after - at) / (at - before))
        if abs(turn) < 1e-9:
            continue
        outside = phase(at - before) + (-pi / 2 if turn > 0 else pi / 2)
        if turn > 0 or not feature.traits.is_area:
            found += _arc(at, radius, outside, turn, step)
        elif feature.kind is Kind.BUILDING:
            # A base on the roof keeps only its centre on it, so it cuts a concave corner close.
            found += _arc(at, 10 * SLACK, outside, turn, 2 * _MAX_TURN)
    return found


def _arc(centre: complex, radius: float, start: float, turn: float, step: float) -> list[Waypoint]:
    """The corners of a polygon that keeps just outside an arc."""
    count = ceil(abs(turn) / step)
    half = turn / count / 2
    found = []
    for index in range(count):
        outward = rect(1, start + half * (2 * index + 1))
        at = centre + outward * radius / cos(half)
        leeway = abs(sin(half)) + 1e-3
        found.append(
            Waypoint((at.real, at.imag), outward, leeway, corner=centre, half_turn=abs(half))
        )
    return found


def _joined_roofs(features: list[Feature]) -> list[Waypoint]:
    """The middle of each roof that adjoins another: a straight leg may not stay on the two."""
    roofs = np.array([each.shape for each in features if each.kind is Kind.BUILDING], np.object_)
    one, other = shapely.STRtree(roofs).query(roofs, "dwithin", 2 * WELD)
    joined = roofs[np.unique(one[one != other])]
    return [Waypoint((at.x, at.y)) for at in (roof.representative_point() for roof in joined)]


def _tight_gaps(ground: Ground, radius: float, pieces: list[Feature]) -> dict[Feature, list[_Gap]]:
    """At the corners of each of some pieces, the gaps that the base only just fits (G8)."""
    terrain, widest = ground.terrain, 2 * radius * _TIGHT
    near = {each for f in pieces for each in terrain.near(f.bounds[:2], f.bounds[2:], widest)}
    solid = [each for each in terrain.having(Passability.BLOCKS) if each in near]
    segments = [segment for feature in solid for segment in feature.segments]
    owners: list[Feature | None] = [each for each in solid for _ in each.segments]
    table = Edge.NORTH.band(terrain.size[1], terrain.size)
    segments += [Segment(table[index - 1], corner) for index, corner in enumerate(table)]
    owners += [None] * len(table)
    found: dict[Feature, list[_Gap]] = {each: [] for each in pieces}
    # In an order that does not depend on which other pieces were asked about.
    gaps = sorted(narrow_gaps(segments, widest), key=lambda gap: (gap[2], gap[0], gap[3]))
    middles = [lerp(one, other, 0.5) for one, other, _, _ in gaps]
    # Two edges of one building have no gap between them where its own roof lies.
    roofs = [each if each and each.kind is Kind.BUILDING else None for each in owners]
    own = [roof.shape if (roof := roofs[i]) and roof is roofs[j] else None for _, _, i, j in gaps]
    is_roofed = shapely.dwithin(own, shapely.points(np.reshape(middles, (-1, 2))), SLACK)
    for (one, other, edge, _), middle, roofed in zip(gaps, middles, is_roofed, strict=True):
        owner = owners[edge]
        if owner and owner in found and not roofed and _fits(ground, middle, radius):
            found[owner].append((one, other))
    return found


def _through_gap(middle: Point, across: Point, radius: float) -> list[Waypoint]:
    """Three waypoints straight through it."""
    through = -across[1], across[0]
    return [Waypoint(shifted(middle, through, way * radius)) for way in (-1.1, 0, 1.1)]
