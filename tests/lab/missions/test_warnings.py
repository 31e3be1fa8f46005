"""M9: a scenario that is broken on purpose gets the warning for that fault first."""

import pytest

from game import api
from game.lab.batch import Seats
from game.lab.study import Study, Variant
from game.match.loading import open_scenario
from game.reports import findings, tables
from game.scenarios.loading import load_scenario
from tests.lab.errand import write_errand
from tests.lab.helpers import played, study_of, write_duel

WALL = "terrain = [", 'terrain = [{ kind = "wall", points = [[18, 0], [18, 40]] },'
GATED = (
    "terrain = [",
    'terrain = [{ kind = "wall", name = "the dam", points = [[18, 0], [18, 40]] },',
)
LATE_CALL = '[[events]]\nname = "Late"\nwhen = "turn 3"\ndo = "bring on Relief"\n[[tasks]]'
PING_PONG = """
[[events]]
name = "Open"
when = "the gate is shut"
repeats = true
do = "open the gate"

[[events]]
name = "Shut"
when = "the gate is open"
repeats = true
do = "shut the gate"

[[tasks]]"""


def warnings_of(folder, *edits, games=2):
    study = study_of(write_errand(folder, *edits), games, "scenario", "scenario")
    found = played(study)
    assert found["errors"] == []
    return found["warnings"]


def test_m9_a_sound_mission_gets_none(tmp_path):
    assert warnings_of(tmp_path, games=4) == []


@pytest.mark.parametrize(
    ("edits", "first", "hint"),
    [
        (WALL, "Red's goal 'Get through' was never met", "to the east edge"),
        (("count = 2", "count = 3"), "Red's goal 'Get through' was never met", "most in any game"),
        (('"turn 2"', '"turn 9"'), "The event 'First Light' never fired", "past turn 4"),
        (("0.5\n", "0\n"), "The event 'Mines' never fired", "Its chance is 0."),
        (
            ("[12, 4]", "[2, 38]"),
            "The event 'Mines' never fired",
            "nearest such unit stopped 3",
        ),
        (("actions = 2", "actions = 9"), "The task 'Cut the wire' was never done", "takes 9"),
        (
            ('"Walk",', '"Walk", when = "turn 9",'),
            "Rule 2 of Drivers, 'Walk', never fired",
            "'turn 9', never held",
        ),
        (
            ('"advance to 12,15"', '"hold"'),
            "Relief never acted",
            "an order to hold",
        ),
        (
            ('"carts", profile', '"carts", stats = { move = 0 }, profile'),
            "Cart 1 and Cart 2 never acted",
            "cannot move",
        ),
        (("points = 9", "points = 3"), "Most games (100%) came down to the tie-break", "level"),
        (("\n[[tasks]]", PING_PONG), "The event 'Open' looped", "sets it off again"),
    ],
)
def test_m9_each_fault_gets_its_own_warning_first(tmp_path, edits, first, hint):
    warning, *_ = warnings_of(tmp_path, *edits)
    assert warning.startswith(first)
    assert hint in warning


@pytest.mark.parametrize(
    ("edits", "subject"),
    [
        (('"open the gate"', '["shut the gate", "say Done"]'), "task 'Cut the wire'"),
        (("[[tasks]]", LATE_CALL), "event 'Late'"),
    ],
)
def test_m9_effects_that_change_nothing_are_warned_of(tmp_path, edits, subject):
    (warning,) = warnings_of(tmp_path, *edits)
    assert warning.startswith(f"The {subject} changed nothing in 2 of the 2 games")


def test_a_unit_that_never_arrives_does_not_survive(tmp_path):
    study = study_of(write_errand(tmp_path, '"turn 2"', '"turn 9"'), 2, "scenario", "scenario")
    relief = played(study)["units"]["relief"]
    assert (relief["arrived"], relief["survival"]) == (0, 0)
    table = tables.units(study.totals[0])
    assert table.headings[1:3] == ("Arrives", "Survives")
    assert [row.cells[1] for row in table.rows] == ["100%", "100%", "0%", "100%"]


def test_what_follows_from_a_fault_comes_after_it_and_says_so(tmp_path):
    _, unit, rule = warnings_of(tmp_path, '"turn 2"', '"turn 9"')
    assert unit == "Relief never acted. That may be because the event 'First Light' never fired."
    assert rule.endswith("never fired. That may be because Relief never acted.")


def test_a_way_that_stays_shut_comes_before_the_goal_behind_it(tmp_path):
    edits = *GATED, "open the gate", "remove the dam", "actions = 2", "actions = 9"
    task, goal, *_ = warnings_of(tmp_path, *edits)
    assert task.startswith("The task")
    assert goal.endswith("That may be because the task 'Cut the wire' was never done.")


def test_an_event_that_waits_for_a_goal_comes_after_it(tmp_path):
    edits = *WALL, "after carts comes within 3 of the well", "after carts leaves"
    *_, event = warnings_of(tmp_path, *edits)
    assert event.endswith("That may be because Red's goal 'Get through' was never met.")


@pytest.mark.parametrize("repeats", ["", "repeats = true\n"])
def test_bad_luck_is_no_fault_but_a_chance_that_is_too_slight_to_test_is(tmp_path, repeats):
    path = write_errand(tmp_path, "0.5\n", f"0.06\n{repeats}")
    found = played(study_of(path, 1, "scenario", "scenario"))
    assert (found["events"]["Mines"], found["warnings"]) == (0, [])
    (warning,) = warnings_of(tmp_path, "0.5\n", f"0.001\n{repeats}")
    assert "Its chance is only 0.001" in warning


def test_a_small_batch_says_that_it_is_small(tmp_path):
    assert warnings_of(tmp_path, *WALL)[0].endswith("With only 2 games, it may just be rare.")


def test_a_penalty_that_is_avoided_is_no_fault(tmp_path):
    penalty = '[{ aim = "destroy", unit = "Relief", points = -2 }, { name = "Sabotage"'
    assert warnings_of(tmp_path, '[{ name = "Sabotage"', penalty) == []


def test_a_bundled_doctrine_may_have_rules_to_spare(tmp_path):
    found = played(study_of(write_duel(tmp_path), 1, "rusher"))
    assert not all(each["games"] for each in found["doctrine_rules"])
    assert not any("never fired" in each for each in found["warnings"])


def test_a_saved_game_is_not_blamed_for_what_it_is_past(tmp_path):
    game = api.load(write_errand(tmp_path))
    while game.view.turn < 4:
        game.answer(game.suggest("scenario"))
    game.save(save := tmp_path / "late.json")
    seats = Seats.of("scenario", "scenario")
    found = played(Study([Variant(open_scenario(str(save), {}))], seats, range(2)))
    assert (found["warnings"], found["events"]["First Light"]) == ([], 2)


def test_the_verdict_is_qualified_and_a_variants_warning_names_it(tmp_path):
    path = write_errand(tmp_path)
    variants = [
        Variant(load_scenario(path, {"events.mines.chance": chance}), f"chance={chance}")
        for chance in (1, 0)
    ]
    played(study := Study(variants, Seats.of("scenario", "scenario"), range(1)))
    (warning,) = findings.warnings(study)
    assert warning.headline == "The event 'Mines' never fired (chance=0)"
    sound, broken = (findings.balance(each).headline for each in study.totals)
    assert broken == f"{sound} (see the warnings)"
