"""The time from starting `snapfire` to its title, and to the first frame of its menu.

    python -m tests.benchmarks start [--runs N] [--imports]

Each run is a new process on an unseen 1920x1080 desktop, with compiled bytecode. It gives the
median time on the clock, and the main thread's processor time, which a busy machine changes far
less. It exits with 1 if the time on the clock misses the target.
"""

import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from game import api

TARGET = 1.5
_TO_FIRST_FRAME = """
import os, time
import game.ui, pygame
from game.cli import main

def stop():
    print(time.thread_time(), flush=True)
    os._exit(0)

pygame.display.get_desktop_sizes = lambda: [(1920, 1080)]
pygame.display.flip = stop
main([])
"""


_SEEN = "import game.ui.toolkit.window as window; window._INVISIBLE = ()"
"""With this first, the window is taken for one that is seen, and its first frame is the title."""


def start(saves: Path, *flags: str, first: str = "") -> subprocess.CompletedProcess[str]:
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SNAPFIRE_SAVES": str(saves)}
    environment = os.environ | unseen | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *flags, "-c", first + _TO_FIRST_FRAME]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def timed(saves: Path, first: str) -> tuple[float, float]:
    began = perf_counter()
    return float(start(saves, first=first).stdout), perf_counter() - began


def imports(saves: Path) -> Counter[str]:
    """Seconds on the clock, for each library and each of our packages."""
    seconds = Counter[str]()
    report = start(saves, "-X", "importtime").stderr
    for micros, package in re.findall(r"(\d+) \| +\d+ \| +((?:game\.)?\w+)", report):
        seconds[package] += int(micros) / 1e6
    return seconds


def main() -> int:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5, help="for each case (%(default)s)")
    parser.add_argument("--imports", action="store_true", help="list the slowest imports")
    options, slowest = parser.parse_args(), 0.0
    with TemporaryDirectory() as folder:
        empty, used = Path(folder, "empty"), Path(folder, "used")
        api.load("kiln-town").save(used / "kiln-town.json")
        start(used)  # Compiles the bytecode.
        cases = {
            "to the title": (empty, _SEEN),
            "with no saves": (empty, ""),
            "with a game to continue": (used, ""),
        }
        for case, (saves, first) in cases.items():
            runs = [timed(saves, first) for _ in range(options.runs)]
            processor, clock = map(median, zip(*runs, strict=True))
            print(f"{case}: {processor:.2f} s of processor time, {clock:.2f} s on the clock")
            slowest = max(slowest, clock)
        for package, seconds in imports(used).most_common(15) if options.imports else ():
            print(f"{seconds:6.2f} s  {package}")
    print(f"target: {TARGET} s on the clock{': MISSED' * (slowest > TARGET)}")
    return int(slowest > TARGET)


if __name__ == "__main__":
    sys.exit(main())
