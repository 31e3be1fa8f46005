"""What stands on the table: objectives, the fallen, models, and each unit's name and tokens."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import dist

import shapely
from pygame import FRect

from game.engine.display import Token
from game.engine.events import Casualties, Event
from game.engine.mission import Goal
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.common.objectives import holder
from game.ui import theme
from game.ui.board.scene import Scene, ring_shape
from game.ui.canvas import Canvas
from game.ui.theme import TINY, faded, mix, side_colour

Positions = Mapping[tuple[str, int], Point]

_ROW = 18


def draw_objectives(scene: Scene) -> None:
    state, sheet = scene.state, scene.sheet
    for objective in state.mission.objectives:
        side = holder(state, objective.at)
        colour = side_colour(side) if side else theme.GOLD
        scene.area(ring_shape((objective.at,), state.rules.objective_range), colour, 0.09)
        at, size = scene.camera.to_screen(objective.at), max(scene.camera.zoom * 0.5, 8)
        scene.occupy(objective.at, 2 * size)
        sheet.circle(at, size, theme.NIGHT)
        sheet.circle(at, size, colour, 1.5)
        if side:
            sheet.text(side.label[0], at, size * 1.2, colour, bold=True, align=0.5)
        else:
            sheet.icon("rally", at, size * 1.2, colour)
    for side in Side:
        for goal in state.mission.forces[side].goals:
            draw_goal(scene, goal, side_colour(side))


def draw_goal(scene: Scene, goal: Goal, colour: theme.Colour) -> None:
    """The place that a goal names, if it names one."""
    if goal.edge:
        scene.area(shapely.Polygon(goal.edge.band(1, scene.state.board.size)), colour, 0.3)
    elif goal.at:
        scene.area(ring_shape((goal.at,), scene.state.rules.objective_range), colour, 0.2)
    elif goal.zone:
        scene.area(shapely.Polygon(goal.zone), colour, 0.2)


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """Casualties lie where they were hit (G12)."""
    size = max(scene.camera.zoom * 0.55, 7)
    for event in events:
        if isinstance(event, Casualties):
            for at in scene.on_screen(event.fallen):
                scene.sheet.icon("cross", at, size, mix(side_colour(event.side), theme.NIGHT, 0.5))


def draw_units(scene: Scene, moving: Positions) -> None:
    for unit in scene.state.on_table():
        colour = mix(side_colour(unit.side), theme.NIGHT, 0.3)
        for ring in scene.ruleset.rings(scene.state, unit):
            if ring.always and (unit.id, unit.models[0].number) not in moving:
                # A crowd of zones would be a tangle, so they are drawn quietly.
                scene.ring(ring, mix(colour, theme.NIGHT, 0.45 * ring.trigger), is_labelled=False)
        for link in scene.ruleset.links(scene.state, unit):
            start, end = scene.on_screen((link.start, link.end))
            if not link.arrow:
                scene.sheet.dashes((start, end), mix(colour, theme.WHITE, 0.5), 2, dash=3)
            elif dist(start, end) > 4 and (unit.id, unit.models[0].number) not in moving:
                scene.sheet.arrow(start, end, side_colour(unit.side))
    for unit in scene.state.on_table():
        for index, model in reversed(list(enumerate(unit.models))):
            at = moving.get((unit.id, model.number), model.at)
            scene.model(unit, at, is_leader=index == 0 and unit.strength > 1)
            if unit.profile.wounds > 1:
                _wounds(scene, unit, model.wounds, at)


def _wounds(scene: Scene, unit: Unit, left: int, at: Point) -> None:
    (x, y), size, full = scene.camera.to_screen(at), scene.size_of(unit), unit.profile.wounds
    bar = FRect(x - size * 0.55, y + size * 0.62, size * 1.1, 5)
    scene.sheet.box(bar.inflate(2, 2), theme.NIGHT)
    for index in range(full):
        pip = FRect(bar.left + bar.width * index / full, bar.top, bar.width / full - 1, bar.height)
        scene.sheet.box(pip, theme.GOOD if index < left else theme.LINE)


def token_width(canvas: Canvas, token: Token) -> float:
    is_die = token.icon == "die"
    return _ROW + (
        canvas.width_of(token.text, TINY, bold=True) + 3 if token.text and not is_die else 0
    )


def draw_token(canvas: Canvas, token: Token, left: float, middle: float) -> None:
    rect = FRect(left, middle - _ROW / 2, token_width(canvas, token), _ROW)
    canvas.box(rect, theme.TONES[token.tone], 4, theme.NIGHT)
    if token.icon != "die":
        canvas.icon(token.icon, (left + _ROW / 2, middle), 13, theme.NIGHT)
    if token.text:
        at = rect.center if token.icon == "die" else ((left + _ROW + rect.right) / 2 - 3, middle)
        canvas.text(token.text, at, TINY, theme.NIGHT, bold=True, align=0.5)


def draw_labels(
    scene: Scene, moving: Positions, named: Collection[str], ready: Collection[str]
) -> None:
    """Each goes in the first place round its unit where it covers no model and no other label."""
    sheet, spots = scene.sheet, {}
    for unit in scene.state.on_table():
        size = scene.size_of(unit) + 4 + 12 * (unit.profile.wounds > 1)
        places = scene.on_screen(
            moving.get((unit.id, each.number), each.at) for each in unit.models
        )
        spots[unit.id] = [FRect(x - size / 2, y - size / 2, size, size) for x, y in places]
    taken = scene.occupied + [spot for each in spots.values() for spot in each]
    for unit in scene.state.on_table():
        outline = spots[unit.id][0].unionall(spots[unit.id])
        if not outline.colliderect(scene.camera.view):
            continue
        tokens = scene.ruleset.tokens(scene.state, unit)
        tokens_width = sum(token_width(sheet, token) + 1 for token in tokens)
        name_width = min(sheet.width_of(unit.name, TINY, bold=True), 130) + 12
        for words in (name_width, 0) if unit.id in named else (0,):
            rect = _free_place(outline, words + tokens_width, taken, scene.camera.view)
            if rect and rect.width:
                taken.append(rect.inflate(2, 2))
                _label(sheet, rect, unit, words, tokens, unit.id in ready)
                break


def _label(
    canvas: Canvas, rect: FRect, unit: Unit, words: float, tokens: Sequence[Token], is_ready: bool
) -> None:
    if words:
        colour, plate = side_colour(unit.side), FRect(rect.topleft, (words, _ROW))
        canvas.box(plate, colour if is_ready else faded(theme.NIGHT, 0.8), 4)
        ink = theme.NIGHT if is_ready else mix(colour, theme.WHITE, 0.45)
        canvas.text(unit.name, plate.center, TINY, ink, bold=True, align=0.5, room=words - 10)
    left = rect.left + words + 1
    for token in tokens:
        draw_token(canvas, token, left, rect.centery)
        left += token_width(canvas, token) + 1


def _free_place(unit: FRect, width: float, taken: list[FRect], view: FRect) -> FRect | None:
    for away in (1, 12):
        below, above = unit.bottom + away, unit.top - away - _ROW
        lefts = (unit.centerx - width / 2, unit.left, unit.right - width)
        corners = [(left, top) for left in lefts for top in (below, above)]
        for top in (unit.centery - _ROW / 2, unit.top, unit.bottom - _ROW):
            corners += [(unit.right + away, top), (unit.left - away - width, top)]
        for corner in corners:
            rect = FRect(corner, (width, _ROW)).clamp(view)
            if rect.collidelist(taken) < 0:
                return rect
    return None
