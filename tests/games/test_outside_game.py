"""The example in docs/showdown, found by its entry point as an installed package is."""

import json
import os
import subprocess
import sys
import tomllib

import pytest
from PIL import Image

from tests.paths import TOP

EXAMPLE = TOP / "docs" / "showdown"
NOON = EXAMPLE / "noon.toml"
SAVE_IN_MID_MOVE = """
import sys
from tests.paths import TOP
from game import api

game = api.load(sys.argv[1], seed=1)
while not any(each.kind == "react" for each in game.choices()):
    game.answer(game.suggest())
game.save("paused.json")
"""
PLAY_BY_SUGGESTIONS = """
import sys
from game import api

game = api.load(sys.argv[1], seed=1)
while not game.view.is_over:
    game.answer(game.suggest())
game.save("finished.json")
"""
THREATS_TO_THE_FIRST_CAUGHT = """
import sys
from game.bots import BOTS, consult
from game.engine.questions import Window
from game.scenarios.loading import load_scenario

game = load_scenario(sys.argv[1]).begin(1)
while not isinstance(game.question, Window):
    state, asked, move = game.state, game.question, consult(BOTS["veteran"], game).answer
    game.answer(move)
print(*{each.label for each in game.ruleset.threats(state, state.unit(asked.unit), move.paths)})
"""


@pytest.fixture
def python(tmp_path):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    (installed := tmp_path / "showdown-1.0.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: showdown\nVersion: 1.0\n")
    (installed / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n{name} = {target}\n"
            for group, points in project["entry-points"].items()
            for name, target in points.items()
        )
    )
    path = os.pathsep.join(map(str, (TOP, EXAMPLE, tmp_path)))

    def run(*words):
        environment = os.environ | {"PYTHONPATH": path}
        command = [sys.executable, *words]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


def test_bots_play_it_in_several_processes(python):
    words = "sim", NOON, "-n", "6", "--blue", "elite", "--jobs", "2", "--json"
    figures = json.loads(python("-m", "game", *words))
    assert (figures["games"], figures["errors"]) == (6, [])
    assert figures["games_with"]["draw"] > 0


def test_it_is_saved_in_mid_move_and_drawn_by_the_window(python, tmp_path):
    python("-c", SAVE_IN_MID_MOVE, NOON)
    stack = json.loads((tmp_path / "paused.json").read_text())["state"]["stack"]
    assert stack[0]["type"] == "showdown.walking"
    python("-m", "game", "render", "paused.json", "-o", "paused.png")
    assert len(Image.open(tmp_path / "paused.png").getcolors(10**6)) > 100


def test_its_reaction_is_not_taken_for_the_step_that_draws_a_die(python, tmp_path):
    python("-c", PLAY_BY_SUGGESTIONS, NOON)
    python("-m", "game", "export", "finished.json", "-o", "noon.toml")
    assert ": draw\n" in (tmp_path / "noon.toml").read_text()
    assert "1 passed" in python("-m", "game", "test", "noon.toml")


def test_a_planned_move_is_warned_of_the_shot_that_catches_it(python):
    assert python("-c", THREATS_TO_THE_FIRST_CAUGHT, NOON).strip() == "Draw!"


def test_it_is_left_out_of_all_the_games_on_a_bare_map(python):
    script = "from game.lab.variants import games_named; print(*games_named('all'))"
    assert python("-c", script).split() == ["antares", "code-zero", "warstrike"]
