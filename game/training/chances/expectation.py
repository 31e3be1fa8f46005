"""Red's chance at any question, and over the ways in which the next dice may fall."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any

from game.bots.search.chance_outcomes import stratified_outcomes
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import Strategy
from game.engine.answers import Answer
from game.engine.position import Position
from game.engine.questions import Roll
from game.engine.sides import Side
from game.engine.state import State
from game.rules.missions.briefing import as_briefed

_THROWS = 8  # Of the dice between two decisions.
_LOOK_AHEAD_THROWS = 4

Outcomes = list[tuple[float, float]]
"""Red's chance after each way in which the dice may fall, with that way's share."""


class Expectation:
    """The evaluation holds only between activations, so veterans finish one that is under way."""

    def __init__(self, strategy: Strategy[Any], random: Random) -> None:
        self._strategy, self._random = strategy, random

    def as_it_stands(self, state: State) -> float:
        """With no look-ahead."""
        if state.result:
            return {Side.RED: 1.0, None: 0.5}.get(state.result.winner, 0.0)
        return self._strategy.evaluate(as_briefed(state))

    def is_settled(self, position: Position) -> bool:
        return not position.question or self._strategy.is_between_activations(position)

    def is_foreseen(self, position: Position, answer: Answer | None) -> bool:
        """Whether it is the answer that a look-ahead would give."""
        search = self._search(position)
        return bool(search.root.question) and search.policy_answer(search.root) == answer

    def at(self, position: Position) -> float:
        if self.is_settled(position):
            return self.as_it_stands(position.state)
        search = self._search(position)
        chance = Rollout(search, None).win_chance(depth=1)
        return _bounded(chance if search.side is Side.RED else 1 - chance)

    def outcomes(self, position: Position, actual: Position, chance: float) -> Outcomes:
        """`actual` is how the dice did fall, and `chance` is Red's there. That only saves work.

        Outcomes that reach the same point of the rules share one look-ahead.
        """
        groups = defaultdict[object, list[Position]](list)
        for each in self._thrown(position, _THROWS):
            groups[each.state.stack].append(each)
        found = []
        for stack, group in groups.items():
            is_actual = stack == actual.state.stack
            example = actual if is_actual else self._random.choice(group)
            ahead = chance if is_actual else self.at(example)
            changes = self._changes(example, [each.state for each in group], ahead)
            found += [(_bounded(ahead + change), 1 / _THROWS) for change in changes]
        return found

    def _changes(self, example: Position, states: list[State], chance: float) -> list[float]:
        """How much better each state is for Red than the example. Equal ones are judged once."""
        unlike = [example.state]
        for state in states:
            unlike += [state] * (state not in unlike)
        is_known = len(unlike) == 1 or self.is_settled(example)
        first = chance if is_known else self.as_it_stands(example.state)
        chances = [first, *map(self.as_it_stands, unlike[1:])]
        return [chances[unlike.index(each)] - first for each in states]

    def _search(self, position: Position) -> Search:
        return Search(self._strategy, position, self._random, throws=_LOOK_AHEAD_THROWS)

    def _thrown(self, position: Position, throws: int) -> Iterator[Position]:
        """For each throw, the position at which a decision comes next."""
        if not isinstance(position.question, Roll):
            yield from [position] * throws
            return
        for faces, times in stratified_outcomes(position.question, throws, self._random).items():
            yield from self._thrown(position.after(faces), times)


def _bounded(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)
