"""The elite: it rolls out the best few candidates, and takes the one that wins most often."""

from collections.abc import Iterator
from heapq import nlargest
from operator import attrgetter
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from game.bots.bot import Bot
from game.bots.candidate import Candidate, ranked
from game.bots.fog.ambushes import patience
from game.bots.heuristics.destinations import is_out_of_contact
from game.bots.search.move_candidates import better_places
from game.bots.search.rollout import Rollout, Search, is_legal
from game.bots.strategy import Strategy, strategy_of
from game.engine.answers import Move
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Window
from game.engine.table_questions import Deployment, Movement
from game.geometry.plane import Point
from game.rules.fog.contact import is_contact
from game.rules.fog.likelihoods import unknown_in
from game.rules.fog.spotting import is_exposed
from game.rules.wording import percent

_ELITE_CANDIDATES, _VETERAN_CANDIDATES = 4, 2
_EXTRA_PLACES = 2  # For a move that is being asked for.
_FINALISTS, _FINAL_DEPTH = 2, 2  # How many are rolled out further, and for how many activations.
_WORLDS = 3  # Sampled under fog, in which a departure from the baseline must also hold.
_DECIDED = 0.005  # With a chance this near to 0 or 1, searching tells nothing.
_MARGIN = 0.012  # In an even game, what a candidate must gain on the baseline to be believed.
_ROUNDING = 1e-9
_chance = attrgetter("chance")


class _Plan(NamedTuple):
    candidate: Candidate
    rollout: Rollout
    chance: float
    move_to: Point | None

    @classmethod
    def of(cls, search: Search, candidate: Candidate, move_to: Point | None = None) -> "_Plan":
        rollout = Rollout(search, candidate.answer, move_to)
        return cls(candidate, rollout, rollout.win_chance(depth=1), move_to)

    def deepened(self) -> "_Plan":
        """The deeper estimate knows more and has more variance, so the two count alike."""
        return self._replace(chance=(self.chance + self.rollout.win_chance(_FINAL_DEPTH)) / 2)

    def tried_in(self, worlds: list[Search]) -> "_Plan":
        """The best guess counts as one more world."""
        others = (_Plan.of(each, self.candidate, self.move_to).chance for each in worlds)
        return self._replace(chance=fmean((self.chance, *others)))

    def beats(self, baseline: "_Plan") -> bool:
        margin = _MARGIN * 4 * baseline.chance * (1 - baseline.chance)  # Largest at 50%.
        return self.chance > baseline.chance + margin + _ROUNDING


class Elite(Bot):
    about = "Plays each good idea out through the rules, and takes the one that wins most often."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        strategy = strategy_of(seen.ruleset)
        guess = strategy.best_guess(seen)
        candidates = _candidates(strategy, guess, random)
        is_forced = len(candidates) == 1 and not isinstance(seen.question, Movement)
        if is_forced or isinstance(seen.question, Deployment):
            return candidates[0]
        if seen.state.has_fog and _turns_on_fog(guess, candidates[0]):
            return candidates[0]
        plans = _plans(Search(strategy, guess, random), candidates)
        if seen.state.has_fog:
            plans = (each for each in plans if _is_playable(guess, each.candidate))
        baseline = next(plans)
        if 0 < min(baseline.chance, 1 - baseline.chance) < _DECIDED:
            return baseline.candidate
        rivals = nlargest(_FINALISTS, (e for e in plans if e.beats(baseline)), key=_chance)
        if any(each.candidate.answer != baseline.candidate.answer for each in rivals):
            baseline, rivals = baseline.deepened(), [each.deepened() for each in rivals]
            rivals = [each for each in rivals if each.beats(baseline)]
            if rivals and unknown_in(seen.state):
                samples = (strategy.sampled_world(seen, random) for _ in range(_WORLDS))
                worlds = [Search(strategy, each, random) for each in samples]
                baseline, *rivals = (each.tried_in(worlds) for each in (baseline, *rivals))
        best = max((each for each in rivals if each.beats(baseline)), key=_chance, default=baseline)
        return best.candidate._replace(reason=f"{best.candidate.reason} ({_odds(best, baseline)})")


def _turns_on_fog(position: Position, candidate: Candidate) -> bool:
    """Whether a choice is about being unknown or finding someone, which a search leaves out.

    Nor must an unknown unit think for long while the enemy waits, since that would tell (F6).
    """
    question, state = position.question, position.state
    assert question
    if is_contact(question) or is_out_of_contact(state, question.side):
        return True
    ids = {question.unit, getattr(candidate.answer, "unit", "")}
    if isinstance(question, Window):
        ids = {each.unit for each in question.openings}
    units = [each for each in state.on_table(question.side) if each.id in ids]
    if any(patience(state, each) for each in units):
        return True
    is_unknown = not any(is_exposed(state, each) for each in units)
    if isinstance(question, Window):
        return is_unknown or not question.unit
    return isinstance(question, Choice) and bool(question.unit) and is_unknown


def _is_playable(position: Position, candidate: Candidate) -> bool:
    """A move that was found with no fog must be legal with it, and no ambush be given away."""
    assert position.question
    return is_legal(position.question, candidate.answer) and not _turns_on_fog(position, candidate)


def _odds(best: _Plan, baseline: _Plan) -> str:
    ours, theirs = percent(best.chance), percent(baseline.chance)
    if ours == theirs or best.candidate.answer == baseline.candidate.answer:
        return f"about {ours} to win the battle"
    return f"about {ours} to win the battle, against {theirs} for the obvious choice"


def _candidates(strategy: Strategy[Any], position: Position, random: Random) -> list[Candidate]:
    """The first is the baseline. Asked again, a policy considers other units or other courses."""
    found = ranked(strategy.elite_candidates(position, random))[:_ELITE_CANDIDATES]
    if isinstance(position.question, Deployment | Movement):
        return found
    known = [each.answer for each in found]
    others = (each for each in strategy.candidates(position, random) if each.answer not in known)
    return found + ranked(others)[:_VETERAN_CANDIDATES]


def _plans(search: Search, candidates: list[Candidate]) -> Iterator[_Plan]:
    """Each candidate as the policy would follow it up, and again with its move sent elsewhere."""
    question = search.root.question
    for candidate in candidates:
        answer, worth = candidate.answer, candidate.worth
        plan = _Plan.of(search, candidate)
        yield plan
        is_a_move = isinstance(question, Movement) and isinstance(answer, Move)
        if is_a_move and candidate is candidates[0]:
            for at, reason in better_places(search, search.root, answer, _EXTRA_PLACES):
                move = search.strategy.move_to(search.root, at, reason)
                yield _Plan.of(search, move._replace(worth=worth))
        elif plan.rollout.move:
            for at, reason in better_places(search, *plan.rollout.move, most=1):
                yield _Plan.of(search, Candidate(answer, worth, reason), at)
