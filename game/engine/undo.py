"""When a decision can no longer be taken back: once it has taught its player something."""

from collections.abc import Callable, Sequence

from game.engine.answers import Faces, Pass, Pick, Place, React
from game.engine.events import Moved, Scored, Sighted
from game.engine.history import Entry
from game.engine.mission_events import EventHappened
from game.engine.sides import Side
from game.engine.state import State

IsAutomatic = Callable[[Entry], bool]
"""Whether an answer was given by a standing order that both players know, and so tells nothing."""


def none_is_automatic(entry: Entry) -> bool:
    return False


def barrier(
    side: Side, then: State, since: Sequence[Entry], now: State, is_automatic: IsAutomatic
) -> str | None:
    """Why a side may not, by itself, go back to a state at which it was asked."""
    if then.unknown_enemies(side):
        # One reason for all, since the true one may be a secret.
        is_barred = any(_is_telling(each, side) for each in since)
        # Once the frames that were waiting have run, an unseen unit may have had its turn.
        waiting = then.stack[1:]
        is_barred |= now.stack[len(now.stack) - len(waiting) :] != waiting
        return "Undo stops here: something may have been learned (F9)." if is_barred else None
    for entry in reversed(since):
        if isinstance(entry.answer, Faces):
            return "Undo stops here: dice have been rolled."
        happened = (each for each in entry.events if isinstance(each, EventHappened))
        if any(each.side is side or not each.secret for each in happened):
            return "Undo stops here: an event has happened (M1)."
        if entry.is_decision and entry.side is not side and not is_automatic(entry):
            return f"Undo stops here: {side.other.label} made a decision since."
    return None


def _is_telling(entry: Entry, side: Side) -> bool:
    """Whether a side may have learned from an entry. Finding a place empty is learning too (F9)."""
    for event in entry.events:
        if not (event.unit or event.secret):  # Play has passed on, as when a die is drawn.
            return True
        if isinstance(event, Moved | Scored) or (isinstance(event, Sighted) and event.side is side):
            return True
    if entry.answer is None or isinstance(entry.answer, Pass):
        return False
    is_set_up = isinstance(entry.answer, Place) and not entry.state.turn
    return entry.side is not side or not (is_set_up or isinstance(entry.answer, Pick | React))
