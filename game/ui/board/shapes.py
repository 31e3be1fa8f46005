"""What lies flat on the table: tinted areas, rings, sight, zones and smoke.

Each is a value, so that an `Underlay` can tell when it must be painted again. Only the part that is
inside the canvas's clip is worked on.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, Protocol

import pygame
import shapely

from game.engine.display import Fan, Ring
from game.engine.profiles import ALL_ROUND
from game.engine.sides import Side
from game.geometry.footprints import direction
from game.geometry.plane import Base, Point, bounds_of, offset, shifted
from game.ui.art.brush import Brush, polygons, rings
from game.ui.art.smoke import cloud_picture
from game.ui.board.layers import (
    MARGIN,
    Placing,
    fill_outlines,
    new_layer,
    outlines_in_view,
    trace_outlines,
)
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import Colour, faded, side_colour

_MOONLIGHT = (130, 145, 180)


class Shape(Protocol):
    def paint(self, canvas: Canvas, placing: Placing) -> None: ...


class Area(NamedTuple):
    """A tinted shape with a thin edge, unless its width is 0."""

    shape: shapely.Geometry
    colour: Colour
    opacity: float
    is_dashed: bool = False
    width: float = 1

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        outline, scale = canvas.dashes if self.is_dashed else canvas.line, canvas.scale
        origin, zoom = (placing.table.x / scale, placing.table.y / scale), placing.per_inch / scale
        with canvas.clipped_to_pixels(placing.table):
            for polygon in polygons(self.shape):
                lines = [each * zoom + origin for each in rings(polygon)]
                if not canvas.may_show(lines[0]):
                    continue
                if self.opacity:
                    canvas.fill_area(lines, faded(self.colour, self.opacity))
                for line in lines if self.width else ():
                    # A dark line under the coloured one lets it be seen on pale ground too.
                    outline(line + 0.8, theme.mix(self.colour, theme.NIGHT, 0.75), 1)
                    outline(line, self.colour, self.width)


class Tint(NamedTuple):
    """A large shape of many corners, such as all that a side sees."""

    shape: shapely.Geometry
    fill: Colour
    edge: Colour
    is_hatched: bool

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        if not (seen := placing.table.clip(canvas.surface.get_clip())):
            return
        picture, outlines = new_layer(seen, self.fill), outlines_in_view(self.shape, seen, placing)
        fill_outlines(picture, outlines, self.fill)
        if self.is_hatched:
            _hatch(picture, offset(placing.table.topleft, seen.topleft), canvas.px(10))
        trace_outlines(picture, outlines, self.edge, 1)
        canvas.surface.blit(picture, seen)


class Zones(NamedTuple):
    """A side's zones that are always shown. There may be many, so they are drawn faintly."""

    side: Side
    zones: tuple[Ring, ...]

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        _, whole = _zone_shapes(self.zones)
        left, top, right, bottom = (shapely.bounds(whole) * placing.per_inch).tolist()
        covered = pygame.Rect(left, top, right - left, bottom - top).move(placing.table.topleft)
        covered = covered.inflate(2 * MARGIN, 2 * MARGIN).clip(placing.table)
        if seen := covered.clip(canvas.surface.get_clip()):
            picture = _zones_layer(
                self, (*seen,), (*placing.table,), placing.per_inch, canvas.px(1)
            )
            canvas.surface.blit(picture, seen)


class SmokeCloud(NamedTuple):
    """It lies beneath the models, so that they can still be read. Its edge is drawn exactly."""

    circle: Base
    opacity: float = 1
    at_night: bool = False

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        (centre, radius), (table, per_inch) = self.circle, placing
        if radius * per_inch < 1 or not (seen := table.clip(canvas.surface.get_clip())):
            return
        picture = cloud_picture()
        if self.opacity < 1 or self.at_night:
            picture, light = picture.copy(), _MOONLIGHT if self.at_night else theme.WHITE
            picture.fill(faded(light, self.opacity), special_flags=pygame.BLEND_RGBA_MULT)
        origin = (seen.x - table.x) / per_inch, (seen.y - table.y) / per_inch
        brush = Brush(canvas.surface.subsurface(seen), origin, per_inch)
        brush.stretch(picture, bounds_of([centre], radius))
        if self.opacity == 1:
            Area(ring_shape((centre,), radius), theme.WHITE, 0, is_dashed=True).paint(
                canvas, placing
            )


@lru_cache(maxsize=64)
def ring_shape(centres: tuple[Point, ...], radius: float) -> shapely.Geometry:
    return shapely.MultiPoint(centres).buffer(radius, quad_segs=24)


def wedge(apex: Point, facing: float, angle: float, radius: float) -> shapely.Geometry:
    """A sector of a circle, centred on a facing."""
    steps = max(round(angle / 4), 2)
    ways = (direction(facing + angle * (step / steps - 0.5)) for step in range(steps + 1))
    return shapely.Polygon([apex, *(shifted(apex, way, radius) for way in ways)])


@lru_cache(maxsize=64)
def fans_shape(fans: tuple[Fan, ...]) -> shapely.Geometry:
    """All the ground that any of them covers."""
    return shapely.union_all([*map(_fan_shape, fans)])


def _fan_shape(fan: Fan) -> shapely.Geometry:
    centres, (apex, radius) = tuple(each.centre for each in fan.base), fan.base[0]
    shape = ring_shape(centres, radius + fan.reach)
    if fan.least:
        shape = shapely.difference(shape, ring_shape(centres, radius + fan.least))
    if fan.arc < ALL_ROUND:
        beyond = 2 * (fan.reach + radius * len(centres))
        shape = shapely.intersection(shape, wedge(apex, fan.facing, fan.arc, beyond))
    return shape


def _shape_of(ring: Ring) -> shapely.Geometry:
    return fans_shape(ring.fans) if ring.fans else ring_shape(ring.centres, ring.radius)


def ring_area(ring: Ring, colour: Colour, width: float = 1.5) -> Area:
    """Solid if crossing it sets something off, and dashed if it only shows a range."""
    # With a blind spot, an outline alone would not show which side of it is covered.
    opacity = 0.04 * any(each.has_blind_spot for each in ring.fans)
    return Area(_shape_of(ring), colour, opacity, not ring.trigger, width)


@lru_cache(maxsize=4)
def _zone_shapes(zones: tuple[Ring, ...]) -> tuple[shapely.Geometry, shapely.Geometry]:
    """All their edges, and all that they cover."""
    shapes = [*map(_shape_of, zones)]
    edges = [*shapely.get_rings(shapely.get_parts(shapes))]
    return shapely.MultiLineString(edges), shapely.union_all(shapes)


@lru_cache(maxsize=len(Side))  # Under fog, the same zones are painted again all through a move.
def _zones_layer(
    zones: Zones, place: tuple[int, ...], table: tuple[int, ...], per_inch: float, width: int
) -> pygame.Surface:
    """The outline of their union is stronger than that of each."""
    (each, whole), colour = _zone_shapes(zones.zones), side_colour(zones.side)
    seen, placing = pygame.Rect(place), Placing(pygame.Rect(table), per_inch)
    picture, outlines = new_layer(seen, colour), outlines_in_view(whole, seen, placing)
    fill_outlines(picture, outlines, faded(colour, 0.05))
    trace_outlines(picture, outlines_in_view(each, seen, placing), faded(colour, 0.2), width)
    trace_outlines(picture, outlines, faded(colour, 0.6), width)
    return picture


def _hatch(picture: pygame.Surface, corner: Point, pitch: int) -> None:
    """Fade all but slanting stripes, which stay fixed to the table as the view moves."""
    tile, phase = _stripes(pitch), round(sum(corner)) % pitch
    xs, ys = range(-phase, picture.width, tile.width), range(0, picture.height, tile.height)
    picture.fblits([(tile, at) for at in product(xs, ys)], pygame.BLEND_RGBA_MULT)


@lru_cache(maxsize=1)
def _stripes(pitch: int) -> pygame.Surface:
    tile = pygame.Surface((64 * pitch, 4 * pitch), pygame.SRCALPHA)
    tile.fill(faded(theme.WHITE, 0.14))
    for x in range(-pitch, tile.width + tile.height + pitch, pitch):
        ends = (x, 0), (x - tile.height, tile.height)
        pygame.draw.line(tile, theme.WHITE, *ends, max(pitch // 5, 1))
    return tile
