"""The gestures of a reaction window: dragging a unit onto its target, and firing with all."""

from propcache.api import cached_property

from game.geometry.plane import Base, Point, least_gap
from game.match.orders.shots import Shot, obvious_for_all, reaction_shots, shoots
from game.match.standing_orders import not_holding_fire
from game.rules.placing import along
from game.ui.battle.tools.carrying import FIRE_KEY
from game.ui.battle.tools.fire_plan import FirePlanTool, draw_duty, orders_for
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.battle.tools.tool import unit_at
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction

_NAME = "fire plan"
_ABOUT = Tip(
    "Fire plan",
    (
        "Shows each unit's obvious shot, at its best point, for you to change and then fire.",
        "Ctrl+Enter fires them all as they are.",
    ),
)


class ReactingTogetherTool(ReactingTool):
    _dragged = ""

    def actions(self) -> list[UiAction]:
        plan = UiAction(_NAME, "Fire plan", self._plan_fire, FIRE_KEY, tip=_ABOUT)
        return [*super().actions(), *[plan] * self._are_several]

    def bind_keys(self, gui: Gui) -> None:
        super().bind_keys(gui)
        if self._are_several:
            gui.bind(self._fire_all, "ctrl+return")

    def grab(self, at: Point) -> bool:
        """A ghost lies over any unit of the player's, whose drag would end in a shot."""
        return (self._is_on_ghost(at) or not self._shooter_at(at)) and super().grab(at)

    def pull(self, start: Point) -> bool:
        if unit := self._shooter_at(start):
            self._dragged = self.session.selected = unit
        return bool(unit)

    def drag(self, at: Point) -> None:
        if not self._dragged:
            super().drag(at)

    def drop(self, at: Point) -> None:
        shot, self._dragged = self._dragged and self.pointer and self._shot_at(at), ""
        if shot:
            self.session.answer(shot.answers[0])

    def back(self) -> bool:
        was_dragging, self._dragged = bool(self._dragged), ""
        return was_dragging or super().back()

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self._dragged and self.pointer:
            if shot := self._shot_at(self.pointer):
                draw_duty(scene, self.question, shot)
            else:
                scene.dashes(self.state.unit(self._dragged).centre, self.pointer, theme.WHITE)
                scene.callout("Drop it on an enemy that it can shoot", [self.pointer], theme.DIM)
        elif hovered and hovered.name == _NAME:
            for shot in self.obvious_shots:
                draw_duty(scene, self.question, shot)
        else:
            super().draw(scene, hovered)

    @cached_property
    def obvious_shots(self) -> list[Shot]:
        return obvious_for_all(self.state, self.shots)

    @cached_property
    def _are_several(self) -> bool:
        """It is judged at the first point of each, since the best points are slow to find."""
        window = self.question
        openings = not_holding_fire(window, self.session.match.seating)
        if len({each.unit for each in openings}) < 2:
            return False
        return len({e.unit for e in openings if shoots(window, e, self.forecast(e.at()))}) > 1

    @cached_property
    def shots(self) -> dict[str, list[Shot]]:
        openings = not_holding_fire(self.question, self.session.match.seating)
        return {
            unit: reaction_shots(self.view, [each for each in openings if each.unit == unit])
            for unit in dict.fromkeys(each.unit for each in openings)
        }

    def _is_on_ghost(self, at: Point) -> bool:
        if not self._slides:
            return False
        ghost = along(self.state.unit(self.question.unit), self.question.paths, self.at)
        return least_gap([Base(at, 0)], ghost.circles) <= 0

    def _shooter_at(self, at: Point) -> str:
        unit = unit_at(self.state, at)
        return unit.id if unit and unit.id in self.ready() and self.shots.get(unit.id) else ""

    def _shot_at(self, at: Point) -> Shot | None:
        """At its best point, if the enemy that it is dropped on is moving."""
        enemy = unit_at(self.state, at)
        return next((e for e in self.shots[self._dragged] if enemy and e.target == enemy.id), None)

    def _fire_all(self) -> None:
        self.session.give(orders_for(self.obvious_shots))

    def _plan_fire(self) -> None:
        self.open(FirePlanTool(self.session, self.question, self.shots))
