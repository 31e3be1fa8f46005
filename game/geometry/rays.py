"""Exact base-to-base sight along straight legs, for a whole batch at once.

The ground that a base sees is bounded by blockers and by free rays of two kinds: those tangent
to the base that graze a corner, and those that graze two corners and cross the base. A mover is
seen while it touches such a ray. Between those stretches nothing changes, so one probe settles
each gap.

Points are complex numbers, measured from the watcher's centre. Multiplying by the conjugate of a
direction turns that direction onto the real axis, so `.real` is "along" and `.imag` is "across".
"""

from typing import NamedTuple

import numpy as np

from game.geometry.blockers import Blockers, Flags, Floats, Indexes, Points
from game.geometry.stretches import WHOLE, Stretch, Stretches, gaps, merged

_GRAZE = 1e-8  # A ray passes this far outside its corner, so that joints and seams stop it.
_TINY = 1e-30  # Stands in for zero in a divisor.
_FAR = 1e6


class Looks(NamedTuple):
    """One row for each watcher looking at one leg of a move."""

    watcher: Points
    watcher_radius: Floats
    start: Points
    end: Points
    mover_radius: Floats
    probe: Points
    """The point of the mover's base, from its centre, that settles the gaps."""
    blocking: Flags
    """Which of the board's edges block, a row for each look."""


class _Edges(NamedTuple):
    """The edges that matter to each look, sorted by look."""

    look: Indexes
    start: Points
    end: Points
    before: Points
    after: Points

    def only(self, chosen: Flags | Indexes) -> "_Edges":
        return _Edges._make(column[chosen] for column in self)


class _Corners(NamedTuple):
    look: Indexes
    at: Points
    one_arm: Points
    other_arm: Points

    def lean(self, which: Indexes, direction: Points, side: Floats) -> Flags:
        """Whether a corner's arms both lie on that side of a ray through it."""
        turn = direction.conj()
        one, other = (self.one_arm[which] * turn).imag, (self.other_arm[which] * turn).imag
        return (one * side >= -_GRAZE) & (other * side >= -_GRAZE)


class _Rays(NamedTuple):
    look: Indexes
    origin: Points
    direction: Points


def seen_stretches(blockers: Blockers, looks: Looks) -> list[Stretches]:
    """For each look, the stretches of its leg over which the two bases see each other."""
    looks = looks._replace(start=looks.start - looks.watcher, end=looks.end - looks.watcher)
    edges, start_in, end_in, walled_off = _in_the_way(_nearby(blockers, looks), looks)
    found = [() if hidden else WHOLE for hidden in walled_off.tolist()]
    if not len(edges.look):
        return found

    touches: dict[int, list[Stretch]] = {look: [] for look in edges.look.tolist()}
    corners = _corners(edges, start_in, end_in)
    if len(corners.look):
        for look, start, end in _touches(_rays(corners, looks), edges, looks):
            touches[look].append((start, end))

    unsettled = [(look, gap) for look, seen in touches.items() for gap in gaps(merged(seen))]
    if unsettled:
        asked = np.array([look for look, _ in unsettled])
        middle = np.array([(start + end) / 2 for _, (start, end) in unsettled])
        probes = (looks.start + looks.probe)[asked] + (looks.end - looks.start)[asked] * middle
        lit = _see_watcher(probes, asked, edges, looks)
        for (look, gap), is_lit in zip(unsettled, lit.tolist(), strict=True):
            if is_lit:
                touches[look].append(gap)
    for look, seen in touches.items():
        found[look] = merged(seen)
    return found


def _nearby(blockers: Blockers, looks: Looks) -> _Edges:
    margin = np.maximum(looks.watcher_radius, looks.mover_radius)
    tips = np.array([looks.start, looks.end, 0 * looks.end]) + looks.watcher
    left, right = tips.real.min(0) - margin, tips.real.max(0) + margin
    top, bottom = tips.imag.min(0) - margin, tips.imag.max(0) + margin
    close = blockers.within(left.min(), top.min(), right.max(), bottom.max())
    x0, y0, x1, y1 = blockers.boxes[:, close]
    meets = (x0 <= right[:, None]) & (x1 >= left[:, None])
    meets &= (y0 <= bottom[:, None]) & (y1 >= top[:, None]) & looks.blocking[:, close]
    look, column = meets.nonzero()
    edge, origin = close[column], looks.watcher[look]
    columns = (blockers.start, blockers.end, blockers.before, blockers.after)
    return _outside_watcher(_Edges(look, *(each[edge] - origin for each in columns)), looks)


def _outside_watcher(edges: _Edges, looks: Looks) -> _Edges:
    """Cut away what lies under the watcher's own base: sight starts at its rim."""
    run = edges.end - edges.start
    enters, leaves = _in_circle(edges.start, run, looks.watcher_radius[edges.look] + _GRAZE)
    under = (enters < 1) & (leaves > 0)
    if not under.any():
        return edges
    head = edges._replace(end=edges.start + run * np.clip(enters, 0, 1), after=edges.start)
    tail = edges._replace(start=edges.start + run * np.clip(leaves, 0, 1), before=edges.end)
    parts = edges.only(~under), head.only(under & (enters > 0)), tail.only(under & (leaves < 1))
    joined = _Edges._make(np.concatenate(columns) for columns in zip(*parts, strict=True))
    return joined.only(joined.look.argsort(kind="stable"))


def _in_the_way(edges: _Edges, looks: Looks) -> tuple[_Edges, Flags, Flags, Flags]:
    """Keep the edges inside the hull of the watcher and the leg.

    Also says which of their ends are inside it, and which looks one edge blocks outright.
    """
    look, margin = edges.look, np.maximum(looks.watcher_radius, looks.mover_radius)
    run = np.where(looks.start == looks.end, 1j * looks.start, looks.end - looks.start)
    turns = _unit(np.array([looks.start, looks.end, run])).conj()
    first, last = (looks.start * turns).imag, (looks.end * turns).imag
    low = (np.minimum(np.minimum(first, last), 0) - margin)[:, look]
    high = (np.maximum(np.maximum(first, last), 0) + margin)[:, look]
    turns = turns[:, look]
    start, end = (edges.start * turns).imag, (edges.end * turns).imag
    start_low, start_high, end_low, end_high = start < low, start > high, end < low, end > high
    beside = ((start_low & end_low) | (start_high & end_high)).any(0)
    start_in, end_in = np.asarray(~np.array([start_low | start_high, end_low | end_high]).any(1))

    # Distances from each edge's own line, with the watcher's side positive.
    turn = _unit(edges.end - edges.start).conj()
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


def _corners(edges: _Edges, start_in: Flags, end_in: Flags) -> _Corners:
    is_corner = np.array([start_in & ~np.isnan(edges.before), end_in & ~np.isnan(edges.after)])
    edge, is_end = is_corner.T.nonzero()
    tips = np.array([edges.start, edges.end])
    at, neighbour = tips[is_end, edge], np.array([edges.before, edges.after])[is_end, edge]
    return _Corners(edges.look[edge], at, tips[1 - is_end, edge] - at, neighbour - at)


def _rays(corners: _Corners, looks: Looks) -> _Rays:
    """Both kinds of ray, each tried with the blocker on its left and on its right."""
    radius, distance = looks.watcher_radius[corners.look], abs(corners.at)

    corner, side = _both_sides(np.arange(len(radius)))
    sine = np.minimum(radius / (distance + _TINY), 1)[corner]
    tangent = _unit(corners.at)[corner] * (np.sqrt(1 - sine * sine) + 1j * side * sine)
    grazes = corners.lean(corner, tangent, side)
    through = (corners.at[corner] - 1j * side * tangent * _GRAZE)[grazes]
    look, direction = corners.look[corner[grazes]], tangent[grazes]

    near, far = _join(corners.look, corners.look)
    nearer = distance[near] < distance[far]
    near, far = near[nearer], far[nearer]
    run = corners.at[far] - corners.at[near]
    in_line = abs((corners.at[near] * run.conj()).imag) < radius[near] * abs(run)
    if in_line.any():
        pair, side = _both_sides(in_line.nonzero()[0])
        near, far, run = near[pair], far[pair], run[pair]
        slit = _unit(run)
        grazes = corners.lean(far, slit, side) & corners.lean(near, slit, -side)
        grazes &= abs(run) > 1e3 * _GRAZE
        nudge = 1j * side * slit * _GRAZE
        look = np.concatenate([look, corners.look[near[grazes]]])
        through = np.concatenate([through, (corners.at[near] + nudge)[grazes]])
        direction = np.concatenate([direction, _unit(run - 2 * nudge)[grazes]])
    return _Rays(look, 1j * direction * (through * direction.conj()).imag, direction)


def _touches(rays: _Rays, edges: _Edges, looks: Looks) -> list[tuple[int, float, float]]:
    """Where each mover touches a ray, which runs as far as the first edge that it meets."""
    turn, radius = rays.direction.conj(), looks.mover_radius[rays.look]
    first = (looks.start[rays.look] - rays.origin) * turn
    last = (looks.end[rays.look] - rays.origin) * turn
    near = np.minimum(first.imag, last.imag) <= radius
    near &= np.maximum(first.imag, last.imag) >= -radius
    look, origin, turn = rays.look[near], rays.origin[near], turn[near]
    if not len(look):
        return []
    first, run, radius = first[near], (last - first)[near], radius[near]

    ray, edge = _join(look, edges.look)
    origin, turn = origin[ray], turn[ray]
    start, end = (edges.start[edge] - origin) * turn, (edges.end[edge] - origin) * turn
    crosses = start.imag * end.imag <= 0
    ray, start, end = ray[crosses], start[crosses], end[crosses]
    hit = start.real + (end.real - start.real) * start.imag / _nonzero(start.imag - end.imag)
    reach = np.full(len(look), _FAR)
    np.minimum.at(reach, ray, np.where(hit >= 0, hit, _FAR))

    across = _in_band(first.imag, run.imag, -radius, radius)
    along = _in_band(first.real, run.real, 0 * reach, reach)
    enters, leaves = np.maximum(across[0], along[0]), np.minimum(across[1], along[1])
    misses = enters > leaves
    enters[misses], leaves[misses] = np.inf, -np.inf
    tip = _in_circle(first - reach, run, radius)
    enters = np.maximum(np.minimum(enters, tip[0]), 0)
    leaves = np.minimum(np.maximum(leaves, tip[1]), 1)
    met = enters < leaves
    return list(zip(look[met].tolist(), enters[met].tolist(), leaves[met].tolist(), strict=True))


def _see_watcher(probes: Points, asked: Indexes, edges: _Edges, looks: Looks) -> Flags:
    """Whether edges leave any of the watcher's base uncovered, as seen from each probe."""
    radius, distance = looks.watcher_radius[asked], abs(probes)
    on_base = distance <= radius + _GRAZE
    distance = np.where(on_base, 2 * radius, distance)
    depth = distance - radius * radius / distance
    spread = radius / np.sqrt(distance * distance - radius * radius)

    probe, edge = _join(asked, edges.look)
    origin, turn = probes[probe], _unit(-probes).conj()[probe]
    start = (edges.start[edge] - origin) * turn
    run = (edges.end[edge] - origin) * turn - start
    enters, leaves = _in_band(start.real, run.real, np.full(len(probe), _GRAZE), depth[probe])
    enters, leaves = np.maximum(enters, 0), np.minimum(leaves, 1)
    ahead = enters <= leaves
    probe, start, run = probe[ahead], start[ahead], run[ahead]
    tips = start + run * np.array([enters[ahead], leaves[ahead]])
    # The base spans -1 to 1. Each probe gets its own four units of one shared number line.
    bearings = np.clip(tips.imag / _nonzero(tips.real) / spread[probe], -1, 1) + 4 * probe
    low, high = bearings.min(0), bearings.max(0)
    order = low.argsort(kind="stable")
    low, high = low[order], high[order]
    low[1:] = np.maximum(low[1:], np.maximum.accumulate(high)[:-1])
    covered = np.bincount(probe[order], np.maximum(high - low, 0), len(probes))
    lit: Flags = on_base | (covered < 2 - 1e-6)
    return lit


def _join(wanted: Indexes, listed: Indexes) -> tuple[Indexes, Indexes]:
    """Every pair of positions (i, j) with wanted[i] == listed[j]. `listed` is sorted."""
    first = listed.searchsorted(wanted)
    count = listed.searchsorted(wanted, "right") - first
    left = np.arange(len(wanted)).repeat(count)
    return left, np.arange(len(left)) + (first - count.cumsum() + count)[left]


def _both_sides(rows: Indexes) -> tuple[Indexes, Floats]:
    return np.concatenate([rows, rows]), np.array([1.0, -1.0]).repeat(len(rows))


def _in_band(start: Floats, run: Floats, low: Floats, high: Floats) -> tuple[Floats, Floats]:
    run = _nonzero(run)
    one, other = (low - start) / run, (high - start) / run
    return np.minimum(one, other), np.maximum(one, other)


def _in_circle(start: Points, run: Points, radius: Floats) -> tuple[Floats, Floats]:
    square = run.real**2 + run.imag**2 + _TINY
    closest = -(start * run.conj()).real / square
    spare = radius * radius - abs(start + run * closest) ** 2
    half = np.where(spare > 0, np.sqrt(abs(spare) / square), -np.inf)
    return closest - half, closest + half


def _unit(vectors: Points) -> Points:
    return vectors / (abs(vectors) + _TINY)


def _nonzero(values: Floats) -> Floats:
    return np.where(values == 0, _TINY, values)
