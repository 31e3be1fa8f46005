"""Making scenarios, by input events alone."""

import shutil
from random import Random

import pytest

from game.editor.draft import Draft
from game.engine.sides import Side
from game.formats.folders import SCENARIOS, own_folder
from game.scenarios.loading import catalogue, load_scenario
from game.ui.editor.playtest import PlaytestScreen
from game.ui.editor.screen import Editor
from game.ui.lab.screen import Lab
from game.ui.toolkit.widgets import UiAction, button_width
from tests.paths import PLATOON
from tests.ui.editor.designer import Designer
from tests.ui.editor.monkey import act_at_random


def duel(key="1", profile="scouts"):
    designer = Designer.starting(key)
    designer.place_unit("i", profile, (10, 18))
    designer.press("m")
    designer.press("escape")
    return designer


def saved(designer):
    designer.save_as("mine")
    return load_scenario("mine").state


def test_a_scenario_is_built_saved_reopened_and_played_to_its_end():
    designer = Designer.starting("1")
    designer.fill("Name", "The Mill")
    designer.fill("Turns", "2")
    designer.press("h")
    designer.press("1")
    designer.drag_table((14, 6), (20, 10))
    designer.press("o")
    designer.click_table((24, 18))
    designer.press("z")
    designer.drag_table((0, 8), (6, 28))
    designer.place_unit("j", "militia", (38, 18))
    designer.click("tab red")
    designer.click("add unit")
    designer.click("scouts")
    designer.pick("add goals", "Destroy the enemy")
    designer.pick("set Unit", "Blue Militia")
    assert designer.problems == []
    designer.press("ctrl+s")
    designer.press("return")
    made = designer.data
    designer.click("close")

    designer.click("scenario the-mill")
    assert designer.data == made
    assert "The Mill" in [each.state.mission.title for each in catalogue().scenarios]
    designer.press("f5")
    state = designer.game.state
    assert [piece.points[0] for piece in state.board.terrain] == [(14, 6), (34, 30)]
    assert [each.at for each in state.mission.objectives] == [(24, 18)]
    assert state.mission.forces[Side.BLUE].zone == ((48, 28), (42, 28), (42, 8), (48, 8))
    assert state.mission.forces[Side.RED].goals[0].unit == "blue-militia"
    designer.play_to_the_end()
    assert designer.game.state.result
    designer.press("f5")
    assert isinstance(designer.screen, Editor)
    assert not designer.session.draft.is_changed


@pytest.mark.parametrize("key", "1234")
def test_each_game_s_scenario_is_played_as_a_copy_that_leaves_nothing_behind(key, saves_folder):
    designer = Designer.starting(key)
    designer.place_unit("i", next(iter(designer.session.preview.profiles)), (10, 18))
    designer.press("m")
    designer.press("f5")
    assert isinstance(designer.screen, PlaytestScreen)
    assert [unit.side for unit in designer.game.state.on_table()] == [Side.RED, Side.BLUE]
    designer.press("f5")
    assert isinstance(designer.screen, Editor)
    assert not [*saves_folder.glob("*.json")]


@pytest.mark.parametrize("size", [(1280, 720), (1260, 612), (1920, 1080)])
def test_the_button_back_to_the_editor_has_room_for_its_label(size):
    designer = Designer.starting("m", size=size)
    designer.press("f5")
    gui, action = designer.app.gui, UiAction("to editor", "Back to the editor", print, "f5")
    assert gui.named("to editor").rect.width >= button_width(gui, action) - 0.01


def test_the_test_key_sends_it_to_the_lab_and_escape_comes_back():
    designer = duel()
    designer.press("f6")
    designer.press("return")
    assert isinstance(designer.screen, Lab)
    designer.press("escape")
    assert isinstance(designer.screen, Editor)


def test_a_unit_in_a_wall_is_listed_gone_to_and_mended_by_dragging():
    designer = duel()
    designer.press("2")
    designer.drag_table((7, 15), (13, 21))
    assert designer.problems == ["Red Scouts cannot stand there: a base cannot stand on the wall"]
    designer.press("f5")
    assert isinstance(designer.screen, Editor)
    designer.click("tab rules")
    designer.click("problem 0")
    assert designer.session.selection == (("red", "units", 0),)
    designer.drag_table((10, 18), (5, 18))
    assert designer.problems == []


def test_an_objective_is_out_of_reach_until_a_door_is_cut():
    designer = duel()
    designer.press("2")
    designer.drag_table((18, 12), (30, 24), "shift")
    designer.press("o")
    designer.click_table((24, 18))
    assert designer.problems == ["No one can reach Objective"]
    designer.press("3")
    designer.drag_table((23, 12), (25, 12))
    assert designer.problems == []


def test_a_ship_s_velocity_is_dragged_and_is_mirrored_with_it():
    designer = Designer.starting("3")
    designer.place_unit("i", "escort", (10, 20))
    designer.drag_table((10 + 34 / designer.editor.viewport.camera.zoom, 20), (15, 18))
    designer.press("m")
    assert [ship.velocity for ship in saved(designer).units] == [(5, -2), (-5, 2)]


def test_reinforcements_stats_profiles_and_options_reach_the_file():
    designer = duel()
    designer.click_table((10, 18))
    designer.fill("models 1", "3")
    designer.pick("set Starts", "In reserve")
    designer.click("plus Arrives on turn")
    designer.click("open red units 0 stats")
    designer.fill("base diameter", "32mm")
    designer.click("back")
    designer.click("member 1")
    designer.click("weapon 1")
    designer.fill("weapon shots", "4")
    designer.click("tab rules")
    designer.click("set test_every_order")
    designer.click("open rules reactions firefight")
    designer.fill("within", "9")
    state = saved(designer)
    red, blue = state.units
    assert (red.strength, red.arrives, red.on_table) == (3, 3, False)
    assert (red.profile.base, blue.profile.base) == (1.26, 1)
    assert red.profile.weapon.shots == blue.profile.weapon.shots == 4
    assert state.rules.test_every_order
    assert state.rules.reaction("firefight").within == 9


def test_a_value_that_will_not_do_is_explained_and_changes_nothing():
    designer = duel()
    designer.fill("Turns", "200")
    assert "100" in designer.app.notice
    assert "rules" not in designer.data


def test_a_patrol_and_a_goal_follow_new_names():
    designer = duel()
    designer.press("t")
    designer.trace((30, 5), (40, 5), (40, 30))
    designer.click("set patrol blue-scouts")
    designer.fill("Name", "The beat")
    designer.click("tab red")
    designer.pick("add goals", "Destroy the enemy")
    designer.pick("set Unit", "Blue Scouts")
    designer.press("escape")
    designer.click_table((38, 18))
    designer.fill("Name", "Red Scouts 2")  # On the way it is another unit's name.
    forces = saved(designer).mission.forces
    ((unit, doctrine),) = load_scenario("mine").playbook.sides.blue.by_unit
    assert (unit, doctrine.rules[-1].do) == ("red-scouts-2", "patrol The beat")
    assert forces[Side.RED].goals[0].unit == unit


def test_the_button_that_adds_a_unit_stays_where_it_is():
    designer = Designer.starting("1")
    designer.click("tab red")
    before = designer.app.gui.named("add unit").rect
    designer.click("add unit")
    designer.press("1")
    assert len(designer.data["red"]["units"]) == 1
    assert designer.app.gui.named("add unit").rect == before


@pytest.mark.parametrize(("game", "has_models"), [("1", True), ("3", False)])
def test_a_ship_has_no_number_of_models(game, has_models):
    designer = Designer.starting(game)
    designer.press("i")
    designer.press("1")
    designer.click_table((10, 10))
    assert designer.app.gui.named("set Starts")
    assert bool(designer.app.gui.named("set models 1")) == has_models


def test_a_doctrine_is_written_from_lists():
    designer = duel()
    designer.press("y")
    designer.click_table((30, 10))
    designer.click("tab blue")
    designer.click("set Doctrine")
    designer.click("write")
    designer.click("add rule")
    designer.pick("offer set rules 1 do", "run to PLACE", "run to Place")
    designer.pick("offer set rules 1 when", "enemy within N", "enemy within 12")
    designer.click("earlier rules 1")
    saved(designer)
    rules = load_scenario("mine").playbook.sides.blue.shared.rules
    assert [(r.when, r.do) for r in rules] == [(("enemy within 12",), "run to Place"), ((), "hold")]


def test_f8_the_lists_offer_what_a_side_knows_and_what_to_do_on_contact():
    designer = duel()
    designer.click("tab blue")
    designer.click("set Doctrine")
    designer.click("write")
    designer.pick("offer set rules 0 do", "search")
    designer.pick("offer set rules 0 when", "enemy unknown")
    designer.click("add contact rule")
    designer.pick("offer set contacts 0 do", "go on")
    saved(designer)
    doctrine = load_scenario("mine").playbook.sides.blue.shared
    assert [(r.when, r.do) for r in doctrine.rules] == [(("enemy unknown",), "search")]
    assert [each.do for each in doctrine.contacts] == ["go on"]


def test_a_battle_changes_its_game():
    designer = Designer.opening(SCENARIOS / "crossroads-patrol.toml")
    designer.pick("set Game", "WarStrike")
    assert len(saved(designer).units) == 10
    assert load_scenario("mine").ruleset.name == "warstrike"


@pytest.mark.parametrize("name", ["hold-the-gate", "picket-duel", "platoon"])
def test_whatever_is_done_can_be_saved_reopened_and_undone(name, tmp_path):
    file = shutil.copy(PLATOON, tmp_path) if name == "platoon" else SCENARIOS / f"{name}.toml"
    designer, random = Designer.opening(file), Random(1)
    session, opened = designer.session, designer.data
    for _ in range(60):
        act_at_random(designer, random)
    session.draft.save(path := own_folder(SCENARIOS) / "meddled.toml")
    assert Draft.open(path).data == session.data != opened
    while session.undo_stack:
        session.undo()
    assert session.data == opened
