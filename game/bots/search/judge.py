"""The judge of one decision: it rolls out the best few candidates, and weighs any other answer.

The elite plays its choice, the coach gives it as advice, and the debrief measures mistakes by it.
"""

from collections.abc import Callable, Iterator
from heapq import nlargest
from operator import attrgetter
from random import Random
from statistics import fmean
from typing import NamedTuple

from propcache.api import cached_property

from game.bots.candidate import Candidate, ranked
from game.bots.fog.ambushes import patience
from game.bots.heuristics.destinations import is_out_of_contact
from game.bots.search.likeness import is_alike
from game.bots.search.move_candidates import better_places
from game.bots.search.rollout import Rollout, Search, is_legal
from game.bots.strategy import strategy_of
from game.engine.answers import Answer, Move
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.table_questions import Deployment, Movement
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.fog.likelihoods import unknown_in

_ELITE_CANDIDATES, _VETERAN_CANDIDATES = 4, 2
_EXTRA_PLACES = 2  # For a move that is being asked for.
_FINALISTS, _FINAL_DEPTH = 2, 2  # How many are rolled out further, and for how many activations.
_WORLDS = 3  # Sampled under fog, in which a departure from the baseline must also hold.
_DECIDED = 0.005  # With a chance this near to 0 or 1, searching tells nothing.
_MARGIN = 0.01  # In an even game, what a candidate must gain on the baseline to be believed.
_ROUNDING = 1e-9
_BELIEVED = 0.7
"""The share of a gain that is stated. The best of several noisy estimates is too high."""


class NextBest(NamedTuple):
    answer: Answer
    cost: float
    """In chance of winning."""


class _Plan:
    """A candidate, with three estimates of its chance. Each costs more than the one before."""

    def __init__(self, judge: "Judge", candidate: Candidate, move_to: Point | None = None) -> None:
        self._judge, self.candidate, self.move_to = judge, candidate, move_to
        self.rollout = Rollout(judge.search, candidate.answer, move_to)
        self.shallow = self.rollout.win_chance(depth=1)

    @cached_property
    def deep(self) -> float:
        """The deeper estimate knows more and has more variance, so the two count alike."""
        return (self.shallow + self.rollout.win_chance(_FINAL_DEPTH)) / 2

    @cached_property
    def thorough(self) -> float:
        """Wherever the unknown enemies may be. The best guess counts as one more world."""
        others = (Rollout(e, self.candidate.answer, self.move_to) for e in self._judge.worlds)
        return fmean((self.deep, *(each.win_chance(depth=1) for each in others)))


_Estimate = Callable[[_Plan], float]
_ESTIMATES: tuple[_Estimate, ...] = tuple(map(attrgetter, ("shallow", "deep", "thorough")))


class Judge:
    """It works out only what it is asked for. No figure depends on the order of asking."""

    def __init__(self, seen: Observation, random: Random, throws: int | None = None) -> None:
        """`throws` makes its searches rough, and so quicker."""
        assert seen.question
        self._seen, self._question, self._random, self._throws = seen, seen.question, random, throws
        self._strategy = strategy_of(seen.ruleset)
        self.guess = self._strategy.best_guess(seen)
        self.candidates = self._candidates()
        """The first is the baseline, which is left only for a clear gain."""

    @cached_property
    def search(self) -> Search:
        return Search(self._strategy, self.guess, self._random, throws=self._throws)

    @cached_property
    def worlds(self) -> list[Search]:
        random, count = Random(self.search.seed), _WORLDS * bool(unknown_in(self._seen.state))
        samples = (self._strategy.sampled_world(self._seen, random) for _ in range(count))
        return [Search(self._strategy, each, random, throws=self._throws) for each in samples]

    @cached_property
    def has_a_choice(self) -> bool:
        """Whether a search has anything to add to the baseline."""
        question, state = self._question, self.guess.state
        is_forced = len(self.candidates) == 1 and not isinstance(question, Movement)
        if is_forced or isinstance(question, Deployment):
            return False
        is_searching = state.has_fog and is_out_of_contact(state, question.side)
        answer = self.candidates[0].answer
        if is_searching or turns_on_hiding(self.guess, answer):
            return False
        return not self._strategy.is_a_set_up(self.guess, answer)

    @property
    def choice(self) -> Candidate:
        return self._best.candidate if self.has_a_choice else self.candidates[0]

    @property
    def move_to(self) -> Point | None:
        """Where its choice should send the move that follows, if not where the policy would."""
        return self._best.move_to if self.has_a_choice else None

    @property
    def can_estimate(self) -> bool:
        """Under fog, nothing can be said until the enemy has deployed."""
        return bool(
            self._seen.state.turn or not self._seen.state.unknown_enemies(self._question.side)
        )

    @property
    def chance(self) -> float:
        """Of winning after its choice, if both sides then play as veterans."""
        gain = 0 if self._best is self._baseline else self._best.thorough - self._baseline.thorough
        return min(max(self.baseline_chance + _BELIEVED * gain, 0), 1)

    @property
    def baseline_chance(self) -> float:
        return min(max(self._baseline.shallow, 0), 1)

    @cached_property
    def next_best(self) -> NextBest | None:
        others = (each for each in self._plans if not self.is_its_choice(each.candidate.answer))
        if not (self.has_a_choice and (plan := max(others, key=_ESTIMATES[0], default=None))):
            return None
        return NextBest(plan.candidate.answer, self.cost_of(plan.candidate.answer))

    def is_its_choice(self, answer: Answer) -> bool:
        return is_alike(self._question, answer, self.choice.answer)

    def cost_of(self, answer: Answer, move_to: Point | None = None) -> float:
        """What an answer gives up against its choice: nothing, unless every estimate agrees.

        `move_to` is where the move that follows might be sent, if that is better than the policy's.
        """
        if self.is_its_choice(answer) or not self.can_estimate:
            return 0.0
        if any(turns_on_hiding(self.guess, each) for each in (answer, self.choice.answer)):
            return 0.0
        known = self._plans if self.has_a_choice else []
        plans = [each for each in known if each.candidate.answer == answer]
        plans = plans or list(self._ways_to_play(Candidate(answer, 0, "")))
        plans += [_Plan(self, Candidate(answer, 0, ""), move_to)] if move_to else []
        plan, best = max(plans, key=_ESTIMATES[0]), self._best
        if any(estimate(plan) >= estimate(best) for estimate in _ESTIMATES):
            return 0.0
        return min(_BELIEVED * (best.thorough - plan.thorough), self.chance)

    def _candidates(self) -> list[Candidate]:
        """Asked again, a policy considers other units or other courses."""
        strategy, guess, random = self._strategy, self.guess, self._random
        found = ranked(strategy.elite_candidates(guess, random))[:_ELITE_CANDIDATES]
        if isinstance(guess.question, Deployment | Movement):
            return found
        known = [each.answer for each in found]
        others = (each for each in strategy.candidates(guess, random) if each.answer not in known)
        return found + ranked(others)[:_VETERAN_CANDIDATES]

    @cached_property
    def _baseline(self) -> _Plan:
        return _Plan(self, self.candidates[0])

    @cached_property
    def _plans(self) -> list[_Plan]:
        """All that are worth a search, with the baseline first."""
        baseline = self._baseline
        if not self.has_a_choice or 0 < min(baseline.shallow, 1 - baseline.shallow) < _DECIDED:
            return [baseline]
        plans = [baseline, *self._sent_elsewhere(baseline)]
        plans += [plan for each in self.candidates[1:] for plan in self._ways_to_play(each)]
        return [e for e in plans if e is baseline or self._is_playable(e.candidate.answer)]

    @cached_property
    def _best(self) -> _Plan:
        baseline, *rivals = self._plans
        for estimate in _ESTIMATES:
            rivals = [each for each in rivals if _beats(estimate(each), estimate(baseline))]
            rivals = nlargest(_FINALISTS, rivals, key=estimate)
        return rivals[0] if rivals else baseline

    def _ways_to_play(self, candidate: Candidate) -> Iterator[_Plan]:
        """As the policy would follow it up, and again with its move sent elsewhere."""
        yield (plan := _Plan(self, candidate))
        yield from self._sent_elsewhere(plan)

    def _sent_elsewhere(self, plan: _Plan) -> Iterator[_Plan]:
        search, (answer, worth, *_) = self.search, plan.candidate
        is_a_move = isinstance(search.root.question, Movement) and isinstance(answer, Move)
        if is_a_move and plan is self._baseline:
            for at, reason in better_places(search, search.root, answer, _EXTRA_PLACES):
                move = search.strategy.move_to(search.root, at, reason)
                yield _Plan(self, move._replace(worth=worth))
        elif plan.rollout.move:
            for at, reason in better_places(search, *plan.rollout.move, most=1):
                yield _Plan(self, Candidate(answer, worth, reason), at)

    def _is_playable(self, answer: Answer) -> bool:
        """A move that was found with no fog must be legal with it, and no ambush be given away."""
        if not self.guess.state.has_fog:
            return True
        return is_legal(self._question, answer) and not turns_on_hiding(self.guess, answer)


def turns_on_hiding(position: Position, answer: Answer) -> bool:
    """A search has every unit known, so it cannot weigh what staying hidden is worth."""
    state = position.state
    if not state.has_fog:
        return False
    units = acting_units(position, answer)
    return any(each.hidden and (not each.on_table or patience(state, each)) for each in units)


def acting_units(position: Position, answer: Answer) -> list[Unit]:
    """The side's own units that a decision is about. At a window, all that could react."""
    question = position.question
    assert question
    ids = {question.unit, getattr(answer, "unit", "")}
    if isinstance(question, Window):
        ids = {each.unit for each in question.openings}
    return [each for each in position.state.units if each.id in ids and each.side is question.side]


def _beats(chance: float, baseline: float) -> bool:
    margin = _MARGIN * 4 * baseline * (1 - baseline)  # Largest at 50%.
    return chance > baseline + margin + _ROUNDING
