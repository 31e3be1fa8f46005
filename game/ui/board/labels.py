"""Drawing each unit's label, with its name and tokens, and the scene's callouts."""

from collections.abc import Collection, Sequence
from itertools import chain

from pygame import FRect

from game.engine.display import Token, Tone
from game.engine.units import Unit
from game.geometry.plane import heading, shifted
from game.ui.board.label_placement import (
    LabelRequest,
    PlacedLabel,
    box_of,
    nearest_in,
    place_labels,
)
from game.ui.board.last_seen import draw_marker_label, marker_label_request, marker_rect
from game.ui.board.scene import Scene
from game.ui.board.units import Moving
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import TINY, faded, mix, side_colour

_HEIGHT, _WIDEST_NAME = 18, 130
_CORNERS = {Tone.PLAIN: 4, Tone.GOOD: 9, Tone.WARNING: 0, Tone.BAD: 4}


def token_width(canvas: Canvas, token: Token) -> float:
    has_both = token.text and token.icon != "die"
    return _HEIGHT + (canvas.width_of(token.text, TINY, bold=True) + 3 if has_both else 0)


def draw_token(canvas: Canvas, token: Token, left: float, middle: float) -> None:
    """Tones differ without colour: a good token is round, a warning square, a bad one dark."""
    rect = FRect(left, middle - _HEIGHT / 2, token_width(canvas, token), _HEIGHT)
    fill: theme.Colour = theme.TONES[token.tone]
    ink: theme.Colour = theme.NIGHT
    if token.tone is Tone.BAD:
        fill, ink = mix(theme.NIGHT, theme.VERMILION, 0.22), mix(fill, theme.WHITE, 0.45)
    canvas.box(rect, fill, _CORNERS[token.tone], ink)
    if token.icon != "die":
        canvas.icon(token.icon, (left + _HEIGHT / 2, middle), 13, ink)
    if token.text:
        at = rect.center if token.icon == "die" else ((left + _HEIGHT + rect.right) / 2 - 3, middle)
        canvas.text(token.text, at, TINY, ink, bold=True, align=0.5)


def draw_labels(
    scene: Scene, moving: Moving, named: Collection[str], ready: Collection[str]
) -> None:
    """Units not in `named` show only tokens. Moving ones have no label, so that none jumps."""
    marks, view = scene.markings, scene.camera.viewport
    units = sorted(scene.state.on_table(), key=lambda unit: unit.id not in ready)
    for link in (link for each in marks.links.values() for link in each):
        scene.lines.append((scene.camera.to_screen(link.start), scene.camera.to_screen(link.end)))
    covered = {unit.id: scene.footprints([moving.get(unit.id, unit)]) for unit in units}
    bases = [*chain.from_iterable(covered.values())]
    bases += (marker_rect(scene, each) for each in marks.last_seen)
    _draw_callouts(scene, bases, are_optional=False)
    requests = []
    for unit in units:
        models = scene.footprints([unit]) if unit.id in moving else covered[unit.id]
        tokens = _tokens_width(scene.gui, marks.tokens[unit.id])
        widths = (_name_width(scene.gui, unit) + tokens, tokens)[unit.id not in named :]
        is_shown = unit.id not in moving and view.collidelist(models) >= 0
        widths = tuple(filter(None, widths)) if is_shown else ()
        requests.append(LabelRequest(tuple(map(box_of, models)), widths))
    requests += (marker_label_request(scene, each) for each in marks.last_seen)
    obstacles = tuple(map(box_of, (*scene.occupied, *scene.wrecks())))
    places = place_labels(tuple(requests), _HEIGHT, obstacles, tuple(scene.lines), box_of(view))

    passing = [rect for unit in moving for rect in covered.get(unit, ())]
    shown = [
        (unit, placed)
        for unit, placed in zip(units, places[: len(units)], strict=True)
        if placed and placed.rect.collidelist(passing) < 0
    ]
    for marker, placed in zip(marks.last_seen, places[len(units) :], strict=True):
        if placed:
            draw_marker_label(scene, marker, placed)
            scene.occupied.append(placed.rect)
    for unit, placed in shown:
        _draw_leader_line(scene, unit, placed)
    for unit, placed in shown:
        _draw_label(scene.gui, placed.rect, unit, marks.tokens[unit.id], unit.id in ready)
    scene.labels = {unit.id: placed.rect for unit, placed in shown}
    scene.occupied += scene.labels.values()
    _draw_callouts(scene, bases, are_optional=True)


def _draw_callouts(scene: Scene, bases: Sequence[FRect], are_optional: bool) -> None:
    for callout in (each for each in scene.callouts if each.is_optional == are_optional):
        if rect := callout.place([*bases, *scene.occupied], scene.lines):
            scene.tag(callout.text, rect.center, callout.colour, callout.size)


def _name_width(canvas: Canvas, unit: Unit) -> float:
    return min(canvas.width_of(unit.name, TINY, bold=True), _WIDEST_NAME) + 12


def _tokens_width(canvas: Canvas, tokens: Sequence[Token]) -> float:
    return sum(token_width(canvas, token) + 1 for token in tokens)


def _draw_leader_line(scene: Scene, unit: Unit, placed: PlacedLabel) -> None:
    middle = placed.model.center
    start = nearest_in(placed.rect.inflate(-6, -6), middle)
    ends = start, shifted(middle, heading(middle, start), placed.model.width / 2 - 2.5)
    scene.gui.line(ends, theme.NIGHT, 3)
    scene.gui.line(ends, mix(side_colour(unit.side), theme.WHITE, 0.45), 1)


def _draw_label(
    canvas: Canvas, rect: FRect, unit: Unit, tokens: Sequence[Token], is_ready: bool
) -> None:
    words = rect.width - _tokens_width(canvas, tokens)
    if words > 1:
        colour, plate = side_colour(unit.side), FRect(rect.topleft, (words, _HEIGHT))
        fill = colour if is_ready else faded(theme.NIGHT, 0.86)
        canvas.box(plate, fill, 4, theme.NIGHT if is_ready else mix(colour, theme.NIGHT, 0.55))
        ink = theme.NIGHT if is_ready else mix(colour, theme.WHITE, 0.45)
        canvas.text(unit.name, plate.center, TINY, ink, bold=True, align=0.5, room=words - 10)
    left = rect.left + words + 1
    for token in tokens:
        draw_token(canvas, token, left, rect.centery)
        left += token_width(canvas, token) + 1
