"""The tag that gives a piece's height, and the marks where a line of sight passes over one (G5)."""

from pygame import FRect

from game.geometry.plane import Point
from game.geometry.sight.seen_over import SeenOver
from game.ui.board.camera import Camera
from game.ui.board.label_placement import rect_at
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import TINY, Colour

_HEIGHT, _PEAK = 17, 11


def tag_rect(gui: Gui, at: Point, height: float, word: str = "") -> FRect:
    return rect_at(at, (gui.width_of(f"{word}{height:g}", TINY, bold=True) + _PEAK + 12, _HEIGHT))


def draw_height_tag(
    gui: Gui, rect: FRect, height: float, colour: Colour = theme.TEXT, word: str = ""
) -> None:
    """A peak, as on a map, and the number of levels."""
    gui.box(rect, theme.faded(theme.NIGHT, 0.82), 4)
    x, y = rect.left + 4, rect.centery + 4
    gui.polygon([(x, y), (x + _PEAK / 2 - 0.5, y - 8), (x + _PEAK - 1, y)], colour)
    gui.text(f"{word}{height:g}", (x + _PEAK + 3, rect.centery), TINY, colour, bold=True)


def mark_seen_over(gui: Gui, camera: Camera, over: SeenOver, colour: Colour) -> list[FRect]:
    """Outline each piece, and tag the line where it passes over. Returns where the tags are."""
    tags: list[FRect] = []
    for piece, _ in over.pieces:
        for outline in piece.outlines:
            gui.dashes([camera.to_screen(each) for each in outline], colour, 1.5, 4)
    for piece, at in over.pieces:
        rect = tag_rect(gui, camera.to_screen(at), piece.height, "over ")
        if rect.collidelist(tags) < 0:
            draw_height_tag(gui, rect, piece.height, colour, "over ")
            tags.append(rect)
    return tags
