"""Exact sight of a moving base through smoke, for a whole batch of queries at once (A10, G10).

The method is that of swept.py, and it starts from the boundaries that hold without smoke. But a
base may lie across a cloud's edge, which cuts it into parts. So a gap between rays is split
wherever those parts change, and each part has its own probe.
"""

from cmath import rect
from collections.abc import Sequence
from itertools import chain

import numpy as np

from game.geometry.arrays import Flags, Floats, Indexes, Points, cross, matching_pairs, unit
from game.geometry.sight.rays import GRAZE, JOINT, Boundary, Rays, Shadows, ray_lengths
from game.geometry.sight.smoke import Leg, Smoke, may_cross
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


def visible_in_smoke(
    smoke: Smoke,
    legs: Sequence[Leg],
    boundary: Boundary,
    batch: Queries,
    known: Sequence[Stretches | None],
) -> list[Stretches]:
    """As `visible_stretches`. `legs` has each query's leg as it lies on the table."""
    # A line of sight is within this margin of the triangle of the watcher's centre and the leg.
    margin = np.maximum(batch.watcher_radius, batch.mover_radius) + GRAZE
    clouds = _clouds_in_the_way(smoke, batch, margin, known)
    if not len(clouds.query):
        return visible_stretches(boundary, batch, known)
    boundary = _with_clouds(_narrowed(boundary, batch, margin), batch, clouds)

    smoky = set(clouds.query.tolist())
    changes = {leg: (*_ENDS, *smoke.changes_along(*leg)) for leg in {legs[each] for each in smoky}}
    cuts = [
        changes[legs[query]] if query in smoky else () if answer == () else _ENDS
        for query, answer in enumerate(known)
    ]
    pieces, is_seen = _split(cuts, touches(boundary, batch))
    gaps = (~is_seen).nonzero()[0]
    probes, gap = _probes(pieces.only(gaps), batch, clouds)
    piece = gaps[gap]
    is_seen[piece[_seeing(probes, pieces.query[piece], boundary, batch, clouds)]] = True
    return _joined(pieces.only(is_seen), len(legs))


def _clouds_in_the_way(
    smoke: Smoke, batch: Queries, margin: Floats, known: Sequence[Stretches | None]
) -> Circles:
    """For each query that is not known to be hidden, the circles that its lines may cross."""
    centre = smoke.centres - batch.watcher[:, None]
    corners = np.array([batch.start, batch.end, 0 * batch.end])[..., None] - centre
    is_met = may_cross(corners, margin[:, None], smoke.radii)
    if () in known:
        is_met[[answer == () for answer in known]] = False
    query, circle = is_met.nonzero()
    centre, radius = centre[query, circle], smoke.radii[circle]
    return Circles(query, centre, radius, abs(abs(centre) - radius) < batch.watcher_radius[query])


def _narrowed(boundary: Boundary, batch: Queries, margin: Floats) -> Boundary:
    """Without the edges that lie beyond a side of the triangle."""
    a, b = batch.start, batch.end
    turns = unit(np.array([a, -b, b - a])).conj() * np.copysign(1, cross(b, a))
    limits = margin, margin, margin + (a * turns[2]).imag
    rays, length, query, start, end = boundary
    for side, limit in zip(turns, limits, strict=True):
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
    old, new = np.split(kept, [kept.searchsorted(len(plain.length))])
    edges = plain.query, plain.start, plain.end
    to_edge = np.concatenate([plain.length[old], ray_lengths(rays.only(new), *edges)])
    is_free = to_edge > -JOINT
    return Boundary(rays.only(kept[is_free]), np.minimum(to_cloud[kept], to_edge)[is_free], *edges)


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
    is_parted &= ~clouds.is_under[cloud] & (abs(probes[probe]) > batch.watcher_radius[asked[probe]])
    rest: Indexes = (np.bincount(probe[is_parted], minlength=len(probes)) == 0).nonzero()[0]

    probes, asked, radii = probes[rest], asked[rest], batch.watcher_radius
    both = cloud_shadows(probes, asked, clouds, radii), edge_shadows(probes, asked, boundary, radii)
    shadows = Shadows._make(map(np.concatenate, zip(*both, strict=True)))
    return rest[see_watcher(probes, radii[asked], shadows)]


def _joined(pieces: Spans, queries: int) -> list[Stretches]:
    found: list[Stretches] = [()] * queries
    for query, start, end in zip(*(column.tolist() for column in pieces), strict=True):
        if (before := found[query]) and start <= before[-1][1] + TOUCHING:
            found[query] = (*before[:-1], (before[-1][0], end))
        else:
            found[query] = (*before, (start, end))
    return found
