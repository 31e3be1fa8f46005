"""How fast `snapfire sim` plays on one core, with random bots and with veterans.

    python -m tests.benchmarks sim [--seconds S] [BATTLE...]

Each row plays whole games as a worker does, for so many seconds of processor time, after one game
to warm up. Random play is compared with catanatron's, where that is installed.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from importlib.util import find_spec
from time import process_time
from typing import NamedTuple

from game.lab.batch import Batch, Seats
from game.lab.execution.worker import collect_seldom
from game.scenarios.loading import load_scenario

SMALL = ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"]
LARGE = ["salt-flats", "meridian-heights", "dust-junction", "broken-ring"]
SHARE_OF_PEER = 0.5
MOST_SECONDS = dict.fromkeys(SMALL, 0.5) | dict.fromkeys(LARGE, 5.0)


class Pace(NamedTuple):
    seconds_a_game: float
    decisions_a_second: float


def pace(play: Callable[[int], int], seconds: float) -> Pace:
    """`play` takes a seed, and returns the decisions made."""
    play(0)
    began, games, decisions = process_time(), 0, 0
    while (spent := process_time() - began) < seconds:
        games += 1
        decisions += play(games)
    return Pace(spent / games, decisions / spent)


def snapfire(battle: str, bot: str) -> Callable[[int], int]:
    batch = Batch(load_scenario(battle), Seats.of(bot, bot))

    def play(seed: int) -> int:
        outcome = batch.play(seed)
        assert not outcome.error, outcome.error
        return outcome.decisions

    return play


def catan(seed: int) -> int:
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)
    game.play()
    return len(game.state.actions)


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("battles", nargs="*", default=[*MOST_SECONDS], metavar="BATTLE")
    parser.add_argument("--seconds", type=float, default=10)
    given, misses = parser.parse_args(), 0
    collect_seldom()

    peer = pace(catan, given.seconds).decisions_a_second if find_spec("catanatron") else None
    print(f"catanatron: {peer:.0f} decisions a second" if peer else "catanatron is not installed")
    for battle in (each for each in given.battles if each in SMALL):
        ours = pace(snapfire(battle, "random"), given.seconds).decisions_a_second
        is_missed = bool(peer and ours < SHARE_OF_PEER * peer)
        share = f", {ours / peer:.1%} of catanatron's" if peer else ""
        print(f"{battle}, random: {ours:.0f} decisions a second{share}{'  MISSED' * is_missed}")
        misses += is_missed
    for battle in given.battles:
        each = pace(snapfire(battle, "veteran"), given.seconds).seconds_a_game
        is_missed = each > MOST_SECONDS.get(battle, each)
        print(f"{battle}, veteran: {each:.2f} s a game{'  MISSED' * is_missed}", flush=True)
        misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
