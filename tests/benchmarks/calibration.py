"""Whether the coach's stated chances are within 10 points of the results, in each fifth.

    python -m tests.benchmarks calibration [-n GAMES] [--first N] [--results FILE] [GAME...]

Veterans play battles that the calibration was not fitted on, or a veteran plays a drill's enemy.
At decisions drawn at random the coach states a chance, and its move is played. The result of that
game is the position's result, with a draw as half. Errors allow for positions that share a game.
"""

import json
import sys
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import fmean

from game.bots.ladder import BOTS
from game.lab.execution.worker import collect_seldom
from game.match.seats import consult
from game.training.coach import judge_of, stated_chance
from tests.bots.calibration.battles import GAMES, JUDGING, battle

ASKED, ASKED_IN_A_DRILL = 1 / 35, 1 / 4  # The share of decisions that are put to the coach.
TOLERANCE, LEAST_POSITIONS = 0.1, 200
FIFTHS = 5


def play(name, number):
    """Its kind, and each stated chance with what came of it."""
    kind, game, bots = battle(name, JUDGING, number)
    random, stated = Random(f"{name} {number}"), []
    while question := game.question:
        bot = bots[question.side]
        is_asked = random.random() < (ASKED_IN_A_DRILL if kind == "drill" else ASKED)
        seen = game.observe(question.side)
        judge = is_asked and bot is BOTS["veteran"] and judge_of(seen)
        if judge and judge.can_estimate:
            enemy = bots[question.side.other] if kind == "drill" else None
            stated.append((stated_chance(seen, judge, enemy), question.side))
            game.answer(judge.choice.answer)
        else:
            game.answer(consult(bot, game).answer)
    winner = game.state.result.winner
    return kind, [(chance, {side: 1, None: 0.5}.get(winner, 0)) for chance, side in stated]


def row(label, games):
    """Prints it, and returns its largest gap. Each game is a list of chances with results."""
    cells, gaps = [], [0.0]
    for fifth in range(FIFTHS):
        parts = [
            [e for e in each if min(int(e[0] * FIFTHS), FIFTHS - 1) == fifth] for each in games
        ]
        if not (cases := [case for part in parts for case in part]):
            cells.append("")
            continue
        stated, won = map(fmean, zip(*cases, strict=True))
        misses = (sum(result - chance - (won - stated) for chance, result in e) for e in parts)
        error = sum(each**2 for each in misses) ** 0.5 / len(cases)
        cells.append(f"{100 * stated:.0f} → {100 * won:.0f} ± {100 * error:.0f} ({len(cases)})")
        gaps.append(abs(won - stated))
    print(f"| {label} | {len(games)} | {sum(map(len, games))} | {' | '.join(cells)} |")
    return max(gaps)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME")
    parser.add_argument("-n", type=int, default=160, help="games of each (%(default)s)")
    parser.add_argument("--first", type=int, default=112, help="those before it set the caution")
    parser.add_argument("--results", type=Path, help="record each game here, and resume from it")
    given = parser.parse_args()
    collect_seldom()
    path = given.results
    lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
    whole = (json.loads(line) for line in lines if line.endswith("}"))  # One may be cut short.
    known = {key: result for each in whole for key, result in each.items()}
    groups = defaultdict(list)
    for number in range(given.first, given.first + given.n):
        for name in given.games:
            if (key := f"{name} {number}") not in known:
                known[key] = play(name, number)
                if path:
                    with path.open("a", encoding="utf-8") as file:
                        print("\n", json.dumps({key: known[key]}), end="", file=file)
            kind, cases = known[key]
            for group in ((0, "all"), (1, name), (2, kind)):
                groups[group].append(cases)
    print("Each cell: the mean chance stated → the share won ± its standard error (positions)\n")
    fifths = " | ".join(f"{20 * each}-{20 * each + 20}%" for each in range(FIFTHS))
    print(f"| | games | positions | {fifths} |\n{'|---' * (FIFTHS + 3)}|")
    gap, *_ = [row(label, games) for (_, label), games in sorted(groups.items())]
    return int(gap > TOLERANCE or sum(map(len, groups[0, "all"])) < LEAST_POSITIONS)


if __name__ == "__main__":
    sys.exit(main())
