"""Small dialogs: a message, a list of buttons and the help."""

from collections.abc import Callable, Sequence
from typing import Any

from pygame import FRect

from game.engine.ruleset import Ruleset
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.canvas import LEADING
from game.ui.controls import Sheet
from game.ui.theme import BODY, DIM, SMALL
from game.ui.widgets import Action, button, heading

MARGIN = 26
_KEYS = {
    "On the table": (
        ("Click, Tab", "Select a unit"),
        ("1 to 9", "Choose an order, target or reaction"),
        ("Click, Enter", "Move or deploy to the pointer"),
        ("Arrows", "Move the pointer; Shift for fine steps"),
        ("Shift+click", "Add a waypoint"),
        ("Ctrl+click", "Hold the plan, to drag single models"),
        ("F, G", "Change formation; take the safest route"),
        ("Drag, arrows", "Slide the point of a reaction"),
        ("B", "Slide to the best point"),
        ("Space", "Pass, or stay here"),
        ("K, Ctrl+K", "Standing order for the unit, or the side"),
        ("H", "A hint from the coach"),
    ),
    "At any time": (
        ("Wheel, + and -", "Zoom"),
        ("Right drag, WASD", "Pan"),
        ("Home", "See the whole table"),
        ("V, X, R", "Show sight, enemy sight, ranges"),
        ("U, P", "Ruler, sight probe"),
        ("Esc", "Skip an animation, back out, or the menu"),
        ("Ctrl+Z, Ctrl+Y", "Undo and redo"),
        ("Ctrl+S", "Save"),
        ("Page Up, Down", "Scroll the log"),
        ("O, held", "See your secret objective"),
        ("F2", "The rules"),
        ("F11", "Full screen"),
    ),
}


class Dialog(Screen):
    is_dialog = True

    def frame(self, sheet: Sheet, title: str, width: float, height: float) -> FRect:
        """Dim what is beneath and draw the panel. Returns the room under the title."""
        sheet.box(sheet.area, theme.faded(theme.NIGHT, 0.7))
        rect = FRect(0, 0, width + 2 * MARGIN, height + 2 * MARGIN + 46)
        rect.center = sheet.area.center
        sheet.box(rect, theme.PANEL, 12, theme.LINE)
        at = rect.left + MARGIN, rect.top + MARGIN + 12
        sheet.text(title, at, theme.TITLE - 4, bold=True, room=width)
        sheet.bind(self.app.pop, "escape")
        return FRect(rect.left + MARGIN, rect.top + MARGIN + 46, width, height)

    def close_button(self, sheet: Sheet, room: FRect) -> None:
        rect = FRect(room.right - 130, room.bottom - 38, 130, 38)
        button(sheet, rect, Action("close", "Close", self.app.pop, "escape"))


class Message(Dialog):
    def __init__(self, app: App, title: str, text: str) -> None:
        super().__init__(app)
        self.title, self.text = title, text

    def draw(self, sheet: Sheet) -> None:
        lines = min(len(sheet.wrap(self.text, 680)), 20)
        room = self.frame(sheet, self.title, 680, lines * BODY * LEADING + 58)
        sheet.paragraph(self.text, room.topleft, room.width, most=lines)
        sheet.bind(self.app.pop, "return")
        self.close_button(sheet, room)


class Confirm(Dialog):
    """A question before something that cannot be taken back."""

    def __init__(
        self, app: App, title: str, text: str, label: str, act: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._label, self._act = title, text, label, act

    def draw(self, sheet: Sheet) -> None:
        lines = min(len(sheet.wrap(self.text, 440)), 8)
        room = self.frame(sheet, self.title, 440, lines * BODY * LEADING + 62)
        sheet.paragraph(self.text, room.topleft, room.width, most=lines)
        place = FRect(room.left, room.bottom - 40, room.width / 2 - 4, 40)
        button(sheet, place, Action("cancel", "Go back", self.app.pop, "escape"))
        place = place.move(place.width + 8, 0)
        button(sheet, place, Action("confirm", self._label, self._confirm, "y", is_main=True))

    def _confirm(self) -> None:
        self.app.pop()
        self._act()


class Options(Dialog):
    def __init__(self, app: App, title: str, actions: Sequence[Action]) -> None:
        super().__init__(app)
        self._title, self._actions = title, actions

    def draw(self, sheet: Sheet) -> None:
        room = self.frame(sheet, self._title, 280, len(self._actions) * 52 - 8)
        for index, action in enumerate(self._actions):
            button(sheet, FRect(room.left, room.top + index * 52, room.width, 44), action)


class Help(Dialog):
    def __init__(self, app: App, ruleset: Ruleset[Any, Any]) -> None:
        super().__init__(app)
        self._ruleset = ruleset

    def draw(self, sheet: Sheet) -> None:
        ruleset = self._ruleset
        primer = ruleset.primer or ruleset.tagline
        lines = min(len(sheet.wrap(primer, 860)), 9)
        room = self.frame(sheet, f"How to play {ruleset.title}", 860, lines * BODY * LEADING + 360)
        y = sheet.paragraph(primer, room.topleft, room.width, most=lines) + 18
        for column, (title, keys) in enumerate(_KEYS.items()):
            x = room.left + column * room.width / 2
            heading(sheet, title, (x, y + 6))
            for row, (key, does) in enumerate(keys):
                sheet.text(key, (x, y + 30 + row * 22), SMALL, theme.GOLD, bold=True)
                sheet.text(does, (x + 130, y + 30 + row * 22), SMALL)
        credit = f"{ruleset.credit} Snapfire is unofficial."
        sheet.text(credit, (room.left, room.bottom - 19), SMALL, DIM, room=room.width - 140)
        sheet.bind(self.app.pop, "f1")
        self.close_button(sheet, room)
