"""Exact sight of a moving base through smoke, for a whole batch of queries at once (A10, G10).

The method is that of swept.py, and it starts from the boundaries that hold without smoke. But a
base may lie across a cloud's edge, which cuts it into parts. So a gap between rays is split
wherever those parts change, and each part has its own probe.
"""

from cmath import rect
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Flags, Floats, Indexes, Points, cross, matching_pairs, unit
from game.geometry.sight.rays import GRAZE, JOINT, Boundary, Rays, Shadows, ray_lengths
from game.geometry.sight.smoke import Leg, Smoke
from game.geometry.sight.smoke_rays import (
    Circles,
    clear_lengths,
    cloud_shadows,
    rim_crossings,
    tangent_rays,
)
from game.geometry.sight.swept import (
    Queries,
    Spans,
    edge_shadows,
    pass_close,
    see_watcher,
    touches,
    visible_stretches,
)
from game.geometry.stretches import TOUCHING, Stretches

_ASIDE = rect(1, 1e-4)  # Turns a point of a base's rim just off the edge that crosses it there.
_ENDS = (0.0, 1.0)
_FAR_SIDE = np.array([[0], [0], [1]])  # The other two sides pass through the watcher.


class _Hulls(NamedTuple):
    """The triangle of each watcher's centre and leg, grown to hold every line of sight.

    There is a row for each side. A point is beyond it if `(point * turn).imag > limit`.
    """

    turns: Points
    limits: Floats


def visible_in_smoke(
    smoke: Smoke,
    legs: Sequence[Leg],
    boundary: Boundary,
    batch: Queries,
    known: Sequence[Stretches | None],
) -> list[Stretches]:
    """As `visible_stretches`. `legs` has each query's leg as it lies on the table."""
    hull = _hulls(batch)
    clouds = _clouds_in_the_way(smoke, batch, hull, known)
    if not len(clouds.query):
        return visible_stretches(boundary, batch, known)
    boundary = _with_clouds(_narrowed(boundary, hull), batch, clouds)
    pieces, is_seen = _split(_cuts(smoke, legs, clouds, known), touches(boundary, batch))
    gaps = (~is_seen).nonzero()[0]
    probes, gap = _probes(pieces.only(gaps), batch, clouds)
    piece = gaps[gap]
    is_seen[piece[_seeing(probes, pieces.query[piece], boundary, batch, clouds)]] = True
    return _joined(pieces.only(is_seen), len(legs))


def _hulls(batch: Queries) -> _Hulls:
    a, b = batch.start, batch.end
    sides = np.array([a, -b, np.where(a == b, -1j * a, b - a)])
    turns = unit(sides).conj() * np.where(cross(a, b) > 0, -1, 1)
    limits = (a * turns).imag * _FAR_SIDE + np.maximum(batch.watcher_radius, batch.mover_radius)
    return _Hulls(turns, limits + GRAZE)


def _clouds_in_the_way(
    smoke: Smoke, batch: Queries, hull: _Hulls, known: Sequence[Stretches | None]
) -> Circles:
    """For each query that is not known to be hidden, the circles that reach into its hull."""
    centre = smoke.centres[:, None] - batch.watcher
    beyond = ((centre[:, None] * hull.turns).imag - hull.limits).max(1)
    is_met = smoke.radii >= beyond.T
    if () in known:
        is_met[[answer == () for answer in known]] = False
    query, circle = is_met.nonzero()
    centre, radius = centre[circle, query], smoke.radii[circle]
    depth, base = radius - abs(centre), batch.watcher_radius[query]
    return Circles(query, centre, radius, depth > -base, abs(depth) < base)


def _narrowed(boundary: Boundary, hull: _Hulls) -> Boundary:
    """Without the edges that lie beyond a side of their query's hull."""
    rays, length, query, start, end = boundary
    for side, limit in zip(*hull, strict=True):
        turn = side[query]
        kept = (np.minimum((start * turn).imag, (end * turn).imag) <= limit[query]).nonzero()[0]
        query, start, end = query[kept], start[kept], end[kept]
    return Boundary(rays, length, query, start, end)


def _with_clouds(plain: Boundary, batch: Queries, clouds: Circles) -> Boundary:
    """The boundary in smoke, with only the rays that the movers may touch."""
    tangents = tangent_rays(clouds, plain, batch.watcher_radius)
    rays = Rays._make(map(np.concatenate, zip(plain.rays, tangents, strict=True)))
    to_cloud = clear_lengths(rays, clouds, batch.watcher_radius)
    kept = ((to_cloud > 0) & pass_close(rays, batch)).nonzero()[0]
    first_new = kept.searchsorted(len(plain.length))
    old, new = kept[:first_new], kept[first_new:]
    edges = plain.query, plain.start, plain.end
    to_edge = np.concatenate([plain.length[old], ray_lengths(rays.only(new), *edges)])
    is_free = to_edge > -JOINT
    return Boundary(rays.only(kept[is_free]), np.minimum(to_cloud[kept], to_edge)[is_free], *edges)


def _cuts(
    smoke: Smoke, legs: Sequence[Leg], clouds: Circles, known: Sequence[Stretches | None]
) -> list[Sequence[float]]:
    """For each query, the ends of its leg and where smoke may show or hide a part of the mover."""
    cuts: list[Sequence[float]] = [() if answer == () else _ENDS for answer in known]
    within = set(clouds.query[clouds.is_over].tolist())
    changes: dict[tuple[Leg, bool], Sequence[float]] = {}
    for query in set(clouds.query.tolist()):
        if (key := (legs[query], query in within)) not in changes:
            changes[key] = (*_ENDS, *smoke.changes_along(*key))
        cuts[query] = changes[key]
    return cuts


def _split(cuts: Sequence[Sequence[float]], touched: Spans) -> tuple[Spans, Flags]:
    """The pieces between each query's cuts and the ends of its touches, in order.

    Also says over which of them the mover touches a ray.
    """
    owner = np.arange(len(cuts)).repeat(list(map(len, cuts)))
    query = np.concatenate([touched.query, touched.query, owner])
    at = np.concatenate([touched.start, touched.end, np.fromiter(chain(*cuts), np.float64)])
    step = np.array([1, -1, 0]).repeat([len(touched.query), len(touched.query), len(owner)])
    order = (2 * query + at).argsort()
    at, rays_touched = at[order], step[order].cumsum()
    piece = (at[1:] - at[:-1] > TOUCHING).nonzero()[0]
    return Spans(query[order[piece]], at[piece], at[piece + 1]), rays_touched[piece] > 0


def _probes(gaps: Spans, batch: Queries, clouds: Circles) -> tuple[Points, Indexes]:
    """A point of each part of the mover's base, in the middle of each gap, and which gap it is."""
    query = gaps.query
    at = batch.start[query] + (batch.end - batch.start)[query] * ((gaps.start + gaps.end) / 2)
    probes, owners = [at + batch.probe[query]], [np.arange(len(at))]
    gap, cloud = matching_pairs(query, clouds.query)
    centre, radius = clouds.centre[cloud] - at[gap], clouds.radius[cloud]
    base = batch.mover_radius[query[gap]]
    if len(across := (abs(abs(centre) - radius) < base).nonzero()[0]):
        gap, rim = gap[across], rim_crossings(centre[across], radius[across], base[across])
        # Each arc of the rim begins at a cloud's edge, unless a wall is under the base too.
        for aside in (_ASIDE, _ASIDE.conjugate()) if batch.probe.any() else (_ASIDE,):
            probes.append((at[gap] + rim * aside).ravel())
            owners += [gap, gap]
    return np.concatenate(probes), np.concatenate(owners)


def _seeing(
    probes: Points, asked: Indexes, boundary: Boundary, batch: Queries, clouds: Circles
) -> Indexes:
    """The probes that see some of the watcher's base."""
    # Most that do not are simply on the other side of a cloud's edge.
    probe, cloud = matching_pairs(asked, clouds.query)
    centre, radius = clouds.centre[cloud], clouds.radius[cloud]
    is_parted = (abs(probes[probe] - centre) < radius) != (abs(centre) < radius)
    is_parted &= ~clouds.is_across[cloud] & (
        abs(probes[probe]) > batch.watcher_radius[asked[probe]]
    )
    rest: Indexes = (np.bincount(probe[is_parted], minlength=len(probes)) == 0).nonzero()[0]

    probes, asked, radii = probes[rest], asked[rest], batch.watcher_radius
    both = cloud_shadows(probes, asked, clouds, radii), edge_shadows(probes, asked, boundary, radii)
    shadows = Shadows._make(map(np.concatenate, zip(*both, strict=True)))
    return rest[see_watcher(probes, radii[asked], shadows)]


def _joined(pieces: Spans, queries: int) -> list[Stretches]:
    query, start, end = pieces
    is_break = np.ones(len(query) + 1, dtype=np.bool_)
    is_break[1:-1] = (query[1:] != query[:-1]) | (start[1:] > end[:-1] + TOUCHING)
    columns = query[is_break[1:]], start[is_break[:-1]], end[is_break[1:]]
    found: list[Stretches] = [()] * queries
    for each, first, last in zip(*(column.tolist() for column in columns), strict=True):
        found[each] += ((first, last),)
    return found
