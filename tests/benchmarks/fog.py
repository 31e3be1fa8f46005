"""What hiding is worth, how well the bots play under fog, and how much longer a game then takes.

    python -m tests.benchmarks fog                              every measure of every game
    python -m tests.benchmarks fog --game antares --measure hiding -n 40
    python -m tests.benchmarks fog --results fog.jsonl          keep each game, and go on from there

It prints a row as each measure ends, and exits with 1 if an estimate misses its target.
"""

import gc
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.events import Fired
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.lab.batch import decisions
from game.lab.execution.worker import collect_seldom
from game.lab.statistics import Proportion
from game.scenarios.loading import Scenario, load_scenario
from tests.benchmarks.fog_tables import TABLES

BATTLES = {
    "antares": "crossroads-patrol",
    "code-zero": "relay-raid",
    "warstrike": "frost-post",
    "delta-vector": "picket-duel",
}
LARGE_BATTLES = {
    "antares": "salt-flats",
    "code-zero": "meridian-heights",
    "warstrike": "dust-junction",
    "delta-vector": "broken-ring",
}
NIGHT = 12

Figures = list[float]
"""What one seed gave: a figure, and perhaps the one that it is compared with."""


def played(scenario: Scenario, seed: int, red: str = "veteran", blue: str = "veteran") -> Game:
    game = scenario.begin(seed)
    for _ in decisions(game, BySide(BOTS[red], BOTS[blue])):
        pass
    return game


def score_of(game: Game, side: Side) -> float:
    return {side: 1.0, None: 0.5}.get(game.state.result.winner, 0.0)


@cache
def battle(name: str, fog: bool = True, sight_range: float = 0, is_large: bool = False) -> Scenario:
    settings = {"rules.fog": fog, "rules.sight_range": sight_range}
    return load_scenario((LARGE_BATTLES if is_large else BATTLES)[name], settings)


@cache
def defence(name: str, table: int, hidden: bool) -> Scenario:
    return TABLES[table](name, hidden)


def with_nothing_to_hold(scenario: Scenario, hidden: bool) -> Scenario:
    state = scenario.state
    forces = BySide(*(evolve(state.mission.forces[side], goals=()) for side in Side))
    mission = evolve(state.mission, objectives=(), forces=forces)
    units = tuple(evolve(unit, hidden=hidden) for unit in state.units)
    return replace(scenario, state=evolve(state, mission=mission, units=units))


def hiding(name: str, number: int, first: int) -> Figures:
    seed, table = divmod(number, len(TABLES))
    games = (played(defence(name, table, hidden), first + seed) for hidden in (True, False))
    return [score_of(game, Side.BLUE) for game in games]


def ladder(bot: str, rival: str, name: str, number: int, first: int) -> Figures:
    """Each seed is played from both sides."""
    seed, is_blue = divmod(number, 2)
    game = played(battle(name), first + seed, *((rival, bot) if is_blue else (bot, rival)))
    return [score_of(game, Side.BLUE if is_blue else Side.RED)]


def fight(name: str, number: int, first: int) -> Figures:
    """In turn by day and at night."""
    return _had_a_fight(played(battle(name, sight_range=NIGHT * (number % 2)), first + number))


def search(name: str, number: int, first: int) -> Figures:
    """With no objectives or goals: in turn by day, at night, and with every unit hidden."""
    scenario = battle(name, sight_range=NIGHT * (number % 3 == 1))
    return _had_a_fight(played(with_nothing_to_hold(scenario, number % 3 == 2), first + number))


def _had_a_fight(game: Game) -> Figures:
    is_hurt = any(unit.value < unit.full_value for unit in game.state.units)
    fired = any(isinstance(event, Fired) for event in game.events())
    # A ship can lose hull to an asteroid, but a melee fires no shot.
    return [float(fired or (is_hurt and game.ruleset.setting == "ground"))]


def speed(name: str, number: int, first: int, is_large: bool = False) -> Figures:
    """The two take turns to go first, since the second finds routes and sight worked out."""
    seconds = {}
    for fog in (number % 2 == 0, number % 2 == 1):
        scenario, began = battle(name, fog, is_large=is_large), process_time()
        played(scenario, first + number)
        gc.collect(0)  # Or the next game would pay for this one's garbage.
        seconds[fog] = process_time() - began
    return [seconds[True], seconds[False]]


def as_share(games: list[Figures]) -> tuple[float, str]:
    share = fmean(figure for (figure,) in games)
    # The exact interval for wins and losses. Draws can only make the true one narrower.
    low, high = Proportion(round(share * len(games)), len(games)).interval
    return share, f"{share:.1%} ({low:.0%}-{high:.0%})"


def as_gain(games: list[Figures]) -> tuple[float, str]:
    (hidden, seen), gains = map(fmean, zip(*games, strict=True)), [a - b for a, b in games]
    margin = 1.96 * stdev(gains) / sqrt(len(gains)) if gains[1:] else 1
    points = f"{100 * (hidden - seen):+.1f} points (±{100 * margin:.0f})"
    return hidden - seen, f"{points}: {hidden:.1%} hidden, {seen:.1%} in the open"


def as_ratio(games: list[Figures]) -> tuple[float, str]:
    fog, clear = map(fmean, zip(*games, strict=True))
    return fog / clear, f"{fog / clear:.2f} times: {fog:.2f} s a game against {clear:.2f} s"


class Measure(NamedTuple):
    play: Callable[[str, int, int], Figures]
    summary: Callable[[list[Figures]], tuple[float, str]]
    games: int
    is_met: Callable[[float], bool]


MEASURES = {
    "hiding": Measure(hiding, as_gain, 200, lambda gain: gain >= 0.1),
    "random": Measure(partial(ladder, "veteran", "random"), as_share, 100, lambda s: s >= 0.9),
    "fight": Measure(fight, as_share, 60, lambda share: share >= 0.95),
    "search": Measure(search, as_share, 90, lambda share: share >= 0.95),
    "speed": Measure(speed, as_ratio, 40, lambda ratio: ratio <= 1.5),
    "large": Measure(partial(speed, is_large=True), as_ratio, 10, lambda ratio: ratio <= 1.5),
    "elite": Measure(partial(ladder, "elite", "veteran"), as_share, 60, lambda score: score > 0.5),
}


def read_results(results: Path | None) -> dict[tuple, Figures]:
    """A last line that was cut short is left out, and so is played again."""
    lines = results.read_text("utf-8").splitlines() if results and results.exists() else []
    rows = (json.loads(line) for line in lines if line.endswith("]]"))
    return {tuple(key): figures for *key, figures in rows}


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--game", action="append", choices=BATTLES, help="only this one; it can be repeated")
    add("--measure", action="append", choices=MEASURES, help="only this one; it can be repeated")
    add("-n", "--games", type=int, help="games a measure, in place of the usual numbers")
    add("--seed", type=int, default=5001, help="the first seed")
    add("--jobs", type=int, default=os.cpu_count(), help="processes to play in")
    add("--results", type=Path, help="add each game to this file, and skip those already in it")
    given = parser.parse_args()
    if min(given.jobs, 1 if given.games is None else given.games) < 1:
        parser.error("--games and --jobs must be at least 1")

    kept, misses = read_results(given.results), 0
    with ProcessPoolExecutor(given.jobs, initializer=collect_seldom) as pool:
        for key, name in product(given.measure or MEASURES, given.game or BATTLES):
            measure, row = MEASURES[key], (key, name, given.seed)
            numbers = range(given.games or measure.games)
            wanted = [number for number in numbers if (*row, number) not in kept]
            play = partial(measure.play, name, first=given.seed)
            for number, figures in zip(wanted, pool.map(play, wanted), strict=True):
                kept[*row, number] = figures
                if given.results:
                    with given.results.open("a", encoding="utf-8") as file:
                        file.write("\n" + json.dumps([*row, number, figures]))
            estimate, words = measure.summary([kept[*row, number] for number in numbers])
            is_met = measure.is_met(round(estimate, 6))
            verdict = "met" if is_met else "MISSED"
            print(f"{key:7} {name:13} {len(numbers):4} games  {words}  {verdict}", flush=True)
            misses += not is_met
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
