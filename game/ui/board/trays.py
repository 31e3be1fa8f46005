"""The outline that holds a squad's bases together, like a movement tray.

It is bold and glows while the squad has still to act. Where squads mingle, each keeps to the ground
that is nearer to its own models, so that trays do not overlap, and is filled with its colour.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, dist, floor, tau
from typing import NamedTuple

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.units import Unit
from game.geometry.plane import Base, polar
from game.ui.art.brush import polygons, rings
from game.ui.art.picture_cache import picture_cache
from game.ui.art.svg import hex_of, paint, render_oblong
from game.ui.board.layers import Placing
from game.ui.board.shapes import Area
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import NIGHT, WHITE, Colour, mix

# In inches.
TRAY_MARGIN = 0.24  # From a base to the edge.
_WEB = 0.8  # The radius of the hollows between bases.
_NECK = 0.13  # Half the width of the strip that joins a straggler to the rest.
_GAP = 0.06  # Each tray keeps this far from the line that is half-way to another.
_CROWDED = 0.8  # From its edge to another unit's base.
_NEAR = 2.0  # A base that is further off does not shape it.

_MOST_PIXELS = 250_000  # A larger tray is drawn directly, and not kept as a picture.
_LAMPLIGHT, _GLOW = (255, 250, 225), (14, 10, 7)  # The widths of its layers.
_ROOM = 8  # Layout units round a tray's picture, for its edge or a halo.


@dataclass(frozen=True, eq=False)
class TrayShape:
    shape: BaseGeometry
    bounds: tuple[float, ...]
    strays: frozenset[int]
    """The indexes of the models that other squads have cut off from the bulk of this one."""
    is_crowded: bool


class Tray(NamedTuple):
    outline: TrayShape
    colour: Colour
    is_due: bool = False
    halo: float = 0
    """With this, it is only a line of that width, just outside the tray."""

    @property
    def edge(self) -> Colour:
        """It is pale, so that squads part for those who cannot tell their colours apart."""
        return self.colour if self.halo else mix(self.colour, WHITE, 0.25)

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        place = _place(self.outline, placing.per_inch, canvas.scale)
        if not place.move(placing.table.topleft).colliderect(canvas.surface.get_clip()):
            return
        if place.width * place.height <= _MOST_PIXELS:
            picture = _picture(self, placing.per_inch, canvas.scale)
            canvas.surface.blit(picture, place.move(placing.table.topleft))
            return
        zoom = placing.per_inch / canvas.scale
        shape, fill, opacity, width = self.drawing(zoom)
        Area(shape, fill, opacity, width=0).paint(canvas, placing)
        Area(shape, self.edge, 0, width=width).paint(canvas, placing)

    def drawing(self, zoom: float) -> tuple[BaseGeometry, Colour, float, float]:
        """Its shape, its fill and how opaque that is, and its edge's width. It fades close up."""
        shape, nearness = self.outline.shape, min(max((zoom - 13) / 16, 0), 1)
        if self.halo:
            return shape.buffer((self.halo / 2 + 1.2) / zoom), self.colour, 0, self.halo
        opacity = (0.9 if self.outline.is_crowded else 0.42) * (1 - 0.4 * nearness)
        width = 2.2 + 0.6 * nearness if self.is_due else 1.4
        return shape, mix(self.colour, NIGHT, 0.55), opacity, width


def tray_shape(unit: Unit, others: Sequence[Unit] = ()) -> TrayShape:
    """It gives way to those of the `others` that are near."""
    reach = _NEAR + max(dist(unit.centre, at) + radius for at, radius in unit.circles)
    near = (
        circle
        for other in others
        if other.id != unit.id
        for circle in other.circles
        if dist(circle.centre, unit.centre) < reach + circle.radius
    )
    return _tray_shape(unit.outlines, tuple(near))


@lru_cache(maxsize=256)
def _tray_shape(outlines: tuple[tuple[Base, ...], ...], near: tuple[Base, ...]) -> TrayShape:
    bases = [_covered(each).convex_hull for each in outlines]
    own = shapely.union_all(bases)
    links = _links([each[0] for each in outlines])
    spread = shapely.union(own.buffer(TRAY_MARGIN, 4), links.buffer(2 * _NECK, 2))
    shape = whole = _filled(spread.buffer(_WEB, 6).buffer(-_WEB, 6))
    clearance = shapely.distance(whole, foreign := _covered(near)) if near else _NEAR
    if clearance <= TRAY_MARGIN + _GAP:
        ground = _territory([circle for each in outlines for circle in each], near)
        shape = (whole & ground) - foreign.buffer(2 * _GAP, 4)
        shape = shape.buffer(-0.2, 4).buffer(0.2, 4) | own.buffer(_GAP, 4)
    pieces = [each for each in polygons(shape) if each.intersects(own)]
    holds = [
        {n for n, each in enumerate(bases) if piece.contains(each.centroid)} for piece in pieces
    ]
    strays = frozenset(range(len(bases))) - max(holds, key=len)
    shape = shapely.MultiPolygon(pieces)
    if strays:
        shape |= links.buffer(_NECK, 2)
    return TrayShape(shape.simplify(0.01), shape.bounds, strays, clearance < _CROWDED)


def _covered(circles: Sequence[Base]) -> BaseGeometry:
    centres, radii = zip(*circles, strict=True)
    return shapely.union_all(shapely.buffer(shapely.points(centres), radii, quad_segs=6))


def _links(bases: Sequence[Base]) -> BaseGeometry:
    """The shortest lines that join them all, by Prim's algorithm."""
    first, *rest = (each.centre for each in bases)
    nearest, lines = dict.fromkeys(rest, first), []
    while nearest:
        joined = min(nearest, key=lambda at: dist(at, nearest[at]))
        lines.append((joined, nearest.pop(joined)))
        nearest |= {at: joined for at, was in nearest.items() if dist(at, joined) < dist(at, was)}
    return shapely.MultiLineString(lines)


def _filled(shape: BaseGeometry) -> BaseGeometry:
    """Without its holes."""
    return shapely.union_all([shapely.Polygon(each.exterior) for each in polygons(shape)])


def _territory(own: Sequence[Base], others: Sequence[Base]) -> BaseGeometry:
    """The ground that is nearer to the edge of one of its bases than to that of any other."""

    def sites(circles: Sequence[Base]) -> set[tuple[float, float]]:
        """A large base stands for a ring of small ones."""
        found = {at for at, _ in circles}
        for at, radius in (each for each in circles if each.radius > 0.7):
            found.update(polar(at, radius - 0.5, tau * n / 8) for n in range(8))
        return {(round(x, 2), round(y, 2)) for x, y in found}

    mine = sorted(sites(own))
    points = shapely.MultiPoint([*mine, *sorted(sites(others).difference(mine))])
    cells = shapely.voronoi_polygons(points, extend_to=points.envelope.buffer(20))
    kept = [each for each in polygons(cells) if each.intersects(shapely.MultiPoint(mine))]
    return shapely.union_all(shapely.make_valid(kept)).buffer(-_GAP, 2)


def _place(outline: TrayShape, per_inch: float, scale: float) -> pygame.Rect:
    """In pixels from the corner of the table."""
    left, top, right, bottom = (each * per_inch for each in outline.bounds)
    place = pygame.Rect(floor(left), floor(top), ceil(right - left), ceil(bottom - top))
    return place.inflate((2 * ceil(_ROOM * scale),) * 2)


@picture_cache
def _picture(tray: Tray, per_inch: float, scale: float) -> pygame.Surface:
    shape, fill, opacity, width = tray.drawing(per_inch / scale)
    place = _place(tray.outline, per_inch, scale)
    lines = (ring * per_inch - place.topleft for each in polygons(shape) for ring in rings(each))
    path = "".join(f"M{' '.join(map(str, line.round(1).ravel().tolist()))}Z" for line in lines)
    glow = (
        f'<path d="{path}" {paint(None, _LAMPLIGHT, reach * scale)} opacity=".25"/>'
        for reach in _GLOW * tray.is_due
    )
    # The dark line lets it be seen on pale ground too.
    return render_oblong(
        "".join(glow)
        + f'<path d="{path}" {paint(None, NIGHT, (width + 1.6) * scale)} opacity=".8"/>'
        f'<path d="{path}" fill="{hex_of(fill)}" fill-opacity="{opacity:.2f}" fill-rule="evenodd" '
        f'stroke="{hex_of(tray.edge)}" stroke-width="{width * scale:.2f}" '
        'stroke-linejoin="round"/>',
        place.size,
    )
