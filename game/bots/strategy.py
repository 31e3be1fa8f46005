"""What the bundled bots need to know about a game in order to play it.

The defaults are the general bot. It samples answers, plays each out to the end of the activation
with quick replies for both sides, and evaluates the result.
"""

from functools import cached_property, singledispatch
from random import Random
from typing import Any, Generic, TypeVar

from game.bots.candidate import Candidate
from game.bots.doctrine.vocabulary import Vocabulary
from game.bots.general.answers import plausible_answers, quick_answer
from game.bots.general.evaluation import GeneralEvaluation
from game.bots.general.vocabulary import GeneralVocabulary
from game.bots.search.rollout import Rollout, Search
from game.engine.position import Position
from game.engine.ruleset import Ruleset
from game.engine.state import State

S = TypeVar("S", bound=State)


class Strategy(Generic[S]):
    """A game may subclass this, and register the subclass with `strategy_of`."""

    def __init__(self, ruleset: Ruleset[S, Any]) -> None:
        self.ruleset = ruleset

    @cached_property
    def vocabulary(self) -> Vocabulary[Any, Any]:
        """What the game's options mean to a doctrine."""
        return GeneralVocabulary(self.ruleset)

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        """Legal answers worth considering, at least one, for a fixed amount of work."""
        answers = plausible_answers(position, random)
        if len(answers) == 1:
            return [Candidate(answer, 0, reason) for answer, reason in answers.items()]
        search = Search(_QuickStrategy(self), position, random)
        now = search.evaluate(position.state)
        return [
            Candidate(answer, Rollout(search, answer).win_chance(depth=1) - now, reason)
            for answer, reason in answers.items()
        ]

    def elite_candidates(self, position: Position, random: Random) -> list[Candidate]:
        """The same for the elite, which can afford several times the work."""
        return self.candidates(position, random)

    def evaluate(self, state: S) -> float:
        """Red's chance of winning, with a draw as half, judged without looking ahead."""
        return GeneralEvaluation(state).red_chance()

    def is_between_activations(self, position: Position) -> bool:
        """Whether one unit has finished and the next has not begun, where look-ahead may stop."""
        return not position.umpire_refusal

    def public_reason(self, position: Position, candidate: Candidate) -> str:
        """The reason for a legal answer, without what the enemy may not know (G17)."""
        return candidate.reason


class _QuickStrategy(Strategy[S]):
    """Another strategy's evaluation, with answers that take no look-ahead of their own."""

    def __init__(self, strategy: Strategy[S]) -> None:
        super().__init__(strategy.ruleset)
        self._strategy = strategy

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        return [Candidate(quick_answer(position, random), 0, "")]

    def evaluate(self, state: S) -> float:
        return self._strategy.evaluate(state)

    def is_between_activations(self, position: Position) -> bool:
        return self._strategy.is_between_activations(position)


@singledispatch
def strategy_of(ruleset: Ruleset) -> Strategy[Any]:
    """The strategy that is registered for a game, or else the default."""
    return Strategy(ruleset)
