"""The zones that are always on show. A crowd of them would be a tangle, so they are quiet."""

from functools import lru_cache

import pygame
import shapely
from pygame import FRect

from game.engine.display import Ring
from game.engine.sides import Side
from game.geometry.plane import Point, offset
from game.ui.art.brush import polygons
from game.ui.board.scene import Scene, ring_shape
from game.ui.theme import faded, side_colour

Zones = tuple[tuple[Side, Ring], ...]


def draw_zones(scene: Scene, zones: Zones) -> None:
    if not zones:
        return
    sheet, camera = scene.sheet, scene.camera
    reach = [
        FRect(camera.to_screen(at), (0, 0)).inflate([2 * ring.radius * camera.zoom + 4] * 2)
        for _, ring in zones
        for at in ring.centres
    ]
    table = sheet.pixels(camera.table_rect)
    covered = sheet.pixels(reach[0].unionall(reach))
    if seen := table.clip(covered).clip(sheet.surface.get_clip()):
        origin, per_inch = offset(seen.topleft, table.topleft), table.width / camera.size[0]
        sheet.surface.blit(_picture(zones, seen.size, origin, per_inch, sheet.px(1)), seen)


@lru_cache(maxsize=2)
def _picture(
    zones: Zones, size: tuple[int, int], origin: Point, per_inch: float, line: int
) -> pygame.Surface:
    """Each zone is faint, and the edge of all that a side's cover is stronger."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    for side in Side:
        colour, layer = side_colour(side), pygame.Surface(size, pygame.SRCALPHA)
        layer.fill(faded(colour, 0))
        shapes = [ring_shape(ring.centres, ring.radius) for owner, ring in zones if owner is side]
        whole = shapely.union_all(shapes)
        for polygon in sorted(polygons(whole), key=lambda each: -each.envelope.area):
            for index, corners in enumerate(_outlines(polygon, origin, per_inch)):
                pygame.draw.polygon(layer, faded(colour, 0 if index else 0.05), corners)
        for shape, opacity in (*((each, 0.2) for each in shapes), (whole, 0.6)):
            for corners in _outlines(shape, origin, per_inch):
                if line > 1:
                    pygame.draw.lines(layer, faded(colour, opacity), True, corners, line)
                else:
                    pygame.draw.aalines(layer, faded(colour, opacity), True, corners)
        picture.blit(layer, (0, 0))
    return picture


def _outlines(shape: shapely.Geometry, origin: Point, per_inch: float) -> list[list[Point]]:
    rings = (ring for each in polygons(shape) for ring in (each.exterior, *each.interiors))
    return [(shapely.get_coordinates(ring) * per_inch + origin).tolist() for ring in rings]
