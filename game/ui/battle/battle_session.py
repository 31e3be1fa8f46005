"""A battle being played in the window: who is being asked, and what is still to be shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from game.engine.answers import Answer, Pass
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.history import Entry, History
from game.engine.interventions import Intervention
from game.engine.observation import Observation
from game.engine.questions import Pause, Question, Roll, Window
from game.engine.sides import BySide, Side
from game.engine.table_questions import Deployment
from game.match.curtain import Curtain, Recap
from game.match.match import Match
from game.match.orders.gestures import Gestures
from game.match.orders.order import QueuedOrder
from game.match.orders.queue import OrderQueue
from game.match.runner import MatchRunner
from game.match.seating import Passing, Seating
from game.match.take_backs import PastDecision
from game.ui.battle.hint import Hint
from game.ui.battle.passes import Passes
from game.ui.battle.session import Session

HANDOVER = 0.35
"""Seconds for which a new player's prompt takes no answer, so that no stray click gives one."""


HOLD = 0.2
"""Seconds between an answer and its results, in which an unknown enemy may be asked unnoticed."""


_BOT_WAIT = 0.01  # Seconds of a frame, so that a quick bot answers within it.


@dataclass
class _Held:
    """The game as it was shown before an answer, and what has happened since."""

    seen: Observation
    seconds: float = HOLD
    happenings: list[Happening] = field(default_factory=list)


class BattleSession(Session):
    """It passes the players' answers to the match's runner, and animates what they lead to."""

    def __init__(self, match: Match, is_temporary: bool = False) -> None:
        super().__init__(match)
        self.is_temporary = is_temporary
        """A tutorial, a drill or a playtest is not saved, umpired or conceded."""
        self.runner = MatchRunner(match, self._show, autosaves=not is_temporary)
        self.passes = Passes(self.runner)
        self._held: _Held | None = None
        self._settled = self.seen.state
        """The position in which all that has been given to the playback ends."""
        self._witnessed, self._is_ending = self.seen.history, False
        self.hint = Hint(self.match)
        self.prefers_safety = False
        """Whether planned moves take the safest route, not the shortest."""
        self.gestures = Gestures(match)
        self.firing_after_moves: set[Side] = set()
        """The sides whose dragged units go on to fire at an obvious target."""
        self._handover = HANDOVER if self.curtain.is_down else 0.0
        self._is_recapping = self._was_playing = self._is_hurried = False

    @property
    def curtain(self) -> Curtain:
        return self.runner.curtain

    @property
    def seen(self) -> Observation:
        return self._held.seen if self._held else self.runner.seen

    @property
    def private(self) -> Observation:
        is_shared = self.seen.side is None and not self.runner.shows_truth
        return self.match.observe(self.viewer) if is_shared else self.seen

    @property
    def question(self) -> Question | None:
        is_waiting = self.is_showing or self.curtain.is_down or self.curtain.due
        return None if is_waiting or self._is_answered_unasked else self.runner.question

    @property
    def paused_window(self) -> Window | None:
        """One that is about to be answered for a person, who may still break in."""
        return None if self.is_showing or self.curtain.is_down else self.passes.paused_window

    @property
    def decider(self) -> Side | None:
        if self.is_showing or self.runner.awaits_secret:
            return None
        return super().decider

    @property
    def is_showing(self) -> bool:
        """Whether the results of an answer are still to be seen."""
        return bool(self.playback or self._held)

    @property
    def takes_input(self) -> bool:
        """Not just after the decision has passed, when a key or a click may be a stray one."""
        return self._handover <= 0

    @property
    def is_umpiring(self) -> bool:
        return self.runner.is_umpiring

    @property
    def is_behind_curtain(self) -> bool:
        return self.curtain.is_in_use and self.match.at_screen is not None

    @property
    def next_player(self) -> Side | None:
        """Who is to have the screen, now that its player has seen all that there is to see."""
        return None if self.is_showing else self.curtain.due

    @property
    def pause(self) -> str:
        if side := self.next_player:
            return f"Over to {side.label}"
        if (side := self.passes.paused_for) and not (self.is_showing or self.question):
            return f"{side.label} may break in"
        return "What you witnessed" if self._is_recapping and self.playback else ""

    @property
    def pause_prompt(self) -> str:
        side = self.next_player
        if side and self.takes_standing_orders and self.curtain.awaits_orders(side.other):
            return f"Give your hidden units their orders (J), then hand over to {side.label}"
        if self.paused_window and self.passes.on_show:
            return self.passes.on_show.words
        return self.pause

    @property
    def has_secret_orders(self) -> bool:
        """Whether the battle has the standing orders that go with fog and the curtain."""
        has_secrets = self.curtain.is_in_use or self.seen.state.has_fog
        return has_secrets and self.takes_standing_orders

    @property
    def takes_standing_orders(self) -> bool:
        return bool(self.match.humans) and not self.is_temporary

    @property
    def queued_orders(self) -> OrderQueue | None:
        """At a shared screen they are shown while their player is asked, or is acting."""
        return self.gestures.queue_of(self.viewer or self.runner.undoer) or None

    @property
    def undo_refusal(self) -> str:
        return "Wait for the result." if self._held else self.runner.undo_refusal

    def answer(self, answer: Answer) -> None:
        if self.question and self.takes_input:
            self.gestures.forget_undone()
            self.passes.end_pause()
            self._hold_during(partial(self.runner.answer, answer))

    def give(self, orders: Sequence[QueuedOrder]) -> None:
        """Each of their answers is given when its question comes."""
        if orders and self.question and self.takes_input:
            self.gestures.begin(self.question.side, orders)
            self._give_queued()

    def call_off_orders(self) -> bool:
        """Returns whether any were waiting."""
        queue = self.queued_orders
        return bool(queue and queue.call_off())

    def take_order_notice(self) -> str:
        """Why orders were not carried out. At a shared screen it may be for either player."""
        sides = [self.match.audience] if self.match.audience else self.match.humans
        return (
            "" if self.is_showing else " ".join(filter(None, map(self.gestures.take_notice, sides)))
        )

    def pass_for(self, passing: Passing) -> None:
        if self.question and self.takes_input:
            self._hold_during(partial(self.runner.pass_for, passing))

    def break_in(self, side: Side) -> None:
        self.passes.forget()
        if self.runner.break_in(side):
            self.gestures.stop()
            self._skip_to_now()
        self._handover = HANDOVER  # The other player may be in the middle of a click.

    def roll(self) -> None:
        self._hold_during(self.runner.roll)

    def play_on(self) -> None:
        if self.takes_input:
            self._hold_during(self.runner.play_on)

    def intervene(self, intervention: Intervention) -> None:
        self._release()
        self.runner.intervene(intervention)
        self.runner.is_umpiring &= self.seen.question is not None
        self._handover = 0

    def begin_umpiring(self) -> None:
        self.runner.begin_umpiring()
        self._skip_to_now()

    def end_umpiring(self) -> None:
        self.runner.is_umpiring = False
        if self.seen.state.has_fog:
            self._skip_to_now()

    def watch(self, side: Side | None) -> None:
        """Show what one of two bots knows, or else the truth."""
        self.match.at_screen = side
        self._skip_to_now()

    def hand_over(self, side: Side) -> None:
        """Bring the curtain down. Nothing that this player chose or saw is left for the next."""
        self.runner.is_umpiring = False
        self.curtain.lower(side)
        self._skip_to_now()
        self.selected, self._handover = "", HANDOVER

    def lift_curtain(self) -> None:
        self._play_recap(recap := self.curtain.lift())
        self._handover = HANDOVER
        earlier = sum(len(entry.happenings) for entry in self.seen.history) - len(recap.happenings)
        self.recap_from = earlier if earlier and recap.happenings else None

    def repeat_recap(self) -> None:
        self._play_recap(self.curtain.recap())

    def undo(self) -> None:
        """A gesture goes back whole, as far as the rules of undo allow."""
        side = self.runner.undoer
        self.runner.undo()
        self.gestures.stop()
        while self.gestures.is_half_done and self.runner.undoer is side:
            if self.runner.undo_refusal:
                break
            self.runner.undo()
        self._skip_to_now()

    def take_back(self, decision: PastDecision) -> None:
        self.runner.take_back(decision)
        self.gestures.stop()
        self._skip_to_now()

    def change_players(self, players: BySide[str], seating: Seating) -> None:
        self.runner.is_umpiring = False
        self.runner.change_players(players, seating)
        self._skip_to_now()
        self.selected, self.recap_from, self._handover = "", None, HANDOVER

    def share_screen(self, shares: bool) -> None:
        self.runner.share_screen(shares)
        self._skip_to_now()
        self.selected, self.recap_from, self._handover = "", None, HANDOVER

    def redo(self) -> None:
        self.runner.redo()
        while self.gestures.is_half_done and self.runner.can_redo:
            self.runner.redo()
        self._skip_to_now()

    def update(self, seconds: float, speed: float) -> bool:
        """Returns whether anything is still going on."""
        if not self.is_showing:
            self._handover -= seconds
        self.passes.update(seconds)
        if self._held:
            self._held.seconds -= seconds
            self._play_on(speed)
            if not (self.runner.awaits_secret or (speed and self._held.seconds > 0)):
                self._release()
        self._update_playback(seconds, speed)
        self._is_recapping &= bool(self.playback)
        if (side := self.next_player) and not self.match.at_screen:
            self.hand_over(side)  # An undo has hidden a unit again, and nobody has the screen.
        is_playing = self._play_on(speed)
        while self._give_queued():
            self._update_playback(0, speed)
            is_playing = self._play_on(speed)
        self._was_playing = bool(self.playback)
        is_busy = is_playing or self.is_showing or self._handover > 0
        return is_busy or self.playback.is_busy or bool(self.passes.paused_for)

    def _update_playback(self, seconds: float, speed: float) -> None:
        """Skipping one unit's part of a gesture skips the rest, up to the enemy's next action."""
        self._is_hurried |= self._was_playing and not self.playback
        self._was_playing = False
        self.playback.update(seconds, 0 if self._is_hurried else speed)
        asked = self.match.game.question
        goes_on = asked and (self.gestures.queue_of(asked.side) or isinstance(asked, Deployment))
        self._is_hurried &= bool(goes_on and not isinstance(asked, Pause))

    def _give_queued(self) -> bool:
        """The next answer of the player at the screen, once all before it has been shown."""
        if self.is_showing or self.is_umpiring or self.passes.paused_for:
            return False
        self.gestures.follow()
        question = self.question
        if not (question and (queue := self.gestures.queue_of(question.side))):
            return False
        if isinstance(question, Pause) and queue.waiting:
            self._hold_during(self.runner.play_on)
            return True
        return self.gestures.play(self._answer_at_once)

    def _answer_at_once(self, answer: Answer) -> None:
        self._handover = 0
        self.answer(answer)

    def _give_for_absent_player(self) -> None:
        """As with standing orders, no frame comes between, and the curtain stays up (F6)."""
        while self.curtain.due:
            is_deploying = isinstance(self.match.game.question, Deployment)
            if not self.gestures.play(self.runner.answer, may_begin=is_deploying):
                return

    @property
    def _is_answered_unasked(self) -> bool:
        return self.runner.impending is not None

    def _step_runner(self, speed: float) -> bool:
        if self.curtain.is_down and self.runner.time_to_break_in:
            return False  # The time to break in begins when its player can see the table.
        is_held = self.is_showing or self.passes.holds_play(is_animated=bool(speed))
        return self.runner.step(_BOT_WAIT, may_answer=not is_held)

    def _play_on(self, speed: float) -> bool:
        """A quick bot's unseen answers take no frame, so that they cannot be counted (F6)."""
        while True:
            asked, is_playing = self.match.game.position, self._step_runner(speed)
            if speed:  # An event that takes no time gets no frame, even as the first of several.
                self.playback.update(0)
            is_unseen = self.runner.awaits_secret or (asked.state.has_fog and not self.is_showing)
            if self.match.game.position is asked or not is_unseen:
                return is_playing

    def _hold_during(self, give: Callable[[], object]) -> None:
        """While an enemy is unknown, every answer's results wait alike (F6).

        The time that it takes an unknown unit to let a chance go is then lost in that wait.
        """
        seen = self.seen
        if seen.side and seen.state.turn and seen.state.unknown_enemies(seen.side):
            self._held = _Held(seen)
        try:
            give()
            self._give_for_absent_player()
        except IllegalAnswerError:
            self._held = None
            raise

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            self._show(held.happenings)

    def _play_recap(self, recap: Recap) -> None:
        self._skip_to_now()
        self.playback.extend(*recap)
        self._is_recapping = True

    @property
    def _history_on_show(self) -> History:
        """A finished game has no secrets, but they are kept until its end has been shown."""
        return self._witnessed if self._is_ending and self.playback else self.seen.history

    def _show(self, happenings: list[Happening]) -> None:
        self.hint.dismiss()
        if self._held:
            self._held.happenings += happenings
            return
        self.playback.extend(happenings, self._settled)
        self._settled = self.seen.state
        asked, history = self.seen.question, self.seen.history
        ending = Entry(None, None, tuple(happenings), self._settled)
        self._witnessed = history if asked else (*self._witnessed, ending)
        self._is_ending = not asked
        last = next((each for each in reversed(history) if each.is_decision), None)
        # A key that was meant for the pause before an automatic pass may come just too late.
        is_unasked = last and last.reason and isinstance(last.answer, Pass)
        decider = last.side if last and not is_unasked else None
        is_handed_over = asked and asked.side is not decider and not isinstance(asked, Roll)
        self._handover = HANDOVER if is_handed_over or isinstance(asked, Pause) else 0

    def _skip_to_now(self) -> None:
        self._held = None
        self.passes.forget()
        self.playback.clear()
        self._witnessed, self._is_ending = self.seen.history, False
        self._settled = self.seen.state
        self.hint.dismiss()
        self._handover = 0
