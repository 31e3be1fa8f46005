"""How long a frame of the battle screen takes to draw.

    python -m tests.benchmarks.frames [--size WxH] [SCENARIO...]

Veterans play into the second turn, and the next 25 decisions are then shown, with a frame for
each 0.08 s. The time is the drawing thread's processor time, without the copy to the display.
"""

from argparse import ArgumentParser
from statistics import quantiles
from time import thread_time

import pygame

from game.bots import BOTS, HUMAN, consult
from game.engine.sides import BySide
from game.files.saves import Match
from game.files.scenarios import load_scenario
from game.ui.app import App
from game.ui.preferences import Preferences
from game.ui.screens.battle import BattleScreen

LARGEST = ["salt-flats", "meridian-heights", "dust-junction", "broken-ring"]
DECISIONS, FRAME = 25, 0.08


def frame_times(name: str, size: tuple[int, int]) -> list[float]:
    game, veteran = load_scenario(name).begin(1), BOTS["veteran"]
    while game.question and game.state.turn < 2:
        game.answer(consult(veteran, game).answer)
    app = App(pygame.Surface(size, depth=32), Preferences(volume=0))
    app.show(screen := BattleScreen(app, Match(game, BySide(HUMAN, HUMAN))))
    app.draw()
    playback, times = screen.sitting.playback, []
    for _ in range(DECISIONS):
        if game.question:
            playback.extend(game.answer(consult(veteran, game).answer))
        while playback:
            began = thread_time()
            app.draw()
            times.append(1000 * (thread_time() - began))
            playback.update(FRAME)
    return times


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=LARGEST)
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    pygame.font.init()
    print(f"{'scenario':20}{'frames':>8}{'median ms':>12}{'95th ms':>10}")
    for name in options.scenarios:
        times = frame_times(name, (width, height))
        cuts = quantiles(times, n=20)
        print(f"{name:20}{len(times):8}{cuts[9]:12.1f}{cuts[18]:10.1f}")


if __name__ == "__main__":
    main()
