"""What is shown after a fault in the program. It draws as little as it can."""

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.menu.screen import MainMenu
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, button_grid

_WIDTH = 860


class CrashScreen(Screen):
    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self.text = text

    def draw(self, gui: Gui) -> None:
        app, left, y = self.app, gui.area.centerx - _WIDTH / 2, gui.area.centery - 170
        gui.box(gui.area, theme.NIGHT)
        gui.text("Sorry: Snapfire went wrong", (left, y), theme.TITLE, bold=True)
        y += 24
        for line in self.text.splitlines()[:4]:
            y = gui.paragraph(line, (left, y + 12), _WIDTH, max_lines=4)
        menu = UiAction("leave", "Main menu", lambda: app.show(MainMenu(app)), "m", is_main=True)
        actions = menu, UiAction("quit", "Quit", app.quit, "q")
        button_grid(gui, FRect(left, y + 28, 368, 44), actions, gap=8)
