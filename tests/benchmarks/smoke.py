"""Whether a veteran with smoke beats the same force without it, on tables built round an ambush.

    python -m tests.benchmarks smoke [-k GAME] [-k TABLE] [-n GAMES] [--seed S]

Each table is the same for both sides, and each seed is played with the smoke on either, so smoke
that was of no use would score 50%.
"""

import sys
from argparse import ArgumentParser
from functools import cache
from itertools import product
from statistics import fmean

from game.bots.loading import load_bot
from game.engine.events import SmokeLaid
from game.engine.sides import BySide, Side
from game.lab.batch import decisions
from game.lab.execution.worker import collect_seldom
from game.lab.statistics import Proportion
from game.rules.victory import value_lost
from tests.benchmarks.ambush_tables import TABLES, ambush_scenario
from tests.games.ground import GAMES

_scenario = cache(ambush_scenario)


def play(game_name: str, table: str, side: Side, seed: int) -> tuple[float, ...]:
    """For the side with smoke: its score, its clouds, and the cost lost by it and by the other."""
    game, veteran = _scenario(game_name, table, side).begin(seed), load_bot("veteran")
    for _ in decisions(game, BySide(veteran, veteran)):
        pass
    score = {side: 1.0, None: 0.5}.get(game.state.result.winner, 0.0)
    clouds = sum(isinstance(event, SmokeLaid) for event in game.events())
    return score, clouds, value_lost(game.state, side), value_lost(game.state, side.other)


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-k", action="append", default=[], choices=[*GAMES, *TABLES])
    parser.add_argument("-n", "--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    given, misses = parser.parse_args(), 0
    collect_seldom()
    for table, name in product(TABLES, GAMES):
        if not {*given.k} <= {table, name}:
            continue
        numbers = range(max(given.games, 1))
        games = [play(name, table, list(Side)[n % 2], given.seed + n // 2) for n in numbers]
        score, clouds, lost, destroyed = map(fmean, zip(*games, strict=True))
        # The exact interval for wins and losses. Draws can only make the true one narrower.
        low, high = Proportion(round(score * len(games)), len(games)).interval
        print(
            f"{table:10} {name:10} {len(games):4} games  {score:4.0%} ({low:.0%}-{high:.0%})  "
            f"{clouds:.1f} clouds, lost {lost:.0f} to {destroyed:.0f}{'  MISSED' * (score <= 0.5)}",
            flush=True,
        )
        misses += score <= 0.5
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
