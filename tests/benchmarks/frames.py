"""How long a frame of a battle takes, while a move is dragged and while the camera moves.

    python -m tests.benchmarks frames [--size WxH] [TABLE...]

Veterans play as far as a move in the second turn; on 3,000 edges, random bots play to one in the
first. With the sight, enemy sight and range overlays on, the mouse then drags that move round,
zooms and pans, at 60 frames a second. A frame is events, update and drawing, without the copy to
the display. It is judged by the window thread's processor time. The time on the clock adds the
waits for worker threads, and for a busy machine. It exits with 1 if a target is missed.
"""

import os
import sys
from argparse import ArgumentParser
from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from math import sin, tau
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, thread_time

import pygame
from pygame import Event

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.engine.controller import Game
from game.engine.sides import BySide
from game.engine.table_questions import Movement
from game.geometry.plane import Point
from game.match.match import Match
from game.match.seats import consult
from game.rules.plotting import Plotting
from game.scenarios.loading import Scenario, load_scenario
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.board.overlays import Overlay
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.runtime import settle_heap, tune_runtime
from game.ui.toolkit.background import wait_for_workers
from tests.benchmarks.tables import town
from tests.scenarios.borrowed_forces import skirmish_with_force_of

TARGET, PLAYABLE, STALL = 16, 33, 100
"""Milliseconds: the 95th percentile, the same on a map of 3,000 edges, and the worst frame."""
FRAME, FRAMES = 1 / 60, 180
BATTLES = ("salt-flats", "meridian-heights", "dust-junction", "broken-ring")
INTRICATE = {"3000-edges-round": {"sides": 40}, "3000-edges-wide": {"area": 10}}
TOWNS = {"standard": {}} | INTRICATE

Gesture = Iterator[list[Event]]
"""The events of each frame."""


def scenario_named(name: str) -> Scenario:
    if name not in TOWNS:
        return load_scenario(name)
    return skirmish_with_force_of(BATTLES[0], town(**TOWNS[name]))


def at_a_move(name: str) -> Game:
    """That of a ship, or of a squad of five or more."""
    game = scenario_named(name).begin(1)
    bot, turn = (BOTS["random"], 1) if name in INTRICATE else (BOTS["veteran"], 2)
    while True:
        question, state = game.question, game.state
        is_squads = isinstance(question, Movement) and len(state.unit(question.unit).models) >= 5
        if state.turn >= turn and (is_squads or isinstance(question, Plotting)):
            return game
        game.answer(consult(bot, game).answer)


class Mouse:
    def __init__(self, app: App, screen: BattleScreen) -> None:
        self._app, self._camera = app, screen.table.camera
        question = screen.session.question
        self._is_plot = isinstance(question, Plotting)
        if self._is_plot:
            self._home, self._reach = question.drift, question.thrust
        else:
            self._home = screen.session.state.unit(question.unit).centre
            self._reach = 1.2 * question.manoeuvre.allowance

    def drag(self) -> Gesture:
        """Twice round the unit, in a spiral that ends a little beyond its reach."""
        if self._is_plot:
            yield [Event(pygame.MOUSEBUTTONDOWN, pos=self._pixel(self._home), button=1)]
        for frame in range(FRAMES):
            way = rect(self._reach * (0.3 + 0.7 * frame / FRAMES), 2 * tau * frame / FRAMES)
            at = self._pixel((self._home[0] + way.real, self._home[1] + way.imag))
            yield [Event(pygame.MOUSEMOTION, pos=at)]
        if self._is_plot:
            yield [Event(pygame.MOUSEBUTTONUP, pos=at, button=1)]

    def zoom(self) -> Gesture:
        """Twelve notches in on the unit, and six out, with a rest after each run."""
        yield [Event(pygame.MOUSEMOTION, pos=self._pixel(self._home))]
        for way, notches in ((1, 12), (-1, 6)):
            for _ in range(notches):
                yield from ([Event(pygame.MOUSEWHEEL, x=0, y=way)], [], [])
            yield from [[]] * 60

    def pan(self) -> Gesture:
        """To and fro with the right button, and then a rest."""
        x, y = (value * self._app.scale for value in self._camera.viewport.center)
        yield [Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=3)]
        for frame in range(FRAMES):
            turn = tau * frame / FRAMES
            at = round(x + 500 * sin(turn)), round(y + 300 * sin(2 * turn))
            yield [Event(pygame.MOUSEMOTION, pos=at)]
        yield from ([Event(pygame.MOUSEBUTTONUP, pos=at, button=3)], *[[]] * 60)

    def _pixel(self, inches: Point) -> Point:
        x, y = self._camera.to_screen(inches)
        return round(x * self._app.scale), round(y * self._app.scale)


def timed(app: App, gesture: Gesture) -> tuple[list[float], list[float]]:
    """Each frame's milliseconds of processor time, and on the clock."""
    processor, clock = [], []
    for events in gesture:
        began, spent = perf_counter(), thread_time()
        app.step(events, FRAME)
        processor.append(1000 * (thread_time() - spent))
        clock.append(1000 * (perf_counter() - began))
        sleep(max(FRAME - clock[-1] / 1000, 0))
    return processor, clock


def measure(name: str, size: tuple[int, int]) -> bool:
    """Prints a row for each gesture. Returns whether all met the targets."""
    match = Match(at_a_move(name), BySide(HUMAN, HUMAN))
    app = new_app(pygame.Surface(size, depth=32), Preferences(volume=0), match)
    screen = app.screens[-1]
    screen.table.overlays.shown |= {Overlay.SIGHT, Overlay.ENEMY_SIGHT, Overlay.RANGES}
    for _ in range(2):
        app.step([], 1)
        wait_for_workers()
    settle_heap()  # As the window's own loop does at each new screen.
    mouse, is_met = Mouse(app, screen), True
    for gesture in (mouse.drag, mouse.zoom, mouse.pan):
        processor, clock = timed(app, gesture())
        cuts, on_clock = quantiles(processor, n=20), quantiles(clock, n=20)[18]
        figures = cuts[9], cuts[18], max(processor), on_clock, max(clock)
        is_miss = cuts[18] > (PLAYABLE if name in INTRICATE else TARGET) or max(processor) > STALL
        row = "".join(f"{each:8.1f}" for each in figures)
        print(f"{name:18}{gesture.__name__:6}{row}{'  missed' * is_miss}", flush=True)
        is_met &= not is_miss
    app.quit()
    return is_met


@contextmanager
def headless() -> Iterator[None]:
    """The window's settings, with no display, and with a saves folder of its own."""
    with TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SNAPFIRE_SAVES=folder)
        tune_runtime()
        pygame.display.init()
        pygame.font.init()
        yield


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", default=[*BATTLES, *TOWNS])
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    print(f"{'':24}{'processor ms':>24}{'clock ms':>16}")
    print(" " * 24 + "".join(f"{each:>8}" for each in ("median", *["95th", "worst"] * 2)))
    with headless():
        are_met = [measure(name, (width, height)) for name in options.tables]
    print(f"targets: 95th {TARGET} ms, or {PLAYABLE} ms with 3,000 edges; worst {STALL} ms")
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
