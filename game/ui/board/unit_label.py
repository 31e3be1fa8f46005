"""One unit's label: its badge, its name, a tick if it has acted, and its tokens."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import FRect

from game.engine.display import Readiness, Token, Tone
from game.engine.units import Unit
from game.ui.art.badges import badge
from game.ui.art.looks import is_ship
from game.ui.board.markings import Markings
from game.ui.board.squad_marks import SquadMark
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import TINY, faded, mix, side_colour

HEIGHT = 16
_WIDEST_NAME, _BADGE, _TICK, _ARROW, _QUIET, _FRAME = 120, 14, 13, 13, 11, 2
_CORNERS = {Tone.PLAIN: 4, Tone.GOOD: 8, Tone.WARNING: 0, Tone.BAD: 4}


class UnitLabel(NamedTuple):
    """It ends in an arrowhead on a bright tab if it has still to act, and then in a tick."""

    name: str
    mark: SquadMark
    readiness: Readiness
    tokens: tuple[Token, ...]
    quiet_icons: tuple[str, ...]
    """Of the tokens that many units have, which are small, and come and go with the name."""
    times: str
    """How often it has acted, in a game that counts."""
    is_ship: bool
    """It has a badge only in place of its name."""
    can_answer: bool

    @classmethod
    def of(cls, marks: Markings, unit: Unit, can_answer: bool) -> "UnitLabel":
        tokens, readiness, times = marks.tokens[unit.id], marks.readiness[unit.id], ""
        if readiness is Readiness.ACTED:
            times = next((each.text for each in tokens if each.icon == "check"), "")
            tokens = [each for each in tokens if each.icon != "check"]
        bold = tuple(each for each in tokens if each not in marks.common_tokens)
        quiet = tuple(each.icon for each in tokens if each in marks.common_tokens)
        state = readiness, bold, quiet, times, is_ship(unit.profile), can_answer
        return cls(unit.name, marks.marks[unit.id], *state)

    @property
    def is_solid(self) -> bool:
        """Only if it could act now, or a large battle would be all labels."""
        return self.can_answer and self.readiness is Readiness.TO_ACT

    @property
    def ink(self) -> theme.Colour:
        tint = theme.DIM if self.readiness is Readiness.ACTED else theme.WHITE
        return theme.NIGHT if self.is_solid else mix(side_colour(self.mark.side), tint, 0.45)

    def widths(self, canvas: Canvas) -> tuple[float, float]:
        """With its name, and without."""
        short = _BADGE + 4 + _tick_width(canvas, self) + _tokens_width(canvas, self.tokens)
        name = min(canvas.width_of(self.name, TINY, bold=True), _WIDEST_NAME) + 6
        name += _QUIET * len(self.quiet_icons)
        return short + max(name - _BADGE * self.is_ship, 1), short

    def draw(self, canvas: Canvas, rect: FRect, has_name: bool) -> None:
        """`rect` has one of its `widths`."""
        picture = _without_name(self, rect.width, has_name, canvas.scale)
        canvas.surface.blit(picture, canvas.pixels(rect.move(-_FRAME, -_FRAME)))
        if has_name:
            at = rect.left + 5 + _BADGE * (not self.is_ship), rect.centery
            canvas.text(self.name, at, TINY, self.ink, bold=True, room=_WIDEST_NAME)


@lru_cache(maxsize=256)
def _without_name(label: UnitLabel, width: float, has_name: bool, scale: float) -> pygame.Surface:
    size = round((width + 2 * _FRAME) * scale), round((HEIGHT + 2 * _FRAME) * scale)
    canvas = Canvas(pygame.Surface(size, pygame.SRCALPHA), scale)
    plate = FRect(_FRAME, _FRAME, width - _tokens_width(canvas, label.tokens), HEIGHT)
    if label.can_answer:
        canvas.box(plate.inflate(2, 2), theme.WHITE, 6)
    canvas.box(plate, theme.NIGHT if label.can_answer else faded(theme.NIGHT, 0.82), 5)
    if label.readiness is Readiness.TO_ACT:
        tab = FRect(plate.right - _ARROW - 1, plate.top, _ARROW + 1, HEIGHT)
        bright = mix(side_colour(label.mark.side), theme.WHITE, 0.12)
        canvas.box(plate if label.is_solid else tab, bright, 5, theme.NIGHT)
    if not (has_name and label.is_ship):
        canvas.stamp(badge(*label.mark, canvas.px(HEIGHT + 1)), (plate.left + 8.5, plate.centery))
    tick = _tick_width(canvas, label)
    ink = mix(label.ink, side_colour(label.mark.side), 0.4) if label.is_solid else theme.DIM
    for index, icon in enumerate(label.quiet_icons * has_name):
        canvas.icon(icon, (plate.right - tick - _QUIET * index - 7, plate.centery), 10, ink)
    if label.readiness is Readiness.TO_ACT:
        canvas.icon("play", (plate.right - tick + 6, plate.centery), 10, theme.NIGHT)
    elif tick:
        canvas.icon("check", (plate.right - tick + 5, plate.centery), 12, theme.WHITE)
        canvas.text(label.times, (plate.right - tick + _TICK - 2, plate.centery), TINY, bold=True)
    left = plate.right + 1
    for token in label.tokens:
        draw_token(canvas, token, left, plate.centery)
        left += token_width(canvas, token) + 1
    return canvas.surface


def _tick_width(canvas: Canvas, label: UnitLabel) -> float:
    if label.readiness is not Readiness.ACTED:
        return _ARROW * (label.readiness is Readiness.TO_ACT)
    return _TICK + (canvas.width_of(label.times, TINY, bold=True) + 1 if label.times else 0)


def _tokens_width(canvas: Canvas, tokens: Sequence[Token]) -> float:
    return sum(token_width(canvas, token) + 1 for token in tokens)


def token_width(canvas: Canvas, token: Token) -> float:
    has_both = token.text and token.icon != "die"
    return HEIGHT + (canvas.width_of(token.text, TINY, bold=True) + 2 if has_both else 0)


def draw_token(canvas: Canvas, token: Token, left: float, middle: float) -> None:
    """Tones differ without colour: a good token is round, a warning square, a bad one dark."""
    rect = FRect(left, middle - HEIGHT / 2, token_width(canvas, token), HEIGHT)
    fill: theme.Colour = theme.TONES[token.tone]
    ink: theme.Colour = theme.NIGHT
    if token.tone is Tone.BAD:
        fill, ink = mix(theme.NIGHT, theme.VERMILION, 0.22), mix(fill, theme.WHITE, 0.45)
    canvas.box(rect, fill, _CORNERS[token.tone], ink)
    if token.icon != "die":
        canvas.icon(token.icon, (left + HEIGHT / 2, middle), 12, ink)
    if token.text:
        at = rect.center if token.icon == "die" else ((left + HEIGHT + rect.right) / 2 - 3, middle)
        canvas.text(token.text, at, TINY, ink, bold=True, align=0.5)
