"""A player who gives orders by dragging."""

import pygame

from game.engine.answers import Pick
from game.geometry.plane import shifted
from tests.games.warstrike.table import WarStrikeTable, squad
from tests.ui.window_driver import WindowDriver


def company(blue_x=45, **keys):
    """Three squads of WarStrike's against two, which are out of range unless brought nearer."""
    red = [squad(name, 5, y) for name, y in (("Ash", 5), ("Birch", 11), ("Cedar", 17))]
    return WarStrikeTable(red, [squad("Yew", blue_x, 5, 5), squad("Zinnia", blue_x, 17, 5)], **keys)


class Commander(WindowDriver):
    def __init__(self, table, rolls_dice=True, **keys):
        super().__init__(table.game, **keys)
        self.game.rolls_dice = rolls_dice
        self.wait()

    @property
    def picks(self):
        answers = (each.answer for each in self.game.history)
        return [each.action for each in answers if isinstance(each, Pick)]

    def events(self, kind):
        return [each for each in self.game.events() if isinstance(each, kind)]

    def centre(self, unit):
        return self.game.state.unit(unit).centre

    def press_on(self, start, to):
        self.hover(self.pixel(start))
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=1)
        for _ in range(2):
            self.hover(self.pixel(to))
            self.settle()

    def pick_up(self, unit, to):
        self.press_on(self.game.state.unit(unit).models[0].at, to)

    def let_go(self):
        pixel = [each * self.app.scale for each in self.app.mouse]
        self.send(pygame.MOUSEBUTTONUP, pos=pixel, button=1)

    def drag_to(self, unit, to):
        self.pick_up(unit, to)
        self.let_go()

    def drag_by(self, unit, offset):
        self.drag_to(unit, shifted(self.centre(unit), offset))

    def play_on(self):
        """Until a person is asked something."""
        for _ in range(200):
            self.wait()
            if self.battle.session.question:
                return self.wait()
        raise AssertionError("nobody was asked")
