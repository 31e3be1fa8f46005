"""What may be made from an unfinished game without giving a secret away (G17)."""

from typing import Any, TypeVar

from game.engine.controller import Game
from game.engine.frames import Happening
from game.engine.history import Entry
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State

S = TypeVar("S", bound=State[Any])


def redacted(game: Game, side: Side | None = None) -> Game:
    """The game and its history as one side, or a spectator, may know them."""
    if game.state.result:
        return game.copy()
    history = tuple(_redacted(entry, side) for entry in game.history)
    start, position = game.start.seen_by(side), game.position.seen_by(side)
    known = Game(game.ruleset, start, position, game.cup, history)
    known.practice, known.rolls_dice = game.practice, game.rolls_dice
    return known


def with_new_secrets(ruleset: Ruleset[Any, Any], state: S, side: Side | None = None) -> S:
    """A state to play on from. What that side does not know is drawn again, as the end shows it."""
    known = state.seen_by(side)
    return (
        evolve(known, stack=(*ruleset.secret_draws(known), *known.stack)) if known.stack else known
    )


def _redacted(entry: Entry, side: Side | None) -> Entry:
    seen = tuple(
        Happening(event, state.seen_by(side))
        for event, state in entry.happenings
        if not event.secret or event.side is side
    )
    answer = entry.answer if len(seen) == len(entry.happenings) else None
    return evolve(entry, answer=answer, happenings=seen, state=entry.state.seen_by(side))
