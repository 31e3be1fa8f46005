"""Standing orders, real dice, conceding, the umpire, and play that would be lost."""

import pygame
import pytest

from game.engine.answers import Faces
from game.engine.events import Reacted
from game.engine.questions import Roll, Window
from game.match import saves
from game.match.seating import StandingOrder
from game.ui.toolkit import typography
from game.ui.toolkit.dialogs import Confirm, Message
from tests.ui.dark_table import squad_table
from tests.ui.street_ambush import run_across, street
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player():
    return WindowDriver(street())


def reactions(player):
    return [event.reaction for event in player.game.events() if isinstance(event, Reacted)]


def test_a_unit_that_holds_fire_never_prompts(player):
    player.battle.session.runner.give_standing_order(["watchers"], StandingOrder.HOLD_FIRE)
    run_across(player)
    player.wait()
    assert not isinstance(player.game.question, Window)
    assert reactions(player) == []


def test_a_unit_set_to_its_best_point_fires_unasked(player):
    player.battle.session.runner.give_standing_order(["watchers"], StandingOrder.BEST_POINT)
    run_across(player)
    player.wait()
    assert reactions(player) == ["ambush"]


def test_a_standing_order_is_keyed_for_a_unit_or_a_side_and_is_saved(player):
    player.select("runners")
    player.press("k")
    assert player.battle.session.match.seating.standing_order("reserve") is StandingOrder.ASK
    player.press("ctrl+k")
    seating = saves.load(player.battle.session.runner.save()).seating
    assert dict(seating.standing_orders) == dict.fromkeys(("runners", "reserve"), "best_point")


def test_an_order_given_at_a_prompt_does_not_answer_it(player):
    run_across(player)
    player.press("k")
    player.wait()
    assert isinstance(player.game.question, Window)


def test_real_dice_are_typed_corrected_and_used():
    player = WindowDriver(street(rolls_dice=False))
    run_across(player)
    player.wait()
    player.press("1")
    roll = player.game.question
    assert isinstance(roll, Roll)
    for key in ("3", "backspace", *"0" * len(roll.dice), "return"):
        player.press(key)
    assert Faces((10,) * len(roll.dice)) in [entry.answer for entry in player.game.history]
    assert len(player.game.state.unit("runners").models) == 3


def test_conceding_asks_first(player):
    for control in ("menu", "concede red", "cancel"):
        player.click(control)
    assert player.game.question
    for control in ("concede red", "confirm"):
        player.click(control)
    assert player.game.state.result.winner == "blue"


def test_the_umpire_moves_a_model_and_adds_a_pin_then_play_goes_on(player):
    player.click("menu")
    player.click("umpire")
    player.click_table((19, 26))
    player.click_table((19, 28))
    player.click("token Pins +")
    player.press("space")
    runners = player.game.state.unit("runners")
    assert (runners.models[0].at, runners.pins) == (pytest.approx((19, 28), abs=0.1), 1)
    assert player.app.gui.named("pick run")


def test_closing_the_window_asks_only_if_the_autosave_has_failed(player, saves_folder):
    saves_folder.write_text("a file where the folder should be")
    player.click("pick run")
    while not isinstance(player.screen, Message):
        player.wait()
    player.press("escape")
    player.send(pygame.QUIT)
    assert isinstance(player.screen, Confirm)
    player.click("confirm")
    assert not player.app.screens


def test_the_top_bar_writes_a_side_as_the_rest_of_the_window_does(player, monkeypatch):
    texts, rendered = [], typography.rendered
    monkeypatch.setattr(typography, "rendered", lambda *a: texts.append(a[0]) or rendered(*a))
    player.wait()
    assert "Red to decide" in texts


def test_shift_k_changes_the_range_of_a_standing_order_and_not_the_order():
    player = WindowDriver(squad_table(hidden=True).game, blue="veteran")
    player.battle.session.runner.give_standing_order(["ash"], StandingOrder.WITHIN, 12)
    player.select("ash")
    player.press("shift+k")
    seating = player.battle.session.match.seating
    assert seating.standing_order("ash") is StandingOrder.WITHIN
    assert seating.range_of("ash") > 12
