"""The general bot against `random`, in games whose own strategies have been taken away.

    python -m tests.benchmarks.general_bot               each installed game's smallest battle
    python -m tests.benchmarks.general_bot noon -n 200   one battle, for more games

It plays each seed from both sides, and exits with 1 unless it clearly wins every battle.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from time import process_time

from game.engine.sides import Side
from game.scenarios.loading import load_scenario
from tests.bots.general_play import score_against_random
from tests.bundled import bundled_scenarios

LEAST_SCORE = 0.75


def main():
    battles = (each for each in reversed(bundled_scenarios()) if each.kind == "battle")
    smallest = sorted({each.ruleset.name: each.name for each in battles}.values())
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("battles", nargs="*", default=smallest)
    parser.add_argument("-n", "--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="The first; it was tuned on 1-20.")
    given, scores = parser.parse_args(), []
    seeds = range(given.seed, given.seed + given.games // 2)
    for name in given.battles:
        scenario, start = load_scenario(name), process_time()
        results = Counter(score_against_random(scenario, s, side) for s in seeds for side in Side)
        games = results.total()
        scores.append(sum(results.elements()) / games)
        print(
            f"{name:<20} won {results[1]}, drew {results[0.5]}, lost {results[0]}:"
            f" score {scores[-1]:.0%}, {(process_time() - start) / games:.1f} s a game",
            flush=True,
        )
    return int(min(scores) < LEAST_SCORE)


if __name__ == "__main__":
    sys.exit(main())
