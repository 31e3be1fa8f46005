"""Fit the calibration of the stated chances. Do so after any change to an evaluation's weights.

    python -m tests.bots.calibration --write              all four games
    python -m tests.bots.calibration antares --keep DIR   one, keeping its games for the next fit

The veteran does not use the weights, so kept games hold until it or the rules change.
`python -m tests.benchmarks calibration` judges the result, on other games.
"""

import os
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from game.bots.heuristics.calibration import CALIBRATION_FILE
from game.lab.execution.worker import collect_seldom
from tests.bots.calibration.battles import GAMES
from tests.bots.calibration.fitting import FOLDS, examples_of, fitted
from tests.bots.fit_weights import evaluation_module


def main(words):
    parser = ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    add("games", nargs="*", metavar="GAME", help=f"any of {', '.join(GAMES)} (default: all)")
    add("-n", "--number", type=int, default=128, help="games to play of each (default: 128)")
    add("--keep", type=Path, metavar="DIR", help="keep the games here, and use those already kept")
    add("--jobs", type=int, default=os.cpu_count(), help="processes to play in")
    add("--write", action="store_true", help=f"replace each game's {CALIBRATION_FILE}")
    given = parser.parse_args(words)
    if strays := [each for each in given.games if each not in GAMES]:
        parser.error(f"{strays[0]} is not one of {', '.join(GAMES)}")
    if given.number < 2 * FOLDS or given.jobs < 1:
        parser.error(f"give at least {2 * FOLDS} games and 1 job")
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
    for name in given.games or GAMES:
        with ProcessPoolExecutor(given.jobs, initializer=collect_seldom) as pool:
            games = list(pool.map(partial(examples_of, name, given.keep), range(given.number)))
        calibration, before, after = fitted(games)
        lines = [f"{term} = {weight}" for term, weight in calibration._asdict().items()]
        print(f"{name}: held-out log loss {before:.3f} as evaluated, {after:.3f} calibrated")
        print(*lines, sep=", ", flush=True)
        if given.write:
            about = (
                f"# Fitted to {given.number} games by `python -m tests.bots.calibration --write`."
            )
            path = Path(evaluation_module(name).__file__).with_name(CALIBRATION_FILE)
            path.write_text("\n".join([about, *lines, ""]), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
