"""The log in the side panel: closed entries, opening them, and scrolling."""

import pytest

from game.engine.answers import Pass
from game.engine.records import evolve
from game.ui.manual.screen import ManualScreen
from game.ui.replay.screen import ReplayScreen
from tests.recorded_battles import recorded
from tests.ui.street_ambush import run_across, street
from tests.ui.window_driver import WindowDriver


def rows(player):
    return [each for each in player.app.gui.controls if each.name.startswith("log ")]


def words(player, drawn):
    """All that is on show."""
    drawn.clear()
    player.app.draw()
    return " ".join(drawn)


@pytest.fixture
def player():
    player = WindowDriver(street())
    run_across(player)
    player.wait()
    player.press("1")
    return player


def action(player):
    index = next(n for n, each in enumerate(player.battle.session.log.entries) if each.is_action)
    return f"log {index}"


def test_an_entry_opens_by_a_click_to_its_dice_and_modifiers_and_closes_again(player, drawn):
    assert "AMBUSH" in words(player, drawn)
    assert "or under" not in words(player, drawn)
    player.click(f"{action(player)}.0")
    assert "Accuracy" in words(player, drawn)
    player.click(f"{action(player)}.0")
    assert "Accuracy" not in words(player, drawn)


def test_pointing_at_a_line_shows_its_units_and_its_rule_and_a_click_reads_the_rule(player):
    player.hover(player.app.gui.named(f"{action(player)}.1").rect.center)
    assert player.app.gui.tip[0].title == "Rule AN18"
    assert player.battle._side.marked == ("watchers", "runners")
    player.click(f"{action(player)}.0")
    player.click(f"{action(player)}.2")
    assert isinstance(player.screen, ManualScreen)
    assert player.screen.place.block


def test_the_keys_open_each_entry_in_turn_and_lead_back_to_the_newest(player, drawn):
    for _ in range(2):
        player.press("ctrl+up")
    assert "runners" in player.battle._side.marked
    assert len(rows(player)) > 5
    for _ in range(2):
        player.press("ctrl+down")
    assert not player.battle._side.marked
    assert "Accuracy" not in words(player, drawn)


def test_a_bots_reason_waits_until_its_action_is_over(drawn):
    game = street()
    run_across(WindowDriver(game))
    game.history = tuple(evolve(e, reason="sprint" * e.is_decision) for e in game.history)
    player = WindowDriver(game, red="veteran")
    player.press("ctrl+up")
    assert "got the order" in words(player, drawn)
    assert "Why: sprint" not in words(player, drawn)
    player.wait()
    player.press("space")
    for _ in range(20):
        player.press("ctrl+up")
        if "Why: sprint" in words(player, drawn):
            return
    raise AssertionError("the reason was never given")


def test_a_long_log_scrolls_from_end_to_end(drawn):
    player = WindowDriver(recorded("relay-raid").copy(), "veteran", "veteran")
    player.app.push(ReplayScreen(player.app, player.battle.session.match, print))
    player.wait()
    player.press("ctrl+end")
    newest = rows(player)[-1].name
    for _ in range(40):
        player.press("page up")
    assert rows(player)[0].name == "log 0.0"
    player.click("newest")
    assert rows(player)[-1].name == newest


def test_the_forces_are_listed_and_a_click_selects_a_unit(player):
    player.battle.session.selected = ""
    player.wait()
    player.click("force watchers")
    assert player.battle.session.selected == "watchers"


def test_an_answer_that_was_given_for_a_person_is_noted_without_opening_anything(drawn):
    game = street()
    run_across(WindowDriver(game))
    game.answer(Pass(), "passing for this turn")
    player = WindowDriver(game)
    assert "Blue: passing for this turn" in words(player, drawn)
