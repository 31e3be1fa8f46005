"""Memory and saves in a very long game.

    python -m tests.benchmarks long_game

Sixty units rally, turn after turn, through the API. It reports the process's resident memory after
6, 30 and 60 turns, with the size of the save and the processor time to write it again after one
decision. It exits with 1 if the memory after 60 turns is over twice that after 6.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import psutil

from game import api
from tests.paths import TESTS

SCENARIO = TESTS / "faults" / "long-game.toml"
TURNS, MOST_GROWTH = (6, 30, 60), 2


def rally(game: api.Game) -> None:
    view = game.view
    idle = (unit for unit in view.units if unit.side == view.side and not unit.tokens["order"])
    game.answer(f"{next(idle).name}: rally")


def main() -> int:
    game, sizes = api.load(SCENARIO), []
    for turns in TURNS:
        while game.view.turn <= turns:
            rally(game)
        sizes.append(psutil.Process().memory_info().rss / 1e6)
        print(f"{turns} turns: {sizes[-1]:.0f} MB", flush=True)
    with TemporaryDirectory() as folder:
        game.save(path := Path(folder, "game.json"))
        rally(game)
        began = process_time()
        game.save(path)
        saved = process_time()
        api.load(path)
        print(
            f"save: {path.stat().st_size / 1e6:.1f} MB, written again in {saved - began:.2f} s, "
            f"opened in {process_time() - saved:.2f} s"
        )
    return int(sizes[-1] > MOST_GROWTH * sizes[0])


if __name__ == "__main__":
    sys.exit(main())
