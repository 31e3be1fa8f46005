"""A cache of the whole visibility boundary of each watcher that many moves are tried against.

It only saves time: it holds the same rays that an uncached query would find.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from game.geometry.arrays import Indexes, Points, as_points
from game.geometry.plane import Base
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.culling import may_be_seen
from game.geometry.sight.rays import Boundary, Rays, clip_rays, grazing_rays, relative_edges
from game.geometry.sight.viewpoints import EdgeFilter

QUERIES_BEFORE_CACHING = 100
"""A whole boundary costs about as much as this many queries."""
_EDGES_PER_BATCH = 400  # The most building that one batch does, so that the window never stalls.
_MAX_EDGES = 1500  # Corners are tried in pairs, so the work grows as the square of this.
_MAX_WATCHERS = 2048
_MAX_BATCHES = 8  # Watchers tend to be asked together, so whole batches are cached too.

_Key = tuple[Base, EdgeFilter]


class BoundaryCache:
    """Keyed by watcher and edge filter."""

    def __init__(self, blockers: Blockers, seeing_radius: Callable[[float], float]) -> None:
        self._blockers, self._seeing_radius = blockers, seeing_radius
        self._asked = Counter[_Key]()
        self._kept: dict[_Key, Boundary | None] = {}
        self._batches: dict[tuple[_Key, ...], Boundary] = {}

    def boundary(self, watchers: Sequence[Base], filters: Sequence[EdgeFilter]) -> Boundary | None:
        """The boundaries of a batch of queries, or None until all of them are cached."""
        keys = tuple(zip(watchers, filters, strict=True))
        if boundary := self._batches.get(keys):
            return boundary
        found = [whole for whole in map(self._kept.get, keys) if whole]
        if len(found) < len(keys):
            self._count(keys)
            return None
        if len(self._batches) >= _MAX_BATCHES:
            self._batches = {}
        boundary = self._batches[keys] = _concatenated(found)
        return boundary

    def _count(self, keys: Sequence[_Key]) -> None:
        if len(self._asked) > _MAX_WATCHERS:
            self._asked, self._kept = Counter(), {}
        self._asked.update(keys)
        if all(self._asked[key] >= QUERIES_BEFORE_CACHING for key in keys):
            self._build_some(keys)

    def _build_some(self, keys: Sequence[_Key]) -> None:
        edges = 0
        for key in keys:
            if key not in self._kept and edges < _EDGES_PER_BATCH:
                whole = self._kept[key] = self._build(*key)
                edges += len(whole.start) if whole else _MAX_EDGES

    def _build(self, watcher: Base, edge_filter: EdgeFilter) -> Boundary | None:
        """The boundary in every direction, or None if the watcher sees too many edges."""
        blocking, radius = self._blockers.blocking(edge_filter), self._seeing_radius(watcher.radius)
        edge, radii = blocking.nonzero()[0], np.array([radius])
        query, centres = np.zeros_like(edge), as_points([watcher.centre])
        edges = relative_edges(self._blockers, blocking[None], query, edge, centres, radii)
        edges = edges.only(may_be_seen(edges.start, edges.end, radius))
        if len(edges.query) > _MAX_EDGES:
            return None
        every = np.ones(len(edges.query), dtype=np.bool_)
        return clip_rays(
            grazing_rays(edges, every, every, radii), edges.query, edges.start, edges.end
        )


def _concatenated(found: list[Boundary]) -> Boundary:
    all_rays, length, _, start, end = zip(*found, strict=True)
    _, corner, direction = zip(*all_rays, strict=True)
    rays = Rays(_query_numbers(corner), np.concatenate(corner), np.concatenate(direction))
    edges = _query_numbers(start), np.concatenate(start), np.concatenate(end)
    return Boundary(rays, np.concatenate(length), *edges)


def _query_numbers(columns: Sequence[Points]) -> Indexes:
    return np.arange(len(columns)).repeat(list(map(len, columns)))
