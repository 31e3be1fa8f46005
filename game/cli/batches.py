"""What `sim` and `balance` share: their flags, their workers, the progress bar and Ctrl+C."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Event
from time import perf_counter
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress

from game.cli import INTERRUPTED
from game.cli.options import FAILED, remark
from game.engine.errors import SnapfireError
from game.lab.execution.workers import LocalWorkers, Workers, WorkersLostError
from game.lab.study import GAMES, MOST_GAMES_UNTIL_SURE, SeedOutcomes, Study
from game.rules.wording import count

_BOT = "A bot, a doctrine's name or file, or module:Class. If unset, `scenario` or else veteran."
ScenarioName = Annotated[str, typer.Argument(help="A bundled name, a scenario file or a save.")]
_GAMES = f"How many games: {GAMES} if unset, or at most {MOST_GAMES_UNTIL_SURE} with --until-sure."
Games = Annotated[int | None, typer.Option("-n", "--games", min=1, max=10**9, help=_GAMES)]
UntilSure = Annotated[
    bool, typer.Option("--until-sure", help="Stop as soon as it is surely balanced or lopsided.")
]
Seed = Annotated[int, typer.Option(help="The first game's seed; the rest count up.")]
BotName = Annotated[str | None, typer.Option(metavar="BOT", help=_BOT)]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Processes; one a core if unset.")]
SwapSides = Annotated[bool, typer.Option("--swap-sides", help="The bots change sides each game.")]
ClusterAddress = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
Timeout = Annotated[
    float,
    typer.Option(metavar="SECONDS", min=0.1, max=10**6, help="A longer game counts as endless."),
]


class StudyRunner:
    """Plays studies until they end, Ctrl+C is pressed or the workers are lost."""

    def __init__(self, workers: Workers, progress: Progress) -> None:
        self._workers, self._progress = workers, progress
        self.stop = Event()
        self.games = 0
        self.status = 0
        self._remark_once = cache(remark)

    def play(self, study: Study, title: str = "Playing") -> Iterator[SeedOutcomes]:
        """Yield each seed's outcomes, once the study has counted them."""
        for note in study.notes:
            self._remark_once(note)
        size = len(study.variants)
        task = self._progress.add_task(escape(title), total=len(study.seeds) * size)
        try:
            for outcomes in study.play(self._workers, self.stop):
                study.add(outcomes)
                self.games += size
                self._progress.advance(task, size)
                yield outcomes
        except WorkersLostError as error:
            if not self.games:
                raise
            self.give_up(error, FAILED)
        self._progress.remove_task(task)
        if any(totals.errors for totals in study.totals):
            self.status = self.status or FAILED

    def give_up(self, error: SnapfireError, status: int) -> None:
        """Stop because of an error, but keep the games that have been played."""
        if not self.stop.is_set():
            remark(f"{error}. These are the results so far.")
        self.status = status
        self.stop.set()

    def interrupt(self, *_: object) -> None:
        self.status = INTERRUPTED
        self.stop.set()


@contextmanager
def running(jobs: int | None, address: str | None) -> Iterator[StudyRunner]:
    console, began = Console(stderr=True), perf_counter()
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    with _workers(jobs, address) as workers, progress:
        run = StudyRunner(workers, progress)
        before = signal.signal(signal.SIGINT, run.interrupt)
        try:
            yield run
        finally:
            signal.signal(signal.SIGINT, before)
    how = "Stopped after " * (run.status == INTERRUPTED)
    remark(f"{how}{count(run.games, 'game')} in {perf_counter() - began:.1f} s")


def _workers(jobs: int | None, address: str | None) -> Workers:
    if address is None:
        return LocalWorkers(jobs)
    from game.lab.execution.cluster import Cluster

    return Cluster(address)
