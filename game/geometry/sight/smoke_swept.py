"""What smoke leaves of the stretches over which a watcher sees a mover (A10, G10).

The method is that of swept.py, and it starts from the boundary and the answers found there. But a
base may lie across a cloud's edge, which cuts it into parts. So a gap between rays is split wherever
those parts change, and each part has its own probe.
"""

from cmath import rect
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Flags, Floats, Indexes, Points, cross, matching_pairs, unit
from game.geometry.sight.rays import GRAZE, Boundary, Rays, Shadows, clip_rays
from game.geometry.sight.smoke import Leg, Smoke, may_cross
from game.geometry.sight.smoke_rays import (
    Circles,
    clear_lengths,
    cloud_shadows,
    rim_crossings,
    tangent_rays,
)
from game.geometry.sight.swept import Queries, edge_shadows, pass_close, see_watcher, touches
from game.geometry.stretches import TOUCHING, Stretches

_ASIDE = rect(1, 1e-4)  # Turns a point of a base's rim just off the edge that crosses it there.


class _Spans(NamedTuple):
    """Stretches of the queries' legs."""

    query: Indexes
    start: Floats
    end: Floats


def through_smoke(
    smoke: Smoke, boundary: Boundary, batch: Queries, legs: Sequence[Leg], seen: list[Stretches]
) -> list[Stretches]:
    """`seen` has each query's stretches as they would be without the smoke."""
    if not (spans := [(query, each[0][0], each[-1][1]) for query, each in enumerate(seen) if each]):
        return seen
    query, first, last = map(np.array, zip(*spans, strict=True))
    # Every line of sight lies within a margin of the triangle of the watcher and what it sees.
    corners = batch.start[query] + (batch.end - batch.start)[query] * np.array([first, last, last])
    corners[2] = 0
    margin = np.maximum(batch.watcher_radius, batch.mover_radius)[query] + GRAZE
    centre = smoke.centres - batch.watcher[query, None]
    in_the_way = may_cross(corners[..., None] - centre, margin[:, None], smoke.radii)
    row, circle = in_the_way.nonzero()
    if not len(row):
        return seen

    clouds = Circles(query[row], centre[row, circle], smoke.radii[circle])
    row = in_the_way.any(1).nonzero()[0]
    boundary = _narrowed(boundary, query[row], corners[:2, row], margin[row])
    boundary = _with_clouds(boundary, batch, clouds)
    asked = query[row].tolist()
    cuts = {leg: smoke.changes_along(*leg) for leg in {legs[each] for each in asked}}
    pieces, is_seen = _split(
        [(each, *stretch) for each in asked for stretch in seen[each]],
        _Spans(*touches(boundary, batch)),
        [(each, cut) for each in asked for cut in cuts[legs[each]]],
    )
    gaps = (~is_seen).nonzero()[0]
    is_seen[gaps] = _are_seen(_Spans._make(each[gaps] for each in pieces), boundary, batch, clouds)

    found = seen.copy()
    for each in asked:
        found[each] = ()
    for each, start, end in zip(*(column[is_seen].tolist() for column in pieces), strict=True):
        if (before := found[each]) and start <= before[-1][1] + TOUCHING:
            found[each] = (*before[:-1], (before[-1][0], end))
        else:
            found[each] = (*before, (start, end))
    return found


def _narrowed(boundary: Boundary, query: Indexes, ends: Points, margin: Floats) -> Boundary:
    """For some queries, the edges within a margin of the angle between two points."""
    row, edge = matching_pairs(query, boundary.query)
    way = unit(ends).conj()
    outward = np.where(cross(ends[0], ends[1]) < 0, 1, -1)
    start, end = boundary.start[edge], boundary.end[edge]
    for turn in (way[0] * outward, way[1] * -outward):
        turn = turn[row]
        kept = (np.minimum((start * turn).imag, (end * turn).imag) <= margin[row]).nonzero()[0]
        row, start, end = row[kept], start[kept], end[kept]
    return boundary._replace(query=query[row], start=start, end=end)


def _with_clouds(plain: Boundary, batch: Queries, clouds: Circles) -> Boundary:
    """The boundary in smoke, with only the rays that the movers may touch."""
    edges = plain.query, plain.start, plain.end
    tangents = tangent_rays(clouds, plain, batch.watcher_radius)
    added = clip_rays(tangents.only(pass_close(tangents, batch)), *edges)
    rays = Rays._make(map(np.concatenate, zip(plain.rays, added.rays, strict=True)))
    clear = clear_lengths(rays, clouds, batch.watcher_radius)
    length = np.minimum(np.concatenate([plain.length, added.length]), clear)
    is_kept = (clear > 0) & np.bincount(clouds.query, minlength=len(batch.start))[
        rays.query
    ].astype(bool)
    return Boundary(rays.only(is_kept), length[is_kept], *edges)


def _split(
    seen: list[tuple[int, float, float]], touched: _Spans, cuts: list[tuple[int, float]]
) -> tuple[_Spans, Flags]:
    """What is seen, in order, split at the cuts and where a touch begins or ends.

    Also says over which of those pieces the mover touches a ray.
    """
    owner, start, end = zip(*seen, strict=True)
    cut_owner, cut = zip(*cuts, strict=True) if cuts else ((), ())
    query = np.concatenate([touched.query, touched.query, owner + owner + cut_owner])
    at = np.concatenate([touched.start, touched.end, start + end + cut])
    counts = [len(touched.query)] * 2 + [len(seen)] * 2 + [len(cuts)]
    order = np.lexsort((at, query))
    steps = np.array([[1, -1, 0, 0, 0], [0, 0, 1, -1, 0]]).repeat(counts, axis=1)
    is_touched, is_seen = steps[:, order].cumsum(1)[:, :-1] > 0
    at = at[order]
    piece = (is_seen & (at[1:] - at[:-1] > TOUCHING)).nonzero()[0]
    return _Spans(query[order[piece]], at[piece], at[piece + 1]), is_touched[piece]


def _are_seen(gaps: _Spans, boundary: Boundary, batch: Queries, clouds: Circles) -> Flags:
    """Whether the mover is seen in the middle of each gap, where it touches no ray."""
    query, radii = gaps.query, batch.watcher_radius
    at = batch.start[query] + (batch.end - batch.start)[query] * ((gaps.start + gaps.end) / 2)
    probes, owner = [at + batch.probe[query]], [np.arange(len(at))]

    gap, cloud = matching_pairs(query, clouds.query)
    centre, radius, base = (
        clouds.centre[cloud] - at[gap],
        clouds.radius[cloud],
        batch.mover_radius[query[gap]],
    )
    across = (abs(abs(centre) - radius) < base).nonzero()[0]
    if len(across):
        gap, rim = gap[across], rim_crossings(centre[across], radius[across], base[across])
        # Each arc of the rim starts at a cloud's edge, unless a wall is under the base too.
        for aside in (_ASIDE, _ASIDE.conjugate())[: 1 + batch.probe.any()]:
            probes += list(at[gap] + rim * aside)
            owner += [gap, gap]

    at, gap = np.concatenate(probes), np.concatenate(owner)
    query = query[gap]
    both = edge_shadows(at, query, boundary, radii), cloud_shadows(at, query, clouds, radii)
    shadows = Shadows._make(map(np.concatenate, zip(*both, strict=True)))
    is_seen = np.zeros(len(gaps.query), dtype=np.bool_)
    is_seen[gap[see_watcher(at, radii[query], shadows)]] = True
    return is_seen
