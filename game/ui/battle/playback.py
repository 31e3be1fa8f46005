"""Showing events one at a time, after the rules have already settled them."""

from collections import deque
from collections.abc import Callable, Iterable

from game.engine import events
from game.engine.frames import Happening
from game.engine.state import State
from game.geometry.plane import Point, length, point_at

_INCHES_A_SECOND = 9.0
_LONGEST_MOVE = 1.6  # Seconds.
_LETTERS_A_SECOND = 36
_SECONDS: dict[type[events.Event], float] = {
    events.TurnBegan: 0.9,
    events.Fired: 0.7,
    events.Casualties: 0.8,
    events.Reacted: 0.8,
    events.Destroyed: 0.6,
    events.Scored: 0.7,
    events.Lapsed: 0.8,
    events.ReactionFailed: 0.6,
    events.Note: 0.25,
}


def _duration(event: events.Event) -> float:
    if isinstance(event, events.Moved):
        inches = max(map(length, event.paths), default=0) * (event.end - event.start)
        return min(inches / _INCHES_A_SECOND, _LONGEST_MOVE)
    if isinstance(event, events.Rolled):
        return max(1.0, len(event.text) / _LETTERS_A_SECOND)
    is_silent = isinstance(event, events.Scored) and not event.text
    return 0 if is_silent else _SECONDS.get(type(event), 0)


class Playback:
    def __init__(self) -> None:
        self._queue: deque[Happening] = deque()
        self._elapsed = 0.0
        self._has_begun = False
        self.on_begin: Callable[[Happening], object] = lambda _: None
        """Told of each happening as it comes on show, and not of those that are skipped."""

    def __len__(self) -> int:
        return len(self._queue)

    def extend(self, happenings: Iterable[Happening]) -> None:
        self._queue.extend(happenings)

    def skip(self) -> None:
        self._queue.clear()
        self._elapsed, self._has_begun = 0.0, False

    def update(self, seconds: float, speed: float = 1.0) -> None:
        """A speed of 0 skips the animations."""
        if not speed:
            self.skip()
        self._elapsed += seconds * speed
        while self._queue:
            if not self._has_begun:
                self.on_begin(self._queue[0])
            needed = _duration(self._queue[0].event)
            self._has_begun = self._elapsed < needed
            if self._has_begun:
                return
            self._elapsed -= needed
            self._queue.popleft()
        self._elapsed = 0.0

    @property
    def event(self) -> events.Event | None:
        return self._queue[0].event if self._queue else None

    @property
    def state(self) -> State | None:
        return self._queue[0].state if self._queue else None

    @property
    def progress(self) -> float:
        """How much of the present event has been shown, from 0 to 1."""
        needed = _duration(self.event) if self.event else 0
        share = min(self._elapsed / needed, 1) if needed else 1.0
        # Models gather speed and slow down.
        return share * share * (3 - 2 * share) if isinstance(self.event, events.Moved) else share

    def positions(self) -> dict[tuple[str, int], Point]:
        """Where models that are on the move are to be drawn, by unit and model number."""
        event = self.event
        if not isinstance(event, events.Moved):
            return {}
        fraction = event.start + (event.end - event.start) * self.progress
        moving = zip(event.models, event.paths, strict=True)
        return {(event.unit, number): point_at(path, fraction) for number, path in moving}
