"""What helps a player to read the table: overlays, instruments, the coach and the log."""

import pygame
import pytest

from game.engine.events import Moved
from game.engine.table_questions import Movement
from game.geometry.plane import Base
from game.ui.board.instruments import probe
from game.ui.manual.screen import ManualScreen
from tests.ui.street_ambush import run_across, street
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player():
    return WindowDriver(street())


def patch(player, inches):
    """The average colour round a point of the table."""
    player.app.surface.set_clip(None)
    player.settle()
    around = pygame.Rect(player.pixel(inches), (0, 0)).inflate(12, 12)
    return pygame.transform.average_color(player.app.surface, around)


@pytest.mark.parametrize(("key", "marked", "plain"), [("x", 24, 12), ("v", 12, 24)])
def test_enemy_sight_marks_the_street_and_sight_shades_the_rest(player, key, marked, plain):
    if key == "v":
        player.click_table((23.4, 8))
    before = {x: patch(player, (x, 32)) for x in (marked, plain)}
    player.press(key)
    assert patch(player, (marked, 32)) != before[marked]
    assert patch(player, (plain, 32)) == before[plain]


def test_the_probe_names_what_blocks_or_gives_the_line(player):
    table, watcher = player.game.state.table, Base((24, 8), 0.5)
    assert probe(table, watcher, Base((24, 30), 0.5), 1).words == 'Seen at 21.0", in the open'
    hidden = probe(table, watcher, Base((12, 30), 0.5), 1)
    assert (hidden.line, hidden.stop[1]) == (None, pytest.approx(18))
    assert "building" in hidden.words


def test_the_probe_names_smoke_and_stops_at_its_edge(player):
    table = player.game.state.table.marked((Base((24, 20), 2),), ())
    hidden = probe(table, Base((24, 8), 0.5), Base((24, 30), 0.5), 1)
    assert (hidden.words, hidden.stop) == ("Hidden by smoke", pytest.approx((24, 18)))


def test_a_click_with_the_ruler_in_hand_moves_nobody(player):
    player.click("pick run")
    player.press("u")
    player.click_table((21, 28))
    player.press("escape")
    assert isinstance(player.game.question, Movement)
    player.click_table((21, 28))
    assert any(isinstance(event, Moved) for event in player.game.events())


def test_the_odds_follow_the_reaction_point(player):
    run_across(player)
    best = player.tool.odds().forecast
    for _ in range(40):
        player.press("left")
    assert player.app.gui.named("odds").tip.forecast == player.tool.odds().forecast
    assert player.tool.odds().forecast.spreads[0].mean < best.spreads[0].mean


def test_the_coach_gives_a_reason_and_its_advice_can_be_taken_with_a_key(player):
    player.press("h")
    player.settle()
    advice, made = player.battle.session.hint.advice, len(player.game.history)
    assert advice.reason
    player.press("y")
    assert player.game.history[made].answer == advice.answer
    assert not player.battle.session.hint.is_asked_for


def test_the_log_has_the_reason_for_every_choice_of_a_bot():
    player = WindowDriver(street(), red="veteran", blue="veteran")
    while not player.battle.session.is_over:
        player.wait()
    entries = player.battle.session.log.entries
    rows = [reason.text for entry in entries for line in entry.lines for reason in line.reasons]
    reasons = [entry.reason for entry in player.game.history if entry.is_decision]
    assert all(reason and any(reason in row for row in rows) for reason in reasons)


def test_the_prompt_and_the_log_open_their_rules(player):
    run_across(player)
    player.press("ctrl+up")
    newest = [each.name for each in player.app.gui.controls if each.name.startswith("log ")][-1]
    for control in ("rule", newest):
        player.click(control)
        assert isinstance(player.screen, ManualScreen)
        assert player.screen.place.block
        player.app.pop()
        player.wait()
