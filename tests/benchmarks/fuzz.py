"""Fuzz the readers of maps, scenarios, armies, doctrines, situations, saves, packs and imports.

    python -m tests.benchmarks.fuzz                           five minutes, over every kind of file
    python -m tests.benchmarks.fuzz --kinds save --first 900  one kind, from some seed on

A case is a valid file, damaged by a seed. If it is accepted, a few decisions are played.
A finding is an exception that is not Snapfire's own, a refusal that does not name the file, or a
case over the cap on time or memory. The first file to show each is kept, and the exit status is 1.
"""

import multiprocessing
import os
import shutil
import sys
import traceback
import warnings
from argparse import ArgumentParser
from collections import Counter
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import monotonic

import psutil

from tests.formats.fuzzing import refusal, samples, write_case

MOST_SECONDS = 5  # Of the processor, so that a busy machine finds no more than an idle one.
MOST_MEGABYTES = 500
_LONGEST_WAIT = 120  # For a case that is blocked, and so uses neither.
ACCEPTED, REFUSED = "accepted", "refused"


def serve(pipe: Connection) -> None:
    warnings.simplefilter("error", RuntimeWarning)  # NumPy's word for an overflow.
    while True:
        kind, path = pipe.recv()
        try:
            message = refusal(kind, path)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [each for each in frames if "site-packages" not in each.filename][-1]
            place = f"{Path(last.filename).name}:{last.lineno}"
            pipe.send(f"{type(error).__name__} at {place}")
        else:
            is_named = path.name in message
            pipe.send(ACCEPTED if not message else REFUSED if is_named else "no file is named")


class Worker:
    """A process of its own, so that a case can be stopped even inside a library's C code."""

    def __init__(self) -> None:
        self._pipe, theirs = multiprocessing.Pipe()
        self._child = multiprocessing.Process(target=serve, args=(theirs,), daemon=True)
        self._child.start()
        theirs.close()
        self._process = psutil.Process(self._child.pid)

    def outcome(self, kind: str, path: Path) -> str:
        spent, began = self._seconds(), monotonic()
        self._pipe.send((kind, path))
        while not self._pipe.poll(0.05):
            if self._seconds() - spent > MOST_SECONDS or monotonic() - began > _LONGEST_WAIT:
                return self.stop(f"over {MOST_SECONDS} s")
            if self._process.memory_info().rss > MOST_MEGABYTES * 2**20:
                return self.stop(f"over {MOST_MEGABYTES} MB")
        try:
            return str(self._pipe.recv())
        except EOFError:
            return self.stop("the process died")

    def stop(self, why: str = "") -> str:
        self._child.kill()
        self._child.join()
        return why

    @property
    def is_alive(self) -> bool:
        return self._child.is_alive()

    def _seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))


def fuzz(kinds: list[str], first: int, seconds: float, folder: Path) -> dict[str, Counter[str]]:
    tally = {kind: Counter[str]() for kind in kinds}
    worker, deadline, kept = Worker(), monotonic() + seconds, ""
    for seed in count(first):
        for kind in kinds:
            worker = worker if worker.is_alive else Worker()
            path = write_case(kind, seed, folder)
            outcome = worker.outcome(kind, path)
            tally[kind][outcome] += 1
            if outcome not in (ACCEPTED, REFUSED) and tally[kind][outcome] == 1:
                kept = kept or mkdtemp(prefix="snapfire-fuzz-")
                print(f"{shutil.copy(path, kept)}: {outcome}", flush=True)
            path.unlink()
        if monotonic() > deadline:
            break
    worker.stop()
    return tally


def main() -> int:
    parser = ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--kinds", nargs="+", choices=[*samples()], default=[*samples()])
    parser.add_argument("--first", type=int, default=0, help="the seed to begin with")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ["SNAPFIRE_SAVES"] = str(Path(folder) / "saves")  # Packs unpack beside it.
        tally = fuzz(options.kinds, options.first, options.seconds, Path(folder))
    print(f"{'kind':<14}{'cases':>8}{ACCEPTED:>10}{REFUSED:>9}{'findings':>10}")
    findings = 0
    for kind, seen in tally.items():
        findings += (bad := seen.total() - seen[ACCEPTED] - seen[REFUSED])
        print(f"{kind:<14}{seen.total():>8}{seen[ACCEPTED]:>10}{seen[REFUSED]:>9}{bad:>10}")
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
