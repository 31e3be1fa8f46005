"""Drawing objectives and goals: their areas, markers and names."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import tau

import shapely
from pygame import FRect

from game.engine.mission import Goal
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import Point, polar
from game.rules.display import unknown_units
from game.ui.board.label_placement import rect_at
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape
from game.ui.toolkit import theme
from game.ui.toolkit.theme import mix, side_colour

_SLIVER = 0.02  # Inches.


def draw_objectives(scene: Scene) -> None:
    scene.paint(objective_areas(scene))
    mark_objectives(scene)


def objective_areas(scene: Scene) -> list[Shape]:
    """The tinted areas of the objectives and of the goals."""
    state, holders = scene.state, scene.markings.holders
    held = [
        Area(holding_area(state, each.at), _held_colour(side), 0.09)
        for each, side in zip(state.mission.objectives, holders, strict=True)
    ]
    return [*held, *(area for *_, area in goal_areas(state))]


def mark_objectives(scene: Scene) -> None:
    """Draw each objective's marker, and the name of each goal."""
    state, gui = scene.state, scene.gui
    bases = scene.footprints(state.on_table())
    for objective, side in zip(state.mission.objectives, scene.markings.holders, strict=True):
        colour = _held_colour(side)
        centre, size = scene.camera.to_screen(objective.at), max(scene.camera.zoom * 0.5, 8)
        marker = _clear_of(bases, rect_at(centre, (2 * size, 2 * size)))
        scene.occupied.append(marker)
        at = marker.center
        gui.line((centre, at), colour, 2)
        if not gui.area.colliderect(marker):
            continue
        gui.circle(at, size, theme.NIGHT)
        gui.circle(at, size, colour, 1.5)
        if side:
            ink, doubt = mix(colour, theme.WHITE, 0.5), "?" * is_in_doubt(scene, objective.at, side)
            letters = size * (1.1 if doubt else 1.3)
            gui.text(side.label[0] + doubt, at, letters, ink, bold=True, align=0.5)
        else:
            gui.icon("rally", at, size * 1.2, colour)
    for side, _, area in goal_areas(state):
        _name_goal(scene, area, f"{side.label}'s goal")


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


def _clear_of(bases: Sequence[FRect], marker: FRect) -> FRect:
    """A marker that a model stands on is moved aside, as on a real table, but no further."""
    steps = product(range(9), range(8))
    places = (marker.move(polar((0, 0), far * marker.width / 2, -tau * n / 8)) for far, n in steps)
    return next((place for place in places if place.inflate(-4, -4).collidelist(bases) < 0), marker)


def holding_area(state: State, at: Point) -> shapely.Geometry:
    """The ground from which a place is held (G16)."""
    return state.table.geodesic.area_within(at, state.rules.objective_range)


def draw_goal(scene: Scene, goal: Goal, colour: theme.Colour, words: str = "") -> None:
    if area := _goal_area(scene.state, goal, colour):
        scene.paint([area])
        _name_goal(scene, area, words)


def goal_areas(state: State) -> Iterator[tuple[Side, Goal, Area]]:
    for side in Side:
        for goal in state.mission.forces[side].goals:
            if area := _goal_area(state, goal, side_colour(side)):
                yield side, goal, area


def _goal_area(state: State, goal: Goal, colour: theme.Colour) -> Area | None:
    """None for a goal that names no place."""
    outline = goal.edge.band(1, state.board.size) if goal.edge else goal.zone
    shape = holding_area(state, goal.at) if goal.at else shapely.Polygon(outline)
    return Area(shape, colour, 0.3 if goal.edge else 0.13, is_dashed=True) if shape else None


def _name_goal(scene: Scene, area: Area, words: str) -> None:
    state, (left, top, right, bottom) = scene.state, shapely.bounds(area.shape).tolist()
    (x, y), (_, foot) = scene.on_screen((((left + right) / 2, top), (left, bottom)))
    rect = FRect(x, 0, 0, 0).inflate(scene.gui.width_of(words, theme.TINY, bold=True) + 14, 20)
    models = scene.on_screen(model.at for unit in state.on_table() for model in unit.models)
    for rect.centery in (y + 14, foot - 14, (y + foot) / 2) * bool(words):
        place = rect.clamp(scene.camera.table_rect)
        clear = place.inflate(scene.camera.zoom * 2, scene.camera.zoom * 2)
        is_free = place.collidelist(scene.occupied) < 0 and not any(map(clear.collidepoint, models))
        if is_free and scene.camera.viewport.contains(place):
            scene.tag(words, place.center, mix(area.colour, theme.WHITE, 0.45), theme.TINY)
            return
