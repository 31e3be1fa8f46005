"""Starting up: the set-up screen, settings, pictures, and having no display."""

import os
import re
import subprocess
import sys

import pygame
import pytest
import typer

from game.cli import main
from game.cli.program import app
from tests.paths import TOP
from tests.ui.window_driver import WindowDriver

EXAMPLES = sorted((TOP / "saves" / "examples").glob("*.json"))


def test_options_chosen_at_set_up_reach_the_game():
    player = WindowDriver()
    for name in ("new", "next Practice game", "previous Turns"):
        player.click(name)
    player.scroll(-9)
    player.click("next One ambush a move")
    player.click("start")
    rules = player.game.state.rules
    assert (rules.turns, rules.one_ambush_per_move, player.game.practice) == (5, True, True)


def test_a_map_dropped_on_the_window_gives_a_battle_and_its_name_stays_text(tmp_path):
    path = tmp_path / "field.toml"
    path.write_text('name = "<b>Champ été 野</b>"\nsize = [40, 30]\n', encoding="utf-8")
    player = WindowDriver()
    player.send(pygame.DROPFILE, file=str(path))
    player.click("start")
    assert player.game.state.board.name == "<b>Champ été 野</b>"


def test_a_dropped_map_with_a_control_character_is_refused_by_name(tmp_path):
    path = tmp_path / "field.toml"
    path.write_text('name = "Champ \\u0000"\nsize = [40, 30]\n', encoding="utf-8")
    player = WindowDriver()
    player.send(pygame.DROPFILE, file=str(path))
    assert "holds the control character" in player.screen.text


@pytest.mark.parametrize("name", ["crossroads-patrol", "crossroads", *map(str, EXAMPLES)])
def test_render_draws_a_scenario_a_map_or_a_save(name, tmp_path):
    with pytest.raises(SystemExit, match="0"):
        main(["render", name, "-o", str(tmp_path / "out.png"), "--size", "960x540"])
    picture = pygame.surfarray.array2d(pygame.image.load(tmp_path / "out.png"))
    assert picture.shape == (960, 540)
    assert len(set(picture.flat)) > 200


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_names_the_commands_that_need_none():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    bare = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, "-m", "game"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "no display" in done.stderr
    named = {*re.findall(r"\w+", done.stderr.partition("none:")[2].partition(".")[0])} - {"and"}
    assert named == {*typer.main.get_command(app).commands} - {"play", "replay", "edit"}
