"""A random game under any mix, checked after every answer, and saved and opened on the way."""

from random import Random

from game.engine.controller import Game
from game.engine.sides import BySide, Side
from game.match import saves
from game.match.match import Match
from game.rules.fog.contact import is_contact
from tests.fog.invariants import Invariants, assert_truth_is_out_of_reach
from tests.random_games import play


def soak_in_fog(scenario, seed, saved=0.03):
    """`saved` is the share of questions at which it is saved. At a contact it always is."""
    game, random = scenario.begin(seed, rolls_dice=False), Random(seed)
    check, original = Invariants(game), None

    def between(game):
        nonlocal original
        if original:
            original.answer(game.history[-1].answer)
            assert original.history[-1] == game.history[-1], "an opened save went on otherwise"
        check(game)
        original = None
        if game.question and (is_contact(game.question) or random.random() < saved):
            original = game
            game = reopened(game)
        return game

    def checking_reach(game):
        if game.question and len(game.history) == moment:
            assert_truth_is_out_of_reach(game, random.choice([*Side]))
        return between(game)

    moment = random.randrange(60)
    return play(game, seed, checking_reach, veteran=0.3 * (seed // 4 % 2), shown=0.02)


def reopened(game):
    """Only its last entry goes through the save, since carrying them all is slow."""
    short = Game(game.ruleset, game.start, game.position, game.dice, game.history[-1:], 3)
    loaded = saves.loads(saves.dumps(Match(short, BySide("human", "human")))).game
    assert (loaded.state, loaded.dice, loaded.history) == (game.state, game.dice, short.history)
    loaded.history, loaded.rolls_dice = game.history, False
    return loaded
