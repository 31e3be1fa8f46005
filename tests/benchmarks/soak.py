"""Random games over every scenario, rule option and generated table.

    python -m tests.benchmarks soak [--games N] [--first SEED] [--jobs N]
                                    [--armies | --fog | --missions]

A finding is a crash, a dead end, an overlap or an endless game. Each is printed with its seed,
which `--first SEED --games 1` plays again, and the exit status is 1. With `--fog` the games take
each mix of night, fog and hidden units in turn, and are also held to tests/fog/invariants.py. With
`--missions` each has random events and tasks, and is saved and opened in the middle of every one.
"""

import os
import sys
import traceback
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial

from tests.fog.battles import GAMES, MIXES, random_battle
from tests.fog.random_play import soak_in_fog
from tests.random_armies import army_scenario
from tests.random_games import GAMES_PER_SCENARIO, random_scenario, soak
from tests.random_missions import soak_mission

_case = lru_cache(maxsize=1)(random_scenario)


def play(seed: int, has_armies: bool = False) -> tuple[str, str]:
    """What was played, and what went wrong."""
    name = "a scenario that would not load"
    try:
        scenario = army_scenario(seed) if has_armies else _case(seed // GAMES_PER_SCENARIO)
        is_generated = has_armies or scenario.name.endswith("-skirmish")
        name = f"{scenario.ruleset.name}, generated" if is_generated else scenario.name
        soak(scenario, seed)
    except Exception:
        return name, traceback.format_exc(-4)
    return name, ""


def play_in_fog(seed: int) -> tuple[str, str]:
    place, game = divmod(seed, len(GAMES))
    name = f"{GAMES[game]}, {MIXES[place % len(MIXES)]}"
    try:
        soak_in_fog(random_battle(seed), seed, veteran=0.3 * (place // len(MIXES) % 2))
    except Exception:
        return name, traceback.format_exc(-4)
    return name, ""


def play_mission(seed: int) -> tuple[str, str]:
    name = f"{GAMES[seed % len(GAMES)]}, random events and tasks"
    try:
        soak_mission(seed, veteran=0.3 * (seed // 64 % 2))
    except Exception:
        return name, traceback.format_exc(-4)
    return name, ""


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000, help="how many (%(default)s)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="to begin with (0)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one a core)")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--armies", action="store_true", help="new random armies in each game")
    kinds.add_argument("--fog", action="store_true", help="night, fog and hidden units")
    kinds.add_argument("--missions", action="store_true", help="random events and tasks")
    given = parser.parse_args()
    seeds, played, findings = range(given.first, given.first + given.games), Counter[str](), 0
    with ProcessPoolExecutor(given.jobs) as pool:
        work = play_in_fog if given.fog else partial(play, has_armies=given.armies)
        work = play_mission if given.missions else work
        results = pool.map(work, seeds, chunksize=GAMES_PER_SCENARIO)
        for seed, (name, fault) in zip(seeds, results, strict=True):
            played[name] += 1
            findings += bool(fault)
            if fault:
                print(f"seed {seed}, {name}:\n{fault}", flush=True)
            if played.total() % 1000 == 0:
                print(f"{played.total()} games", flush=True)
    print(*(f"{count:6} games of {name}" for name, count in sorted(played.items())), sep="\n")
    print(f"{played.total()} games, {findings} findings")
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
