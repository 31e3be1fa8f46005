"""A random battle played as twins. When a pair parts lawfully, a new one forks from it."""

from collections import Counter
from random import Random

from game.engine.sides import Side
from tests.fog.battles import SECRET_MIXES, random_battle
from tests.fog.comparisons import AT_ANY_TIME, WHEN_ASKED, compare
from tests.fog.twins import PartedError, Twins

_PATIENCE = 6  # The side's answers with no enemy unknown, after which the battle is given up.
_FORKS_AFTER = 20  # Answers, after which a pair that has not parted gives way to a new one.


def play_twins(number, shares):
    """Raises `LeakError`, or returns what was counted. `shares` has dear looks, and how often."""
    random, counts = Random(number), Counter()
    scenario, side = random_battle(number, SECRET_MIXES), random.choice([*Side])
    twins = Twins.begin(scenario, number, side, random)
    game = twins.games[0]
    counts["pairs"] += bool(twins.secret)
    _play_pair(twins, counts, shares, is_new=True)
    waited = 0
    while game.question and waited < _PATIENCE:
        if twins := Twins.fork(game, side, random):
            counts["pairs"] += 1
            _play_pair(twins, counts, shares)
            waited = 0
        else:
            waited += game.question.side is side
            game.answer(game.question.any_answer(random))
    return counts


def _play_pair(twins, counts, shares, is_new=False):
    try:
        if is_new:
            twins.start()
        for _ in range(_FORKS_AFTER):
            looks = [*AT_ANY_TIME]
            if twins.is_asked:
                looks += WHEN_ASKED
                looks += [look for look, share in shares.items() if twins.random.random() < share]
            compare(twins, looks)
            counts.update(f"compared {look.__name__}" for look in looks)
            twins.step()
    except PartedError as reason:
        counts[f"parted: {reason}"] += 1
