"""Whose decision an undo takes back, and what the opponent can be asked to allow."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.answers import Answer
from game.engine.history import Entry
from game.engine.position import Position
from game.engine.sides import Side
from game.engine.state import State
from game.engine.undo import IsAutomatic, none_is_automatic
from game.match.curtain import Curtain
from game.match.match import Match

NOTHING_TO_UNDO = "There is nothing to undo."


class PastDecision(NamedTuple):
    """As its player knew it."""

    played: int
    """Its place in the history."""
    side: Side
    asked: Position
    answer: Answer


class TakeBacks:
    def __init__(self, match: Match, curtain: Curtain) -> None:
        self._match, self._curtain = match, curtain

    @property
    def undoer(self) -> Side | None:
        """The person who last decided something; behind the curtain, the one at the screen."""
        if len(present := self._present) == 1:
            return present[0]
        played = reversed(self._match.game.history)
        return next((each.side for each in played if each.is_by_hand and present), None)

    @property
    def refusal(self) -> str:
        side = self.undoer
        if side is None:
            return NOTHING_TO_UNDO
        return self._match.game.undo_refusal(side, self.passed_over) or ""

    @property
    def passed_over(self) -> IsAutomatic:
        """Undo goes past what standing orders have done, if it can then go on to a decision."""
        side, game = self.undoer, self._match.game
        is_barred = side is None or game.undo_refusal(side, self._is_automatic)
        return none_is_automatic if is_barred else self._is_automatic

    @property
    def can_undo_by_hand(self) -> bool:
        """Whether undo would reach a decision that the player made in person."""
        return self.passed_over is not none_is_automatic

    @property
    def can_ask(self) -> bool:
        return next(self._own_decisions(), None) is not None

    def decisions(self) -> Iterator[PastDecision]:
        """Those that the people at the screen have made, the latest first."""
        game, audience = self._match.game, self._match.audience
        for played, state in self._own_decisions():
            entry = game.history[played]
            assert entry.side
            assert entry.answer
            # At a shared screen an answer is given as the other side was told it.
            answer = entry.answer if audience else game.ruleset.announced(entry.answer)
            yield PastDecision(played, entry.side, Position.of(state).seen_by(entry.side), answer)

    def _own_decisions(self) -> Iterator[tuple[int, State]]:
        game, present = self._match.game, self._present
        for played, state in game.past_decisions():
            if (entry := game.history[played]).side in present and entry.is_by_hand:
                yield played, state

    @property
    def _present(self) -> list[Side]:
        """The people at the screen."""
        side = self._match.at_screen
        return [side] if side and self._curtain.is_in_use else self._match.humans

    def _is_automatic(self, entry: Entry) -> bool:
        """Behind the curtain, the other player's standing orders are a secret (F6)."""
        return entry.side in self._present and not entry.is_by_hand
