"""A user of the army builder, driven by mouse and keyboard events alone."""

from game.ui.armies.screen import ArmyBuilder
from tests.ui.editor.designer import Designer


class Collector(Designer):
    @classmethod
    def starting(cls, key, name="Iron Wolves", **more):
        """From the main menu: 1 to 4 choose the game of a new army."""
        collector = cls(**more)
        for each in ("a", key, "n"):
            collector.press(each)
        collector.answer(name)
        return collector

    @classmethod
    def opening(cls, path, **more):
        collector = cls(**more)
        collector.drop_file(path)
        return collector

    @property
    def editor(self):
        return next(each for each in self.app.screens if isinstance(each, ArmyBuilder))

    @property
    def faults(self):
        return [each.text for each in self.session.preview.faults]

    @property
    def points(self):
        return self.session.preview.points

    def answer(self, name=""):
        """Give a name, or take the one that is suggested."""
        self.type(name)
        self.press("return")

    def add_unit(self, tile):
        self.click("add unit")
        self.click(tile)

    def shown(self, name):
        """The text in a field."""
        self.click(f"set {name}")
        text = self.editor.form._fields[f"set {name}"].text
        self.press("escape")
        return text
