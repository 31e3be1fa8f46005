"""A match as the window shows it: what is on show, what is selected, and who is being asked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from game.engine.answers import Answer
from game.engine.frames import Happening
from game.engine.interventions import Intervention
from game.engine.names import names_in_state
from game.engine.observation import Observation
from game.engine.questions import Question, Roll
from game.engine.sides import Side
from game.engine.state import State
from game.match.match import Match
from game.match.runner import MatchRunner
from game.ui.battle.hint import Hint
from game.ui.battle.playback import Playback

HANDOVER = 0.35
"""Seconds for which a new player's prompt takes no answer, so that no stray click gives one."""
_BOT_WAIT = 0.01  # Seconds of a frame, so that a quick bot answers within it.


class Session(ABC):
    """What the table and the panels draw, in a battle or a replay. They see only observations."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.playback = Playback()
        self.selected = ""
        self.is_umpiring = False

    @property
    @abstractmethod
    def seen(self) -> Observation:
        """The game as everyone at the screen may know it."""

    @property
    @abstractmethod
    def private(self) -> Observation:
        """The game as the `viewer` knows it."""

    @property
    def viewer(self) -> Side | None:
        """Whose secrets may be shown: the only human's, or in hotseat the one who is asked."""
        return self.match.audience or (self.question.side if self.question else None)

    @property
    def state(self) -> State:
        """The position that is on show, which lags behind the game while events play."""
        return self.playback.state or self.seen.state

    def names(self) -> Iterable[str]:
        players = self.match.seating.names
        return (players.red, players.blue, *names_in_state(self.seen.state))

    @property
    def question(self) -> Question | None:
        """What a human is being asked, once all before it has been shown."""
        return None

    @property
    def is_deciding(self) -> bool:
        """Whether a human has a choice to make, as a player."""
        return not (self.question is None or isinstance(self.question, Roll) or self.is_umpiring)

    @property
    def pause(self) -> str:
        """What a script is waiting for, while nobody is asked anything."""
        return ""

    @property
    def is_over(self) -> bool:
        return self.seen.question is None and not self.playback


class BattleSession(Session):
    """It passes the players' answers to the match's runner, and animates what they lead to."""

    def __init__(self, match: Match, is_temporary: bool = False) -> None:
        super().__init__(match)
        self.is_temporary = is_temporary
        """A tutorial, a drill or a playtest is not saved, umpired or conceded."""
        self._settled = self.seen.state
        """The position in which all that has been given to the playback ends."""
        self.runner = MatchRunner(match, self._show, autosaves=not is_temporary)
        self.hint = Hint()
        self.prefers_safety = False
        """Whether planned moves take the safest route, not the shortest."""
        self._handover = 0.0

    @property
    def seen(self) -> Observation:
        return self.match.observe(self.match.audience)

    @property
    def private(self) -> Observation:
        return self.match.observe(self.viewer)

    @property
    def question(self) -> Question | None:
        return None if self.playback else self.runner.question

    @property
    def takes_standing_orders(self) -> bool:
        return bool(self.match.humans) and not self.is_temporary

    @property
    def undo_refusal(self) -> str:
        return self.runner.undo_refusal

    def answer(self, answer: Answer) -> None:
        if self.question and self._handover <= 0:
            self.runner.answer(answer)

    def intervene(self, intervention: Intervention) -> None:
        self.runner.intervene(intervention)
        self.is_umpiring &= self.seen.question is not None
        self._handover = 0

    def undo(self) -> None:
        self.runner.undo()
        self._skip_to_now()

    def redo(self) -> None:
        self.runner.redo()
        self._skip_to_now()

    def update(self, seconds: float, speed: float) -> bool:
        """Returns whether anything is still going on."""
        if not self.playback:
            self._handover -= seconds
        self.playback.update(seconds, speed)
        return self._step_runner() or bool(self.playback) or self._handover > 0

    def _step_runner(self) -> bool:
        return self.runner.step(_BOT_WAIT, may_answer=not self.playback)

    def _show(self, happenings: list[Happening]) -> None:
        self.playback.extend(happenings, self._settled)
        self._settled = self.seen.state
        self.hint.dismiss()
        asked, history = self.seen.question, self.seen.history
        decider = next((each.side for each in reversed(history) if each.is_decision), None)
        is_handed_over = asked and asked.side is not decider and not isinstance(asked, Roll)
        self._handover = HANDOVER if is_handed_over else 0

    def _skip_to_now(self) -> None:
        self.playback.skip()
        self._settled = self.seen.state
        self.hint.dismiss()
        self._handover = 0
