"""The base of all dialogs, and three small ones: a message, a confirmation and a menu."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import LEADING
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import BODY
from game.ui.toolkit.widgets import UiAction, button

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

    def close_button(self, gui: Gui, room: FRect) -> None:
        rect = FRect(room.right - 130, room.bottom - 38, 130, 38)
        button(gui, rect, UiAction("close", "Close", self.app.pop, "escape"))


class Message(Dialog):
    def __init__(self, app: App, title: str, text: str) -> None:
        super().__init__(app)
        self.title, self.text = title, text

    def draw(self, gui: Gui) -> None:
        lines = min(len(gui.wrap(self.text, 680)), 20)
        room = self.frame(gui, self.title, 680, lines * BODY * LEADING + 58)
        gui.paragraph(self.text, room.topleft, room.width, max_lines=lines)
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
        lines = min(len(gui.wrap(self.text, 440)), 8)
        room = self.frame(gui, self.title, 440, lines * BODY * LEADING + 62)
        gui.paragraph(self.text, room.topleft, room.width, max_lines=lines)
        place = FRect(room.left, room.bottom - 40, room.width / 2 - 4, 40)
        button(gui, place, UiAction("cancel", "Go back", self.app.pop, "escape"))
        place = place.move(place.width + 8, 0)
        button(gui, place, UiAction("confirm", self._label, self._confirm, "y", is_main=True))

    def _confirm(self) -> None:
        self.app.pop()
        self._act()


class ButtonMenu(Dialog):
    def __init__(self, app: App, title: str, actions: Sequence[UiAction]) -> None:
        super().__init__(app)
        self._title, self._actions = title, actions

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self._title, 280, len(self._actions) * 52 - 8)
        for index, action in enumerate(self._actions):
            button(gui, FRect(room.left, room.top + index * 52, room.width, 44), action)
