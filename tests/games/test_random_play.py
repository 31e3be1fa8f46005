"""What every game must survive. It finds the games and their options by itself."""

import hashlib
import os
import subprocess
import sys

import pytest

from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.options import offered_options
from game.engine.sides import BySide
from game.match import saves
from game.match.match import Match
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.bundled import bundled_scenarios, play_out
from tests.paths import PLATOON, TOP
from tests.random_armies import army_scenario
from tests.random_games import play, random_scenario, reopened, soak

BATTLES = [each for each in bundled_scenarios() if each.kind == "battle"]
SMALLEST = list({each.ruleset.name: each for each in reversed(BATTLES)}.values())
VARIANTS = [
    (each.name, name, value)
    for each in SMALLEST
    for name, offer in offered_options(type(each.state.rules)).items()
    for value in (offer.values if len(offer.values) < 6 else offer.values[:1])
    if value != getattr(each.state.rules, name)
]


def names(scenarios):
    return [each.name for each in scenarios]


@pytest.mark.parametrize("name", names(BATTLES))
def test_every_battle_ends_with_no_crash_dead_end_or_overlap(name):
    assert play(load_scenario(name).begin(seed=1), seed=1).state.result


@pytest.mark.parametrize(("name", "option", "value"), VARIANTS)
def test_every_option_plays_to_an_end(name, option, value):
    scenario = load_scenario(name, {f"rules.{option}": value})
    assert play(scenario.begin(seed=2), seed=2).state.result


@pytest.mark.parametrize("number", range(6))
def test_any_table_with_several_options_changed_plays_to_an_end(number):
    assert soak(random_scenario(number), number).state.result


@pytest.mark.parametrize("number", range(9))
def test_random_armies_play_to_an_end(number):
    assert play(army_scenario(number).begin(number), number).state.result


def test_the_platoon_plays_as_it_stands():
    game = load_scenario(PLATOON).begin(seed=1)
    play_out(game, BySide("veteran", "veteran"))
    assert game.state.result


@pytest.mark.parametrize("name", [*names(SMALLEST), *range(3)])
def test_a_save_and_load_at_every_question_changes_nothing(name):
    scenario = army_scenario(name) if isinstance(name, int) else load_scenario(name)
    straight, saved = (
        play(Game.begin(scenario.ruleset, scenario.state, 3, rolls_dice=False), 3, between)
        for between in (lambda game: game, reopened)
    )
    assert (saved.state, saved.history) == (straight.state, straight.history)
    whole = saves.loads(saves.dumps(Match(saved, BySide("human", "human")))).game
    assert (whole.start, whole.history) == (straight.start, straight.history)


def fingerprint(name):
    game, players = load_scenario(name).begin(seed=4), BySide("veteran", "random")
    play_out(game, players)
    return hashlib.sha256(saves.dumps(Match(game, players))).hexdigest()


@pytest.mark.parametrize("name", names(SMALLEST))
def test_the_same_seed_gives_the_same_game_in_another_process(name):
    script = f"from tests.games.test_random_play import fingerprint; print(fingerprint({name!r}))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=TOP,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert elsewhere.strip() == fingerprint(name)


@pytest.mark.parametrize("name", names(SMALLEST))
def test_consulting_a_bot_leaves_the_game_and_its_dice_alone(name):
    game = load_scenario(name).begin(seed=5)
    for _ in range(20):
        before = game.state, game.dice
        advice = consult(BOTS["veteran"], game)
        assert (game.state, game.dice) == before
        assert advice.reason
        game.answer(advice.answer)
