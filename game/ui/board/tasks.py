"""Marking tasks on the table: each one's marker, its reach, its name and its progress (M4)."""

from functools import lru_cache

import shapely

from game.engine.mission import TASK_RANGE, Task
from game.engine.state import State
from game.geometry.board import Board
from game.geometry.joining import shape_of
from game.geometry.plane import Point
from game.reports.task_summary import task_progress, task_sides
from game.rules.missions.tasks import done_by
from game.ui.board.name_plates import draw_plate, marker_place
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area
from game.ui.toolkit import theme

_SUBJECT = 6  # Inches from a task within which its plate keeps off its piece.


def task_areas(state: State) -> list[Area]:
    """The ground that a base must touch, of each task that is still to be done."""
    within = state.table.geodesic.area_within
    return [
        Area(within(task.at, TASK_RANGE), _colour(state, task), 0.22, width=1.5)
        for task in state.mission.tasks
        if not done_by(state, task)
    ]


def draw_task_markers(scene: Scene) -> None:
    """A square, where an objective's is round. One that is done has a tick."""
    gui, state = scene.gui, scene.state
    for task in state.mission.tasks:
        colour, radius = _colour(state, task), min(max(scene.camera.zoom * 0.45, 8), 16)
        marker = marker_place(scene, task.at, radius)
        scene.occupied.append(marker)
        scene.task_marks[task.name] = [marker]
        if gui.area.colliderect(marker):
            gui.line((scene.camera.to_screen(task.at), marker.center), colour, 2)
            gui.box(marker, theme.NIGHT, 3, colour)
            icon = "check" if done_by(state, task) else "task"
            gui.icon(icon, marker.center, radius * 1.4, theme.mix(colour, theme.WHITE, 0.4))


def name_tasks(scene: Scene) -> None:
    state = scene.state
    for task in state.mission.tasks:
        marks, reach = scene.task_marks[task.name], 2 * TASK_RANGE * scene.camera.zoom
        tally = "done" if done_by(state, task) else task_progress(state, task, "/")
        subject = marks[0].inflate([max(min(reach, 60) - marks[0].width, 0) + 6] * 2)
        pieces = [scene.bounds_of(each).inflate(4, 4) for each in _pieces_at(state.board, task.at)]
        colour = _colour(state, task)
        if plate := draw_plate(scene, subject, "", task.name, colour, tally, keeps_off=pieces):
            marks.append(plate)


@lru_cache(maxsize=16)
def _pieces_at(board: Board, at: Point) -> list[shapely.Geometry]:
    """What a task there is probably about: the near parts of the named pieces beside it."""
    spot = shapely.Point(at)
    shapes = (shape_of(each) for each in board.terrain if each.name and not each.absent)
    near = (each for each in shapes if each.dwithin(spot, 2 * TASK_RANGE))
    return [each & spot.buffer(_SUBJECT).envelope for each in near]


def _colour(state: State, task: Task) -> theme.Colour:
    if done_by(state, task):
        return theme.DIM
    sides = task_sides(state, task)
    return theme.side_colour(sides[0]) if len(sides) == 1 else theme.GOLD
