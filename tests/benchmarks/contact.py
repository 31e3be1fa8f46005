"""Points of contact, and the stretches of a move that are witnessed, against dense sampling.

    python -m tests.benchmarks contact [--games N] [--first SEED] [--jobs N] [--resume FILE]

Each game is one random move near an unknown enemy. A finding is a sample at which the game and
tests/fog/sampling.py disagree, or a result that waypoints change. The exit status is then 1.
"""

import sys
from collections import Counter

from tests.benchmarks.seeded_runs import parser_for, run_seeds
from tests.fog.sampling import SampledMove


def check(seed: int) -> Counter[str]:
    return SampledMove(seed).check()


if __name__ == "__main__":
    sys.exit(run_seeds(check, parser_for(__doc__, games=300).parse_args()))
