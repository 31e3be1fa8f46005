"""A move drawn as a band on the table."""

from collections.abc import Sequence
from math import dist

import shapely

from game.engine.units import Unit
from game.geometry.plane import Path, Point, centroid, heading, length, part, point_at, shifted
from game.geometry.stretches import Stretch
from game.ui.art.brush import polygons
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.theme import Colour, faded


def draw_ribbon(
    scene: Scene,
    paths: Sequence[Path],
    unit: Unit,
    seen: Sequence[Stretch] = (),
    done: float = 0,
    colour: Colour | None = None,
) -> None:
    """It is hatched in the enemy's colour where it is `seen`, and else plain."""
    ours, theirs = colour or theme.side_colour(unit.side), theme.side_colour(unit.side.other)
    lead, zoom = lead_path(paths), scene.camera.zoom
    for rest in (part(path, done, 1) for path in paths):
        scene.gui.line(scene.on_screen(rest), theme.mix(ours, theme.WHITE, 0.35), 1)
    if not length(lead):
        return
    half = max(unit.radius * (1.2 if paths[1:] else 0.8), 6 / zoom)
    for step in range(int(length(lead)) + 1):
        scene.occupy(point_at(lead, step / length(lead)), 2 * half * zoom)
    for start, end, opacity in ((0, done, 0.2), (done, 1, 0.5)):
        _draw_band(scene, part(lead, start, end), half, faded(ours, opacity))
    for start, end in seen:
        _draw_band(scene, part(lead, start, end), half, faded(theme.NIGHT, 0.75))
        count = int((end - start) * length(lead) * zoom / 7) + 1
        for index in range(count):
            at, (x, y) = _point_and_heading(lead, start + (end - start) * (index + 0.5) / count)
            slant = (-y + x * 0.5, x + y * 0.5)
            ends = (shifted(at, slant, way * half * 0.9) for way in (-1, 1))
            scene.gui.line(scene.on_screen(ends), theirs, 2)
        draw_tick(scene, lead, start, theme.WHITE, half)


def draw_tick(scene: Scene, path: Path, fraction: float, colour: Colour, half: float = 0.4) -> None:
    """A short bar across a path."""
    at, (x, y) = _point_and_heading(path, fraction)
    ends = scene.on_screen(shifted(at, (-y, x), way * half * 1.7) for way in (-1, 1))
    scene.gui.line(ends, theme.NIGHT, 5)
    scene.gui.line(ends, colour, 2.5)


def lead_path(paths: Sequence[Path]) -> Path:
    """One path that stands for a squad's: their middle, or the one nearest to it if they bend."""
    if all(len(path) == 2 for path in paths):
        return centroid([path[0] for path in paths]), centroid([path[1] for path in paths])
    longest = max(map(length, paths))
    going = [path for path in paths if length(path) >= 0.7 * longest]
    middles = [point_at(path, 0.5) for path in paths]
    return min(going, key=lambda path: sum(dist(point_at(path, 0.5), at) for at in middles))


def _draw_band(scene: Scene, path: Path, half: float, colour: Colour) -> None:
    if length(path) > 1e-3:
        for polygon in polygons(shapely.LineString(path).buffer(half, cap_style="flat")):
            outline = shapely.get_coordinates(polygon.exterior).tolist()
            scene.gui.fill_area([scene.on_screen(outline)], colour)


def _point_and_heading(path: Path, fraction: float) -> tuple[Point, Point]:
    before, after = point_at(path, max(fraction - 1e-3, 0)), point_at(path, fraction + 1e-3)
    return point_at(path, fraction), heading(before, after)
