"""Whether quick battles between veterans lead to fighting on some maps, and are fair.

    python -m tests.benchmarks indoors [--games N] [--seed S] [--mirrored] [--keep FILE] [MAP...]

A map is one of Snapfire's, or a file that it can import. Each is played under each ground game.
With --keep, every game is written down as it ends, and a second run plays only those that are
missing.
"""

import json
import sys
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from game.bots.loading import load_bot
from game.engine.sides import BySide, Side
from game.games import rulesets
from game.geometry.board import Board
from game.importers.conversion import Conversion
from game.lab.batch import decisions
from game.lab.execution.worker import collect_seldom
from game.rules.victory import value_lost
from game.scenarios.boards import load_board
from game.scenarios.loading import Scenario
from game.scenarios.quick_battle import skirmish
from tests.paths import TESTS

FOUR_ROOMS = TESTS / "faults" / "four-rooms.toml"
LEAST_FIGHTING = 0.9
MOST_SCORE = 0.65


class IndoorResult(NamedTuple):
    has_fighting: bool
    """Whether anyone was wounded."""
    red_score: float


def play(scenario: Scenario, seed: int) -> IndoorResult:
    game, veteran = scenario.begin(seed), load_bot("veteran")
    for _ in decisions(game, BySide(veteran, veteran)):
        pass
    score = {Side.RED: 1.0, None: 0.5, Side.BLUE: 0.0}[game.state.result.winner]
    return IndoorResult(any(value_lost(game.state, side) for side in Side), score)


def board_of(path: Path) -> Board:
    if path.suffix == ".toml":
        return load_board(path)
    with TemporaryDirectory() as folder:
        Conversion(path, None, {}).write(imported := Path(folder) / "map.toml")
        return replace(load_board(imported), picture=None)


class ResultsFile:
    """The games played so far, a line to each."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
        self._games = {key: IndoorResult(*each) for key, each in map(json.loads, lines)}

    def game(self, name: str, scenario: Scenario, seed: int) -> IndoorResult:
        key = f"{name} {scenario.ruleset.name} {seed}"
        if key not in self._games:
            self._games[key] = play(scenario, seed)
            if self._path:
                with self._path.open("a", encoding="utf-8") as file:
                    print(json.dumps([key, self._games[key]]), file=file)
        return self._games[key]


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("maps", nargs="*", type=Path, metavar="MAP")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mirrored", action="store_true", help="neither side may be favoured")
    parser.add_argument("--keep", type=Path, metavar="FILE")
    given, misses = parser.parse_args(), 0
    results, seeds = ResultsFile(given.keep), range(given.seed, given.seed + given.games)
    collect_seldom()

    for path in given.maps or [FOUR_ROOMS]:
        board, is_mirrored = board_of(path), given.mirrored or not given.maps
        for ruleset in (each for each in rulesets().values() if each.setting == "ground"):
            scenario = skirmish(board, ruleset)
            games = [results.game(path.name, scenario, seed) for seed in seeds]
            fighting, red = map(fmean, zip(*games, strict=True))
            is_favoured = is_mirrored and max(red, 1 - red) > MOST_SCORE
            is_missed = fighting < LEAST_FIGHTING or is_favoured
            figures = f"fighting in {fighting:.0%} of {len(games)}, Red scores {red:.0%}"
            print(f"{path.name}, {ruleset.name}: {figures}{'  MISSED' * is_missed}", flush=True)
            misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
