"""Twins at a move, in one of which a hidden scout is watching. Random play seldom has that."""

from collections import Counter
from math import tau
from random import Random

from game.engine.records import evolve
from game.geometry.plane import polar
from tests.fog import oracle
from tests.fog.battles import standing_at
from tests.fog.comparisons import AT_ANY_TIME, WHEN_ASKED, compare
from tests.fog.moves import random_move
from tests.fog.twins import PartedError, Twins, edited, refusal

_TRIES, _ANSWERS = 12, 4


def compare_watched(number):
    """Raises `LeakError`, or returns what was counted. Either side may be the one that moves."""
    random, (game, answer), counts = Random(number), random_move(number), Counter()
    state, watched = game.state, random.choice(game.state.on_table())
    scout = state.unit(f"{watched.side.other}-scout")
    scouts = [_placed(state, scout, watched, sees, random) for sees in (True, False)]
    if not all(scouts):
        return counts
    games = [edited(game, state.having(each)) for each in scouts]
    if any(refusal(each.position, answer) for each in games):
        return counts
    twins = Twins(*games, watched.side, {scout.id}, random)
    try:
        twins.play(2 * [answer])
        for _ in range(_ANSWERS):
            compare(twins, [*AT_ANY_TIME, *WHEN_ASKED * twins.is_asked])
            counts["pairs that differ in a scout watching a move"] = 1
            twins.step()
    except PartedError:
        pass
    return counts


def _placed(state, scout, watched, sees, random):
    """Where it is unknown, and does or does not see the side's unit."""
    for _ in range(_TRIES):
        at = polar(watched.centre, random.uniform(2, 14 if sees else 30), random.uniform(0, tau))
        if there := standing_at(state, scout, at, random):
            alone = evolve(state, units=(watched, there))
            if oracle.is_unknown(alone, there, True) and oracle.is_seen(alone, watched) == sees:
                return there
    return None
