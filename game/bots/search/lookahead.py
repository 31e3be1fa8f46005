"""What an answer is worth, found by playing on through the real engine.

Veterans make the decisions that follow, and the dice are followed down every likely fall. Lines
that come back to the same point of the rules are merged into the most typical of them, and what
the others were worth is carried as a credit. So one pass gives a mean, with little luck in it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from game.bots.search.chance_outcomes import falls
from game.bots.strategy import strategy_of
from game.engine.answers import Answer, Pick, React
from game.engine.dice import derive_seed
from game.engine.position import Position
from game.engine.questions import Roll
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Movement
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point

_WIDTH = 3  # Lines followed at once.
_FAINT = 0.12  # A line with less chance than this makes no decisions of its own.
_STEPS = 24  # Decisions followed for each activation looked ahead, which bounds the work.


@dataclass
class _Line:
    chance: float
    position: Position
    lulls: int
    """How many activations have ended on it."""


class Search:
    """What all the answers to one question share, their luck above all."""

    def __init__(self, ruleset: Ruleset[Any, Any], view: Position, random: Random) -> None:
        assert view.question
        self.strategy, self.view, self.side = strategy_of(ruleset), view, view.question.side
        self.seed = random.getrandbits(64)
        self._known: dict[int, tuple[State[Any], float]] = {}

    def appraise(self, state: State[Any]) -> float:
        if state.result:
            return {self.side: 1.0, None: 0.5}.get(state.result.winner, 0.0)
        if id(state) not in self._known:
            self._known[id(state)] = state, self.strategy.evaluate(state)
        red = self._known[id(state)][1]
        return red if self.side is Side.RED else 1 - red

    def reply(self, line: _Line, is_own: bool = False) -> Answer:
        """A veteran's answer, or the elite's own first thought, from what its side can see."""
        assert line.position.question
        view = line.position.seen_by(line.position.question.side)
        think = self.strategy.elite_candidates if is_own else self.strategy.candidates
        advice = think(view, Random(derive_seed(self.seed, line.lulls)))
        return max(advice, key=lambda each: each.worth).answer


class Foresight:
    """One answer, followed as far as it has been asked to be."""

    def __init__(self, search: Search, answer: Answer, goal: Point | None = None) -> None:
        """Give a `goal` to send a move that the answer leads to there, and not where is usual."""
        self.search, self.goal = search, goal
        self.move: tuple[Position, Answer] | None = None
        """That move as it was asked for, and as it was made."""
        self._unit = answer.unit if isinstance(answer, Pick | React) else ""
        self._credit = 0.0
        self._steps = 0
        self._lines = self._rolled(self._after(_Line(1, search.view, 0), answer))

    def through(self, activations: int) -> float:
        """The chance of winning, a draw being half, once so many activations have ended."""
        while self._steps < _STEPS * activations:
            going = [e for e in self._lines if e.position.question and e.lulls < activations]
            if not going:
                break
            # The line that is furthest behind goes first, so that lines can meet again.
            line = max(going, key=lambda each: (-each.lulls, len(each.position.state.stack)))
            others = [each for each in self._lines if each is not line]
            ahead = self._rolled(self._after(line, self._reply(line)))
            self._lines = self._narrowed(self._merged(others + ahead), activations)
            self._steps += 1
        return self._credit + self._worth(self._lines)

    def _reply(self, line: _Line) -> Answer:
        question = line.position.question
        if line.lulls or not isinstance(question, Movement) or question.unit != self._unit:
            return self.search.reply(line)
        is_first = not self.move or self.move[0].state.stack == line.position.state.stack
        goal = self.goal if is_first else None
        answer = (
            question.propose(goal, Formation.BLOCK)
            if goal
            else self.search.reply(line, is_own=True)
        )
        self.move = self.move or (line.position, answer)
        return answer

    def _after(self, line: _Line, answer: Answer, share: float = 1.0) -> _Line:
        position = line.position.after(answer)
        is_lull = self.search.strategy.is_between_activations(position)
        return _Line(line.chance * share, position, line.lulls + is_lull)

    def _rolled(self, first: _Line) -> list[_Line]:
        """Every likely way in which the dice lead from a line to the next decision."""
        lines, seed = [first], self.search.seed
        while rolling := [each for each in lines if isinstance(each.position.question, Roll)]:
            line = max(rolling, key=lambda each: len(each.position.state.stack))
            roll = line.position.question
            assert isinstance(roll, Roll)
            seed += 1  # Or a roll that is made again on a tie might tie for ever.
            ahead = [self._after(line, *fall) for fall in falls(roll, line.chance, seed)]
            lines = _without_twins([each for each in lines if each is not line], ahead)
        return self._merged(lines)

    def _merged(self, lines: list[_Line]) -> list[_Line]:
        groups: dict[object, list[_Line]] = defaultdict(list)
        for line in lines:
            groups[line.lulls, line.position.state.stack].append(line)
        return [self._joined(group, self._typical(group)) for group in groups.values()]

    def _narrowed(self, lines: list[_Line], activations: int) -> list[_Line]:
        going = [each for each in lines if each.position.question and each.lulls < activations]
        going.sort(key=lambda each: each.chance, reverse=True)
        kept = [each for each in going[1:_WIDTH] if each.chance >= _FAINT]
        folded = [going[0], *going[1 + len(kept) :]] if going else []
        if len(folded) < 2:
            return lines
        rest = [each for each in lines if all(each is not other for other in folded)]
        return [self._joined(folded, going[0]), *rest]

    def _typical(self, lines: Sequence[_Line]) -> _Line:
        if len(lines) == 1:
            return lines[0]
        mean = self._worth(lines) / sum(each.chance for each in lines)
        return min(lines, key=lambda each: abs(self.search.appraise(each.position.state) - mean))

    def _joined(self, lines: Sequence[_Line], into: _Line) -> _Line:
        if len(lines) == 1:
            return into
        joined = _Line(sum(each.chance for each in lines), into.position, into.lulls)
        self._credit += self._worth(lines) - self._worth([joined])
        return joined

    def _worth(self, lines: Iterable[_Line]) -> float:
        return sum(each.chance * self.search.appraise(each.position.state) for each in lines)


def _without_twins(lines: list[_Line], new: Iterable[_Line]) -> list[_Line]:
    """Falls that come to the very same position are followed once."""
    for line in new:
        state = line.position.state
        for twin in lines:
            if twin.position.state.stack == state.stack and twin.position.state == state:
                twin.chance += line.chance
                break
        else:
            lines.append(line)
    return lines
