"""A mistake in a mission gets its key, its cause and the nearest word."""

import pytest

from game.engine.errors import InvalidInputError
from game.scenarios.loading import load_scenario
from tests.game_driver import box, line, scenario, unit
from tests.rules.missions.table import event

TERRAIN = [
    box("bridge", 20, 20, 30, 24, name="the bridge"),
    line("door", (5, 5), (5, 8), name="gate"),
]


def load(red_unit=(), **keys):
    red = [unit("Ash", "troopers", (10, 10), group="trucks") | dict(red_unit)]
    keys = {"tasks": [{"name": "Blow it", "at": "the bridge"}], **keys}
    return scenario("antares", red, [unit("Birch", "troopers", (40, 40))], TERRAIN, **keys)


def refusal(**keys):
    with pytest.raises(InvalidInputError) as caught:
        load(**keys)
    assert "\n" not in str(caught.value), "one mistake gives one line"
    return str(caught.value)


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("after truks comes within 2 of the bridge", "no unit 'truks'; did you mean 'trucks'?"),
        (
            "after trucks comes within 2 of the brige",
            "no place 'the brige'; did you mean 'bridge'?",
        ),
        (
            "after trucks coms within 2 of gate",
            "did you mean 'after trucks comes within 2 of gate'?",
        ),
        ("after trucks are wounded", "did you mean 'trucks are wounded'?"),
        ("after trucks is shaken", "did you mean 'trucks is shaken'?"),
        ("after two trucks leave", "did you mean 'after 2 of trucks leave'?"),
        ("after all trucks are destroyed", "did you mean 'after all of trucks are destroyed'?"),
        ("after Trap", "did you mean 'after Trap happens'?"),
        ("after Blow it", "did you mean 'after Blow it is done'?"),
        ("turn >= 4", "did you mean 'from turn 4'?"),
        ("turn<=4", "did you mean 'before turn 5'?"),
        ("not Trap", "did you mean 'not Trap has happened'?"),
        ("xyzzy", "the manual's page Conditions lists them all"),
        ("trun 6", "did you mean 'turn 6'?"),
        ("after Blow itt is done", "no task 'blow itt'; did you mean 'blow it'?"),
        ("after Trapp happens", "no event 'trapp'; did you mean 'trap'?"),
        ("the gat is open", "no piece 'the gat'; did you mean 'gate'?"),
        ("after the bridge is destroyed", "did you mean 'after the bridge is removed'?"),
        ("bleu holds the bridge", "no side 'bleu'; did you mean 'blue'?"),
        ("after an enemy shoots", "an event has no side"),
        ("in melee", "is not for an event"),
        ("after red reaches cover at start", "only a doctrine knows 'start'"),
        ("after red reaches 99,3", "is off the 48 by 48 table"),
        ("turn 1 or turn 2", "there is no 'or'"),
        ([], "must have 1 or more entries"),
    ],
)
def test_m1_a_faulty_condition_is_refused(when, cause):
    message = refusal(events=[event(when)])
    assert "events[1].when" in message
    assert cause in message


@pytest.mark.parametrize(
    ("do", "cause"),
    [
        ("remov the bridge", "did you mean 'remove the bridge'?"),
        ("remove the brdge", "no piece 'the brdge'; did you mean 'bridge'?"),
        ("open the bridge", "is no door"),
        ("hit it 2 times", "no unit sets this event off"),
        ("score 1 for its side", "no unit sets this event off"),
        ("hit Ash 0 times", "from 1 to 100"),
        ("hit Ash 1.5 times", "a whole number"),
        ("reveal Brich", "did you mean 'birch'?"),
        ("score 3 for rde", "did you mean 'red'?"),
        ('say "Hi" to blu', "did you mean 'blue'?"),
        ('say "Hi" and end the game', "list any other effect"),
        ('say ""', "says nothing"),
        (f'say "{"a" * 1000}"', "limit of 1000 characters"),
        ("remove the bridge and score 3 for red", "more than one effect"),
        ("set rules.sight_rang = 0", "did you mean 'rules.sight_range'?"),
        ("set rules.turns = soon", "rules.turns"),
        ("set rules.turns = __import__('os')", "rules.turns"),
        ("import os", "is not an effect"),
    ],
)
def test_m2_a_faulty_effect_is_refused(do, cause):
    message = refusal(events=[event("turn 2", "end the game", do)])
    assert "events[1].do[2]" in message
    assert cause in message


def goal(**keys):
    return {"red_side": {"goals": [keys]}}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"events": [event("turn 1", chance=50)]}, "events[1].chance"),
        (
            {"events": [event("turn 1"), event("turn 2")]},
            "events[2].name: 'Trap' is empty or taken",
        ),
        ({"events": [event("turn 1", name=f"E{n}") for n in range(201)]}, "200"),
        ({"tasks": [{"name": "Dig", "at": "the brige"}]}, "did you mean 'bridge'?"),
        ({"tasks": [{"name": "Dig", "at": [99, 1]}]}, "tasks[1].at: is off the 48 by 48 table"),
        ({"tasks": [{"name": "Dig", "at": [1, 1], "units": "Asch"}]}, "did you mean 'ash'?"),
        ({"tasks": [{"name": "Dig", "at": [1, 1], "units": []}]}, "tasks[1].units"),
        ({"tasks": [{"name": "Dig", "at": [1, 1], "actions": 0}]}, "tasks[1].actions"),
        (goal(aim="task"), "needs the key 'task'"),
        (goal(aim="task", task="Blow ti"), "did you mean 'blow it'?"),
        (goal(aim="survive", task="Blow it"), 'needs aim = "task"'),
        (goal(aim="survive", unit="truks"), "did you mean 'trucks'?"),
        (goal(aim="hold", at=[1, 1], count=2), "has no units to count"),
        ({"red_unit": {"edge": "north"}}, "is for a unit that arrives"),
        ({"events": [event("turn 2", "bring on Ash")]}, "cannot be brought on"),
    ],
)
def test_other_mistakes_are_refused(keys, cause):
    assert cause in refusal(**keys)


def test_a_mistake_in_a_file_gets_its_line(tmp_path):
    lines = ['ruleset = "antares"', 'map = "crossroads"']
    for side, edge in ("red", "west"), ("blue", "east"):
        lines += [f'{side} = {{ edge = "{edge}", units = [{{ profile = "troopers" }}] }}']
    lines += ["[[events]]", 'name = "Dawn"', 'when = "turn 2"', "do = [", "'say \"Hi\"',"]
    (path := tmp_path / "raid.toml").write_text("\n".join([*lines, '"end teh game",', "]"]))
    with pytest.raises(InvalidInputError, match=r"line 10, .* did you mean 'end the game'\?"):
        load_scenario(path)


def test_m4_a_tasks_place_is_a_point_or_the_name_of_a_place_or_a_piece():
    places = [{"name": "The Well", "at": [3, 4]}]
    ats = ["2in", 9], "well", "the bridge", "7, 8"
    tasks = [{"name": f"Task {n}", "at": at} for n, at in enumerate(ats)]
    mission = load(places=places, tasks=tasks).state.mission
    assert [each.at for each in mission.tasks] == [(2, 9), (3, 4), (25, 22), (7, 8)]
