"""The window calls each side by its name."""

import re

import pytest

from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.match.seating import Seating
from game.scenarios.loading import load_scenario
from game.ui.replay.report_pictures import illustrated_report
from tests.paths import TOP
from tests.ui.missions.sabotage import on_show
from tests.ui.window_driver import WindowDriver

COLOUR = re.compile(r"\b(Red|Blue)\b")


def opened(match):
    player = WindowDriver()
    player.screen.play(match)
    player.wait()
    return player


@pytest.mark.parametrize("name", ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"])
def test_a_person_goes_by_their_name_and_a_bot_by_its_forces(name, drawn):
    scenario, seating = load_scenario(name), Seating(BySide("Ada", "Left behind"))
    player = opened(Match.begin(scenario, BySide("human", "recruit"), 1, seating))
    player.battle.session.runner.run()
    player.wait()
    for key in ("f5", "i", "f1"):
        words = on_show(player, drawn)
        player.press(key)
        words += on_show(player, drawn)
        player.press("escape")
        assert "Ada to decide" in words
        assert scenario.state.mission.forces.blue.name in words
        assert not COLOUR.search(words)
        assert "Left behind" not in words


def test_the_log_and_the_report_of_a_released_save_have_the_names(drawn):
    match = saves.load(min((TOP / "saves" / "examples").glob("*.json")))
    match.players, match.seating = BySide("human", "human"), Seating(BySide("Ada", "Reedcutters"))
    assert any(COLOUR.search(event.text) for event in match.game.events())
    assert not COLOUR.search(on_show(opened(match), drawn))
    page = re.sub(r"<style.*?</style>|<[^>]*>", "", illustrated_report(match, None), flags=re.S)
    assert "Reedcutters&#39; points" in page
    assert not COLOUR.search(page)


def test_a_users_words_keep_their_colours():
    scenario = load_scenario("crossroads-patrol", {"units.ember-rifles.name": "Red Lancers"})
    sides = Match.begin(scenario, BySide("human", "human"), 1).sides
    assert sides.convert("Red Lancers shot for Red") == f"Red Lancers shot for {sides[Side.RED]}"


def test_so_do_the_words_of_a_drill():
    match = Match.begin(load_scenario("hold-the-gate"), BySide("human", "scenario"))
    match.drill = evolve(match.drill, goal="Paint the town Red")
    assert match.sides.convert("Red: Paint the town Red") == "The Gate Watch: Paint the town Red"
