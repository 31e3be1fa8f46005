"""An angular sweep of many wedges at once: how far the rays of each run before an edge.

A wedge is turned onto the real axis, so that a ray is known by its slope. The ends of the edges
cut it into slots, in each of which one edge is nearest. Edges must not cross.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.blockers import Floats, Indexes, Points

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


class Fans(NamedTuple):
    shapes: NDArray[np.object_]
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


def sweep(start: Points, end: Points, wedges: Wedges) -> Fans:
    """Every ray must meet an edge, so the edges must enclose the apexes."""
    turn = wedges.axis.conj()[:, None]
    a, b = (start - wedges.apex[:, None]) * turn, (end - wedges.apex[:, None]) * turn
    ahead = _spans(a, b, wedges.spread, np.full(len(turn), _FAR))
    behind = _spans(-a, -b, wedges.spread, wedges.depth)
    cuts = np.unique(np.concatenate([ahead.low, ahead.high, behind.low, behind.high]))

    shut = np.zeros(len(cuts) + 1, dtype=np.intp)
    np.add.at(shut, cuts.searchsorted(behind.low), 1)
    np.add.at(shut, cuts.searchsorted(behind.high), -1)
    is_open = shut.cumsum()[:-2] == 0

    first = cuts.searchsorted(ahead.low)
    count = cuts.searchsorted(ahead.high) - first
    span = np.arange(len(first)).repeat(count)
    slot = np.arange(len(span)) + (first - count.cumsum() + count)[span]
    is_wide = np.diff(cuts) > _THINNEST
    kept = (is_open & is_wide)[slot]
    span, slot = span[kept], slot[kept]
    if not len(slot):
        return Fans(np.array([], dtype=np.object_), slot, slot)

    def reach(bearing: Floats) -> tuple[Points, Indexes]:
        """Where the rays at these bearings meet their spans' edges, and in which wedges."""
        wedge = np.rint(bearing / 4).astype(np.intp)
        way = 1 + 1j * (bearing - 4 * wedge) * wedges.spread[wedge]
        run = ahead.run[span].conj()
        return way * (ahead.start[span] * run).imag / (way * run).imag, wedge

    distance = reach((cuts[slot] + cuts[slot + 1]) / 2)[0].real
    nearest = np.full(len(cuts), np.inf)
    np.minimum.at(nearest, slot, distance)
    is_nearest = (distance == nearest[slot]).nonzero()[0]
    slot, chosen = np.unique(slot[is_nearest], return_index=True)
    span = span[is_nearest[chosen]]
    (low, wedge), (high, _) = reach(cuts[slot]), reach(cuts[slot + 1])

    is_first = np.diff(is_wide.cumsum()[slot], prepend=-1) > 1
    is_turn = is_first | (np.diff(span, prepend=-1) != 0)
    outline = wedges.apex[wedge, None] + wedges.axis[wedge, None] * np.array([0 * low, low, high]).T
    is_corner = np.array([is_first, is_turn, np.append(is_turn[1:], True)]).T
    fan = np.broadcast_to(is_first.cumsum()[:, None] - 1, outline.shape)
    points = outline[is_corner].view(np.float64).reshape(-1, 2)
    shapes = shapely.polygons(shapely.linearrings(points, indices=fan[is_corner]))
    return Fans(np.asarray(shapes), wedge[is_turn], ahead.edge[span[is_turn]])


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
