"""Exact sight of a base that moves along a straight leg, for a whole batch of queries at once.

A mover is seen while it touches a ray of the watcher's visibility boundary. Between those stretches
it is either seen throughout or hidden throughout, so one probe point settles each gap.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.geometry import arrays
from game.geometry.arrays import Flags, Floats, Indexes, Points
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.rays import (
    GRAZE,
    Boundary,
    QueryEdges,
    Rays,
    Shadows,
    clip_rays,
    grazing_rays,
    relative_edges,
)
from game.geometry.stretches import WHOLE, Stretches, gaps, merged

_SLIVER = 1e-6  # Less of a base than this, left uncovered, is rounding.


class Queries(NamedTuple):
    """One row for each watcher looking at one leg of a move."""

    watcher: Points
    watcher_radius: Floats
    start: Points
    """Measured from the watcher, as is `end`."""
    end: Points
    mover_radius: Floats
    probe: Points
    """The point of the mover's base that is tested in each gap, relative to its centre."""


class Spans(NamedTuple):
    """Stretches of the queries' legs."""

    query: Indexes
    start: Floats
    end: Floats

    def only(self, chosen: Flags | Indexes) -> "Spans":
        return Spans._make(column[chosen] for column in self)


def local_boundary(
    blockers: Blockers, blocking: Flags, batch: Queries
) -> tuple[Boundary, list[Stretches | None]]:
    """The part of each boundary that lies between watcher and leg, and the answers that need none.

    `blocking` has a row for each query.
    """
    edges, start_in, end_in, walled_off = _cull(_nearby(blockers, blocking, batch), batch)
    found: list[Stretches | None] = [() if hidden else WHOLE for hidden in walled_off.tolist()]
    rays = Rays(edges.query, edges.start, edges.start)
    if len(edges.query):
        rays = grazing_rays(edges, start_in, end_in, batch.watcher_radius)
        rays = rays.only(pass_close(rays, batch))
        for query in set(edges.query.tolist()):
            found[query] = None
    return clip_rays(rays, edges.query, edges.start, edges.end), found


def near_movers(whole: Boundary, batch: Queries) -> Boundary:
    """Whole boundaries, without the rays that the movers cannot touch."""
    is_close = pass_close(whole.rays, batch)
    return whole._replace(rays=whole.rays.only(is_close), length=whole.length[is_close])


def visible_stretches(
    boundary: Boundary, batch: Queries, known: Sequence[Stretches | None]
) -> list[Stretches]:
    """For each query, the stretches of its leg over which the two bases see each other.

    `known` has None for each answer that is still to be found.
    """
    found = [each or () for each in known]
    wanted = [query for query, each in enumerate(known) if each is None]
    if not wanted:
        return found
    touched, columns = defaultdict(list), (each.tolist() for each in touches(boundary, batch))
    for query, start, end in zip(*columns, strict=True):
        touched[query].append((start, end))
    for query, stretches in touched.items():
        found[query] = merged(stretches)
    unsettled = [
        (query, gap) for query in wanted for gap in (gaps(found[query]) if found[query] else WHOLE)
    ]
    if unsettled:
        asked = np.array([query for query, _ in unsettled])
        middle = np.array([(start + end) / 2 for _, (start, end) in unsettled])
        probes = (batch.start + batch.probe)[asked] + (batch.end - batch.start)[asked] * middle
        shadows = edge_shadows(probes, asked, boundary, batch.watcher_radius)
        is_seen = see_watcher(probes, batch.watcher_radius[asked], shadows)
        for query, gap in compress(unsettled, is_seen.tolist()):
            found[query] = merged((*found[query], gap))
    return found


def _nearby(blockers: Blockers, blocking: Flags, batch: Queries) -> QueryEdges:
    margin = np.maximum(batch.watcher_radius, batch.mover_radius)
    tips = np.array([batch.start, batch.end, 0 * batch.end]) + batch.watcher
    left, right = tips.real.min(0) - margin, tips.real.max(0) + margin
    top, bottom = tips.imag.min(0) - margin, tips.imag.max(0) + margin
    close = blockers.within(left.min(), top.min(), right.max(), bottom.max())
    x0, y0, x1, y1 = blockers.boxes[:, close]
    meets = (x0 <= right[:, None]) & (x1 >= left[:, None])
    meets &= (y0 <= bottom[:, None]) & (y1 >= top[:, None]) & blocking[:, close]
    query, column = meets.nonzero()
    edge = close[column]
    # The box of a slanting line holds many edges that lie well to one side of it.
    turn = arrays.unit(batch.start + batch.end).conj()
    width = (abs((batch.end * turn).imag) + margin + _SLIVER)[query]
    origin, turn = batch.watcher[query], turn[query]
    start, end = (((each[edge] - origin) * turn).imag for each in (blockers.start, blockers.end))
    kept = (np.minimum(start, end) <= width) & (np.maximum(start, end) >= -width)
    return relative_edges(
        blockers, blocking, query[kept], edge[kept], batch.watcher, batch.watcher_radius
    )


def _cull(edges: QueryEdges, batch: Queries) -> tuple[QueryEdges, Flags, Flags, Flags]:
    """Keep the edges inside the hull of the watcher and the leg.

    Also says which of their ends are inside it, and which queries one edge blocks outright.
    """
    query, margin = edges.query, np.maximum(batch.watcher_radius, batch.mover_radius)
    run = np.where(batch.start == batch.end, 1j * batch.start, batch.end - batch.start)
    turns = arrays.unit(np.array([batch.start, batch.end, run])).conj()
    first, last = (batch.start * turns).imag, (batch.end * turns).imag
    low = (np.minimum(np.minimum(first, last), 0) - margin)[:, query]
    high = (np.maximum(np.maximum(first, last), 0) + margin)[:, query]
    turns = turns[:, query]
    start, end = (edges.start * turns).imag, (edges.end * turns).imag
    start_low, start_high, end_low, end_high = start < low, start > high, end < low, end > high
    beside = ((start_low & end_low) | (start_high & end_high)).any(0)
    start_in, end_in = np.asarray(~np.array([start_low | start_high, end_low | end_high]).any(1))

    # Distances from each edge's own line, with the watcher's side positive.
    turn = arrays.unit(edges.end - edges.start).conj()
    watcher = -(edges.start * turn).imag
    turn, watcher = np.where(watcher < 0, -turn, turn), abs(watcher)
    first = watcher + (batch.start[query] * turn).imag
    last = watcher + (batch.end[query] * turn).imag
    clear, radius = watcher > batch.watcher_radius[query], batch.mover_radius[query]
    beside |= clear & (np.minimum(first, last) > radius)
    parts = clear & (np.maximum(first, last) < -radius) & (start[0] * end[0] < 0)

    walled_off = np.zeros(len(margin), dtype=np.bool_)
    walled_off[query[parts & ~start_in & ~end_in]] = True
    kept = ~(beside | walled_off[query])
    return edges.only(kept), start_in[kept], end_in[kept], walled_off


def pass_close(rays: Rays, batch: Queries) -> Flags:
    """Which rays have a line that the mover touches."""
    turn, radius = rays.direction.conj(), batch.mover_radius[rays.query]
    first = ((batch.start[rays.query] - rays.corner) * turn).imag
    last = ((batch.end[rays.query] - rays.corner) * turn).imag
    return (np.minimum(first, last) <= radius) & (np.maximum(first, last) >= -radius)


def touches(boundary: Boundary, batch: Queries) -> Spans:
    """Where the movers touch rays."""
    (query, corner, direction), length = boundary.rays, boundary.length
    if not len(query):
        return Spans(query, length, length)
    turn, radius = direction.conj(), batch.mover_radius[query]
    first, run = (batch.start[query] - corner) * turn, (batch.end - batch.start)[query] * turn

    across = arrays.in_band(first.imag, run.imag, -radius, radius)
    along = arrays.in_band(first.real, run.real, 0, length)
    enters, leaves = np.maximum(across[0], along[0]), np.minimum(across[1], along[1])
    misses = enters > leaves
    enters[misses], leaves[misses] = np.inf, -np.inf
    tips = arrays.in_circle(np.array([first, first - length]), run, radius)
    enters = np.maximum(np.minimum(enters, tips[0].min(0)), 0)
    leaves = np.minimum(np.maximum(leaves, tips[1].max(0)), 1)
    met = enters < leaves
    return Spans(query[met], enters[met], leaves[met])


def edge_shadows(probes: Points, asked: Indexes, boundary: Boundary, radii: Floats) -> Shadows:
    """The parts of the watcher's base that edges hide from each probe."""
    radius, distance = radii[asked], abs(probes)
    distance = np.where(distance <= radius + GRAZE, 2 * radius, distance)
    depth = distance - radius * radius / distance
    spread = radius / np.sqrt(distance * distance - radius * radius)

    # Most edges lie to one side of the band that runs from the watcher's base to the probe.
    probe, edge = arrays.matching_pairs(asked, boundary.query)
    turn, width = arrays.unit(-probes).conj()[probe], radius[probe]
    start, end = boundary.start[edge] * turn, boundary.end[edge] * turn
    reaches = np.minimum(start.imag, end.imag) <= width
    kept = (reaches & (np.maximum(start.imag, end.imag) >= -width)).nonzero()[0]
    probe, start, run = probe[kept], start[kept], end[kept] - start[kept]
    start += distance[probe]

    enters, leaves = arrays.in_band(start.real, run.real, GRAZE, depth[probe])
    enters, leaves = np.maximum(enters, 0), np.minimum(leaves, 1)
    ahead = enters <= leaves
    probe, start, run = probe[ahead], start[ahead], run[ahead]
    tips = start + run * np.array([enters[ahead], leaves[ahead]])
    bearings = np.clip(tips.imag / arrays.nonzero(tips.real) / spread[probe], -1, 1)
    return Shadows(probe, bearings.min(0), bearings.max(0))


def see_watcher(probes: Points, radius: Floats, shadows: Shadows) -> Flags:
    """Whether the shadows leave any of the watcher's base uncovered, as seen from each probe."""
    # Each probe gets its own four units of one shared number line.
    probe = shadows.probe
    low, high = shadows.low + 4 * probe, shadows.high + 4 * probe
    order = low.argsort(kind="stable")
    low, high = low[order], high[order]
    low[1:] = np.maximum(low[1:], np.maximum.accumulate(high)[:-1])
    covered = np.bincount(probe[order], np.maximum(high - low, 0), len(probes))
    is_seen: Flags = (abs(probes) <= radius + GRAZE) | (covered < 2 - _SLIVER)
    return is_seen
