"""What smoke leaves of the stretches over which a watcher sees a mover (A10, G10).

The method is that of swept.py, and it starts from the boundary and the answers that were found
there. A base may lie across a cloud's edge, so a gap is also split where the parts that this cuts
it into change, and each part has its own probe.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.plane import Base, Point, lerp
from game.geometry.sight.rays import GRAZE, Boundary, Rays, Shadows, clip_rays
from game.geometry.sight.smoke import Smoke, may_cross
from game.geometry.sight.smoke_rays import Circles, clear_lengths, cloud_shadows, tangent_rays
from game.geometry.sight.swept import Queries, edge_shadows, pass_close, see_watcher, touches
from game.geometry.stretches import Stretch, Stretches, gaps, merged

Leg = tuple[Point, Point, float]
"""Its two ends on the table, and the mover's radius."""

_ROUNDING = 1e-9  # A stretch no longer than this is no stretch.


def through_smoke(
    smoke: Smoke, boundary: Boundary, batch: Queries, legs: Sequence[Leg], seen: list[Stretches]
) -> list[Stretches]:
    """`seen` has each query's stretches as they would be without the smoke."""
    clouds = _clouds_in_the_way(smoke, batch, seen)
    if clouds is None:
        return seen
    boundary = _boundary_in_smoke(boundary, batch, clouds)
    touched, sections = touches(boundary, batch), cache(smoke.sections)
    found: dict[int, list[Stretch]] = {}
    unsettled: list[tuple[int, Stretch, float, complex]] = []
    probes, own = cache(lambda leg, t, across: _probes(smoke, leg, t, across)), batch.probe.tolist()
    for query in dict.fromkeys(clouds.query.tolist()):
        known, leg = merged(touched.get(query, ())), legs[query]
        found[query] = _overlaps(known, seen[query])
        rest = _overlaps(gaps(known), seen[query])
        for stretch, across in sections(*leg):
            for gap in _overlaps(rest, (stretch,)):
                middle = (gap[0] + gap[1]) / 2
                offsets = probes(leg, middle, tuple(across)) if across else [own[query]]
                unsettled += [(query, gap, middle, each) for each in offsets]

    if unsettled:
        queries, _, middles, shifts = zip(*unsettled, strict=True)
        asked = np.array(queries)
        at = batch.start[asked] + (batch.end - batch.start)[asked] * middles + shifts
        shadows = (
            edge_shadows(at, asked, boundary, batch.watcher_radius),
            cloud_shadows(at, asked, clouds, batch.watcher_radius),
        )
        both = Shadows._make(map(np.concatenate, zip(*shadows, strict=True)))
        is_seen = see_watcher(at, batch.watcher_radius[asked], both)
        for query, gap, _, _ in compress(unsettled, is_seen.tolist()):
            found[query].append(gap)
    return [merged(found[query]) if query in found else each for query, each in enumerate(seen)]


def _clouds_in_the_way(smoke: Smoke, batch: Queries, seen: Sequence[Stretches]) -> Circles | None:
    """For each query, the circles that a line to the part of its leg that is seen might cross."""
    spans = [(query, each[0][0], each[-1][1]) for query, each in enumerate(seen) if each]
    if not spans:
        return None
    queries, first, last = zip(*spans, strict=True)
    query = np.array(queries)
    corners = batch.start[query] + (batch.end - batch.start)[query] * np.array([first, last, last])
    corners[2] = 0
    centre = smoke.centres - batch.watcher[query, None]
    margin: Floats = np.maximum(batch.watcher_radius, batch.mover_radius)[query, None] + GRAZE
    row, circle = may_cross(corners[..., None] - centre, margin, smoke.radii).nonzero()
    return Circles(query[row], centre[row, circle], smoke.radii[circle]) if len(row) else None


def _boundary_in_smoke(plain: Boundary, batch: Queries, clouds: Circles) -> Boundary:
    """Only for the queries that have clouds, and only the rays that their movers may touch."""
    is_asked = np.zeros(len(batch.watcher), dtype=np.bool_)
    is_asked[clouds.query] = True
    ray, edge = is_asked[plain.rays.query], is_asked[plain.query]
    edges = plain.query[edge], plain.start[edge], plain.end[edge]
    plain = Boundary(plain.rays.only(ray), plain.length[ray], *edges)

    tangents = tangent_rays(clouds, plain, batch.watcher_radius)
    added = clip_rays(tangents.only(pass_close(tangents, batch)), *edges)
    rays = Rays._make(map(np.concatenate, zip(plain.rays, added.rays, strict=True)))
    clear = clear_lengths(rays, clouds, batch.watcher_radius)
    length = np.minimum(np.append(plain.length, added.length), clear)
    return Boundary(rays.only(clear > 0), length[clear > 0], *edges)


def _probes(smoke: Smoke, leg: Leg, fraction: float, across: Sequence[Base]) -> list[complex]:
    start, end, radius = leg
    return smoke.probes(Base(lerp(start, end, fraction), radius), across)


def _overlaps(some: Sequence[Stretch], others: Sequence[Stretch]) -> list[Stretch]:
    found = [(a if a > c else c, b if b < d else d) for a, b in some for c, d in others]
    return [each for each in found if each[1] - each[0] > _ROUNDING]
