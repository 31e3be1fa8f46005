import time

import pytest

from game.lab.execution.workers import WorkersLostError
from game.scenarios.loading import load_scenario
from game.ui.lab import background_study
from game.ui.lab.screen import Lab
from game.ui.replay.exporting import ExportedDialog
from game.ui.toolkit.background import wait_for_workers
from game.ui.toolkit.controls import Gui
from tests.lab.errand import write_errand
from tests.lab.helpers import InProcessWorkers, played, study_of, write_duel
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr(background_study, "LocalWorkers", InProcessWorkers)
    player = WindowDriver()
    yield player
    player.app.quit()


def wait_for(player, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
        player.wait(0)


def test_the_set_up_screen_tests_the_battle_as_it_is_set_up(player):
    player.press("n")
    set_up = player.screen
    set_up.setup.set_options({"turns": 1})
    player.click("test")
    lab = player.screen
    assert (lab.study.variants[0].scenario.state.rules.turns, lab.run.is_playing) == (1, True)
    player.press("escape")
    assert (player.screen, lab.run.is_playing) == (set_up, False)


def test_a_test_that_is_stopped_and_lengthened_gives_what_sim_does(player, tmp_path, saves_folder):
    duel = write_duel(tmp_path)
    player.app.push(lab := Lab(player.app, load_scenario(duel), 1000))
    wait_for(player, lambda: lab.study.played)
    player.click("stop")
    games = lab.study.played + 2
    lab.run.play(games)
    wait_for(player, lambda: not lab.run.is_playing)
    assert lab.study.as_json() == [played(study_of(duel, games))]

    for key, table in zip("2341", ("Turns", "Units", "Reactions", "Results"), strict=True):
        player.press(key)
        wait_for_workers()
        player.click(f"table {table}")
    player.click("report")
    wait_for(player, lambda: isinstance(player.screen, ExportedDialog))
    assert player.screen.path == saves_folder / "exports" / "duel-lab" / "report.html"
    assert len(player.screen.path.with_name("games.csv").read_bytes().splitlines()) == games + 1


def test_until_sure_stops_where_sim_does_and_more_games_can_follow(player, tmp_path):
    rout = write_duel(tmp_path, red=6, blue=1)
    player.app.push(lab := Lab(player.app, load_scenario(rout), 1))
    player.wait(0)
    player.press("u")
    wait_for(player, lambda: not lab.run.is_playing)
    assert lab.study.as_json() == [played(study_of(rout, 1000, until_sure=True))]
    games = lab.study.played
    player.press("space")
    wait_for(player, lambda: lab.study.played > games)


def test_m9_warnings_lead_once_the_test_has_stopped(player, tmp_path, monkeypatch):
    shown, text = [], Gui.text

    def noted(gui, words, *more, **keys):
        shown.append(words)
        return text(gui, words, *more, **keys)

    monkeypatch.setattr(Gui, "text", noted)
    broken = load_scenario(write_errand(tmp_path), {"events.mines.chance": 0})
    player.app.push(Lab(player.app, broken, 1))
    wait_for(player, lambda: "Its chance is 0." in shown)
    assert {"1 warning", "The event 'Mines' never fired"} <= {*shown}
    for key, tab, words in (("5", "Mission", "Event: Mines"), ("6", "Doctrines", "Times")):
        player.press(key)
        player.click(f"table {tab}")
        wait_for(player, lambda: words in shown)  # noqa: B023 - it is called at once.
    assert {"Where Red moved", "Where Blue moved"} <= {*shown}
    shown.clear()
    player.press("w")
    wait_for(player, lambda: "Its chance is 0." in shown)


def test_workers_that_cannot_start_are_reported(player, tmp_path, monkeypatch):
    def fail(*_):
        raise WorkersLostError("no room")

    monkeypatch.setattr(InProcessWorkers, "submit", fail)
    told = []
    player.app.on_error = told.append
    player.app.push(lab := Lab(player.app, load_scenario(write_duel(tmp_path))))
    wait_for(player, lambda: told)
    assert (told, lab.run.is_playing) == (["no room"], False)


def test_changing_a_bot_starts_again(player, tmp_path):
    player.app.push(lab := Lab(player.app, load_scenario(write_duel(tmp_path)), 1))
    wait_for(player, lambda: lab.study.is_complete)
    before = lab.study
    player.click("previous Blue")
    assert lab.study is not before
    assert lab.study.seats.players.blue.name == "recruit"


def test_the_first_players_edge_is_provisional_until_the_test_ends(player, tmp_path, monkeypatch):
    shown, text = [], Gui.text

    def noted(gui, words, *more, **keys):
        shown.append(words.lower())
        return text(gui, words, *more, **keys)

    def edges():
        return [words for words in shown if "going first" in words]

    monkeypatch.setattr(Gui, "text", noted)
    player.app.push(Lab(player.app, load_scenario(write_duel(tmp_path)), 1000))
    wait_for(player, edges)
    player.click("table Results")
    assert edges()[-1].endswith(", so far")
    player.click("stop")
    wait_for(player, lambda: not edges()[-1].endswith(", so far"))
