"""Submitting games to workers, and collecting their outcomes in order."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from threading import Event
from typing import NamedTuple

from game.lab.batch import Batch
from game.lab.execution.workers import WorkerDiedError, Workers
from game.lab.outcome import Outcome

_POLL_SECONDS = 0.1  # How soon a request to stop is noticed.
_DIED = "WorkerDiedError: the game ended the process that was playing it"


class _Submitted(NamedTuple):
    batch: Batch
    seed: int
    future: Future[Outcome]
    is_retry: bool = False


def play_all(
    games: Iterable[tuple[Batch, int]], workers: Workers, stop: Event
) -> Iterator[Outcome]:
    """Yield the outcome of each `(batch, seed)`, in order, until `stop` is set.

    Games that finished ahead of their turn are then dropped, or quick wins would count for more.
    A game whose worker died is played once more, and is an error only if that worker dies too.
    """
    remaining, pending = iter(games), deque[_Submitted]()
    upcoming = next(remaining, None)
    while (upcoming or pending) and not stop.is_set():
        ready = upcoming if len(pending) < workers.capacity() else None
        if pending and wait([pending[0].future], 0 if ready else _POLL_SECONDS).done:
            batch, seed, future, is_retry = pending.popleft()
            try:
                yield workers.result(future)
            except TimeoutError:
                yield batch.out_of_time(seed)
            except WorkerDiedError:
                if is_retry:
                    yield Outcome(seed, _DIED)
                else:
                    pending.appendleft(_Submitted(batch, seed, workers.submit(batch, seed), True))
        elif ready:
            pending.append(_Submitted(*ready, workers.submit(*ready)))
            upcoming = next(remaining, None)
        elif not pending:  # A cluster has no workers yet.
            stop.wait(_POLL_SECONDS)
