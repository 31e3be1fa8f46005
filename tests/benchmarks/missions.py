"""Whether the veteran plays missions: against simple doctrines, and on three set tables (M7).

    python -m tests.benchmarks missions [-k WORD] [-n GAMES] [--seed S] [--results FILE]

`-k` takes a game, a mission, a rival, `tuned`, `held-back` or `set`. Each seed of a mission is
played with the veteran on either side, so a rival that was as good would score 50%.
"""

import json
import sys
from argparse import ArgumentParser
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean

from game.bots.doctrine.bot import DoctrineBot
from game.bots.doctrine.files import read_entry
from game.bots.loading import load_bot
from game.engine.sides import BySide, Side
from game.formats.documents import Document
from game.lab.batch import decisions
from game.lab.execution.worker import collect_seldom
from game.lab.statistics import Proportion
from game.rules.goals import describe_goal, times_met
from game.scenarios.loading import load_scenario
from tests.benchmarks.mission_tables import HELD_BACK, MISSIONS, TUNED, mission_scenario
from tests.games.ground import GAMES

TABLES = Path(__file__).parents[1] / "faults"
RIVALS = "direct", "rusher", "defender"
_SETS = {"tuned": TUNED, "held-back": HELD_BACK}
_LEAST_EXITS = 0.9

_scenario = cache(mission_scenario)
_table = cache(lambda name: load_scenario(TABLES / f"{name}.toml"))


def doctrine(*rules):
    entry = {"rules": [{"do": each} if isinstance(each, str) else each for each in rules]}
    return DoctrineBot(doctrine=read_entry(Document("direct", entry), entry, (), "direct").doctrine)


def direct(state, side):
    """It runs for its exit, or does its tasks in order, or goes for its goal, or for the enemy."""
    goals, tasks = state.mission.forces[side].goals, state.mission.tasks
    return doctrine(
        *({"units": e.unit, "do": "run to exit"} for e in goals if e.edge and e.unit),
        *(f"do {each.name}" for each in tasks if each.units),
        "run to exit",
        "advance to nearest objective",
        "shoot",
        "advance to nearest enemy",
    )


def played(scenario, red, blue, seed):
    """The final state."""
    game = scenario.begin(seed)
    for _ in decisions(game, BySide(red, blue)):
        pass
    return game.state


def score(state, side):
    return {side: 1.0, None: 0.5}.get(state.result.winner, 0.0)


def against(mission, game, rival, side, seed):
    """The veteran's score."""
    scenario, side = _scenario(game, mission), Side(side)
    other = direct(scenario.state, side.other) if rival == "direct" else load_bot(rival)
    bots = {side: load_bot("veteran"), side.other: other}
    return score(played(scenario, bots[Side.RED], bots[Side.BLUE], seed), side)


def on_set_table(name, red, seed):
    """Red's score and points, and whether each goal was met."""
    veteran = load_bot("veteran")
    runner = doctrine("run to exit", "shoot", "advance to nearest enemy")
    state = played(_table(name), runner if red == "runner" else veteran, veteran, seed)
    goals = ((side, goal) for side in Side for goal in state.mission.forces[side].goals)
    met = {describe_goal(state, goal): times_met(state, side, goal) for side, goal in goals}
    return {"Red's score": score(state, Side.RED), "Red's points": state.score.red, **met}


class Results:
    """Each game is played once, and kept in a file if one is named."""

    def __init__(self, path):
        lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
        self._path, self._known = path, dict(json.loads(e) for e in lines if e.endswith("]"))

    def of(self, play, *case):
        if (key := " ".join(map(str, case))) not in self._known:
            self._known[key] = play(*case)
            if self._path:
                with self._path.open("a", encoding="utf-8") as file:
                    print("\n" + json.dumps([key, self._known[key]]), end="", file=file)
        return self._known[key]


def set_tables(results, seeds):
    """Returns how many targets were missed."""

    def means(name, red):
        totals = Counter()
        for seed in seeds:
            totals.update(results.of(on_set_table, name, red, seed))
        found = {key: total / len(seeds) for key, total in totals.items()}
        print(f"{name}, {red}:", "; ".join(f"{k} {v:.2f}" for k, v in found.items()), flush=True)
        return found

    exits = means("big-base-exit", "veteran")["Red's score"]
    veteran, runner = (means("timid-convoy", red) for red in ("veteran", "runner"))
    goals = list(means("convoy", "veteran").values())[2:]
    is_timid = any(veteran[key] < runner[key] for key in ("Red's score", "Red's points"))
    return (exits < _LEAST_EXITS) + is_timid + any(each in (0, 1) for each in goals)


def in_words(scores):
    low, high = Proportion(round(sum(scores)), len(scores)).interval
    return f"{len(scores):4} games  {fmean(scores):4.0%} ({low:.0%}-{high:.0%})"


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    words = [*GAMES, *MISSIONS, *RIVALS, *_SETS, "set"]
    parser.add_argument("-k", action="append", default=[], choices=words, metavar="WORD")
    parser.add_argument("-n", "--games", type=int, default=2, help="seeds for a mission (2)")
    parser.add_argument("--set-games", type=int, default=40, help="and for a set table (40)")
    parser.add_argument("--seed", type=int, default=5001)
    parser.add_argument("--rival", action="append", help="any bot, in place of the doctrines")
    parser.add_argument("--results", type=Path, help="record each game here, and resume from it")
    given, totals, misses = parser.parse_args(), defaultdict(list), 0
    results, wanted = Results(given.results), {*given.k}
    collect_seldom()
    if wanted <= {"set"}:
        misses += set_tables(results, range(given.seed, given.seed + given.set_games))
    seeds = range(given.seed, given.seed + given.games)
    for (group, missions), rival, game in product(_SETS.items(), given.rival or RIVALS, GAMES):
        for name in (each for each in missions if wanted <= {group, rival, game, each}):
            red, blue = (
                [results.of(against, name, game, rival, s, e) for e in seeds] for s in Side
            )
            print(f"{name:13} {game:10} {rival:9} Red {fmean(red):4.0%}  Blue {fmean(blue):4.0%}")
            for key in (game, "all"):
                totals[group, rival, key] += red + blue
    for (group, rival, game), scores in sorted(totals.items()):
        is_missed = game == "all" and fmean(scores) <= 0.5
        print(f"{group:10} {rival:9} {game:10} {in_words(scores)}{'  MISSED' * is_missed}")
        misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
