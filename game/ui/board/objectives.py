"""Drawing what a battle is fought for: its objectives, with the goals and the tasks."""

from functools import lru_cache

import shapely

from game.engine.sides import Side
from game.geometry.plane import Point
from game.rules.display import unknown_units
from game.ui.board.goals import goal_areas, holding_area, mark_goals
from game.ui.board.name_plates import keep_doors_clear, marker_place
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape
from game.ui.board.tasks import draw_task_markers, name_tasks, task_areas
from game.ui.toolkit import theme
from game.ui.toolkit.side_mark import draw_side_mark
from game.ui.toolkit.theme import mix, side_colour

_SLIVER = 0.02  # Inches.


def draw_objectives(scene: Scene) -> None:
    scene.paint(objective_areas(scene))
    mark_objectives(scene)


def objective_areas(scene: Scene) -> list[Shape]:
    """The tinted areas of the objectives, the goals and the tasks."""
    state, holders = scene.state, scene.markings.holders
    held = [
        Area(holding_area(state, each.at), _held_colour(side), 0.09)
        for each, side in zip(state.mission.objectives, holders, strict=True)
    ]
    return [*held, *(area for *_, area in goal_areas(state)), *task_areas(state)]


def mark_objectives(scene: Scene) -> None:
    """The markers come first, so that the names keep clear of them."""
    state, gui = scene.state, scene.gui
    for objective, side in zip(state.mission.objectives, scene.markings.holders, strict=True):
        colour = _held_colour(side)
        centre, size = scene.camera.to_screen(objective.at), max(scene.camera.zoom * 0.5, 8)
        marker = marker_place(scene, objective.at, size)
        scene.occupied.append(marker)
        at = marker.center
        gui.line((centre, at), colour, 2)
        if not gui.area.colliderect(marker):
            continue
        gui.circle(at, size, theme.NIGHT)
        if side:
            draw_side_mark(gui, side, at, size * 2 + 2)
            gui.circle(at, size * 0.55, theme.NIGHT)
            ink = mix(colour, theme.WHITE, 0.5)
            if is_in_doubt(scene, objective.at, side):
                gui.text("?", at, size * 1.3, ink, bold=True, align=0.5)
            else:
                gui.icon("rally", at, size, ink)
        else:
            gui.circle(at, size, colour, 1.5)
            gui.icon("rally", at, size * 1.2, colour)
    keep_doors_clear(scene)
    draw_task_markers(scene)
    mark_goals(scene)
    name_tasks(scene)


def is_in_doubt(scene: Scene, at: Point, holder: Side | None) -> bool:
    """Whether an enemy that the viewer does not know could be contesting a place (F3, F4)."""
    if not (holder and (unknown := unknown_units(scene.state, holder.other))):
        return False
    if scene.lit is None or not scene.shows_fog or any(each.hidden for each in unknown):
        return True
    return not _is_all_lit(holding_area(scene.state, at), scene.lit)


@lru_cache(maxsize=16)
def _is_all_lit(area: shapely.Geometry, lit: shapely.Geometry) -> bool:
    """Slivers along the walls do not count."""
    return bool(shapely.buffer(shapely.difference(area, lit), -_SLIVER).is_empty)


def _held_colour(side: Side | None) -> theme.Colour:
    return side_colour(side) if side else theme.GOLD
