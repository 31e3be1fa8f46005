"""How often a player who obeys the coach passes each drill, beside the drill's own solution.

    python -m tests.benchmarks drills [-k DRILL] [-k VARIANT] [-n ATTEMPTS] [--seed S] [--veteran]

The solution is played with each seed's dice, and by the veteran wherever it does not fit. The
coach also plays the drill mirrored, turned by a quarter, with its units shifted, and re-armed.
"""

import sys
from argparse import ArgumentParser
from contextlib import suppress

from game.bots.bot import bot_random
from game.bots.ladder import BOTS
from game.engine.errors import IllegalAnswerError, InvalidInputError
from game.lab.execution.worker import collect_seldom
from game.lab.statistics import Proportion
from game.scripting.script.parsing import answers_to, read_script, read_step
from game.training.coach import advise
from game.training.drills import grade_of, list_drills
from tests.training.drill_variants import VARIANTS, attempt, variant


def as_coach(seen):
    return advise(seen).answer


def as_veteran(seen):
    return BOTS["veteran"].choose(seen, bot_random(seen, seed=0)).answer


def as_solution(drill):
    lines, answers = list(read_script(drill.solution, read_step)), []

    def answer(seen):
        if answers:
            return answers.pop(0)
        for index, line in enumerate(lines[:2]):  # Other dice may leave a question unasked.
            with suppress(IllegalAnswerError, InvalidInputError):
                first, *rest = answers_to(line.parsed, seen.position)
                seen.position.check(first)
                del lines[: index + 1]
                answers.extend(rest)
                return first
        return as_veteran(seen)

    return answer


def passes(name, kind, seeds, player_of):
    scenarios = ((variant(name, kind, seed * (kind in VARIANTS[3:])), seed) for seed in seeds)
    grades = [grade_of(attempt(each, seed, player_of(each.drill))) for each, seed in scenarios]
    return Proportion(sum(each.is_won for each in grades), len(grades))


def main() -> int:
    names = [each.name for each in list_drills().scenarios]
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-k", action="append", default=[], choices=[*names, *VARIANTS])
    parser.add_argument("-n", "--attempts", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--veteran", action="store_true", help="obey the veteran, which is quicker")
    given, misses = parser.parse_args(), 0
    collect_seldom()
    seeds = range(given.seed, given.seed + max(given.attempts, 1))
    kinds = [each for each in VARIANTS if each in given.k] or VARIANTS
    adviser = as_veteran if given.veteran else as_coach
    print(f"{'':18}", *(f"{each:>9}" for each in ("solution", *kinds)))
    for name in [each for each in names if each in given.k] or names:
        solved = passes(name, "as-set", seeds, as_solution)
        obeyed = [passes(name, kind, seeds, lambda _: adviser) for kind in kinds]
        # It misses only if the 95% intervals do not meet.
        is_missed = any(each.interval[1] < solved.interval[0] for each in obeyed)
        rates = (f"{each.part / each.whole:9.0%}" for each in (solved, *obeyed))
        print(f"{name:18}", *rates, " MISSED" * is_missed, flush=True)
        misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
