"""A model by itself, as it looks on the table, for cards and lists."""

from pygame import FRect

from game.engine.profiles import Profile
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.miniatures import miniature
from game.ui.art.photos import cropped
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas

_LEAST_FOR_A_PHOTO = 44  # In a rectangle this tall, a photo is shown without its base.


def draw_portrait(livery: Livery, profile: Profile, canvas: Canvas, rect: FRect) -> None:
    """As large as fits in a rectangle."""
    look = Look.of(livery, profile)
    if look.photo and rect.height >= _LEAST_FOR_A_PHOTO:
        canvas.box(rect, theme.RAISED, 4, theme.side_colour(livery.side))
        place = canvas.pixels(rect.inflate(-4, -4))
        canvas.surface.blit(cropped(look.photo, place.size), place)
        return
    # An oblong lies across the rectangle, or along the diagonal of one that is nearly square. A
    # soldier's weapon points to a corner, where it has most room.
    extra = look.footprint.length / look.footprint.width - 1
    widths = {
        50: min(rect.size) / (1 + extra * 0.71),
        90: min(rect.width / (1 + extra), rect.height),
    }
    facing = max(widths, key=widths.__getitem__)
    width = widths[facing] * (0.74 if look.is_ship else 0.94 if look.is_vehicle else 0.86)
    canvas.stamp(miniature(look, canvas.px(width), facing), rect.center)
