"""A user of the editor, driven by mouse and keyboard events alone."""

import pygame

from game.ui.editor.screen import Editor
from tests.ui.window_driver import WindowDriver

_HELD = {"": 0, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}


class Designer(WindowDriver):
    @classmethod
    def starting(cls, key, **more):
        """From the main menu: 1 to 4 begin a scenario, and M a map."""
        designer = cls(**more)
        designer.press("e")
        designer.press(key)
        return designer

    @classmethod
    def opening(cls, path, **more):
        designer = cls(**more)
        designer.press("e")
        designer.drop_file(path)
        return designer

    @property
    def editor(self):
        return next(each for each in self.app.screens if isinstance(each, Editor))

    @property
    def session(self):
        return self.editor.session

    @property
    def data(self):
        return self.session.data

    @property
    def terrain(self):
        return self.data["map"].get("terrain", [])

    @property
    def problems(self):
        self.settle()
        return [each.text for each in self.editor.diagnostics]

    def pixel(self, inches):
        if not isinstance(self.screen, Editor):
            return super().pixel(inches)
        x, y = self.editor.viewport.camera.to_screen(inches)
        return round(x * self.app.scale), round(y * self.app.scale)

    def drop_file(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def drag_table(self, start, end, held=""):
        """Drag between two points of the table."""
        pygame.key.set_mods(_HELD[held])
        self.drag(self.pixel(start), self.pixel(end))
        pygame.key.set_mods(0)

    def trace(self, *points):
        for each in points:
            self.click_table(each)
        self.press("return")

    def click(self, name):
        """Click a control, turning the wheel over the inspector or a list until it is on show."""
        for turn in (0, 99, *[-2] * 30):
            if turn:
                lists = (self.app.gui.named(each) for each in ("form", "items", "entries", "files"))
                self.hover(
                    [value * self.app.scale for value in next(filter(None, lists)).rect.center]
                )
                self.send(pygame.MOUSEWHEEL, y=turn)
            if self.app.gui.named(name):
                return super().click(name)
        raise AssertionError(f"there is no {name!r}")

    def fill(self, name, text):
        self.click(f"set {name}")
        self.type(text)
        self.press("return")

    def pick(self, name, *items):
        """Open a drop-down list, and go through it and any that it leads to."""
        self.click(name)
        for each in items:
            self.click(f"item {each}")

    def place_unit(self, key, profile, at):
        self.press(key)
        self.click(profile)
        self.click_table(at)
        self.press("escape")

    def save_as(self, name):
        self.press("f12")
        self.type(name)
        self.press("return")
