"""Handing games to workers, so that every game is accounted for whatever happens to them."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from threading import Event
from typing import NamedTuple

from game.lab.batch import Batch
from game.lab.execution.workers import WorkerDiedError, Workers
from game.lab.outcome import Outcome

_LEAD = 16  # Times the workers' capacity: how far they may run ahead of one slow game.
_POLL = 0.1


class _Task(NamedTuple):
    number: int
    batch: Batch
    seed: int
    is_second_try: bool = False


def play_all(
    games: Iterable[tuple[Batch, int]], workers: Workers, stop: Event
) -> Iterator[Outcome]:
    """The outcomes in the games' order, until `stop`.

    A game that has overtaken an unfinished one is then dropped, or quick wins would count for more.
    """
    queue = _Queue(games, workers)
    while not (stop.is_set() or queue.is_done):
        queue.hand_out()
        if queue.playing:
            queue.collect()
        elif not queue.is_done:
            stop.wait(_POLL)
        while queue.due in queue.finished:
            yield queue.finished.pop(queue.due)
            queue.due += 1


class _Queue:
    """A game whose worker died is played again alone, and is an error only if that one dies too."""

    def __init__(self, games: Iterable[tuple[Batch, int]], workers: Workers) -> None:
        self._tasks = (_Task(number, *game) for number, game in enumerate(games))
        self._next = next(self._tasks, None)
        self._workers = workers
        self._suspects: list[_Task] = []
        self.playing: dict[Future[Outcome], _Task] = {}
        self.finished: dict[int, Outcome] = {}
        self.due = 0

    @property
    def is_done(self) -> bool:
        return not (self._next or self._suspects or self.playing)

    def hand_out(self) -> None:
        capacity = self._workers.capacity()
        if self._suspects and not self.playing:
            self._submit(self._suspects.pop(0))
        if self._suspects or any(task.is_second_try for task in self.playing.values()):
            return
        while self._next and len(self.playing) < capacity and len(self.finished) < _LEAD * capacity:
            self._submit(self._next)
            self._next = next(self._tasks, None)

    def collect(self) -> None:
        for future in wait(self.playing, _POLL, FIRST_COMPLETED).done:
            task = self.playing.pop(future)
            try:
                self.finished[task.number] = self._workers.result(future)
            except WorkerDiedError:
                if task.is_second_try:
                    error = "WorkerDiedError: the game ended the process that was playing it"
                    self.finished[task.number] = Outcome(task.seed, error)
                else:
                    self._suspects.append(task._replace(is_second_try=True))

    def _submit(self, task: _Task) -> None:
        self.playing[self._workers.submit(task.batch, task.seed)] = task
