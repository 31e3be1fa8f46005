"""Random games of any scenario, with any options, checked after every answer."""

from functools import lru_cache
from itertools import combinations, product
from random import Random

import pytest

from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.options import offered_options
from game.engine.position import waiting
from game.engine.questions import Roll, Window
from game.engine.sides import BySide
from game.geometry.plane import SLACK, gap
from game.match import saves
from game.match.match import Match
from game.rules.display import display_of
from game.scenarios.generator import Style, generate
from game.scenarios.loading import load_scenario
from game.scenarios.quick_battle import skirmish
from tests.bundled import bundled_scenarios

MOST_QUESTIONS = 5000
GAMES_PER_SCENARIO = 10  # Seeds in a row that share a table and options, which are slow to set up.


def assert_consistent(game):
    """Nothing overlaps or stands where its type cannot, except a unit that is in mid-move."""
    state = game.state
    moving = {line.unit for line in waiting(state) if line.paths}
    standing = [unit for unit in state.on_table() if unit.id not in moving]
    _assert_apart(state.table.unmarked, tuple((unit.mobility, unit.outlines) for unit in standing))
    assert (game.question is None) == (state.result is not None)


@lru_cache(maxsize=1)  # Most answers move nothing.
def _assert_apart(table, units):
    outlines = [outline for _, each in units for outline in each]
    pairs = (pair for both in combinations(outlines, 2) for pair in product(*both))
    assert all(gap(a, b) > -2 * SLACK for a, b in pairs)
    for mobility, each in units:
        assert not any(map(table.for_mover(mobility).ground.standing_fault, each))


def assert_can_be_shown(game, answer):
    state, display = game.state, display_of(game.ruleset)
    display.gauges(state)
    for unit in state.on_table():
        assert display.card(state, unit).stats
        for marks in (display.tokens, display.rings, display.links):
            list(marks(state, unit))
    if isinstance(game.question, Window):
        assert all(each.reason for each in game.question.barred())
    if forecast := game.position.forecast(answer):
        assert all(sum(spread.chances) == pytest.approx(1) for spread in forecast.spreads)


def play(game, seed, between=lambda game: game, veteran=0.4, shown=0.25):
    """Random answers mixed with a veteran's, who brings the sides together."""
    random = Random(seed)
    for _ in range(MOST_QUESTIONS):
        game = between(game)
        if game.question is None:
            return game
        if isinstance(game.question, Roll):  # It may be a secret from both sides.
            answer = game.question.any_answer(random)
        else:
            bot = BOTS["veteran" if random.random() < veteran else "random"]
            answer = bot.choose(game.observe(game.question.side), random).answer
            if random.random() < shown:
                assert_can_be_shown(game, answer)
        game.answer(answer)
        assert_consistent(game)
    raise AssertionError("the game is endless")


def reopened(game):
    """Only its last entry goes through the save, since carrying them all is slow."""
    short = Game(game.ruleset, game.start, game.position, game.dice, game.history[-1:], 3)
    loaded = saves.loads(saves.dumps(Match(short, BySide("human", "human")))).game
    assert (loaded.state, loaded.dice, loaded.history) == (game.state, game.dice, short.history)
    loaded.history, loaded.rolls_dice = game.history, False
    return loaded


def random_scenario(number):
    """A bundled scenario or a generated table, with a third of its options changed."""
    random = Random(number)
    stocks = bundled_scenarios()
    (stock,) = random.choices(stocks, [1 / max(each.models, 20) ** 1.5 for each in stocks])
    settings = {
        f"rules.{name}": random.choice(offer.values)
        for name, offer in offered_options(type(stock.state.rules)).items()
        if random.random() < 1 / 3
    }
    if random.random() < 2 / 3:
        return load_scenario(stock.name, settings)
    size = random.randint(30, 60), random.randint(24, 44)
    style = random.choice([each for each in Style if each.setting == stock.ruleset.setting])
    return skirmish(generate(style, size, number), stock.ruleset, settings)


def soak(scenario, seed):
    """Play one game of the soak test. With an even seed, every answer is random."""
    return play(scenario.begin(seed), seed, veteran=0.3 * (seed % 2), shown=0.02)
