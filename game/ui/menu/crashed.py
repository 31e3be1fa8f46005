"""What is shown after a fault in the program. It draws as little as it can."""

from pygame import FRect

from game.ui.app import App, Screen
from game.ui.menu.screen import MainMenu
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Sheet
from game.ui.toolkit.widgets import Action, button

_WIDTH = 860


class Crashed(Screen):
    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self.text = text

    def draw(self, sheet: Sheet) -> None:
        app, left, y = self.app, sheet.area.centerx - _WIDTH / 2, sheet.area.centery - 170
        sheet.box(sheet.area, theme.NIGHT)
        sheet.text("Sorry: Snapfire went wrong", (left, y), theme.TITLE, bold=True)
        y += 24
        for line in self.text.splitlines()[:4]:
            y = sheet.paragraph(line, (left, y + 12), _WIDTH, most=4)
        menu = Action("leave", "Main menu", lambda: app.show(MainMenu(app)), "m", is_main=True)
        button(sheet, FRect(left, y + 28, 180, 44), menu)
        button(sheet, FRect(left + 188, y + 28, 180, 44), Action("quit", "Quit", app.quit, "q"))
