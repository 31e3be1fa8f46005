"""The battle screen with fog: the curtain, secret orders, contact, and leaving no trace (F5-F7)."""

from threading import Event

import pygame
import pytest

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.engine.answers import Pass, Pick
from game.engine.controller import Game
from game.engine.events import Reacted
from game.engine.questions import Window
from game.engine.sides import BySide, Side
from game.engine.table_questions import Movement
from game.match.match import Match
from game.match.seating import Preset, StandingOrder
from game.match.seats import Seat
from game.scenarios.loading import load_scenario
from game.ui.battle.battle_session import HOLD, BattleSession
from game.ui.battle.tools.contact import ContactTool
from game.ui.toolkit.background import wait_for_workers
from tests.game_driver import box, scenario, unit
from tests.ui.window_driver import WindowDriver

RED, BLUE = Side
WOODS = [box("woods", 28, 8, 32, 12), box("woods", 28, 28, 32, 32)]
SHED = box("building", 40, 36, 42, 48)


def lane(gun_at=(30, 10), start=(10, 10), order="ambush", **rules):
    """Red is to give an order. Blue has a gun hidden in one of two woods, or behind a shed."""
    red = [unit("Runner", "troopers", start), unit("Reserve", "troopers", (2, 46))]
    gun = unit("Gun", "gun_team", gun_at, order=order, hidden=True)
    set_up = scenario("antares", red, [gun], [*WOODS, SHED], rules=rules)
    return Game.begin(set_up.ruleset, set_up.state, seed=1)


def seated(game, **keys):
    player = WindowDriver(game, **keys)
    player.take_the_screen()
    return player


def run_to(player, goal):
    player.select("runner")
    player.click("pick run")
    player.take_the_screen()
    player.click_table(goal)


def picture(player):
    player.app.surface.set_clip(None)
    for _ in range(2):
        wait_for_workers()
        player.app.draw()
    pixels = pygame.image.tobytes(player.app.surface, "RGB")
    player.app.surface.set_clip((0, 0, 1, 1))
    return pixels


def test_f7_the_curtain_looks_the_same_whatever_the_position():
    games = lane(), lane((30, 30), (4, 4), "down", fog=True, sight_range=12)
    one, other = (picture(WindowDriver(game)) for game in games)
    assert one == other


def test_f7_no_stray_key_or_click_lifts_the_curtain():
    player = WindowDriver(lane())
    player.press("b")  # Too soon.
    player.wait()
    for key in ("return", "space", "1", "r", "o", "j", "q", "l", "f1", "ctrl+z"):
        player.press(key)
    for pixel in ((640, 360), (60, 680), (640, 20)):
        player.click_pixel(pixel)
    assert (player.battle.session.curtain.waits_for, player.screen) == (BLUE, player.battle)
    player.press("escape")
    assert not {"replay", "umpire", "lend"} & {each.name for each in player.app.gui.controls}
    player.click("resume")
    player.click("lift curtain")
    assert player.battle.session.viewer is BLUE


def test_f7_nothing_of_one_players_screen_is_left_for_the_other():
    def reds_first_sight(meddle):
        player = WindowDriver(lane())
        player.wait()
        player.press("b")
        player.wait()
        if meddle:
            player.click_table((30, 10))
            for key in ("v", "r", "k", "k", "k", "=", "=", "u", "page up", "ctrl+z"):
                player.press(key)
        player.take_the_screen()
        player.app.mouse = None  # The window parks the real one.
        return picture(player)

    assert reds_first_sight(meddle=True) == reds_first_sight(meddle=False)


def test_f7_a_player_sees_the_result_and_hands_over_then_the_other_has_a_recap():
    red, blue = unit("Ash", "troops", (10, 10)), unit("Birch", "troops", (10, 40))
    set_up = scenario("warstrike", [red], [blue], rules={"fog": True})
    player = seated(Game.begin(set_up.ruleset, set_up.state, seed=1), speed=1.0)
    session = player.battle.session
    player.click("pick at_the_double")
    player.take_the_screen()
    player.click_table((18, 10))
    player.wait()
    assert session.playback
    assert not player.app.gui.named("hand over")
    for _ in range(2):
        player.wait(10)
    player.click("hand over")
    player.wait()
    for key in ("b", "l"):  # Lifting the curtain plays it, and L plays it again.
        player.press(key)
        assert (session.viewer, session.question) == (BLUE, None)
        assert session.state.unit("ash").centre[0] <= 10
        player.press("escape")
        assert session.state.unit("ash").centre == pytest.approx((18, 10), abs=0.1)


def test_f7_one_key_at_the_hand_over_gives_brisk_orders():
    player = WindowDriver(lane())
    player.wait()
    player.press("b")
    player.wait()
    player.press("n")
    assert player.battle.session.runner.has_preset(BLUE, Preset.BRISK)
    assert not player.battle.session.runner.has_preset(RED, Preset.BRISK)


def test_f7_a_player_who_is_not_asked_can_be_lent_the_screen():
    player = seated(lane())
    for control in ("menu", "lend"):
        player.click(control)
    player.wait()
    player.press("b")
    assert (player.battle.session.viewer, player.battle.session.next_player) == (BLUE, RED)


def test_f7_a_player_who_has_handed_over_too_soon_can_go_back(drawn):
    player = WindowDriver(lane())
    for key in ("b", "return", "f10"):
        player.wait()
        player.press(key)
    assert "Hand over to Blue" in drawn
    player.click("lend")
    player.wait()
    player.press("b")
    assert (player.battle.session.viewer, player.battle.session.next_player) == (BLUE, RED)


def test_f7_a_player_who_has_the_screen_only_to_give_orders_is_told_so(drawn):
    player = WindowDriver(lane())
    player.wait()
    player.press("b")
    player.wait()
    assert "Give your hidden units their orders (J), then hand over to Red" in drawn


def test_f6_orders_are_given_in_secret_from_the_keyboard():
    player = WindowDriver(lane())
    player.wait()
    player.press("b")
    player.press("j")
    for control in ("order gun", 'item React once within 12"', "range gun", 'item 6"'):
        player.click(control)
    player.press("1")
    seating = player.battle.session.match.seating
    assert (seating.standing_order("gun"), seating.range_of("gun")) == (StandingOrder.WITHIN, 6)
    assert seating.side_orders.blue == Preset.BRISK.value[1]
    player.press("escape")
    player.take_the_screen()
    run_to(player, (20, 10))
    player.wait()
    assert not [event for event in player.game.events() if isinstance(event, Reacted)]


def frames_of_a_run(player):
    """What is on show in each tenth of a second, without its pixels."""
    session, frames = player.battle.session, []
    run_to(player, (20, 10))
    for _ in range(20):
        controls = [(each.name, each.refusal) for each in player.app.gui.controls]
        frames.append((session.state, session.playback.event, session.decider, controls))
        player.wait(0.1)
    return frames


def test_f6_a_chance_that_a_standing_order_lets_go_leaves_no_trace():
    def frames(gun_at):
        player = seated(lane(gun_at), speed=1.0)
        player.battle.session.runner.give_standing_order(["gun"], StandingOrder.HOLD_FIRE)
        return frames_of_a_run(player)

    assert frames((30, 10)) == frames((45, 46))


def test_f6_a_bot_that_is_slow_to_let_a_chance_go_shows_no_sign_of_thinking():
    class Patient(Bot):
        def __init__(self):
            self.may_answer = Event()

        def choose(self, seen, random):
            assert isinstance(seen.question, Window)
            self.may_answer.wait(60)
            return Candidate(Pass(), 0, "")

    def during_the_hold_and_after(gun_at):
        player, bot = seated(lane(gun_at), blue="patient", speed=1.0), Patient()
        session = player.battle.session
        session.match.bots["patient"] = bot
        run_to(player, (20, 10))
        player.wait(HOLD / 2)
        held, was_asked = picture(player), session.runner.awaits_secret
        bot.may_answer.set()
        while session.runner.awaits_secret:
            player.wait(0)
        player.wait(HOLD)
        return was_asked, (held, picture(player))

    (asked, one), (unasked, other) = map(during_the_hold_and_after, ((30, 10), (45, 46)))
    assert (asked, unasked) == (True, False)
    assert one == other


def test_f6_the_answers_of_a_quick_bot_that_show_nothing_cannot_be_counted():
    class Unseen(Seat):
        def __init__(self, action):
            self.action = action

        def answer(self, seen, timeout):
            if isinstance(seen.question, Movement):
                return Candidate(seen.question.stay(), 0, "")
            return Candidate(Pick(self.action, "birch"), 0, "")

    def frames_and_answers(action):
        red, blue = [unit("Ash", "fireteam", (10, 10))], [unit("Birch", "fireteam", (46, 44))]
        rules = {"fog": True, "sight_range": 9}
        game = scenario("code-zero", red, blue, rules=rules, first="blue").begin(1)
        session = BattleSession(Match(game, BySide("human", "random")), is_temporary=True)
        session.runner._seats[BLUE], frames = Unseen(action), 0
        session.runner.give_standing_order(["ash"], StandingOrder.HOLD_FIRE)
        while not session.question:
            session.update(0.02, speed=1)
            frames += 1
        session.runner.close()
        return frames, sum(each.is_decision and each.side is BLUE for each in game.history)

    (idling, few), (moving, more) = map(frames_and_answers, ("idle", "move"))
    assert few < more
    assert idling == moving


def test_f5_a_path_is_never_called_safe_while_an_enemy_is_unknown(drawn):
    player = seated(lane(), blue="random")
    player.select("runner")
    player.click("pick run")
    player.press("g")
    player.hover(player.pixel((18, 10)))
    player.settle()
    assert "No known threats" in drawn
    assert "nobody could react" not in drawn


@pytest.mark.parametrize(("key", "x"), [("1", 26), ("2", 30 - 6 - 0.5 - 0.625)])
def test_f5_contact_names_the_enemy_and_takes_a_key(key, x, drawn):
    player = seated(lane(start=(17, 10), order="down"), blue="random")
    run_to(player, (26, 10))
    player.wait()
    assert isinstance(player.tool, ContactTool)
    assert {"Runner found Gun. Go on, or halt?", "If it goes on"} <= drawn
    player.press(key)
    assert player.game.state.unit("runner").centre[0] == pytest.approx(x, abs=0.1)


def test_f5_each_answer_to_a_contact_gives_its_risk(drawn):
    player = seated(lane(start=(17, 10)))
    player.battle.session.runner.give_standing_order(["gun"], StandingOrder.HOLD_FIRE)
    run_to(player, (26, 10))
    player.take_the_screen()
    player.settle()
    go_on, halt = (each.detail for each in player.tool.actions())
    assert go_on.startswith("1 could react: expect to lose")
    assert halt.startswith("1 could react: expect to lose")
    button = player.app.gui.named("pick halt").rect.center
    player.hover([round(each * player.app.scale) for each in button])
    player.settle()
    assert {"If it goes on", "If it halts"} <= drawn


def test_f5_after_a_halt_the_enemy_can_react_on_the_spot():
    player = seated(lane(start=(17, 10)))
    runner = player.battle.session.runner
    runner.give_standing_order(["gun"], StandingOrder.HOLD_FIRE)
    run_to(player, (26, 10))
    player.wait()
    runner.give_standing_order(["gun"], StandingOrder.ASK)
    player.press("2")
    player.take_the_screen()
    for key in ("left", "b", "1"):
        player.press(key)
    assert [event.unit for event in player.game.events() if isinstance(event, Reacted)] == ["gun"]


def test_f2_an_unknown_enemy_is_listed_and_has_a_card(drawn):
    player = seated(lane(), blue="random")
    player.press("q")
    player.click("enemy gun")
    drawn.clear()
    player.app.focus = "menu"  # The side panel is then drawn afresh.
    player.wait()
    assert {"Gun", "Unknown: set up hidden"} <= drawn


def test_f3_deployment_says_whether_a_place_conceals_a_hidden_unit(drawn):
    gun = {"name": "Gun", "profile": "gun_team", "hidden": True}
    zone = {"zone": [(20, 0), (40, 0), (40, 20), (20, 20)]}
    blue = [unit("Far", "troopers", (4, 44))]
    set_up = scenario("antares", [gun], blue, WOODS, red_side=zone)
    player = seated(Game.begin(set_up.ruleset, set_up.state, seed=1), blue="random")
    for at, words in ((30, 10), 'Concealed: spotted within 6"'), ((23, 16), "In the open"):
        player.hover(player.pixel(at))
        assert any(text.startswith(words) for text in drawn)


def test_f9_the_umpire_asks_before_showing_the_truth():
    player = seated(lane())
    session = player.battle.session
    for control in ("menu", "umpire"):
        player.click(control)
    assert not session.state.unit("gun").on_table
    player.click("confirm")
    assert session.state.unit("gun").on_table
    player.press("space")
    assert not session.state.unit("gun").on_table


def test_f9_only_the_player_at_the_screen_concedes_and_then_all_is_shown():
    player = seated(lane())
    player.click("menu")
    assert not player.app.gui.named("concede blue")
    for control in ("concede red", "confirm"):
        player.click(control)
    player.wait()
    assert player.app.gui.named("rematch")
    assert player.battle.session.state.unit("gun").on_table


def test_whoever_watches_two_bots_sees_everything_or_what_either_knows():
    player = WindowDriver(lane((45, 46)), "random", "random", speed=1.0)
    player.wait(0)
    assert player.battle.session.state.unit("gun").on_table
    player.click("view red")
    assert not player.battle.session.state.unit("gun").on_table


def test_f5_contact_shows_who_could_react_to_the_rest_of_the_move(drawn):
    player = seated(lane(start=(17, 10)))
    player.battle.session.runner.give_standing_order(["gun"], StandingOrder.HOLD_FIRE)
    run_to(player, (26, 10))
    player.settle()
    assert any(text.startswith("1 could react") for text in drawn)


@pytest.mark.parametrize(("battle", "blue"), [("dark-street", "human"), ("trench-raid", "recruit")])
def test_a_battle_in_fog_is_played_through_the_window(battle, blue):
    player = WindowDriver(load_scenario(battle, {"rules.turns": 2}).begin(seed=1), blue=blue)
    player.play_to_the_end()
    assert player.game.state.result
