"""The rows in which the colour of an army or a side is chosen (A13)."""

from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.engine.errors import InvalidInputError
from game.formats.colours import as_hex
from game.formats.key_paths import Data, get, put
from game.formats.problems import KeyPath
from game.formats.text import capitalised
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.form import Caption
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Tip

_PAINTS = (
    *("crimson", "dark red", "dark orange", "gold", "tan", "saddle brown", "olive drab"),
    *("dark green", "teal", "steel blue", "navy", "rebecca purple", "slate gray", "ivory"),
)
_TIP = Tip("Colour", ("It paints the models. Their rims still tell Red from Blue, by shape too.",))


def colour_rows(form: ForceForm[Any], where: KeyPath, chosen: str) -> None:
    """`chosen` is as "#rrggbb", or nothing."""
    setter = partial(_with_colour, where)
    gui, choose = form.gui, form.committer("Colour", setter)
    if row := form.row(32):
        pitch = min((row.width + 4) / (len(_PAINTS) + 1), 48)
        for index, name in enumerate(("", *_PAINTS)):
            place = FRect(row.left + index * pitch, row.top, pitch - 4, row.height)
            tip = Tip(name.capitalize() or "None: its side's colour")
            is_on = gui.add(
                Control(f"colour {name or 'none'}", place, partial(choose, name), tip=tip)
            )
            fill = paint(as_hex(name)) or theme.NIGHT
            gui.box(place, fill, 6, theme.TEXT if is_on else theme.LINE)
            if as_hex(name) == chosen:
                gui.icon("check", place.center, 16, theme.ink_on(fill))
            elif not name:
                gui.icon("cross", place.center, 12, theme.FAINT)
    typed = str(get(form.session.data, where, ""))
    form.text(Caption("Or type one", "colour", _TIP), typed, setter, "A name, or #6b8e23")


def paint(colour: str) -> theme.Colour | None:
    """From "#rrggbb", or nothing."""
    return tuple(pygame.Color(colour))[:3] if colour else None


def _with_colour(where: KeyPath, data: Data, colour: str) -> Data:
    try:
        return put(data, where, colour.strip() if as_hex(colour) else None)
    except ValueError as error:
        raise InvalidInputError(capitalised(str(error))) from None
