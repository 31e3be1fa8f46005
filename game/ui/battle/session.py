"""A game at the table: whose decision it is, bots thinking in the background, and autosaves."""

from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from game.bots.bot import HUMAN
from game.bots.fallback import Consulted, consult_safely
from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.interventions import Intervention
from game.engine.position import Position
from game.engine.questions import Choice, Question, Roll
from game.engine.sides import Side
from game.engine.state import State
from game.match.autosave import Autosave
from game.match.save_folder import save_as_new
from game.match.saves import Match, save
from game.match.seating import Standing
from game.ui.battle.hint import Hint
from game.ui.battle.playback import Playback
from game.ui.battle.standing_orders import standing_answer

HANDOVER = 0.35
"""Seconds for which a new player's prompt takes no answer, so that no stray click gives one."""


class Sitting:
    def __init__(self, match: Match, is_scripted: bool = False) -> None:
        self.match = match
        self.is_scripted = is_scripted
        """A tutorial, a drill, a trial or a replay is not saved, umpired or conceded."""
        self.game = match.game
        self.playback = Playback()
        self.selected = ""
        self.hint = Hint()
        self.is_umpiring = False
        self.prefers_safety = False
        """Whether planned moves take the safest route, not the shortest."""
        self.picks_weapons = False
        """Whether a reaction asks which weapon to use, in place of taking the best."""
        self.warnings: list[tuple[str, str]] = []
        """A title and a text for each thing that has gone wrong, until it has been shown."""
        self._worker = ThreadPoolExecutor(2)
        self._thinking: Future[Consulted] | None = None
        self._kept = None if is_scripted else Autosave(match)
        self._saving: Future[None] | None = None
        self._is_saved = True
        self._has_warned = False
        self._faulty: set[Side] = set()
        self._is_kept_by_hand = False
        self._handover = 0.0
        self._obeyed: Position | None = None
        """The last position at which standing orders were looked at."""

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
        return question if question and not self.playback and self._is_for_human(question) else None

    @property
    def is_deciding(self) -> bool:
        """Whether a human has a choice to make, as a player."""
        return not (self.question is None or isinstance(self.question, Roll) or self.is_umpiring)

    @property
    def pause(self) -> str:
        """What a script is waiting for, while nobody is asked anything."""
        return ""

    @property
    def takes_orders(self) -> bool:
        """Whether there is anyone to give standing orders."""
        return bool(self.humans) and not self.is_scripted

    @property
    def is_at_risk(self) -> bool:
        """Whether there is play that the autosave has failed to keep."""
        return self._has_warned and not self._is_kept_by_hand

    @property
    def is_over(self) -> bool:
        return self.game.question is None and not self.playback

    def answer(self, answer: Answer) -> None:
        if self.question and self._handover <= 0:
            self._play(answer)

    def roll_for_me(self) -> None:
        self._show(self.game.roll_once())

    def intervene(self, intervention: Intervention) -> None:
        self._show(self.game.intervene(intervention))
        self.is_umpiring &= self.game.question is not None
        self._thinking, self._handover = None, 0

    def give_standing_order(self, units: Iterable[str], order: Standing) -> None:
        for unit in units:
            self.match.seating = self.match.seating.ordering(unit, order)
        self._is_saved = False
        self._obeyed = self.game.position  # An order given at a prompt counts from the next one.

    def save(self, path: Path | None = None) -> Path:
        if path:
            save(self.match, path)
        else:
            path = save_as_new(self.match)
        self._is_kept_by_hand = True
        return path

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
        is_bots_turn = self._follow_standing_orders() or self._let_bot_play()
        return self._autosave() or is_bots_turn or bool(self.playback) or self._handover > 0

    def close(self) -> None:
        while self._autosave() and self._saving:
            wait([self._saving])
        self._worker.shutdown(wait=False)

    def _is_for_human(self, question: Question) -> bool:
        """With real dice the people at the table roll for a bot too."""
        if isinstance(question, Roll):
            return bool(self.humans) and not question.is_secret
        return question.side in self.humans

    def _play(self, answer: Answer, reason: str = "") -> None:
        self._show(self.game.answer(answer, reason))

    def _show(self, happenings: Iterable[Happening]) -> None:
        self.playback.extend(happenings)
        self.hint.put_away()
        self._is_saved = self._is_kept_by_hand = False
        following = self.game.question
        is_handed_over = following and following.side is not self._last_decider
        self._handover = HANDOVER if is_handed_over and not isinstance(following, Roll) else 0

    @property
    def _last_decider(self) -> Side | None:
        return next((each.side for each in reversed(self.game.history) if each.is_decision), None)

    def _jumped(self) -> None:
        self.playback.skip()
        self.hint.put_away()
        self._thinking, self._is_saved, self._handover = None, False, 0
        self._obeyed = self.game.position  # Or a standing order would at once redo what was undone.

    def _follow_standing_orders(self) -> bool:
        question, position, seating = self.question, self.game.position, self.match.seating
        if not question or position is self._obeyed:
            return False
        self._obeyed = position
        if isinstance(question, Choice) and question.is_of_weapon and not self.picks_weapons:
            self._play(question.options[0].pick)  # So that one key is the whole of a reaction.
            return True
        if not seating.standing_orders:
            return False
        if advice := standing_answer(position.seen_by(question.side), seating):
            self._play(advice.answer, advice.reason)
        return advice is not None

    def _let_bot_play(self) -> bool:
        question = self.game.question
        if question is None or self._is_for_human(question):
            return False
        if isinstance(question, Roll):
            self.roll_for_me()
            return True
        if self._thinking is None:
            bot = self.match.bot(question.side)
            self._thinking = self._worker.submit(consult_safely, bot, self.game.copy())
        if not self.playback and wait([self._thinking], timeout=0.01).done:
            (advice, fault), self._thinking = self._thinking.result(), None
            if fault and question.side not in self._faulty:
                self._faulty.add(question.side)
                who = self.match.players[question.side]
                text = f"{fault}\nAnother bot answers whenever it fails, and the log says when."
                self.warnings.append((f"{who} has failed", text))
            self._play(advice.answer, advice.reason)
        return True

    def _autosave(self) -> bool:
        """Write in the background, one save at a time. Returns whether one is under way."""
        if self._saving and self._saving.done():
            error, self._saving = self._saving.exception(), None
            if error and not self._has_warned:
                text = f"{error}\nIt is tried again after each decision. Ctrl+S can save elsewhere."
                self.warnings.append(("The game is not being saved automatically", text))
            self._has_warned = error is not None
        if self._kept and not (self._saving or self._is_saved):
            self._saving = self._worker.submit(self._kept.write, self.match.copy())
            self._is_saved = True
        return self._saving is not None
