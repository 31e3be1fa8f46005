"""Whether the debrief's mistakes hold when the games are played out, and how long it takes.

    python -m tests.benchmarks debrief [--games N] [--playouts N] [SCENARIO...]

A recruit plays Red against a veteran, and Red is debriefed. From each mistake veterans then finish
the game many times, after the answer that was played and after the better one, with the same seeds.
"""

from argparse import ArgumentParser
from statistics import fmean, median, stdev
from time import process_time

from game.bots.ladder import BOTS
from game.engine.answers import Answer
from game.engine.controller import Game
from game.engine.sides import Side
from game.match.replay import Replay
from game.match.seats import consult
from game.scenarios.loading import load_scenario
from game.training.debrief import Mistake, debrief

SMALLEST = ["crossroads-patrol", "relay-raid", "frost-post", "picket-duel"]


def finish(game: Game, red: str) -> Game:
    while game.question:
        bot = BOTS[red if game.question.side is Side.RED else "veteran"]
        game.answer(consult(bot, game).answer)
    return game


def share_won(replay: Replay, mistake: Mistake, answer: Answer, playouts: int) -> float:
    def worth(seed: int) -> float:
        game = replay.play_on(mistake.stop, seed)
        game.answer(answer)
        result = finish(game, "veteran").state.result
        assert result
        return {mistake.side: 1.0, None: 0.5}.get(result.winner, 0.0)

    return fmean(map(worth, range(playouts)))


def row(name: str, claimed: list[float], found: list[float], seconds: list[float]) -> str:
    if len(found) < 2:
        return f"| {name} | {len(found)} | | | {median(seconds):.0f} s |"
    gain = f"{100 * fmean(found):+.0f} ± {196 * stdev(found) / len(found) ** 0.5:.0f}"
    cells = name, len(found), f"{100 * fmean(claimed):+.0f}", gain, f"{median(seconds):.0f} s"
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SMALLEST)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--playouts", type=int, default=10)
    options = parser.parse_args()
    print("| battle | mistakes | gain claimed | gain found | a debrief takes |")
    print("|---" * 5 + "|")
    totals: tuple[list[float], ...] = [], [], []
    for name in options.scenarios:
        claimed, found, seconds = list[float](), list[float](), list[float]()
        for seed in range(1, options.games + 1):
            replay = Replay(finish(load_scenario(name).begin(seed), "recruit").observe(None))
            began = process_time()
            mistakes = debrief(replay, [Side.RED])
            seconds.append(process_time() - began)
            for mistake in mistakes:
                taken, better = (
                    share_won(replay, mistake, rated.answer, options.playouts)
                    for rated in (mistake.taken, mistake.better)
                )
                claimed.append(mistake.cost)
                found.append(better - taken)
        print(row(name, claimed, found, seconds), flush=True)
        for total, part in zip(totals, (claimed, found, seconds), strict=True):
            total.extend(part)
    print(row("all", *totals))


if __name__ == "__main__":
    main()
