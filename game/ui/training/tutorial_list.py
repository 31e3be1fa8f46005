"""The list of tutorials."""

from collections.abc import Callable
from functools import lru_cache

from pygame import FRect, Surface

from game.match.match import Match
from game.training.tutorials import PLAYER_SIDE, bundled_tutorials
from game.ui.app import App, Screen
from game.ui.board.table_pictures import thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, back_button, button, draw_keycap, heading

_WIDTH, _HEIGHT, _GAP = 540, 176, 12
_PICTURE = 180


class TutorialList(Screen):
    def __init__(self, app: App, play: Callable[[Match], object]) -> None:
        super().__init__(app)
        self._play, self._tutorials = play, bundled_tutorials()
        self._picture = lru_cache(maxsize=8)(self._paint)

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        rows = (len(self._tutorials) + 1) // 2
        area = FRect(0, 0, 2 * _WIDTH + _GAP, rows * (_HEIGHT + _GAP) + 130)
        area.center = gui.area.center
        gui.text("Tutorials", (area.left, area.top + 14), theme.TITLE, bold=True)
        words = "Learn a game's reactions, or fog of war, by playing against a scripted enemy."
        gui.text(words, (area.left, area.top + 48), colour=theme.DIM)
        for index in range(len(self._tutorials)):
            down, across = divmod(index, 2)
            corner = area.left + across * (_WIDTH + _GAP), area.top + 80 + down * (_HEIGHT + _GAP)
            self._draw_one(gui, FRect(corner, (_WIDTH, _HEIGHT)), index)
        back_button(gui, (area.left, area.bottom - 42), 42, self.app.pop)

    def _draw_one(self, gui: Gui, rect: FRect, index: int) -> None:
        scenario, steps = tutorial = self._tutorials[index]
        key = str(index + 1)
        button(gui, rect, UiAction(scenario.name, "", lambda: self._play(tutorial.match()), key))
        picture = self._picture(index, gui.px(_PICTURE))
        gui.stamp(picture, (rect.left + 14 + _PICTURE / 2, rect.centery))
        left = rect.left + _PICTURE + 32
        room = rect.right - left - 16
        heading(gui, scenario.state.mission.title, (left, rect.top + 24))
        gui.text(tutorial.subject, (left, rect.top + 50), theme.TITLE - 4, bold=True)
        gui.paragraph(scenario.state.mission.about, (left, rect.top + 74), room, max_lines=3)
        y = rect.bottom - 26
        draw_keycap(gui, key, (left, y))
        gui.text(f"{len(steps)} steps", (left + 27, y), theme.SMALL, theme.DIM)
        if scenario.name in self.app.preferences.tutorials_done:
            at = rect.right - 16, y
            width = gui.text("Done", at, theme.SMALL, theme.GOOD, bold=True, align=1)
            gui.icon("check", (at[0] - width - 12, at[1]), 15, theme.GOOD)

    def _paint(self, index: int, pixels: int) -> Surface:
        scenario = self._tutorials[index].scenario
        return thumbnail(scenario.ruleset, scenario.state, pixels, side=PLAYER_SIDE)
