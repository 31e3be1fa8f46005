"""Who answers for a side: a person at this machine, with standing orders, or a bot."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from functools import lru_cache

from game.bots.bot import Bot, bot_random
from game.bots.candidate import Candidate
from game.bots.fallback import Consultation, consult_safely
from game.engine.answers import React
from game.engine.controller import Game
from game.engine.observation import Observation
from game.engine.questions import Choice, Window
from game.match.foregone import foregone_answer
from game.match.passing import is_alerted, passing_answer, passing_span
from game.match.seating import Seating
from game.match.standing_orders import not_holding_fire, standing_answer


class Seat(ABC):
    """All that it learns of the game is its side's observation."""

    def prepare(self, seen: Observation) -> None:  # noqa: B027
        """The observation's question is about to be asked."""

    @abstractmethod
    def answer(self, seen: Observation, timeout: float | None) -> Candidate | None:
        """None if it has no answer within so many seconds."""


class HumanSeat(Seat):
    """It gives only the answers that the person has settled in advance."""

    def __init__(self, seating: Callable[[], Seating], is_away: Callable[[], bool]) -> None:
        """`is_away` says whether the person is behind the curtain."""
        self._seating, self._is_away = seating, is_away
        self.picks_weapons = False
        """Whether a reaction asks which weapon to use, in place of taking the best."""
        self._settled_answer = lru_cache(maxsize=2)(_settled_answer)  # It is asked each frame.

    def answer(self, seen: Observation, timeout: float | None) -> Candidate | None:
        question, is_away = seen.question, self._is_away()
        if isinstance(question, Choice) and question.is_of_weapon:
            reason = "that weapon has the best odds" * is_away
            best = Candidate(question.options[0].pick, 0, reason)
            return None if self.picks_weapons and not is_away else best
        return self._settled_answer(seen, self._seating(), is_away)

    def time_to_break_in(self, seen: Observation) -> float:
        """The seconds for which its answer should wait. A standing order's own does not."""
        view, seating, window = seen.position, self._seating(), seen.question
        if not (isinstance(window, Window) and not_holding_fire(window, seating)):
            return 0
        is_passing = passing_span(view.state, window.side, seating)
        if self._is_away() or not (is_passing or standing_answer(view, seating) is None):
            return 0
        return seating.side_orders[window.side].pause


def _settled_answer(seen: Observation, seating: Seating, is_away: bool) -> Candidate | None:
    view = seen.position
    if not is_away and _wants_the_window(seen, seating):
        return None
    if chosen := passing_answer(view, seating, is_away):
        return chosen
    if not is_alerted(view, seating, is_away) and (
        chosen := standing_answer(view, seating, is_away)
    ):
        return chosen
    # That the curtain stayed up would tell the enemy what this player knows (F6).
    return None if is_away and view.state.has_fog else foregone_answer(view)


def _wants_the_window(seen: Observation, seating: Seating) -> bool:
    """A player who has broken in does, and so does one who has just reacted despite a pass."""
    window = seen.question
    if not (isinstance(window, Window) and not_holding_fire(window, seating)):
        return False
    if seating.has_broken_in[window.side]:
        return True
    last = next((each for each in reversed(seen.history) if each.is_decision), None)
    if not (last and last.side is window.side and isinstance(last.answer, React)) or last.reason:
        return False
    return bool(passing_span(seen.state, window.side, seating)) and not foregone_answer(
        seen.position
    )


class BotSeat(Seat):
    """The bot thinks on another thread. If it fails, another answers in its place."""

    def __init__(
        self, bot: Bot, seed: int, threads: Executor, on_failure: Callable[[str], object]
    ) -> None:
        """`on_failure` is told the cause, the first time that the bot fails."""
        self._bot, self._seed, self._threads = bot, seed, threads
        self._thinking: tuple[Observation, Future[Consultation]] | None = None
        self._on_failure, self._has_failed = on_failure, False

    def prepare(self, seen: Observation) -> None:
        if not (self._thinking and self._thinking[0] is seen):
            self._thinking = seen, self._threads.submit(consult_safely, self._bot, seen, self._seed)

    def answer(self, seen: Observation, timeout: float | None) -> Candidate | None:
        self.prepare(seen)
        assert self._thinking
        if not wait([work := self._thinking[1]], timeout).done:
            return None
        chosen, failure = work.result()
        if failure and not self._has_failed:
            self._has_failed = True
            self._on_failure(failure)
        return chosen


def consult(bot: Bot, game: Game) -> Candidate:
    """Ask a bot the game's question at once, with no seat. If the bot fails, so does this."""
    assert game.question
    seen = game.observe(game.question.side)
    return bot.choose(seen, bot_random(seen, game.bot_seed))
