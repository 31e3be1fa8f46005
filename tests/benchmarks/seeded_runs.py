"""Running a check on many seeds, in processes, so that a run can be stopped and taken up again."""

import json
import os
import time
import traceback
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

_CHUNK = 20

Check = Callable[[int], Counter[str]]


def parser_for(about: str, games: int) -> ArgumentParser:
    parser = ArgumentParser(description=about.splitlines()[0])
    parser.add_argument("--games", type=int, default=games, help="how many (%(default)s)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="to begin with (0)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one a core)")
    parser.add_argument(
        "--resume", type=Path, metavar="FILE", help="keep results here, and skip seeds that passed"
    )
    return parser


def run_seeds(check: Check, given: Namespace) -> int:
    """Print each finding and then the counts. Returns the exit status."""
    seeds, findings = range(given.first, given.first + given.games), 0
    passed = {seed: counts for seed, counts in _read(given.resume).items() if seed in seeds}
    left = [seed for seed in seeds if seed not in passed]
    with ProcessPoolExecutor(given.jobs) as pool:
        for seed, counts, fault in pool.map(partial(_run, check), left, chunksize=_CHUNK):
            if fault:
                findings += 1
                print(f"seed {seed}:\n{fault}", flush=True)
                continue
            passed[seed] = counts
            if given.resume:
                with given.resume.open("a", encoding="utf-8") as file:
                    print("\n", json.dumps([seed, counts]), end="", file=file)
    totals = sum(map(Counter, passed.values()), Counter())
    print(*(f"{count:9,.0f}  {name}" for name, count in sorted(totals.items())), sep="\n")
    print(f"{len(seeds)} games, {findings} findings")
    return int(findings > 0)


def _run(check: Check, seed: int) -> tuple[int, dict[str, float], str]:
    began = time.process_time()
    try:
        counts = check(seed)
    except Exception:
        return seed, {}, traceback.format_exc(-3)
    return seed, {**counts, "seconds of one core": time.process_time() - began}, ""


def _read(path: Path | None) -> dict[int, dict[str, float]]:
    """A line that was cut short is left out, and its seed is run again."""
    lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
    return dict(json.loads(line) for line in lines if line.endswith("}]"))
