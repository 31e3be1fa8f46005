"""The games on which stated chances are fitted, and the others on which they are judged.

The two sets share no scenario, table, army or seed. In each, a game's number decides everything.
"""

from functools import cache
from random import Random

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.engine.sides import Side
from game.match.loading import new_match
from game.scenarios.generator import Style, generate
from game.scenarios.quick_battle import skirmish
from tests.benchmarks import ships
from tests.benchmarks.fog_tables import SPACE, column, farm
from tests.benchmarks.mission_tables import HELD_BACK, TUNED, mission_scenario
from tests.bundled import bundled_scenarios
from tests.games.ground import GAMES as GROUND_GAMES
from tests.random_armies import army_scenario

GAMES = *GROUND_GAMES, SPACE
FITTING, JUDGING = 0, 1
KINDS = "bundled", "generated", "mission", "armies", "bundled", "fog", "mission", "drill"
_FIRST_SEED = {FITTING: 100_000, JUDGING: 200_000}
_GAMES_A_TABLE = 2  # A generated table is slow to set up.


def battle(game, purpose, number):
    """Its kind, a new game of it, and who plays each side: a veteran, or a drill's own enemy."""
    kind, turn = KINDS[number % len(KINDS)], number // len(KINDS)
    if KINDS.count(kind) > 1:
        turn = 2 * turn + (number % len(KINDS) >= len(KINDS) // 2)
    elif kind == "drill" and turn % 2:  # There are few drills, so half of their games go to fog.
        kind, turn = "fog", -turn
    elif kind == "drill":
        turn //= 2
    match = new_match(_SCENARIOS[kind](game, purpose, turn), _FIRST_SEED[purpose] + number)
    bots = {e: BOTS["veteran"] if match.players[e] == HUMAN else match.bot(e) for e in Side}
    return kind, match.game, bots


@cache
def _half_of(game, purpose, *kinds):
    found = [e for e in bundled_scenarios() if e.ruleset.name == game and e.kind in kinds]
    return sorted(found, key=lambda each: (each.models, each.name))[1 - purpose :: 2]


def _bundled(game, purpose, turn):
    scenarios = _half_of(game, purpose, "battle", "mission")
    return scenarios[turn % len(scenarios)]


def _drill(game, purpose, turn):
    scenarios = _half_of(game, purpose, "drill")
    return scenarios[turn % len(scenarios)]


def _generated(game, purpose, turn, settings=None):
    seed = _FIRST_SEED[purpose] + turn // _GAMES_A_TABLE + 5000 * bool(settings)
    random, ruleset = Random(seed), _bundled(game, purpose, 0).ruleset
    style = random.choice([each for each in Style if each.setting == ruleset.setting])
    size = random.randint(36, 52), random.randint(26, 38)
    return skirmish(generate(style, size, seed), ruleset, settings)


def _fog(game, purpose, turn):
    if turn % 2:
        return _generated(game, purpose, turn, {"rules.fog": True})
    return (column, farm)[purpose](game, hidden=True)


def _mission(game, purpose, turn):
    if game == SPACE:
        kind = ships.KINDS[turn % len(ships.KINDS)]
        return ships.mission(kind, _FIRST_SEED[purpose] + turn, is_opposed=True, fog=not turn % 5)
    names = list((TUNED, HELD_BACK)[purpose])
    return mission_scenario(game, names[turn % len(names)])


def _armies(game, purpose, turn):
    """There are no random fleets, so space has more tables."""
    if game == SPACE:
        return _generated(game, purpose, 1000 + turn)
    first = _FIRST_SEED[purpose] + turn
    return army_scenario(first * len(GROUND_GAMES) + GROUND_GAMES.index(game))


_SCENARIOS = {
    "bundled": _bundled,
    "drill": _drill,
    "generated": _generated,
    "fog": _fog,
    "mission": _mission,
    "armies": _armies,
}
