"""Drawing each unit's label, with its badge, name and tokens, and the scene's callouts."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from math import dist
from typing import NamedTuple

from pygame import FRect

from game.engine.display import Readiness, Token, Tone
from game.engine.units import Unit
from game.geometry.plane import heading, shifted
from game.ui.art.badges import badge
from game.ui.art.looks import is_ship
from game.ui.board.label_placement import (
    LabelRequest,
    Line,
    PlacedLabel,
    box_of,
    nearest_in,
    place_labels,
)
from game.ui.board.last_seen import draw_marker_label, marker_label_request, marker_rect
from game.ui.board.scene import Scene
from game.ui.board.squad_marks import SquadMark
from game.ui.board.trays import TRAY_MARGIN
from game.ui.board.units import Moving
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import TINY, faded, mix, side_colour

_HEIGHT, _WIDEST_NAME, _TICK = 16, 120, 13
_CORNERS = {Tone.PLAIN: 4, Tone.GOOD: 8, Tone.WARNING: 0, Tone.BAD: 4}
_LONG_LEADER = 16  # A longer leader line ends in a dot.
_CLOSE_QUARTERS = 14  # Inches. Labels keep off the ground between enemies that are so near.


class _Label(NamedTuple):
    """A solid one has still to act. One that has acted is dark, and has a tick."""

    unit: Unit
    mark: SquadMark
    readiness: Readiness
    tokens: Sequence[Token]
    times: str
    """How often it has acted, in a game that counts."""
    can_answer: bool

    @classmethod
    def of(cls, scene: Scene, unit: Unit, can_answer: bool) -> "_Label":
        marks = scene.markings
        tokens, readiness, times = marks.tokens[unit.id], marks.readiness[unit.id], ""
        if readiness is Readiness.ACTED:
            times = next((each.text for each in tokens if each.icon == "check"), "")
            tokens = [each for each in tokens if each.icon != "check"]
        return cls(unit, marks.marks[unit.id], readiness, tokens, times, can_answer)

    def widths(self, canvas: Canvas) -> tuple[float, float]:
        """With its name, and without. A ship has a badge only in place of its name."""
        short = _HEIGHT + 2 + self._tick_width(canvas) + _tokens_width(canvas, self.tokens)
        name = min(canvas.width_of(self.unit.name, TINY, bold=True), _WIDEST_NAME) + 6
        return short + name - (_HEIGHT - 3) * is_ship(self.unit.profile), short

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        has_name = rect.width > self.widths(canvas)[1] + 0.01
        plate = FRect(rect.topleft, (rect.width - _tokens_width(canvas, self.tokens), _HEIGHT))
        side, left = side_colour(self.mark.side), plate.left + 5
        fill, ink, edge = faded(theme.NIGHT, 0.88), mix(side, theme.WHITE, 0.45), None
        if self.readiness is Readiness.TO_ACT:
            fill, ink, edge = mix(side, theme.WHITE, 0.12), theme.NIGHT, theme.NIGHT
        elif self.readiness is Readiness.ACTED:
            ink = mix(side, theme.DIM, 0.55)
        if self.can_answer:
            canvas.box(plate.inflate(2, 2), theme.WHITE, 6)
            fill = fill[:3]
        canvas.box(plate, fill, 5, edge)
        if not (has_name and is_ship(self.unit.profile)):
            canvas.stamp(badge(*self.mark, canvas.px(_HEIGHT + 1)), (left + 3.5, rect.centery))
            left += _HEIGHT - 2
        right = plate.right - self._tick_width(canvas)
        if has_name:
            canvas.text(
                self.unit.name, (left, rect.centery), TINY, ink, bold=True, room=right - left
            )
        if self.readiness is Readiness.ACTED:
            canvas.icon("check", (right + _TICK / 2 - 1.5, rect.centery), 12, theme.WHITE)
            canvas.text(self.times, (right + _TICK - 2, rect.centery), TINY, bold=True)
        left = plate.right + 1
        for token in self.tokens:
            draw_token(canvas, token, left, rect.centery)
            left += token_width(canvas, token) + 1

    def _tick_width(self, canvas: Canvas) -> float:
        if self.readiness is not Readiness.ACTED:
            return 0
        return _TICK + (canvas.width_of(self.times, TINY, bold=True) + 1 if self.times else 0)


def token_width(canvas: Canvas, token: Token) -> float:
    has_both = token.text and token.icon != "die"
    return _HEIGHT + (canvas.width_of(token.text, TINY, bold=True) + 2 if has_both else 0)


def draw_token(canvas: Canvas, token: Token, left: float, middle: float) -> None:
    """Tones differ without colour: a good token is round, a warning square, a bad one dark."""
    rect = FRect(left, middle - _HEIGHT / 2, token_width(canvas, token), _HEIGHT)
    fill: theme.Colour = theme.TONES[token.tone]
    ink: theme.Colour = theme.NIGHT
    if token.tone is Tone.BAD:
        fill, ink = mix(theme.NIGHT, theme.VERMILION, 0.22), mix(fill, theme.WHITE, 0.45)
    canvas.box(rect, fill, _CORNERS[token.tone], ink)
    if token.icon != "die":
        canvas.icon(token.icon, (left + _HEIGHT / 2, middle), 12, ink)
    if token.text:
        at = rect.center if token.icon == "die" else ((left + _HEIGHT + rect.right) / 2 - 3, middle)
        canvas.text(token.text, at, TINY, ink, bold=True, align=0.5)


def draw_labels(
    scene: Scene, moving: Moving, named: Collection[str], ready: Collection[str]
) -> None:
    """Only units in `named` may show their names. Moving ones have no label, so that none jumps.

    Those in `ready` could answer the question: they are framed, and are the first to be named.
    """
    marks, view = scene.markings, scene.camera.viewport
    labels = [_Label.of(scene, unit, unit.id in ready) for unit in scene.state.on_table()]
    labels.sort(key=lambda each: (not each.can_answer, each.readiness is not Readiness.TO_ACT))
    units = [each.unit for each in labels]
    for link in (link for each in marks.links.values() for link in each):
        scene.lines.append((scene.camera.to_screen(link.start), scene.camera.to_screen(link.end)))
    covered = {unit.id: scene.footprints([moving.get(unit.id, unit)]) for unit in units}
    bases = [*chain.from_iterable(covered.values())]
    bases += (marker_rect(scene, each) for each in marks.last_seen)
    _draw_callouts(scene, bases, are_optional=False)
    requests = []
    for label, unit in zip(labels, units, strict=True):
        models = scene.footprints([unit]) if unit.id in moving else covered[unit.id]
        is_shown = unit.id not in moving and view.collidelist(models) >= 0
        widths = label.widths(scene.gui)[unit.id not in named :] if is_shown else ()
        pad = 0 if is_ship(unit.profile) else max(2 * TRAY_MARGIN * scene.camera.zoom - 3, 0)
        requests.append(LabelRequest(tuple(box_of(m.inflate(pad, pad)) for m in models), widths))
    requests += (marker_label_request(scene, each) for each in marks.last_seen)
    obstacles = tuple(map(box_of, (*scene.occupied, *scene.wrecks())))
    places = place_labels(
        tuple(requests), _HEIGHT, obstacles, tuple(scene.lines), box_of(view), (*_fronts(scene),)
    )

    passing = [rect for unit in moving for rect in covered.get(unit, ())]
    shown = [
        (label, placed)
        for label, placed in zip(labels, places[: len(labels)], strict=True)
        if placed and placed.rect.collidelist(passing) < 0
    ]
    for marker, placed in zip(marks.last_seen, places[len(labels) :], strict=True):
        if placed:
            draw_marker_label(scene, marker, placed)
            scene.occupied.append(placed.rect)
    for label, placed in shown:
        _draw_leader_line(scene, label.mark, placed)
    for label, placed in shown:
        label.draw(scene.gui, placed.rect)
    scene.labels = {label.unit.id: placed.rect for label, placed in shown}
    scene.occupied += scene.labels.values()
    _draw_callouts(scene, bases, are_optional=True)


def _fronts(scene: Scene) -> Iterator[Line]:
    """From each unit to its nearest enemy, if they are at close quarters."""
    units = scene.state.on_table()
    for unit in units:
        enemies = [each.centre for each in units if each.side is not unit.side]
        nearest = min(enemies, key=lambda at: dist(at, unit.centre), default=None)
        if nearest and dist(nearest, unit.centre) < _CLOSE_QUARTERS:
            yield scene.camera.to_screen(unit.centre), scene.camera.to_screen(nearest)


def _draw_callouts(scene: Scene, bases: Sequence[FRect], are_optional: bool) -> None:
    for callout in (each for each in scene.callouts if each.is_optional == are_optional):
        if rect := callout.place([*bases, *scene.occupied], scene.lines):
            scene.tag(callout.text, rect.center, callout.colour, callout.size)


def _tokens_width(canvas: Canvas, tokens: Sequence[Token]) -> float:
    return sum(token_width(canvas, token) + 1 for token in tokens)


def _draw_leader_line(scene: Scene, mark: SquadMark, placed: PlacedLabel) -> None:
    middle = placed.model.center
    start = nearest_in(placed.rect.inflate(-6, -6), middle)
    ends = start, shifted(middle, heading(middle, start), placed.model.width / 2 - 2.5)
    scene.gui.line(ends, theme.NIGHT, 4)
    scene.gui.line(ends, mark.colour, 2)
    if dist(*ends) > _LONG_LEADER:
        scene.gui.circle(ends[1], 3.5, theme.NIGHT)
        scene.gui.circle(ends[1], 2.5, mark.colour)
