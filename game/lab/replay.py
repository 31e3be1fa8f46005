"""A game played again from its history, with a stop wherever a player had to decide."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from game.engine import events
from game.engine.controller import Entry, Game
from game.engine.dice import DiceCup
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.position import Position
from game.engine.questions import Roll
from game.engine.state import State
from game.geometry.board import Board

_WORDS_ONLY = (events.Note, events.Aside, events.Offered)
_MISFITS = (IllegalAnswerError, LookupError, ValueError, AttributeError, StopIteration)
"""What a position can raise when its history was edited, or written under other rules."""


class Stop(NamedTuple):
    position: Position
    played: int
    """How many entries of the history came before it."""
    happenings: tuple[Happening, ...]
    """What led here from the stop before."""


class Replay:
    """The last stop is always the game as it stands, even when its history no longer replays."""

    def __init__(self, game: Game) -> None:
        self.game = game.copy()
        self.stops = list(_stops(game))
        self.fault = ""
        """What to tell the user when the last stop does not follow from the one before."""
        last = self.stops[-1] if self.stops else None
        if not last or last.played < len(game.history) or last.position.state != game.state:
            turn = last.position.state.turn if last else 0
            self.fault = (
                f"This history replays only as far as {turn_name(turn).lower()}: "
                "the rules or the save have changed since it was played. "
                "From there it skips to the saved position, and the log is whole."
            )
            self.stops.append(Stop(game.position, len(game.history), ()))

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    def marks(self, kind: type[events.Event]) -> list[tuple[int, events.Event]]:
        """Each event of a kind, with the stop that it leads to."""
        return [
            (index, event)
            for index, stop in enumerate(self.stops)
            for event, _ in stop.happenings
            if isinstance(event, kind)
        ]

    def game_at(self, index: int) -> Game:
        """The game as it stood at a stop, to look at."""
        game, stop = self.game, self.stops[index]
        return Game(game.ruleset, game.start, stop.position, game.cup, game.history[: stop.played])

    def play_on(self, index: int, seed: int) -> Game:
        """A new game from a stop. It has its own dice, because the old ones have been seen."""
        game = self.game_at(index)
        mark = events.Note("A new game began here, from a replay, with fresh dice")
        game.history += (Entry(None, None, (mark,)),)
        game.cup = DiceCup(seed)
        game.practice, game.rolls_dice = self.game.practice, self.game.rolls_dice
        game.roll()
        return game


def turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def _stops(game: Game) -> Iterator[Stop]:
    """As far as the history leads to what it says it led to."""
    if _table_of(game.start) != _table_of(game.state):
        return
    try:
        position = Game.begin(game.ruleset, game.start, 0, rolls_dice=False).position
        pending = position.happenings
        for played, entry in enumerate(game.history[1:], start=1):
            if entry.answer is None:
                pending += tuple(Happening(event, position.state) for event in entry.events)
                continue
            if not isinstance(position.question, Roll) or played == 1:  # The start is a stop.
                yield Stop(position, played, pending)
                pending = ()
            position = position.after(entry.answer)
            if _gist(event for event, _ in position.happenings) != _gist(entry.events):
                return
            pending += position.happenings
        yield Stop(position, len(game.history), pending)
    except _MISFITS:
        return


def _table_of(state: State[Any]) -> tuple[Board, list[str]]:
    return state.board, [unit.id for unit in state.units]


def _gist(happened: Iterable[events.Event]) -> list[tuple[object, ...]]:
    """What happened, without the wording, which a later version may change harmlessly."""
    return [
        (type(event), event.unit, event.wounds if isinstance(event, events.Casualties) else 0)
        for event in happened
        if not isinstance(event, _WORDS_ONLY)
    ]
