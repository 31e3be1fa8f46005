"""Whether the bundled scenarios get any warning from the lab, with their default players.

    python -m tests.benchmarks lab_warnings [--games N] [--jobs J] [SCENARIO...]

It also gives each one's rarest goal, task or event, which a smaller batch would be first to miss.
"""

import sys
from argparse import ArgumentParser

from game import api
from game.lab.study import GAMES
from game.scenarios.loading import catalogue


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--jobs", type=int)
    options, warned = parser.parse_args(), 0
    for name in options.scenarios or [each.name for each in catalogue().scenarios]:
        found = api.simulate(name, games=options.games, jobs=options.jobs)
        rates = [(each["rate"], each["name"]) for each in found["goals"]]
        counts = (*found["tasks"].items(), *found["events"].items())
        rates += [(games / options.games, what) for what, games in counts]
        rarest = "{1}, {0:.0%}".format(*min(rates)) if rates else ""
        print(f"{name:<24}{rarest}", *found["warnings"], sep="\n    ", flush=True)
        warned += bool(found["warnings"])
    return int(bool(warned))


if __name__ == "__main__":
    sys.exit(main())
