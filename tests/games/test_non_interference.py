"""Two games that differ only in what a side does not know look the same to that side (G17).

Every game must pass this. It finds the games, and what each hides, by itself. tests/fog has the
same for hidden units and fog.
"""

from functools import cache
from random import Random

import pygame
import pytest

from game import api
from game.bots.fallback import consult_safely
from game.bots.ladder import BOTS
from game.bots.loading import load_bot
from game.engine.answers import Faces, Pass, Pick, React
from game.engine.controller import Game
from game.engine.dice import SeededDice
from game.engine.observation import Observer
from game.engine.options import offered_options
from game.engine.questions import Choice, Roll, Window
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.match.match import Match
from game.match.replay import Replay
from game.match.seats import consult
from game.reports.battle_report import chapters
from game.scenarios.loading import load_scenario
from game.scripting.situations.exporting import export
from game.training.coach import advise
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.toolkit.background import wait_for_workers
from tests.fog.invariants import reachable
from tests.fog.twins import refusal
from tests.games.test_random_play import SMALLEST, names

QUESTIONS = 70
each_game = pytest.mark.parametrize("name", names(SMALLEST))


def with_every_secret(name):
    """A battle with each option switched on that adds something to draw in secret."""
    scenario = load_scenario(name)
    state, ruleset = scenario.state, scenario.ruleset
    switches = [k for k, v in offered_options(type(state.rules)).items() if v.values[0] is False]
    switched = {key: evolve(state, rules=evolve(state.rules, **{key: True})) for key in switches}
    settings = {f"rules.{key}": True for key in switches if ruleset.secret_draws(switched[key])}
    return load_scenario(name, settings)


def alike_answers(game):
    """Pairs of different answers that would be announced as the same."""
    picks = list(game.question.legal()) if isinstance(game.question, Choice) else []
    return [(each, told) for each in picks if (told := game.ruleset.announced(each)) != each]


@cache
def twins(name, side):
    """Pairs of games at a question for `side`, which differ in their dice to come, in the enemy's
    secret draws, and at times in an answer that the enemy has given but not yet disclosed."""
    scenario, random, found = with_every_secret(name), Random(1), []
    one, other = games = [Game.begin(scenario.ruleset, scenario.state, 1, False) for _ in range(2)]
    other.dice = SeededDice(2)
    while (question := one.question) and len(one.history) < QUESTIONS:
        answers = 2 * [question.any_answer(random)]
        if isinstance(question, Roll) and question.is_secret and question.side is not side:
            answers = [Faces((1,) * len(question.dice)), Faces(question.dice)]
        elif question.side is side and not isinstance(question, Roll):
            found.append((one.copy(), other.copy()))
        for pair in alike_answers(one)[:1] if question.side is not side else ():
            forks = one.copy(), other.copy()
            for fork, answer in zip(forks, pair, strict=True):
                fork.answer(answer)
            if all(isinstance(fork.question, Window) for fork in forks):
                found.append(forks)
        for game, answer in zip(games, answers, strict=True):
            game.answer(answer)
    return found


def same(pairs, look):
    assert pairs
    for one, other in pairs:
        assert look(one) == look(other)


def test_the_twins_of_a_game_with_secrets_really_differ():
    states = [(one.state, other.state) for one, other in twins("relay-raid", Side.RED)]
    assert all(one.secrets.blue != other.secrets.blue for one, other in states)
    assert any(one.units != other.units for one, other in states)


@each_game
@pytest.mark.parametrize("side", Side)
def test_the_observation_and_the_log_are_the_same(name, side):
    def observed(game):
        observations = game.observe(side), game.observe(None)
        return [(seen.start, seen.state, seen.history) for seen in observations]

    same(twins(name, side), observed)
    same(twins(name, side), lambda game: api.Game(Match(game.copy(), BySide("human", "human"))).log)


@each_game
def test_the_choices_refusals_and_odds_are_the_same(name):
    def offered(game):
        seen, random = game.observe(Side.RED), Random(1)
        question, units = seen.question, [unit.id for unit in seen.state.units]
        legal = [question.any_answer(random) for _ in range(2)]
        doubtful = [Pass(), *(React("snapfire", u) for u in units), *(Pick("", u) for u in units)]
        doubtful += [each.pick for each in getattr(question, "options", ())]
        return (
            api.View(seen).choices(),
            question.barred() if isinstance(question, Window) else [],
            [refusal(seen.position, each) for each in doubtful],
            [(each, seen.position.forecast(each)) for each in legal],
        )

    same(twins(name, Side.RED), offered)


@each_game
@pytest.mark.parametrize("who", ["random", "recruit", "veteran", "ambusher"])
def test_a_bot_answers_the_same(name, who):
    def answered(game):
        return consult(bot, game), consult_safely(bot, game.observe(Side.RED), game.bot_seed)

    bot = load_bot(who)
    same(twins(name, Side.RED)[::4], answered)


@each_game
def test_the_elite_and_the_coach_answer_the_same(name):
    last = twins(name, Side.RED)[-1:]
    same(last, lambda game: (consult(BOTS["elite"], game), advise(game.observe(Side.RED))))


@each_game
def test_exports_are_the_same(name):
    def exported(game):
        seen = game.observe(None)
        return export(seen), chapters(Replay(seen))

    same(twins(name, Side.RED)[-2:], exported)


@each_game
@pytest.mark.parametrize("blue", ["human", "veteran"])
def test_the_window_shows_the_same_picture(name, blue):
    def picture(game):
        match = Match(game.copy(), BySide("human", blue))
        app = new_app(pygame.Surface((1280, 720), depth=32), Preferences(), match)
        app.screens[-1].table.is_peeking = True
        for _ in range(2):  # The first frame may only begin what is worked out in the background.
            wait_for_workers()
            app.draw()
        app.quit()
        return pygame.image.tobytes(app.surface, "RGB")

    pygame.display.init()
    pygame.font.init()
    windows = [pair for pair in twins(name, Side.RED) if isinstance(pair[0].question, Window)]
    undisclosed = [pair for pair in windows if pair[0].state.units != pair[1].state.units]
    same((undisclosed or windows or twins(name, Side.RED))[-1:], picture)


@each_game
def test_neither_the_true_state_nor_the_dice_can_be_reached_from_an_observation(name):
    for game, _ in twins(name, Side.RED)[::6]:
        seen = game.observe(Side.RED)
        for each in reachable((seen, api.View(seen))):
            assert not isinstance(each, Game | Observer | SeededDice)
            assert not isinstance(each, State) or each.seen_by(Side.RED) == each
