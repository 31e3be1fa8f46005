"""When a window that has been passed may be opened again: only while nothing has been learned.

So a player cannot see where a unit went, or that it stayed, and then steal the initiative from it.
"""

from game.engine.answers import Pass
from game.engine.controller import Game
from game.engine.events import AbilityUsed, Aside, Event, Fired, Moved, Offered
from game.engine.identity_cache import identity_cache
from game.engine.position import Position, question_at
from game.engine.questions import Question, Roll, Window
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import length


def can_reopen(game: Game, side: Side) -> bool:
    """Whether the game's last decision was this side's pass, and has taught it nothing.

    With fog it never is, since even the refusal could tell of an unknown unit (F9).
    """
    history = game.history
    at = next((at for at in reversed(range(len(history))) if history[at].is_decision), 0)
    entry, since = history[at], history[at + 1 :]
    if not (entry.side is side and isinstance(entry.answer, Pass)) or game.state.has_fog:
        return False
    if game.undo_refusal(side) or (since and game.practice):
        return False
    window = _asked_at(history[at - 1].state)
    after = Position(game.state, game.question, entry.happenings)
    return isinstance(window, Window) and _is_as_shown(window, after)


def moves_on_in_view(view: Position) -> bool:
    """Whether passing would only let a move go on, so that the window could be opened again."""
    window = view.question
    if not (isinstance(window, Window) and _moves(window)) or _has_surprises(view.state):
        return False
    after = view.after(Pass())
    return _is_as_shown(window, after) and not isinstance(after.question, Roll)


@identity_cache
def _asked_at(state: State) -> Question | None:
    return question_at(state)


def _is_as_shown(window: Window, after: Position) -> bool:
    """Whether all that has followed a pass could be seen from its window."""
    if not (after.question and all(_was_foreseen(event) for event, _ in after.happenings)):
        return False
    is_still_to_act = isinstance(after.question, Roll) or after.question.unit == window.unit
    return _moves(window) or is_still_to_act


def _was_foreseen(event: Event) -> bool:
    """A window shows a move's whole path, but no turn at its end (A6)."""
    if isinstance(event, Moved):
        return not event.facings
    return isinstance(event, Offered | Aside | Fired | AbilityUsed)


def _moves(window: Window) -> bool:
    return any(map(length, window.paths))


def _has_surprises(state: State) -> bool:
    return state.has_fog or bool(state.mission.events)
