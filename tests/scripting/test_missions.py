"""Missions in scripts: doing a task, expecting what follows, and exporting it."""

from random import Random

import pytest

from game import api
from game.engine.answers import Pick
from game.engine.questions import Choice
from game.scripting.situations.exporting import export
from game.scripting.situations.reading import SITUATIONS
from game.scripting.situations.running import run_file
from tests.bots.doctrine.set_ups import GAMES, cover, squad
from tests.game_driver import scenario

LAST = "expect Red score = 3"


def under_fire(tmp_path, old, new, name="mission-task-under-fire"):
    text = (SITUATIONS / f"{name}.toml").read_text("utf-8")
    assert old in text
    (path := tmp_path / "changed.toml").write_text(text.replace(old, new), "utf-8")
    return run_file(path)


@pytest.mark.parametrize(
    "step", ["do", "task", "Lay the charge", "do task lay the charge", "work on Lay the Charge"]
)
def test_m4_a_task_is_done_by_its_name(tmp_path, step):
    result = under_fire(tmp_path, "Escort: do Lay the charge", f"Escort: {step}")
    assert (result.error, result.failures) == ("", [])


@pytest.mark.parametrize(
    ("name", "line", "actual"),
    [
        ("task-under-fire", "task Lay the charge is not done", "it was done by Red"),
        ("task-under-fire", "Lay the charge is done by Blue", "it was done by Red"),
        ("task-under-fire", "Lay the charge needs 1 action from Blue", "it needs 0 actions"),
        ("task-under-fire", "Red goal 1 is open", "it is scored, with 1 of 1"),
        ("task-under-fire", "Red's goal Demolition is not met", "it is scored, with 1 of 1"),
        ("task-under-fire", 'message "Boom"', "the messages are: 'The fuse is lit.'"),
        ("task-under-fire", "no message", "the messages are: 'The fuse is lit.'"),
        ("mine", "event Mines has not happened", "it has happened 1 time"),
        ("mine", "Mines has happened 2 times", "it has happened 1 time"),
        ("mine", "no event Mines with unit = Ash", "1 such event; the event_happened events"),
        ("blown-bridge", "piece bridge is there", "it is gone"),
        ("locked-door", "the gate is closed", "it is open"),
    ],
)
def test_a_failed_expectation_gives_what_is_so(tmp_path, name, line, actual):
    result = under_fire(tmp_path, "\n'''\n", f"\nexpect {line}\n'''\n", f"mission-{name}")
    assert result.failures[-1].actual.startswith(actual)
    assert len(result.failures) == 1


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("Lay the chage is done", "no task 'lay the chage'; did you mean 'Lay the charge'"),
        ("Dawn has happened", "no event 'dawn'; the set-up has none"),
        ("the gate is open", "no piece 'gate'"),
        ("Blue goal Demolition is open", "no goal 'demolition'"),
    ],
)
def test_an_unknown_name_is_refused_with_its_line(tmp_path, line, error):
    result = under_fire(tmp_path, LAST, f"expect {line}")
    assert "line 25" in result.error
    assert error in result.error


def busy_mission(game, **rules):
    """Its names are awkward, and its two tasks are in reach at once."""
    tasks = [
        {"name": "Run", "at": (10, 21), "do": ["remove Door #2: it's", "bring on Elm"]},
        {"name": "Task #2: '''dig''' after 3", "at": (10, 19), "actions": 2, "do": "place log"},
    ]
    events = [
        {"name": "Log = 1", "when": "after Run is done", "do": "hit Ash 2 times", "chance": 0.9},
        {"name": "Wire", "when": "after blue comes within 9 of 30,20", "do": "score 1 for red"},
        {"name": "Dawn", "when": "turn 2", "do": ["set rules.coherency = 3", 'say "Up!" to red']},
    ]
    terrain = [
        cover(game, 20, 2, 24, 6) | {"name": "Door #2: it's"},
        cover(game, 20, 40, 24, 44) | {"name": "log", "absent": True},
    ]
    return scenario(
        game,
        [squad(game, "Ash", (10, 20), models=1), squad(game, "Elm", None, edge="north")],
        [squad(game, "Birch", (40, 20), models=1)],
        red_side={"goals": [{"aim": "task", "task": "Run", "points": 2}]},
        rules={"turns": 3, "wipe_out": False, "extra_turn_chance": 0.5, "no_reactions": "red"}
        | rules,
        terrain=terrain,
        tasks=tasks,
        events=events,
    )


def played_out(game, turns=99):
    """At random, but a unit that can work does."""
    random = Random(1)
    while (question := game.question) and game.state.turn <= turns:
        view = api.View(game.observe(question.side))
        assert not any(map(view.refusal, view.choices()))
        picks = question.legal() if isinstance(question, Choice) else ()
        work = next((each for each in picks if each.task), None)
        game.answer(work or question.any_answer(random))
    return game


def passes(tmp_path, text):
    (path := tmp_path / "game.toml").write_text(text, "utf-8")
    result = run_file(path)
    assert (result.error, result.failures) == ("", [])
    return text


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("fog", [False, True])
def test_a_played_mission_is_exported_from_any_point(tmp_path, game, fog):
    end = played_out(busy_mission(game, fog=fog).begin(1))
    whole = passes(tmp_path, export(end.observe(None)))
    for line in (
        "Ash: do Run",
        "expect event Dawn has happened",
        "expect task Run is done by Red",
        "expect piece Door 2 it's is gone",
        "expect Red goal 1 is scored",
        "expect rules coherency = 3",
    ):
        assert f"\n{line}" in whole
    work = (n for n, e in enumerate(end.history) if isinstance(e.answer, Pick) and e.answer.task)
    for start in range(first := next(work) + 1, first + 3):
        passes(tmp_path, export(end.observe(None), start))


@pytest.mark.parametrize("game", GAMES)
def test_a_mission_under_way_is_exported_past_a_message_to_one_side(tmp_path, game):
    under_way = played_out(busy_mission(game).begin(1), turns=2)
    text = passes(tmp_path, export(under_way.observe(None)))
    assert "\nexpect turn = 3" in text
