"""M11: the mission in a View, the log as data, mappings, and a row for each game."""

import gc
import json
from copy import deepcopy
from types import FunctionType, MappingProxyType, ModuleType

import numpy as np
import pytest

from game import api
from tests.bots.doctrine.set_ups import GAMES, squad

every_game = pytest.mark.parametrize("ruleset", GAMES)


def raid(ruleset="antares", **keys):
    square = [[20, 2], [24, 2], [24, 6], [20, 6]]
    kind = "nebula" if ruleset == "delta-vector" else "woods"
    terrain = [
        {"kind": kind, "name": "the screen", "points": square},
        {"kind": kind, "name": "the spare", "points": square, "absent": True},
    ]
    return {
        "ruleset": ruleset,
        "first": "red",
        "rules": {"turns": 2},
        "map": {"size": [48, 48], "terrain": terrain},
        "events": [
            {"name": "Booby trap", "when": "from turn 2", "do": 'say "Surprise!"'},
            {"name": "Bonus", "when": "last turn", "do": ['say "Psst"', "score 1 for blue"]},
        ],
        "tasks": [{"name": "Cut it", "at": [6, 25], "units": "raiders", "do": "remove the screen"}],
        "red": {
            "edge": "west",
            "briefing": "Cut it, and get out.",
            "goals": [
                {"name": "Cut", "aim": "task", "task": "Cut it", "points": 3},
                {"name": "Out", "aim": "leave", "edge": "east", "unit": "raiders", "count": 1},
                {"name": "In", "aim": "reach", "zone": square},
            ],
            "units": [
                squad(ruleset, "Ash", [6, 24], group="raiders", models=1),
                squad(ruleset, "Elm", None, arrives=2, edge="north"),
            ],
        },
        "blue": {"edge": "east", "units": [squad(ruleset, "Birch", [44, 44])]},
    } | keys


def cut_it(game):
    while not game.view.tasks[0].done_by:
        choices = game.choices()
        wanted = [each for each in choices if each.task or each.kind == "pass"]
        game.answer((wanted or choices)[0])


@every_game
def test_m11_a_view_has_its_sides_mission(ruleset):
    game = api.load(raid(ruleset))
    red, blue = game.view_of("red"), game.view_of("blue")
    assert [(each.name, each.state) for each in red.goals] == [
        (name, "open") for name in ("Cut", "Out", "In")
    ]
    assert (red.goals[1].units, red.goals[1].edge, red.goals[0].at) == (("ash",), "east", (6, 25))
    assert [each.kind for each in red.zones] == ["deployment", "reserve", "goal"]
    assert [(each.id, each.arrives, each.edge) for each in red.reserves] == [("elm", 2, "north")]
    assert (red.briefing, red.unit("Ash").group) == ("Cut it, and get out.", "raiders")
    assert (blue.briefing, blue.goals, blue.reserves, blue.enemy_goals) == ("", (), (), red.goals)
    assert [each.name for each in red.terrain] == ["the screen"]
    assert [(each.units, each.actions_left) for each in red.tasks] == [(("ash",), 1)]

    cut_it(game)
    now = game.view_of("red")
    assert (now.goals[0].state, now.goals[0].scored, now.terrain) == ("scored", 3, ())
    assert red.goals[0].state == "open"


def test_m11_a_secret_objective_is_a_goal_of_its_own_side_only():
    game = api.load(raid("code-zero", rules={"secret_objectives": True, "secret_points": 4}))
    assert [each.points for each in game.view_of("red").goals if each.secret] == [4]
    assert not [each for each in game.view_of("blue").enemy_goals if each.secret]


def texts_within_reach(value):
    seen, waiting = {}, [value]
    while waiting:
        if id(each := waiting.pop()) in seen or isinstance(each, type | ModuleType):
            continue
        seen[id(each)] = each
        is_function = isinstance(each, FunctionType)
        waiting += (each.__closure__ or ()) if is_function else gc.get_referents(each)
    return " ".join(each for each in seen.values() if isinstance(each, str))


@every_game
@pytest.mark.parametrize("fog", [False, True])
def test_m11_no_surprise_can_be_reached_from_a_view(ruleset, fog):
    game = api.load(raid(ruleset), settings={"rules.fog": fog})
    assert [each["do"] for each in game.view.victory_conditions] == [["score 1 for blue"]]
    while game.view.turn < 2:
        view = game.view
        choices, within_reach = view.choices(), texts_within_reach(view)
        assert "score 1 for blue" in within_reach
        assert not [each for each in ("Booby", "Surprise", "Psst") if each in within_reach]
        game.answer(choices[-1])


@every_game
def test_m11_events_are_the_log_as_plain_data(ruleset):
    game = api.load(raid(ruleset), settings={"rules.wipe_out": False})
    cut_it(game)
    while not game.view.is_over:
        game.answer(game.suggest("random"))
    events = game.events
    assert json.loads(json.dumps(events)) == events
    assert [each["text"] for each in events if each["text"]] == game.log
    (done,) = (each for each in events if each["type"] == "task_done")
    assert (done["task"], done["side"], done["turn"]) == ("Cut it", "red", 1)
    assert {each["turn"] for each in events if each["type"] == "message"} == {2}
    assert game.view.ending == "turn_limit"


def test_m11_under_fog_events_hold_only_what_was_witnessed():
    game = api.load(raid(), settings={"rules.fog": True, "rules.sight_range": 6})
    while game.view.turn < 2:
        game.answer(game.suggest("random"))
    assert "ash" in json.dumps(game.view_of("red").events)
    assert "ash" not in json.dumps([game.events, game.view_of("blue").events]).lower()


def test_m11_a_mapping_is_not_changed_and_may_hold_what_programs_make():
    data = raid(format=1)
    kept = deepcopy(data)
    plain = api.load(data, settings={"units.ash.models": 2}).view
    assert data == kept
    data["red"]["units"][0] |= {"at": np.array([6.0, 24.0]), "models": np.int64(2), "id": None}
    data["map"] = MappingProxyType(data["map"] | {"size": (48, 48)})
    assert api.load(MappingProxyType(data)).view.units == plain.units


def test_m11_a_mapping_may_be_a_map_and_may_name_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "field.toml").write_text("size = [50, 50]")
    data = raid(map=tmp_path.joinpath("field.toml").relative_to(tmp_path), tasks=[])
    data["red"]["goals"] = []
    assert api.load(data).view.size == (50, 50)
    assert api.load({"size": [36, 36]}, ruleset="warstrike").view.ruleset == "warstrike"


def holding_itself():
    data = raid()
    data["map"]["terrain"].append(data)
    return data


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "mapping: is empty"),
        (raid(ruleset="antares") | {"rules": {"turn": 3}}, "rules.turn: .*did you mean 'turns'"),
        (raid(rules={3: 4}), "mapping, rules: a key must be text, not 3"),
        (raid(objectives=[{"at": {1, 2}}]), r"objectives\[1\].at: must be text, a number"),
        (raid(objectives=[{"at": [float("nan"), 2]}]), "must be a real number"),
        (raid(name="x" * 201), "name: has 201 characters; the limit is 200"),
        (holding_itself(), "deep"),
        (3, "a source is a name, a path or a mapping"),
    ],
)
def test_m11_a_bad_mapping_is_explained(data, message):
    with pytest.raises(api.InvalidInputError, match=message):
        api.load(data)


def test_m11_a_batch_has_a_flat_row_for_each_game_only_if_asked():
    result = api.simulate(raid(), games=3, seed=5, rows=True, jobs=1, red="random", blue="random")
    rows = result["rows"]
    assert [(row["seed"], row["events.bonus"]) for row in rows] == [(5, 1), (6, 1), (7, 1)]
    assert all(row.keys() == rows[0].keys() for row in rows)
    assert all(isinstance(v, str | int | float | None) for row in rows for v in row.values())
    assert {"goals.red.cut", "tasks.cut-it"} <= rows[0].keys()
    assert "rows" not in api.simulate(raid(), games=1, jobs=1, red="random", blue="random")
