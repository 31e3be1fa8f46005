"""Events and tasks tell a side nothing of an unknown unit, beyond what they do in public (F2)."""

import pytest

from game.engine.events import Moved
from game.engine.questions import Window
from game.engine.sides import Side
from tests.games.ground import every_game_that_pauses_moves, on_watch
from tests.rules.missions.table import all_games, event, mission, troop

MINE = "after red comes within 1 of 14.5,50"
NIGHT = {"fog": True, "sight_range": 12}


def as_seen_by_blue(table):
    seen = table.game.observe(Side.BLUE)
    return seen.state, list(seen.events())


@all_games
def test_an_unknown_unit_on_a_mine_leaves_no_trace(game):
    events = [event(MINE, 'say "A mine!"', "hit it once", chance=0.5)]
    onto, beside = (mission(game, events=events, rules=NIGHT) for _ in range(2))
    onto.go("ash", (5, 0))
    onto.roll(1)
    onto.suffer(False)
    beside.go("ash", (0, 5))
    for each in (onto, beside):
        each.play_to_turn(2)
    assert "A mine!" in onto.seen_log(Side.RED)
    assert not {"Trap", "mine", "Ash took"} & {*onto.seen_log(Side.BLUE).split()}
    assert as_seen_by_blue(onto)[0].progress == as_seen_by_blue(beside)[0].progress


@all_games
@pytest.mark.parametrize("do", [['say "Alarm!" to both'], ['say "Alarm!"', "score 1 for blue"]])
def test_a_public_event_is_heard_by_both_and_does_not_name_who_set_it_off(game, do):
    table = mission(game, events=[event(MINE, *do)], rules=NIGHT)
    table.go("ash", (5, 0))
    assert "Event: Trap\n“Alarm!”" in table.seen_log(Side.BLUE)
    assert not any(each.unit == "ash" for each in as_seen_by_blue(table)[1] if each.rule[:1] == "M")


@all_games
def test_m2_under_fog_a_revealed_unit_that_nobody_sees_leaves_a_marker(game):
    table = mission(game, events=[event(MINE, "reveal it")], rules=NIGHT)
    table.go("ash", (5, 0))
    state = as_seen_by_blue(table)[0]
    assert not state.unit("ash").on_table
    assert state.last_seen("ash") == pytest.approx((13, 50))


@all_games
def test_m4_unseen_work_is_secret_until_the_task_is_done(game):
    table = mission(game, tasks=[{"name": "Dig", "at": [11, 50], "actions": 2}], rules=NIGHT)
    table.work("ash", "Dig")
    assert "Dig" not in table.seen_log(Side.BLUE)
    assert as_seen_by_blue(table)[0].progress.work == ()
    table.play_to_turn(2)
    table.work("ash", "Dig")
    assert "Red finished a task: Dig" in table.seen_log(Side.BLUE)
    assert not as_seen_by_blue(table)[0].unit("ash").on_table


@all_games
@pytest.mark.parametrize(("x", "is_known"), [(40, True), (90, False)])
def test_m4_a_hidden_unit_that_works_in_sight_is_revealed_as_if_it_moved(game, x, is_known):
    red, blue = [troop("Ash", (10, 50), hidden=True)], [troop("Birch", (x, 50))]
    tasks, rules = [{"name": "Dig", "at": [11, 50], "actions": 3}], {"sight_range": 40}
    table = mission(game, red, blue, tasks=tasks, rules=rules)
    table.work("ash", "Dig")
    assert table.state.is_known(table["ash"]) == is_known


@every_game_that_pauses_moves
def test_m4_and_can_then_be_reacted_to(game):
    red, blue = troop("Ash", (10, 50), hidden=True), troop("Birch", (32, 50), **on_watch(game))
    table = mission(game, [red], [blue], reactions=True, tasks=[{"name": "Dig", "at": [11, 50]}])
    table.work("ash", "Dig")
    while isinstance(table.question, Window) and not table.question.unit:
        table.decline()
    assert table.stretches("birch")


@every_game_that_pauses_moves
def test_m1_a_hidden_watcher_does_not_change_what_the_mover_is_shown(game):
    def shown(at):
        blue = [troop("Birch", at, hidden=True, **on_watch(game))]
        events = [event(MINE), event("after red is seen and turn 3", name="Later")]
        rules = {"sight_range": 21, "spotting_range": 1}
        table = mission(game, blue=blue, reactions=True, events=events, rules=rules)
        table.go("ash", (5, 0))
        while isinstance(table.question, Window):
            table.decline()
        return [each for each in table.game.observe(Side.RED).events() if isinstance(each, Moved)]

    assert shown((33.7, 50)) == shown((90, 10))
