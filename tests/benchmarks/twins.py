"""Twin games, which differ only in what one side does not know, must look the same to that side.

    python -m tests.benchmarks twins [--games N] [--first SEED] [--jobs N] [--resume FILE]

A finding is a leak or a crash. Each is printed with its seed, which `--first SEED --games 1` plays
again, and the exit status is 1. tests/fog/partings.py says when twins may be told apart.
From seed 1000000 on, the battles also have mines and tasks.
"""

import gc
import os
import sys
from collections import Counter
from functools import partial
from tempfile import TemporaryDirectory

from tests.benchmarks.seeded_runs import parser_for, run_seeds
from tests.fog import comparisons as looks
from tests.fog.battles import GAMES
from tests.fog.partly_seen import compare_partly_seen
from tests.fog.twin_games import TwinGame
from tests.fog.watched import compare_watched

SHARES = {
    **dict.fromkeys(looks.AIDS, 0.1),
    **dict.fromkeys(looks.BOTS, 0.01),
    **dict.fromkeys(looks.DOCTRINES, 0.003),
    **dict.fromkeys(looks.SEARCHES, 0.001),
    looks.exports: 0.02,
    looks.pictures: 0.001,
    looks.save_card: 0.001,
}
"""Of the side's questions, the share at which each of the dearer comparisons is made."""
WINDOWS = 0.004


def check(times: float, seed: int) -> Counter[str]:
    shares = {look: share * times for look, share in SHARES.items()}
    counts = TwinGame(seed, shares, WINDOWS * times).play()
    if counts["frames and sounds"]:
        gc.collect()  # A closed window's pictures are large, and hardly count towards a collection.
    counts[f"pairs of {GAMES[seed % len(GAMES)]}"] = counts["pairs"]
    if seed // len(GAMES) % 2:
        counts["pairs that differ in the unseen parts of a move"] += compare_partly_seen(seed)
    else:
        counts += compare_watched(seed)
    return counts


def main() -> int:
    parser = parser_for(__doc__, games=800)
    parser.add_argument(
        "--dear", type=float, default=1, metavar="TIMES", help="as many dear comparisons (1)"
    )
    given = parser.parse_args()
    with TemporaryDirectory() as saves:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SNAPFIRE_SAVES=saves)
        return run_seeds(partial(check, given.dear), given)


if __name__ == "__main__":
    sys.exit(main())
