"""The coach: what the judge would do now, why, and with what chance of winning."""

from random import Random
from typing import NamedTuple

from game.bots.bot import Bot
from game.bots.reasons.reason import Idea, Reason
from game.bots.search.judge import Judge, NextBest
from game.engine.answers import Answer
from game.engine.dice import derive_seed
from game.engine.observation import Observation
from game.rules.wording import count, percent
from game.training.drill_chances import chance_in_drill
from game.training.explanations import describe_answer
from game.training.ideas import explain
from game.training.suspicions import is_swayed_by_unknown

_SWAYED = "This allows for unseen enemies."
_MANY_MODELS, _THROWS = 40, 8  # In a larger battle the search is rough, so as to answer in time.


class Advice(NamedTuple):
    answer: Answer
    words: str
    reason: Reason
    chance: float | None
    """Of going on to win. There is none while an unseen enemy has yet to deploy."""
    next_best: str
    """In words, with what it would cost. It is empty if there is none."""

    @property
    def chance_in_words(self) -> str:
        return "" if self.chance is None else chance_in_words(self.chance)


def judge_of(seen: Observation) -> Judge:
    """The one judge of the coach and the debrief.

    Its seed does not depend on the length of the history, which an undo or a mark would change.
    """
    throws = _THROWS if sum(unit.strength for unit in seen.state.units) > _MANY_MODELS else None
    return Judge(seen, Random(derive_seed("judge", seen.state.turn)), throws)


def advise(seen: Observation, enemy: Bot | None = None) -> Advice:
    """It knows only what the player does, and gives the same advice when it is asked again.

    `enemy` is a drill's own. It changes the chance that is stated, and never the move.
    """
    return advice_of(seen, judge_of(seen), enemy)


def stated_chance(seen: Observation, judge: Judge, enemy: Bot | None) -> float | None:
    if not judge.can_estimate:
        return None
    return (
        chance_in_drill(seen, judge.choice.answer, enemy, judge.chance) if enemy else judge.chance
    )


def advice_of(seen: Observation, judge: Judge, enemy: Bot | None) -> Advice:
    answer = judge.choice.answer
    reason = explain(seen, answer, judge.choice.reason, judge.move_to)
    if reason.idea is not Idea.SCOUT and is_swayed_by_unknown(seen):
        reason = reason.adding(_SWAYED)
    words = describe_answer(seen.position, answer)
    chance = stated_chance(seen, judge, enemy)
    return Advice(answer, words, reason, chance, _next_best(seen, judge.next_best, words))


def chance_in_words(chance: float) -> str:
    """An estimate is never a certainty.

    >>> [chance_in_words(each) for each in (0, 0.5, 1)]
    ['<1% to win', 'about 50% to win', '>99% to win']
    """
    figure = percent(min(max(chance, 0.001), 0.999))
    return f"{'about ' * figure[0].isdigit()}{figure} to win"


def _next_best(seen: Observation, other: NextBest | None, best: str) -> str:
    if not other or (words := describe_answer(seen.position, other.answer)) == best:
        return ""
    points = round(100 * other.cost)
    cost = f"{count(points, 'point')} worse" if points else "about as good"
    return f"{cost}: {words}"
