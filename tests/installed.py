"""What an installed copy must do. `.ci/wheel` runs it, in an empty home."""

import json
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pygame

import game
from game import api
from game.bots.bot import consult
from game.bots.ladder import BOTS
from game.engine.sides import BySide
from game.match.match import Match
from game.scenarios.loading import load_scenario
from game.ui.launch import create_window, new_app
from game.ui.preferences import Preferences

NOON = Path(__file__).parents[1] / "docs" / "showdown" / "noon.toml"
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


if __name__ == "__main__":
    assert Path(game.__file__).is_relative_to(sys.prefix), game.__file__
    assert play_in_the_window()
    assert any('"snapfire"' in each.read_text("utf-8") for each in Path.home().rglob("*.json"))
    for scenario in ("crossroads-patrol", NOON):
        figures = sim(scenario)
        assert (figures["games"], figures["errors"]) == (4, []), figures
    multiprocessing.set_start_method("spawn")
    assert api.simulate("frost-post", games=2, jobs=2)["errors"] == []
    print("The installed copy works.")
