"""Making missions, by input events alone."""

from random import Random

import pytest

from game.editor import recovery
from game.editor.draft import Draft
from game.editor.review import load_playable
from game.formats.folders import SCENARIOS, own_folder
from game.geometry.board import DoorState
from game.training import manual
from game.ui.battle.mission_dialog import MissionDialog
from game.ui.editor.batch_prompt import BatchPrompt
from game.ui.editor.screen import Editor
from game.ui.lab.screen import Lab
from tests.paths import TESTS
from tests.ui.editor.designer import Designer
from tests.ui.editor.monkey import act_at_random
from tests.ui.editor.test_scenarios import duel, saved

CONVOY = TESTS / "faults" / "convoy.toml"


def new_event(designer, name):
    designer.press("f7")
    designer.type(name)
    designer.press("return")


def test_m1_m2_an_event_is_made_from_lists_and_clicks():
    designer = duel()
    new_event(designer, "Mines")
    assert designer.problems == ["Mines: add a condition", "Mines: add an effect"]
    designer.pick("add condition unit", "after [unit] comes within … of [place]")
    designer.click("pick condition 1 place")
    designer.click_table((24, 18))
    designer.click("pick condition 1 unit")
    designer.click_table((38, 18))
    designer.fill("condition 1 n", "2")
    designer.pick("add effect effect", "hit [unit] … times")
    designer.pick("add effect effect", "say …")
    designer.type("Bang!")
    designer.press("return")
    designer.click("earlier effect 2")
    designer.fill("Chance", "25")
    designer.click("set Repeats")
    assert designer.problems == []
    mission = saved(designer).mission
    (event,), (place,) = mission.events, mission.places
    assert (event.when, place.at) == (('after Blue Scouts comes within 2" of Place',), (24, 18))
    assert event.do == ('say "Bang!"', "hit it 2 times")
    assert (event.chance, event.repeats) == (0.25, True)


def test_m2_a_rule_is_set_with_its_own_kind_of_field():
    designer = duel()
    new_event(designer, "Mist")
    designer.pick("add condition battle", "last turn")
    designer.pick("add effect effect", "set [rule] = …")
    designer.pick("set effect 1 key", "Fog")
    designer.click("set effect 1 value")
    assert saved(designer).mission.events[0].do == ("set rules.fog = true",)


def test_m3_m4_a_task_opens_a_locked_door_which_is_named_by_being_clicked():
    designer = duel()
    designer.press("2")
    designer.drag_table((6, 14), (14, 22), "shift")
    designer.press("3")
    designer.drag_table((14, 17), (14, 19))
    designer.pick("set Door", "Locked")
    assert designer.problems[0].startswith("Red Scouts is locked in for good")
    designer.press("f4")
    designer.click_table((20, 18))
    designer.pick("add worker", "Any unit of Blue's")
    designer.pick("add effect effect", "open [piece]")
    designer.click_table((10, 14))
    assert designer.app.notice == "There is no door there."
    designer.click_table((14, 18))
    designer.drag_table((20, 18), (16, 18))
    designer.pick("make goal", "For Blue")
    assert designer.problems == []
    state = saved(designer)
    (task,), door = state.mission.tasks, state.board.terrain[-1]
    assert (task.at, task.units, task.do) == ((16, 18), ("blue",), ("open Door",))
    assert (door.name, door.state) == ("Door", DoorState.LOCKED)
    assert state.mission.forces.blue.goals[0].task == "Task"


def test_m3_an_absent_bridge_is_warned_of_until_something_places_it():
    designer = duel()
    designer.press("f3")
    designer.drag_table((22, 4), (26, 8))
    designer.fill("Name", "Pontoon")
    designer.click("set Absent at first")
    assert designer.problems == ["Pontoon is absent, and nothing that can happen places it"]
    new_event(designer, "Built")
    designer.pick("add condition battle", "turn …")
    designer.pick("add effect effect", "place [piece]")
    assert designer.problems == []


def test_a_click_that_was_asked_for_is_not_taken_once_its_event_has_gone():
    designer = Designer.opening(CONVOY)
    designer.click_table((19, 16.5))
    assert designer.session.selection == (("events", 0),)
    designer.click("pick condition 1 place")
    designer.press("delete")
    before = designer.data
    designer.click_table((10, 5))
    assert designer.data == before


def test_m5_a_group_a_count_and_a_reserve_that_waits_on_its_own_edge():
    designer = duel()
    designer.place_unit("i", "troopers", (10, 8))
    designer.click_table((10, 18), "shift")
    designer.fill("Group", "van")
    designer.click("tab red")
    designer.pick("add goals", "Leave by an edge")
    designer.pick("set Unit", "van (group)")
    designer.pick("set Count", "Once, for 2 of 2")
    designer.click("tab mission")
    designer.click("open red units 0 group")
    designer.fill("Name", "rear")
    designer.click_table((10, 8))
    designer.pick("set Starts", "When it is brought on")
    designer.pick("set Comes on at", "The north edge")
    designer.pick("set Starts", "Its player deploys it")
    assert designer.app.notice.startswith("It is brought on by the event")
    state = saved(designer)
    (goal,), reserve = state.mission.forces.red.goals, state.units[1]
    assert (goal.unit, goal.count) == ("rear", 2)
    assert (reserve.is_on_call, reserve.edge, reserve.group) == (True, "north", "rear")


def test_m6_briefings_and_the_ending():
    designer = duel()
    designer.click("tab mission")
    designer.fill("blue briefing", "Hold on.")
    designer.fill("extra_turn_chance", "50")
    designer.click("set wipe_out")
    designer.click("read blue")
    assert isinstance(designer.screen, MissionDialog)
    designer.press("escape")
    state = saved(designer)
    assert state.mission.forces.blue.briefing == "Hold on."
    assert (state.rules.extra_turn_chance, state.rules.wipe_out) == (0.5, False)


def test_m8_a_rule_has_a_chance_and_one_of_several_orders():
    designer = Designer.opening(CONVOY)
    designer.click("tab blue")
    designer.click("set Doctrine")
    designer.click("write")
    designer.click("or rules 0 do")
    designer.type("do t")
    designer.press("return")
    designer.click("item do Blow the bridge")
    designer.fill("rules 0 chance", "30")
    (rule,) = load_playable(designer.session.preview).playbook.sides.blue.shared.rules
    assert (rule.do, rule.chance) == ("one of: hold; do Blow the bridge", 0.3)


def test_an_event_is_copied_between_files_and_survives_a_crash():
    source = Designer.opening(CONVOY)
    source.click("tab mission")
    source.click("open events 1")
    source.press("ctrl+c")
    designer = duel()
    designer.press("ctrl+v")
    assert designer.data["events"] == source.data["events"][1:]
    assert recovery.unsaved_work(Draft)[0].draft.data == designer.data


def test_the_test_key_asks_first_and_says_how_long():
    designer = duel()
    designer.press("f6")
    designer.settle()
    assert isinstance(designer.screen, BatchPrompt)
    assert designer.screen.duration().startswith("100 games will take about ")
    designer.press("escape")
    assert isinstance(designer.screen, Editor)
    designer.press("f6")
    designer.click("previous Games")
    designer.press("return")
    assert isinstance(designer.screen, Lab)
    assert len(designer.screen.study.seeds) == 50
    designer.press("escape")


def test_m12_a_pack_is_made_from_the_editor_and_opened_in_it(saves_folder):
    designer = duel()
    designer.press("ctrl+e")
    designer.press("return")
    designer.press("return")
    (pack,) = saves_folder.rglob("*.snapfire")
    designer.session.draft.path.unlink()
    assert Designer.opening(pack).data == designer.data


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_is_done_to_a_mission_can_be_saved_reopened_and_undone(seed):
    designer, random = Designer.opening(SCENARIOS / "last-bridge.toml"), Random(seed)
    session, opened = designer.session, designer.data
    for step in range(60):
        if step % 10 == 0 and isinstance(designer.screen, Editor):
            listed = [
                (key, n)
                for key in ("events", "tasks")
                for n in range(len(designer.data.get(key, ())))
            ]
            session.select(random.choice(listed))
            designer.wait(0)
        act_at_random(designer, random)
    session.draft.save(path := own_folder(SCENARIOS) / "meddled.toml")
    assert Draft.open(path).data == session.data != opened
    while session.undo_stack:
        session.undo()
    assert session.data == opened


def test_the_manual_has_the_walk_apart_from_the_rules_for_missions():
    walk = manual.pages()["first-mission"]
    links = {span.link for block in walk for cell in block.cells for span in cell}
    assert walk[0].text == "Your first mission"
    assert {"editor", "missions"} <= links
