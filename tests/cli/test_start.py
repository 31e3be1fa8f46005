"""What happens before a command, or the menu, has begun."""

import signal
import subprocess
import sys

import pytest

SLOW = ("matplotlib", "jinja2", "dask", "tomlkit", "PIL", "markdown_it", "cloudpickle", "rich")
NOT_FOR_THE_MENU = (*SLOW, "typer", "game.ui.editor", "game.editor", "game.lab.study")

TO_THE_MENU = """
import os, sys, game.ui, pygame
pygame.display.flip = lambda: (print(*sys.modules, flush=True), os._exit(0))
from game.cli import main
main([])
"""

CTRL_C_AT_THE_FIRST_LIBRARY = """
import signal, sys

class Impatient:
    def find_spec(self, name, *_):
        if name.partition(".")[0] not in (*sys.stdlib_module_names, "game", "org"):
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("this is what a compiled library makes of it") from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Impatient())
from game.cli import main
main()
"""


def python(script, *words):
    command = [sys.executable, "-c", script, *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_the_menu_opens_without_what_is_slow_to_import():
    imported = python(TO_THE_MENU).stdout.split()
    assert "game.ui.menu.screen" in imported
    assert [name for name in NOT_FOR_THE_MENU if name in imported] == []


@pytest.mark.parametrize("words", [[], ["list"]])
def test_ctrl_c_while_it_is_still_importing_prints_nothing(words):
    done = python(CTRL_C_AT_THE_FIRST_LIBRARY, *words)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_ctrl_c_is_given_back_to_the_command(snapfire):
    before = signal.getsignal(signal.SIGINT)
    assert snapfire("--version").out.startswith("snapfire 0.")
    assert signal.getsignal(signal.SIGINT) is before
