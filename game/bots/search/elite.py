"""The bot that looks ahead."""

from collections.abc import Iterator
from heapq import nlargest
from random import Random
from typing import Any, NamedTuple

from game.bots.bot import Bot
from game.bots.candidate import Candidate
from game.bots.search.lookahead import Foresight, Search
from game.bots.search.move_candidates import scout
from game.bots.strategy import strategy_of
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.ruleset import Ruleset
from game.engine.table_questions import Deployment, Movement
from game.geometry.movement.formations import Formation
from game.rules.wording import percent

_IDEAS = (4, 2)  # Taken from its first thoughts, and from its second.
_DESTINATIONS = 2
_FINALISTS = 2
_DEPTH = 2  # Activations that the finalists are followed for.
_DECIDED = 0.005  # With less hope or fear than this, looking ahead tells nothing.
_DOUBT = 0.012  # In an even game, what an idea must gain on the veteran's to be believed.


class _Plan(NamedTuple):
    advice: Candidate
    line: Foresight
    chance: float

    @classmethod
    def of(cls, advice: Candidate, line: Foresight) -> "_Plan":
        return cls(advice, line, line.through(1))

    def deepened(self) -> "_Plan":
        """The further look knows more and has more luck in it, so the two count alike."""
        return self._replace(chance=(self.chance + self.line.through(_DEPTH)) / 2)

    def beats(self, usual: "_Plan") -> bool:
        return self.chance > usual.chance + _DOUBT * 4 * usual.chance * (1 - usual.chance) + 1e-9


class Elite(Bot):
    about = "Plays each good idea out through the rules, and takes the one that wins most often."

    def choose(self, seen: Observation, random: Random) -> Candidate:
        ruleset, view = seen.ruleset, seen.position
        ideas = _ideas(ruleset, view, random)
        is_forced = len(ideas) == 1 and not isinstance(view.question, Movement)
        if is_forced or isinstance(view.question, Deployment):
            return ideas[0]
        others = _plans(Search(ruleset, view, random), ideas)
        usual = next(others)
        if 0 < min(usual.chance, 1 - usual.chance) < _DECIDED:
            return usual.advice
        rivals = nlargest(_FINALISTS, (e for e in others if e.beats(usual)), key=_chance)
        if any(each.advice.answer != usual.advice.answer for each in rivals):
            usual, rivals = usual.deepened(), [each.deepened() for each in rivals]
        best = max((each for each in rivals if each.beats(usual)), key=_chance, default=usual)
        return best.advice._replace(reason=f"{best.advice.reason} ({_outlook(best, usual)})")


def _chance(plan: _Plan) -> float:
    return plan.chance


def _outlook(best: _Plan, usual: _Plan) -> str:
    ours, theirs = percent(best.chance), percent(usual.chance)
    if ours == theirs or best.advice.answer == usual.advice.answer:
        return f"about {ours} to win the battle"
    return f"about {ours} to win the battle, against {theirs} for the obvious choice"


def _ideas(ruleset: Ruleset[Any, Any], view: Position, random: Random) -> list[Candidate]:
    """The obvious choice first. Asked again, a veteran weighs other units or other courses."""
    ideas: list[Candidate] = []
    strategy = strategy_of(ruleset)
    thoughts = [*zip((strategy.elite_candidates, strategy.candidates), _IDEAS, strict=True)]
    for think, most in thoughts[: 1 if isinstance(view.question, Deployment | Movement) else None]:
        known = [each.answer for each in ideas]
        fresh = (each for each in think(view, random) if each.answer not in known)
        ideas += nlargest(most, fresh, key=lambda each: each.worth)
    return ideas


def _plans(search: Search, ideas: list[Candidate]) -> Iterator[_Plan]:
    """Each idea as a veteran would follow it up, and again with its move sent somewhere better."""
    question = search.view.question
    for idea in ideas:
        plan = _Plan.of(idea, Foresight(search, idea.answer))
        yield plan
        if isinstance(question, Movement):
            for goal, reason in scout(search, search.view, idea.answer, _DESTINATIONS):
                move = question.propose(goal, Formation.BLOCK)
                yield _Plan.of(Candidate(move, idea.worth, reason), Foresight(search, move))
        elif plan.line.move:
            for goal, reason in scout(search, *plan.line.move, most=1):
                yield _Plan.of(idea._replace(reason=reason), Foresight(search, idea.answer, goal))
