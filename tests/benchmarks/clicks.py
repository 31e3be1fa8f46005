"""Random clicks, keys and resizes over every screen.

    python -m tests.benchmarks clicks [--actions N] [--first SEED] [--jobs N] [--armies | --fog]

Each seed starts at the menu with no saves and, four times over, goes to some screen, acts 125
times, and must find its way back. Every frame is laid out and drawn, into one pixel. A finding is a
crash or a stuck screen; each kind is printed once, with a seed, and the exit status is then 1.
Threads make a seed repeat only roughly.
"""

import faulthandler
import os
import sys
import traceback
import webbrowser
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.ui.monkey import run_monkey
from tests.ui.navigation import STARTS, army_battle, fog_battle

STARTS_PER_SEED, ACTIONS = 4, 125
_WRITING_EVENTS = ("os.mkdir", "os.rename", "os.remove", "os.rmdir")


def confine(folder: str) -> None:
    """A file chooser leads anywhere, so every other folder is made read-only to this process."""

    def audit(event: str, given: tuple) -> None:
        is_write = event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_write or event in _WRITING_EVENTS) and not isinstance(given[0], int):
            path = Path(os.fsdecode(given[0])).resolve()
            if not (path.is_relative_to(Path(folder).resolve()) or path == Path(os.devnull)):
                raise PermissionError(13, "Permission denied")

    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    webbrowser.open = lambda *_: False
    sys.addaudithook(audit)
    faulthandler.enable()


def run(
    seed: int, folder: str, starts: Sequence[Callable] = (), actions: int = ACTIONS
) -> tuple[Counter[str], str, str]:
    """The screens that were visited, and the source line and traceback of any fault."""
    (home := Path(folder, str(seed))).mkdir()
    os.environ.update(HOME=str(home), SNAPFIRE_SAVES=str(home / "saves"))
    starts = starts or Random(seed).choices(STARTS, k=STARTS_PER_SEED)
    try:
        with chdir(home):
            return run_monkey(seed, starts, actions), "", ""
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return Counter(), f"{place.filename}:{place.lineno}", traceback.format_exc(-6)


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--actions", type=int, default=200_000, help="how many (%(default)s)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="to begin with (0)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one a core)")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--armies", action="store_true", help="only battles of random armies")
    kinds.add_argument("--fog", action="store_true", help="only night, fog and hidden units")
    given = parser.parse_args()
    seeds = range(given.first, given.first + max(given.actions // (STARTS_PER_SEED * ACTIONS), 1))
    visits, findings = Counter[str](), Counter[str]()
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(given.jobs, initializer=confine, initargs=(folder,)) as pool,
    ):
        starts = ([army_battle] * given.armies + [fog_battle] * given.fog) * STARTS_PER_SEED
        results = pool.map(partial(run, folder=folder, starts=starts), seeds)
        for seed, (visited, place, trace) in zip(seeds, results, strict=True):
            visits += visited
            if place and place not in findings:
                print(f"seed {seed}:\n{trace}", flush=True)
            findings.update(filter(None, [place]))
            if seed % 20 == 19:
                print(f"to seed {seed}: {visits.total()} actions", file=sys.stderr)
    print(", ".join(f"{name} {count}" for name, count in visits.most_common()))
    print(f"{visits.total()} actions in seeds that ended well, {findings.total()} findings")
    return int(bool(findings))


if __name__ == "__main__":
    sys.exit(main())
