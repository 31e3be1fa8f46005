"""Conservative occlusion culling: an edge that this calls hidden from a base is certainly so.

A ray is known by its heading, and by how far to one side of the base's centre it passes. Rays are
gathered into beams, each a narrow sector of headings within one lane across the base. A joined run
of edges that reaches from one side of a beam to the other stops every ray in it.
"""

from math import tau

import numpy as np

from game.geometry.arrays import TINY, Flags, Floats, Indexes, Points, expand_ranges, unit

_SECTORS = 512
_LANES = 4
_SPARE = 0.05  # A safety margin, in sectors or in inches, far above any rounding error.


def may_be_seen(start: Points, end: Points, radius: float) -> Flags:
    """The edges are measured from the centre of the base, and lie outside it."""
    if not len(start):
        return np.zeros(0, dtype=np.bool_)
    # Bearings add up along the edges, so that they never jump by a whole turn within a run.
    tips = np.array([start, end])
    bearings = np.unwrap(np.angle(tips.T.ravel())).reshape(-1, 2).T
    sides = np.linspace(-radius, radius, _LANES + 1)[:, None, None]
    headings = (bearings + np.arcsin((sides / (abs(tips) + TINY)).clip(-1, 1))) * _SECTORS / tau
    # For each lane and edge: the headings at which some ray meets it, and at which all do.
    some = headings[:-1].min(1) - _SPARE, headings[1:].max(1) + _SPARE
    low, high = headings[1:].min(1) + _SPARE, headings[:-1].max(1) - _SPARE
    furthest = abs(tips).max(0)

    # Each edge stops beams by itself, and so does each whole run.
    runs = np.append(True, start[1:] != end[:-1]).nonzero()[0]
    low = np.hstack([low, np.minimum.reduceat(low, runs, axis=1)])
    high = np.hstack([high, np.maximum.reduceat(high, runs, axis=1)])
    furthest = np.append(furthest, np.maximum.reduceat(furthest, runs))
    stopper, beam = _beams(np.ceil(low), np.floor(high))
    depth = np.full(_LANES * _SECTORS, np.inf)
    np.minimum.at(depth, beam, furthest[stopper] + _SPARE)

    edge, beam = _beams(np.floor(some[0]), np.ceil(some[1]))
    is_seen = np.zeros(len(start), dtype=np.bool_)
    is_seen[edge[_distances(start, end)[edge] <= depth[beam]]] = True
    return is_seen


def _beams(first: Floats, last: Floats) -> tuple[Indexes, Indexes]:
    """Each column with each beam from its first sector up to its last. A row is a lane."""
    last = np.maximum(first, last)
    span, sector = expand_ranges(first.ravel().astype(np.intp), last.ravel().astype(np.intp))
    lane, column = np.divmod(span, first.shape[1])
    return column, lane * _SECTORS + sector % _SECTORS


def _distances(start: Points, end: Points) -> Floats:
    turn = unit(end - start).conj()
    start, end = start * turn, end * turn
    return np.asarray(np.hypot(np.clip(0, start.real, end.real), start.imag))
