"""The inputs, and the changes of player, that a hotseat game of each battle takes in the window.

    python -m tests.benchmarks pace [-k BATTLE] [-n GAMES] [--seed S] [--saves FOLDER]

Two veterans' game is recorded, and is then played through the window's own input events, twice:
stepwise, with each question answered as it comes, and by the shortest way that a person could know.
A figure is the mean for a game.
"""

import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from game.formats.folders import SCENARIOS
from game.formats.library import bundled
from game.scenarios.loading import load_scenario
from tests.benchmarks.pace_orders import Orders
from tests.benchmarks.pace_passing import Passing
from tests.benchmarks.pace_player import Pace, StepByStep
from tests.benchmarks.pace_recording import recording

TARGETS = {
    "dust-junction": Pace(0.5, 1),
    "meridian-heights": Pace(0.5, 1),
    "relay-raid": Pace(1, 0.5),
}
"""The most that the shortest way may take, as shares of the stepwise way. Elsewhere it is all."""


class Shortest(Passing, Orders):
    """With the usual settings, so an Antares die that waits in the bag costs a key."""

    waits_to_draw = True


def compare(battle: str, seeds: range, folder: Path | None) -> bool:
    """Print a battle's row. Returns whether it meets its targets."""
    games = [recording(battle, seed, folder) for seed in seeds]
    stepwise, shortest = (
        Pace(*map(fmean, zip(*(way(game).play() for game in games), strict=True)))
        for way in (StepByStep, Shortest)
    )
    figures = [*zip(stepwise, shortest, TARGETS.get(battle, Pace(1, 1)), strict=True)]
    is_met = all(short <= most * long for long, short, most in figures)
    cells = (f"{long:10.1f}{short:9.1f}{short / long:5.0%}" for long, short, _ in figures)
    print(f"{battle:22}", *cells, "  MISSED" * (not is_met), sep="", flush=True)
    return is_met


def battles() -> list[str]:
    kinds = "battle", "mission"
    return [name for name, path in bundled(SCENARIOS).items() if load_scenario(path).kind in kinds]


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-k", action="append", metavar="BATTLE")
    parser.add_argument("-n", "--games", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--saves", type=Path, metavar="FOLDER", help="keep the recordings here")
    given = parser.parse_args()
    seeds = range(given.seed, given.seed + max(given.games, 1))
    print(f"{'':22}{'inputs':>24}{'changes of player':>24}")
    print(f"{'':22}" + f"{'stepwise':>10}{'shortest':>9}{'':5}" * 2)
    with TemporaryDirectory() as autosaves:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        os.environ.update(SNAPFIRE_SAVES=autosaves)
        met = [compare(battle, seeds, given.saves) for battle in given.k or battles()]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
