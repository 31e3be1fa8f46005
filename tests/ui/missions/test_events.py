"""Messages, dice and changed terrain, as a player meets them (M1-M3)."""

import pytest

from game.engine.controller import Game
from game.engine.events import Rolled
from game.engine.mission_events import Message, TerrainChanged
from game.engine.questions import Roll
from game.formats.lengths import LengthUnit
from game.ui.battle.notices import reading_time
from game.ui.result.battle_result import BattleResult
from tests.game_driver import line
from tests.ui.missions.sabotage import SCREEN, TASK, on_show, playing, sabotage
from tests.ui.window_driver import WindowDriver

WORDS = "It is down! <b>塔</b>"


def felling(*do, **keys):
    return sabotage(tasks=[TASK | {"actions": 1, "do": list(do)}], **keys)


def card(player):
    return player.app.gui.named("notice")


def play_until(player, kind):
    for _ in range(200):
        if isinstance(player.battle.session.playback.event, kind):
            return
        player.wait(0.1)
    raise AssertionError(f"no {kind.__name__} was shown")


@pytest.mark.parametrize("speed", [0, 1, 4])
def test_m2_a_message_stays_for_its_reading_time_at_any_speed(speed, drawn):
    player = playing(felling(f'say "{WORDS}"'), speed=speed)
    player.press("g")
    assert bool(card(player)) == (not speed)
    if speed:
        play_until(player, Message)
    for _ in range(int(reading_time(WORDS)) - 1):
        player.wait(1)
    assert WORDS in on_show(player, drawn).split("\n")
    player.wait(2)
    assert not card(player)
    assert WORDS in on_show(player, drawn)  # In the log.


def test_m2_a_skipped_message_is_still_shown_and_escape_puts_it_away():
    player = playing(felling(f'say "{WORDS}"'), speed=1)
    player.press("g")
    player.press("escape")
    assert card(player)
    player.press("escape")
    assert not card(player)
    assert player.screen is player.battle


def test_m2_the_result_waits_for_the_last_message():
    player = playing(felling(f'say "{WORDS}"', "end the game"))
    player.press("g")
    player.wait()
    assert player.game.state.result
    assert player.screen is player.battle
    player.click("notice")
    assert isinstance(player.screen, BattleResult)


def test_m2_a_message_for_one_side_is_covered_on_a_shared_screen(drawn):
    player = playing(
        sabotage(events=[{"name": "Tip", "when": "turn 1", "do": 'say "Psst" to red'}])
    )
    assert "A private message for Red: press I" in (words := on_show(player, drawn))
    assert "Psst" not in words
    player.press("i")
    assert "Psst" not in on_show(player, drawn)
    player.press("return")
    assert "Psst" in on_show(player, drawn)


def test_f7_a_message_does_not_outlast_the_curtain(drawn):
    player = playing(felling('say "Psst" to red', guard={"hidden": True}))
    player.take_the_screen()
    player.press("g")
    player.wait()
    assert "Psst" in on_show(player, drawn)
    player.battle.session.hand_over(player.battle.session.viewer.other)
    player.wait()
    player.press("b")
    player.press("i")
    assert "Psst" not in on_show(player, drawn)


@pytest.mark.parametrize("speed", [0, 1])
@pytest.mark.parametrize("do", ["remove the gate", "open the gate", "lock the gate"])
def test_m3_the_camera_turns_to_terrain_that_changes(do, speed):
    gate = line("door", (36, 26), (38, 26), name="the gate")
    player = playing(felling(do, terrain=[SCREEN, gate]), speed=speed)
    camera = player.battle.table.camera
    camera.zoom_at(camera.to_screen((10, 10)), 4)
    assert not camera.viewport.collidepoint(camera.to_screen((37, 26)))
    player.press("g")
    if speed:
        play_until(player, TerrainChanged)
        for _ in range(4):
            player.wait(0.3)
    player.wait(0)
    assert camera.viewport.collidepoint(camera.to_screen((37, 26)))
    assert bool(card(player)) == (not speed)


@pytest.mark.parametrize(
    ("typed", "face"), [("7", 7), ("07", 7), ("42", 42), ("00", 100), ("100", 100)]
)
def test_m1_an_events_real_die_is_typed_as_a_number(typed, face):
    set_up = sabotage(
        events=[{"name": "Rain", "when": "turn 1", "chance": 0.5, "do": 'say "Rain"'}]
    )
    player = WindowDriver(Game.begin(set_up.ruleset, set_up.state, seed=0, rolls_dice=False))
    player.wait()
    assert isinstance(player.game.question, Roll)
    for key in "101":
        player.press(key)
    player.press("return")
    assert player.app.notice == "A d100 shows from 1 to 100."
    for key in ("backspace", "backspace", "backspace", *typed, "return"):
        player.press(key)
    assert [each.faces for each in player.game.events() if isinstance(each, Rolled)] == [(face,)]


def test_m6_the_top_bar_names_the_extra_turn(drawn):
    player = playing(sabotage(rules={"turns": 1, "extra_turn_chance": 1}))
    while player.game.state.turn == 1:
        player.wait()
        player.click("pick rally")
    assert "Extra turn" in on_show(player, drawn)


def test_f7_fog_that_an_event_brings_brings_the_curtain_with_it(drawn):
    player = playing(felling('say "Fog rolls in"', "set rules.fog = true"))
    session = player.battle.session
    player.select("elm")
    player.click("pick rally")
    player.wait()
    while not player.app.gui.for_key("g"):
        player.click("pick rally")
        player.wait()
    player.press("g")
    player.wait()
    side = session.curtain.waits_for
    assert side is player.game.question.side
    player.wait()
    player.press(side[0])
    assert {unit.side for unit in session.state.on_table()} == {side}
    assert "Fog rolls in" in on_show(player, drawn).split("\n")
    assert not any(
        event.unit == "elm" and "all" in event.text for event, _ in session.curtain.recap()[0]
    )


def test_m2_a_message_is_shown_as_it_was_written_in_centimetres_too(drawn):
    player = playing(felling("""say 'Bring up the 6" mortar'"""), lengths=LengthUnit.CENTIMETRES)
    player.press("g")
    lines = on_show(player, drawn).split("\n")
    assert {'Bring up the 6" mortar', '“Bring up the 6" mortar”'} <= {*lines}
