"""How much longer a frame takes under fog, and under fog at night, than in the same battle without.

    python -m tests.benchmarks fog_frames [--size WxH] [TABLE...]

The position and the gestures are those of `frames`, with no overlay on. The same position is then
given fog, and shown as the mover's side knows it. Playback shows the next decisions of the game
without fog, as that side would have witnessed them; its own units' moves are also given apart.
The three take turns, a gesture at a time. Each figure is a ratio of mean frames. It is judged by
the clock, so it needs a quiet machine, and exits with 1 if a target is missed.
"""

import sys
from argparse import ArgumentParser
from collections import defaultdict
from statistics import mean
from time import perf_counter, process_time, sleep, thread_time

import pygame

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.events import Moved
from game.engine.frames import Happening, Step
from game.engine.records import evolve
from game.engine.sides import BySide
from game.engine.state import State
from game.engine.witnessing import witnessed
from game.match.match import Match
from game.match.seats import consult
from game.rules.fog.spotting import look
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.runtime import settle_heap
from game.ui.toolkit.background import wait_for_workers
from tests.benchmarks.frames import BATTLES, FRAME, FRAMES, Gesture, Mouse, at_a_move, headless

TARGET = 1.25
VARIANTS = {"plain": {}, "fog": {"fog": True}, "night": {"fog": True, "sight_range": 18.0}}
OWN_MOVES = 3
"""Playback goes on until the viewer has made this many."""
PLAYBACKS = 4
"""A machine's speed drifts by more than fog costs, so playback is repeated, in alternate orders."""
ROWS = "idle", "drag", "zoom", "pan", "playback", "own move"
CLOCKS = thread_time, process_time, perf_counter


def under(rules: dict, state: State) -> State:
    """The same position, in which each side knows what it sees."""
    step = Step(evolve(state, rules=evolve(state.rules, **rules)))
    look(step)
    return step.state


def played_on(game: Game) -> list[Happening]:
    game, side, happenings = game.copy(), game.question.side, []
    while game.question and sum(is_own_move(e, side) for e, _ in happenings) < OWN_MOVES:
        happenings += game.answer(consult(BOTS["veteran"], game).answer)
    return happenings


def is_own_move(event, side) -> bool:
    return isinstance(event, Moved) and event.side is side and event.end == 1


class Viewer:
    """One variant's window, and the times of its frames."""

    def __init__(self, game: Game, happenings: list[Happening], rules: dict, size) -> None:
        self._side = side = game.question.side
        game = Game.begin(game.ruleset, under(rules, game.state), seed=1)
        self._happenings = witnessed([Happening(e, under(rules, s)) for e, s in happenings], side)
        match = Match(game, BySide("veteran", "veteran").having(side, HUMAN))
        self.app = new_app(pygame.Surface(size, depth=32), Preferences(volume=0), match)
        self._screen = self.app.screens[-1]
        self.times = defaultdict(list)
        """For each row, each frame's seconds by each of the clocks."""
        self._rest()
        mouse = Mouse(self.app, self._screen)
        self.gestures = self.idle, mouse.drag, mouse.zoom, mouse.pan, *PLAYBACKS * [self.playback]

    def idle(self) -> Gesture:
        self._screen.table.camera.fit()
        self._rest()
        yield from [[]] * (2 * FRAMES)

    def playback(self) -> Gesture:
        session = self._screen.session
        self._screen.table.camera.fit()
        self._rest()
        session.playback.extend(self._happenings, session.state)
        while session.playback:
            yield []

    def time(self, gesture) -> None:
        playback = self._screen.session.playback
        for events in gesture():
            began = [clock() for clock in CLOCKS]
            self.app.step(events, FRAME)
            thread, _, on_clock = (clock() - at for clock, at in zip(CLOCKS, began, strict=True))
            sleep(max(FRAME - on_clock, 0))
            spent = thread, process_time() - began[1], on_clock
            self.times[gesture.__name__].append(spent)
            if isinstance(playback.event, Moved) and playback.event.side is self._side:
                self.times["own move"].append(spent)

    def means(self, row: str) -> list[float]:
        return [mean(each) for each in zip(*self.times[row], strict=True)]

    def _rest(self) -> None:
        for _ in range(3):
            self.app.step([], 1)
            wait_for_workers()


def measure(name: str, size: tuple[int, int]) -> bool:
    """Prints a row for each gesture. Returns whether all met the target."""
    game = at_a_move(name)
    happenings = played_on(game)
    viewers = [Viewer(game, happenings, rules, size) for rules in VARIANTS.values()]
    settle_heap()
    for turn in range(len(viewers[0].gestures)):
        for viewer in viewers[:: -1 if turn % 2 else 1]:
            viewer.time(viewer.gestures[turn])
    is_met = True
    for row in ROWS:
        plain, *others = (each.means(row) for each in viewers)
        ratios = [each[clock] / plain[clock] for clock in range(len(CLOCKS)) for each in others]
        is_miss = max(ratios[-len(others) :]) > TARGET
        figures = "".join(f"{each:8.2f}" for each in ratios)
        print(f"{name:18}{row:9}{1000 * plain[-1]:9.1f}{figures}{'  missed' * is_miss}", flush=True)
        is_met &= not is_miss
    for viewer in viewers:
        viewer.app.quit()
    return is_met


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", default=BATTLES)
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    print(" " * 36 + "".join(f"{each:>16}" for each in ("window thread", "all threads", "clock")))
    print(f"{'plain ms':>36}" + "".join(f"{each:>8}" for each in [*VARIANTS][1:] * len(CLOCKS)))
    with headless():
        are_met = [measure(name, (width, height)) for name in options.tables]
    print(f"target: {TARGET} times, by the clock")
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
