"""A match as the window shows it: what is on show, what is selected, and who is being asked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import chain

from game.engine.events import Event
from game.engine.history import History
from game.engine.names import names_in_state
from game.engine.observation import Observation
from game.engine.position import waiting
from game.engine.questions import Pause, Question, Roll
from game.engine.sides import Side
from game.engine.state import State
from game.match.match import Match
from game.match.naming import authors_words
from game.match.orders.queue import OrderQueue
from game.reports.action_log import ActionLog
from game.rules.display import display_of
from game.ui.battle.playback import Playback
from game.ui.battle.shown_log import ShownLog


class Session(ABC):
    """What the table and the panels draw, in a battle or a replay. They see only observations."""

    def __init__(self, match: Match) -> None:
        self.match = match
        narrator = display_of(match.game.ruleset).narrator
        self.playback = Playback(narrator)
        self._shown = ShownLog(narrator)
        self.selected = ""
        self.recap_from: int | None = None
        """How many of the log's events the viewer had seen before last lifting the curtain."""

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
    def is_open_to_all(self) -> bool:
        """Whether no player is left from whom a briefing must be kept."""
        return not self.match.humans or self.match.game.state.result is not None

    @property
    def state(self) -> State:
        """The position that is on show, which lags behind the game while events play."""
        return self.playback.state or self.seen.state

    @property
    def told(self) -> list[Event]:
        """Every event that the table has shown."""
        return self._shown_log.events

    @property
    def log(self) -> ActionLog:
        """The same events, as actions."""
        return self._shown_log.log

    @property
    def _shown_log(self) -> ShownLog:
        away = None if self.is_umpiring or self.is_over else self.recap_from
        self._shown.follow(self._history_on_show, self.playback.untold, away)
        return self._shown

    @property
    def _history_on_show(self) -> History:
        """It ends with the events that are being played."""
        return self.seen.history

    @property
    def is_mid_action(self) -> bool:
        """Whether the latest action in the log may have more to come."""
        asked = self.seen.question
        is_asked_of_a_unit = asked and (asked.unit or isinstance(asked, Roll))
        return bool(self.playback or is_asked_of_a_unit or (asked and waiting(self.seen.state)))

    def names(self) -> Iterable[str]:
        sides, state = self.match.sides.names, self.seen.state
        return chain((sides.red, sides.blue), names_in_state(state), authors_words(state))

    @property
    def question(self) -> Question | None:
        """What a human is being asked, once all before it has been shown."""
        return None

    @property
    def decider(self) -> Side | None:
        """Whose decision it is, as far as that is no secret, once all before it has been shown."""
        return None if self.playback or not self.seen.question else self.seen.question.side

    @property
    def queued_orders(self) -> OrderQueue | None:
        """Those of the viewer that are still to be carried out."""
        return None

    @property
    def is_umpiring(self) -> bool:
        return False

    @property
    def is_behind_curtain(self) -> bool:
        """Whether one player has the screen alone (F7)."""
        return False

    @property
    def is_deciding(self) -> bool:
        """Whether a human has a choice to make, as a player."""
        return not (
            self.question is None or isinstance(self.question, Roll | Pause) or self.is_umpiring
        )

    @property
    def pause(self) -> str:
        """What a script or the curtain is waiting for, while nobody is asked anything."""
        return ""

    @property
    def pause_prompt(self) -> str:
        """The same, with whatever the player should do first."""
        return self.pause

    @property
    def is_over(self) -> bool:
        return self.seen.question is None and not self.playback
