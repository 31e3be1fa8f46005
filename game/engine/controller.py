"""The turn controller: a game in progress, with its dice, its history and undo."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from game.engine.answers import Answer, Faces, Pass, Pick, Place, React
from game.engine.dice import DiceSource, SeededDice, new_seed
from game.engine.errors import IllegalAnswerError
from game.engine.events import Event, Moved, Note, Scored, Sighted
from game.engine.frames import Happening
from game.engine.history import Entry, History
from game.engine.interventions import Concede, Intervention
from game.engine.mission_events import EventHappened
from game.engine.observation import Observation, Observer
from game.engine.position import Position
from game.engine.questions import Question, Roll
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State


class _Checkpoint(NamedTuple):
    """A place to return to. Its question is asked again, because questions are large."""

    state: State
    dice: DiceSource
    played: int
    """How many entries the history had."""
    decider: Side | None


class Game:
    """Dice are rolled as soon as they are asked for, unless `rolls_dice` is switched off."""

    def __init__(
        self,
        ruleset: Ruleset,
        start: State,
        position: Position,
        dice: DiceSource,
        history: History,
        bot_seed: int,
    ) -> None:
        self.ruleset = ruleset
        self.start = start
        """The scenario as it was set up."""
        self.position = position
        self.dice = dice
        self.history = history
        self.bot_seed = bot_seed
        """Bots' randomness has a seed of its own, so that it says nothing of the dice."""
        self.rolls_dice = True
        self.practice = False
        """Whether undo may rewind past dice and the opponent's decisions."""
        self._past: list[_Checkpoint] = []
        self._future: list[_Checkpoint] = []
        self._undone: History = ()
        """The history as far as redo can go."""
        self._observers = {side: Observer(side) for side in (*Side, None)}

    @classmethod
    def begin(
        cls, ruleset: Ruleset, start: State, seed: int | None, rolls_dice: bool = True
    ) -> "Game":
        is_new = not (start.stack or start.result)
        position = Position.of(
            evolve(start, stack=tuple(ruleset.opening(start))) if is_new else start
        )
        opening = Entry(None, None, position.happenings, position.state)
        game = cls.from_observation(Observation(ruleset, None, start, position, (opening,)), seed)
        game.rolls_dice = rolls_dice
        game.roll()
        return game

    @classmethod
    def from_observation(cls, seen: Observation, seed: int | None = None) -> "Game":
        """A seed makes the whole game repeat. With none, dice and bots each get a new one."""
        dice_seed, bot_seed = (new_seed(), new_seed()) if seed is None else (seed, seed)
        dice = SeededDice(dice_seed)
        return cls(seen.ruleset, seen.start, seen.position, dice, seen.history, bot_seed)

    def resume_from(self, state: State) -> None:
        """Continue from a stored state. Any steps that need no answer are run and logged."""
        self.position = position = Position.of(state)
        if position.happenings:
            self.history += (Entry(None, None, position.happenings, position.state),)

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def question(self) -> Question | None:
        """What must be answered next, or None when the game is over."""
        return self.position.question

    def events(self) -> Iterator[Event]:
        return (event for entry in self.history for event, _ in entry.happenings)

    def observe(self, side: Side | None) -> Observation:
        """What one side, or a spectator, knows of the game."""
        return self._observers[side].observe(self.reveal())

    def reveal(self) -> Observation:
        """The game with both sides' secrets, for whoever has asked to see them."""
        return Observation(self.ruleset, None, self.start, self.position, self.history)

    def copy(self) -> "Game":
        twin = copy(self)
        twin._observers = {side: copy(each) for side, each in self._observers.items()}
        twin._past, twin._future = list(self._past), list(self._future)
        return twin

    def answer(self, answer: Answer, reason: str = "") -> list[Happening]:
        """Answer the question, and roll any dice that follow. An illegal answer changes nothing."""
        if isinstance(answer, Intervention):
            raise IllegalAnswerError("that is the umpire's to do, and answers no question")
        return self._play(answer, reason)

    def intervene(self, intervention: Intervention) -> list[Happening]:
        """Concede, or edit the position. No bot can: it only gives answers."""
        return self._play(intervention)

    def roll(self) -> list[Happening]:
        happenings: list[Happening] = []
        while self.rolls_dice and isinstance(self.question, Roll):
            happenings += self.roll_once()
        return happenings

    def roll_once(self) -> list[Happening]:
        """Answer the roll that is asked for from the game's own dice."""
        assert isinstance(self.question, Roll)
        # With fog, a roll that is made in secret must not shift the dice of those that are seen.
        stream = self.question.prompt if self.state.has_fog else ""
        faces, self.dice = self.dice.roll(self.question.dice, stream)
        return self._apply(Faces(faces))

    def undo_refusal(self, side: Side) -> str | None:
        """Why this side may not take back its last decision."""
        index = self._last_decision(side)
        if index is None:
            return "There is nothing to undo."
        return None if self.practice else self._barrier(self._past[index], side)

    def undo(self, side: Side) -> None:
        """Return the whole game, dice included, to just before this side's last decision."""
        index = self._last_decision(side)
        if (refusal := self.undo_refusal(side)) or index is None:
            raise IllegalAnswerError(refusal or "")
        checkpoint = self._past[index]
        # Going further back must not wipe the mark of an earlier rewind from the log.
        undone = self.history[checkpoint.played :]
        rewinds = self._barrier(checkpoint, side) or any(entry.answer is None for entry in undone)
        self._undone = self._undone if self._future else self.history
        self._future += [self._now(), *reversed(self._past[index + 1 :])]
        del self._past[index:]
        self._return_to(checkpoint)
        if rewinds:
            mark = Note(f"{side.label} rewinds the practice game to here", side=side)
            self.history += (Entry.of_mark(mark, self.state),)
            self._future.clear()

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def redo(self) -> None:
        if not self._future:
            raise IllegalAnswerError("There is nothing to redo.")
        self._past.append(self._now())
        self._return_to(self._future.pop())

    def _play(self, answer: Answer, reason: str = "") -> list[Happening]:
        before = self._now()
        happenings = self._apply(answer, reason)
        self._past.append(before)
        self._future.clear()
        return happenings + self.roll()

    def _now(self) -> _Checkpoint:
        asked = self.question
        decider = None if asked is None or isinstance(asked, Roll) else asked.side
        return _Checkpoint(self.state, self.dice, len(self.history), decider)

    def _return_to(self, checkpoint: _Checkpoint) -> None:
        self.position, self.dice = Position.of(checkpoint.state), checkpoint.dice
        self.history = self._undone[: checkpoint.played]

    def _apply(self, answer: Answer, reason: str = "") -> list[Happening]:
        asked, after = self.question, self.position.after(answer)
        assert asked
        side = answer.side if isinstance(answer, Concede) else asked.side
        self.position = after
        self.history += (Entry(side, answer, after.happenings, after.state, asked.prompt, reason),)
        return list(after.happenings)

    def _last_decision(self, side: Side) -> int | None:
        latest_first = reversed(range(len(self._past)))
        return next((index for index in latest_first if self._past[index].decider is side), None)

    def _barrier(self, checkpoint: _Checkpoint, side: Side) -> str | None:
        """Why only a practice game may go back this far."""
        if checkpoint.state.unknown_enemies(side):
            # One reason for all, since the true one may be a secret.
            is_barred = any(_is_telling(each, side) for each in self.history[checkpoint.played :])
            # Once the frames that were waiting have run, an unseen unit may have had its turn.
            waiting = checkpoint.state.stack[1:]
            is_barred |= self.state.stack[len(self.state.stack) - len(waiting) :] != waiting
            return "Undo stops here: something may have been learned (F9)." if is_barred else None
        for entry in reversed(self.history[checkpoint.played :]):
            if isinstance(entry.answer, Faces):
                return "Undo stops here: dice have been rolled."
            happened = (each for each in entry.events if isinstance(each, EventHappened))
            if any(each.side is side or not each.secret for each in happened):
                return "Undo stops here: an event has happened (M1)."
            if entry.is_decision and entry.side is not side:
                return f"Undo stops here: {side.other.label} has made a decision since."
        return None


def _is_telling(entry: Entry, side: Side) -> bool:
    """Whether a side may have learned from an entry. Finding a place empty is learning too (F9)."""
    for event in entry.events:
        if not (event.unit or event.secret):  # Play has passed on, as when a die is drawn.
            return True
        if isinstance(event, Moved | Scored) or (isinstance(event, Sighted) and event.side is side):
            return True
    if entry.answer is None or isinstance(entry.answer, Pass):
        return False
    is_set_up = isinstance(entry.answer, Place) and not entry.state.turn
    return entry.side is not side or not (is_set_up or isinstance(entry.answer, Pick | React))
