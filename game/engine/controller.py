"""The turn controller: a game in progress, with its dice, its history and undo."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from game.engine.answers import Answer, Faces
from game.engine.dice import DiceSource, SeededDice, new_seed
from game.engine.errors import IllegalAnswerError
from game.engine.events import Aside, Event, Note
from game.engine.frames import Happening
from game.engine.history import Entry, History
from game.engine.interventions import Concede, Intervention
from game.engine.observation import Observation, Observer
from game.engine.position import Position
from game.engine.questions import Pause, Question, Roll
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.undo import IsAutomatic, barrier, none_is_automatic


class _Checkpoint(NamedTuple):
    """A place to return to. Its question is asked again, because questions are large."""

    state: State
    dice: DiceSource
    played: int
    """How many entries the history had."""
    decider: Side | None
    pause: Pause | None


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

    def answer(
        self, answer: Answer, reason: str = "", pauses_for: Side | None = None, remark: str = ""
    ) -> list[Happening]:
        """Answer the question, and roll any dice that follow. An illegal answer changes nothing.

        With `pauses_for`, a draw that would come before any dice waits for `play_on`.
        A `remark` is the player's own line for the log. With fog, the enemy does not read it.
        """
        if isinstance(answer, Intervention):
            raise IllegalAnswerError("that is the umpire's to do, and answers no question")
        return self._play(answer, reason, pauses_for, remark)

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

    def play_on(self) -> list[Happening]:
        """End a `Pause`. The history is then what it would have been without one."""
        assert isinstance(self.question, Pause)
        self.position = after = Position.of(self.state)
        last = self.history[-1]
        whole = evolve(last, happenings=last.happenings + after.happenings, state=after.state)
        self.history = *self.history[:-1], whole
        self._future.clear()
        return [*after.happenings, *self.roll()]

    def mark(self, text: str, side: Side | None) -> None:
        """Write in the log what the players have done outside the rules. Nothing can be redone."""
        mark = Entry.of_mark(Note(text, side=side), self.state)
        self.history += (mark,) * (self.history[-1] != mark)
        self._future.clear()

    def undo_refusal(self, side: Side, is_automatic: IsAutomatic = none_is_automatic) -> str | None:
        """Why this side may not take back its last decision."""
        index = self._last_decision(side, is_automatic)
        if index is None:
            return "There is nothing to undo."
        return None if self.practice else self._barrier(index, side, is_automatic)

    def undo(self, side: Side, is_automatic: IsAutomatic = none_is_automatic) -> None:
        """Return the whole game, dice included, to just before this side's last decision."""
        index = self._last_decision(side, is_automatic)
        if (refusal := self.undo_refusal(side, is_automatic)) or index is None:
            raise IllegalAnswerError(refusal or "")
        is_rewind = self._barrier(index, side, is_automatic)
        self._go_back(index)
        if is_rewind:
            self.mark(f"{side.label} rewound the practice game to here", side)

    def past_decisions(self) -> Iterator[tuple[int, State]]:
        """The latest first: each one's place in the history, and the state that it was made in."""
        return ((each.played, each.state) for each in reversed(self._past) if each.decider)

    def take_back(self, played: int) -> None:
        """Go back to one of the `past_decisions`, past anything, as the opponent has agreed.

        The dice start afresh, so that no roll which has been seen will come again.
        """
        side, dice = self.history[played].side, self.dice.renewed()
        assert side
        self._go_back([each.played for each in self._past].index(played))
        self.dice, self._past = dice, [each._replace(dice=dice) for each in self._past]
        self.mark(f"{side.label} took back to here, and {side.other.label} agreed", side)

    def forget_past(self) -> None:
        """Nothing that has been played can be undone or taken back."""
        self._past.clear()
        self._future.clear()

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def redo(self) -> None:
        if not self._future:
            raise IllegalAnswerError("There is nothing to redo.")
        self._past.append(self._now())
        self._return_to(self._future.pop())

    def _play(
        self, answer: Answer, reason: str = "", pauses_for: Side | None = None, remark: str = ""
    ) -> list[Happening]:
        before = self._now()
        happenings = self._apply(answer, reason, pauses_for, remark)
        self._past.append(before)
        self._future.clear()
        return happenings + self.roll()

    def _now(self) -> _Checkpoint:
        asked = self.question
        decider = None if asked is None or isinstance(asked, Roll | Pause) else asked.side
        pause = asked if isinstance(asked, Pause) else None
        return _Checkpoint(self.state, self.dice, len(self.history), decider, pause)

    def _return_to(self, checkpoint: _Checkpoint) -> None:
        state, self.dice, played, _, pause = checkpoint
        self.position = Position(state, pause) if pause else Position.of(state)
        self.history = self._undone[:played]

    def _apply(
        self, answer: Answer, reason: str = "", pauses_for: Side | None = None, remark: str = ""
    ) -> list[Happening]:
        asked, after = self.question, self.position.after(answer, pauses_for)
        assert asked
        side = answer.side if isinstance(answer, Concede) else asked.side
        happenings = after.happenings
        if remark:
            aside = Aside(remark, side=side, secret=self.state.has_fog)
            happenings = Happening(aside, self.state), *happenings
        self.position = after
        self.history += (Entry(side, answer, happenings, after.state, asked.prompt, reason),)
        return list(happenings)

    def _last_decision(self, side: Side, is_automatic: IsAutomatic) -> int | None:
        latest_first = reversed([*enumerate(self._past)])
        own = ((index, each) for index, each in latest_first if each.decider is side)
        return next((at for at, each in own if not is_automatic(self.history[each.played])), None)

    def _barrier(self, index: int, side: Side, is_automatic: IsAutomatic) -> str | None:
        """What has been undone since counts too, because it has been seen."""
        then, seen = self._past[index], self._undone if self._future else self.history
        return barrier(side, then.state, seen[then.played :], self.state, is_automatic)

    def _go_back(self, index: int) -> None:
        """The log's marks outlast it."""
        checkpoint = self._past[index]
        marks = [each.events[0] for each in self.history[checkpoint.played :] if not each.answer]
        self._undone = self._undone if self._future else self.history
        self._future += [self._now(), *reversed(self._past[index + 1 :])]
        del self._past[index:]
        self._return_to(checkpoint)
        for each in marks:
            self.mark(each.text, each.side)
