"""The window while something slow is done."""

import subprocess
import sys
import threading

import pygame
import pytest

from game.engine.errors import SnapfireError
from game.ui import loading
from game.ui.setup.screen import SetupScreen
from game.ui.toolkit import window
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def flipped(monkeypatch):
    """A window at its title. The event is set whenever it is shown again."""
    shown = threading.Event()
    monkeypatch.setattr(loading, "_wait", None)
    monkeypatch.setattr(window, "_INVISIBLE", ())
    monkeypatch.setattr(window, "flip", lambda _=None: shown.set())
    loading.show_title()
    yield shown
    window.close()


def test_the_title_is_shown_before_the_engine_is_imported():
    code = "import sys, game.cli, game.ui.loading; print(sorted(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "game.ui.loading_picture" in done.stdout
    assert "pydantic" not in done.stdout
    assert "shapely" not in done.stdout


def test_the_window_goes_on_being_drawn_while_work_is_done(flipped):
    assert flipped.is_set()
    assert pygame.surfarray.array3d(window.surface()).max() > 200
    loading.frame_shown()
    flipped.clear()
    assert loading.run("Waiting", lambda: loading.run("Within it", lambda: flipped.wait(30)))


def test_a_failure_reaches_the_caller(flipped):
    @loading.saying("Failing")
    def fail():
        raise SnapfireError("no such file")

    with pytest.raises(SnapfireError, match="no such file"):
        fail()


def test_screens_open_as_they_do_with_no_window(flipped):
    player = WindowDriver()
    player.press("n")
    assert isinstance(player.screen, SetupScreen)
    player.click("start")
    assert player.game.question
