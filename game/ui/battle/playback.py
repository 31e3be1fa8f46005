"""Showing events one at a time, after the rules have already settled them."""

from collections import deque
from collections.abc import Callable, Iterable

from game.engine import events
from game.engine.frames import Happening
from game.engine.state import State
from game.engine.units import Unit
from game.ui.battle.motion import Motion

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
    events.BlastLanded: 0.7,
    events.SmokeLaid: 1.2,
    events.SmokeLifted: 0.8,
    events.AbilityUsed: 0.6,
    events.Note: 0.25,
}


def _seconds_for(event: events.Event) -> float:
    if isinstance(event, events.Rolled):
        return max(1.0, len(event.text) / _LETTERS_A_SECOND)
    is_silent = isinstance(event, events.Scored) and not event.text
    return 0 if is_silent else _SECONDS.get(type(event), 0)


class Playback:
    def __init__(self) -> None:
        self._queue: deque[Happening] = deque()
        self._elapsed = 0.0
        self._has_begun = False
        self._before: State | None = None
        """The position before the present event, from which a model begins to turn."""
        self._motion: tuple[Happening, Motion] | None = None
        self.on_begin: Callable[[Happening], object] = lambda _: None
        """Told of each happening as it comes on show, and not of those that are skipped."""

    def __len__(self) -> int:
        return len(self._queue)

    def extend(self, happenings: Iterable[Happening], before: State | None = None) -> None:
        if not self._queue:
            self._before = before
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
            needed = self._duration
            self._has_begun = self._elapsed < needed
            if self._has_begun:
                return
            self._elapsed -= needed
            self._before = self._queue.popleft().state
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
        if motion := self._present_motion:
            return motion.travelled(self._elapsed)
        return min(self._elapsed / self._duration, 1) if self._duration else 1.0

    def moving(self) -> dict[str, Unit]:
        """The unit that is on the move, as it is to be drawn, by its id."""
        unit = self._present_motion.unit_at(self._elapsed) if self._present_motion else None
        return {unit.id: unit} if unit else {}

    @property
    def _duration(self) -> float:
        if motion := self._present_motion:
            return motion.duration
        return _seconds_for(self.event) if self.event else 0

    @property
    def _present_motion(self) -> Motion | None:
        if not isinstance(event := self.event, events.Moved):
            return None
        happening = self._queue[0]
        if not self._motion or self._motion[0] is not happening:
            before = self._before.unit(event.unit) if self._before else None
            self._motion = happening, Motion(event, happening.state.unit(event.unit), before)
        return self._motion[1]
