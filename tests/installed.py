"""A smoke test of an installed copy. `.ci/wheel` runs it, in an empty home."""

import json
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pygame

import game
from game import api
from game.bots.ladder import BOTS
from game.engine.sides import BySide
from game.formats.folders import EXAMPLE_SAVES
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training import manual
from game.ui.launch import create_window, new_app
from game.ui.preferences import Preferences

EXAMPLE = "saves/examples/ambush.json"  # As the manual names it.
MOST_FRAMES = 20_000


def sim(scenario):
    command = [Path(sys.executable).with_name("snapfire"), "sim", scenario, "-n", "4"]
    return json.loads(subprocess.check_output([*command, "--jobs", "2", "--json"]))


def play_in_the_window():
    battle = load_scenario("picket-duel", {"rules.turns": 2}).begin(1)
    app = new_app(create_window(), Preferences(speed=0))
    for key in (pygame.K_r, pygame.K_ESCAPE):  # The rules come from the bundled docs.
        app.step([pygame.Event(pygame.KEYDOWN, key=key, mod=0)], 0)
    app.screens[0].play(Match(battle, BySide("human", "veteran")))
    session = app.screens[-1].session
    for _ in range(MOST_FRAMES):
        if session.match.game.state.result:
            break
        if session.question:
            session.answer(consult(BOTS["veteran"], session.match.game).answer)
        app.step(pygame.event.get(), 0.25)
    app.quit()
    return session.match.game.state.result


def play_the_example_in_the_window():
    """It is the only save so far, so Return opens it. The game must go on in an autosave."""
    before = {path: path.read_bytes() for path in EXAMPLE_SAVES.iterdir()}
    app = new_app(create_window(), Preferences(speed=0))
    for key in (pygame.K_l, pygame.K_RETURN):
        app.step([], 0)
        app.step([pygame.Event(pygame.KEYDOWN, key=key, mod=0)], 0)
    session = app.screens[-1].session
    assert session.match.source == EXAMPLE_SAVES / "ambush.json"
    session.answer(consult(BOTS["veteran"], session.match.game).answer)
    app.step([], 0.25)
    app.quit()
    assert {path: path.read_bytes() for path in EXAMPLE_SAVES.iterdir()} == before


if __name__ == "__main__":
    assert Path(game.__file__).is_relative_to(sys.prefix), game.__file__
    assert EXAMPLE_SAVES.is_relative_to(sys.prefix), EXAMPLE_SAVES
    play_the_example_in_the_window()
    assert play_in_the_window()
    assert any('"snapfire"' in each.read_text("utf-8") for each in Path.home().rglob("*.json"))
    for scenario in ("crossroads-patrol", "noon", EXAMPLE):
        figures = sim(scenario)
        assert (figures["games"], figures["errors"]) == (4, []), figures
    assert manual.rule_text("SD1")
    multiprocessing.set_start_method("spawn")
    assert api.simulate("frost-post", games=2, jobs=2)["errors"] == []
    print("The installed copy works.")
