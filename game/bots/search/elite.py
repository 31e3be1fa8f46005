"""The elite: it rolls out the best few candidates, and takes the one that wins most often."""

from collections.abc import Iterator
from heapq import nlargest
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from game.bots.bot import Bot
from game.bots.candidate import Candidate, ranked
from game.bots.search.move_candidates import better_places
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import Strategy, strategy_of
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.table_questions import Deployment, Movement
from game.rules.wording import percent

_ELITE_CANDIDATES, _VETERAN_CANDIDATES = 4, 2
_EXTRA_PLACES = 2  # For a move that is being asked for.
_FINALISTS, _FINAL_DEPTH = 2, 2  # How many are rolled out further, and for how many activations.
_DECIDED = 0.005  # With a chance this near to 0 or 1, searching tells nothing.
_MARGIN = 0.012  # In an even game, what a candidate must gain on the baseline to be believed.
_ROUNDING = 1e-9
_chance = attrgetter("chance")


class _Plan(NamedTuple):
    candidate: Candidate
    rollout: Rollout
    chance: float

    @classmethod
    def of(cls, candidate: Candidate, rollout: Rollout) -> "_Plan":
        return cls(candidate, rollout, rollout.win_chance(depth=1))

    def deepened(self) -> "_Plan":
        """The deeper estimate knows more and has more variance, so the two count alike."""
        return self._replace(chance=(self.chance + self.rollout.win_chance(_FINAL_DEPTH)) / 2)

    def beats(self, baseline: "_Plan") -> bool:
        margin = _MARGIN * 4 * baseline.chance * (1 - baseline.chance)  # Largest at 50%.
        return self.chance > baseline.chance + margin + _ROUNDING


class Elite(Bot):
    about = "Plays each good idea out through the rules, and takes the one that wins most often."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        strategy = strategy_of(seen.ruleset)
        candidates = _candidates(strategy, seen.position, random)
        is_forced = len(candidates) == 1 and not isinstance(seen.question, Movement)
        if is_forced or isinstance(seen.question, Deployment):
            return candidates[0]
        plans = _plans(Search(strategy, seen.position, random), candidates)
        baseline = next(plans)
        if 0 < min(baseline.chance, 1 - baseline.chance) < _DECIDED:
            return baseline.candidate
        rivals = nlargest(_FINALISTS, (e for e in plans if e.beats(baseline)), key=_chance)
        if any(each.candidate.answer != baseline.candidate.answer for each in rivals):
            baseline, rivals = baseline.deepened(), [each.deepened() for each in rivals]
        best = max((each for each in rivals if each.beats(baseline)), key=_chance, default=baseline)
        return best.candidate._replace(reason=f"{best.candidate.reason} ({_odds(best, baseline)})")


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
        answer, worth, _ = candidate
        plan = _Plan.of(candidate, Rollout(search, answer))
        yield plan
        if isinstance(question, Movement) and candidate is candidates[0]:
            for at, reason in better_places(search, search.root, answer, _EXTRA_PLACES):
                move = search.strategy.move_to(search.root, at, reason)
                yield _Plan.of(move._replace(worth=worth), Rollout(search, move.answer))
        elif plan.rollout.move:
            for at, reason in better_places(search, *plan.rollout.move, most=1):
                yield _Plan.of(Candidate(answer, worth, reason), Rollout(search, answer, at))
