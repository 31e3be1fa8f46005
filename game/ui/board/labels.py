"""The words on the table: each unit's name and tokens, tied to its nearest model, and the notes."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from pygame import FRect

from game.engine.display import Token, Tone
from game.engine.units import Unit
from game.geometry.plane import Point, heading, shifted
from game.ui.art import sprites
from game.ui.board.markings import Markings
from game.ui.board.placement import Placed, Wanted, box_of, nearest_in, place_labels
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import TINY, faded, mix, side_colour

Positions = Mapping[tuple[str, int], Point]

_ROW, _LONGEST = 18, 130
_CORNERS = {Tone.PLAIN: 4, Tone.GOOD: 9, Tone.WARNING: 0, Tone.BAD: 4}


def token_width(canvas: Canvas, token: Token) -> float:
    has_both = token.text and token.icon != "die"
    return _ROW + (canvas.width_of(token.text, TINY, bold=True) + 3 if has_both else 0)


def draw_token(canvas: Canvas, token: Token, left: float, middle: float) -> None:
    """Its tone has a shape too: a good one is round, a warning square, and a bad one dark."""
    rect = FRect(left, middle - _ROW / 2, token_width(canvas, token), _ROW)
    fill: theme.Colour = theme.TONES[token.tone]
    ink: theme.Colour = theme.NIGHT
    if token.tone is Tone.BAD:
        fill, ink = mix(theme.NIGHT, theme.VERMILION, 0.22), mix(fill, theme.WHITE, 0.45)
    canvas.box(rect, fill, _CORNERS[token.tone], ink)
    if token.icon != "die":
        canvas.icon(token.icon, (left + _ROW / 2, middle), 13, ink)
    if token.text:
        at = rect.center if token.icon == "die" else ((left + _ROW + rect.right) / 2 - 3, middle)
        canvas.text(token.text, at, TINY, ink, bold=True, align=0.5)


def _outer_radius(scene: Scene, unit: Unit) -> float:
    """Of all that is drawn for a model: a ship's ring, or the wounds round a base."""
    is_wide = unit.profile.icon in sprites.SHIPS or unit.profile.wounds > 1
    return scene.size_of(unit) / 2 * (sprites.BASE_MARGIN if is_wide else 1)


def footprints(scene: Scene, unit: Unit, moving: Positions) -> list[FRect]:
    """What each model covers on the screen, with its halo."""
    size = 2 * _outer_radius(scene, unit) + 5
    places = (moving.get((unit.id, model.number), model.at) for model in unit.models)
    return [FRect(x - size / 2, y - size / 2, size, size) for x, y in scene.on_screen(places)]


def draw_labels(
    scene: Scene, moving: Positions, named: Collection[str], ready: Collection[str]
) -> None:
    """Units that are moving have none, so that no label jumps about."""
    marks, view = Markings.of(scene.ruleset, scene.state), scene.camera.view
    movers = {unit for unit, _ in moving}
    units = sorted(scene.state.on_table(), key=lambda unit: unit.id not in ready)
    for link in (link for each in marks.links.values() for link in each):
        scene.lines.append((scene.camera.to_screen(link.start), scene.camera.to_screen(link.end)))
    covered = {unit.id: footprints(scene, unit, moving) for unit in units}
    bases = [*chain.from_iterable(covered.values())]
    _draw_notes(scene, bases, are_optional=False)
    wanted = []
    for unit in units:
        models = footprints(scene, unit, {}) if unit.id in movers else covered[unit.id]
        tokens = _tokens_width(scene.sheet, marks.tokens[unit.id])
        widths = (_name_width(scene.sheet, unit) + tokens, tokens)[unit.id not in named :]
        is_shown = unit.id not in movers and view.collidelist(models) >= 0
        wanted.append(Wanted(tuple(map(box_of, models)), tuple(filter(None, widths * is_shown))))
    obstacles = tuple(map(box_of, scene.occupied))
    places = place_labels(tuple(wanted), _ROW, obstacles, tuple(scene.lines), box_of(view))

    passing = [rect for unit in movers for rect in covered.get(unit, ())]
    shown = [
        (unit, placed)
        for unit, placed in zip(units, places, strict=True)
        if placed and placed.rect.collidelist(passing) < 0
    ]
    for unit, placed in shown:
        _draw_tie(scene, unit, placed)
    for unit, placed in shown:
        _draw_label(scene.sheet, placed.rect, unit, marks.tokens[unit.id], unit.id in ready)
    scene.occupied += [placed.rect for _, placed in shown]
    _draw_notes(scene, bases, are_optional=True)


def _draw_notes(scene: Scene, bases: Sequence[FRect], are_optional: bool) -> None:
    for note in (each for each in scene.notes if each.is_optional == are_optional):
        if rect := note.place([*bases, *scene.occupied], scene.lines):
            scene.tag(note.text, rect.center, note.colour, note.size)


def _name_width(canvas: Canvas, unit: Unit) -> float:
    return min(canvas.width_of(unit.name, TINY, bold=True), _LONGEST) + 12


def _tokens_width(canvas: Canvas, tokens: Sequence[Token]) -> float:
    return sum(token_width(canvas, token) + 1 for token in tokens)


def _draw_tie(scene: Scene, unit: Unit, placed: Placed) -> None:
    middle = placed.model.center
    start = nearest_in(placed.rect.inflate(-6, -6), middle)
    ends = start, shifted(middle, heading(middle, start), _outer_radius(scene, unit))
    scene.sheet.line(ends, theme.NIGHT, 3)
    scene.sheet.line(ends, mix(side_colour(unit.side), theme.WHITE, 0.45), 1)


def _draw_label(
    canvas: Canvas, rect: FRect, unit: Unit, tokens: Sequence[Token], is_ready: bool
) -> None:
    words = rect.width - _tokens_width(canvas, tokens)
    if words > 1:
        colour, plate = side_colour(unit.side), FRect(rect.topleft, (words, _ROW))
        fill = colour if is_ready else faded(theme.NIGHT, 0.86)
        canvas.box(plate, fill, 4, theme.NIGHT if is_ready else mix(colour, theme.NIGHT, 0.55))
        ink = theme.NIGHT if is_ready else mix(colour, theme.WHITE, 0.45)
        canvas.text(unit.name, plate.center, TINY, ink, bold=True, align=0.5, room=words - 10)
    left = rect.left + words + 1
    for token in tokens:
        draw_token(canvas, token, left, rect.centery)
        left += token_width(canvas, token) + 1
