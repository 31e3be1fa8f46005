"""A save of a mission that has been damaged is refused on opening, and does not fail later."""

import json
from itertools import pairwise

import pytest

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.formats.key_paths import replaced
from game.match import saves
from game.match.save_format.checks import can_be_shown
from game.rules.missions.briefing import as_briefed
from tests.match.mission_saves import mission_saves

CAUSE = {"event": 0, "trigger": None, "unit": ""}
SLIPS = {
    "condition": (("mission", "events", 1, "when"), ["aftr dawn"], "is not a condition"),
    "effect": (("mission", "events", 0, "do"), ["set rules.turns = x"], r"events\[1\].do"),
    "unit": (("mission", "tasks", 0, "units"), ["Sapers"], "did you mean 'sappers'"),
    "piece": (("mission", "tasks", 0, "do"), ["remove the brige"], "did you mean 'bridge'"),
    "place": (("mission", "tasks", 0, "at"), [99, 5], "is off the 30 by 20 table"),
    "goal's group": (("mission", "forces", "red", "goals", 0, "unit"), "cars", "no unit 'cars'"),
    "goal's task": (("mission", "forces", "blue", "goals", 1, "task"), "Dig", "no task 'Dig'"),
    "happened": (("progress", "happened"), [{"event": "Dusk", "turn": 1}], "no event 'Dusk'"),
    "done": (("progress", "done"), [{"task": "Dig", "side": "red"}], "no task 'Dig'"),
    "work": (("progress", "work"), [{"task": "Blow the bridge", "side": "red"}] * 2, "all the"),
    "scored": (("progress", "scored", "red"), [1], "1 is no place in the goals"),
    "due": (("progress", "triggers", "due"), [CAUSE | {"event": 4}], "no place in the events"),
    "met": (("progress", "triggers", "met"), [CAUSE | {"trigger": 0}], "no place in the triggers"),
    "it": (("progress", "triggers", "due"), [CAUSE | {"unit": "ash"}], "no unit 'ash'"),
    "monitor": (("monitors",), [{"type": "spotting"}], "event_watch"),
}
FRAME_SLIPS = {
    "Happen": ("event", 9, "no place in the events"),
    "CarryOut": ("do", ["explode"], "no event or task"),
}


def opened(frame, where, value):
    data = json.loads(mission_saves()[frame])
    return saves.loads(json.dumps(replaced(data, where, value)))


@pytest.mark.parametrize(("where", "value", "cause"), SLIPS.values(), ids=SLIPS)
def test_a_slip_in_a_mission_is_refused(where, value, cause):
    with pytest.raises(InvalidInputError, match=cause):
        opened("Happen", ("state", *where), value)


@pytest.mark.parametrize("frame", FRAME_SLIPS)
def test_a_slip_in_an_events_frame_is_refused(frame):
    key, value, cause = FRAME_SLIPS[frame]
    stack = saves.loads(mission_saves()[frame]).game.state.stack
    index = [type(each).__name__ for each in stack].index(frame)
    with pytest.raises(InvalidInputError, match=rf"stack\[{index + 1}\].*{cause}"):
        opened(frame, ("state", "stack", index, key), value)


def test_a_frame_or_a_log_that_names_no_task_is_refused():
    data = json.loads(mission_saves()["done"])
    work = {"type": "do_work", "unit": "sappers", "task": "Dig"}
    with pytest.raises(InvalidInputError, match=r"stack.*no task 'Dig'"):
        opened("done", ("state", "stack"), [*data["state"]["stack"], work])
    history = json.dumps(data["history"]).replace('"task": "Blow the bridge"', '"task": "Dig"')
    with pytest.raises(InvalidInputError, match=r"history.*no task 'Dig'"):
        opened("done", ("history",), json.loads(history))


def test_each_state_of_a_real_mission_can_be_shown():
    game = saves.loads(mission_saves()["done"]).game
    states = [game.start, *(state for entry in game.history for _, state in entry.happenings)]
    assert all(can_be_shown(state, before) for before, state in pairwise(states))


def test_a_sound_save_opens_with_all_of_its_history_and_so_does_a_briefed_one():
    for text in mission_saves().values():
        match = saves.loads(text)
        assert not any(each.is_partial for each in match.game.history)
    briefed = evolve(as_briefed(match.game.start), stack=())
    again = match.begin(match.scenario_from(briefed), match.players, seed=1)
    assert saves.loads(saves.dumps(again)).game.state == again.game.state
