"""The debrief: finding the decisions that cost a player most.

Each decision is compared with a veteran's best candidates, by a search from what the player could
see. The search has dice of its own, so what happened next in the game plays no part. Nor does
where an unknown enemy truly was: a mistake must be one wherever it might have been (F8).
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from game.bots.bot import HUMAN
from game.bots.candidate import Candidate
from game.bots.fog.ambushes import patience
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import strategy_of
from game.engine.answers import Answer
from game.engine.dice import derive_seed
from game.engine.interventions import Intervention
from game.engine.observation import Observation, Observer
from game.engine.position import Position
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.formats.text import capitalised
from game.match.replay import Replay, turn_name
from game.rules.fog.contact import is_contact
from game.rules.fog.likelihoods import unknown_in
from game.rules.wording import percent
from game.training.explanations import describe_answer, describe_odds
from game.training.suspicions import remarks_on_unknown

T = TypeVar("T")
U = TypeVar("U")
Progress = Callable[[float], object]

METHOD = (
    "Each decision is judged on what the player could see, over all the ways that the dice might "
    "have fallen, and not on how they fell. The chances are a bot's estimates."
)
NO_MISTAKES = "No decision was clearly worse than a veteran's."

_MOST_MISTAKES = 4
_ALTERNATIVES = 3  # Of the veteran's best answers, for each decision.
_MOST_SEARCHED = 80  # Decisions that get a shallow search.
_MOST_CONFIRMED = 10  # Of those, how many get deep ones.
_TRIALS = 3  # Deep searches for each, with different dice and, with fog, in different worlds.
_HORIZONS = range(3, 9)
"""Activations looked ahead. Any one horizon favours whoever acted last, so they are averaged."""
_LEAST_COST = 0.02  # In chance of winning.
_STANDARD_ERRORS = 2  # By which a mistake's cost must exceed zero.
_AGREEMENT_DISCOUNT = 3  # A decision is this much less suspect if it was the veteran's choice too.


class RatedAnswer(NamedTuple):
    answer: Answer
    words: str
    notes: str
    """Its odds, what unknown enemies had to do with it and, for the better, why it is good."""
    chance: float
    """Of going on to win."""

    @property
    def chance_in_words(self) -> str:
        return f"about {percent(self.chance)} to win"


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


class _Suspect(NamedTuple):
    """A decision that may have been a mistake."""

    stop: int
    seen: Observation
    """As its player saw it."""
    guess: Position
    """The same, with each unknown enemy where it most likely was."""
    taken: Answer
    alternatives: list[Candidate]
    random: Random
    suspicion: float


def sides_to_judge(players: BySide[str]) -> list[Side]:
    """The sides that humans played, or both if there were none."""
    return [side for side in Side if players[side] == HUMAN] or list(Side)


def debrief(
    replay: Replay, sides: Collection[Side], progress: Progress = lambda _: None
) -> list[Mistake]:
    """The costliest first. `progress` is told the share that is done, and may raise to stop it."""
    ruleset, stops = replay.seen.ruleset, list(range(replay.last))
    observers = {side: Observer(side) for side in sides}
    suspects = _each(lambda at, _: _screen(replay, observers, at), stops, _part(progress, 0, 0.1))
    suspects = nlargest(_MOST_SEARCHED, suspects, key=lambda each: each.suspicion)
    suspects = _each(lambda each, _: _search(ruleset, each), suspects, _part(progress, 0.1, 0.5))
    # The largest of many noisy estimates are too large, so each is measured again from scratch.
    suspects = nlargest(_MOST_CONFIRMED, suspects, key=lambda each: each.suspicion)
    mistakes = _each(partial(_confirm, ruleset), suspects, _part(progress, 0.5, 1))
    # An order and its target are one mistake, not two, so the costlier of them is kept.
    mistakes.sort(key=lambda each: each.cost)
    by_activation = {_activation(replay, each.stop): each for each in mistakes}
    return nlargest(_MOST_MISTAKES, by_activation.values(), key=lambda each: each.cost)


def _part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that runs from one share of the whole work to another."""
    return lambda share: progress(start + (end - start) * share)


def _each(
    examine: Callable[[T, Progress], U | None], cases: list[T], progress: Progress
) -> list[U]:
    """What `examine` finds in each case. It is given a way to report progress within one."""
    found = []
    for done, case in enumerate(cases):
        part = _part(progress, done / len(cases), (done + 1) / len(cases))
        part(0)
        found.append(examine(case, part))
    return [each for each in found if each]


def _activation(replay: Replay, stop: int) -> int:
    """The stop at which the activation that holds this one began."""
    is_boundary = strategy_of(replay.seen.ruleset).is_between_activations
    earlier = ((at, replay.position_at(at)) for at in range(stop, 0, -1))
    return next((at for at, position in earlier if position and is_boundary(position)), 0)


def _screen(replay: Replay, observers: Mapping[Side, Observer], stop: int) -> _Suspect | None:
    """Rate a decision without a search. One that the current rules refuse is left out."""
    entry = replay.seen.history[replay.stops[stop].played]
    observer = observers.get(entry.side) if entry.side else None
    if not (observer and entry.is_decision) or isinstance(entry.answer, Intervention):
        return None
    if not (entry.answer and (position := replay.position_at(stop))):
        return None
    seen = observer.redact(evolve(replay.seen_at(stop), position=position))
    if _turns_on_fog(seen, entry.answer):
        return None
    strategy, random = strategy_of(seen.ruleset), Random(derive_seed("debrief", _key(seen, stop)))
    guess = strategy.best_guess(seen)
    best = nlargest(_ALTERNATIVES, strategy.candidates(guess, random), key=lambda c: c.worth)
    others = [e for e in best if e.answer != entry.answer and not _turns_on_fog(seen, e.answer)]
    if not others:
        return None
    chance = strategy.evaluate(guess.state)  # A decision matters most in a close game.
    discount = _AGREEMENT_DISCOUNT if best[0].answer == entry.answer else 1
    suspicion = chance * (1 - chance) / discount
    return _Suspect(stop, seen, guess, entry.answer, others, random, suspicion)


def _key(seen: Observation, stop: int) -> int:
    """To seed a decision's searches. With fog, a stop's number counts the enemy's secret ones."""
    return len(seen.history) if seen.state.has_fog else stop


def _turns_on_fog(seen: Observation, answer: Answer) -> bool:
    """A search has every unit known, so it cannot weigh a contact, or what hiding is worth."""
    state, question = seen.state, seen.question
    assert question
    ids = {question.unit, getattr(answer, "unit", "")}
    own = (each for each in state.units if each.id in ids and each.side is question.side)
    is_hiding = any(each.hidden and (not each.on_table or patience(state, each)) for each in own)
    return is_hiding or is_contact(question)


def _search(ruleset: Ruleset, suspect: _Suspect) -> _Suspect | None:
    """Keep only the best alternative, if it looks clearly better one activation ahead."""
    search = Search(strategy_of(ruleset), suspect.guess, suspect.random)
    others = suspect.alternatives
    chance, *chances = _chances(search, (suspect.taken, *(each.answer for each in others)), [1])
    best, other = max(zip(chances, others, strict=True), key=lambda pair: pair[0])
    gain = best - chance
    is_better = gain > _LEAST_COST / 2
    return suspect._replace(alternatives=[other], suspicion=gain) if is_better else None


def _chances(
    search: Search,
    answers: Sequence[Answer],
    horizons: Sequence[int],
    progress: Progress = lambda _: None,
) -> list[float]:
    means: list[float] = []
    for answer in answers:
        rollout, chances = Rollout(search, answer), list[float]()
        for horizon in horizons:
            progress((len(means) + len(chances) / len(horizons)) / len(answers))
            chances.append(rollout.win_chance(horizon))
        means.append(fmean(chances))
    return means


def _confirm(ruleset: Ruleset, suspect: _Suspect, progress: Progress) -> Mistake | None:
    """A mistake, if every deep search agrees and their mean is significant."""
    stop, seen, _, taken, (other,), *_ = suspect
    strategy, position = strategy_of(ruleset), seen.position
    assert position.question
    answers = taken, other.answer
    words = [describe_answer(position, each) for each in answers]
    odds = [describe_odds(ruleset, position, each) for each in answers]
    if odds[0] == odds[1]:
        if words[0] == words[1]:
            return None  # The two would be described in the same words.
        odds = ["", ""]  # What they share is no reason to prefer either.
    trials, worlds = [], []
    for trial in range(_TRIALS):
        random = Random(derive_seed("debrief", _key(seen, stop), trial))
        world = strategy.sampled_world(seen, random) if unknown_in(seen.state) else position
        search = Search(strategy, world, random)
        part = _part(progress, trial / _TRIALS, (trial + 1) / _TRIALS)
        chance, better = _chances(search, answers, _HORIZONS, part)
        if better - chance < _LEAST_COST / 2:
            return None
        trials.append((chance, better))
        worlds.append(search.root)
    gains = [better - chance for chance, better in trials]
    if fmean(gains) < max(_LEAST_COST, _STANDARD_ERRORS * stdev(gains) / _TRIALS**0.5):
        return None
    chance, better = map(fmean, zip(*trials, strict=True))
    remarks = remarks_on_unknown(seen, worlds, *answers)
    played = RatedAnswer(taken, words[0], _sentences(odds[0], remarks.taken), chance)
    why = _sentences(remarks.better, other.reason, odds[1])
    instead = RatedAnswer(other.answer, words[1], why, better)
    return Mistake(stop, position.question.side, position.state.turn, played, instead)


def _sentences(*notes: str) -> str:
    return " ".join(f"{capitalised(each)}." for each in notes if each)
