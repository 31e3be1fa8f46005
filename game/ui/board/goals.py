"""Marking the sides' goals on the table: exits, places and zones, each with its name (G16, M5)."""

from collections.abc import Iterator

import shapely
from pygame import FRect

from game.engine.mission import Aim, Goal
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.plane import Point, shifted
from game.rules.display import GOAL_ICONS
from game.rules.goals import GoalState, GoalStatus, units_of
from game.ui.board.name_plates import draw_plate
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area
from game.ui.toolkit import theme
from game.ui.toolkit.theme import Colour, side_colour

_OUTWARDS = {Edge.NORTH: (0, -1), Edge.EAST: (1, 0), Edge.SOUTH: (0, 1), Edge.WEST: (-1, 0)}
_SETTLED = {GoalState.SCORED: "check", GoalState.FAILED: "cross"}
_CHEVRON_PITCH = 44  # In layout units, at any zoom.
_SMALL_PLACE = 120  # A plate would hide a place that is narrower.


def holding_area(state: State, at: Point) -> shapely.Geometry:
    """The ground from which a place is held (G16)."""
    return state.table.geodesic.area_within(at, state.rules.objective_range)


def goal_areas(state: State) -> Iterator[tuple[Side, Goal, Area]]:
    for side in Side:
        for goal in state.mission.forces[side].goals:
            if area := _goal_area(state, goal, side_colour(side)):
                yield side, goal, area


def mark_goals(scene: Scene) -> None:
    """A goal with no name of its own is called by its side, once for each place."""
    named = set()
    for side, goal, area in goal_areas(scene.state):
        words = goal.name or f"{side.label}'s {'exit' if goal.edge else 'goal'}"
        if (words, area) not in named:
            named.add((words, area))
            status = scene.markings.goal_status(side, goal) if goal.name else None
            _mark(scene, goal, area, words, status, side if goal.name else None)


def name_unit_goals(scene: Scene) -> None:
    """A named goal that is about certain units, and no place, is named beside one's label."""
    state = scene.state
    for side in Side:
        for goal in state.mission.forces[side].goals:
            if not (goal.name and goal.unit and goal.aim in (Aim.DESTROY, Aim.SURVIVE)):
                continue
            status = scene.markings.goal_status(side, goal)
            units = [unit for unit in units_of(state, side, goal) if unit.on_table]
            about = GOAL_ICONS[goal.aim], goal.name, side_colour(side), _tally(status)
            for subject in _labels_or_models(scene, units if status.state not in _SETTLED else []):
                if draw_plate(scene, subject.inflate(4, 4), *about, is_optional=True, side=side):
                    break


def draw_goal(scene: Scene, goal: Goal, colour: Colour, words: str = "") -> None:
    if area := _goal_area(scene.state, goal, colour):
        scene.paint([area])
        _mark(scene, goal, area, words)


def _labels_or_models(scene: Scene, units: list[Unit]) -> Iterator[FRect]:
    yield from (scene.labels[unit.id] for unit in units if unit.id in scene.labels)
    for models in (scene.footprints([unit]) for unit in units):
        yield models[0].unionall(models)


def _goal_area(state: State, goal: Goal, colour: Colour) -> Area | None:
    """None for a goal that names no place."""
    outline = goal.edge.band(1, state.board.size) if goal.edge else goal.zone
    shape = holding_area(state, goal.at) if goal.at else shapely.Polygon(outline)
    return Area(shape, colour, 0.3 if goal.edge else 0.13, is_dashed=True) if shape else None


def _mark(
    scene: Scene,
    goal: Goal,
    area: Area,
    words: str,
    status: GoalStatus | None = None,
    side: Side | None = None,
) -> None:
    rect = scene.bounds_of(area.shape)
    if goal.edge:
        _draw_chevrons(scene, rect, _OUTWARDS[goal.edge], area.colour)
    is_inside = not goal.at or rect.width > _SMALL_PLACE
    if words:
        icon = _SETTLED.get(status.state, "") if status else ""
        about = icon or GOAL_ICONS[goal.aim], words, area.colour, _tally(status) if status else ""
        draw_plate(scene, rect, *about, is_inside=is_inside, side=side)


def _tally(status: GoalStatus) -> str:
    return f"{status.tally}/{status.needed}" if status.needed > 1 else ""


def _draw_chevrons(scene: Scene, band: FRect, way: Point, colour: Colour) -> None:
    """They point off the table, so that an exit is not told by its colour alone."""
    along, ink = (abs(way[1]), abs(way[0])), theme.mix(colour, theme.WHITE, 0.55)
    size = min(max(min(band.size) * 0.3, 3), 8)
    half = int((max(band.size) / 2 - 2 * size) / _CHEVRON_PITCH)
    for step in range(-half, half + 1):
        at = shifted(band.center, along, step * _CHEVRON_PITCH)
        if scene.gui.area.collidepoint(at):
            back, tip = shifted(at, way, -size / 2), shifted(at, way, size / 2)
            points = shifted(back, along, size * 1.3), tip, shifted(back, along, -size * 1.3)
            scene.gui.line(points, ink, 2)
