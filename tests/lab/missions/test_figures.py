"""M9: what the lab says of a mission, in its JSON, its summary, its page and its rows."""

import csv

import numpy as np
import pytest

from game.cli import batches
from game.engine.sides import Side
from game.lab.batch import Seats
from game.lab.study import Study, Variant
from game.reports import tables
from game.scenarios.loading import load_scenario
from tests.cli.conftest import snapfire  # noqa: F401 - a fixture.
from tests.lab.errand import write_errand
from tests.lab.helpers import InProcessWorkers, played, study_of, write_duel


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    path = write_errand(tmp_path_factory.mktemp("errand"))
    played(study := study_of(path, 6, "scenario", "scenario", keeps_rows=True))
    return study


def test_m9_the_json_has_the_goals_endings_events_tasks_and_who_left(study):
    (found,) = study.as_json()
    interval = pytest.approx([0.54, 1], abs=0.01)
    assert found["goals"] == [
        {"side": "red", "name": "Get through", "rate": 1, "interval": interval},
        {"side": "blue", "name": "Sabotage", "rate": 1, "interval": interval},
    ]
    assert found["endings"] == {"turn_limit": 6, "wipe_out": 0, "goal": 0, "event": 0}
    assert found["decided_by"] == {"points": 6, "tie_break": 0, "draw": 0, "outright": 0}
    assert (found["tasks"], found["events"]["First Light"]) == ({"Cut the wire": 6}, 6)
    assert 0 < found["events"]["Mines"] < 6
    assert [(each["left"], each["survival"]) for each in found["units"].values()] == [
        *[(1, 1)] * 2,
        *[(0, 1)] * 2,
    ]


def test_m9_a_rule_counts_once_for_each_unit_and_turn(study):
    rules = {(r["doctrine"], r["number"]): r for r in study.as_json()[0]["doctrine_rules"]}
    assert (rules["Sapper", 1]["games"], rules["Sapper", 1]["times"]) == (6, 2 * 6)
    assert rules["Drivers", 1]["times"] == 2 * 2 * 6


def test_m11_the_rows_add_up_to_the_totals(study):
    (found,) = study.as_json()
    rows = found["rows"]
    assert [each["seed"] for each in rows] == [1, 2, 3, 4, 5, 6]
    assert sum(each["events.mines"] for each in rows) == found["events"]["Mines"]
    for column in ("goals.red.get-through", "tasks.cut-the-wire", "units.cart-1.left"):
        assert [each[column] for each in rows] == [1] * 6
    assert {type(cell) for each in rows for cell in each.values()} <= {str, int, float, type(None)}


def test_m9_each_side_has_a_map_of_its_own_moves(study):
    red, blue = (study.totals[0].tracks[side] for side in Side)
    row, _ = np.unravel_index(red.grid().argmax(), red.grid().shape)
    assert (row / len(red.grid()) < 0.5, blue.total) == (True, 0)
    assert red.grid()[-20:, -20:].max() < 0.01


def test_a_hit_from_an_event_is_nobodys_kill(tmp_path):
    path = write_errand(tmp_path, 'say "A mine!"', "hit it 20 times", "0.5\n", "1\n")
    found = played(study_of(path, 1, "scenario", "scenario"))
    assert sum(each["survival"] for each in found["units"].values()) == 3
    assert {each["kills"] + each["wounds_dealt"] for each in found["units"].values()} == {0}


def test_a_doctrine_that_changes_sides_is_counted_on_each(tmp_path):
    seats = Seats.of("rusher", "veteran", swap=True)
    found = played(Study([Variant(load_scenario(write_duel(tmp_path)))], seats, range(2)))
    first = [each for each in found["doctrine_rules"] if each["rule"] == "charge"]
    assert [(each["side"], each["games"]) for each in first] == [("red", 1), ("blue", 1)]


def test_warnings_lead_and_names_stay_text(snapfire, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(batches, "LocalWorkers", InProcessWorkers)
    name = "=<b>[red];@x"
    path = write_errand(tmp_path, "Get through", name, "Mines", name, "0.5\n", "0\n")
    for _ in range(2):  # The second replaces the first.
        ran = snapfire("sim", path, "-n", 1, "--report", tmp_path)
        assert ran.status == 0
    assert ran.out.splitlines()[3] == f"Warning: The event '{name}' never fired"
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "=<b>" not in page
    assert page.index("never fired") < page.index("(see the warnings)") < page.index("Red moved")
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["events.b-red-x"], row["goals.red.b-red-x"]) == ("0", "1")


def test_a_unit_that_an_event_reveals_has_that_cause(tmp_path):
    edits = "'say \"A mine!\"'", '"reveal Sapper"', "0.5\n", "1\n"
    path = write_errand(tmp_path, *edits, 'name = "Sapper"', 'name = "Sapper"\nhidden = true')
    played(study := study_of(path, 1, "scenario", "scenario"))
    table = tables.hidden_units(study.totals[0])
    assert (table.headings[-1], table.rows[0].cells[-1]) == ("Event", "100%")
