"""What all tools share that carry units to a goal, before any order has been given."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import dist

from game.engine.answers import Pass
from game.engine.questions import Choice
from game.engine.records import evolve
from game.engine.units import Unit
from game.geometry.plane import Base, Point, least_gap, shifted
from game.match.orders.look_ahead import Preview
from game.match.orders.order import QueuedOrder
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import Tool, stepped, unit_at
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

ORDER_KEY, FIRE_KEY = "z", "c"
_SAME_PLACE = 0.75  # Inches between two clicks, of which the second confirms the first.


def is_watched(session: BattleSession, preview: Preview) -> bool:
    """Whether the enemy, at the same screen, is to answer before learning the goal (CZ5)."""
    enemy = preview.actor.side.other
    if session.match.audience or not (seat := session.runner.human_seats.get(enemy)):
        return False
    views = (evolve(session.seen, side=enemy, position=each) for each in preview.enemy_turns)
    settled = (seat.answer(each, 0) for each in views)
    return not all(each and isinstance(each.answer, Pass) for each in settled)


class CarryingTool(Tool[Choice], ABC):
    """The goal follows a drag. A click or the arrow keys pin it, until it is confirmed."""

    uses_pointer = True

    def __init__(self, session: BattleSession, question: Choice, unit: str) -> None:
        super().__init__(session, question)
        self.unit: Unit = self.state.unit(unit)
        """The one that was picked up."""
        self.pinned: Point | None = None
        session.selected = unit

    @abstractmethod
    def orders(self, goal: Point) -> Sequence[QueuedOrder]:
        """Those that a drop would give. It raises `IllegalAnswerError` if there are none."""

    def choices(self) -> list[UiAction]:
        """The buttons that change those orders."""
        return []

    def targets(self) -> list[str]:
        """The enemies that Tab steps through."""
        return []

    @property
    def goal(self) -> Point | None:
        """None while letting go would put the unit back."""
        at = self.pinned or self.pointer
        is_home = at and not self.pinned and least_gap([Base(at, 0)], self.unit.circles) <= 0
        return None if is_home else at

    @property
    def enemy(self) -> Unit | None:
        """The one at the goal."""
        unit = unit_at(self.state, goal) if (goal := self.goal) else None
        return unit if unit and unit.side is not self.unit.side else None

    @property
    def hint(self) -> str:
        if self.pinned:
            return "Click there again, or press Enter" + "  ·  Tab: an enemy" * bool(self.targets())
        return "Let go to give the order  ·  Drop it where it stands to cancel"

    def home(self) -> Point:
        return self.unit.centre

    def actions(self) -> list[UiAction]:
        go = UiAction("go", "Go", self._give, "return", is_main=True)
        cancel = UiAction("cancel", "Cancel", self.close, "escape")
        return [*[go] * bool(self.pinned), *self.choices(), cancel]

    def fire_switch(self) -> UiAction:
        about = (
            "Whether a unit that is dragged goes on to fire at its obvious target, or asks.",
            "It stays as you leave it.",
        )
        tip = Tip("After the move", about)
        detail = "The obvious shot" if self.then_fires else "Ask me"
        return UiAction("then fire", "Then fire", self._switch_fire, FIRE_KEY, detail, tip=tip)

    @property
    def then_fires(self) -> bool:
        return self.question.side in self.session.firing_after_moves

    def nudge(self, by: Point) -> None:
        self.pinned = self.pointer = shifted(self.pinned or self.pointer or self.home(), by)

    def tab(self, step: int) -> str:
        if target := self.targets() and stepped(
            self.targets(), getattr(self.enemy, "id", ""), step
        ):
            self.pinned = self.pointer = self.state.unit(target).models[0].at
        return target or self.unit.id

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        unit = unit_at(self.state, at)
        is_same_enemy = unit is not None and unit is self.enemy
        if is_same_enemy or (self.pinned and dist(at, self.pinned) <= _SAME_PLACE):
            self._give()
        elif unit:
            self.close().click(at, shift, ctrl)
        else:
            self.pinned = at

    def pull(self, start: Point) -> bool:
        return self.close().pull(start)

    def drop(self, at: Point) -> None:
        try:
            self._give()
        finally:
            self.close()

    def back(self) -> bool:
        self.close()
        return True

    def _switch_fire(self) -> None:
        self.session.firing_after_moves ^= {self.question.side}

    def _give(self) -> None:
        if goal := self.goal:
            self.session.give(self.orders(goal))
