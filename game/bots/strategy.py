"""What the bundled bots need to know about a game in order to play it."""

from functools import singledispatch
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from game.bots.candidate import Candidate
from game.bots.doctrine.vocabulary import Vocabulary
from game.engine.position import Position
from game.engine.ruleset import Ruleset
from game.engine.state import State

S = TypeVar("S", bound=State[Any])


class Strategy(Generic[S]):
    """A game may subclass this, and register the subclass with `strategy_of`."""

    vocabulary: ClassVar[Vocabulary[Any, Any]] = Vocabulary()
    """What the game's options mean to a doctrine."""

    def __init__(self, ruleset: Ruleset[S, Any]) -> None:
        self.ruleset = ruleset

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        """Legal answers worth considering, at least one, for a fixed amount of work."""
        assert position.question
        return [Candidate(position.question.any_answer(random), 0, "it chose at random")]

    def elite_candidates(self, position: Position, random: Random) -> list[Candidate]:
        """The same for the elite, which can afford several times the work."""
        return self.candidates(position, random)

    def evaluate(self, state: S) -> float:
        """Red's chance of winning, with a draw as half, judged without looking ahead."""
        return 0.5

    def is_between_activations(self, position: Position) -> bool:
        """Whether one unit has finished and the next has not begun, where look-ahead may stop."""
        return not position.umpire_refusal

    def public_reason(self, view: Position, candidate: Candidate) -> str:
        """The reason for a legal answer, without what the enemy may not know (G17)."""
        return candidate.reason


@singledispatch
def strategy_of(ruleset: Ruleset[Any, Any]) -> Strategy[Any]:
    """The strategy that is registered for a game, or else the default."""
    return Strategy(ruleset)
