"""Giving orders on the table: selecting one unit or several, and picking them up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from propcache.api import cached_property

from game.engine.errors import IllegalAnswerError
from game.engine.questions import Choice, Option
from game.engine.records import evolve
from game.geometry.plane import Point
from game.match.orders.look_ahead import previews_of
from game.match.orders.order import QueuedOrder
from game.match.orders.shots import Shot, shared_fire, shots_in
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.box_selecting import BoxTool
from game.ui.battle.tools.carrying import FIRE_KEY, ORDER_KEY, CarryingTool, is_watched
from game.ui.battle.tools.choosing import ChoosingTool
from game.ui.battle.tools.fire_plan import Duty, FirePlanTool, draw_duty
from game.ui.battle.tools.group_dragging import GroupDragTool
from game.ui.battle.tools.ship_dragging import PuttingForwardTool, ShipDragTool
from game.ui.battle.tools.tool import unit_at
from game.ui.battle.tools.unit_dragging import UnitDragTool
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction

_FORCED = "forced orders"
_FIRE_PLAN = Tip(
    "Fire plan",
    (
        "Shows the obvious target of each unit, or of those selected, and any forced move.",
        "Change what you like, and then give all those orders with one key.",
    ),
)


class OrderingTool(ChoosingTool):
    """A choice, with the gestures that answer it and the questions after it."""

    def __init__(self, session: BattleSession, question: Choice) -> None:
        super().__init__(session, question)
        self.group: list[str] = []
        """The units that have been selected together."""
        self._previews = cache(partial(previews_of, self.view))
        self._is_picked = False
        """The player selected the unit, so a click elsewhere is likely to be meant for it."""
        self._is_on_the_ground = self.ruleset.setting != "space"

    @property
    def hint(self) -> str:
        if len(self.group) > 1:
            return "Drag one to move them all, or choose for all  ·  Esc: select one"
        if not self._units or self._targets():
            return super().hint
        if not self._is_on_the_ground:
            return "Drag a ship to where it should end, or choose"
        several = "  ·  Box, Shift+click or Ctrl+A: several" * self._takes_groups
        return "Drag a unit to a place or an enemy, or choose" + several

    @property
    def subject(self) -> str:
        return count(len(self.group), "unit") if len(self.group) > 1 else super().subject

    def actions(self) -> list[UiAction]:
        plan = UiAction("fire plan", "Fire plan", self._plan_fire, FIRE_KEY, tip=_FIRE_PLAN)
        has_enemies = bool(self.state.on_table(self.question.side.other))
        actions = [*super().actions(), *[plan] * (self._takes_groups and has_enemies)]
        if len(forced := self.forced) > 1:
            orders = [QueuedOrder(each.pick.unit, (each.pick,)) for each in forced]
            label, give = forced[0].label, partial(self.session.give, orders)
            detail, tip = (
                f"All {len(forced)} that must",
                Tip(label, ("They have no other choice.",)),
            )
            actions.append(UiAction(_FORCED, label, give, "ctrl+return", detail, tip=tip))
        if len(shots := self.shared_fire) > 1:
            order = QueuedOrder(self.question.unit, tuple(each.answers[0] for each in shots))
            shares = Counter(self.state.unit(each.target).name for each in shots)
            detail = ", ".join(f"{models} at {name}" for name, models in shares.items())
            tip = Tip("Share out", (f"{detail}.", "Each fires where it adds the most harm."))
            give = partial(self.session.give, [order])
            actions.append(UiAction("share out", "Share out", give, "ctrl+return", detail, tip=tip))
        return actions

    def bind_keys(self, gui: Gui) -> None:
        if self._takes_groups:
            gui.bind(partial(self._select, self._units), "ctrl+a")
            gui.bind(lambda: self._toggle(self._actor), ORDER_KEY)

    def tab(self, step: int) -> str:
        self._is_picked = True
        return super().tab(step)

    def nudge(self, by: Point) -> None:
        if tool := self._pick_up(self._mover):
            tool.pointer = None
            tool.nudge(by)

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        unit = unit_at(self.state, at)
        if unit and unit.id in self._units:
            if shift and self._takes_groups:
                if self._is_picked and not self.group and unit.id != self._actor:
                    self.group = [self._actor]
                self._toggle(unit.id)
            else:
                self._select([unit.id])
            return
        is_friend = unit and unit.side is self.question.side
        is_meant = self._is_picked and not (is_friend or self._targets())
        if is_meant and self._can_carry_to(at) and (tool := self._pick_up(self._mover)):
            tool.pinned = at
        else:
            super().click(at, shift, ctrl)

    def pull(self, start: Point) -> bool:
        if unit := unit_at(self.state, start):
            is_asked = unit.id in self._units or unit.id == self.question.unit
            if unit.side is self.question.side and not is_asked:
                raise IllegalAnswerError(f"{unit.name} cannot be given an order now.")
            return is_asked and bool(self._pick_up(unit.id))
        if self._takes_groups:
            self.open(BoxTool(self.session, self.question, self._units, start, self._select))
        return self._takes_groups

    def back(self) -> bool:
        had_any, self.group = bool(self.group), []
        return had_any

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for unit in scene.on_table(*self.group):
            scene.halo(unit, theme.WHITE)
        for option in self.forced if hovered and hovered.name == _FORCED else ():
            for preview in (each for each in self._previews(option.pick.unit) if each.forced_paths):
                draw_duty(scene, self.question, preview)
        super().draw(scene, hovered)

    @cached_property
    def shared_fire(self) -> list[Shot]:
        unit = self.question.unit
        return shared_fire(self.view, unit) if unit and len(self._targets()) > 1 else []

    @cached_property
    def forced(self) -> list[Option]:
        """The one order of each unit that has no other."""
        found: list[Option] = []
        for unit in self._units if self._takes_groups else ():
            own = [each for each in self.question.options if each.pick.unit == unit]
            # The last are tried first, since it is attacks that are slow to check.
            legal = list(islice((each for each in own[::-1] if not self._why_not(each.pick)), 2))
            found += legal if len(legal) == 1 else ()
        return found

    @property
    def _takes_groups(self) -> bool:
        """Ships come up one at a time, as the initiative falls."""
        return len(self._units) > 1 and self._is_on_the_ground and not self.question.is_routine

    @property
    def _mover(self) -> str:
        """The unit that a click or an arrow key would move."""
        self._options()
        is_outside = self.group and self._actor not in self.group
        return self.group[0] if is_outside else self._actor or self.question.unit

    def _can_carry_to(self, at: Point) -> bool:
        """A click on an enemy that cannot be attacked only selects it."""
        if not (enemy := unit_at(self.state, at)):
            return _is_on_table(self.state.board.size, at)
        shots = shots_in(self._previews(self._mover)) if len(self.group) < 2 else []
        return any(each.target == enemy.id for each in shots)

    def _select(self, units: Sequence[str]) -> None:
        self.group = list(units) if len(units) > 1 else []
        self._is_picked = bool(units)
        if units and self.session.selected not in units:
            self.session.selected = units[0]
        self._options()

    def _toggle(self, unit: str) -> None:
        self._is_picked = True
        if unit in self.group:
            self.group.remove(unit)
            self.session.selected = self.group[-1] if self.group else unit
        else:
            self.group.append(unit)
            self.session.selected = unit
        self._options()

    def _pick_up(self, unit: str) -> CarryingTool | None:
        if tool := self._carrier_of(unit) if unit else None:
            self.open(tool)
        return tool

    def _carrier_of(self, unit: str) -> CarryingTool | None:
        session, question, previews = self.session, self.question, self._previews(unit)
        if previews and unit in self.group and len(self.group) > 1:
            units = [unit, *(each for each in self.group if each != unit)]
            return GroupDragTool(session, question, units, self._previews)
        if previews and not previews[0].is_plot:
            self.group = []
            return UnitDragTool(session, question, previews)
        if previews and not is_watched(session, previews[0]):
            return ShipDragTool(session, question, previews[0])
        own = [each for each in question.options if each.pick.unit == unit]
        return PuttingForwardTool(session, question, own[0]) if len(own) == 1 else None

    def _plan_fire(self) -> None:
        units = [each for each in self._units if each in self.group or len(self.group) < 2]
        duties = {unit: self._duties(unit) for unit in units}
        if not any(duties.values()):
            raise IllegalAnswerError("No unit that has still to act has a target.")
        self.open(FirePlanTool(self.session, self.question, duties))

    def _duties(self, unit: str) -> list[Duty]:
        previews = self._previews(unit)
        attack = [each for each in previews if each.is_attack][:1]
        return [*shots_in(attack), *(each for each in previews if each.forced_paths)]

    def _action(self, option: Option) -> UiAction:
        """With several units selected, an order is for each of them that can take it."""
        action, pick = super()._action(option), option.pick
        if len(self.group) < 2 or not pick.unit or pick.task:
            return action
        picks = (evolve(pick, unit=each) for each in self.group)
        orders = [QueuedOrder(each.unit, (each,)) for each in picks if not self._why_not(each)]
        if not orders:
            return action
        give, detail = partial(self.session.give, orders), count(len(orders), "unit")
        tip = self.tip(option.label, option.about, option.rule, None)
        return replace(action, act=give, detail=detail, refusal="", tip=tip, forecast=None)


def _is_on_table(size: Point, at: Point) -> bool:
    return 0 <= at[0] <= size[0] and 0 <= at[1] <= size[1]
