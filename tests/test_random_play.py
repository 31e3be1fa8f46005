"""What every game must survive. It finds the games and their options by itself."""

import hashlib
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from game.bots import BOTS, consult
from game.engine.controller import Game
from game.engine.options import offered_options
from game.engine.position import waiting
from game.engine.questions import Roll, Window
from game.engine.sides import BySide
from game.files import saves
from game.files.scenarios import bundled_scenarios, load_scenario
from game.geometry.plane import SLACK, gap
from game.lab.batch import play_out

BATTLES = [each for each in bundled_scenarios() if each.kind == "battle"]
SMALLEST = list({each.ruleset.name: each for each in reversed(BATTLES)}.values())
VARIANTS = [
    (each.name, name, value)
    for each in SMALLEST
    for name, offer in offered_options(type(each.state.rules)).items()
    for value in (offer.values if len(offer.values) < 6 else offer.values[:1])
    if value != getattr(each.state.rules, name)
]
MOST_QUESTIONS = 5000


def names(scenarios):
    return [each.name for each in scenarios]


def assert_sound(game):
    """Nothing overlaps or stands in terrain, except a unit that is in mid-move."""
    state = game.state
    moving = {line.unit for line in waiting(state) if line.paths}
    bases = [base for unit in state.on_table() if unit.id not in moving for base in unit.bases]
    assert all(gap(a, b) > -2 * SLACK for a, b in combinations(bases, 2))
    assert all(map(state.table.ground.can_stand, bases))
    assert (game.question is None) == (state.result is not None)


def assert_can_be_shown(game, answer):
    state, ruleset = game.state, game.ruleset
    ruleset.gauges(state)
    for unit in state.on_table():
        assert ruleset.card(state, unit).stats
        ruleset.tokens(state, unit), ruleset.rings(state, unit), ruleset.links(state, unit)
    if isinstance(game.question, Window):
        assert all(each.reason for each in game.question.barred())
    if forecast := game.position.forecast(answer):
        assert all(sum(spread.chances) == pytest.approx(1) for spread in forecast.spreads)


def play(game, seed, between=lambda game: game):
    """Random answers mixed with a veteran's, who brings the sides together."""
    random = Random(seed)
    for _ in range(MOST_QUESTIONS):
        game = between(game)
        if game.question is None:
            return game
        is_veteran = not isinstance(game.question, Roll) and random.random() < 0.4
        bot = BOTS["veteran" if is_veteran else "random"]
        answer = bot.choose(game.ruleset, game.position.seen_by(game.question.side), random).answer
        if not isinstance(game.question, Roll) and random.random() < 0.25:
            assert_can_be_shown(game, answer)
        game.answer(answer)
        assert_sound(game)
    pytest.fail("the game is endless")


@pytest.mark.parametrize("name", names(BATTLES))
def test_every_battle_ends_with_no_crash_dead_end_or_overlap(name):
    assert play(load_scenario(name).begin(seed=1), seed=1).state.result


@pytest.mark.parametrize(("name", "option", "value"), VARIANTS)
def test_every_option_plays_to_an_end(name, option, value):
    scenario = load_scenario(name, {f"rules.{option}": value})
    assert play(scenario.begin(seed=2), seed=2).state.result


@pytest.mark.parametrize("name", names(SMALLEST))
def test_a_save_and_load_at_every_question_changes_nothing(name):
    def reopened(game):
        # The history is checked once, at the end: carrying it through every save is slow.
        short = Game(game.ruleset, game.start, game.position, game.cup, game.history[-1:])
        loaded = saves.loads(saves.dumps(saves.Match(short, BySide("human", "human")))).game
        assert (loaded.state, loaded.cup, loaded.history) == (game.state, game.cup, short.history)
        loaded.history, loaded.rolls_dice = game.history, False
        return loaded

    scenario = load_scenario(name)
    straight, saved = (
        play(Game.begin(scenario.ruleset, scenario.state, 3, rolls_dice=False), 3, between)
        for between in (lambda game: game, reopened)
    )
    assert (saved.state, saved.history) == (straight.state, straight.history)
    whole = saves.loads(saves.dumps(saves.Match(saved, BySide("human", "human")))).game
    assert (whole.start, whole.history) == (straight.start, straight.history)


def fingerprint(name):
    game, players = load_scenario(name).begin(seed=4), BySide("veteran", "random")
    play_out(game, players)
    return hashlib.sha256(saves.dumps(saves.Match(game, players))).hexdigest()


@pytest.mark.parametrize("name", names(SMALLEST))
def test_the_same_seed_gives_the_same_game_in_another_process(name):
    script = f"from tests.test_random_play import fingerprint; print(fingerprint({name!r}))"
    elsewhere = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        text=True,
    )
    assert elsewhere.strip() == fingerprint(name)


@pytest.mark.parametrize("name", names(SMALLEST))
def test_consulting_a_bot_leaves_the_game_and_its_dice_alone(name):
    game = load_scenario(name).begin(seed=5)
    for _ in range(20):
        before = game.state, game.cup
        advice = consult(BOTS["veteran"], game)
        assert (game.state, game.cup) == before
        assert advice.reason
        game.answer(advice.answer)
