"""The ladder, the balance of the bundled battles, and how long the bots think.

    python -m tests.benchmarks.bots                            each game's small battle
    python -m tests.benchmarks.bots -k large                   the large ones, with thinking times
    python -m tests.benchmarks.bots -k warstrike -k elite      the pairings that match every word
    python -m tests.benchmarks.bots --results ladder.jsonl     keep each game, and go on from there

It prints a row as each pairing ends, and exits with 1 if an estimate misses its target.
"""

import json
import os
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import groupby
from pathlib import Path
from statistics import fmean, quantiles
from time import process_time
from typing import NamedTuple

from game.bots.ladder import BOTS
from game.engine.events import Reacted
from game.engine.sides import Side
from game.lab.statistics import Proportion
from game.match.seats import consult
from game.scenarios.loading import Scenario, load_scenario
from tests.bundled import bundled_scenarios

SIZES = ("small", "medium", "large")
SMALL, MEDIUM, LARGE = range(len(SIZES))
THINKING_LIMITS = {"veteran": 0.1, "elite": 2.0}
MOST_DRAWS = 0.2


class Pairing(NamedTuple):
    name: str
    bot: str
    rival: str
    games: tuple[int, int, int]
    """On a game's small battle, each of its medium ones, and its large one."""
    least: float
    """The score to reach on the small battle. On the others it is enough to be ahead."""


BALANCE = Pairing("balance", "veteran", "veteran", (200, 100, 60), 0.4)
REACTIONS = Pairing("reactions", "veteran", "veteran", (200, 0, 0), 0.6)
PAIRINGS = (
    Pairing("random", "veteran", "random", (200, 20, 10), 0.9),
    Pairing("recruit", "veteran", "recruit", (200, 40, 10), 0.7),
    REACTIONS,
    BALANCE,
    Pairing("elite", "elite", "veteran", (100, 20, 20), 0.6),
)


class Matchup(NamedTuple):
    ruleset: str
    battle: str
    size: int
    pairing: Pairing

    @property
    def name(self) -> str:
        return f"{self.battle} {self.pairing.name}"

    @property
    def words(self) -> set[str]:
        return {self.ruleset, self.battle, SIZES[self.size], self.pairing.name}

    @property
    def target(self) -> tuple[float, float]:
        least = self.pairing.least
        return (least, 1 - least) if self.pairing == BALANCE else (0.5 if self.size else least, 1)


class GameScore(NamedTuple):
    matchup: str
    number: int
    score: float
    reactions: list[str]
    thinking: list[float]
    """The processor seconds of each decision that the first bot made."""


def matchups() -> Iterator[Matchup]:
    battles = [each for each in bundled_scenarios() if each.kind == "battle"]
    for ruleset, own in groupby(battles, key=lambda each: each.ruleset.name):
        small, *medium, large = (each.name for each in own)
        for name, size in ({small: SMALL} | dict.fromkeys(medium, MEDIUM) | {large: LARGE}).items():
            yield from (Matchup(ruleset, name, size, each) for each in PAIRINGS if each.games[size])


@cache
def _scenario(battle: str, forbidden: str) -> Scenario:
    return load_scenario(battle, {"rules.no_reactions": forbidden})


def play(matchup: Matchup, number: int) -> GameScore:
    """Each seed is played from both sides, except for balance, where the score is Red's."""
    pairing, side, seed = matchup.pairing, Side.RED, number + 1
    if pairing != BALANCE:
        side, seed = list(Side)[number % 2], number // 2 + 1
    game = _scenario(matchup.battle, side.other.value if pairing == REACTIONS else "none").begin(
        seed
    )
    thinking = []
    while game.question:
        is_ours, began = game.question.side is side, process_time()
        candidate = consult(BOTS[pairing.bot if is_ours else pairing.rival], game)
        if is_ours:
            thinking.append(round(process_time() - began, 4))
        game.answer(candidate.answer)
    assert game.state.result
    score = {side: 1.0, None: 0.5}.get(game.state.result.winner, 0.0)
    reactions = {event.reaction for event in game.events() if isinstance(event, Reacted)}
    return GameScore(matchup.name, number, score, sorted(reactions), thinking)


def report(matchup: Matchup, games: list[GameScore]) -> bool:
    """Print a matchup's row. Returns whether it met its targets."""
    score, draws = fmean(e.score for e in games), fmean(e.score == 0.5 for e in games)
    # The exact interval for wins and losses. Draws can only make the true one narrower.
    low, high = Proportion(round(score * len(games)), len(games)).interval
    slow = quantiles([time for each in games for time in each.thinking], n=20)[-1]
    least, most = matchup.target
    misses = ["score"] * (not least <= round(score, 6) <= most)
    misses += ["draws"] * (matchup.pairing == BALANCE and draws >= MOST_DRAWS)
    misses += ["thinking"] * (matchup.size == LARGE and slow > THINKING_LIMITS[matchup.pairing.bot])
    verdict = f"MISSED: {', '.join(misses)}" if misses else "met"
    print(
        f"{matchup.name:30} {len(games):4} games  {score:6.1%} ({low:.0%}-{high:.0%})  "
        f"draws {draws:4.0%}  thinking {slow:.3f} s  {verdict}",
        flush=True,
    )
    if matchup.pairing == BALANCE:
        made = sorted(Counter(name for each in games for name in each.reactions).items())
        print("    games with", ", ".join(f"{name} {n / len(games):.0%}" for name, n in made))
    return not misses


def _read_results(results: Path | None) -> dict[tuple[str, int], GameScore]:
    lines = results.read_text().splitlines() if results and results.exists() else []
    return {
        (each.matchup, each.number): each for each in (GameScore(**json.loads(e)) for e in lines)
    }


def _recording(results: Path | None, games: Iterable[GameScore]) -> Iterator[GameScore]:
    for played in games:
        if results:
            with results.open("a") as file:
                print(json.dumps(played._asdict()), file=file)
        yield played


def main() -> int:
    parser = ArgumentParser(description="Measure the bots, and the balance of the battles.")
    names = ", ".join((*SIZES, *(each.name for each in PAIRINGS)))
    add = parser.add_argument
    add("-k", action="append", default=[], metavar="WORD", help=f"a game, a battle, or {names}")
    add("-n", "--games", type=int, help="games a pairing, in place of the usual numbers")
    add("--jobs", type=int, default=os.cpu_count(), help="processes to play in")
    add("--results", type=Path, help="add each game to this file, and skip those already in it")
    given = parser.parse_args()
    chosen = [t for t in matchups() if {*(given.k or SIZES[:1])} <= t.words]
    if not chosen:
        parser.error(f"no pairing matches {' and '.join(given.k)}")
    if min(given.jobs, 1 if given.games is None else given.games) < 1:
        parser.error("--games and --jobs must be at least 1")

    kept, is_met = _read_results(given.results), True
    with ProcessPoolExecutor(given.jobs) as pool:
        for matchup in sorted(chosen, key=lambda each: each.size):
            numbers = range(given.games or matchup.pairing.games[matchup.size])
            games = [kept[matchup.name, each] for each in numbers if (matchup.name, each) in kept]
            wanted = [each for each in numbers if (matchup.name, each) not in kept]
            games += _recording(given.results, pool.map(partial(play, matchup), wanted))
            is_met &= report(matchup, games)
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
