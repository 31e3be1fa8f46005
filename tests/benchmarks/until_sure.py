"""How often `--until-sure` is wrong, and how many games it needs.

    python -m tests.benchmarks until_sure [--limit GAMES]

No game is played. For each true share of wins, with and without draws, it works out the exact
chance of every way in which a batch could end. It fails if a verdict is false, or an interval
misses the truth, more than 5% of the time, or if a share of 80% usually needs over 100 games.
"""

import sys
from argparse import ArgumentParser
from itertools import product

from game.lab.statistics import ALPHA
from game.lab.study import MOST_GAMES_UNTIL_SURE
from tests.lab.stopping import behaviour

SHARES = (0.4, 0.5, 0.51, 0.55, 0.59, 0.6, 0.61, 0.65, 0.7, 0.75, 0.8, 0.9, 0.99)
DRAWS = (0.0, 0.3)
LOPSIDED, MOST_GAMES = 0.8, 100


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=MOST_GAMES_UNTIL_SURE)
    limit, is_met = parser.parse_args().limit, True
    print("share  draws  wrong  missed  settled  median games  9 in 10")
    for draws, share in product(DRAWS, SHARES):
        found = behaviour(share, draws, limit)
        print(
            f"{share:5.0%}{draws:7.0%}{found.wrong:7.1%}{found.missed:8.1%}{found.settled:9.1%}"
            f"{found.games_at(0.5):14}{found.games_at(0.9):9}"
        )
        is_met &= max(found.wrong, found.missed) <= ALPHA
        is_met &= share < LOPSIDED or found.games_at(0.5) <= MOST_GAMES
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
