"""How often the curtain comes down in a small hotseat battle of each game.

    python -m tests.benchmarks curtains [-k BATTLE] [-n GAMES] [--seed S]

A veteran makes every decision that the standing orders leave to the players. Each battle is played
under fog, and then with no fog but every second unit of each side hidden. A figure is the mean
number of curtains in a game. The target is that brisk orders never need more than the usual ones.
"""

import sys
from argparse import ArgumentParser
from contextlib import closing
from itertools import product
from statistics import fmean

from game.bots.bot import HUMAN
from game.bots.loading import load_bot
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.lab.execution.worker import collect_seldom
from game.match.match import Match
from game.match.runner import MatchRunner
from game.match.seating import Preset, Prompting, SideOrders
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from tests.match.hotseat import take_the_screen, with_hidden_units

BATTLES = "crossroads-patrol", "relay-raid", "frost-post", "picket-duel"
ORDERS = {
    "every time": (Preset.EVERY_TIME, Prompting.ALWAYS),
    "usual": (Preset.USUAL, Prompting.ALWAYS),
    "if it matters": (Preset.USUAL, Prompting.RISK_OR_SHOT),
    "brisk": (Preset.BRISK, Prompting.ALWAYS),
}


def count_curtains(battle: str, has_fog: bool, orders: str, seed: int) -> int:
    scenario = load_scenario(battle, {"rules.fog": has_fog})
    if not has_fog:
        scenario = evolve(scenario, state=with_hidden_units(scenario.state))
    match = Match.begin(scenario, BySide(HUMAN, HUMAN), seed)
    curtains, veteran = 0, load_bot("veteran")
    with closing(MatchRunner(match, autosaves=False)) as runner:
        preset, prompting = ORDERS[orders]
        for side in Side:
            runner.give_side_orders(side, SideOrders(prompting=prompting))
            runner.give_preset(side, preset)
        while runner.run():
            curtains += take_the_screen(runner)
            runner.answer(consult(veteran, match.game).answer)
    return curtains


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("-k", action="append", choices=BATTLES)
    parser.add_argument("-n", "--games", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    given, misses = parser.parse_args(), 0
    seeds = range(given.seed, given.seed + max(given.games, 1))
    collect_seldom()
    print(" " * 26 + "".join(f"{name:>15}" for name in ORDERS))
    for battle, has_fog in product(given.k or BATTLES, (True, False)):
        means = [fmean(count_curtains(battle, has_fog, o, seed) for seed in seeds) for o in ORDERS]
        is_missed = means[-1] > min(means[:2])
        print(
            f"{battle:19}{'fog' if has_fog else 'hidden':7}"
            + "".join(f"{mean:15.1f}" for mean in means)
            + "  MISSED" * is_missed,
            flush=True,
        )
        misses += is_missed
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
