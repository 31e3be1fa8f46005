"""G3 to G5 and A10 read straight from the rules, one sample line at a time.

It knows nothing of hairline gaps, and its bases must not touch a piece just where a wall does.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely

from tests.geometry.sight.sampled_smoke import crosses_smoke

AREAS = {"building", "woods", "hill", "rough", "water", "bridge", "asteroid", "nebula"}
CLEAR = {"window", "barricade", "rough", "water"}
OPEN_TO_TOUCH = {"door", "woods", "hill", "nebula"}


def shape_of(piece):
    return (shapely.Polygon if piece.kind in AREAS else shapely.LineString)(piece.points)


@lru_cache
def ground(pieces):
    """Kind, height and shape of each joined area, and of each straight length of a line."""
    areas, found = defaultdict(list), []
    for piece in pieces:
        if piece.kind in AREAS - CLEAR:
            areas[piece.kind, piece.height].append(shape_of(piece))
        elif piece.kind not in CLEAR:
            lengths = map(shapely.LineString, pairwise(piece.points))
            found += [(piece.kind, piece.height, each) for each in lengths]
    for like, shapes in areas.items():
        whole = shapely.orient_polygons(shapely.union_all(shapes).simplify(1e-9))
        found += [(*like, part) for part in shapely.get_parts(whole)]
    return found


def sides(shape):
    rings = shapely.get_rings(shape) if shape.area else [shape]
    return [shapely.LineString(ends) for ring in rings for ends in pairwise(ring.coords)]


def level(pieces, base):
    gaps = [
        (kind, high, shape.distance(shapely.Point(base.centre))) for kind, high, shape in pieces
    ]
    roofs = [height for kind, height, gap in gaps if kind == "building" and not gap]
    hills = [height for kind, height, gap in gaps if kind == "hill" and gap <= base.radius]
    return max(roofs or hills or [0])


def stands_in(kind, shape, base):
    gap = shape.distance(shapely.Point(base.centre))
    return (
        gap < base.radius - 0.002
        if kind == "building"
        else kind in OPEN_TO_TOUCH and gap <= base.radius
    )


def parts_that_block(height, shape, levels, lower, dead_ground):
    if height <= min(levels):
        return []
    if height >= max(levels):
        return sides(shape)
    is_convex = shape.area and shape.convex_hull.area - shape.area < 1e-6
    reach, at = lower.radius + dead_ground * (height - min(levels)), shapely.Point(lower.centre)
    near = [side for side in sides(shape) if dead_ground and side.distance(at) <= reach]
    return sides(shape) if near and is_convex else near


def is_outside(side, shape, base, centres):
    (x0, y0), (x1, y1) = side.coords
    x, y = base.centre
    margin = 0 if centres and shapely.contains_xy(shape, x, y) else base.radius
    return ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / side.length > margin


def crossings(lines, some):
    """For each side and line, how far along the line they cross; not a number if they do not."""
    met = shapely.intersection(np.array(some, dtype=object)[:, None], lines)
    return shapely.line_locate_point(lines, shapely.centroid(met))


def sees(
    pieces, one, other, scale=0.99, samples=24, dead_ground=2, marks=None, clouds=(), aloft=None
):
    """Tries lines between the rims of two bases, whose radii are multiplied by `scale`.

    With `marks`, the lines end at those points instead. `aloft` is the other's level in a jump.
    """
    rim = np.exp(2j * np.pi * np.arange(samples) / samples) * scale
    starts, ends = (complex(*at) + rim * radius for at, radius in (one, other))
    starts, ends = np.meshgrid(starts, [complex(*at) for at in marks] if marks else ends)
    tips = np.stack([starts.ravel(), ends.ravel()], axis=1)
    tips = tips[~crosses_smoke(*tips.T, clouds)]
    if not len(tips):
        return False
    lines, pieces = shapely.linestrings(tips.real, tips.imag), ground(tuple(pieces))
    levels = level(pieces, one), level(pieces, other) if aloft is None else aloft
    lower, corridor = (
        (one, other)[levels[1] < levels[0]],
        shapely.multilinestrings(lines).convex_hull,
    )
    for kind, height, shape in pieces:
        if not shape.intersects(corridor):
            continue
        blocking = parts_that_block(height, shape, levels, lower, dead_ground)
        within = [base for base in (one, other) if stands_in(kind, shape, base)]
        again = [
            [side for side in blocking if shape.area and is_outside(side, shape, base, not scale)]
            for base in within
        ]
        if len(within) < 2:
            blocker = shapely.MultiLineString(again[0] if within else blocking)
            shapely.prepare(blocker)
            lines = lines[~shapely.intersects(blocker, lines)]
        elif all(again):
            enters = np.fmin.reduce(crossings(lines, again[0]))
            leaves = np.fmax.reduce(crossings(lines, again[1]))
            lines = lines[~(enters < leaves)]
    return len(lines) > 0
