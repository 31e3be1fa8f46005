"""The debrief: finding the decisions that cost a player most.

A rough search picks the decisions to look at. Each is then put to the coach's own judge, on what
the player could see, so a move that the coach gave is never a mistake. The judge has dice of its
own, so what happened next plays no part. Nor does where an unknown enemy truly was (F8).
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from heapq import nlargest
from random import Random
from typing import NamedTuple, TypeVar

from game.bots.bot import Bot
from game.bots.candidate import ranked
from game.bots.reasons.reason import Reason
from game.bots.search.judge import turns_on_hiding
from game.bots.search.likeness import end_of, is_alike
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import strategy_of
from game.engine.answers import Answer, Move, Pass, Pick, Place, React
from game.engine.dice import derive_seed
from game.engine.interventions import Intervention
from game.engine.observation import Observation, Observer
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.sides import Side
from game.formats.text import capitalised
from game.geometry.plane import Point
from game.match.match import Match
from game.match.replay import Replay, turn_name
from game.training.coach import advice_of, chance_in_words, judge_of
from game.training.explanations import describe_answer
from game.training.ideas import find_fault
from game.training.jobs import Progress
from game.training.suspicions import remarks_on_unknown

T = TypeVar("T")
U = TypeVar("U")

METHOD = (
    "The coach judges each decision on what the player could see, over the ways that the dice "
    "might have fallen, and not on how they fell. The chances are its estimates."
)
NO_MISTAKES = "No decision was clearly worse than the coach's choice."

_MOST_MISTAKES = 4
_ALTERNATIVES = 2  # Of the veteran's best answers, for each decision.
_MOST_SEARCHED, _THROWS = 40, 3  # Decisions that get a rough search, and its throws.
_MOST_JUDGED = 8  # Of those, how many are put to the judge.
_LEAST_GAIN = 0.005  # That a rough search must find.
_LEAST_COST = 0.02  # In chance of winning.
_LEAST_COST_OF_DEPLOYMENT = 0.05  # Whatever is deployed after it makes its estimate noisy.
_AGREEMENT_DISCOUNT = 3  # A decision is this much less suspect if it was the veteran's choice too.


class RatedAnswer(NamedTuple):
    answer: Answer
    words: str
    reason: Reason
    """What was wrong with it or, for the better, why it is good."""
    chance: float
    """Of going on to win."""

    @property
    def chance_in_words(self) -> str:
        return chance_in_words(self.chance)


@dataclass(frozen=True)
class Mistake:
    stop: int
    """Its place in the replay."""
    side: Side
    turn: int
    taken: RatedAnswer
    better: RatedAnswer

    @property
    def title(self) -> str:
        return f"{self.side.label}, {turn_name(self.turn).lower()}"

    @property
    def cost(self) -> float:
        return self.better.chance - self.taken.chance

    @property
    def points(self) -> int:
        """Its cost, as the difference of the two chances that are shown."""
        return round(100 * self.better.chance) - round(100 * self.taken.chance)


class _Suspect(NamedTuple):
    """A decision that may have been a mistake."""

    stop: int
    seen: Observation
    """As its player saw it."""
    guess: Position
    """The same, with each unknown enemy where it most likely was."""
    taken: Answer
    alternatives: list[Answer]
    suspicion: float


def sides_to_judge(match: Match) -> list[Side]:
    """The sides that people play, or played before a bot took over, or else both."""
    by_hand = {each.side for each in match.game.history if each.is_by_hand}
    return match.humans or [side for side in Side if side in by_hand] or list(Side)


def debrief(
    replay: Replay,
    sides: Collection[Side],
    progress: Progress = lambda _: None,
    enemy: Bot | None = None,
) -> list[Mistake]:
    """The costliest first. `enemy` is a drill's own, as for the coach."""
    observers, stops = {side: Observer(side) for side in sides}, _own_decisions(replay)
    suspects = _each(lambda at: _screen(replay, observers, at), stops, _part(progress, 0, 0.15))
    suspects = nlargest(_MOST_SEARCHED, suspects, key=lambda each: each.suspicion)
    suspects = _each(_search, suspects, _part(progress, 0.15, 0.5))
    suspects = nlargest(_MOST_JUDGED, suspects, key=lambda each: each.suspicion)
    mistakes = _each(
        lambda each: mistake_at(replay, each.stop, each.seen, enemy),
        suspects,
        _part(progress, 0.5, 1),
    )
    # An order and its target are one mistake, not two, so the costlier of them is kept.
    mistakes.sort(key=lambda each: each.cost)
    by_activation = {_activation(replay, each.stop): each for each in mistakes}
    return nlargest(_MOST_MISTAKES, by_activation.values(), key=lambda each: each.cost)


def seen_by_decider(
    replay: Replay, stop: int, observers: Mapping[Side, Observer]
) -> Observation | None:
    """A decision by one of some sides, as it saw it. One that today's rules refuse is left out."""
    entry = replay.seen.history[replay.stops[stop].played]
    observer = observers.get(entry.side) if entry.side else None
    if not (observer and entry.is_decision) or isinstance(entry.answer, Intervention):
        return None
    position = replay.position_at(stop)
    return observer.redact(evolve(replay.seen_at(stop), position=position)) if position else None


def mistake_at(
    replay: Replay, stop: int, seen: Observation, enemy: Bot | None = None
) -> Mistake | None:
    """The judge's verdict on one decision, which its player saw as `seen`."""
    judge, taken, question = judge_of(seen), _answer_at(replay, stop), seen.question
    assert question
    cost = judge.cost_of(taken, _move_after(replay, stop))
    if cost < (_LEAST_COST_OF_DEPLOYMENT if isinstance(taken, Place) else _LEAST_COST):
        return None
    advice, words = advice_of(seen, judge, enemy), describe_answer(seen.position, taken)
    fault = find_fault(seen, taken, advice.answer) or Reason(None, "")
    if words == advice.words and fault.text in ("", advice.reason.text):
        return None  # A player could not tell the two apart.
    worlds = [each.root for each in judge.worlds]
    if remark := remarks_on_unknown(seen, worlds, taken, advice.answer):
        fault = fault.adding(f"{capitalised(remark)}.")
    chance = advice.chance or 0.0
    played = RatedAnswer(taken, words, fault, max(chance - cost, 0))
    better = RatedAnswer(advice.answer, advice.words, advice.reason, chance)
    return Mistake(stop, question.side, seen.state.turn, played, better)


def _part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that runs from one share of the whole work to another."""
    return lambda share: progress(start + (end - start) * share)


def _each(examine: Callable[[T], U | None], cases: list[T], progress: Progress) -> list[U]:
    """What `examine` finds in each case."""
    found = []
    for done, case in enumerate(cases):
        progress(done / len(cases))
        found.append(examine(case))
    return [each for each in found if each]


def _own_decisions(replay: Replay) -> list[int]:
    """Their stops. A standing order's reaction is a person's own, but a bot's move is not."""
    entries = [replay.seen.history[each.played] for each in replay.stops[:-1]]
    people = {each.side for each in entries if each.is_by_hand}
    return [
        stop
        for stop, each in enumerate(entries)
        if each.is_by_hand or each.side not in people or isinstance(each.answer, Pass | React)
    ]


def _answer_at(replay: Replay, stop: int) -> Answer:
    answer = replay.seen.history[replay.stops[stop].played].answer
    assert answer
    return answer


def _move_after(replay: Replay, stop: int) -> Point | None:
    """Where an order's move went. The order is not to be blamed for a move that was not made."""
    if stop + 1 == replay.last or not isinstance(_answer_at(replay, stop), Pick | React):
        return None
    this, following = (replay.seen.history[replay.stops[at].played] for at in (stop, stop + 1))
    move = following.answer
    return end_of(move) if isinstance(move, Move) and following.side is this.side else None


def _activation(replay: Replay, stop: int) -> int:
    """The stop at which the activation that holds this one began."""
    is_boundary = strategy_of(replay.seen.ruleset).is_between_activations
    earlier = ((at, replay.position_at(at)) for at in range(stop, 0, -1))
    return next((at for at, position in earlier if position and is_boundary(position)), 0)


def _screen(replay: Replay, observers: Mapping[Side, Observer], stop: int) -> _Suspect | None:
    """Rate a decision without a search."""
    if not ((seen := seen_by_decider(replay, stop, observers)) and seen.question):
        return None
    strategy, taken = strategy_of(seen.ruleset), _answer_at(replay, stop)
    guess = strategy.best_guess(seen)
    if turns_on_hiding(guess, taken):
        return None
    best = [each.answer for each in ranked(strategy.candidates(guess, _random(seen)))]
    others = [each for each in best if not is_alike(seen.question, each, taken)][:_ALTERNATIVES]
    if not others:
        return None
    chance = strategy.evaluate(guess.state) if seen.state.turn else 0.5
    closeness = chance * (1 - chance)  # A decision matters most in a close game.
    discount = 1 if others[0] is best[0] and seen.state.turn else _AGREEMENT_DISCOUNT
    return _Suspect(stop, seen, guess, taken, others, closeness / discount)


def _search(suspect: _Suspect) -> _Suspect | None:
    """Keep it if an alternative looks better at the end of the activation."""
    seen = suspect.seen
    search = Search(strategy_of(seen.ruleset), suspect.guess, _random(seen), throws=_THROWS)
    answers = suspect.taken, *suspect.alternatives
    chance, *others = (Rollout(search, each).win_chance(depth=1) for each in answers)
    gain = max(others) - chance
    return suspect._replace(suspicion=gain) if gain > _LEAST_GAIN else None


def _random(seen: Observation) -> Random:
    return Random(derive_seed("debrief", len(seen.history)))
