"""When the curtain comes down, for whom, and what is replayed behind it (F7)."""

from contextlib import closing
from random import Random

import pytest

from game.engine.answers import Pass
from game.engine.errors import IllegalAnswerError
from game.engine.events import Moved, Umpired
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.runner import MatchRunner
from game.scenarios.loading import load_scenario
from tests.game_driver import box, unit
from tests.match.hotseat import PEOPLE, Hotseat, take_the_screen

RED, BLUE = Side
WALL = box("building", 22, 0, 24, 40)


def patrols(blue_at=(40, 10), hidden=False, **rules):
    """WarStrike, in which each side has one unit to act with in its turn."""
    red, blue = unit("Ash", "troops", (10, 10)), unit("Birch", "troops", blue_at, hidden=hidden)
    return Hotseat("warstrike", [red], [blue], terrain=[WALL], rules=rules)


def double(table, unit_id, offset):
    table.pick("at_the_double", unit_id)
    table.move_by(offset)


def test_f7_it_comes_down_at_the_start_and_whenever_the_decision_passes():
    table = patrols(fog=True)
    assert table.runner.curtain.waits_for is RED
    double(table, "ash", (0, 4))
    assert (table.runner.curtain.due, table.runner.seen.side) == (BLUE, RED)
    double(table, "birch", (0, 4))
    assert table.asked.side is table.runner.seen.side is RED
    assert table.curtains == [RED, BLUE, RED]


@pytest.mark.parametrize("rules", [{}, {"sight_range": 12}])
def test_f7_with_nothing_hidden_there_is_none(rules):
    table = patrols(**rules)
    double(table, "ash", (0, 4))
    assert (table.asked.side, table.curtains, table.runner.seen.side) == (BLUE, [], None)


@pytest.mark.parametrize(("blue", "has_curtain"), [("human", True), ("random", False)])
@pytest.mark.parametrize("rule", ["rules.fog", "rules.secret_objectives"])
def test_f7_fog_and_secret_objectives_have_it_but_not_against_a_bot(rule, blue, has_curtain):
    match = Match.begin(load_scenario("relay-raid", {rule: True}), BySide("human", blue), 1)
    with closing(MatchRunner(match, autosaves=False)) as runner:
        assert runner.curtain.is_down == has_curtain


def test_f7_a_player_whose_units_begin_hidden_first_gives_them_orders():
    table = patrols(hidden=True)
    assert (table.asked.side, table.curtains) == (RED, [BLUE, RED])


def test_f7_it_stays_up_once_the_last_hidden_unit_has_been_revealed():
    table = patrols(blue_at=(10, 34), hidden=True)
    double(table, "ash", (-1, 0))
    double(table, "birch", (-1, 0))
    table.curtains.clear()
    double(table, "ash", (-1, 0))
    assert [event.unit for event, _ in table.recap.happenings if isinstance(event, Moved)]
    assert (table.asked.side, table.curtains, table.runner.seen.side) == (BLUE, [RED], None)


def test_f7_the_recap_is_what_a_player_witnessed_since_handing_over():
    def moves_witnessed(blue_at):
        table = patrols(blue_at, fog=True)
        double(table, "ash", (0, 4))
        double(table, "birch", (0, 4))
        assert table.asked.side is RED
        happenings = table.recap.happenings
        assert (
            happenings
            == [h for e in table.runner.seen.history for h in e.happenings][-len(happenings) :]
        )
        assert table.runner.curtain.recap() == table.recap
        return {event.unit for event, _ in happenings if isinstance(event, Moved)}

    assert moves_witnessed((10, 34)) == {"birch"}
    assert moves_witnessed((40, 10)) == set()


def test_f7_a_save_opens_behind_it_at_the_question_that_was_waiting():
    runner = unit("Runner", "troopers", (10, 10), (10, 12), (10, 14), (10, 16))
    known, hidden = unit("Known", "troopers", (40, 10)), unit("Lurker", "troopers", (40, 40))
    blue = [known | {"order": "ambush"}, hidden | {"order": "ambush", "hidden": True}]
    table = Hotseat("antares", [runner], blue)
    table.pick("run", "runner")
    table.move_by((4, 0))
    table.answer(next(each for each in table.asked.openings if each.unit == "known").at())
    assert [each.unit for each in table.asked.openings] == ["lurker"]
    with closing(MatchRunner(saves.loads(saves.dumps(table.match)), autosaves=False)) as opened:
        assert opened.curtain.waits_for is BLUE
        take_the_screen(opened)
        assert isinstance(opened.run(), Window)
        opened.answer(Pass())


def test_f9_behind_it_a_player_cannot_undo_the_other():
    red, blue = [unit("Ash", "troops", (10, 10))], [unit("Birch", "troops", (40, 10))]
    table = Hotseat("warstrike", red, blue, terrain=[WALL], rules={"fog": True})
    table.game.practice = True
    table.pick("get_down", "ash")
    assert table.asked.side is BLUE
    with pytest.raises(IllegalAnswerError, match="nothing to undo"):
        table.runner.undo()


def test_f9_both_logs_say_that_the_umpire_has_looked_and_undo_does_not_hide_it():
    table = patrols(fog=True)
    assert table.asked
    table.runner.begin_umpiring()
    assert table.runner.seen.state.unit("birch").on_table
    table.runner.is_umpiring = False
    assert not table.runner.seen.state.unit("birch").on_table
    for side in Side:
        assert any(isinstance(event, Umpired) for event in table.game.observe(side).events())
    assert table.runner.undo_refusal


def test_a_picture_for_a_spectator_has_none():
    match = Match.begin(load_scenario("relay-raid", {"rules.secret_objectives": True}), PEOPLE, 1)
    with closing(MatchRunner(match.without_secrets(), autosaves=False)) as runner:
        assert not runner.curtain.is_down


def test_f7_a_player_who_has_units_to_deploy_gives_orders_then():
    red = [{"name": "Ash", "profile": "troops"}]
    blue = [unit("Birch", "troops", (40, 10), hidden=True), {"name": "Elm", "profile": "troops"}]
    table = Hotseat("warstrike", red, blue, terrain=[WALL])
    for _ in Side:
        table.answer(table.asked.any_answer(Random(1)))
    assert (table.curtains, table.runner.curtain.awaits_orders(BLUE)) == ([RED, BLUE], True)
