"""What one side knows of a game (G17). This file alone decides what is kept from it.

Bots, doctrines, the coach, the API, the window and exports are given an `Observation` in place of
the game. No reference leads from one to the true state or to the dice.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from game.engine.answers import Faces
from game.engine.events import Event
from game.engine.frames import Happening
from game.engine.history import Entry, History, shared_length
from game.engine.position import Position
from game.engine.questions import Question
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State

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
        self._latest: tuple[Observation, Observation] | None = None
        """The last game that it was given, and what it made of it."""

    def observe(self, truth: Observation) -> Observation:
        """`truth` is the game with nothing hidden. An unchanged game gives the same object."""
        if self._latest:
            before, seen = self._latest
            if before.position is truth.position and before.history is truth.history:
                return seen
        seen = evolve(truth, side=self._side) if truth.state.result else self._redact(truth)
        self._latest = truth, seen
        return seen

    def _redact(self, truth: Observation) -> Observation:
        side, ruleset, history = self._side, truth.ruleset, truth.history
        known = shared_length(self._true, history)
        new = tuple(_redacted(ruleset, entry, side) for entry in history[known:])
        self._true, self._redacted = history, self._redacted[:known] + new
        start, position = truth.start.seen_by(side), truth.position.seen_by(side)
        return Observation(ruleset, side, start, position, self._redacted)


def witnessed(happenings: Iterable[Happening], side: Side | None) -> list[Happening]:
    """The events that a side, or a spectator, saw, each with the state as it knew it."""
    return [
        Happening(event, state.seen_by(side))
        for event, state in happenings
        if not event.secret or (side and event.side is side)
    ]


def with_new_secrets(ruleset: Ruleset, known: State) -> State:
    """An observed state to play on from. It first draws afresh the secrets that it lacks."""
    draws = ruleset.secret_draws(known) if known.stack else ()
    return evolve(known, stack=(*draws, *known.stack))


def _redacted(ruleset: Ruleset, entry: Entry, side: Side | None) -> Entry:
    happenings, answer = tuple(witnessed(entry.happenings, side)), entry.answer
    if len(happenings) < len(entry.happenings):
        # The unseen events would follow from it.
        answer = UNSEEN_ROLL if isinstance(answer, Faces) else None
    elif answer and entry.side is not side:
        answer = ruleset.announced(answer)
    seen = evolve(entry, answer=answer, happenings=happenings, state=entry.state.seen_by(side))
    return entry if seen == entry else seen  # Shared, to save memory.
