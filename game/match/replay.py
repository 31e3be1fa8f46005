"""A game's history as a stop wherever a player had to decide. Watching it runs no rules."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, NoReturn

from game.engine import events
from game.engine.answers import Answer, Unseen
from game.engine.controller import Game
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.history import Entry
from game.engine.observation import Observation, with_new_secrets
from game.engine.position import Position, question_at
from game.engine.questions import Question
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.match.save_format.checks import STATE_ERRORS
from game.rules.fog.spotting import is_exposed

PARTIAL = "this save recorded only moves, shots and casualties"
_GONE = Whereabouts.DESTROYED, Whereabouts.LEFT


class Stop(NamedTuple):
    state: State
    played: int
    """How many entries of the history came before it."""
    happenings: tuple[Happening, ...]
    """What led here from the stop before."""
    is_partial: bool = False
    """It has no tokens and no stack, so it can be watched but not played."""


@dataclass(frozen=True)
class _Answered(Question):
    """A question as the history records it."""

    def check(self, answer: Answer) -> NoReturn:
        raise IllegalAnswerError("a replay cannot be changed; play on from it instead")

    def any_answer(self, random: Random) -> NoReturn:
        raise IllegalAnswerError("a replay cannot be changed; play on from it instead")


class Replay:
    """The first stop is the start, and the last is the game as it stands."""

    def __init__(self, seen: Observation) -> None:
        self.seen = seen
        self.stops = list(_stops(seen))

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    @property
    def caveat(self) -> str:
        """What to tell the user if some stops are partial."""
        turn = next((stop.state.turn for stop in self.stops if stop.is_partial), None)
        if turn is None:
            return ""
        return f"From {turn_name(turn).lower()} on, {PARTIAL}. Tokens are in the log alone."

    def marks(self, *kinds: type[events.Event]) -> list[tuple[int, events.Event]]:
        """Each event of some kinds, with the stop that it leads to."""
        return [
            (index, event)
            for index, stop in enumerate(self.stops)
            for event, _ in stop.happenings
            if isinstance(event, kinds)
        ]

    def is_unwitnessed(self, index: int) -> bool:
        """Whether a stop, in one side's replay, only repeats the one before (F6)."""
        stop = self.stops[index]
        following = self.seen.history[stop.played : stop.played + 1]
        return not stop.happenings and any(isinstance(each.answer, Unseen) for each in following)

    def seen_at(self, index: int) -> Observation:
        """The game as it stood at a stop, to look at."""
        history, stop, position = self.seen.history, self.stops[index], self.seen.position
        if stop.played < len(history):
            entry = history[stop.played]
            position = Position(stop.state, _Answered(entry.side or Side.RED, entry.prompt, ""))
        return evolve(self.seen, position=position, history=history[: stop.played])

    def position_at(self, index: int) -> Position | None:
        """A stop with its real question, if today's rules allow the answer that was given."""
        history, stop = self.seen.history, self.stops[index]
        if stop.played == len(history):
            return self.seen.position
        with suppress(*STATE_ERRORS):
            if (position := position_of(stop.state)) and (answer := history[stop.played].answer):
                position.check(answer)
                return position
        return None

    def play_on(self, index: int, seed: int | None = None) -> Game:
        """A new game from a stop. It has its own dice, because the old ones have been seen.

        Whatever secrets the replay does not hold are drawn afresh, since its end will show them.
        """
        seen = self.seen_at(index)
        state, is_whole = seen.state, self.seen.state.result or not seen.state.has_fog
        if is_whole:
            state = with_new_secrets(seen.ruleset, state)
        else:  # One side's history cannot be the new game's, which both will observe.
            state = playable_from_view(seen.ruleset, state, seen.side)
            seen = evolve(seen, start=state, history=())
        game = Game.from_observation(seen, seed)
        mark = events.Note("A new game began here, from a replay, with fresh dice")
        game.history += (Entry.of_mark(mark, state),)
        game.resume_from(state)
        return game


def playable_from_view(ruleset: Ruleset, state: State, side: Side | None) -> State:
    """From a side's view, or a spectator's. The rest is drawn afresh as a game begins there."""
    if side and state.rules.fog and not state.result:
        # A side's view counts all its own units as in sight, but the enemy must not find them so.
        present = (u for u in state.units if u.side is side and u.whereabouts not in _GONE)
        unseen = {unit.id for unit in present if not is_exposed(state, unit)}
        state = evolve(state, in_sight=tuple(u for u in state.in_sight if u not in unseen))
    return with_new_secrets(ruleset, state)


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def position_of(state: State) -> Position | None:
    """A recorded state with its question, unless today's rules ask nothing there."""
    with suppress(*STATE_ERRORS):
        if state.stack and (question := question_at(state)):
            return Position(state, question)
    return None


def _stops(seen: Observation) -> Iterator[Stop]:
    pending: tuple[Happening, ...] = ()
    for played, entry in enumerate(seen.history):
        if entry.answer and played and (entry.is_decision or played == 1):
            previous = seen.history[played - 1]
            yield Stop(previous.state, played, pending, previous.is_partial)
            pending = ()
        pending += entry.happenings
    yield Stop(seen.state, len(seen.history), pending)
