"""What stands on the table: objectives, goals, the fallen and the models."""

from cmath import rect as polar
from collections.abc import Iterable, Sequence
from itertools import product
from math import dist, tau

import shapely
from pygame import FRect

from game.engine.display import Link
from game.engine.events import Casualties, Event
from game.engine.mission import Goal
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.plane import Point, heading, shifted
from game.ui import theme
from game.ui.art import sprites
from game.ui.board.labels import Positions, footprints
from game.ui.board.markings import Markings
from game.ui.board.scene import Scene, ring_shape
from game.ui.board.zones import draw_zones
from game.ui.theme import mix, side_colour


def draw_objectives(scene: Scene) -> None:
    state, sheet = scene.state, scene.sheet
    holders = Markings.of(scene.ruleset, state).holders
    bases = [rect for unit in state.on_table() for rect in footprints(scene, unit, {})]
    for objective, side in zip(state.mission.objectives, holders, strict=True):
        colour = side_colour(side) if side else theme.GOLD
        scene.area(ring_shape((objective.at,), state.rules.objective_range), colour, 0.09)
        centre, size = scene.camera.to_screen(objective.at), max(scene.camera.zoom * 0.5, 8)
        marker = _clear_of(bases, FRect(centre, (0, 0)).inflate(2 * size, 2 * size))
        scene.occupied.append(marker)
        at = marker.center
        sheet.line((centre, at), colour, 2)
        sheet.circle(at, size, theme.NIGHT)
        sheet.circle(at, size, colour, 1.5)
        if side:
            ink = mix(colour, theme.WHITE, 0.5)
            sheet.text(side.label[0], at, size * 1.3, ink, bold=True, align=0.5)
        else:
            sheet.icon("rally", at, size * 1.2, colour)
    for side in Side:
        for goal in state.mission.forces[side].goals:
            draw_goal(scene, goal, side_colour(side), f"{side.label}'s goal")


def _clear_of(bases: Sequence[FRect], marker: FRect) -> FRect:
    """A marker that a model stands on is moved aside, as on a real table, but no further."""
    ways = (polar(step * marker.width / 2, -tau * n / 8) for step, n in product(range(9), range(8)))
    places = (marker.move(way.real, way.imag) for way in ways)
    return next((place for place in places if place.inflate(-4, -4).collidelist(bases) < 0), marker)


def goal_shape(goal: Goal, size: Point, reach: float) -> shapely.Geometry | None:
    """The place that a goal names, if it names one."""
    if goal.at:
        return ring_shape((goal.at,), reach)
    outline = goal.edge.band(1, size) if goal.edge else goal.zone
    return shapely.Polygon(outline) if outline else None


def draw_goal(scene: Scene, goal: Goal, colour: theme.Colour, words: str = "") -> None:
    state = scene.state
    if not (shape := goal_shape(goal, state.board.size, state.rules.objective_range)):
        return
    scene.area(shape, colour, 0.3 if goal.edge else 0.13, is_dashed=True)
    left, top, right, bottom = shapely.bounds(shape).tolist()
    (x, y), (_, foot) = scene.on_screen((((left + right) / 2, top), (left, bottom)))
    rect = FRect(x, 0, 0, 0).inflate(scene.sheet.width_of(words, theme.TINY, bold=True) + 14, 20)
    models = scene.on_screen(model.at for unit in state.on_table() for model in unit.models)
    for rect.centery in (y + 14, foot - 14, (y + foot) / 2) * bool(words):
        place = rect.clamp(scene.camera.table_rect)
        clear = place.inflate(scene.camera.zoom * 2, scene.camera.zoom * 2)
        is_free = place.collidelist(scene.occupied) < 0 and not any(map(clear.collidepoint, models))
        if is_free and scene.camera.view.contains(place):
            scene.tag(words, place.center, mix(colour, theme.WHITE, 0.45), theme.TINY)
            return


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """Casualties lie where they were hit (G12)."""
    for event in events:
        if isinstance(event, Casualties) and event.fallen:
            unit = scene.state.unit(event.unit)
            for at in event.fallen:
                draw_remains(scene, unit, at)


def draw_remains(scene: Scene, unit: Unit, at: Point, opacity: float = 1) -> None:
    size, lie = scene.sheet.px(scene.size_of(unit)), round(at[0] * 37 + at[1] * 61) % 6 * 30
    picture = sprites.remains(unit.side, unit.profile.icon, size, lie)
    scene.sheet.stamp(picture, scene.camera.to_screen(at), 0.8 * opacity)


def draw_units(scene: Scene, moving: Positions) -> None:
    marks, units = Markings.of(scene.ruleset, scene.state), scene.state.on_table()
    places = {u.id: [moving.get((u.id, m.number), m.at) for m in u.models] for u in units}
    still = [unit for unit in units if (unit.id, unit.models[0].number) not in moving]
    draw_zones(scene, tuple((unit.side, ring) for unit in still for ring in marks.rings[unit.id]))
    for unit in still:
        for link in marks.links[unit.id]:
            _draw_link(scene, link, unit)
    for unit in units:
        colour = side_colour(unit.side)
        # Where squads mingle, these lines tell whose each model is.
        on_screen = scene.on_screen(places[unit.id])
        for one, other in marks.ties[unit.id]:
            scene.sheet.line((on_screen[one], on_screen[other]), mix(colour, theme.NIGHT, 0.25), 2)
    for unit in units:
        for index, model in reversed(list(enumerate(unit.models))):
            at = places[unit.id][index]
            scene.model(unit, at, is_leader=index == 0 and unit.strength > 1)
            scene.wounds(unit, model.wounds, at)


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
