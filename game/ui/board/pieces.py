"""Drawing what stands on the table: objectives, goals, casualties and models."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import dist, tau
from typing import Any

import shapely
from pygame import FRect

from game.engine.display import Link
from game.engine.events import Casualties, Event
from game.engine.mission import Goal
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, heading, polar, shifted
from game.ui.art import sprites
from game.ui.board.placement import rect_at
from game.ui.board.scene import Positions, Scene
from game.ui.board.shapes import Area, Shape, Zones
from game.ui.toolkit import theme
from game.ui.toolkit.theme import mix, side_colour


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
    return [*held, *(area for _, area in _goal_areas(state))]


def mark_objectives(scene: Scene) -> None:
    """Draw each objective's marker, and the name of each goal."""
    state, sheet = scene.state, scene.sheet
    bases = scene.footprints(state.on_table())
    for objective, side in zip(state.mission.objectives, scene.markings.holders, strict=True):
        colour = _held_colour(side)
        centre, size = scene.camera.to_screen(objective.at), max(scene.camera.zoom * 0.5, 8)
        marker = _clear_of(bases, rect_at(centre, (2 * size, 2 * size)))
        scene.occupied.append(marker)
        at = marker.center
        sheet.line((centre, at), colour, 2)
        if not sheet.area.colliderect(marker):
            continue
        sheet.circle(at, size, theme.NIGHT)
        sheet.circle(at, size, colour, 1.5)
        if side:
            ink = mix(colour, theme.WHITE, 0.5)
            sheet.text(side.label[0], at, size * 1.3, ink, bold=True, align=0.5)
        else:
            sheet.icon("rally", at, size * 1.2, colour)
    for side, area in _goal_areas(state):
        _name_goal(scene, area, f"{side.label}'s goal")


def _held_colour(side: Side | None) -> theme.Colour:
    return side_colour(side) if side else theme.GOLD


def _clear_of(bases: Sequence[FRect], marker: FRect) -> FRect:
    """A marker that a model stands on is moved aside, as on a real table, but no further."""
    steps = product(range(9), range(8))
    places = (marker.move(polar((0, 0), far * marker.width / 2, -tau * n / 8)) for far, n in steps)
    return next((place for place in places if place.inflate(-4, -4).collidelist(bases) < 0), marker)


def holding_area(state: State[Any], at: Point) -> shapely.Geometry:
    """The ground from which a place is held (G16)."""
    return state.table.geodesic.area_within(at, state.rules.objective_range)


def goal_shape(state: State[Any], goal: Goal) -> shapely.Geometry | None:
    """The place that a goal names, if it names one."""
    if goal.at:
        return holding_area(state, goal.at)
    outline = goal.edge.band(1, state.board.size) if goal.edge else goal.zone
    return shapely.Polygon(outline) if outline else None


def draw_goal(scene: Scene, goal: Goal, colour: theme.Colour, words: str = "") -> None:
    if area := _goal_area(scene.state, goal, colour):
        scene.paint([area])
        _name_goal(scene, area, words)


def _goal_areas(state: State[Any]) -> Iterator[tuple[Side, Area]]:
    for side in Side:
        for goal in state.mission.forces[side].goals:
            if area := _goal_area(state, goal, side_colour(side)):
                yield side, area


def _goal_area(state: State[Any], goal: Goal, colour: theme.Colour) -> Area | None:
    shape = goal_shape(state, goal)
    return Area(shape, colour, 0.3 if goal.edge else 0.13, is_dashed=True) if shape else None


def _name_goal(scene: Scene, area: Area, words: str) -> None:
    state, (left, top, right, bottom) = scene.state, shapely.bounds(area.shape).tolist()
    (x, y), (_, foot) = scene.on_screen((((left + right) / 2, top), (left, bottom)))
    rect = FRect(x, 0, 0, 0).inflate(scene.sheet.width_of(words, theme.TINY, bold=True) + 14, 20)
    models = scene.on_screen(model.at for unit in state.on_table() for model in unit.models)
    for rect.centery in (y + 14, foot - 14, (y + foot) / 2) * bool(words):
        place = rect.clamp(scene.camera.table_rect)
        clear = place.inflate(scene.camera.zoom * 2, scene.camera.zoom * 2)
        is_free = place.collidelist(scene.occupied) < 0 and not any(map(clear.collidepoint, models))
        if is_free and scene.camera.view.contains(place):
            scene.tag(words, place.center, mix(area.colour, theme.WHITE, 0.45), theme.TINY)
            return


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """Casualties lie where they were hit (G12)."""
    for event in events:
        if isinstance(event, Casualties) and event.fallen:
            unit = scene.state.unit(event.unit)
            for at in event.fallen:
                draw_remains(scene, unit, at)


def draw_remains(scene: Scene, unit: Unit, at: Point, opacity: float = 1) -> None:
    angle = round(at[0] * 37 + at[1] * 61) % 6 * 30  # It looks random, and never changes.
    remains = partial(sprites.remains, unit.side, unit.profile.icon, degrees=angle)
    scene.sprite(unit, remains, [at], 0.8 * opacity)


def draw_units(scene: Scene, moving: Positions) -> None:
    scene.paint(zones(scene, moving))
    draw_models(scene, moving)


def zones(scene: Scene, moving: Positions) -> list[Shape]:
    rings, still = scene.markings.zones, _stationary(scene, moving)
    by_side = (
        Zones(side, tuple(ring for unit in still if unit.side is side for ring in rings[unit.id]))
        for side in Side
    )
    return [each for each in by_side if each.zones]


def _stationary(scene: Scene, moving: Positions) -> list[Unit]:
    return [u for u in scene.state.on_table() if (u.id, u.models[0].number) not in moving]


def draw_models(scene: Scene, moving: Positions) -> None:
    marks, units = scene.markings, scene.state.on_table()
    places = {u.id: [moving.get((u.id, m.number), m.at) for m in u.models] for u in units}
    for unit in _stationary(scene, moving):
        for link in marks.links[unit.id]:
            _draw_link(scene, link, unit)
    for unit in units:
        colour = mix(side_colour(unit.side), theme.NIGHT, 0.25)
        # Where squads mingle, these lines tell whose each model is.
        on_screen = scene.on_screen(places[unit.id])
        for one, other in marks.squad_lines[unit.id]:
            scene.sheet.line((on_screen[one], on_screen[other]), colour, 2)
    for unit in units:
        scene.squad(unit, places[unit.id])


def _draw_link(scene: Scene, link: Link, unit: Unit) -> None:
    """A velocity is dashed and has an open head, so that it is not taken for a shot."""
    (start, end), sheet = scene.on_screen((link.start, link.end)), scene.sheet
    colour, (x, y) = side_colour(unit.side), heading(start, end)
    if not link.arrow:
        sheet.dashes((start, end), mix(colour, theme.WHITE, 0.3), 2, dash=3)
    elif dist(start, end) > (clear := scene.size_of(unit) * 0.65):
        sheet.dashes((end, shifted(start, (x, y), clear)), colour, 1, dash=7)
        neck = shifted(end, (x, y), -7)
        sheet.line((shifted(neck, (-y, x), 4.5), end, shifted(neck, (y, -x), 4.5)), colour, 2)
