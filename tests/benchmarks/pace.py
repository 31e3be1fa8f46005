"""The inputs, and the changes of player, that a hotseat game of each battle takes in the window.

    python -m tests.benchmarks pace [-k BATTLE] [-n GAMES] [--seed S] [--saves FOLDER]

Two veterans' game is recorded, and is then played through the window's own input events. A figure
is the mean for a game.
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
from tests.benchmarks.pace_player import Pace, StepByStep
from tests.benchmarks.pace_recording import recording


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
    print(f"{'':22}{'inputs':>8}{'changes':>9}")
    with TemporaryDirectory() as autosaves:
        os.environ.update(
            SNAPFIRE_SAVES=autosaves, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
        )
        for battle in given.k or battles():
            paces = [StepByStep(recording(battle, seed, given.saves)).play() for seed in seeds]
            pace = Pace(*map(fmean, zip(*paces, strict=True)))
            print(f"{battle:22}{pace.inputs:8.1f}{pace.changes:9.1f}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
