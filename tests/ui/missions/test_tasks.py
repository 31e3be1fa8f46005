"""Doing a task in the window (M4)."""

from dataclasses import replace

import pytest

from game.engine.events import Reacted
from game.engine.mission_events import TaskWorked
from game.engine.questions import Window
from game.engine.records import evolve
from game.match.seating import StandingOrder
from game.rules.plotting import Plotting
from tests.game_driver import line
from tests.ui.missions.sabotage import (
    GROUND_GAMES,
    SCREEN,
    TASK,
    activate_the_ship,
    let_pass,
    on_show,
    playing,
    sabotage,
)
from tests.ui.test_layout import faults

BUTTON = "pick task Fell the mast"


def work_done(player):
    return [each.unit for each in player.game.events() if isinstance(each, TaskWorked)]


@pytest.mark.parametrize("game", GROUND_GAMES)
@pytest.mark.parametrize("way", ["g", BUTTON, "task Fell the mast", "task Fell the mast name"])
def test_m4_a_task_is_done_by_its_key_its_button_or_its_marker(game, way, drawn):
    player = playing(sabotage(game))
    assert "0/2" in on_show(player, drawn)
    assert [*faults(player.app.gui)] == []
    (player.press if way == "g" else player.click)(way)
    let_pass(player)
    assert work_done(player) == ["ash"]
    assert "1/2" in on_show(player, drawn)


def test_m4_a_tasks_button_gives_the_odds_of_its_order_test(drawn):
    set_up = sabotage()
    ash, *others = set_up.state.units
    pinned = evolve(set_up.state, units=(evolve(ash, pins=2), *others))
    words = on_show(playing(replace(set_up, state=pinned)), drawn)
    assert "Task: 2 actions to go, 60% obeys" in words


def test_m4_a_click_on_the_marker_finds_the_unit_that_is_in_reach():
    player = playing(sabotage())
    player.select("elm")
    player.click("task Fell the mast")
    assert work_done(player) == ["ash"]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"at": (8, 10)}, 'A base must be within 1" of it, and the nearest is 1.5" short (M4).'),
        ({"terrain": [SCREEN, line("wall", (10.7, 5), (10.7, 15))]}, "a wall is in the way"),
        ({"tasks": [TASK | {"units": "Elm"}]}, "Only Elm may do this"),
    ],
)
def test_m4_a_unit_that_is_near_a_task_is_told_why_it_cannot_do_it(keys, why):
    player = playing(sabotage(**keys))
    for control in (BUTTON, "task Fell the mast"):
        player.app.notify("")
        player.click(control)
        assert why in player.app.notice
    assert work_done(player) == []


def test_m4_a_planned_move_says_whether_it_ends_in_reach(drawn):
    player = playing(sabotage(at=(4, 10)))
    assert not player.app.gui.named(BUTTON)
    player.click("pick run")
    for at, words in (((8, 10), '1.5" short of: Fell the mast'), ((10, 10), "In reach: Fell")):
        player.hover(player.pixel(at))
        player.settle()
        assert words in on_show(player, drawn)


def test_m4_the_enemy_is_told_what_it_is_reacting_to(drawn):
    player = playing(sabotage(guard={"order": "ambush"}, terrain=[]))
    player.press("g")
    player.wait()
    assert isinstance(player.game.question, Window)
    assert "Fell the mast" in player.game.question.prompt
    assert "during this move" not in player.app.gui.named("pass").tip.lines[0]
    assert "on the move" not in on_show(player, drawn)


@pytest.mark.parametrize(
    ("order", "reacts"),
    [
        (StandingOrder.WITHIN, False),
        (StandingOrder.BEST_POINT, True),
        (StandingOrder.HOLD_FIRE, False),
    ],
)
def test_m4_standing_orders_answer_for_a_task_as_for_a_move(order, reacts):
    player = playing(sabotage(guard={"order": "ambush"}, terrain=[]))
    runner = player.battle.session.runner
    runner.give_standing_order(["birch"], order, 12)
    player.press("g")
    runner.run()
    assert any(isinstance(each, Reacted) for each in player.game.events()) == reacts


def test_m4_a_ship_works_and_then_plots_a_course_with_no_attacks(drawn):
    player = playing(sabotage("delta-vector"))
    activate_the_ship(player)
    player.press("g")
    let_pass(player)
    assert isinstance(player.game.question, Plotting)
    assert "Click an enemy to aim" not in on_show(player, drawn)
    player.press("return")
    let_pass(player)
    assert work_done(player) == ["ash"]
