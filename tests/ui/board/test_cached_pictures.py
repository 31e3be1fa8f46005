"""What is kept between frames, for speed, never shows anything out of date."""

import numpy as np
import pygame
import pytest

from game.bots.ladder import BOTS
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.ui.battle.panels.side_panel import SidePanel
from game.ui.board.stamping import Sharpener
from game.ui.board.underlay import Underlay
from tests.ui.window_driver import WindowDriver


def watching(name):
    """A player in mid-battle, with the overlays on and every pixel drawn."""
    game = load_scenario(name).begin(1)
    while game.state.turn < 2:
        game.answer(consult(BOTS["veteran"], game).answer)
    player = WindowDriver(game)
    player.app.surface.set_clip(None)
    for key in ("tab", "v", "x", "r"):
        player.press(key)
    rest(player)
    return player


def rest(player):
    for _ in range(3):
        player.wait()
        player.settle()
    while player.battle.table._sharpener.is_behind:
        player.wait()


def picture(player):
    return pygame.surfarray.array3d(player.app.surface).astype(int)


def drawn_afresh(player):
    battle = player.battle
    battle.table.underlay, battle._side = Underlay(player.game.state.board), SidePanel()
    battle.table._sharpener = Sharpener()
    player.wait(0)
    return picture(player)


@pytest.mark.parametrize("name", ["crossroads-patrol", "picket-duel"])
def test_at_rest_a_frame_is_as_if_drawn_afresh(name):
    player = watching(name)
    answer = consult(BOTS["veteran"], player.game).answer
    steps = [
        lambda: player.press("k"),
        lambda: player.press("tab"),
        lambda: player.battle.session.answer(answer),
        lambda: player.press("x"),
        lambda: [player.press(key) for key in ("=", "=", "a")],
    ]
    for step in steps:
        step()
        rest(player)
        assert np.array_equal(picture(player), drawn_afresh(player))


def test_in_mid_pan_the_overlays_cover_what_comes_into_view():
    player = watching("crossroads-patrol")
    for _ in range(3):
        player.press("=")
    rest(player)
    for key in "asdd":
        player.press(key)
    slid = picture(player)
    player.wait(0.11)  # The overlays are painted again, and the terrain is not yet.
    assert (np.abs(slid - picture(player)).max(axis=2) > 40).mean() < 0.005


def test_in_mid_zoom_the_overlays_cover_what_comes_into_view():
    player = watching("crossroads-patrol")
    for _ in range(4):
        player.press("=")
    rest(player)
    for _ in range(3):
        player.press("-")
    stretched = picture(player)
    player.wait(0.11)
    assert (np.abs(blurred(stretched) - blurred(picture(player))).max(axis=2) > 20).mean() < 0.01


def blurred(pixels):
    """Squares of 20 pixels, since stretched hatching is out of step with fresh hatching."""
    width, height = (side // 20 for side in pixels.shape[:2])
    return pixels[: 20 * width, : 20 * height].reshape(width, 20, height, 20, 3).mean(axis=(1, 3))


def test_a_window_shrunk_to_a_pixel_has_no_table_to_keep():
    player = watching("picket-duel")
    for size in ((1, 1), (2, 700), (700, 2), (1280, 720)):
        player.app.surface = pygame.Surface(size, depth=32)
        player.press("=")
        player.wait()
