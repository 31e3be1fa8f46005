"""The settings. Each takes effect at once, and is remembered."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.formats.lengths import LengthUnit
from game.ui import sound, sound_recipes
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import picker

_WIDTH, _PITCH = 440, 56


class _Setting(NamedTuple):
    key: str
    label: str
    about: str
    choices: Mapping[Any, str]


_SETTINGS = (
    _Setting(
        "scale",
        "UI scale",
        "The size of text and buttons",
        {0: "Automatic"} | {scale: f"{scale}%" for scale in range(100, 201, 25)},
    ),
    _Setting(
        "speed",
        "Animation",
        "A click or Esc skips one at any speed",
        {0.5: "Slow", 1.0: "Normal", 2.0: "Fast", 4.0: "Very fast", 0.0: "None"},
    ),
    _Setting(
        "volume",
        "Sound",
        "Nothing is told by sound alone",
        {0: "Off"} | {volume: f"{volume}%" for volume in range(20, 101, 20)},
    ),
    _Setting(
        "names", "Names on the table", "Tokens are always shown", {True: "All", False: "Selected"}
    ),
    _Setting(
        "waits_to_draw",
        "Next order die",
        "While it waits, your last action can be taken back",
        {True: "Waits for me", False: "At once"},
    ),
    _Setting(
        "lengths",
        "Lengths",
        "Files and scripts stay in inches",
        {LengthUnit.INCHES: "Inches", LengthUnit.CENTIMETRES: "Centimetres"},
    ),
    _Setting("full_screen", "Full screen", "F11 at any time", {False: "Off", True: "On"}),
)


class SettingsDialog(Dialog):
    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "Settings", _WIDTH, len(_SETTINGS) * _PITCH + 46)
        for index, setting in enumerate(_SETTINGS):
            self._draw_row(gui, FRect(room.left, room.top + index * _PITCH, _WIDTH, 32), setting)
        self.close_button(gui, room)

    def _draw_row(self, gui: Gui, row: FRect, setting: _Setting) -> None:
        key, label, about, choices = setting
        value, choose = getattr(self.app.preferences, key), partial(self._choose, key)
        picker(gui, row, label, [*choices], value, choose, show=lambda v: choices.get(v, str(v)))
        if key == "scale" and value > self.app.scale * 100 + 0.5:
            about = f"This window has room for {self.app.scale:.0%}"
        gui.text(about, (row.left, row.bottom + 3), theme.SMALL, theme.FAINT)

    def _choose(self, key: str, value: Any) -> None:
        if key == "volume":
            sound.play(sound_recipes.dice, value)
        self.app.prefer(**{key: value})
