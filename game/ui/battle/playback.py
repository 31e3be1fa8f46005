"""Showing events one at a time, after the rules have already settled them."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from game.engine import events, mission_events
from game.engine.frames import Happening
from game.engine.state import State
from game.engine.units import Unit
from game.ui.battle.motion import Motion
from game.ui.battle.notices import Notices
from game.ui.board.mission_effects import is_mission_news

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
    events.Revealed: 1.1,
    events.Sighted: 0.7,
    events.LostSight: 0.5,
    mission_events.Message: 1.5,
    mission_events.TerrainChanged: 1.6,
    mission_events.RuleChanged: 1.6,
    mission_events.ExtraTurn: 1.6,
}
_NEWS_SECONDS = 1.0
_TO_BE_READ = mission_events.Message, mission_events.EventLooped
_NOT_TO_BE_MISSED = (
    *_TO_BE_READ,
    mission_events.TerrainChanged,
    mission_events.RuleChanged,
    mission_events.ExtraTurn,
)
_SIGHTINGS = events.Revealed, events.Sighted, events.LostSight
_SIGHT_STEP = 0.2  # Seconds between the points of a move from which sight is worked out.


def _seconds_for(happening: Happening) -> float:
    if is_mission_news(*happening):
        return max(_SECONDS.get(type(happening.event), 0), _NEWS_SECONDS)
    event = happening.event
    if isinstance(event, events.Rolled):
        return max(1.0, len(event.text) / _LETTERS_A_SECOND)
    is_silent = isinstance(event, events.Scored) and not event.text
    return 0 if is_silent else _SECONDS.get(type(event), 0)


def _undoes(event: events.Event, earlier: events.Event) -> bool:
    """Whether a unit that was found is lost again, or the other way round."""
    is_lost, was_lost = (isinstance(each, events.LostSight) for each in (event, earlier))
    return event.unit == earlier.unit and is_lost != was_lost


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
        self.notices = Notices()
        """Each message from its moment on, and whatever important was skipped."""

    def __len__(self) -> int:
        return len(self._queue)

    def extend(self, happenings: Iterable[Happening], before: State | None = None) -> None:
        if not self._queue:
            self._before = before
        self._queue.extend(happenings)

    def skip(self) -> None:
        for event, _ in islice(self._queue, self._has_begun, None):
            if isinstance(event, _NOT_TO_BE_MISSED):
                self.notices.post(event)
        self._queue.clear()
        self._elapsed, self._has_begun = 0.0, False

    def clear(self) -> None:
        """Forget all, because another position or another player's view is to be shown."""
        self.skip()
        self.notices.clear()

    def update(self, seconds: float, speed: float = 1.0) -> None:
        """A speed of 0 skips the animations."""
        self.notices.update(seconds)
        if not speed:
            self.skip()
        self._elapsed += seconds * speed
        while self._queue:
            if not self._has_begun:
                self.on_begin(chief := self._chief)
                if isinstance(chief.event, _TO_BE_READ):
                    self.notices.post(chief.event)
            needed = self._duration
            self._has_begun = self._elapsed < needed
            if self._has_begun:
                return
            self._elapsed -= needed
            for _ in self._on_show:
                self._before = self._queue.popleft().state
        self._elapsed = 0.0

    @property
    def event(self) -> events.Event | None:
        return self._chief.event if self._queue else None

    @property
    def state(self) -> State | None:
        return self._on_show[-1].state if self._queue else None

    @property
    def sightings(self) -> list[events.Event]:
        """The events on show that are about who is known (F3, F4)."""
        return [event for event, _ in self._on_show if isinstance(event, _SIGHTINGS)]

    @property
    def progress(self) -> float:
        """How much of the present event has been shown, from 0 to 1."""
        if motion := self._present_motion:
            return motion.travelled(self._elapsed)
        return min(self._elapsed / self._duration, 1) if self._duration else 1.0

    def moving(self) -> dict[str, Unit]:
        """The unit that is on the move, as it is to be drawn, by its id."""
        return self._moving_at(self._elapsed)

    def looking(self) -> dict[str, Unit]:
        """The same, in coarse steps and a little ahead, because its sight takes time to find."""
        seconds = (self._elapsed // _SIGHT_STEP + 1) * _SIGHT_STEP
        return self._moving_at(seconds) if seconds < self._duration else {}

    def opacities(self) -> dict[str, float]:
        """Of the units that are fading into or out of sight, by their ids."""
        if not (self.state and (units := {each.unit for each in self.sightings})):
            return {}
        now = units.intersection(each.id for each in self.state.on_table())
        was = {each.id for each in self._before.on_table()} & units if self._before else now
        coming, going = min(2 * self.progress, 1), 1 - self.progress
        return dict.fromkeys(now - was, coming) | dict.fromkeys(was - now, going)

    def _moving_at(self, seconds: float) -> dict[str, Unit]:
        unit = self._present_motion.unit_at(seconds) if self._present_motion else None
        return {unit.id: unit} if unit else {}

    @property
    def _on_show(self) -> list[Happening]:
        """One happening, or a whole run of sightings, which would be slow to show in turn."""
        run: list[Happening] = []
        for each in takewhile(lambda each: isinstance(each.event, _SIGHTINGS), self._queue):
            if any(_undoes(each.event, earlier.event) for earlier in run):
                break
            run.append(each)
        return run or [*islice(self._queue, 1)]

    @property
    def _chief(self) -> Happening:
        """Of those on show, the one that sets the time, the words and the sound."""
        return max(self._on_show, key=_seconds_for)

    @property
    def _duration(self) -> float:
        if motion := self._present_motion:
            return motion.duration
        return _seconds_for(self._chief) if self._queue else 0

    @property
    def _present_motion(self) -> Motion | None:
        if not isinstance(event := self.event, events.Moved):
            return None
        happening = self._queue[0]
        if not self._motion or self._motion[0] is not happening:
            before = self._before.unit(event.unit) if self._before else None
            unit, freezes = (
                happening.state.unit(event.unit),
                happening.state.has_fog and event.end < 1,
            )
            self._motion = happening, Motion(event, unit, before, freezes)
        return self._motion[1]
