"""What one side knows of a game (G17, F2).

`redaction.py` decides what it knows of a state, and `witnessing.py` of an event.

Bots, doctrines, the coach, the API, the window and exports are given an `Observation` in place of
the game. No reference leads from one to the true state or to the dice.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from game.engine.answers import Faces, Pass, Pick, React, Unseen
from game.engine.events import Event, Rolled
from game.engine.history import Entry, History, shared_length
from game.engine.mission_events import EventHappened, Message
from game.engine.position import Position
from game.engine.questions import Question
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.engine.witnessing import witnessed

UNSEEN_ROLL = Faces(())
"""Stands in a history for dice that were rolled in secret."""


@dataclass(frozen=True, eq=False)
class Observation:
    """A game as one side, or a spectator, knows it. A game that is over has no secrets."""

    ruleset: Ruleset
    side: Side | None
    """None for a spectator, who knows only what both sides do."""
    start: State
    position: Position
    history: History

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def question(self) -> Question | None:
        """What must be answered next, by either side, or None when the game is over."""
        return self.position.question

    def events(self) -> Iterator[Event]:
        return (event for entry in self.history for event, _ in entry.happenings)


class Observer:
    """Makes one side's observations as a game goes on, and redacts each entry only once."""

    def __init__(self, side: Side | None) -> None:
        self._side = side
        self._true: History = ()
        self._redacted: History = ()
        self._ends: tuple[tuple[int, Entry], ...] = ()
        """After each true entry, the length of the redacted history and its last entry."""
        self._latest: tuple[Observation, Observation] | None = None
        """The last game that it was given, and what it made of it."""

    def observe(self, truth: Observation) -> Observation:
        """`truth` is the game with nothing hidden. An unchanged game gives the same object."""
        if self._latest:
            before, seen = self._latest
            if before.position is truth.position and before.history is truth.history:
                return seen
        seen = evolve(truth, side=self._side) if truth.state.result else self.redact(truth)
        self._latest = truth, seen
        return seen

    def redact(self, truth: Observation) -> Observation:
        """What the side has known, even of a game that is over."""
        side, ruleset, history = self._side, truth.ruleset, truth.history
        ends = list(self._ends[: shared_length(self._true, history)])
        seen = (*self._redacted[: ends[-1][0] - 1], ends[-1][1]) if ends else ()
        for index, entry in enumerate(history[len(ends) :], len(ends)):
            if entry.state.has_fog:
                before = history[index - 1].state if index else truth.start
                seen = _joined(seen, entry, side, before)
            else:
                seen += (_redacted(ruleset, entry, side),)
            ends.append((len(seen), seen[-1]))
        self._true, self._redacted, self._ends = history, seen, tuple(ends)
        start, position = truth.start.seen_by(side), truth.position.seen_by(side)
        return Observation(ruleset, side, start, position, self._redacted)


def with_new_secrets(ruleset: Ruleset, known: State) -> State:
    """An observed state to play on from. It first draws afresh the secrets that it lacks."""
    if not known.turn:  # Whatever is unknown has yet to be deployed.
        unknown = (each for each in known.units if each.whereabouts is Whereabouts.UNKNOWN)
        known = known.having(*(evolve(e, whereabouts=Whereabouts.WAITING) for e in unknown))
    if not known.stack:
        return known
    draws = [frame for each in known.monitors for frame in each.secret_draws(ruleset, known)]
    return evolve(known, stack=(*draws, *ruleset.secret_draws(known), *known.stack))


def _redacted(ruleset: Ruleset, entry: Entry, side: Side | None) -> Entry:
    happenings, answer = tuple(witnessed(entry.happenings, side)), entry.answer
    unseen = (each for each in entry.events if each.secret and not (side and each.side is side))
    if any(not isinstance(each, EventHappened | Message) for each in unseen):
        # The unseen events would follow from it. A word to one side makes no secret of it (M2).
        answer = UNSEEN_ROLL if isinstance(answer, Faces) else None
    elif answer and entry.side is not side:
        answer = ruleset.announced(answer)
    seen = evolve(entry, answer=answer, happenings=happenings, state=entry.state.seen_by(side))
    return entry if seen == entry else seen  # Shared, to save memory.


def _actor(entry: Entry, before: State) -> str:
    """The unit that an answer was for, unless the answer itself is a secret."""
    is_logged_in_secret = isinstance(entry.answer, Pick) and any(e.secret for e in entry.events[:1])
    if isinstance(entry.answer, Pass) or is_logged_in_secret:
        return ""
    named = (getattr(each, "unit", "") for each in (entry.answer, *before.stack[:1]))
    return next(filter(None, named), "")


def _shows_actor(seen: Entry, actor: str, side: Side | None, before: State) -> bool:
    """An unknown unit must show itself at once. It may be found later, as a turn ends."""
    if not actor:
        return False
    is_open = before.knows(side, actor) or isinstance(seen.answer, React)
    return any(each.unit == actor for each in (seen.events if is_open else seen.events[:1]))


def _joined(history: History, entry: Entry, side: Side | None, before: State) -> History:
    """An observed history with one more entry of a battle with fog.

    How many answers the enemy gave is a secret, so what followed most of them joins the entry
    before (F6).
    """
    happenings, answer = tuple(witnessed(entry.happenings, side)), entry.answer
    seen = evolve(entry, happenings=happenings, state=entry.state.seen_by(side))
    if not history or answer is None or (entry.is_decision and entry.side is side):
        return *history, seen
    if isinstance(answer, Faces):
        if roll := next((each for each in seen.events if isinstance(each, Rolled)), None):
            return *history, seen if roll.unit else evolve(seen, prompt="")
    elif _shows_actor(seen, _actor(entry, before), side, before):
        return *history, evolve(seen, answer=Unseen(), prompt="", reason="")
    last = history[-1]
    longer = evolve(last, happenings=last.happenings + happenings, state=seen.state)
    return history if longer == last else (*history[:-1], longer)
