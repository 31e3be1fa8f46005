"""Passing in the window: who is passing, who would break in, and the time that they have for it."""

from game.engine.answers import Pass, React
from game.engine.history import Entry
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.sides import Side
from game.match.breaking_in import can_reopen, moves_on_in_view
from game.match.passing import passing_span
from game.match.runner import MatchRunner
from game.match.seating import StandingOrder
from game.ui.battle.paused_window import PausedWindow


class Passes:
    """Before a window is answered for a person, play pauses so that they can break in.

    A move that would teach them nothing goes on meanwhile, and the pause holds up what follows it.
    """

    def __init__(self, runner: MatchRunner) -> None:
        self._runner, self._match = runner, runner.match
        self._paused_at: Position | None = None
        self._seconds = self._left = 0.0
        self._goes_on = False
        self.on_show: PausedWindow | None = None
        """The window of the latest pause."""

    @property
    def share_left(self) -> float:
        """Of the present pause, if there is one."""
        return self._left / self._seconds if self._left > 0 else 0

    @property
    def paused_for(self) -> Side | None:
        asked = self._paused_at.question if self._paused_at and self._left else None
        return asked.side if asked else None

    @property
    def paused_window(self) -> Window | None:
        """The one that is about to be answered for a person."""
        is_paused = self._left > 0 and self._paused_at is self._match.game.position
        window = self._runner.question if is_paused and self._runner.impending else None
        return window if isinstance(window, Window) else None

    def update(self, seconds: float) -> None:
        self._left = max(self._left - seconds, 0)

    def end_pause(self) -> None:
        self._left = 0

    def forget(self) -> None:
        """Another position is on show. If it has had a pause, it may have another."""
        self._paused_at, self._left = None, 0

    def holds_play(self, is_animated: bool) -> bool:
        """Call it when all has been shown. It begins a pause if one is due."""
        position = self._match.game.position
        if not self._left and position is not self._paused_at:
            self._begin(position, is_animated)
        return self._left > 0 and not (self._goes_on and position is self._paused_at)

    def notes(self) -> dict[Side, str]:
        """What may be said of each player who is passing. Behind the curtain, only of one."""
        notes = {side: self._note(side) for side in self._present}
        return {side: note for side, note in notes.items() if note}

    def breaker(self, is_showing: bool) -> Side | None:
        """Whose the key to break in is. Of two people, it is the one who is not acting."""
        match, present = self._match, self._present
        if window := self.paused_window:
            return window.side
        if reopener := next((side for side in present if can_reopen(match.game, side)), None):
            return reopener
        acting = match.game.question and match.game.question.side
        if is_showing:
            decisions = (each for each in reversed(match.game.history) if each.is_decision)
            acting = next(
                (e.side for e in decisions if not isinstance(e.answer, Pass | React)), None
            )
        return min(self.notes(), key=lambda side: side is acting, default=None)

    @property
    def _present(self) -> list[Side]:
        match = self._match
        if not (match.game.question and match.game.state.turn):
            return []
        return [side for side in match.humans if not self._runner.curtain.is_away(side)]

    @property
    def _last_decision(self) -> Entry | None:
        return next((each for each in reversed(self._match.game.history) if each.is_decision), None)

    def _note(self, side: Side) -> str:
        match = self._match
        if match.seating.has_broken_in[side]:
            return "to be asked at the next chance"
        state, order = match.observe(side).state, match.seating.standing_order
        if span := passing_span(state, side, match.seating):
            fires = any(order(each.id) is StandingOrder.BEST_POINT for each in state.on_table(side))
            return f"passing {span}" + ", and firing at will" * fires
        last = self._last_decision
        return "passed" if last and last.reason and can_reopen(match.game, side) else ""

    def _begin(self, position: Position, is_animated: bool) -> None:
        self._paused_at, runner = position, self._runner
        self._seconds = self._left = runner.time_to_break_in
        if not (self._left and position.question and runner.impending):
            return
        view = self._match.observe(position.question.side).position
        self.on_show = PausedWindow(view, runner.impending)
        is_pass = isinstance(runner.impending.answer, Pass)
        self._goes_on = is_pass and is_animated and moves_on_in_view(view)
        last = self._last_decision
        has_reacted = last and last.side is self.paused_for and isinstance(last.answer, React)
        if is_animated and has_reacted:  # While that was shown, there was time to break in too.
            self._seconds = self._left = self._left / 2
