"""The base of all dialogs, and three small ones: a message, a confirmation and a menu."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, button, button_grid

MARGIN, _TITLE_HEIGHT = 26, 46


class Dialog(Screen):
    is_dialog = True

    def frame(self, gui: Gui, title: str, width: float, height: float) -> FRect:
        """Dim what is beneath and draw the panel. Returns the room under the title."""
        gui.box(gui.area, theme.faded(theme.NIGHT, 0.7))
        rect = FRect(0, 0, width + 2 * MARGIN, height + 2 * MARGIN + _TITLE_HEIGHT)
        rect.center = gui.area.center
        gui.box(rect, theme.PANEL, 12, theme.LINE)
        at = rect.left + MARGIN, rect.top + MARGIN + 12
        gui.text(title, at, theme.TITLE - 4, bold=True, room=width)
        gui.bind(self.app.pop, "escape")
        return FRect(rect.left + MARGIN, rect.top + MARGIN + _TITLE_HEIGHT, width, height)

    def confirm_buttons(self, gui: Gui, room: FRect, confirm: UiAction) -> None:
        cancel = UiAction("cancel", "Go back", self.app.pop, "escape")
        row = FRect(room.left, room.bottom - 40, room.width, 40)
        button_grid(gui, row, (cancel, confirm), gap=8)

    def close_button(self, gui: Gui, room: FRect) -> None:
        rect = FRect(room.right - 130, room.bottom - 38, 130, 38)
        button(gui, rect, UiAction("close", "Close", self.app.pop, "escape"))


class Message(Dialog):
    def __init__(self, app: App, title: str, text: str) -> None:
        super().__init__(app)
        self.title, self.text = title, text

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self.title, 680, gui.height_of(self.text, 680, max_lines=20) + 58)
        gui.paragraph(self.text, room.topleft, room.width, max_lines=20)
        gui.bind(self.app.pop, "return")
        self.close_button(gui, room)


class Confirm(Dialog):
    """A question before something that cannot be taken back."""

    def __init__(
        self, app: App, title: str, text: str, label: str, act: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.title, self.text, self._label, self._act = title, text, label, act

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self.title, 440, gui.height_of(self.text, 440, max_lines=8) + 62)
        gui.paragraph(self.text, room.topleft, room.width, max_lines=8)
        act = partial(self.app.pop_then, self._act)
        self.confirm_buttons(gui, room, UiAction("confirm", self._label, act, "y", is_main=True))


class ButtonMenu(Dialog):
    def __init__(self, app: App, title: str, actions: Sequence[UiAction]) -> None:
        super().__init__(app)
        self._title, self._actions = title, actions

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self._title, 280, len(self._actions) * 52 - 8)
        button_grid(gui, FRect(room.topleft, (room.width, 44)), self._actions, columns=1, gap=8)
