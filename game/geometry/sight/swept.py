"""Exact base-to-base sight along straight legs, for a whole batch at once.

A mover is seen while it touches a ray of the watcher's outline. Between those stretches nothing
changes, so one probe settles each gap.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import (
    Flags,
    Floats,
    Indexes,
    Points,
    in_band,
    in_circle,
    join,
    nonzero,
    unit,
)
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.rays import GRAZE, Edges, Outline, Rays, edges_round, grazing, outline_of
from game.geometry.stretches import WHOLE, Stretch, Stretches, gaps, merged


class Looks(NamedTuple):
    """One row for each watcher looking at one leg of a move."""

    watcher: Points
    watcher_radius: Floats
    start: Points
    """Measured from the watcher, as is `end`."""
    end: Points
    mover_radius: Floats
    probe: Points
    """The point of the mover's base, from its centre, that settles the gaps."""


def seen_past(blockers: Blockers, blocking: Flags, looks: Looks) -> list[Stretches]:
    """For each look, the stretches of its leg over which the two bases see each other.

    `blocking` has a row for each look. Only the outline between watcher and leg is worked out.
    """
    edges, start_in, end_in, walled_off = _in_the_way(_nearby(blockers, blocking, looks), looks)
    found = [() if hidden else WHOLE for hidden in walled_off.tolist()]
    if len(edges.look):
        rays = grazing(edges, start_in, end_in, looks.watcher_radius)
        outline = outline_of(rays.only(_pass_close(rays, looks)), edges)
        seen = seen_within(outline, looks, set(edges.look.tolist()))
        for look, stretches in seen.items():
            found[look] = stretches
    return found


def seen_within(outline: Outline, looks: Looks, wanted: Iterable[int]) -> dict[int, Stretches]:
    """The same for some of the looks, given their outlines."""
    touches = _touches(outline, looks)
    seen = {look: merged(touches[look]) if look in touches else () for look in wanted}
    unsettled = [
        (look, gap) for look, known in seen.items() for gap in (gaps(known) if known else WHOLE)
    ]
    if unsettled:
        asked = np.array([look for look, _ in unsettled])
        middle = np.array([(start + end) / 2 for _, (start, end) in unsettled])
        probes = (looks.start + looks.probe)[asked] + (looks.end - looks.start)[asked] * middle
        is_lit = _see_watcher(probes, asked, outline, looks)
        for look, gap in compress(unsettled, is_lit.tolist()):
            seen[look] = merged((*seen[look], gap))
    return seen


def _nearby(blockers: Blockers, blocking: Flags, looks: Looks) -> Edges:
    margin = np.maximum(looks.watcher_radius, looks.mover_radius)
    tips = np.array([looks.start, looks.end, 0 * looks.end]) + looks.watcher
    left, right = tips.real.min(0) - margin, tips.real.max(0) + margin
    top, bottom = tips.imag.min(0) - margin, tips.imag.max(0) + margin
    close = blockers.within(left.min(), top.min(), right.max(), bottom.max())
    x0, y0, x1, y1 = blockers.boxes[:, close]
    meets = (x0 <= right[:, None]) & (x1 >= left[:, None])
    meets &= (y0 <= bottom[:, None]) & (y1 >= top[:, None]) & blocking[:, close]
    look, column = meets.nonzero()
    return edges_round(blockers, blocking, look, close[column], looks.watcher, looks.watcher_radius)


def _in_the_way(edges: Edges, looks: Looks) -> tuple[Edges, Flags, Flags, Flags]:
    """Keep the edges inside the hull of the watcher and the leg.

    Also says which of their ends are inside it, and which looks one edge blocks outright.
    """
    look, margin = edges.look, np.maximum(looks.watcher_radius, looks.mover_radius)
    run = np.where(looks.start == looks.end, 1j * looks.start, looks.end - looks.start)
    turns = unit(np.array([looks.start, looks.end, run])).conj()
    first, last = (looks.start * turns).imag, (looks.end * turns).imag
    low = (np.minimum(np.minimum(first, last), 0) - margin)[:, look]
    high = (np.maximum(np.maximum(first, last), 0) + margin)[:, look]
    turns = turns[:, look]
    start, end = (edges.start * turns).imag, (edges.end * turns).imag
    start_low, start_high, end_low, end_high = start < low, start > high, end < low, end > high
    beside = ((start_low & end_low) | (start_high & end_high)).any(0)
    start_in, end_in = np.asarray(~np.array([start_low | start_high, end_low | end_high]).any(1))

    # Distances from each edge's own line, with the watcher's side positive.
    turn = unit(edges.end - edges.start).conj()
    watcher = -(edges.start * turn).imag
    turn, watcher = np.where(watcher < 0, -turn, turn), abs(watcher)
    first = watcher + (looks.start[look] * turn).imag
    last = watcher + (looks.end[look] * turn).imag
    clear, radius = watcher > looks.watcher_radius[look], looks.mover_radius[look]
    beside |= clear & (np.minimum(first, last) > radius)
    parts = clear & (np.maximum(first, last) < -radius) & (start[0] * end[0] < 0)

    walled_off = np.zeros(len(margin), dtype=np.bool_)
    walled_off[look[parts & ~start_in & ~end_in]] = True
    kept = ~(beside | walled_off[look])
    return edges.only(kept), start_in[kept], end_in[kept], walled_off


def _pass_close(rays: Rays, looks: Looks) -> Flags:
    """Which rays have a line that the mover touches."""
    turn, radius = rays.direction.conj(), looks.mover_radius[rays.look]
    first = ((looks.start[rays.look] - rays.corner) * turn).imag
    last = ((looks.end[rays.look] - rays.corner) * turn).imag
    return (np.minimum(first, last) <= radius) & (np.maximum(first, last) >= -radius)


def _touches(outline: Outline, looks: Looks) -> dict[int, list[Stretch]]:
    """Where each mover touches a ray."""
    is_close = _pass_close(outline.rays, looks)
    (look, corner, direction), length = outline.rays.only(is_close), outline.length[is_close]
    if not len(look):
        return {}
    turn, radius = direction.conj(), looks.mover_radius[look]
    first, run = (looks.start[look] - corner) * turn, (looks.end - looks.start)[look] * turn

    across = in_band(first.imag, run.imag, -radius, radius)
    along = in_band(first.real, run.real, 0, length)
    enters, leaves = np.maximum(across[0], along[0]), np.minimum(across[1], along[1])
    misses = enters > leaves
    enters[misses], leaves[misses] = np.inf, -np.inf
    tips = in_circle(np.array([first, first - length]), run, radius)
    enters = np.maximum(np.minimum(enters, tips[0].min(0)), 0)
    leaves = np.minimum(np.maximum(leaves, tips[1].max(0)), 1)
    met = enters < leaves
    found = defaultdict(list)
    stretches = zip(enters[met].tolist(), leaves[met].tolist(), strict=True)
    for each, stretch in zip(look[met].tolist(), stretches, strict=True):
        found[each].append(stretch)
    return found


def _see_watcher(probes: Points, asked: Indexes, outline: Outline, looks: Looks) -> Flags:
    """Whether edges leave any of the watcher's base uncovered, as seen from each probe."""
    radius, distance = looks.watcher_radius[asked], abs(probes)
    on_base = distance <= radius + GRAZE
    distance = np.where(on_base, 2 * radius, distance)
    depth = distance - radius * radius / distance
    spread = radius / np.sqrt(distance * distance - radius * radius)

    # Most edges lie to one side of the band that runs from the watcher's base to the probe.
    probe, edge = join(asked, outline.look)
    turn, width = unit(-probes).conj()[probe], radius[probe]
    start, end = outline.start[edge] * turn, outline.end[edge] * turn
    reaches = np.minimum(start.imag, end.imag) <= width
    kept = (reaches & (np.maximum(start.imag, end.imag) >= -width)).nonzero()[0]
    probe, start, run = probe[kept], start[kept], end[kept] - start[kept]
    start += distance[probe]

    enters, leaves = in_band(start.real, run.real, GRAZE, depth[probe])
    enters, leaves = np.maximum(enters, 0), np.minimum(leaves, 1)
    ahead = enters <= leaves
    probe, start, run = probe[ahead], start[ahead], run[ahead]
    tips = start + run * np.array([enters[ahead], leaves[ahead]])
    # The base spans -1 to 1. Each probe gets its own four units of one shared number line.
    bearings = np.clip(tips.imag / nonzero(tips.real) / spread[probe], -1, 1) + 4 * probe
    low, high = bearings.min(0), bearings.max(0)
    order = low.argsort(kind="stable")
    low, high = low[order], high[order]
    low[1:] = np.maximum(low[1:], np.maximum.accumulate(high)[:-1])
    covered = np.bincount(probe[order], np.maximum(high - low, 0), len(probes))
    lit: Flags = on_base | (covered < 2 - 1e-6)
    return lit
