"""Edges cut wherever they cross, as an angular sweep needs them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.arrays import Flags, Indexes, Points


class CutEdges(NamedTuple):
    start: Points
    end: Points
    blocker: Indexes
    """The whole edge that each is part of. Those of smoke come after those of the terrain."""

    def only(self, chosen: Flags) -> "CutEdges":
        return CutEdges._make(column[chosen] for column in self)


def concatenated(some: CutEdges, others: CutEdges) -> CutEdges:
    return CutEdges._make(map(np.concatenate, zip(some, others, strict=True)))


def split_at_crossings(edges: CutEdges) -> CutEdges:
    start, end, blocker = edges
    if not len(start):
        return edges
    ends = np.column_stack([start, end]).view(np.float64).reshape(-1, 2, 2)
    lines = np.asarray(shapely.linestrings(ends))
    one, other = shapely.STRtree(lines).query(lines, "crosses")
    crossings = shapely.get_coordinates(shapely.intersection(lines[one], lines[other]))
    points = [[a, b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]
    for edge, (x, y) in zip(one.tolist(), crossings.tolist(), strict=True):
        points[edge].append(complex(x, y))
    parts = [
        (a, b, edge)
        for edge, on in enumerate(points)
        for a, b in pairwise(sorted(set(on), key=lambda at: abs(at - on[0])))
    ]
    starts, ends, whole = zip(*parts, strict=True)
    return CutEdges(np.array(starts), np.array(ends), blocker[list(whole)])
