"""The rows in which the style of an army or a side is chosen (A13)."""

from functools import partial
from typing import Any

from pygame import FRect

from game.engine.styles import ArmyStyle
from game.formats.key_paths import get
from game.formats.problems import KeyPath
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.art.miniatures import miniature
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.form import Caption, setting
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Tip

_TIP = Tip("Style", ("The armour, vehicles and ships that its models have. No rule reads it.",))
_LARGEST_TILE = 76


def style_rows(form: ForceForm[Any], where: KeyPath, livery: Livery) -> None:
    """`livery` is how the army is drawn now, whether or not its style was chosen."""
    gui, choose = form.gui, form.committer("Style", setting(where))
    chosen = livery.style.value if get(form.session.data, where) else None
    automatic = "Automatic" if chosen else f"Automatic: {livery.style}"
    options = {None: automatic} | {each.value: each.capitalize() for each in ArmyStyle}
    form.choice(Caption("Style", "style", _TIP), options, chosen, choose)
    if not (row := form.row(52)):
        return
    pitch = min((row.width + 4) / len(ArmyStyle), _LARGEST_TILE)
    for index, style in enumerate(ArmyStyle):
        place = FRect(row.left + index * pitch, row.top, pitch - 4, row.height)
        act, tip = partial(choose, style.value), Tip(style.capitalize())
        is_on = gui.add(Control(f"style {style}", place, act, tip=tip))
        is_worn = style is livery.style
        edge = theme.TEXT if is_on or is_worn else theme.LINE
        gui.box(place, theme.HOVER if is_worn else theme.NIGHT, 6, edge)
        sample = Look(livery._replace(style=style), "rifle")
        if form.ruleset.setting == "space":
            sample = sample._replace(icon="cruiser", figure="cruiser")
        gui.stamp(miniature(sample, gui.px(min(place.size) * 0.78), 45), place.center)
        if is_worn:
            gui.icon("check", (place.right - 7, place.bottom - 7), 10, theme.TEXT)
