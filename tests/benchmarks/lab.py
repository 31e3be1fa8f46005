"""How `snapfire sim` scales: two jobs against one, and its memory as a batch grows.

    python -m tests.benchmarks.lab                            the full sizes
    python -m tests.benchmarks.lab --speed 2 --memory 2 4     a quick trial

Run it on an idle machine with two cores or more. It exits with 1 if a target is missed.
"""

import sys
from argparse import ArgumentParser
from contextlib import suppress
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple

import psutil

LEAST_SPEED_UP = 1.7
MOST_GROWTH = 1.1


class SimRun(NamedTuple):
    seconds: float
    command: float
    """Its peak resident memory, in MB."""
    worker: float
    """That of its largest worker."""
    output: bytes


def sim(scenario: str, games: int, jobs: int) -> SimRun:
    """The whole command, with its start-up."""
    words = ["sim", scenario, "-n", str(games), "--jobs", str(jobs), "--json"]
    command = worker = 0
    with TemporaryFile() as output:
        began = perf_counter()
        process = psutil.Popen(
            [sys.executable, "-c", "from game.cli import main; main()", *words], stdout=output
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                command = max(command, process.memory_info().rss)
                worker = max([worker, *(each.memory_info().rss for each in process.children())])
                process.wait(0.25)
        seconds = perf_counter() - began
        if process.returncode:
            sys.exit(f"snapfire {' '.join(words)} ended with status {process.returncode}")
        output.seek(0)
        return SimRun(seconds, command / 2**20, worker / 2**20, output.read())


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", default="crossroads-patrol")
    parser.add_argument("--speed", type=int, default=400, metavar="GAMES")
    parser.add_argument("--memory", nargs=2, type=int, default=(200, 2000), metavar="GAMES")
    arguments = parser.parse_args()
    scenario, timed, (few, many) = arguments.scenario, arguments.speed, arguments.memory

    sizes = (timed, 1), (timed, 2), (few, 2), (many, 2)
    runs = one, two, short, long = [sim(scenario, games, jobs) for games, jobs in sizes]
    speed_up = one.seconds / two.seconds
    growth = max(long.command / short.command, long.worker / short.worker)
    print("| games | jobs | seconds | command, MB | largest worker, MB |\n|---|---|---|---|---|")
    for (games, jobs), run in zip(sizes, runs, strict=True):
        print(f"| {games} | {jobs} | {run.seconds:.1f} | {run.command:.0f} | {run.worker:.0f} |")
    print(f"\nTwo jobs are {speed_up:.2f} times as fast as one; the target is {LEAST_SPEED_UP}.")
    print(f"Memory grows {growth:.2f} times; the limit is {MOST_GROWTH}.")
    print(f"The JSON is {'the same' if one.output == two.output else 'DIFFERENT'} on 1 and 2 jobs.")
    return int(speed_up < LEAST_SPEED_UP or growth > MOST_GROWTH or one.output != two.output)


if __name__ == "__main__":
    sys.exit(main())
