"""The chance of winning after an answer, found by playing on through the real engine.

The veteran's policy makes the decisions that follow, and each roll branches into its likely
outcomes. Branches that reach the same point of the rules are merged into the most typical of them,
and the difference is kept as a correction term. So one rollout gives a mean, with little variance.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from game.bots.candidate import ranked
from game.bots.general.answers import quick_answer
from game.bots.heuristics.calibration import Secrecy
from game.bots.search.chance_outcomes import chance_outcomes, sampled_outcomes, stratified_outcomes
from game.engine.answers import Answer, Faces, Move, Pick, React
from game.engine.dice import derive_seed
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Question, Roll
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Movement
from game.geometry.plane import Point, centroid
from game.rules.missions.briefing import as_briefed

if TYPE_CHECKING:  # The default strategy is itself built on rollouts.
    from game.bots.strategy import Strategy

_BEAM_WIDTH = 3  # Branches followed at once.
_LEAST_PROBABILITY = 0.12  # A branch with less than this is merged into the likeliest.
_STEPS = 24  # Decisions followed for each activation of depth, which bounds the work.
_MOST_ROLLS = 200  # Between two decisions. Any more are sampled.


@dataclass
class _Branch:
    probability: float
    position: Position
    depth: int
    """How many activations have ended on it."""


class Search:
    """What the rollouts for one question share: their random numbers, and cached evaluations."""

    def __init__(
        self,
        strategy: "Strategy[Any]",
        root: Position,
        random: Random,
        is_quick: bool = False,
        throws: int | None = None,
    ) -> None:
        """`is_quick` is for a policy that itself searches: replies then take no look-ahead.
        `throws` makes a rough search, which follows only so many throws of the dice.

        A position with fog is played out with every unit known, and each where it is guessed to be.
        No event happens that the sides have not been told of (M1).
        """
        assert root.question
        self.strategy, self.side, self._has_fog = strategy, root.question.side, root.state.has_fog
        state = as_briefed(strategy.in_the_open(root.state))
        self.root = root if state is root.state else Position.of(state)
        self._is_quick, self._throws = is_quick, throws
        self._unseen = Secrecy.of(root.state)
        self.seed = random.getrandbits(64)
        self._evaluated: dict[int, tuple[State, float]] = {}

    def evaluate(self, state: State) -> float:
        """The searching side's chance of winning."""
        if state.result:
            return {self.side: 1.0, None: 0.5}.get(state.result.winner, 0.0)
        if id(state) not in self._evaluated:
            self._evaluated[id(state)] = state, self.strategy.evaluate(state, self._unseen)
        _, red = self._evaluated[id(state)]
        return red if self.side is Side.RED else 1 - red

    def nearest_legal(self, answer: Answer) -> Answer | None:
        """An answer that was chosen under fog may not fit, as when a guess stands in its way."""
        question = self.root.question
        if not self._has_fog:
            return answer
        if question is None or question.side is not self.side:
            return None
        if is_legal(question, answer):
            return answer
        if isinstance(question, Movement) and isinstance(answer, Move):
            return question.propose(centroid([path[-1] for path in answer.paths]))
        return None

    def outcomes(self, roll: Roll, probability: float, rolls: int) -> Iterable[tuple[Faces, float]]:
        """Those to follow on a branch, once so many rolls have been made since a decision."""
        seed = self.seed + rolls  # Or a roll that is made again on a tie might tie for ever.
        if self._throws:
            count = max(round(self._throws * probability), 1)
            thrown = stratified_outcomes(roll, count, Random(seed))
            return [(faces, times / count) for faces, times in thrown.items()]
        # So might one whose likeliest outcome, the only one that is followed, is the tie.
        outcomes = sampled_outcomes if rolls > _MOST_ROLLS else chance_outcomes
        return outcomes(roll, probability, seed)

    def policy_answer(self, position: Position, depth: int = 0, as_elite: bool = False) -> Answer:
        """The best candidate, from what the side to answer can see."""
        assert position.question
        position = position.seen_by(position.question.side)
        random = Random(derive_seed(self.seed, depth))
        if self._is_quick:
            return quick_answer(position, random)
        policy = self.strategy.elite_candidates if as_elite else self.strategy.candidates
        return ranked(policy(position, random))[0].answer


class Rollout:
    """One answer, followed as deep as it has been asked to be."""

    def __init__(self, search: Search, answer: Answer | None, move_to: Point | None = None) -> None:
        """With no answer, the policy gives it. `move_to` redirects the move that it leads to."""
        self._search, self._move_to = search, move_to
        self.move: tuple[Position, Answer] | None = None
        """That move as it was asked for, and as it was made."""
        self._unit = answer.unit if isinstance(answer, Pick | React) else ""
        # The rest of a set-up is always played, since half of one cannot be evaluated.
        self._correction = 0.0
        self._steps = 0 if search.root.state.turn else -len(search.root.state.units)
        root, first = _Branch(1, search.root, 0), answer and search.nearest_legal(answer)
        self._branches = self._roll_dice(self._after(root, first) if first else root)

    def win_chance(self, depth: int) -> float:
        """Once so many activations have ended. A draw counts as half a win."""
        while self._steps < _STEPS * depth and (live := _live(self._branches, depth)):
            # The branch that is furthest behind goes first, so that branches can meet again.
            branch = max(live, key=lambda each: (-each.depth, len(each.position.state.stack)))
            others = [each for each in self._branches if each is not branch]
            children = self._roll_dice(self._after(branch, self._decide(branch)))
            self._branches = self._narrow(self._merge_alike(others + children), depth)
            self._steps += 1
        return self._correction + self._expectation(self._branches)

    def _decide(self, branch: _Branch) -> Answer:
        question = branch.position.question
        if branch.depth or not isinstance(question, Movement) or question.unit != self._unit:
            return self._search.policy_answer(branch.position, branch.depth)
        is_first = not self.move or self.move[0].state.stack == branch.position.state.stack
        if is_first and self._move_to:
            answer = self._search.strategy.move_to(branch.position, self._move_to).answer
        else:
            answer = self._search.policy_answer(branch.position, as_elite=True)
        self.move = self.move or (branch.position, answer)
        return answer

    def _after(self, branch: _Branch, answer: Answer, share: float = 1.0) -> _Branch:
        position = branch.position.after(answer)
        is_boundary = self._search.strategy.is_between_activations(position)
        return _Branch(branch.probability * share, position, branch.depth + is_boundary)

    def _roll_dice(self, first: _Branch) -> list[_Branch]:
        """Expand chance nodes until every branch is at a decision."""
        branches, rolls = [first], 0
        while rolling := [each for each in branches if isinstance(each.position.question, Roll)]:
            branch = max(rolling, key=lambda each: len(each.position.state.stack))
            roll = branch.position.question
            assert isinstance(roll, Roll)
            rolls += 1
            branches = [each for each in branches if each is not branch]
            for faces, share in self._search.outcomes(roll, branch.probability, rolls):
                _add(branches, self._after(branch, faces, share))
        return self._merge_alike(branches)

    def _merge_alike(self, branches: list[_Branch]) -> list[_Branch]:
        groups: dict[object, list[_Branch]] = defaultdict(list)
        for branch in branches:
            groups[branch.depth, branch.position.state.stack].append(branch)
        return [self._merge(g, self._most_typical(g)) if g[1:] else g[0] for g in groups.values()]

    def _narrow(self, branches: list[_Branch], depth: int) -> list[_Branch]:
        """Merge into the likeliest branch all those that do not fit the beam."""
        live = sorted(_live(branches, depth), key=lambda each: each.probability, reverse=True)
        kept = sum(each.probability >= _LEAST_PROBABILITY for each in live[1:_BEAM_WIDTH])
        merged = live[:1] + live[1 + kept :]
        if len(merged) < 2:
            return branches
        rest = [each for each in branches if all(each is not other for other in merged)]
        return [self._merge(merged, into=live[0]), *rest]

    def _most_typical(self, branches: Sequence[_Branch]) -> _Branch:
        mean = self._expectation(branches) / sum(each.probability for each in branches)
        return min(branches, key=lambda e: abs(self._search.evaluate(e.position.state) - mean))

    def _merge(self, branches: Sequence[_Branch], into: _Branch) -> _Branch:
        merged = _Branch(sum(each.probability for each in branches), into.position, into.depth)
        self._correction += self._expectation(branches) - self._expectation([merged])
        return merged

    def _expectation(self, branches: Iterable[_Branch]) -> float:
        return sum(e.probability * self._search.evaluate(e.position.state) for e in branches)


def is_legal(question: Question, answer: Answer) -> bool:
    try:
        question.check(answer)
    except IllegalAnswerError:
        return False
    return True


def _live(branches: Iterable[_Branch], depth: int) -> list[_Branch]:
    return [each for each in branches if each.position.question and each.depth < depth]


def _add(branches: list[_Branch], new: _Branch) -> None:
    """Outcomes that lead to the very same state are followed once."""
    state = new.position.state
    for each in branches:
        if each.position.state.stack == state.stack and each.position.state == state:
            each.probability += new.probability
            return
    branches.append(new)
