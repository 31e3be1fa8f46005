"""Playing games on a Dask cluster, whose machines need Snapfire but none of the user's files."""

import logging
import multiprocessing.util
import threading
from concurrent.futures import Future
from time import monotonic
from typing import Any

from game import __version__
from game.engine.errors import InvalidInputError
from game.lab.batch import Batch
from game.lab.execution.workers import (
    GAMES_AHEAD,
    LocalWorkers,
    WorkerDiedError,
    Workers,
    WorkersLostError,
)
from game.lab.outcome import Outcome

CONNECT_SECONDS = 10.0
NO_WORKERS_SECONDS = 60.0
"""How long to wait while the cluster has no workers."""

_ADVICE = "give the address that `dask scheduler` prints, such as tcp://HOST:8786"
_RECOUNT_SECONDS = 1.0
_SCHEDULER_GONE = "the scheduler has gone"
_pools: dict[int, LocalWorkers] = {}  # On a Dask worker, by thread.


def _play(batch: Batch, seed: int, version: str) -> Outcome:
    """Runs on a Dask thread. A thread cannot be stopped, so it hands the game to a process."""
    if version != __version__:
        raise RuntimeError(f"it has Snapfire {__version__}")
    thread = threading.get_ident()
    if thread not in _pools:
        multiprocessing.current_process().daemon = False  # A daemon may not start processes.
        _pools[thread] = pool = LocalWorkers(1)
        multiprocessing.util.Finalize(None, pool.close, exitpriority=0)  # Or Dask's exit waits.
    try:
        return _pools[thread].result(_pools[thread].submit(batch, seed))
    except WorkersLostError:
        _pools.pop(thread).close()
        raise WorkerDiedError from None


class Cluster(Workers):
    def __init__(self, address: str) -> None:
        if not address.strip():  # Dask would start a cluster of its own.
            raise InvalidInputError(f"--cluster: {_ADVICE}")
        try:
            import distributed
        except ImportError:
            raise InvalidInputError(
                "--cluster needs Dask: pip install 'snapfire[cluster]', or pip install distributed"
            ) from None
        log = logging.getLogger("distributed")  # It logs a traceback for each lost connection.
        log.handlers, log.propagate = [logging.NullHandler()], False
        self._dask: Any = distributed
        self._address = address
        try:
            self._dask.comm.get_address_host_port(address)  # A client would hang on a bad one.
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InvalidInputError(
                f"--cluster {address}: no Dask scheduler answers there ({error}); {_ADVICE}"
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at, self._had_workers_at = 0, 0.0, monotonic()

    def capacity(self) -> int:
        """Workers may join and leave during a run."""
        now = monotonic()
        if self._client.status != "running":
            raise self._lost(_SCHEDULER_GONE)
        if now - self._counted_at > _RECOUNT_SECONDS:
            try:
                self._threads, self._counted_at = sum(self._client.nthreads().values()), now
            except (OSError, RuntimeError, AttributeError):
                raise self._lost(_SCHEDULER_GONE) from None
        if self._threads:
            self._had_workers_at = now
        elif now - self._had_workers_at > NO_WORKERS_SECONDS:
            raise self._lost(f"it has no workers; start one with `dask worker {self._address}`")
        return GAMES_AHEAD * self._threads

    def submit(self, batch: Batch, seed: int) -> Future[Outcome]:
        try:
            future: Future[Outcome] = self._executor.submit(_play, batch, seed, __version__)
        except Exception:  # Dask has no one class for this.
            raise self._lost(_SCHEDULER_GONE) from None
        return future

    def result(self, future: Future[Outcome]) -> Outcome:
        if future.cancelled():
            raise self._lost(_SCHEDULER_GONE)
        if isinstance(error := future.exception(), self._dask.KilledWorker):
            raise WorkerDiedError
        if isinstance(error, TimeoutError | WorkerDiedError):
            raise error
        if error:
            raise self._lost(
                f"a game could not be run there ({error}); "
                f"the scheduler and each worker need Snapfire {__version__}"
            )
        return future.result()

    def close(self) -> None:
        self._client.close()

    def _lost(self, cause: str) -> WorkersLostError:
        return WorkersLostError(f"--cluster {self._address}: {cause}")
