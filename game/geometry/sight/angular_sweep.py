"""Angular sweeps, all round a point or through many wedges at once, to find the nearest edges.

A wedge is turned onto the real axis, so that a ray is known by its slope. The ends of the edges cut
it into slots, in each of which one edge is nearest. Edges must not cross.
"""

from math import tau
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.arrays import Floats, Indexes, Points, expand_ranges
from game.geometry.shapes import Shapes

_NEAREST = 1e-9
_FAR = 1e6
_THINNEST = 1e-8  # A slot no wider than this is rounding at a joint, not a gap.


class Wedges(NamedTuple):
    apex: Points
    axis: Points
    """A unit vector along its middle."""
    spread: Floats
    """The slope of its sides."""
    depth: Floats
    """How far behind the apex its rays come from. An edge on the way there stops them too."""


class SweptWedges(NamedTuple):
    shapes: Shapes
    part_of: Indexes
    """The wedge that each shape is part of."""
    wedge: Indexes
    edge: Indexes
    """With `wedge`: each edge that is reached, and by which wedge."""


class _Spans(NamedTuple):
    """Edges as seen from wedges. Each wedge has its own four units of one shared number line."""

    edge: Indexes
    low: Floats
    high: Floats
    start: Points
    run: Points


def point_visibility(start: Points, end: Points, eye: complex) -> tuple[shapely.Polygon, Indexes]:
    """A point's visibility polygon, and the edges that bound it. The edges must enclose it."""
    a, b = start - eye, end - eye
    cross = (a.conj() * b).imag
    is_reversed, size = cross < 0, abs(cross)
    a, b = np.where(is_reversed, b, a), np.where(is_reversed, a, b)
    tips = np.concatenate([a, b])
    bearings = np.arctan2(tips.imag, tips.real)
    order = bearings.argsort()
    bearings = bearings[order]
    is_new = np.concatenate([[True], bearings[1:] - bearings[:-1] > _THINNEST])
    place = np.empty_like(order)
    place[order] = is_new.cumsum() - 1
    cuts = bearings[is_new]
    middles = np.exp(0.5j * (cuts + np.concatenate([cuts[1:], cuts[:1] + tau])))

    first, last = place[: len(a)], place[len(a) :]
    edge, slot = expand_ranges(first, first + (last - first) % len(cuts) * (size > _NEAREST))
    slot %= len(cuts)
    # A ray meets an edge at the distance -1 / (way * line).imag.
    line = (b - a).conj() / np.maximum(size, _NEAREST)
    slot, edge = _nearest(slot, edge, (middles[slot] * line[edge]).imag, len(cuts))

    is_turn = edge != np.concatenate([edge[-1:], edge[:-1]])
    edge, way = edge[is_turn], np.exp(1j * cuts[slot[is_turn], None])
    lines = line[np.array([np.concatenate([edge[-1:], edge[:-1]]), edge]).T]
    outline = eye - way / (way * lines).imag
    return shapely.polygons(outline.ravel().view(np.float64).reshape(-1, 2)), edge


def sweep_wedges(start: Points, end: Points, wedges: Wedges) -> SweptWedges:
    """The visible part of each wedge. The edges must enclose the apexes, to stop every ray."""
    turn = wedges.axis.conj()[:, None]
    a, b = (start - wedges.apex[:, None]) * turn, (end - wedges.apex[:, None]) * turn
    ahead = _spans(a, b, wedges.spread, np.full(len(turn), _FAR))
    behind = _spans(-a, -b, wedges.spread, wedges.depth)
    cuts = np.unique(np.concatenate([ahead.low, ahead.high, behind.low, behind.high]))

    reentry = np.zeros(len(cuts) + 1, dtype=np.intp)
    np.add.at(reentry, cuts.searchsorted(behind.low), 1)
    np.add.at(reentry, cuts.searchsorted(behind.high), -1)
    is_open = reentry.cumsum()[:-2] == 0

    span, slot = expand_ranges(cuts.searchsorted(ahead.low), cuts.searchsorted(ahead.high))
    is_wide = np.diff(cuts) > _THINNEST
    kept = (is_open & is_wide)[slot]
    span, slot = span[kept], slot[kept]
    if not len(slot):
        return SweptWedges(np.array([], dtype=np.object_), slot, slot, slot)

    def reach(bearing: Floats) -> tuple[Points, Indexes]:
        """Where the rays at these bearings meet their spans' edges, and in which wedges."""
        wedge = np.rint(bearing / 4).astype(np.intp)
        way = 1 + 1j * (bearing - 4 * wedge) * wedges.spread[wedge]
        run = ahead.run[span].conj()
        return way * (ahead.start[span] * run).imag / (way * run).imag, wedge

    distance = reach((cuts[slot] + cuts[slot + 1]) / 2)[0].real
    slot, span = _nearest(slot, span, distance, len(cuts))
    (low, wedge), (high, _) = reach(cuts[slot]), reach(cuts[slot + 1])

    is_first = np.diff(is_wide.cumsum()[slot], prepend=-1) > 1
    is_turn = is_first | (np.diff(span, prepend=-1) != 0)
    outline = wedges.apex[wedge, None] + wedges.axis[wedge, None] * np.array([0 * low, low, high]).T
    is_corner = np.array([is_first, is_turn, np.append(is_turn[1:], True)]).T
    polygon = np.broadcast_to(is_first.cumsum()[:, None] - 1, outline.shape)
    points = outline[is_corner].view(np.float64).reshape(-1, 2)
    shapes = shapely.polygons(shapely.linearrings(points, indices=polygon[is_corner]))
    return SweptWedges(
        np.asarray(shapes), wedge[is_first], wedge[is_turn], ahead.edge[span[is_turn]]
    )


def _nearest(slot: Indexes, span: Indexes, distance: Floats, slots: int) -> tuple[Indexes, Indexes]:
    """The slots that have a span, in order, and the nearest span in each."""
    least, nearest = np.full(slots, np.inf), np.full(slots, -1)
    np.minimum.at(least, slot, distance)
    is_least = distance == least[slot]
    nearest[slot[is_least]] = span[is_least]
    filled = (nearest >= 0).nonzero()[0]
    return filled, nearest[filled]


def _spans(a: Points, b: Points, spread: Floats, depth: Floats) -> _Spans:
    """The edges that are inside each wedge and no further along it than its depth."""
    slope = spread[:, None]
    outside = (a.imag > slope * a.real) & (b.imag > slope * b.real)
    outside |= (a.imag < -slope * a.real) & (b.imag < -slope * b.real)
    outside |= np.minimum(a.real, b.real) >= depth[:, None]
    outside |= np.maximum(a.real, b.real) <= _NEAREST
    wedge, edge = (~outside & (depth > 0)[:, None]).nonzero()
    tips = np.array([a[wedge, edge], b[wedge, edge]])
    start, run = tips[0], tips[1] - tips[0]
    along = tips.real.clip(_NEAREST, depth[wedge])
    across = tips.imag + (along - tips.real) * run.imag / np.where(run.real, run.real, 1)
    bearings = (across / along / spread[wedge]).clip(-1, 1) + 4 * wedge
    return _Spans(edge, bearings.min(0), bearings.max(0), start, run)
