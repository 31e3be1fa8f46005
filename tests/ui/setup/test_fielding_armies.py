"""Fielding armies from the set-up screen (A12)."""

import shutil
import threading

import pytest

from game.editor.armies import library
from game.engine.sides import Side
from game.formats.folders import ARMIES, own_folder
from game.ui.armies import listing
from game.ui.setup import screen
from game.ui.setup.choices import BattleSetup
from tests.paths import COLUMN
from tests.ui.armies.collector import Collector

UNITS = ["First Section", "Mortar", "Anvil", "Outriders"]


@pytest.fixture(autouse=True)
def column():
    own_folder(ARMIES).mkdir(parents=True)
    return shutil.copyfile(COLUMN, own_folder(ARMIES) / "column.toml")


def fielding(side="blue", army="column"):
    player = Collector()
    player.press("n")
    player.click(f"army {side}")
    player.settle()
    player.click(f"army {army}")
    return player


def names(state, side):
    return [each.name for each in state.units if each.side is side]


def test_a12_an_army_goes_to_a_random_table_the_lab_and_the_rematch(monkeypatch):
    tested, player = [], fielding()
    player.click("random")
    player.click("use")
    monkeypatch.setattr(screen, "Lab", lambda app, one: tested.append(one) or player.screen)
    player.click("test")
    player.click("start")
    states = tested[0].state, player.game.state, player.battle.session.match.rematch().game.state
    assert [names(each, Side.BLUE) for each in states] == [UNITS] * 3


def test_the_choice_is_remembered_for_its_game_until_the_file_is_gone(column):
    player = fielding()
    player.press("2")
    assert player.screen.setup.armies == {}
    player.press("1")
    player.press("escape")
    assert names(BattleSetup().scenario.state, Side.BLUE) == UNITS
    column.unlink()
    assert (BattleSetup().armies, BattleSetup().refusal) == ({}, "")


def test_the_other_sides_force_is_changed_to_match_and_stays_so():
    player = fielding()
    setup = player.screen.setup
    before = setup.points(Side.RED)
    player.click("forces")
    assert not player.app.gui.named("add blue")
    player.click("add red")
    player.click("profile troopers")
    player.click("done")
    assert names(setup.scenario.state, Side.BLUE) == UNITS
    player.press("b")
    player.click("own force")
    assert (setup.points(Side.RED), setup.armies) == (before + 100, {})


def test_a_dropped_army_changes_the_game_and_goes_to_the_person():
    player = Collector()
    player.press("n")
    player.drop_file(ARMIES / "far-beacon-watch.toml")
    setup = player.screen.setup
    assert (setup.choices.game, setup.scenario.armies) == (
        "delta-vector",
        {Side.RED: "Far Beacon Watch"},
    )


def test_an_army_that_breaks_says_why_and_cannot_start(column):
    player = fielding()
    column.write_text(column.read_text().replace('profile = "tank"', 'profile = "tnak"'))
    player.wait(0)
    player.click("start")
    assert player.app.notice.startswith("column.toml, line 8, units[3].profile: there is no")
    player.press("b")
    player.settle()
    player.click("army reedcutters")
    assert player.screen.setup.refusal == ""


def test_an_army_that_is_changed_from_here_comes_back_to_its_side():
    player = fielding()
    player.press("b")
    player.settle()
    player.click("build")
    player.settle()
    player.click("army column")
    player.click("unit 2")
    player.press("delete")
    player.press("f5")
    assert names(player.screen.setup.scenario.state, Side.BLUE) == UNITS[:1] + UNITS[2:]


def test_the_screen_answers_while_the_armies_are_being_read(monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(listing, "read_armies", lambda f: go.wait(60) and library.read_armies(f))
    player = Collector()
    player.press("n")
    player.press("r")
    shown = [bool(player.app.gui.named(each)) for each in ("own force", "army column")]
    go.set()
    player.settle()
    assert (shown, bool(player.app.gui.named("army column"))) == ([True, False], True)


def code_zero_with_three_models(folder):
    text = 'ruleset = "code-zero"\nunits = [{ name = "Scouts", profile = "recon" }]'
    (path := folder / "scouts.toml").write_text(text)
    setup = BattleSetup()
    setup.field_in_its_game(path, Side.RED)
    return setup


def test_a_secret_goals_stand_in_is_noted_only_while_secret_objectives_are_on(tmp_path):
    setup = code_zero_with_three_models(tmp_path)
    for is_on in (False, True, False):
        setup.set_options({"secret_objectives": is_on})
        assert any("secret goal" in each for each in setup.scenario.notes) == is_on
        assert setup.ready().state.rules.secret_objectives == is_on


def test_each_battle_is_listed_with_the_models_that_it_would_have(tmp_path):
    setup = code_zero_with_three_models(tmp_path)
    for battle in setup.battles("code-zero"):
        blue = sum(each.strength for each in battle.state.units if each.side is Side.BLUE)
        assert setup.models_in(battle) == blue + 3
