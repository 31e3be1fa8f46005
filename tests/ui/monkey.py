"""A monkey test: it clicks, types and resizes at random, and must get back to the menu."""

from collections import Counter
from random import Random

import pygame

from game.ui.armies.screen import ArmyBuilder
from game.ui.battle.screen import BattleScreen
from game.ui.editor.screen import Editor
from game.ui.menu.screen import MainMenu
from game.ui.replay.screen import ReplayScreen
from game.ui.setup.screen import SetupScreen
from tests.ui.window_driver import WindowDriver

SIZES = [(1280, 720), (1366, 768), (1920, 1080), (1280, 1024), (640, 400), (200, 900), (1, 1)]
KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789,.-=[]/",
    *["return", "space", "escape", "tab", "shift+tab", "backspace", "delete", "home", "end"],
    *["up", "down", "left", "right", "page up", "page down", "shift+left"],
    *(f"f{number}" for number in range(1, 13)),
    *(f"ctrl+{letter}" for letter in "acdsvxyz123"),
]
TEXTS = ["0", "7", "-3", "1e9", "nan", "12in", " ", "<b>", "é名", "../x", "\\", '"', "9" * 30]
WAYS_OUT = ("confirm", "discard", "leave", "to editor", "menu", "close")
_DETOURS = ("quit", "help", "book", "rules")
_MOST_STEPS_OUT = 60
_MAIN_SCREENS = (ArmyBuilder, BattleScreen, Editor, ReplayScreen, SetupScreen)
_MOST_MINOR_ACTIONS = 50
"""After so many actions on any other kind of screen, it usually leaves that kind at once."""


class Monkey(WindowDriver):
    def __init__(self, seed):
        super().__init__()
        self.random, self.visits = Random(seed), Counter()
        self._first_screen = None

    def explore(self, start, actions):
        """Go to a screen, act at random, and return to the menu."""
        self._start_again_if_quit()
        start(self)
        self._first_screen = self.screen
        for _ in range(actions):
            self.act()
        self.return_to_menu()

    def act(self):
        """One click, key, drag, turn of the wheel or resize."""
        self._start_again_if_quit()
        self.visits[self._screen_name] += 1
        if self._should_leave():
            self.press("escape")
            return
        weights = {
            self._click_a_control: 30,
            self._click_anywhere: 22,
            self._press_a_bound_key: 16,
            lambda: self.press(self.random.choice(KEYS)): 16,
            self._drag: 6,
            self._type: 5,
            self._scroll: 4,
            self._resize: 1,
        }
        self.random.choices([*weights], [*weights.values()])[0]()
        if self.app.screens and self.random.random() < 0.3:
            self.wait()

    def return_to_menu(self):
        """By the controls alone, as someone who is lost would."""
        self._resize(SIZES[0])
        for _ in range(_MOST_STEPS_OUT):
            if len(self.app.screens) < 2:
                return
            self.wait()
            ways = (self.app.gui.named(name) for name in WAYS_OUT)
            way = next((each for each in ways if each and each.rect), None)
            if way and self.random.random() < 0.7:
                self.click(way.name)
            else:
                self.press(self.random.choice(["escape", "escape", "f10"]))
        raise AssertionError(f"stuck in {[type(each).__name__ for each in self.app.screens]}")

    @property
    def _screen_name(self):
        name = type(self.screen).__name__
        return f"{name} ({self.game.ruleset.name})" if name == "BattleScreen" else name

    def _start_again_if_quit(self):
        if not self.app.screens:
            self.app.show(MainMenu(self.app))
            self.wait(0)

    def _should_leave(self):
        if self.screen is self._first_screen or isinstance(self.screen, _MAIN_SCREENS):
            return False
        return self.random.random() < min(self.visits[self._screen_name] / _MOST_MINOR_ACTIONS, 0.8)

    def _anywhere(self):
        return [self.random.randrange(side) for side in self.app.surface.size]

    def _may_use(self, control):
        """Screens are left less often than they are used, or little would be reached."""
        is_way_out = control.name in (*WAYS_OUT, *_DETOURS) or "escape" in control.keys
        return not is_way_out or self.random.random() < 0.1

    def _click_a_control(self):
        if controls := [c for c in self.app.gui.controls if c.rect and self._may_use(c)]:
            rect, scale = self.random.choice(controls).rect, self.app.scale
            x = rect.left + self.random.random() * rect.width
            self.click_pixel((int(x * scale), int(rect.centery * scale)))

    def _click_anywhere(self):
        self.click_pixel(self._anywhere(), self.random.choice(["", "", "", "", "shift", "ctrl"]))

    def _press_a_bound_key(self):
        if keys := [key for c in self.app.gui.controls if self._may_use(c) for key in c.keys]:
            self.press(self.random.choice(keys))

    def _drag(self):
        self.drag(self._anywhere(), self._anywhere(), self.random.choice([1, 1, 2, 3]))

    def _type(self):
        self.send(pygame.TEXTINPUT, text=self.random.choice(TEXTS))

    def _scroll(self):
        self.hover(self._anywhere())
        self.scroll(self.random.choice([-5, -1, 1, 5]), self.random.choice(["", "shift"]))

    def _resize(self, size=None):
        # The small sizes are brief, because little can be reached in them.
        for each in [size] if size else [self.random.choice(SIZES), self.random.choice(SIZES[:4])]:
            self.app.surface = pygame.Surface(each, depth=32)
            self.app.surface.set_clip((0, 0, 1, 1))
            self.wait(0)


def run_monkey(seed, starts, actions):
    """Act so many times from each start. Returns how many actions each kind of screen got."""
    monkey = Monkey(seed)
    try:
        for start in starts:
            monkey.explore(start, actions)
    finally:
        monkey.app.quit()
    return monkey.visits
