"""What lies round the table: its wooden frame, and the dark room that a lamp above it lights."""

import pygame

from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas

_FRAME = (
    (9, (58, 40, 28)),
    (8, (112, 80, 52)),
    (6, (88, 61, 41)),
    (3, (150, 120, 70)),
    (2, (20, 15, 12)),
)
"""From the outside in: how far out each moulding reaches, and its colour."""
_BRASS, _CORNER = (128, 104, 64), 26
_LAMPLIGHT, _SPILL, _BANDS = (27, 28, 33), 110, 10


def draw_surround(canvas: Canvas, table: pygame.Rect, area: pygame.Rect) -> None:
    """Both are in pixels. It is all plain fills, since it is drawn whenever the camera moves."""
    if table.contains(area := area.clip(canvas.surface.get_clip())) or not area:
        return

    def grown(reach: float) -> pygame.Rect:
        return table.inflate(2 * canvas.px(reach), 2 * canvas.px(reach))

    def fill(rects: list[pygame.Rect], colour: theme.Colour) -> None:
        for rect in filter(None, (each.clip(area) for each in rects)):
            canvas.surface.fill(colour, rect)

    spill = [
        (_SPILL * (1 - band / _BANDS), theme.mix(theme.NIGHT, _LAMPLIGHT, (band + 1) / _BANDS))
        for band in range(_BANDS)
    ]
    outer, colour = area, theme.Colour(theme.NIGHT)
    for reach, inner_colour in (*spill, *_FRAME):
        fill(around(grown(reach).clip(outer), outer), colour)
        outer, colour = grown(reach).clip(area), inner_colour
    fill(around(table.clip(outer), outer), colour)
    frame, corner = grown(_FRAME[0][0]), pygame.Rect((0, 0), (canvas.px(_CORNER),) * 2)
    for name in ("topleft", "topright", "bottomleft", "bottomright"):
        plate = corner.move_to(**{name: getattr(frame, name)})
        fill([each.clip(plate) for each in around(grown(_FRAME[-1][0]), frame)], _BRASS)


def around(inner: pygame.Rect, outer: pygame.Rect) -> list[pygame.Rect]:
    """The strips of one rectangle that lie outside another."""
    if not inner:
        return [outer]
    return [
        pygame.Rect(outer.topleft, (outer.width, inner.top - outer.top)),
        pygame.Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        pygame.Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        pygame.Rect(inner.topright, (outer.right - inner.right, inner.height)),
    ]
