"""Who answers for a side: a person at this machine, with standing orders, or a bot."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait

from game.bots.bot import Bot, bot_random
from game.bots.candidate import Candidate
from game.bots.fallback import Consultation, consult_safely
from game.engine.controller import Game
from game.engine.observation import Observation
from game.engine.questions import Choice
from game.match.seating import Seating
from game.match.standing_orders import standing_answer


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

    def answer(self, seen: Observation, timeout: float | None) -> Candidate | None:
        question, is_away = seen.question, self._is_away()
        if not (isinstance(question, Choice) and question.is_of_weapon):
            return standing_answer(seen.position, self._seating(), is_away)
        if is_away:
            return Candidate(question.options[0].pick, 0, "that weapon has the best odds")
        return None if self.picks_weapons else Candidate(question.options[0].pick, 0, "")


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
