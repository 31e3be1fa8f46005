"""The rays that bound what a base sees.

There are two kinds: rays that are tangent to the base and graze one corner, and rays that cross the
base and graze two. Each runs from its last corner to the first edge that it meets. Points are
relative to the watcher's centre, and `query` says which query of a batch a row belongs to.
"""

from typing import NamedTuple

import numpy as np

from game.geometry import arrays
from game.geometry.arrays import Flags, Floats, Indexes, Points
from game.geometry.sight.blockers import Blockers

GRAZE = 1e-8
"""A ray passes this far outside its corner, so that joints and seams stop it."""
JOINT = 1e-6  # A ray that is stopped this close to its corner has reached it.
_NARROWEST_SLIT = 1e3 * GRAZE  # Corners closer than this are one corner.
_FAR = 1e6


class QueryEdges(NamedTuple):
    """The edges that matter to each query, sorted by query. See `Blockers.corners` for the rest."""

    query: Indexes
    start: Points
    end: Points
    before: Points
    after: Points

    def only(self, chosen: Flags | Indexes) -> "QueryEdges":
        return QueryEdges._make(column[chosen] for column in self)


class _Corners(NamedTuple):
    query: Indexes
    at: Points
    one_arm: Points
    other_arm: Points

    def lies_beside(self, which: Indexes, direction: Points, side: Floats) -> Flags:
        """Whether a corner's arms both lie on that side of a ray through it."""
        turn = direction.conj()
        one, other = (self.one_arm[which] * turn).imag, (self.other_arm[which] * turn).imag
        return (one * side >= -GRAZE) & (other * side >= -GRAZE)


class Rays(NamedTuple):
    query: Indexes
    corner: Points
    direction: Points

    def only(self, chosen: Flags | Indexes) -> "Rays":
        return Rays._make(column[chosen] for column in self)


class Boundary(NamedTuple):
    """What bounds the sight of each query: rays with their lengths, and edges sorted by query."""

    rays: Rays
    length: Floats
    query: Indexes
    start: Points
    end: Points


class Shadows(NamedTuple):
    """Parts of a watcher's base that are hidden from probes. To each, the base spans -1 to 1."""

    probe: Indexes
    low: Floats
    high: Floats


def relative_edges(
    blockers: Blockers,
    blocking: Flags,
    query: Indexes,
    edge: Indexes,
    centres: Points,
    radii: Floats,
) -> QueryEdges:
    """Edges relative to each watcher, clipped to outside its base: sight starts at the rim."""
    columns = blockers.start[edge], blockers.end[edge], *blockers.corners(blocking, query, edge)
    origin = centres[query]
    edges = QueryEdges(query, *(each - origin for each in columns))
    run = edges.end - edges.start
    enters, leaves = arrays.in_circle(edges.start, run, radii[query] + GRAZE)
    under = (enters < 1) & (leaves > 0)
    if not under.any():
        return edges
    head = edges._replace(end=edges.start + run * np.clip(enters, 0, 1), after=edges.start)
    tail = edges._replace(start=edges.start + run * np.clip(leaves, 0, 1), before=edges.end)
    parts = edges.only(~under), head.only(under & (enters > 0)), tail.only(under & (leaves < 1))
    joined = QueryEdges._make(np.concatenate(columns) for columns in zip(*parts, strict=True))
    return joined.only(joined.query.argsort(kind="stable"))


def grazing_rays(edges: QueryEdges, start_in: Flags, end_in: Flags, radii: Floats) -> Rays:
    """Both kinds of ray past the chosen ends, each tried with the blocker on either side."""
    corners = _corners_at(edges, start_in, end_in)
    if not len(corners.query):
        return Rays(corners.query, corners.at, corners.at)
    radius, distance = radii[corners.query], abs(corners.at)

    corner, side = _both_sides(np.arange(len(radius)))
    sine = np.minimum(radius / (distance + arrays.TINY), 1)[corner]
    tangent = arrays.unit(corners.at)[corner] * (np.sqrt(1 - sine * sine) + 1j * side * sine)
    grazes = corners.lies_beside(corner, tangent, side)
    through = (corners.at[corner] - 1j * side * tangent * GRAZE)[grazes]
    query, direction = corners.query[corner[grazes]], tangent[grazes]

    near, far = arrays.matching_pairs(corners.query, corners.query)
    nearer = distance[near] < distance[far]
    near, far = near[nearer], far[nearer]
    run = corners.at[far] - corners.at[near]
    in_line = abs((corners.at[near] * run.conj()).imag) < radius[near] * abs(run)
    if in_line.any():
        pair, side = _both_sides(in_line.nonzero()[0])
        near, far, run = near[pair], far[pair], run[pair]
        slit = arrays.unit(run)
        grazes = corners.lies_beside(far, slit, side) & corners.lies_beside(near, slit, -side)
        grazes &= abs(run) > _NARROWEST_SLIT
        nudge = 1j * side * slit * GRAZE
        query = np.concatenate([query, corners.query[near[grazes]]])
        through = np.concatenate([through, (corners.at[far] - nudge)[grazes]])
        direction = np.concatenate([direction, arrays.unit(run - 2 * nudge)[grazes]])
    return Rays(query, through, direction)


def clip_rays(rays: Rays, query: Indexes, starts: Points, ends: Points) -> Boundary:
    """Stop each ray at the first edge that it meets, and drop it if that is before its corner."""
    if not len(rays.query):
        return Boundary(rays, rays.corner.real, query, starts, ends)
    length = ray_lengths(rays, query, starts, ends)
    is_free = length > -JOINT
    return Boundary(rays.only(is_free), length[is_free], query, starts, ends)


def ray_lengths(rays: Rays, query: Indexes, starts: Points, ends: Points) -> Floats:
    """How far past its corner each ray goes before it meets an edge; negative if it is stopped."""
    ray, edge = arrays.matching_pairs(rays.query, query)
    turn = rays.direction.conj()
    corner = rays.corner * turn
    turn, aside = turn[ray], corner.imag[ray]
    start, end = starts[edge] * turn, ends[edge] * turn
    crosses = ((start.imag - aside) * (end.imag - aside) <= 0).nonzero()[0]
    start, run, aside = start[crosses], end[crosses] - start[crosses], aside[crosses]
    hit = start.real + run.real * (aside - start.imag) / arrays.nonzero(run.imag)
    reach = np.full(len(rays.query), _FAR)
    np.minimum.at(reach, ray[crosses], np.where(hit >= 0, hit, _FAR))
    return np.asarray(reach - corner.real)


def _corners_at(edges: QueryEdges, start_in: Flags, end_in: Flags) -> _Corners:
    is_corner = np.array([start_in & ~np.isnan(edges.before), end_in & ~np.isnan(edges.after)])
    edge, is_end = is_corner.T.nonzero()
    tips = np.array([edges.start, edges.end])
    at, neighbour = tips[is_end, edge], np.array([edges.before, edges.after])[is_end, edge]
    return _Corners(edges.query[edge], at, tips[1 - is_end, edge] - at, neighbour - at)


def _both_sides(rows: Indexes) -> tuple[Indexes, Floats]:
    return np.concatenate([rows, rows]), np.array([1.0, -1.0]).repeat(len(rows))
