"""G4 and G5 read straight from the rules, with Shapely and many sample lines."""

import numpy as np
import shapely

AREAS = {"building", "woods", "hill", "rough", "water", "asteroid", "nebula"}
CLEAR = {"window", "barricade", "rough", "water"}
OPEN_TO_TOUCH = {"door", "woods", "hill", "nebula"}


def shape_of(piece):
    return (shapely.Polygon if piece.kind in AREAS else shapely.LineString)(piece.points)


def blocking(pieces, one, other):
    shapes = [(piece, shape_of(piece)) for piece in pieces if piece.kind not in CLEAR]
    levels, opened = [], []
    for centre, radius in (one, other):
        gaps = [(piece, shape.distance(shapely.Point(centre))) for piece, shape in shapes]
        roofs = [piece.height for piece, gap in gaps if piece.kind == "building" and not gap]
        hills = [piece.height for piece, gap in gaps if piece.kind == "hill" and gap <= radius]
        levels.append(max(roofs or hills or [0]))
        opened += [piece for piece, gap in gaps if piece.kind in OPEN_TO_TOUCH and gap <= radius]
        opened += [
            piece for piece, gap in gaps if piece.kind == "building" and gap < radius - 0.002
        ]
    return [
        shape
        for piece, shape in shapes
        if piece not in opened and piece.height > min(levels) and piece.height >= max(levels)
    ]


def sees(pieces, one, other, scale=0.99, samples=24):
    """Tries lines between the rims of two bases, whose radii are multiplied by `scale`."""
    rim = np.exp(2j * np.pi * np.arange(samples) / samples) * scale
    starts, ends = np.meshgrid(*(complex(*at) + rim * radius for at, radius in (one, other)))
    tips = np.stack([starts.ravel(), ends.ravel()], axis=1)
    lines = shapely.linestrings(tips.real, tips.imag)
    for shape in blocking(pieces, one, other):
        shapely.prepare(shape)
        lines = lines[~shapely.intersects(shape, lines)]
    return len(lines) > 0
