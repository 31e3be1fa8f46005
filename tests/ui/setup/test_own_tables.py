"""From a generated or an imported table to a battle on it."""

import base64

import pygame
import pytest

from game.formats.folders import BOARDS
from game.formats.library import own_files
from game.scenarios.boards import load_board
from tests.importers.builders import picture, spots, tmx, uvtt
from tests.ui.window_driver import WindowDriver


@pytest.mark.parametrize(
    ("game", "name"), [("warstrike", "Town 42"), ("delta-vector", "Asteroid field 42")]
)
def test_a_random_table_is_chosen_by_its_seed(game, name):
    player = WindowDriver()
    for control in ("new", f"game {game}", "random", "seed"):
        player.click(control)
    player.type("42")
    player.click("use")
    player.click("start")
    assert (player.game.ruleset.name, player.game.state.board.name) == (game, name)


def test_a_dropped_map_is_imported_rescaled_kept_and_fought_on(tmp_path):
    image, file = base64.b64encode(picture()).decode(), tmp_path / "Inn.dd2vtt"
    file.write_text(uvtt(image=image, line_of_sight=[spots((5, 1), (5, 3))]))
    player = WindowDriver()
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
    player = WindowDriver()
    for key in "eo":
        player.press(key)
    player.send(pygame.TEXTINPUT, text=str(file))
    player.press("return")

    def kinds():
        return [piece.kind for piece in load_board(own_files(BOARDS)["inn"]).terrain]

    assert kinds() == ["wall"]
    for control in ("set What it calls", "item walls", "set is", "item none", "next A square is"):
        player.click(control)
    assert kinds() == []
    for control in ("set is", "item as guessed"):
        player.click(control)
    assert kinds() == ["wall"]


def test_the_report_stays_on_show_under_its_list_of_names(tmp_path):
    (file := tmp_path / "inn.dd2vtt").write_text(uvtt(image=base64.b64encode(picture()).decode()))
    player = WindowDriver()
    player.send(pygame.DROPFILE, file=str(file))
    player.settle()
    close = [round(each * player.app.scale) for each in player.app.gui.named("close").rect]
    before = pygame.image.tobytes(player.app.surface.subsurface(close), "RGB")
    player.click("set What it calls")
    assert player.app.gui.named("item walls")
    assert pygame.image.tobytes(player.app.surface.subsurface(close), "RGB") == before


def test_importing_again_reuses_the_same_map_and_never_changes_it(tmp_path):
    file = tmp_path / "inn.dd2vtt"
    file.write_text(uvtt(image=base64.b64encode(picture()).decode()))
    player = WindowDriver()
    for _ in range(2):
        player.press("escape")
        player.send(pygame.DROPFILE, file=str(file))
    assert list(own_files(BOARDS)) == ["inn"]
    assert "You have this map already" in player.screen.whereabouts
    for _ in range(2):
        player.click("next A square is")
    sizes = {name: load_board(path).size for name, path in own_files(BOARDS).items()}
    assert sizes == {"inn": (20, 16), "inn-2": (30, 24)}
    assert "inn-2.toml, because your inn.toml is different" in player.screen.whereabouts


def test_a_very_large_map_gets_the_largest_scale_that_fits_and_no_talk_of_flags(tmp_path):
    file = tmp_path / "world.tmx"
    file.write_text(tmx("<layer name='ground'/>", width=600))
    player = WindowDriver()
    player.send(pygame.DROPFILE, file=str(file))
    report = player.screen.report
    assert report.scale == 1.5
    assert report.to_check == [
        "no terrain was found; say what the file's names stand for, or draw it in the editor"
    ]


def test_a_new_map_that_was_changed_elsewhere_is_not_written_over(tmp_path):
    (file := tmp_path / "inn.dd2vtt").write_text(uvtt())
    player = WindowDriver()
    player.send(pygame.DROPFILE, file=str(file))
    first = player.screen.path
    first.write_text(edited := f"# Mine\n{first.read_text()}")
    player.click("next A square is")
    assert (first.read_text(), player.screen.path.name) == (edited, "inn-2.toml")
