"""Passing and breaking in, by the window's keys and buttons."""

import pytest

from game.engine.answers import Pass
from game.engine.events import Reacted, Rolled
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.match.seating import Asking, Prompting
from game.scenarios.loading import load_scenario
from tests.game_driver import line, scenario, unit
from tests.games.code_zero.table import team
from tests.ui.window_driver import WindowDriver

RED, BLUE = Side


def raid(red="human", **preferences):
    ours = [team("Ash", 10, 10), team("Birch", 10, 20)]
    theirs = [team("Cedar", 30, 10), team("Elm", 30, 20)]
    window = WindowDriver(scenario("code-zero", ours, theirs).begin(1), red, **preferences)
    window.wait()
    return window


def notes(window):
    return window.battle.session.passes.notes()


def is_asked_to_react(window):
    question = window.battle.session.question
    return isinstance(question, Window) and question.side is BLUE


def declare(window, action):
    window.click(f"pick {action}")
    window.wait()


def never_ask_blue(window, *more):
    for key in ("j", "o", "n", *more, "escape"):
        window.press(key)


@pytest.mark.parametrize(
    ("key", "span"),
    [
        ("shift+space", "for this activation"),
        ("ctrl+space", "for this round"),
        ("ctrl+shift+space", "for this turn"),
        ("n", "until at risk"),
    ],
)
def test_one_key_passes_for_a_time_and_one_breaks_in(key, span):
    window = raid()
    declare(window, "move")
    window.press(key)
    assert notes(window) == {BLUE: f"passing {span}"}
    assert window.battle.session.question.side is RED
    window.press("backspace")
    assert is_asked_to_react(window)
    assert window.battle.session.match.seating.passes[BLUE] is None


def test_both_players_can_choose_when_to_be_asked_before_the_first_prompt():
    window = raid()
    for key in ("j", "m", "o", "r", "escape"):
        window.press(key)
    orders = window.battle.session.match.seating.side_orders
    assert (orders.red.prompting, orders.blue.prompting) == (Prompting.RISK_OR_SHOT, Prompting.RISK)


def test_a_player_has_two_seconds_to_break_in_before_a_standing_order_rolls_dice():
    window = raid()
    never_ask_blue(window, "1")
    window.click("pick combat")
    window.wait(1.9)
    assert not any(isinstance(each, Rolled | Reacted) for each in window.game.events())
    assert window.battle.session.question is None
    window.click("break in blue")
    assert is_asked_to_react(window)


@pytest.mark.parametrize("hurries", [False, True])
def test_play_goes_on_after_the_pause_or_at_once_for_space(hurries):
    window = raid()
    never_ask_blue(window)
    window.click("pick move")
    window.press("space") if hurries else window.wait(2.1)
    assert window.game.history[-1].answer == Pass()
    window.wait()
    assert window.is_idle_after(1)


def test_a_move_goes_on_at_once_and_can_be_broken_in_on_while_it_is_shown():
    window = raid(speed=1)
    window.click("pick move")
    window.wait(1)
    window.wait()
    window.press("ctrl+space")
    window.wait(1)
    window.wait()
    window.click_table((13, 11.5))
    for _ in range(3):
        window.wait(0.02)
    assert window.game.history[-1].answer == Pass()
    assert window.battle.session.playback
    window.press("backspace")
    assert is_asked_to_react(window)
    assert window.game.state.unit("ash").centre == pytest.approx((10, 11.5))


def test_a_bot_waits_for_the_time_to_break_in():
    game = scenario("code-zero", [team("Ash", 10, 10)], [team("Elm", 30, 10)], first="blue").begin(
        1
    )
    window = WindowDriver(game, "veteran")
    for key in ("j", "n", "escape"):
        window.press(key)
    window.click("pick idle")
    for _ in range(100):
        if not window.battle.session.paused_window:
            window.wait(0.1)
    passed = len(window.game.history)
    for _ in range(18):
        window.wait(0.1)
    assert len(window.game.history) == passed
    window.press("backspace")
    assert is_asked_to_react(window)


def test_a_player_who_is_asked_despite_a_pass_is_told_why():
    window = raid()
    for key in ("j", "o", "r", "escape"):
        window.press(key)
    declare(window, "combat")
    assert window.tool.why_asked == "At risk: Ash about to attack"


def test_f6_the_curtain_keeps_a_pass_from_the_other_player():
    red, blue = unit("Ash", "troopers", (10, 10)), unit("Elm", "troopers", (25, 10), order="ambush")
    window = WindowDriver(scenario("antares", [red], [blue], rules={"fog": True}).begin(1))
    window.take_the_screen()
    window.click("pick advance")
    window.take_the_screen()
    window.click_table((12, 10))
    window.take_the_screen()
    window.press("ctrl+space")
    assert notes(window) == {BLUE: "passing for this turn"}
    window.take_the_screen()
    assert window.battle.session.viewer is RED
    assert notes(window) == {}
    assert window.app.gui.for_key("backspace") is None


def test_f7_players_with_only_secret_objectives_can_share_the_screen_and_keep_them():
    red, blue = [team("Ash", 10, 10)], [team("Elm", 30, 10)]
    game = scenario("code-zero", red, blue, rules={"secret_objectives": True}).begin(1)
    window = WindowDriver(game)
    session = window.battle.session
    window.press("s")
    window.wait()
    assert window.tool.state.secrets == BySide(None, None)
    window.press("i")
    assert window.app.gui.named("read briefing")
    window.press("escape")
    declare(window, "move")
    assert is_asked_to_react(window)
    window.press("j")
    window.press("c")
    assert session.curtain.waits_for is BLUE


def test_f7_with_fog_the_screen_cannot_be_shared():
    red, blue = [team("Ash", 10, 10)], [team("Elm", 30, 10)]
    rules = {"secret_objectives": True, "fog": True}
    window = WindowDriver(scenario("code-zero", red, blue, rules=rules).begin(1))
    window.press("s")
    assert window.battle.session.curtain.is_down


def test_cz2_one_key_idles_away_the_ap_that_are_left_with_a_unit_that_is_out_of_sight():
    red = [team("Ash", 10, 10), team("Birch", 10, 40)]
    blue, wall = [team("Elm", 30, 10, models=1)], line("wall", (0, 30), (48, 30))
    game = scenario("code-zero", red, blue, [wall], first="blue").begin(1)
    window = WindowDriver(game)
    window.wait()
    assert not window.app.gui.named("idle out")
    declare(window, "idle")
    while isinstance(game.question, Window):
        window.press("space")
        window.wait()
    played = len(game.history)
    window.press("ctrl+shift+space")
    window.battle.session.runner.run()
    assert game.state.turn == 2
    assert {each.answer.unit for each in game.history[played:]} == {"birch", ""}


def test_dv6_one_key_leaves_the_pick_for_the_initiative_to_the_orders():
    window = WindowDriver(load_scenario("picket-duel").begin(1))
    window.wait()
    side = window.game.question.side
    window.press("n")
    assert window.game.question.side is side.other
    assert window.battle.session.match.seating.side_orders[side].routine is Asking.NEVER
