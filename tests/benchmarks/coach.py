"""Whether the debrief faults a player who obeys the coach, and how long each of them takes.

    python -m tests.benchmarks coach [--seed S] [--games N] [--fog] [SCENARIO...]

Red does what the coach says, as nearly as a mouse would, against a veteran. The game is then saved,
opened and debriefed. Times are of the processor.
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import median, quantiles
from time import process_time

from game.bots.ladder import BOTS
from game.engine.sides import Side
from game.geometry.table_cache import clear_table_caches
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training.chances.reckoning import chances_in
from game.training.chances.words import luck_and_play
from game.training.coach import advise
from game.training.debrief import debrief
from tests.finished_battles import BATTLES
from tests.training.pupil import by_hand, reopened

LONGEST_HINT = 2.0  # Seconds, for 19 hints in 20.
COLUMNS = "battle", "seed", "hints", "median", "95%", "longest", "faulted", "chances", "debrief"


def timed(work, *arguments):
    began = process_time()
    return work(*arguments), process_time() - began


def obey(name, seed, fog):
    """Prints a row of the table, and returns whether it met the targets."""
    game = load_scenario(name, {"rules.fog": True} if fog else {}).begin(seed)
    random, waits = Random(seed), []
    while question := game.question:
        if question.side is Side.BLUE:
            game.answer(consult(BOTS["veteran"], game).answer, "it is a veteran")
            continue
        advice, seconds = timed(advise, game.observe(Side.RED))
        waits.append(seconds)
        game.answer(by_hand(question, advice.answer, random))
    replay = reopened(game)
    clear_table_caches()
    chances, reckoning = timed(chances_in, replay, Side.RED)
    mistakes, judging = timed(debrief, replay, [Side.RED])
    slow = quantiles(waits, n=20, method="inclusive")[-1]
    hints = (f"{each:.2f} s" for each in (median(waits), slow, max(waits)))
    cells = name, seed, len(waits), *hints, len(mistakes), f"{reckoning:.1f} s", f"{judging:.1f} s"
    print(f"| {' | '.join(map(str, cells))} | {luck_and_play(chances, Side.RED)} |", flush=True)
    return not mistakes and slow <= LONGEST_HINT


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=BATTLES)
    parser.add_argument("--seed", type=int, default=756394, help="the first game's")
    parser.add_argument("--games", type=int, default=1, help="of each scenario")
    parser.add_argument("--fog", action="store_true")
    given = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} | the result |\n{'|---' * (len(COLUMNS) + 1)}|")
    seeds = range(given.seed, given.seed + given.games)
    met = [obey(name, seed, given.fog) for name in given.scenarios for seed in seeds]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
