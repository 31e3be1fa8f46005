"""A game at the table: whose decision it is, bots thinking in the background, and autosaves."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from game.bots import HUMAN, consult
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Question
from game.engine.ruleset import Advice
from game.engine.sides import Side
from game.engine.state import State
from game.files.saves import Match
from game.files.shelf import autosave
from game.ui.playback import Playback

HANDOVER = 0.35
"""Seconds for which a new player's prompt takes no answer, so that no stray click gives one."""


class Sitting:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.game = match.game
        self.playback = Playback()
        self.selected = ""
        self.warning = ""
        """Why the last autosave failed, until it has been shown."""
        self._worker = ThreadPoolExecutor(2)
        self._thinking: Future[Advice] | None = None
        self._saving: Future[None] | None = None
        self._is_saved = True
        self._has_warned = False
        self._handover = 0.0

    @property
    def humans(self) -> list[Side]:
        return [side for side in Side if self.match.players[side] == HUMAN]

    @property
    def viewer(self) -> Side | None:
        """Whose secrets may be shown: the only human's, or in hotseat the decider's."""
        if len(self.humans) == 1:
            return self.humans[0]
        return self.question.side if self.question else None

    @property
    def state(self) -> State[Any]:
        """The position that is on show, which lags behind the game while events play."""
        return self.playback.state or self.game.state

    @property
    def question(self) -> Question | None:
        """What a human is being asked, once all before it has been shown."""
        question = self.game.question
        return question if question and not self.playback and question.side in self.humans else None

    @property
    def is_over(self) -> bool:
        return self.game.question is None and not self.playback

    def answer(self, answer: Answer) -> None:
        if self.question and self._handover <= 0:
            self._play(answer)

    @property
    def undoer(self) -> Side | None:
        """Undo takes back the last decision that a human made."""
        decisions = (entry.side for entry in reversed(self.game.history) if entry.is_decision)
        return next((side for side in decisions if side in self.humans), None)

    @property
    def undo_refusal(self) -> str:
        side = self.undoer
        return (self.game.undo_refusal(side) or "") if side else "There is nothing to undo."

    def undo(self) -> None:
        if (side := self.undoer) is None:
            raise IllegalAnswerError(self.undo_refusal)
        self.game.undo(side)
        self._jumped()

    def redo(self) -> None:
        self.game.redo()
        self._jumped()

    def update(self, seconds: float, speed: float) -> bool:
        """Returns whether anything is still going on."""
        if not self.playback:
            self._handover -= seconds
        if speed:
            self.playback.update(seconds * speed)
        else:
            self.playback.skip()
        is_bots_turn = self._let_bot_play()
        return self._autosave() or is_bots_turn or bool(self.playback) or self._handover > 0

    def close(self) -> None:
        while self._autosave() and self._saving:
            wait([self._saving])
        self._worker.shutdown(wait=False)

    def _play(self, answer: Answer, reason: str = "") -> None:
        asked = self.game.question
        assert asked
        self.playback.extend(self.game.answer(answer, reason))
        self._is_saved = False
        following = self.game.question
        self._handover = HANDOVER if following and following.side is not asked.side else 0

    def _jumped(self) -> None:
        self.playback.skip()
        self._thinking, self._is_saved, self._handover = None, False, 0

    def _let_bot_play(self) -> bool:
        question = self.game.question
        if question is None or question.side in self.humans:
            return False
        if self._thinking is None:
            bot = self.match.bot(question.side)
            self._thinking = self._worker.submit(consult, bot, self.game.copy())
        if not self.playback and wait([self._thinking], timeout=0.01).done:
            advice, self._thinking = self._thinking.result(), None
            self._play(advice.answer, advice.reason)
        return True

    def _autosave(self) -> bool:
        """Write in the background, one save at a time. Returns whether one is under way."""
        if self._saving and self._saving.done():
            error, self._saving = self._saving.exception(), None
            if error and not self._has_warned:
                self.warning = f"The game is not being saved automatically.\n{error}"
            self._has_warned = error is not None
        if not self._saving and not self._is_saved:
            self._saving = self._worker.submit(
                autosave, Match(self.game.copy(), self.match.players)
            )
            self._is_saved = True
        return self._saving is not None
