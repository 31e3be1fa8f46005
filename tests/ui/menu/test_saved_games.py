"""Finding one battle among many, and tidying."""

import shutil

import pytest

from game.engine.interventions import Concede
from game.engine.sides import BySide, Side
from game.match import loading, save_folder, saves
from game.match.match import Match
from game.match.seating import Seating
from game.ui.board.table_pictures import thumbnail
from game.ui.menu import save_cards
from game.ui.toolkit.background import wait_for_workers
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player(saves_folder):
    patrol, town = (loading.open_match(name, 1, {}) for name in ("crossroads-patrol", "kiln-town"))
    town.seating = Seating(BySide("Ada", ""))
    saves.save(town, saves_folder / "evening.json")
    patrol.game.intervene(Concede(Side.RED))
    saves.save(patrol, saves_folder / "lost-0.json")
    for number in range(1, 200):
        shutil.copy(saves_folder / "lost-0.json", saves_folder / f"lost-{number}.json")
    (saves_folder / "broken.json").write_text("{")
    return WindowDriver()


def press(player, *keys):
    for key in keys:
        player.press(key)
        player.settle()


def shown(player):
    names = (each.name for each in player.app.gui.controls)
    return [name.removeprefix("save ") for name in names if name.startswith("save ")]


def left():
    return sorted(path.stem for path in save_folder.own_games())


@pytest.mark.parametrize("words", ["kiln", "ADA antares", "evening"])
def test_a_battle_is_found_by_its_title_its_player_or_its_file(player, words):
    press(player, "l", "ctrl+f")
    player.type(words)
    player.settle()
    assert shown(player) == ["evening.json"]
    press(player, "down", "return")
    assert player.game.state.mission.name == "kiln-town"


def test_opening_the_list_reads_only_the_saves_on_show(player, monkeypatch):
    read, preview = [], saves.read_preview
    monkeypatch.setattr(saves, "read_preview", lambda path: read.append(path) or preview(path))
    press(player, "l")
    assert 0 < len(read) <= len(shown(player))


def test_a_save_made_in_mid_attack_under_fog_has_a_thumbnail(saves_folder):
    red, blue = [ship("Ash", "escort", 10, 20)], [ship("Birch", "escort", 20, 20)]
    table = DeltaVectorTable(red, blue, rules={"fog": True})
    table.activate("ash").plot(("birch", 0))
    assert table.offered
    saves.save(Match(table.game, BySide("human", "human")), saves_folder / "attack.json")
    preview = saves.read_preview(saves_folder / "attack.json")
    WindowDriver()
    assert thumbnail(preview.ruleset, preview.state, 96).get_width() == 96


def test_a_thumbnail_that_fails_is_left_out(player, monkeypatch):
    monkeypatch.setattr(save_cards, "thumbnail", lambda *_: 1 / 0)
    press(player, "l")
    wait_for_workers()
    player.app.draw()
    assert shown(player)


def test_all_the_finished_battles_are_deleted_after_one_question(player):
    press(player, "l", "4", "ctrl+a", "delete")
    assert player.screen.title == "Delete 200 saves?"
    press(player, "escape")
    assert len(left()) == 202
    press(player, "delete", "y")
    assert left() == ["broken", "evening"]


def test_ticks_do_not_outlast_a_change_of_what_is_on_show(player):
    press(player, "l", "ctrl+a", "2", "delete", "y")
    assert (len(left()), "evening" in left()) == (201, False)


def test_saves_are_ticked_by_key_or_by_mouse(player):
    press(player, "l")
    first, _, third, *_ = shown(player)
    press(player, "space")
    player.click(f"tick {third}")
    press(player, "delete", "y")
    assert len(left()) == 200
    assert not {first, third} & {path.name for path in save_folder.own_games()}
