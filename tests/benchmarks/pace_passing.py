"""Two people who give orders once, and then break in when they want something else.

Each does so at their own first prompt, from nothing but the game that is being played. The record
is read only for the window that is on show: it stands for what the player thinks of that window.
"""

from game.engine.answers import Answer, Pass, React
from game.engine.controller import Game
from game.engine.position import Position
from game.engine.questions import Window
from game.engine.records import evolve
from game.rules.reaction_points import worth_of
from tests.benchmarks.pace_player import Pace, StepByStep

ORDERS = {"code-zero": ("j", "1", "n", "escape")}
"""Fire at will, and never ask. In the other games nearly every window is worth its question."""


class Passing(StepByStep):
    def __init__(self, recording: Game) -> None:
        super().__init__(recording)
        self._have_ordered = set()
        self.pauses = self.break_ins = 0

    def play(self) -> Pace:
        if self.battle.session.curtain.is_optional:
            self.player = self.battle.session.curtain.waits_for
            self.press("s")
        return super().play()

    def give(self, answer: Answer) -> None:
        if self.player not in self._have_ordered:
            self._have_ordered.add(self.player)
            is_watching = not self.battle.session.curtain.is_in_use  # Or nobody could break in.
            for key in ORDERS.get(self.game.ruleset.name, ()) * is_watching:
                self.press(key)
        super().give(answer)

    def wait(self, seconds: float = 0.36) -> None:
        """The players watch every pause, whoever else is waiting for it to end."""
        super().wait(0)
        session = self.battle.session
        while (window := session.passes.paused_window) and self.screen is self.battle:
            self._watch(window)
        super().wait(seconds)

    def _watch(self, window: Window) -> None:
        session, game = self.battle.session, self.game
        given, wanted = session.runner.impending.answer, game.recorded[game.played]
        self.pauses += 1
        if comes_to_the_same(game.observe(window.side).position, given, wanted):
            super().wait(session.match.seating.side_orders[window.side].pause)
        else:
            self.player = window.side
            self.break_ins += 1
            self.press("backspace")


def comes_to_the_same(view: Position, given: Answer, wanted: Answer) -> bool:
    """The same shot with the same odds will do, at whichever point of a move it is taken."""
    if not (isinstance(given, React) and isinstance(wanted, React)):
        return isinstance(given, Pass) and isinstance(wanted, Pass)
    is_same_shot = evolve(given, at=wanted.at) == wanted
    return is_same_shot and worth_of(view.forecast(given)) >= worth_of(view.forecast(wanted))
