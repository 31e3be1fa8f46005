import pygame
import pytest

from game.match import saves
from game.ui.battle.screen import BattleScreen
from game.ui.crash import rescue
from game.ui.launch import run
from game.ui.menu.crashed import CrashScreen
from tests.samples import hotseat, paused_move
from tests.ui.window_driver import WindowDriver


def fail(*_):
    raise ZeroDivisionError("out of dice")


def test_a_crash_leaves_a_save_and_a_log_and_says_where(saves_folder, monkeypatch, capsys):
    match, app, told = hotseat(paused_move()), WindowDriver().app, []

    def read_it_and_quit(screen, _):
        told.append(screen.text)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_q, mod=0))
        return True

    pygame.display.set_mode((8, 8))
    monkeypatch.setattr(BattleScreen, "draw", fail)
    monkeypatch.setattr(CrashScreen, "update", read_it_and_quit)
    run(app, match)
    (save,), (log,) = saves_folder.glob("crash-*.json"), saves_folder.glob("crash-*.log")
    assert saves.load(save).game.state == match.game.state
    assert "ZeroDivisionError: out of dice" in log.read_text()
    for text in (told[0], capsys.readouterr().err):
        assert str(save) in text
        assert str(log) in text


def test_when_the_saves_folder_fails_they_go_elsewhere(saves_folder, tmp_path, monkeypatch):
    saves_folder.write_text("a file where the folder should be")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    text = rescue(ValueError(), [hotseat(paused_move())])
    kept = sorted(tmp_path.glob("snapfire-*/crash-*"), key=lambda path: path.suffix)
    assert [path.suffix for path in kept if str(path) in text] == [".json", ".log"]


@pytest.mark.parametrize("times", [1, 2])
def test_a_game_that_cannot_be_saved_still_leaves_its_log(saves_folder, monkeypatch, times):
    monkeypatch.setattr(saves, "dumps", fail)
    for _ in range(times):
        assert "could not be saved: out of dice" in rescue(ValueError(), [hotseat(paused_move())])
    assert len(list(saves_folder.glob("*.log"))) == times
