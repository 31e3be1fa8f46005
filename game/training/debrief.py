"""The decisions that cost a player most.

Each is weighed against a veteran's ideas by looking ahead from what the player could see, with
dice of the look-ahead's own. What happened next in the game plays no part.
"""

from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from heapq import nlargest
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from game.bots.bot import HUMAN
from game.bots.candidate import Candidate
from game.bots.search.rollout import Rollout, Search
from game.bots.strategy import strategy_of
from game.engine.answers import Answer
from game.engine.dice import derive_seed
from game.engine.interventions import Intervention
from game.engine.position import Position
from game.engine.sides import BySide, Side
from game.match.replay import Replay, turn_name
from game.rules.wording import percent
from game.training.explanations import described, foreseen

T = TypeVar("T")
U = TypeVar("U")
Progress = Callable[[float], object]

METHOD = (
    "Each decision is judged on what the player could see, over all the ways that the dice might "
    "have fallen, and not on how they fell. The chances are a bot's estimates."
)
NO_LESSONS = "No decision was clearly worse than a veteran's."

_MOST_LESSONS = 4
_RIVALS = 3
_DOUBTS = 80
_SUSPECTS = 10
_TRIALS = 3
_HORIZONS = range(3, 9)
"""Activations looked ahead. Any one horizon flatters whoever acted last, so they are averaged."""
_LEAST_COST = 0.02


class Course(NamedTuple):
    """One way to answer."""

    answer: Answer
    words: str
    notes: str
    """Why it is good, if it is the better, and its odds."""
    chance: float
    """Of going on to win."""

    @property
    def outlook(self) -> str:
        return f"about {percent(self.chance)} to win"


@dataclass(frozen=True)
class Lesson:
    stop: int
    side: Side
    turn: int
    taken: Course
    better: Course

    @property
    def title(self) -> str:
        return f"{self.side.label}, {turn_name(self.turn).lower()}"

    @property
    def cost(self) -> float:
        return self.better.chance - self.taken.chance


class _Doubt(NamedTuple):
    stake: float
    stop: int
    rivals: list[Candidate]
    random: Random


class _Suspect(NamedTuple):
    gap: float
    stop: int
    rival: Candidate


def pupils(players: BySide[str]) -> list[Side]:
    """Whose decisions are judged: the humans', or both bots'."""
    return [side for side in Side if players[side] == HUMAN] or list(Side)


def debrief(
    replay: Replay, sides: Collection[Side], progress: Progress = lambda _: None
) -> list[Lesson]:
    """The costliest first. `progress` is told the share that is done, and may raise to stop it."""
    decisions = _decisions(replay, sides)
    doubts = _each(lambda stop, _: _doubt(replay, stop), decisions, _part(progress, 0, 0.1))
    doubts = nlargest(_DOUBTS, doubts, key=lambda each: each.stake)
    suspects = _each(lambda doubt, _: _suspect(replay, doubt), doubts, _part(progress, 0.1, 0.5))
    # The largest of many noisy gaps flatter themselves, so each is measured again from scratch.
    suspects = nlargest(_SUSPECTS, suspects, key=lambda each: each.gap)
    lessons = _each(partial(_lesson, replay), suspects, _part(progress, 0.5, 1))
    # An order and its target are one mistake, not two.
    lessons.sort(key=lambda each: each.cost)
    by_activation = {_activation(replay, each.stop): each for each in lessons}
    return nlargest(_MOST_LESSONS, by_activation.values(), key=lambda each: each.cost)


def _part(progress: Progress, start: float, end: float) -> Progress:
    """For a stage that runs between two shares of the whole work."""
    return lambda share: progress(start + (end - start) * share)


def _each(
    examine: Callable[[T, Progress], U | None], cases: list[T], progress: Progress
) -> list[U]:
    """What is found in the cases. A slow examination tells its own progress."""
    found = []
    for done, case in enumerate(cases):
        part = _part(progress, done / len(cases), (done + 1) / len(cases))
        part(0)
        found.append(examine(case, part))
    return [each for each in found if each]


def _activation(replay: Replay, stop: int) -> int:
    """The stop at which the activation that holds this one began."""
    is_lull = strategy_of(replay.seen.ruleset).is_between_activations
    earlier = ((at, replay.position_at(at)) for at in range(stop, 0, -1))
    return next((at for at, position in earlier if position and is_lull(position)), 0)


def _decisions(replay: Replay, sides: Collection[Side]) -> list[int]:
    """One that today's rules would not allow cannot be weighed by them."""
    entries = enumerate(replay.seen.history[stop.played] for stop in replay.stops[:-1])
    return [
        index
        for index, entry in entries
        if entry.is_decision and entry.side in sides
        if not isinstance(entry.answer, Intervention) and replay.position_at(index)
    ]


def _as_it_looked(replay: Replay, index: int) -> tuple[Position, Answer]:
    position = replay.position_at(index)
    answer = replay.seen.history[replay.stops[index].played].answer
    assert position
    assert position.question
    assert answer
    return position.seen_by(position.question.side), answer


def _doubt(replay: Replay, stop: int) -> _Doubt | None:
    ruleset, random = replay.seen.ruleset, Random(derive_seed("debrief", stop))
    view, taken = _as_it_looked(replay, stop)
    strategy = strategy_of(ruleset)
    ideas = nlargest(_RIVALS, strategy.candidates(view, random), key=lambda each: each.worth)
    if not (rivals := [each for each in ideas if each.answer != taken]):
        return None
    # Most hangs on a decision in a close game, and most is wrong with one that no veteran makes.
    chance = strategy.evaluate(view.state)
    stake = chance * (1 - chance) / (3 if ideas[0].answer == taken else 1)
    return _Doubt(stake, stop, rivals, random)


def _suspect(replay: Replay, doubt: _Doubt) -> _Suspect | None:
    _, stop, rivals, random = doubt
    view, taken = _as_it_looked(replay, stop)
    search = Search(strategy_of(replay.seen.ruleset), view, random)
    chance, *chances = _chances(search, (taken, *(each.answer for each in rivals)), [1])
    best, rival = max(zip(chances, rivals, strict=True), key=lambda pair: pair[0])
    return _Suspect(best - chance, stop, rival) if best - chance > _LEAST_COST / 2 else None


def _chances(
    search: Search,
    answers: Sequence[Answer],
    horizons: Sequence[int],
    progress: Progress = lambda _: None,
) -> list[float]:
    means: list[float] = []
    for answer in answers:
        line, chances = Rollout(search, answer), list[float]()
        for horizon in horizons:
            progress((len(means) + len(chances) / len(horizons)) / len(answers))
            chances.append(line.win_chance(horizon))
        means.append(fmean(chances))
    return means


def _lesson(replay: Replay, suspect: _Suspect, progress: Progress) -> Lesson | None:
    ruleset, (_, stop, rival) = replay.seen.ruleset, suspect
    view, taken = _as_it_looked(replay, stop)
    assert view.question
    if len({(described(view, e), foreseen(ruleset, view, e)) for e in (taken, rival.answer)}) == 1:
        return None  # Nothing can be learnt from a difference too fine to be put in words.
    trials, gaps = [], []
    for trial in range(_TRIALS):
        search = Search(strategy_of(ruleset), view, Random(derive_seed("debrief", stop, trial)))
        part = _part(progress, trial / _TRIALS, (trial + 1) / _TRIALS)
        chance, better = _chances(search, (taken, rival.answer), _HORIZONS, part)
        if better - chance < _LEAST_COST / 2:
            return None
        trials.append((chance, better))
        gaps.append(better - chance)
    if fmean(gaps) < max(_LEAST_COST, 2 * stdev(gaps) / len(gaps) ** 0.5):
        return None
    chance, better = map(fmean, zip(*trials, strict=True))

    def course(answer: Answer, chance: float, why: str = "") -> Course:
        notes = (why, foreseen(ruleset, view, answer))
        sentences = " ".join(f"{each[0].upper()}{each[1:]}." for each in notes if each)
        return Course(answer, described(view, answer), sentences, chance)

    courses = course(taken, chance), course(rival.answer, better, rival.reason)
    return Lesson(stop, view.question.side, view.state.turn, *courses)


class _AbandonedError(Exception):
    pass


class Debriefing:
    """A debrief that is being worked out on another thread."""

    def __init__(
        self, replay: Replay, sides: Collection[Side], on_change: Callable[[], object]
    ) -> None:
        """`on_change` is called, on that thread, when there is something new to show."""
        self.progress = 0.0
        self._on_change = on_change
        self._is_abandoned = False
        worker = ThreadPoolExecutor(1)
        self._work: Future[list[Lesson]] = worker.submit(debrief, replay, sides, self._advance)
        self._work.add_done_callback(lambda _: on_change())
        worker.shutdown(wait=False)

    @property
    def lessons(self) -> list[Lesson] | None:
        """None until it is done."""
        return self._work.result() if self._work.done() and not self._is_abandoned else None

    def abandon(self) -> None:
        self._is_abandoned = True

    def _advance(self, share: float) -> None:
        if self._is_abandoned:
            raise _AbandonedError
        if share - self.progress >= 0.01:
            self.progress = share
            self._on_change()
