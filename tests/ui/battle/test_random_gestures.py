"""Random drags of real units, with the keys that go with them, never break a battle."""

from random import Random

import pygame
import pytest

from game.geometry.plane import shifted
from tests.fog.battles import random_battle
from tests.ui.window_driver import WindowDriver

KEYS = (
    *("z", "c", "1", "2", "f", "g", "t", "tab", "right", "down", "return", "space", "escape"),
    *("ctrl+a", "ctrl+return", "ctrl+return", "ctrl+z", "ctrl+y", "delete", "shift+return"),
)


def gesture_at_random(number, steps=25):
    """Returns how many answers were given."""
    random, game = Random(number), random_battle(number).begin(number)
    player = WindowDriver(game, blue=random.choice(["human", "random"]))

    def somewhere(units):
        at = random.choice(random.choice(units).models).at if units else (10, 10)
        return shifted(at, (random.uniform(-1, 1), random.uniform(-1, 1)), random.choice([0, 0, 8]))

    for _ in range(steps):
        if not game.question:
            break
        while player.screen is not player.battle:
            player.press("escape")
        player.take_the_screen()
        tool, units = player.tool, player.battle.table.state.on_table()
        own = [each for each in units if tool and each.side is tool.question.side]
        if is_dragging := random.random() < 0.6:
            player.hover(start := player.pixel(somewhere(own)))
            player.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
            player.hover(end := player.pixel(somewhere(units)))
            player.settle()
        for key in random.sample(KEYS, random.randint(not is_dragging, 2)):
            player.press(key)
        if is_dragging:
            player.send(pygame.MOUSEBUTTONUP, pos=end, button=1)
    player.app.quit()
    return sum(each.is_by_hand for each in game.history)


@pytest.mark.parametrize("number", range(4))
def test_random_gestures_give_only_what_the_rules_allow(number):
    assert gesture_at_random(number)
