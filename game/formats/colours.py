"""A colour as a file gives it (A13)."""

from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator

from game.engine.errors import closest


def as_hex(colour: str) -> str:
    """
    >>> as_hex("#F80"), as_hex("Dark Green"), as_hex("336699"), as_hex("")
    ('#ff8800', '#006400', '#336699', '')
    """
    if not (word := "".join(colour.lower().replace("_", " ").replace("-", " ").split())):
        return ""
    from PIL import ImageColor  # Few files have a colour, and Pillow is slow to import.

    for spelling in (word, f"#{word}")[: 1 + (len(word) == len("rrggbb"))]:
        with suppress(ValueError):
            red, green, blue = (min(each, 255) for each in ImageColor.getrgb(spelling)[:3])
            return f"#{red:02x}{green:02x}{blue:02x}"
    near = closest(word, ImageColor.colormap)
    hint = f"did you mean {near!r}?" if near else 'write a name such as "olive", or "#6b8e23"'
    raise ValueError(f"{colour[:60]!r} is not a colour; {hint}")


Colour = Annotated[str, AfterValidator(as_hex)]
