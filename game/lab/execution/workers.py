"""The interface of whatever plays a batch's games, and the pool of processes on this machine."""

import pickle
from abc import abstractmethod
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager

from loky import cpu_count
from pebble import ProcessExpired, ProcessPool

from game.engine.errors import SnapfireError
from game.lab.batch import Batch
from game.lab.execution import worker
from game.lab.outcome import Outcome

GAMES_AHEAD = 32
"""How many games are queued for each worker, so that one slow game leaves no other worker idle."""

_GRACE_SECONDS = 10.0  # A game that has not stopped by so long after its time limit is killed.


class WorkerDiedError(Exception):
    """A process ended while it had this game, though perhaps not because of it."""


class WorkersLostError(SnapfireError):
    """No more games can be played."""


class Workers(AbstractContextManager["Workers"]):
    @abstractmethod
    def capacity(self) -> int:
        """How many games may be submitted and not yet collected. May raise `WorkersLostError`."""

    @abstractmethod
    def submit(self, batch: Batch, seed: int) -> Future[Outcome]: ...

    def result(self, future: Future[Outcome]) -> Outcome:
        """May raise `TimeoutError`, `WorkerDiedError` or `WorkersLostError`."""
        return future.result()

    @abstractmethod
    def close(self) -> None:
        """Abandon the games that have not finished."""

    def __exit__(self, *_: object) -> None:
        self.close()


class LocalWorkers(Workers):
    """Pebble's pool, which replaces a process that dies and kills one that is out of time."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs: int = jobs or cpu_count()
        self._pool = ProcessPool(
            self._jobs, initializer=worker.set_up, context=worker.WorkerContext()
        )

    def capacity(self) -> int:
        with _reporting_failures():
            if not self._pool.active:  # The first time, this starts the processes.
                raise RuntimeError("the pool has stopped")
        return GAMES_AHEAD * self._jobs

    def submit(self, batch: Batch, seed: int) -> Future[Outcome]:
        seconds, pickled = batch.timeout + _GRACE_SECONDS, pickle.dumps(batch)
        with _reporting_failures():
            return self._pool.submit(worker.play, seconds, pickled, seed)

    def result(self, future: Future[Outcome]) -> Outcome:
        with _reporting_failures():
            return future.result()

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


@contextmanager
def _reporting_failures() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise
    except ProcessExpired:
        raise WorkerDiedError from None
    except Exception as error:
        cause = error if str(error) else error.__cause__
        raise WorkersLostError(f"the worker processes failed: {cause}; try fewer --jobs") from None
