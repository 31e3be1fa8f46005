"""From a generated or an imported table to a battle on it."""

import base64

import pygame
import pytest

from game.files.folders import BOARDS, own_files
from game.files.scenarios import load_board
from tests.files.test_importing import picture, spots, uvtt
from tests.ui.player import Player


@pytest.mark.parametrize(
    ("game", "name"), [("warstrike", "Town 42"), ("delta-vector", "Asteroid field 42")]
)
def test_a_random_table_is_chosen_by_its_seed(game, name):
    player = Player()
    for control in ("new", f"game {game}", "random", "seed"):
        player.click(control)
    player.type("42")
    player.click("use")
    player.click("start")
    assert (player.game.ruleset.name, player.game.state.board.name) == (game, name)


def test_a_dropped_map_is_imported_rescaled_kept_and_fought_on(tmp_path):
    image, file = base64.b64encode(picture()).decode(), tmp_path / "Inn.dd2vtt"
    file.write_text(uvtt(image=image, line_of_sight=[spots((5, 1), (5, 3))]))
    player = Player()
    player.send(pygame.DROPFILE, file=str(file))
    for control in ("next A square is", "quick battle", "start"):
        player.click(control)
    board = player.game.state.board
    assert (board.size, board.picture.size, list(own_files(BOARDS))) == (
        (25, 20),
        (25, 20),
        ["inn"],
    )


def test_a_map_is_imported_from_the_file_chooser_and_a_guess_is_corrected(tmp_path):
    file = tmp_path / "inn.dd2vtt"
    file.write_text(uvtt(line_of_sight=[spots((5, 1), (5, 3))]))
    player = Player()
    for key in "eo":
        player.press(key)
    player.send(pygame.TEXTINPUT, text=str(file))
    player.press("return")

    def kinds():
        return [piece.kind for piece in load_board(own_files(BOARDS)["inn"]).terrain]

    assert kinds() == ["wall"]
    for control in ("previous What it calls", "previous is", "next A square is"):
        player.click(control)
    assert kinds() == []
    player.click("next is")
    assert kinds() == ["wall"]
