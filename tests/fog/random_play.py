"""A random game under any mix, checked after every answer, and saved and opened on the way."""

from random import Random

from game.engine.sides import Side
from game.rules.fog.contact import is_contact
from tests.fog.invariants import Invariants, assert_truth_is_out_of_reach
from tests.random_games import play, reopened

_SAVED = 0.03  # The share of questions at which it is saved. At a contact it always is.


def soak_in_fog(scenario, seed, veteran=0.0):
    game, random = scenario.begin(seed, rolls_dice=False), Random(seed)
    check, searched_at, unsaved = Invariants(game), random.randrange(60), None

    def between(game):
        nonlocal unsaved
        if unsaved:
            unsaved.answer(game.history[-1].answer)
            assert unsaved.history[-1] == game.history[-1], "an opened save went on otherwise"
        check(game)
        if game.question and len(game.history) == searched_at:
            assert_truth_is_out_of_reach(game, random.choice([*Side]))
        is_saved = game.question and (is_contact(game.question) or random.random() < _SAVED)
        unsaved = game if is_saved else None
        return reopened(game) if is_saved else game

    return play(game, seed, between, veteran, shown=0.02)
