"""The row of a shot's weapons: each is ticked if it would fire (A3).

It lies over the table, so that the table neither gives it room nor shifts when it comes.
"""

from collections.abc import Sequence

from pygame import FRect

from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import GAP, PAD, SMALL, TINY, Colour
from game.ui.toolkit.widgets import UiAction, key_label

HEIGHT = 42
_BOX, _WIDEST_TITLE, _WIDEST = 16, 130, 400


def place_weapon_bar(scene: Scene, title: str, toggles: Sequence[UiAction]) -> FRect:
    """In the corner of the view where it hides the fewest models, and the bottom if it can be."""
    gui, view = scene.gui, scene.camera.viewport.inflate(-2 * GAP, -GAP)
    width = _indent(gui, title) + sum(min(_width(gui, each), _WIDEST) for each in toggles)
    corners = view.bottomleft, view.bottomright, view.topleft, view.topright
    places = [FRect(at, (min(width, view.width), HEIGHT)).clamp(view) for at in corners]
    models = scene.footprints(scene.state.on_table())
    scene.reserve(place := min(places, key=lambda each: len(each.collidelistall(models))))
    return place


def draw_weapon_bar(
    gui: Gui, rect: FRect, title: str, toggles: Sequence[UiAction], colour: Colour
) -> None:
    gui.panel("weapon bar", rect, theme.PANEL, 8)
    left = rect.left + PAD
    gui.text("Weapons", (left, rect.top + 13), TINY, theme.DIM)
    gui.text(title, (left, rect.top + 28), SMALL, bold=True, room=_WIDEST_TITLE)
    left = rect.left + _indent(gui, title)
    widths = [min(_width(gui, each), _WIDEST) for each in toggles]
    share = min((rect.right - left) / sum(widths), 1)
    for toggle, width in zip(toggles, widths, strict=True):
        _draw_toggle(
            gui, FRect(left, rect.top + 4, width * share - GAP, HEIGHT - 8), toggle, colour
        )
        left += width * share


def _indent(gui: Gui, title: str) -> float:
    return min(max(gui.width_of(title, SMALL, bold=True), 52), _WIDEST_TITLE) + 2 * PAD


def _width(gui: Gui, toggle: UiAction) -> float:
    name = gui.width_of(toggle.label, SMALL, bold=True) + gui.width_of(key_label(toggle.key), TINY)
    return max(name + 12, gui.width_of(toggle.detail, TINY)) + _BOX + 24 + GAP


def _draw_toggle(gui: Gui, rect: FRect, toggle: UiAction, colour: Colour) -> None:
    tip = Tip(toggle.label, (toggle.refusal,)) if toggle.refusal else toggle.tip
    keys = (toggle.key,) if toggle.key else ()
    is_on = gui.add(Control(toggle.name, rect, toggle.act, keys, toggle.refusal, tip))
    fill = theme.PANEL if toggle.refusal else theme.HOVER if is_on else theme.RAISED
    ink, dim = (theme.FAINT, theme.FAINT) if toggle.refusal else (theme.TEXT, theme.DIM)
    gui.box(rect, fill, 6, colour if toggle.is_main else theme.LINE)
    box = FRect(rect.left + 8, rect.centery - _BOX / 2, _BOX, _BOX)
    gui.box(box, colour if toggle.is_main else theme.NIGHT, 3, None if toggle.refusal else dim)
    if toggle.is_main or toggle.refusal:
        mark, mark_ink = ("minus", dim) if toggle.refusal else ("check", theme.NIGHT)
        gui.icon(mark, box.center, 12, mark_ink)
    left, room = box.right + 8, rect.right - box.right - 14
    key = key_label(toggle.key) if room > 60 else ""
    taken = gui.text(key, (rect.right - 6, rect.top + 10), TINY, theme.FAINT, align=1)
    gui.text(toggle.label, (left, rect.top + 10), SMALL, ink, bold=True, room=room - taken - 4)
    gui.text(toggle.detail, (left, rect.top + 24), TINY, dim, room=room)
