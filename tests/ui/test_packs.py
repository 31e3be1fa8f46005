"""M12 in the window: opening a pack by a drop or a chooser, and making one."""

import pygame
import pytest

from game.match import save_folder
from game.match.loading import open_match
from game.scenarios.armies import load_army
from game.ui.armies.screen import ArmyBuilder
from game.ui.battle.screen import BattleScreen
from game.ui.editor.screen import Editor
from game.ui.setup.screen import SetupScreen
from tests.packs import ARMY, PLAIN, members_of, png, write_files, zip_of
from tests.samples import hotseat, paused_move
from tests.ui.window_driver import WindowDriver

WOLVES = {"wolves.toml": ARMY.format(name="Ash"), "face.png": png("red")}


@pytest.fixture
def drop(tmp_path):
    def dropped(window, data):
        write_files(tmp_path, {"gift.snapfire": data})
        window.send(pygame.DROPFILE, file=str(tmp_path / "gift.snapfire"))

    return dropped


@pytest.mark.parametrize("key", ["x", "n", "a", "l", "r", "s"])
def test_m12_a_dropped_scenario_is_set_up_whatever_the_screen(key, drop):
    window = WindowDriver()
    window.press(key)
    drop(window, zip_of({"raid.toml": PLAIN}))
    assert isinstance(window.screen, SetupScreen)
    assert window.screen.setup.scenario.name == "raid"


def test_m12_a_bad_pack_leaves_the_battle_open_and_says_why(drop):
    window = WindowDriver(paused_move().game)
    drop(window, zip_of({"raid.toml": PLAIN})[:100])
    assert "gift.snapfire: is cut off" in window.screen.text
    assert isinstance(window.app.screens[-2], BattleScreen)


def test_m12_the_editors_chooser_offers_a_pack(tmp_path):
    write_files(tmp_path, {"library/scenarios/gift.snapfire": zip_of({"raid.toml": PLAIN})})
    window = WindowDriver()
    window.press("e")
    window.press("o")
    window.click("place Your scenarios")
    window.click("file gift.snapfire")
    assert isinstance(window.screen, Editor)
    assert window.screen.session.draft.path == tmp_path / "library/scenarios/raid.toml"


def test_m12_the_builder_opens_a_pack_and_makes_one(drop, saves_folder):
    window = WindowDriver()
    drop(window, zip_of(WOLVES))
    assert isinstance(window.screen, ArmyBuilder)
    window.press("ctrl+e")
    window.press("return")
    pack = saves_folder / "exports/wolves.snapfire"
    assert members_of(pack)["pictures/face.png"] == png("red")
    assert load_army(pack).units[0].name == "Ash"


def test_m5_the_builder_puts_a_unit_in_a_group(drop):
    window = WindowDriver()
    drop(window, zip_of(WOLVES))
    window.press("page down")
    window.click("set Group")
    window.type("trucks")
    window.press("return")
    window.press("ctrl+s")
    assert load_army("wolves").units[0].group == "trucks"


def test_m12_a_saved_game_is_packed_and_a_dropped_one_goes_on(drop, saves_folder):
    path = save_folder.save_as_new(match := hotseat(paused_move()))
    window = WindowDriver()
    for key in ("l", "s", "return"):
        window.press(key)
    pack = saves_folder / "exports" / f"{path.stem}.snapfire"
    assert open_match(str(pack), 1, {}).game.state == match.game.state
    drop(window, pack.read_bytes())
    assert window.game.state == match.game.state
