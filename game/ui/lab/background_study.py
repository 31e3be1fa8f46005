"""A study that is played on another thread, so that the window stays responsive."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from game.formats.lengths import Lengths
from game.lab.execution.workers import LocalWorkers
from game.lab.study import SeedOutcomes, Study
from game.reports.games_csv import GamesCsv


class BackgroundStudy:
    """Only `collect` changes the study, so its caller can read the figures with no lock."""

    def __init__(self, study: Study, wake: Callable[[], object]) -> None:
        """`wake` is called, on another thread, whenever there is something to collect."""
        self.study, self.rows = study, GamesCsv(study)
        self._wake, self._games = wake, 0
        self._thread: Thread | None = None
        self._stop = Event()
        self._queue = SimpleQueue[SeedOutcomes | Exception]()

    @property
    def is_playing(self) -> bool:
        return self._thread is not None

    def play(self, games: int, until_sure: bool = False) -> None:
        """Go on from the games already played, until there are so many or the verdict is sure."""
        self.stop()
        study = self.study
        study.seeds = range(study.seeds.start, study.seeds.start + max(games, study.played))
        study.until_sure, self._games = until_sure, games
        self._choose_intervals()
        if not study.is_complete:
            self._stop, self._queue = Event(), SimpleQueue()
            self._thread = Thread(target=self._play, daemon=True)
            self._thread.start()

    def collect(self) -> None:
        """Count the games that have finished. Raises whatever has ended the run early."""
        with suppress(Empty):
            while self.is_playing:
                item = self._queue.get_nowait()
                if isinstance(item, Exception):
                    self.stop()
                    raise item
                self.study.add(item)
                self.rows.add(item)
                self._choose_intervals()
                if self.study.is_complete:
                    self.stop()

    def stop(self) -> None:
        """Games that have not been collected are dropped, so that the seeds have no gap."""
        thread, self._thread = self._thread, None
        if thread:
            self._stop.set()
            thread.join()

    def report(self, folder: Path, lengths: Lengths) -> Path:
        from game.reports.study_report import write_report  # The charts are slow to import.

        return write_report(self.study, self.rows, folder, lengths=lengths)

    def close(self) -> None:
        self.stop()
        self.rows.close()

    def _choose_intervals(self) -> None:
        """Short of a number that was chosen beforehand, the user may stop on what is shown."""
        self.study.allow_for_stopping(self.study.until_sure or self.study.played != self._games)

    def _play(self) -> None:
        try:
            with LocalWorkers() as workers:
                for outcomes in self.study.play(workers, self._stop):
                    self._put(outcomes)
        except Exception as error:
            self._put(error)

    def _put(self, item: SeedOutcomes | Exception) -> None:
        self._queue.put(item)
        self._wake()
