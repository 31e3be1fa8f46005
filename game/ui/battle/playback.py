"""Showing events in order, after the rules have already settled them.

Nothing is told before it is shown: the panels read `state`, `untold` and `caption`, which wait for
the table. An event's last sparks and words may linger while the next is shown.
"""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from game.engine import events, mission_events
from game.engine.events import Event, Fired, Moved, Rolled
from game.engine.frames import Happening
from game.engine.narration import MomentKind
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.narration import Narrator
from game.ui.battle.motion import Motion
from game.ui.battle.notices import Notices
from game.ui.battle.pacing import time_shot, timing_of
from game.ui.board.cue import Cue, Timing

_TO_BE_READ = mission_events.Message, mission_events.EventLooped
_NOT_TO_BE_MISSED = (
    *_TO_BE_READ,
    mission_events.TerrainChanged,
    mission_events.RuleChanged,
    mission_events.ExtraTurn,
)
_SIGHTINGS = events.Revealed, events.Sighted, events.LostSight
_WITHIN_A_VOLLEY = events.AbilityUsed, events.Aside, events.BlastLanded
_SIGHT_STEP = 0.2  # Seconds between the points of a move from which sight is worked out.
_AFTER_A_MOVE = 1.1  # Seconds in which its dust settles.


def _undoes(event: Event, earlier: Event) -> bool:
    """Whether a unit that was found is lost again, or the other way round."""
    is_lost, was_lost = (isinstance(each, events.LostSight) for each in (event, earlier))
    return event.unit == earlier.unit and is_lost != was_lost


def _is_of_an_attack(roll: Rolled) -> bool:
    """It is between two units, of which the viewer may know only one, and is no contest."""
    return bool(roll.target or roll.text.startswith("Roll to ")) and not roll.rollers


class Playback:
    def __init__(self, narrator: Narrator | None = None) -> None:
        self.narrator = narrator or Narrator()
        self._queue: deque[Happening] = deque()
        self._present: Cue | None = None
        self._motion: Motion | None = None
        self._has_begun = False
        self._before: State | None = None
        """The position before the present event."""
        self._volley: tuple[Event, ...] = ()
        self._last_told: Event | None = None
        self.lingering: list[Cue] = []
        """Events that are over and told, but have yet to fade."""
        self.is_off = False
        """Whether animations are switched off."""
        self.on_begin: Callable[[Cue], object] = lambda _: None
        """Told of each event as it comes on show, and not of those that are skipped."""
        self.on_told: Callable[[Cue], object] = lambda _: None
        """Likewise, as its result is shown, if that is later."""
        self.notices = Notices()
        """Each message from its moment on, and whatever important was skipped."""

    def __len__(self) -> int:
        return len(self._queue)

    def extend(self, happenings: Iterable[Happening], before: State | None = None) -> None:
        if not self._queue:
            self._before, self._last_told = before, None
        self._queue.extend(happenings)

    def skip(self) -> None:
        for event, _ in islice(self._queue, self._has_begun, None):
            if isinstance(event, _NOT_TO_BE_MISSED):
                self.notices.post(event)
        self._queue.clear()
        self._present, self._has_begun, self._volley, self.lingering = None, False, (), []

    def clear(self) -> None:
        """Forget all, because another position or another player's view is to be shown."""
        self.skip()
        self.notices.clear()

    def update(self, seconds: float, speed: float = 1.0) -> None:
        """A speed of 0 skips the animations."""
        self.notices.update(seconds)
        self.is_off = not speed
        if self.is_off:
            self.skip()
        seconds *= speed
        for each in self.lingering:
            each.age += seconds
        while cue := self.cue:
            if not self._has_begun:
                self.on_begin(cue)
                if isinstance(cue.event, _TO_BE_READ):
                    self.notices.post(cue.event)
            was_told = cue.is_told
            cue.age += seconds
            if cue.is_told and not was_told:
                self.on_told(cue)
            self._has_begun = cue.age < cue.timing.hold
            if self._has_begun:
                break
            seconds = cue.age - cue.timing.hold
            self._finish(cue)
        self.lingering = [each for each in self.lingering if each.age < each.seconds]

    @property
    def is_busy(self) -> bool:
        """Whether anything at all is still changing, though it may hold nothing up."""
        return bool(self._queue or self.lingering or self.notices)

    @property
    def cue(self) -> Cue | None:
        """The present event."""
        if self._queue and not self._present:
            self._present = self._next_cue()
        return self._present

    @property
    def cues(self) -> list[Cue]:
        """All that are to be drawn, the oldest first."""
        return [*self.lingering, *filter(None, [self.cue])]

    @property
    def event(self) -> Event | None:
        """For drawing. Its words and its side may give away dice that are still rolling."""
        return cue.event if (cue := self.cue) else None

    @property
    def state(self) -> State | None:
        """The position as far as it has been shown."""
        return (cue.after if cue.is_told else cue.before) if (cue := self.cue) else None

    @property
    def untold(self) -> int:
        """How many of the latest events the table has yet to show."""
        is_told = (cue := self.cue) and cue.is_told
        return len(self._queue) - (len(self._on_show) if is_told else 0)

    @property
    def caption(self) -> tuple[str, Side | None]:
        """What may be said of the present event, and whose it is."""
        if not (cue := self.cue):
            return "", None
        event = cue.event
        if isinstance(event, Moved) and event.unit:
            return f"{cue.after.unit(event.unit).name}: on the move", event.side
        if cue.is_told and event.text:
            return event.text, event.side
        if cue.moment and cue.moment.kind is MomentKind.DRAW:
            return "A die is drawn from the bag…", None
        if last := self._last_told:
            return last.text, last.side
        return "The dice are rolling…" * isinstance(event, Rolled), None

    @property
    def sightings(self) -> list[Event]:
        """The events on show that are about who is known (F3, F4)."""
        return [event for event, _ in self._on_show if isinstance(event, _SIGHTINGS)]

    @property
    def progress(self) -> float:
        """How much of the present event's own time has passed, or of a move's stretch, 0 to 1."""
        if not (cue := self.cue):
            return 1.0
        if self._motion:
            return self._motion.travelled(cue.age)
        return min(cue.age / cue.timing.hold, 1) if cue.timing.hold else 1.0

    def moving(self) -> dict[str, Unit]:
        """The unit that is on the move, as it is to be drawn, by its id."""
        return self._moving_at(cue.age) if (cue := self.cue) else {}

    def looking(self) -> dict[str, Unit]:
        """The same, in coarse steps and a little ahead, because its sight takes time to find."""
        if not (cue := self.cue):
            return {}
        return self._moving_at(min((cue.age // _SIGHT_STEP + 1) * _SIGHT_STEP, cue.timing.hold))

    def opacities(self) -> dict[str, float]:
        """Of the units that are fading into or out of sight, by their ids."""
        if not ((cue := self.cue) and (units := {each.unit for each in self.sightings})):
            return {}
        now, was = ({u.id for u in each.on_table()} & units for each in (cue.after, cue.before))
        coming, going = min(2 * self.progress, 1), 1 - self.progress
        return dict.fromkeys(now - was, coming) | dict.fromkeys(was - now, going)

    def _moving_at(self, seconds: float) -> dict[str, Unit]:
        unit = self._motion.unit_at(seconds) if self._motion else None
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

    def _next_cue(self) -> Cue:
        """Of a run of sightings, the longest sets the time, the words and the sound."""
        on_show, narrator = self._on_show, self.narrator
        chief = max(on_show, key=lambda each: timing_of(narrator, each))
        event, after = chief.event, on_show[-1].state
        cue = Cue(event, self._before or after, after, timing_of(narrator, chief))
        cue.moment, self._motion = narrator.moment(event, after), None
        if isinstance(event, Moved):
            was, freezes = cue.before.unit(event.unit), after.has_fog and event.end < 1
            self._motion = Motion(event, after.unit(event.unit), was, freezes)
            seconds = self._motion.duration
            cue.timing = Timing(seconds, seconds, seconds + _AFTER_A_MOVE)
            cue.before = cue.before if was.on_table else after
        elif isinstance(event, Fired):
            cue.timing, cue.volley = time_shot(narrator, event, chief, islice(self._queue, 1, None))
        elif isinstance(event, Rolled) and _is_of_an_attack(event):
            cue.earlier, shot = self._volley, next(iter(self._volley), None)
            if isinstance(shot, Fired) and event.side is not shot.side:
                cue.defence = narrator.defence(event)
        return cue

    def _finish(self, cue: Cue) -> None:
        for _ in self._on_show:
            self._queue.popleft()
        event = cue.event
        if isinstance(event, Fired):
            self._volley = (event,)
        elif isinstance(event, Rolled) and _is_of_an_attack(event):
            self._volley += (event,)
        elif not isinstance(event, _WITHIN_A_VOLLEY):
            self._volley = ()
        self._last_told = event if event.text and cue.timing.hold else self._last_told
        self._before, self._present, self._motion = cue.after, None, None
        self.lingering.append(cue)
