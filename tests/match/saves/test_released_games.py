"""Games that the release played replay from first move to last, whatever the rules become."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pytest

from game.engine.errors import InvalidInputError
from game.match import saves
from game.match.replay import Replay
from game.reports.battle_report import chapters
from game.scripting.situations.export_points import decision_rows, points_of
from game.scripting.situations.exporting import export
from tests.match.saves.freezing import text_of
from tests.random_games import play

GAMES = Path(__file__).parent / "format-1" / "games"
NAMES = sorted(path.name.removesuffix(".json.gz") for path in GAMES.glob("*.json.gz"))


def written(name):
    return json.loads(text_of(GAMES / f"{name}.json.gz"))


@cache
def opened(name):
    return saves.loads(json.dumps(written(name)))


def table(stop):
    return {
        "played": stop.played,
        "turn": stop.state.turn,
        "score": {"red": stop.state.score.red, "blue": stop.state.score.blue},
        "on_table": {
            unit.id: [[m.number, *(round(x, 3) for x in m.at), m.wounds] for m in unit.models]
            for unit in stop.state.on_table()
        },
    }


def assert_shown_as_released(name, game):
    """Where today's rules ask nothing, an unfinished game has gone on from its last stop."""
    released = json.loads(gzip.decompress((GAMES / f"{name}.stops.gz").read_bytes()))
    stops = Replay(game.reveal()).stops
    assert [table(stop) for stop in stops[:-1]] == released[:-1]
    assert table(stops[-1]) == released[-1] or stops[-1].played == released[-1]["played"] + 1
    logged = [event["text"] for entry in written(name)["history"] for event in entry["events"]]
    assert [event.text for stop in stops for event, _ in stop.happenings][: len(logged)] == logged


def test_there_are_finished_and_unfinished_games_of_each_kind():
    kinds = {(data["ruleset"], bool(data["state"]["result"])) for data in map(written, NAMES)}
    assert len(kinds) == 8


@pytest.mark.parametrize("name", NAMES)
def test_a_released_game_shows_every_model_where_the_release_showed_it(name):
    assert_shown_as_released(name, opened(name).game)


@pytest.mark.parametrize("name", NAMES)
def test_it_does_so_from_the_log_alone_when_the_rules_differ_from_the_start(name, monkeypatch):
    monkeypatch.setattr("game.match.save_format.rebuilding.agree", lambda *_: False)
    game = saves.loads(json.dumps(written(name))).game
    assert_shown_as_released(name, game)
    replay = Replay(game.reveal())
    assert replay.caveat.startswith("From set-up on")
    assert [each.turn for each in chapters(replay)] == list(range(game.state.turn + 1))


def test_a_changed_rule_costs_only_the_tokens_from_where_it_tells():
    data = written("crossroads-patrol-finished")
    data["start"]["rules"]["run"] = 2
    game = saves.loads(json.dumps(data)).game
    assert_shown_as_released("crossroads-patrol-finished", game)
    replay = Replay(game.reveal())
    assert replay.caveat.startswith("From turn 1 on")
    partial = [stop for stop in replay.stops if stop.is_partial]
    assert not any(unit.order or unit.pins for stop in partial for unit in stop.state.units)
    assert replay.stops[-1].state == opened("crossroads-patrol-finished").game.state


def test_no_token_is_shown_that_the_log_contradicts():
    data = written("crossroads-patrol-finished")
    pinned = next(at for at, entry in enumerate(data["history"]) if "took 1 pin" in str(entry))
    data["history"][pinned] = json.loads(
        json.dumps(data["history"][pinned]).replace("1 pin", "2 pin")
    )
    history = saves.loads(json.dumps(data)).game.history
    assert [entry.is_partial for entry in history].index(True) == pinned


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith("unfinished")])
def test_an_unfinished_one_plays_on_and_is_saved_whole_in_todays_format(name):
    match = opened(name).copy()
    assert match.game.state.rules.dead_ground == 0
    assert play(match.game, seed=1, veteran=0, shown=0).state.result
    assert saves.loads(saves.dumps(match)).game.history == match.game.history


def test_every_decision_is_listed_and_a_script_says_where_it_must_stop():
    data = written("crossroads-patrol-finished")
    data["start"]["rules"]["run"] = 2
    game = saves.loads(json.dumps(data)).game
    listed = [point["answer"] for point in decision_rows(points_of(game.observe(None)))]
    assert len(listed) == sum(entry.is_decision for entry in game.history)
    assert all(re.fullmatch(r"(# )?[\w ]+: \w.*", line) for line in listed)
    with pytest.raises(InvalidInputError, match=r"cannot play decision \d+.*recorded too little"):
        export(game.observe(None))
