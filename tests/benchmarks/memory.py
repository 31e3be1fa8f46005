"""The window's memory over a long session.

    python -m tests.benchmarks memory [--battles N] [SCENARIO]

One window of 1920x1080 shows a large battle several times over, from the menu, between veterans.
The overlays are on, every decision is drawn and autosaved, and the camera moves now and then. It
reports the process's resident memory at each turn. It exits with 1 if the most is over the target,
or if the last battle's is well over the second's: the first fills the caches.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count, cycle
from tempfile import TemporaryDirectory

import psutil
import pygame

from game.engine.sides import BySide
from game.match.match import Match
from game.scenarios.loading import load_scenario
from game.ui.app import App
from game.ui.board.overlays import Overlay
from game.ui.launch import new_app
from game.ui.preferences import Preferences
from game.ui.runtime import settle_heap, tune_runtime

TARGET, FLAT = 300, 15
"""Megabytes: the most, and the most growth."""
_CAMERA_KEYS = ("=", "=", "a", "w", "=", "d", "-", "home")
_FRAMES_A_KEY = 20


def battle(app: App, name: str, seed: int) -> Iterator[tuple[int, float]]:
    """The turn and the megabytes, at each frame."""
    game = load_scenario(name).begin(seed)
    app.screens[0].play(Match(game, BySide("veteran", "veteran")))
    screen, keys, process = app.screens[-1], cycle(_CAMERA_KEYS), psutil.Process()
    screen.table.overlays.shown |= {Overlay.SIGHT, Overlay.ENEMY_SIGHT, Overlay.RANGES}
    app.draw()
    settle_heap()  # As the window's own loop does after a new screen's first frame.
    for frame in count():
        if screen.session.is_over:
            break
        pressed = [] if frame % _FRAMES_A_KEY else [pygame.key.key_code(next(keys))]
        app.step([pygame.Event(pygame.KEYDOWN, key=key, mod=0) for key in pressed], 1)
        yield game.state.turn, process.memory_info().rss / 1e6


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenario", nargs="?", default="meridian-heights")
    parser.add_argument("--battles", type=int, default=3)
    options, peaks = parser.parse_args(), []
    with TemporaryDirectory() as folder:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SNAPFIRE_SAVES=folder)
        tune_runtime()
        pygame.display.init()
        pygame.font.init()
        app = new_app(pygame.display.set_mode((1920, 1080)), Preferences())
        for seed in range(1, options.battles + 1):
            frames = [*battle(app, options.scenario, seed)]
            peaks.append(max(megabytes for _, megabytes in frames))
            turns = " ".join(f"{each:.0f}" for each in dict(frames).values())
            print(
                f"battle {seed}, {len(frames)} frames: {turns} MB; most {peaks[-1]:.0f}", flush=True
            )
        app.quit()
    growth = peaks[-1] - peaks[:2][-1]
    print(f"most {max(peaks):.0f} MB (target {TARGET}); growth {growth:.0f} MB (target {FLAT})")
    return int(max(peaks) > TARGET or growth > FLAT)


if __name__ == "__main__":
    sys.exit(main())
