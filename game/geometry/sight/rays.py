"""The rays that part the ground that a base sees from the ground that it does not.

They are of two kinds: those tangent to the base that graze a corner, and those that cross the
base and graze two. Each runs from its last corner to the first edge that it meets. Points are
measured from the watcher's centre, and a `look` says which watcher of a batch a row belongs to.
"""

from typing import NamedTuple

import numpy as np

from game.geometry.arrays import (
    TINY,
    Flags,
    Floats,
    Indexes,
    Points,
    in_circle,
    join,
    nonzero,
    unit,
)
from game.geometry.sight.blockers import Blockers

GRAZE = 1e-8
"""A ray passes this far outside its corner, so that joints and seams stop it."""
_JOINT = 1e-6  # A ray that is stopped this close to its corner has reached it.
_FAR = 1e6


class Edges(NamedTuple):
    """The edges that matter to each look, sorted by look."""

    look: Indexes
    start: Points
    end: Points
    before: Points
    after: Points

    def only(self, chosen: Flags | Indexes) -> "Edges":
        return Edges._make(column[chosen] for column in self)


class _Corners(NamedTuple):
    look: Indexes
    at: Points
    one_arm: Points
    other_arm: Points

    def lean(self, which: Indexes, direction: Points, side: Floats) -> Flags:
        """Whether a corner's arms both lie on that side of a ray through it."""
        turn = direction.conj()
        one, other = (self.one_arm[which] * turn).imag, (self.other_arm[which] * turn).imag
        return (one * side >= -GRAZE) & (other * side >= -GRAZE)


class Rays(NamedTuple):
    look: Indexes
    corner: Points
    direction: Points

    def only(self, chosen: Flags) -> "Rays":
        return Rays._make(column[chosen] for column in self)


class Outline(NamedTuple):
    """What bounds the sight of each look: rays with their lengths, and edges sorted by look."""

    rays: Rays
    length: Floats
    look: Indexes
    start: Points
    end: Points


def edges_round(
    blockers: Blockers,
    blocking: Flags,
    look: Indexes,
    edge: Indexes,
    centres: Points,
    radii: Floats,
) -> Edges:
    """Some blockers for each look, without what lies under its base: sight starts at the rim."""
    columns = blockers.start[edge], blockers.end[edge], *blockers.corners(blocking, look, edge)
    origin = centres[look]
    edges = Edges(look, *(each - origin for each in columns))
    run = edges.end - edges.start
    enters, leaves = in_circle(edges.start, run, radii[look] + GRAZE)
    under = (enters < 1) & (leaves > 0)
    if not under.any():
        return edges
    head = edges._replace(end=edges.start + run * np.clip(enters, 0, 1), after=edges.start)
    tail = edges._replace(start=edges.start + run * np.clip(leaves, 0, 1), before=edges.end)
    parts = edges.only(~under), head.only(under & (enters > 0)), tail.only(under & (leaves < 1))
    joined = Edges._make(np.concatenate(columns) for columns in zip(*parts, strict=True))
    return joined.only(joined.look.argsort(kind="stable"))


def grazing(edges: Edges, start_in: Flags, end_in: Flags, radii: Floats) -> Rays:
    """Both kinds of ray past the chosen ends, each tried with the blocker on either side."""
    corners = _corners(edges, start_in, end_in)
    if not len(corners.look):
        return Rays(corners.look, corners.at, corners.at)
    radius, distance = radii[corners.look], abs(corners.at)

    corner, side = _both_sides(np.arange(len(radius)))
    sine = np.minimum(radius / (distance + TINY), 1)[corner]
    tangent = unit(corners.at)[corner] * (np.sqrt(1 - sine * sine) + 1j * side * sine)
    grazes = corners.lean(corner, tangent, side)
    through = (corners.at[corner] - 1j * side * tangent * GRAZE)[grazes]
    look, direction = corners.look[corner[grazes]], tangent[grazes]

    near, far = join(corners.look, corners.look)
    nearer = distance[near] < distance[far]
    near, far = near[nearer], far[nearer]
    run = corners.at[far] - corners.at[near]
    in_line = abs((corners.at[near] * run.conj()).imag) < radius[near] * abs(run)
    if in_line.any():
        pair, side = _both_sides(in_line.nonzero()[0])
        near, far, run = near[pair], far[pair], run[pair]
        slit = unit(run)
        grazes = corners.lean(far, slit, side) & corners.lean(near, slit, -side)
        grazes &= abs(run) > 1e3 * GRAZE
        nudge = 1j * side * slit * GRAZE
        look = np.concatenate([look, corners.look[near[grazes]]])
        through = np.concatenate([through, (corners.at[far] - nudge)[grazes]])
        direction = np.concatenate([direction, unit(run - 2 * nudge)[grazes]])
    return Rays(look, through, direction)


def outline_of(rays: Rays, edges: Edges) -> Outline:
    """Stop each ray at the first edge that it meets, and drop it if that is before its corner."""
    if not len(rays.look):
        return Outline(rays, rays.corner.real, edges.look, edges.start, edges.end)
    ray, edge = join(rays.look, edges.look)
    turn = rays.direction.conj()
    corner = rays.corner * turn
    turn, aside = turn[ray], corner.imag[ray]
    start, end = edges.start[edge] * turn, edges.end[edge] * turn
    crosses = ((start.imag - aside) * (end.imag - aside) <= 0).nonzero()[0]
    start, run, aside = start[crosses], end[crosses] - start[crosses], aside[crosses]
    hit = start.real + run.real * (aside - start.imag) / nonzero(run.imag)
    reach = np.full(len(rays.look), _FAR)
    np.minimum.at(reach, ray[crosses], np.where(hit >= 0, hit, _FAR))
    length = reach - corner.real
    is_free = length > -_JOINT
    return Outline(rays.only(is_free), length[is_free], edges.look, edges.start, edges.end)


def _corners(edges: Edges, start_in: Flags, end_in: Flags) -> _Corners:
    is_corner = np.array([start_in & ~np.isnan(edges.before), end_in & ~np.isnan(edges.after)])
    edge, is_end = is_corner.T.nonzero()
    tips = np.array([edges.start, edges.end])
    at, neighbour = tips[is_end, edge], np.array([edges.before, edges.after])[is_end, edge]
    return _Corners(edges.look[edge], at, tips[1 - is_end, edge] - at, neighbour - at)


def _both_sides(rows: Indexes) -> tuple[Indexes, Floats]:
    return np.concatenate([rows, rows]), np.array([1.0, -1.0]).repeat(len(rows))
