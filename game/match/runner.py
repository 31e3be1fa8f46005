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

from game.bots.candidate import Candidate
from game.engine.answers import Answer, Pass
from game.engine.errors import IllegalAnswerError
from game.engine.frames import Happening
from game.engine.interventions import Inspect, Intervention
from game.engine.observation import Observation
from game.engine.position import Position
from game.engine.questions import Choice, Pause, Question, Roll, Window
from game.engine.records import evolve
from game.engine.sides import BySide, Side
from game.engine.witnessing import witnessed
from game.match.autosave import BackgroundAutosave
from game.match.breaking_in import can_reopen
from game.match.curtain import Curtain
from game.match.foregone import is_certain
from game.match.match import Match
from game.match.passing import pass_in_force, span_of
from game.match.save_folder import save_as_new
from game.match.saves import save
from game.match.seat_changes import change_hands, change_seating
from game.match.seating import Passing, Preset, Seating, SideOrders, StandingOrder
from game.match.seats import BotSeat, HumanSeat, Seat
from game.match.standing_orders import is_secret_chance
from game.match.take_backs import PastDecision, TakeBacks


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
        """`on_events` is told what each answer led to, as far as it is in `seen`."""
        self.match = match
        self.alerts: list[Alert] = []
        """What has gone wrong, until the caller has told the players."""
        self.is_umpiring = False
        self.waits_to_draw = False
        """Whether a draw that would make a person's action final waits for `play_on`."""
        self._pauses_for: Side | None = None
        self._on_events = on_events
        self._threads = ThreadPoolExecutor(2)
        self._autosave = BackgroundAutosave(match, self._threads, self._report_autosave_failure)
        self._autosaves = autosaves
        self._is_saved_by_hand = False
        self._left_to_human: Position | None = None
        """Where standing orders are not, or no longer, to be followed."""
        self._take_seats()

    @property
    def shows_truth(self) -> bool:
        """To an umpire, and to whoever watches two bots and has not chosen a side's view."""
        match = self.match
        is_impartial = self.is_umpiring or not (match.humans or match.at_screen)
        return is_impartial and match.game.state.has_fog

    @property
    def seen(self) -> Observation:
        """The game as it may be shown to whoever is at the screen."""
        match = self.match
        return match.game.reveal() if self.shows_truth else match.observe(match.audience)

    @property
    def awaits_secret(self) -> bool:
        """Whether a bot has a chance to answer of which the person must see no sign (F6)."""
        match, asked = self.match, self.match.game.question
        if not (asked and match.game.state.has_fog and match.humans == [asked.side.other]):
            return False
        return is_secret_chance(match.observe(asked.side).position)

    @property
    def question(self) -> Question | None:
        """What a person is asked.

        With real dice, the people at the table roll for a bot too. They make no roll that one of
        them may not see, and none that can have only one result.
        """
        match, asked = self.match, self.match.game.question
        if isinstance(asked, Roll):
            rolls = [match.observe(side).question for side in match.humans]
            is_open = rolls and all(isinstance(each, Roll) for each in rolls)
            is_theirs = is_open and not (asked.is_secret or match.game.rolls_dice)
            return rolls[0] if is_theirs and not is_certain(asked) else None
        return match.observe(asked.side).question if asked and asked.side in match.humans else None

    @property
    def impending(self) -> Candidate | None:
        """The answer that is about to be given for a person, who is then not asked."""
        asked = self.match.game.question
        if not (asked and asked.side in self.human_seats) or isinstance(asked, Roll):
            return None
        seat, seen = self.human_seats[asked.side], self.match.observe(asked.side)
        return None if self._is_at_rest else seat.answer(seen, 0)

    @property
    def time_to_break_in(self) -> float:
        """The seconds for which a window should hold back the `impending` answer."""
        asked = self.match.game.question
        if not (asked and self.impending):
            return 0
        return self.human_seats[asked.side].time_to_break_in(self.match.observe(asked.side))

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
        is_playing = self._ask_seat(timeout, may_answer or self.awaits_secret)
        return self._autosave.poll(wait=timeout is None and not is_playing) or is_playing

    def answer(self, answer: Answer, reason: str = "") -> None:
        """A player who answers a window in person is no longer passing for a time."""
        asked = self.match.game.question
        is_routine = isinstance(asked, Window) or (isinstance(asked, Choice) and asked.is_routine)
        self._pauses_for = asked.side if asked and not is_routine else None
        happenings = self._give(answer, reason)
        if isinstance(asked, Window):
            self.match.seating = self.match.seating.with_pass(asked.side, None)
        self._changed(happenings)

    def pass_for(self, passing: Passing) -> None:
        """Pass now, and for as long as the pass lasts."""
        match, asked = self.match, self.match.game.question
        assert asked
        remark = f"{asked.side.label} chose to pass {span_of(passing)}"
        view = match.observe(asked.side).state
        idle = match.game.ruleset.way_to_idle(view) if passing.idles else None
        happenings = match.game.answer(idle or Pass(), remark=remark)
        match.seating, self._pauses_for = match.seating.with_pass(asked.side, passing), None
        self._changed(happenings)

    def break_in(self, side: Side) -> bool:
        """End a side's pass, so that it is asked again. Returns whether play went back."""
        match, asked = self.match, self.match.game.question
        is_asked = isinstance(asked, Window) and asked.side is side
        if goes_back := can_reopen(match.game, side) and not is_asked:
            match.game.undo(side)
            self._went_back()
        match.seating = match.seating.with_pass(side, None, breaks_in=True)
        self._autosave.is_due = self._autosaves and not self.awaits_secret
        return goes_back

    def play_on(self) -> None:
        """Make the draw that has been waiting."""
        self._pauses_for = None
        self._changed(self.match.game.play_on())

    def roll(self) -> None:
        """Answer the roll that is asked for with the match's own dice."""
        self._changed(self.match.game.roll_once())

    def intervene(self, intervention: Intervention) -> None:
        self._changed(self.match.game.intervene(intervention))

    def begin_umpiring(self) -> None:
        """An umpire sees every unit, so with fog both sides' logs say that one has looked."""
        if self.match.game.state.has_fog and not self.is_umpiring:
            self.intervene(Inspect())
        self.is_umpiring = True

    def give_standing_order(
        self, units: Iterable[str], order: StandingOrder, inches: float | None = None
    ) -> None:
        """One that is given at a prompt counts from the next."""
        self.match.seating = self.match.seating.with_standing_order(units, order, inches)
        self._leave_to_human()

    def give_side_orders(self, side: Side, orders: SideOrders) -> None:
        self.match.seating = self.match.seating.with_side_orders(side, orders)
        self._leave_to_human()

    def give_preset(self, side: Side, preset: Preset) -> None:
        self.match.seating = self._with_preset(side, preset)
        self._leave_to_human()

    def has_preset(self, side: Side, preset: Preset) -> bool:
        return self._with_preset(side, preset) == self.match.seating

    def change_players(self, players: BySide[str], seating: Seating) -> None:
        match = self.match
        if isinstance(match.game.question, Pause):
            self.play_on()
        change_seating(match, seating)
        self._autosave.is_due = self._autosaves
        if changed := [side for side in Side if players[side] != match.players[side]]:
            for side in changed:
                change_hands(match, side, players[side])
            self._take_seats()

    def share_screen(self, shares: bool) -> None:
        """Do without a curtain that `is_optional`, or have it back."""
        match = self.match
        match.seating, match.at_screen = evolve(match.seating, shares_screen=shares), None
        self._autosave.is_due = self._autosaves
        self._take_seats()

    @property
    def undoer(self) -> Side | None:
        return self.take_backs.undoer

    @property
    def undo_refusal(self) -> str:
        return self.take_backs.refusal

    @property
    def can_redo(self) -> bool:
        """A player who has been lent the screen may not redo the other's decision."""
        return self.match.game.can_redo and not self.curtain.due

    @property
    def is_practice(self) -> bool:
        return self.match.game.practice

    def undo(self) -> None:
        if (side := self.undoer) is None:
            raise IllegalAnswerError(self.undo_refusal)
        self.match.game.undo(side, self.take_backs.passed_over)
        self._went_back()

    def take_back(self, decision: PastDecision) -> None:
        """With the opponent's agreement."""
        self.match.game.take_back(decision.played)
        self._went_back()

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
        if isinstance(self.match.game.question, Pause):
            self.play_on()
        self._autosave.is_due |= self._autosaves and self.awaits_secret
        while self._autosave.poll(wait=True):
            pass
        self._threads.shutdown(wait=False)

    def _take_seats(self) -> None:
        match = self.match
        self.curtain = Curtain(match)
        self.take_backs = TakeBacks(match, self.curtain)
        self.human_seats = {
            side: HumanSeat(lambda: match.seating, partial(self.curtain.is_away, side))
            for side in match.humans
        }
        self._seats: dict[Side, Seat] = {**self.human_seats}
        self._pauses_for = self._left_to_human = None
        self._follow_standing_orders()
        self.curtain.open()

    def _give(self, answer: Answer, reason: str) -> list[Happening]:
        """A draw waits only for as long as that keeps the last action from being final."""
        game = self.match.game
        # With real dice the players draw for themselves, unless the draw is a secret.
        may_wait = self.waits_to_draw and not game.practice
        may_wait &= game.rolls_dice or game.state.has_fog
        happenings = game.answer(answer, reason, self._pauses_for if may_wait else None)
        if isinstance(game.question, Pause) and not self.take_backs.can_undo_by_hand:
            happenings += game.play_on()
        return happenings

    def _went_back(self) -> None:
        match = self.match
        for side in (each for each in Side if match.seating.passes[each]):
            # Or it would come into force again, for play that has gone otherwise.
            kept = pass_in_force(match.observe(side).state, side, match.seating)
            match.seating = match.seating.with_pass(side, None if kept and kept.idles else kept)
        self.curtain.rewind()
        self._leave_to_human()  # Or a standing order would at once redo what was undone.

    def _ask_seat(self, timeout: float | None, may_answer: bool) -> bool:
        if self._is_at_rest:
            return False
        if (happenings := self._play_unasked(timeout, may_answer)) is not None:
            self._changed(happenings)
            return True
        return not self._is_at_rest

    @property
    def _is_at_rest(self) -> bool:
        """Whether the game is over, or only a person can move it on."""
        game, question = self.match.game, self.question
        is_left = isinstance(question, Roll | Pause) or game.position is self._left_to_human
        return game.question is None or (question is not None and is_left)

    def _play_unasked(self, timeout: float | None, may_answer: bool) -> list[Happening] | None:
        """What the next answer that needs no person leads to, if there is one yet."""
        game = self.match.game
        assert game.question
        if isinstance(game.question, Roll):
            return game.roll_once()
        seat, seen = self._seat(game.question.side), game.observe(game.question.side)
        seat.prepare(seen)
        if not may_answer:
            return None
        if chosen := seat.answer(seen, timeout):
            return self._give(chosen.answer, chosen.reason)
        if self.question:
            self._left_to_human = game.position
        return None

    def _with_preset(self, side: Side, preset: Preset) -> Seating:
        units = [unit.id for unit in self.match.game.state.units if unit.side is side]
        return self.match.seating.with_preset(side, units, preset)

    def _seat(self, side: Side) -> Seat:
        if side not in self._seats:
            bot, report = self.match.bot(side), partial(self._report_bot_failure, side)
            self._seats[side] = BotSeat(bot, self.match.game.bot_seed, self._threads, report)
        return self._seats[side]

    def _follow_standing_orders(self) -> list[Happening]:
        """With a curtain they answer at once, so that no frame or save comes between (F6)."""
        happenings: list[Happening] = []
        while self.curtain.is_in_use and not (self._is_at_rest or self.time_to_break_in):
            happenings += self._play_unasked(None, may_answer=True) or ()
        return happenings

    def _changed(self, happenings: list[Happening]) -> None:
        match = self.match
        self.curtain.follow()
        happenings = happenings + self._follow_standing_orders()
        self._autosave.is_due = self._autosaves and not self.awaits_secret
        self._is_saved_by_hand = False
        self._on_events(happenings if self.shows_truth else witnessed(happenings, match.audience))

    def _leave_to_human(self) -> None:
        self._autosave.is_due, self._left_to_human = self._autosaves, self.match.game.position

    def _report_bot_failure(self, side: Side, cause: str) -> None:
        text = f"{cause}\nAnother bot answers whenever it fails, and the log says when."
        self.alerts.append(Alert(f"{self.match.players[side]} has failed", text))

    def _report_autosave_failure(self, error: BaseException) -> None:
        text = f"{error}\nIt is tried again after each decision. Ctrl+S can save elsewhere."
        self.alerts.append(Alert("The game is not being saved automatically", text))
