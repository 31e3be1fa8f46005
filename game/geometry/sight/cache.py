"""The whole outline of what a watcher sees, kept while move after move is tried against it.

A view only saves time: it holds the same rays that a single look would find.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.arrays import Flags, Floats, Indexes, Points
from game.geometry.plane import Base, Point
from game.geometry.sight.blockers import Blockers
from game.geometry.sight.culling import may_be_seen
from game.geometry.sight.occluders import OccluderFilter
from game.geometry.sight.rays import Outline, Rays, edges_round, grazing, outline_of

WORTH_A_VIEW = 100
"""A view costs about as much as this many looks, so a watcher that soon moves on gets none."""
_AT_A_TIME = 400  # Edges put into new views for one batch, so that no frame stalls.
_MOST_EDGES = 1500  # Corners are tried in pairs, so the work grows as the square of this.
_REMEMBERED = 2048
_BATCHES = 8  # The same watchers tend to be asked together, so their views are also kept joined.

_Key = tuple[Base, OccluderFilter]


class View(NamedTuple):
    """The rays and the edges of one watcher's `Outline`."""

    corner: Points
    direction: Points
    length: Floats
    start: Points
    end: Points


def view_from(blockers: Blockers, blocking: Flags, centre: Point, radius: float) -> View | None:
    """There is none if the watcher sees too many edges."""
    edge, radii = blocking.nonzero()[0], np.array([radius])
    look, centres = np.zeros_like(edge), np.array([complex(*centre)])
    edges = edges_round(blockers, blocking[None], look, edge, centres, radii)
    edges = edges.only(may_be_seen(edges.start, edges.end, radius))
    if len(edges.look) > _MOST_EDGES:
        return None
    every = np.ones(len(edges.look), dtype=np.bool_)
    rays, length, _, start, end = outline_of(grazing(edges, every, every, radii), edges)
    return View(rays.corner, rays.direction, length, start, end)


class Views:
    """A view for each watcher and screen that have been asked about often enough."""

    def __init__(self, make: Callable[[Base, OccluderFilter], View | None]) -> None:
        self._make = make
        self._asked = Counter[_Key]()
        self._kept: dict[_Key, View | None] = {}
        self._batches: dict[tuple[_Key, ...], Outline] = {}

    def outline(
        self, watchers: Sequence[Base], screens: Sequence[OccluderFilter]
    ) -> Outline | None:
        """The outlines of a batch of looks, once all of them have views."""
        keys = tuple(zip(watchers, screens, strict=True))
        if outline := self._batches.get(keys):
            return outline
        views = [view for view in map(self._kept.get, keys) if view]
        if len(views) < len(keys):
            self._count(keys)
            return None
        if len(self._batches) >= _BATCHES:
            self._batches = {}
        outline = self._batches[keys] = _joined(views)
        return outline

    def _count(self, keys: Sequence[_Key]) -> None:
        if len(self._asked) > _REMEMBERED:
            self._asked, self._kept = Counter(), {}
        self._asked.update(keys)
        if all(self._asked[key] >= WORTH_A_VIEW for key in keys):
            self._make_some(keys)

    def _make_some(self, keys: Sequence[_Key]) -> None:
        edges = 0
        for key in keys:
            if key not in self._kept and edges < _AT_A_TIME:
                view = self._kept[key] = self._make(*key)
                edges += len(view.start) if view else _MOST_EDGES


def _joined(views: list[View]) -> Outline:
    corner, direction, length, start, end = zip(*views, strict=True)
    rays = Rays(_owners(corner), np.concatenate(corner), np.concatenate(direction))
    edges = _owners(start), np.concatenate(start), np.concatenate(end)
    return Outline(rays, np.concatenate(length), *edges)


def _owners(columns: Sequence[Points]) -> Indexes:
    return np.arange(len(columns)).repeat(list(map(len, columns)))
