"""One entry for an action, with the reactions that interrupted it, and nothing lost."""

import pytest

from game.engine.events import Fired, Reacted
from game.engine.frames import Happening
from game.engine.narration import Role
from game.engine.observation import Observer
from game.engine.sides import Side
from game.reports.action_log import ActionLog, Reason, log_items
from game.reports.action_summary import summaries
from game.rules.display import display_of
from tests.game_driver import GameDriver, unit
from tests.recorded_battles import every_battle, recorded


def log_of(seen):
    return ActionLog(display_of(seen.ruleset).narrator, log_items(seen.history))


def told(entry):
    return [(each.headline, each.outcome) for each in summaries(entry)]


@every_battle
@pytest.mark.parametrize("side", [None, Side.RED])
def test_every_line_and_reason_of_a_whole_battle_is_in_just_one_entry(name, side):
    truth = recorded(name).reveal()
    seen = Observer(side).redact(truth) if side else truth
    entries = log_of(seen).entries
    lines = [line for entry in entries for line in entry.lines]
    logged = [id(line.event) for line in lines]
    assert all(logged.count(id(event)) == 1 for event in seen.events() if event.text)
    given = {reason.text for line in lines for reason in line.reasons}
    assert given == {entry.reason for entry in seen.history if entry.reason}
    assert len(entries) < len(lines) / 2
    assert all(each.headline for entry in entries for each in summaries(entry))


@every_battle
def test_every_shot_is_in_the_summary_of_whoever_fired_it(name):
    shots = 0
    for entry in log_of(recorded(name).reveal()).entries:
        by_action = {each.action: each for each in summaries(entry)}
        for line in (each for each in entry.lines if isinstance(each.event, Fired)):
            summary, shots = by_action[line.action], shots + 1
            assert summary.subject == line.name
            assert line.event.target in summary.units
    assert shots > 5


@pytest.mark.parametrize("name", ["crossroads-patrol", "relay-raid", "picket-duel"])
def test_a_reaction_is_beneath_the_action_that_it_interrupted(name):
    reactions = [
        (entry, line)
        for entry in log_of(recorded(name).reveal()).entries
        for line in entry.lines
        if isinstance(line.event, Reacted)
    ]
    assert reactions
    for entry, line in reactions:
        earlier = entry.actions[: entry.actions.index(line.action)]
        assert line.event.target in [each.unit for each in earlier]


def ambushed_run():
    runner = unit("Runner", "troopers", (10, 10))
    watcher = unit("Watcher", "troopers", (20, 10), order="ambush")
    table = GameDriver("antares", [runner], [watcher])
    table.pick("run", "runner")
    table.move_by((0, 8))
    table.react("ambush", "watcher", 0.5)
    return table


def test_a_run_that_is_ambushed_is_one_entry_from_its_die_to_its_end():
    table = ambushed_run()
    table.roll(10)
    entry = next(each for each in log_of(table.game.reveal()).entries if each.is_action)
    assert told(entry) == [
        ('Runner ran 8.0"', ""),
        ("Watcher (Ambush) shot at Runner", "Missed"),
    ]
    assert entry.lines[0].event.text == "Red's die was drawn"


def test_g14_a_lone_model_simply_falls():
    table = ambushed_run()
    table.roll(1)
    table.roll(10)
    entry = next(each for each in log_of(table.game.reveal()).entries if each.is_action)
    assert told(entry)[1] == ("Watcher (Ambush) shot at Runner", "Runner lost 1 model and fell")


def test_a_scripts_rule_is_given_once_and_a_remark_on_it_is_kept():
    seen = ambushed_run().game.reveal()
    log = ActionLog(display_of(seen.ruleset).narrator)
    reasons = ["Rusher, rule 1: run", "Rusher, rule 1: run; by the road"]
    for item in log_items(seen.history):
        if isinstance(item, Happening) and item.event.unit == "runner" and item.event.text:
            log.add(Reason(Side.RED, reasons.pop(0) if reasons else "Rusher, rule 1: run"))
        log.add(item)
    assert log.current.role is Role.OPENING
    given = [reason.text for line in log.current.lines for reason in line.reasons]
    assert given == ["Rusher, rule 1: run", "by the road"]
