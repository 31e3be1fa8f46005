"""What the window shows while it waits: the title at first, and later a card over the screen."""

from math import cos, pi

import pygame

from game.ui.toolkit import fonts, theme

_BAR = 280, 4
_SWEEP = 1.6  # Seconds for the bar's line to go there and back.


def draw_title(surface: pygame.Surface, words: str, seconds: float, is_first: bool) -> pygame.Rect:
    """Returns the part that moves, as `draw_card` does."""
    scale, (x, y) = _scale(surface), surface.get_rect().center
    if is_first:
        surface.fill(theme.NIGHT)
        _write(surface, "SNAPFIRE", (x, y - 56 * scale), 76 * scale, theme.TEXT, bold=True)
    room = pygame.Rect(0, y, 400 * scale, 70 * scale)
    room.centerx = x
    surface.fill(theme.NIGHT, room)
    _draw_bar(surface, (x, y + 8 * scale), 1.3 * scale, seconds)
    _write(surface, f"{words}…", (x, y + 44 * scale), theme.LARGE * scale, theme.DIM)
    return room


def draw_card(surface: pygame.Surface, words: str, seconds: float, is_first: bool) -> pygame.Rect:
    scale, (x, y) = _scale(surface), surface.get_rect().center
    if is_first:
        surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
    card = pygame.Rect(0, 0, 360 * scale, 104 * scale)
    card.center = x, y
    for colour, width in ((theme.PANEL, 0), (theme.LINE, max(round(scale), 1))):
        pygame.draw.rect(surface, colour, card, width, round(12 * scale))
    _write(surface, f"{words}…", (x, y - 14 * scale), theme.LARGE * scale, theme.TEXT, bold=True)
    _draw_bar(surface, (x, y + 22 * scale), scale, seconds)
    return card


def _scale(surface: pygame.Surface) -> float:
    width, height = theme.SMALLEST_WINDOW
    return max(min(surface.width / width, surface.height / height) * 5 / 6, 1)


def _draw_bar(
    surface: pygame.Surface, at: tuple[float, float], scale: float, seconds: float
) -> None:
    """The two sides' colours push each other to and fro."""
    bar = pygame.Rect((0, 0), (_BAR[0] * scale, _BAR[1] * scale))
    bar.center = round(at[0]), round(at[1])
    line, gap = bar.width * (0.5 - 0.38 * cos(2 * pi * (seconds / _SWEEP + 0.25))), 4 * scale
    surface.fill(theme.VERMILION, (bar.topleft, (line - gap, bar.height)))
    surface.fill(theme.SKY, (bar.left + line + gap, bar.top, bar.width - line - gap, bar.height))


def _write(
    surface: pygame.Surface,
    words: str,
    at: tuple[float, float],
    size: float,
    colour: theme.Colour,
    bold: bool = False,
) -> None:
    picture = fonts.opened(fonts.bundled(bold), round(size)).render(words, True, colour)
    surface.blit(picture, picture.get_rect(center=at))
