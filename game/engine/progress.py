"""How far a mission has got: its events, its tasks, and the goals that have been scored (M1-M5)."""

from itertools import starmap

from pydantic import NonNegativeInt

from game.engine.mission_events import PieceChange
from game.engine.records import evolve, record
from game.engine.sides import BySide, Side


@record
class Occurrence:
    """An event that has happened."""

    event: str
    turn: NonNegativeInt
    known_to: Side | None = None
    """The only side that witnessed it, if the other did not (F2)."""


@record
class Work:
    """One action that was spent on a task."""

    task: str
    side: Side
    is_seen: bool = True
    """By the enemy (F2)."""


@record
class DoneTask:
    task: str
    side: Side
    unit: str = ""
    """The one that finished it. Under fog only the referee knows."""


@record
class Cause:
    """One of an event's conditions, as it holds for one unit or for none."""

    event: NonNegativeInt
    """Its place in the mission's `events`."""
    trigger: NonNegativeInt | None
    """Its place among the event's `after` conditions; None for all the others together."""
    unit: str = ""


@record
class Triggers:
    """What the referee remembers of events that may yet happen. No side knows it."""

    holding: tuple[Cause, ...] = ()
    """Those that held when they were last tried. One counts again only after it has failed."""
    met: tuple[Cause, ...] = ()
    """The `after` conditions that have ever held."""
    due: tuple[Cause, ...] = ()
    """What has set events off that have yet to happen."""
    spent: tuple[NonNegativeInt, ...] = ()
    """The events that are not tried again."""
    chain: tuple[Cause, ...] = ()
    """What has set events off since the last time that none was due (M2)."""


@record
class Progress:
    happened: tuple[Occurrence, ...] = ()
    work: tuple[Work, ...] = ()
    done: tuple[DoneTask, ...] = ()
    scored: BySide[tuple[NonNegativeInt, ...]] = BySide((), ())
    """A goal's place in its side's `goals`, for each time that it has been scored."""
    changes: tuple[tuple[str, PieceChange], ...] = ()
    """Each that has ever been made to a named piece."""
    triggers: Triggers = Triggers()

    def has_happened(self, event: str) -> bool:
        return any(each.event == event for each in self.happened)

    def with_event(self, new: Occurrence) -> "Progress":
        """Only the first time is kept, as each side knows it."""
        is_old = any(evolve(each, turn=new.turn) == new for each in self.happened)
        return self if is_old else evolve(self, happened=(*self.happened, new))

    def done_by(self, task: str) -> Side | None:
        return next((each.side for each in self.done if each.task == task), None)

    def seen_by(self, side: Side | None) -> "Progress":
        """A side is not told what the enemy witnessed, which would show who is known (F2)."""
        if self is NO_PROGRESS:
            return self
        known = (each for each in reversed(self.happened) if each.known_to in (None, side))
        first_turns = sorted({each.event: each.turn for each in known}.items())
        work = (Work(w.task, w.side) for w in self.work if w.side is side or w.is_seen)
        happened = tuple(starmap(Occurrence, first_turns))
        done = tuple(DoneTask(each.task, each.side) for each in self.done)
        return evolve(self, happened=happened, work=tuple(work), done=done, triggers=Triggers())


NO_PROGRESS = Progress()
