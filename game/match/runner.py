"""Playing a match: asking each side's seat in turn, undo and autosaving. It needs no window.

>>> from game.match.loading import open_match
>>> match = open_match("crossroads-patrol", seed=1, settings={})
>>> match.seat(Side.RED, "random")
>>> runner = MatchRunner(match, autosaves=False)
>>> question = runner.run()
>>> question.side.label, question.prompt
('Blue', 'Deploy a unit')
>>> runner.close()
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.interventions import Intervention
from game.engine.position import Position
from game.engine.questions import Question, Roll
from game.engine.sides import Side
from game.engine.witnessing import witnessed
from game.match.autosave import BackgroundAutosave
from game.match.match import Match
from game.match.save_folder import save_as_new
from game.match.saves import save
from game.match.seating import StandingOrder
from game.match.seats import BotSeat, HumanSeat, Seat


class Alert(NamedTuple):
    title: str
    text: str


class MatchRunner:
    def __init__(
        self,
        match: Match,
        on_events: Callable[[list[Happening]], object] = lambda _: None,
        autosaves: bool = True,
    ) -> None:
        """`on_events` is told what each answer led to, as the match's audience saw it."""
        self.match = match
        self.alerts: list[Alert] = []
        """What has gone wrong, until the caller has told the players."""
        self.human_seat = HumanSeat(lambda: match.seating)
        self._seats: dict[Side, Seat] = dict.fromkeys(match.humans, self.human_seat)
        self._on_events = on_events
        self._threads = ThreadPoolExecutor(2)
        self._autosave = BackgroundAutosave(match, self._threads, self._report_autosave_failure)
        self._autosaves = autosaves
        self._is_saved_by_hand = False
        self._left_to_human: Position | None = None
        """Where standing orders are not, or no longer, to be followed."""

    @property
    def question(self) -> Question | None:
        """What a person is asked. With real dice, the people at the table roll for a bot too."""
        match, asked = self.match, self.match.game.question
        if isinstance(asked, Roll):
            return asked if match.humans and not asked.is_secret else None
        return match.observe(asked.side).question if asked and asked.side in match.humans else None

    def run(self) -> Question | None:
        """Play on until a person is asked something, which is returned, or until the end."""
        while self.step():
            pass
        return self.question

    def step(self, timeout: float | None = None, may_answer: bool = True) -> bool:
        """Give the next answer that needs no person. Returns whether there is more to do.

        A bot has `timeout` seconds, and goes on thinking afterwards. Without `may_answer` it only
        thinks, so that it can do so while the last events are still being shown.
        """
        is_playing = self._ask_seat(timeout, may_answer)
        return self._autosave.poll(wait=timeout is None and not is_playing) or is_playing

    def answer(self, answer: Answer, reason: str = "") -> None:
        self._changed(self.match.game.answer(answer, reason))

    def roll(self) -> None:
        """Answer the roll that is asked for with the match's own dice."""
        self._changed(self.match.game.roll_once())

    def intervene(self, intervention: Intervention) -> None:
        self._changed(self.match.game.intervene(intervention))

    def give_standing_order(self, units: Iterable[str], order: StandingOrder) -> None:
        """One that is given at a prompt counts from the next."""
        self.match.seating = self.match.seating.with_standing_order(units, order)
        self._leave_to_human()

    @property
    def undoer(self) -> Side | None:
        """Undo takes back the last decision that a human made."""
        deciders = (entry.side for entry in reversed(self.match.game.history) if entry.is_decision)
        return next((side for side in deciders if side in self.match.humans), None)

    @property
    def undo_refusal(self) -> str:
        side = self.undoer
        return (self.match.game.undo_refusal(side) or "") if side else "There is nothing to undo."

    @property
    def can_redo(self) -> bool:
        return self.match.game.can_redo

    @property
    def is_practice(self) -> bool:
        return self.match.game.practice

    def undo(self) -> None:
        if (side := self.undoer) is None:
            raise IllegalAnswerError(self.undo_refusal)
        self.match.game.undo(side)
        self._leave_to_human()  # Or a standing order would at once redo what was undone.

    def redo(self) -> None:
        self.match.game.redo()
        self._leave_to_human()

    def save(self, path: Path | None = None) -> Path:
        """With no path, as a new file in the saves folder."""
        if path:
            save(self.match, path)
        else:
            path = save_as_new(self.match)
        self._is_saved_by_hand = True
        return path

    @property
    def has_unsaved_play(self) -> bool:
        return self._autosave.has_failed and not self._is_saved_by_hand

    def close(self) -> None:
        """Finish the last autosave. A bot that is still thinking is not waited for."""
        while self._autosave.poll(wait=True):
            pass
        self._threads.shutdown(wait=False)

    def _ask_seat(self, timeout: float | None, may_answer: bool) -> bool:
        game, is_human = self.match.game, self.question is not None
        if game.question is None or (is_human and game.position is self._left_to_human):
            return False
        if isinstance(game.question, Roll):
            if not is_human:
                self.roll()
            return not is_human
        seat, seen = self._seat(game.question.side), game.observe(game.question.side)
        seat.prepare(seen)
        if not may_answer:
            return True
        if chosen := seat.answer(seen, timeout):
            self.answer(chosen.answer, chosen.reason)
        elif is_human:
            self._left_to_human = game.position
        return bool(chosen) or not is_human

    def _seat(self, side: Side) -> Seat:
        if side not in self._seats:
            bot, report = self.match.bot(side), partial(self._report_bot_failure, side)
            self._seats[side] = BotSeat(bot, self.match.game.bot_seed, self._threads, report)
        return self._seats[side]

    def _changed(self, happenings: list[Happening]) -> None:
        self._autosave.is_due, self._is_saved_by_hand = self._autosaves, False
        self._on_events(witnessed(happenings, self.match.audience))

    def _leave_to_human(self) -> None:
        self._autosave.is_due, self._left_to_human = self._autosaves, self.match.game.position

    def _report_bot_failure(self, side: Side, cause: str) -> None:
        text = f"{cause}\nAnother bot answers whenever it fails, and the log says when."
        self.alerts.append(Alert(f"{self.match.players[side]} has failed", text))

    def _report_autosave_failure(self, error: BaseException) -> None:
        text = f"{error}\nIt is tried again after each decision. Ctrl+S can save elsewhere."
        self.alerts.append(Alert("The game is not being saved automatically", text))
