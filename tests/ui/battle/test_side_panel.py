"""How the card, the odds and the log share the smallest window."""

from pygame import FRect

from game.engine.events import Aside
from game.engine.frames import Happening
from game.engine.questions import Window
from game.reports.action_log import ActionLog
from game.rules.narration import Narrator
from game.ui.battle.panels.log import LogPanel, LogView
from tests.game_driver import unit
from tests.games.ground import every_game, every_game_that_pauses_moves, mixed, on_watch
from tests.ui.army_table import ArmyWindow, army_table

KINDS = ("sergeant", "rocketeer", "gun", "mortar")
FOE = unit("Foe", "plain", (30, 20), (30, 21.2))


def squad(**keys):
    members = ((kind, (15, 17 + 1.8 * n)) for n, kind in enumerate(KINDS))
    return mixed("Squad", *members, facing=90, **keys)


def log_rows(window):
    return [each for each in window.app.gui.controls if each.name.startswith("log ")]


@every_game
def test_a_squad_that_picks_a_target_shows_its_weapons_the_odds_and_the_log(game):
    table = army_table(game, [squad()], [FOE])
    table.aim("squad")
    window = ArmyWindow(table)
    names = [each.name for each in window.app.gui.controls]
    assert any(name.startswith("card weapon") for name in names)
    assert "card more" not in names
    assert "odds" in names
    assert window.control("log").rect.height >= 130


@every_game_that_pauses_moves
def test_the_log_keeps_its_room_while_a_squad_may_react(game):
    watch = on_watch(game)
    guns = [unit(f"Gun {n}", "gun", (30, 10 + 3 * n), facing=90, **watch) for n in range(4)]
    runner = unit("Runner", "plain", (25, 20))
    table = army_table(game, [runner], [squad(**watch), *guns], reactions=True)
    table.move("runner")
    table.move_by((0, 4))
    assert isinstance(table.question, Window)
    window = ArmyWindow(table)
    window.select("squad")
    window.wait()
    assert window.control("log").rect.height >= 130
    assert len(log_rows(window)) >= 2
    assert "why not" in window.words().lower()


def test_an_entry_that_is_taller_than_the_log_is_still_shown():
    window = ArmyWindow(army_table("antares", [squad()], [FOE]))
    window.app.gui.controls.clear()
    log = ActionLog(Narrator(), [Happening(Aside("Long words. " * 40), window.game.state)])
    LogPanel().draw(window.app.gui, FRect(0, 0, 250, 60), LogView(log))
    assert len(log_rows(window)) == 1
