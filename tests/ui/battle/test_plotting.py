"""Plotting a ship's move with the mouse and the keys."""

from math import dist

import pytest

from game.engine.events import Reacted
from game.engine.questions import Roll, Window
from game.rules.plotting import Plotting
from game.scenarios.loading import load_scenario
from game.ui.result.battle_result import BattleResult
from tests.game_driver import box
from tests.games.delta_vector.table import DeltaVectorTable, ship
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player():
    """Lancer drifts from (10, 20) to (16, 20). Picket is in range, and Lurker behind a rock."""
    red = [ship("Lancer", "cruiser", 10, 20, velocity=(6, 0))]
    blue = [ship("Picket", "escort", 22, 14), ship("Lurker", "escort", 16, 34)]
    table = DeltaVectorTable(red, blue, [box("asteroid", 6, 23, 26, 30)]).activate("lancer")
    table.game.rolls_dice = True
    return WindowDriver(table.game)


def steer(player, end):
    player.drag(player.pixel(player.tool.draft.end), player.pixel(end))


def test_dragging_the_end_point_steers_and_shows_next_turns_drift(player):
    steer(player, (18, 18))
    assert player.tool.draft.course.next_drift == pytest.approx((26, 16), abs=0.2)
    player.press("c")
    assert player.tool.draft.end == (16, 20)
    steer(player, (14, 21))
    player.press("return")
    assert player.game.state.unit("lancer").velocity == pytest.approx((4, 1), abs=0.1)


def test_the_end_point_cannot_be_dragged_out_of_the_thrust_circle(player):
    steer(player, (30, 20))
    assert player.tool.draft.end == pytest.approx((20, 20), abs=0.1)


def test_a_course_into_a_rock_is_cut_short_and_says_so(player):
    steer(player, (16, 23.8))
    course = player.tool.draft.course
    assert course.path[-1][1] == pytest.approx(22.3, abs=0.01)
    assert "strikes an asteroid" in course.warning.reason


def test_a_click_on_an_enemy_aims_every_weapon_and_another_calls_it_off(player):
    player.click_table((22, 14))
    first, second = player.tool.draft.plot.attacks
    assert (first.target, second.target, first.at) == ("picket", "picket", second.at)
    assert [action.detail for action in player.tool.actions()[:2]] == [
        "Picket: 50%, 0.5 hull unopposed",
        "Picket: 50%, 0.5 hull unopposed",
    ]
    player.click_table((22, 14))
    assert not player.tool.draft.plot.attacks


def test_an_enemy_that_cannot_be_shot_says_why(player):
    player.hover(player.pixel((16, 34)))
    assert "No sight of Lurker" in player.app.gui.tip[0].lines[0]
    player.click_table((16, 34))
    assert str(player.app.notice) == "No sight of Lurker. (G4)"
    assert not player.tool.draft.plot.attacks


def test_one_weapon_is_aimed_alone_and_its_shot_dragged_along_the_path(player):
    player.press("2")
    player.click_table((22, 14))
    (handle,), (before,) = player.tool.handles, player.tool.draft.plot.attacks
    player.drag(player.pixel(handle), player.pixel((handle[0] - 3, handle[1])))
    (after,) = player.tool.draft.plot.attacks
    assert (after.weapon, after.at) == (1, pytest.approx(before.at - 0.5, abs=0.03))
    player.press("return")
    assert isinstance(player.game.question, Window)
    assert dist(player.game.state.unit("lancer").at, (10, 20)) == pytest.approx(6 * after.at)


def test_a_plot_can_be_made_with_the_keys_alone(player):
    for key in ("right", "right", "up", "tab", "f"):
        player.press(key)
    (volley,) = player.tool.draft.volleys
    assert (player.tool.draft.end, volley.target) == ((17, 19.5), "picket")
    player.press(",")
    assert player.tool.draft.volleys[0].at < volley.at
    player.press("return")
    assert not isinstance(player.game.question, Plotting)


def test_escape_backs_out_of_the_attack_and_then_of_the_thrust(player):
    steer(player, (18, 18))
    player.click_table((22, 14))
    player.press("escape")
    assert not player.tool.draft.volleys
    assert player.tool.draft.end != (16, 20)
    player.press("escape")
    assert player.tool.draft.end == (16, 20)


def test_a_squadron_mate_begins_in_station_on_its_leader():
    red = [ship(name, "escort", 10, y, squadron="S") for name, y in (("Lead", 20), ("Wing", 22))]
    table = (
        DeltaVectorTable(red, [ship("Far", "escort", 40, 40)]).activate("lead").plot(thrust=(3, -4))
    )
    player = WindowDriver(table.game)
    assert player.tool.draft.end == (13, 18)
    player.press("c")
    assert "too far from its squadron" in player.tool.draft.course.warning.reason


def test_a_battle_is_played_to_its_end_through_the_window():
    player = WindowDriver(load_scenario("picket-duel").begin(seed=1))
    player.play_to_the_end()
    assert isinstance(player.screen, BattleResult)
    reactions = {event.reaction for event in player.game.events() if isinstance(event, Reacted)}
    assert {"offensive", "return_fire"} <= reactions


@pytest.fixture
def defender():
    """Picket has aimed at Lancer, which has a beam and a railgun that bear."""
    red, blue = ship("Picket", "escort", 10, 20), ship("Lancer", "cruiser", 18, 20)
    return WindowDriver(DeltaVectorTable([red], [blue]).activate("picket").plot(("lancer", 0)).game)


def test_a_ship_with_two_weapons_reacts_with_one_key_and_the_weapon_whose_odds_were_shown(defender):
    shown, armed = defender.tool.odds().forecast, defender.game.copy()
    defender.press("1")
    assert isinstance(defender.game.question, Roll)
    reaction, weapon = (entry.answer for entry in defender.game.history[-2:])
    armed.answer(reaction)
    assert armed.position.forecast(weapon).spreads == shown.spreads


def test_a_player_can_ask_to_choose_the_weapon(defender):
    defender.press("f")
    defender.press("1")
    assert len(defender.tool.actions()) == 2
    assert defender.game.question.prompt == "Which weapon will Lancer react with?"


def test_the_odds_of_an_evasion_give_its_chance_of_moving_first(defender):
    evade = next(each for each in defender.tool.actions() if each.label == "Evade")
    wins = next(line for line in evade.forecast.lines if line.startswith("Wins")).split()[1]
    assert evade.detail.endswith(f"moves first at {wins.rstrip(',')}")
