"""Whole games, and every screen, through mouse and key events alone."""

from itertools import combinations
from random import Random

import pygame
import pytest

from game.ui.menu.screen import MainMenu
from game.ui.result.battle_result import BattleResult
from tests.bundled import bundled_scenarios
from tests.ui.window_driver import WindowDriver

BATTLES = [each for each in bundled_scenarios() if each.kind == "battle"]
GROUND = [each for each in BATTLES if each.ruleset.setting == "ground"]
SMALLEST = {each.ruleset.name: each for each in reversed(GROUND)}
LARGEST = {each.ruleset.name: each for each in BATTLES}
KEYS = "1 2 3 4 tab space return escape b f h m o r w left up home f1 f10 ctrl+z ctrl+y ctrl+s"


@pytest.mark.parametrize("ruleset", SMALLEST)
def test_a_battle_is_played_from_the_menu_to_its_result(ruleset):
    player = WindowDriver()
    player.click("new")
    player.click(f"game {ruleset}")
    player.click("player blue")
    player.click("seat human")
    player.click("seed")
    player.type("7")
    for _ in range(2):
        player.click("previous Turns")
    player.click("start")
    assert player.battle.session.match.humans == ["red", "blue"]
    assert (player.game.ruleset.name, player.game.dice.seed) == (ruleset, 7)

    player.play_to_the_end()
    assert isinstance(player.screen, BattleResult)
    assert player.game.state.result
    player.click("leave")
    assert isinstance(player.screen, MainMenu)


def test_a_bot_takes_its_own_turns_and_a_rematch_swaps_sides():
    scenario = SMALLEST["antares"]
    player = WindowDriver(scenario.begin(seed=3), blue="veteran")
    player.play_to_the_end()
    assert all(e.reason for e in player.game.history if e.is_decision and e.side == "blue")

    player.click("rematch")
    assert player.battle.session.match.humans == ["blue"]
    assert player.game.state.turn == 0


def assert_laid_out(gui):
    buttons = [each for each in gui.controls if each.act and each.rect]
    assert buttons
    assert all(gui.area.inflate(1, 1).contains(each.rect) for each in buttons)
    for one, other in combinations(buttons, 2):
        assert not one.rect.inflate(-1, -1).colliderect(other.rect), (one.name, other.name)


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 200), ((1920, 1080), 125)])
def test_no_button_is_off_screen_or_under_another(size, scale):
    player = WindowDriver(size=size, scale=scale)
    assert_laid_out(player.app.gui)
    for ruleset, scenario in LARGEST.items():
        player.click("new")
        player.click(f"game {ruleset}")
        player.click(f"scenario {scenario.name}")
        assert_laid_out(player.app.gui)
        player.click("start")
        assert_laid_out(player.app.gui)
        player.app.back_to_menu()
        player.wait()


@pytest.mark.parametrize("ruleset", LARGEST)
def test_random_clicks_and_keys_break_nothing(ruleset):
    smallest = next(each for each in bundled_scenarios() if each.ruleset.name == ruleset)
    player, random = WindowDriver(smallest.begin(seed=1), speed=4), Random(1)
    game = player.game
    for _ in range(70):
        spot = random.randrange(1280), random.randrange(720)
        if player.screen is not player.battle:
            player.press("escape")
        match random.randrange(5):
            case 0:
                player.click_pixel(spot, random.choice(("", "", "shift", "ctrl")))
            case 1:
                player.drag(spot, (spot[1], spot[0] // 2), random.choice((1, 3)))
                player.send(pygame.MOUSEWHEEL, y=random.choice((-2, 1)))
            case 2:
                player.press(random.choice(KEYS.split()))
            case _:
                player.wait(5)
                player.wait()
                player.press(random.choice(("space", "1", "2", "return")))
    assert sum(entry.is_decision for entry in game.history) > 5
