"""A small table with a house between two units, and a window that draws every pixel of it."""

import pygame

from game.engine.sides import Side
from tests.game_driver import GameDriver, box, unit
from tests.ui.window_driver import WindowDriver

HOUSE = box("building", 14, 4, 18, 12)


def squad_table(ash=(6, 8), birch=(30, 8), terrain=(HOUSE,), hidden=False, order=None, **keys):
    """A game of Antares, in which a die is about to be drawn: 1 for Red, and 2 for Blue."""
    blue = unit("Birch", "troopers", birch, hidden=hidden, **{"order": order} if order else {})
    red = unit("Ash", "troopers", ash)
    return GameDriver("antares", [red], [blue], terrain, size=(40, 26), **keys)


def watching(table, side=Side.RED, **preferences):
    """One side's window, against a bot."""
    seats = {side.other.value: "veteran"}
    player = WindowDriver(table.game, **seats, **{"volume": 0} | preferences)
    player.app.surface.set_clip(None)
    rest(player)
    return player


def rest(player):
    player.settle()
    player.settle()


def brightness(player, at):
    """Of a small patch of the table."""
    patch = pygame.Rect(player.pixel(at), (0, 0)).inflate(8, 8)
    return sum(pygame.transform.average_color(player.app.surface, patch)[:3])


def picture(player):
    return pygame.image.tobytes(player.app.surface, "RGB")
