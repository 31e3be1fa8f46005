"""A reaction window in which several units could shoot, and one key has them all do so."""

from propcache.api import cached_property

from game.match.orders.shots import Shot, obvious, reaction_shots, shoots
from game.match.standing_orders import not_holding_fire
from game.ui.battle.tools.carrying import FIRE_KEY
from game.ui.battle.tools.fire_plan import FirePlanTool, draw_duty, orders_for
from game.ui.battle.tools.reacting import ReactingTool
from game.ui.board.scene import Scene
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
    def actions(self) -> list[UiAction]:
        plan = UiAction(_NAME, "Fire plan", self._plan_fire, FIRE_KEY, tip=_ABOUT)
        return [*super().actions(), *[plan] * self._are_several]

    def bind_keys(self, gui: Gui) -> None:
        super().bind_keys(gui)
        if self._are_several:
            gui.bind(lambda: self.session.give(orders_for(self.obvious_shots)), "ctrl+return")

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if hovered and hovered.name == _NAME:
            for shot in self.obvious_shots:
                draw_duty(scene, self.question, shot)
        else:
            super().draw(scene, hovered)

    @property
    def obvious_shots(self) -> list[Shot]:
        return list(filter(None, map(obvious, self._shots.values())))

    @cached_property
    def _are_several(self) -> bool:
        """It is judged at the first point of each, since the best points are slow to find."""
        window = self.question
        openings = not_holding_fire(window, self.session.match.seating)
        if len({each.unit for each in openings}) < 2:
            return False
        return len({e.unit for e in openings if shoots(window, e, self.forecast(e.at()))}) > 1

    @cached_property
    def _shots(self) -> dict[str, list[Shot]]:
        openings = not_holding_fire(self.question, self.session.match.seating)
        return {
            unit: reaction_shots(self.view, [each for each in openings if each.unit == unit])
            for unit in dict.fromkeys(each.unit for each in openings)
        }

    def _plan_fire(self) -> None:
        self.open(FirePlanTool(self.session, self.question, self._shots))
