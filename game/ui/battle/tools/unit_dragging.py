"""Dragging a unit to where it should go, or onto an enemy. The order follows from the goal."""

from collections.abc import Sequence
from functools import cache, partial

from game.engine.answers import Move
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Choice
from game.engine.units import Unit
from game.geometry.movement.charges import in_contact
from game.geometry.plane import Point
from game.match.orders.look_ahead import Preview
from game.match.orders.moves import (
    PlannedMove,
    by_commitment,
    least_committing,
    movement_of,
    shots_after,
)
from game.match.orders.order import QueuedOrder
from game.match.orders.shots import Shot, obvious
from game.rules.display import display_of
from game.rules.measuring import is_within
from game.rules.placing import after, along
from game.rules.shooting import LineOfFire
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.carrying import ORDER_KEY, CarryingTool, is_watched
from game.ui.battle.tools.choosing import ChoosingTool
from game.ui.battle.tools.going import LesserReach
from game.ui.battle.tools.moving import MovingTool
from game.ui.battle.tools.planned_orders import describe_shot, draw_shot, price_of
from game.ui.battle.tools.tool import numbered
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction, following

_NO_SHOT = "none"
_NO_BUTTON = "stay", "turn left", "turn right"  # The bar's room is wanted for the shots.


class UnitDragTool(CarryingTool):
    """It shows each order by the tool that would be used once that order had been given."""

    def __init__(
        self, session: BattleSession, question: Choice, previews: Sequence[Preview]
    ) -> None:
        super().__init__(session, question, previews[0].unit)
        self.title = self.title[0], f"Give an order to {self.unit.name}"
        self._watched = {each for each in previews if is_watched(self.session, each)}
        self._moves = by_commitment(previews) or [each for each in previews if each.forced_paths]
        is_open = self._watched.isdisjoint(self._moves)
        self._movers = {
            each: MovingTool(session, movement_of(each), each.position)
            for each in self._moves
            if each.is_move and is_open
        }
        self._aimers = {
            each: ChoosingTool(session, asked, each.position)
            for each in previews
            if each.is_attack and isinstance(asked := each.position.question, Choice)
        }
        self._wanted: Preview | None = None
        """The order that the player has asked for, in place of the least committing."""
        self._last_mover = next(iter(self._movers.values()), None)
        self._wanted_shot = ""
        self._shots_after = BackgroundTask(shots_after)
        self._reach_of = cache(LesserReach.of)

    @property
    def order(self) -> Preview | None:
        """The one that is on show."""
        return self._order_for(self.goal, is_final=False) if self.goal else None

    @property
    def shot(self) -> Shot | None:
        """The one that would follow the move, as far as it has been worked out."""
        return self._chosen_shot(self.shots)

    def targets(self) -> list[str]:
        enemies = self.state.on_table(self.unit.side.other)
        return [each.id for each in enemies if self._attacks_on(each)]

    def choices(self) -> list[UiAction]:
        order, actions = self.order, []
        if order and len(others := self.candidates) > 1:
            about = Tip("Order", (f"The next is {following(others, order).label or 'the first'}.",))
            name = order.label or "Attack"
            actions.append(UiAction("order", "Order", self._switch, ORDER_KEY, name, tip=about))
        if mover := self._movers.get(order) if order else None:
            actions += [*numbered([*map(self._shot_button, self.shots)]), self.fire_switch()]
            actions += [each for each in mover.actions() if each.name not in _NO_BUTTON]
        return actions

    def bind_keys(self, gui: Gui) -> None:
        for action in self._last_mover.turning_actions() if self._last_mover else ():
            if action.name in _NO_BUTTON:
                gui.bind(action.act, action.key)

    def weapons(self) -> tuple[str, list[UiAction]]:
        aimer = self._aimers.get(order) if (order := self.order) else None
        return aimer.weapons() if aimer and order not in self._watched else ("", [])

    def odds(self) -> Tip | None:
        order, enemy = self.order, self.enemy
        if order in self._watched:
            return None
        if order and enemy and order in self._aimers:
            return self._aimers[order].remark(enemy)
        shot = self.shot
        return self.tip(self.state.unit(shot.target).name, "", "", shot.forecast) if shot else None

    def turn(self, degrees: float) -> bool:
        return bool(self._last_mover and self._last_mover.turn(degrees))

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if shift and self._last_mover and self._last_mover.question.can_bend:
            self._last_mover.click(at, shift)
        else:
            super().click(at, shift, ctrl)

    def orders(self, goal: Point) -> list[QueuedOrder]:
        if not (order := self._order_for(goal, is_final=True)):
            raise IllegalAnswerError(self._why_not())
        if order in self._watched or not (order in self._movers or order in self._aimers):
            return [QueuedOrder(order.unit, order.picks[:1])]
        if self.enemy and order in self._aimers:
            attack = self._aimers[order].attack_on(self.enemy)
            assert attack
            return [QueuedOrder(order.unit, (*order.picks, attack[0]))]
        move = self._movers[order].plan_to(goal)
        movement_of(order).check(move)
        threats = self.ruleset.threats_to_move(order.position.state, order.actor, move)
        may_fire = self.then_fires or self._wanted_shot
        shot = self._chosen_shot(self._open(shots_after(order, move))) if may_fire else None
        return [QueuedOrder.to_move(PlannedMove(order, move, threats, shot))]

    def shapes(self) -> list[Shape]:
        """The same whichever order is on show, so that the mat is painted only once."""
        widest = self._widest
        reaches = (reach.area.shape for mover, reach in self._reaches() if mover is not widest)
        lesser = [Area(each, theme.WHITE, 0.18) for each in reaches]
        return [*widest.shapes(), *lesser] if widest else []

    def draw_under(self, scene: Scene) -> None:
        if (order := self.order) and order in self._movers:
            self._movers[order].draw_under(scene)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for _, reach in self._reaches():
            reach.draw_name(scene)
        order, enemy, here = self.order, self.enemy, [each.at for each in self.unit.models]
        if not order:
            if self.goal:
                scene.callout(self._why_not(), [self.goal], theme.BAD)
        elif order in self._movers:
            self._draw_move(scene, order)
        elif order.forced_paths:
            draw_ribbon(scene, order.forced_paths, self.unit)
            scene.ghosts(ghost := along(self.unit, order.forced_paths))
            scene.callout(self._describe(order), [each.at for each in ghost.models])
        elif enemy and order in self._aimers and order not in self._watched:
            self._draw_attack(scene, order, enemy)
        else:
            first = f"{self.question.side.other.label} may react first, so the rest is asked later"
            scene.callout(f"Declare: {order.options[0].label}\n{first}", here, theme.GOLD)

    def _draw_move(self, scene: Scene, order: Preview) -> None:
        mover, shots, shot = self._movers[order], self.shots, self.shot
        outcome = mover.plan and mover.plan_forecast(mover.plan)
        terms = outcome.lines[:1] if outcome and not outcome.spreads else ()
        mover.remarks = [self._describe(order), *terms]
        mover.draw(scene, None)
        if mover.plan and (shown := shot or next(iter(shots), None)):
            words = f"It will {describe_shot(order, shown)}"
            words = words if shot else f"Press 1 to {describe_shot(order, shown)}"
            draw_shot(scene, PlannedMove(order, mover.plan).firer, shown, words, bool(shot))

    def _draw_attack(self, scene: Scene, order: Preview, enemy: Unit) -> None:
        aimer = self._aimers[order]
        aimer.pointer = self.goal
        aimer.draw(scene, None)
        if (attack := aimer.attack_on(enemy)) and attack[1].forecast:
            lines = self._describe(order), attack[1].forecast.headline
            places = [each.at for each in enemy.models]
            scene.callout("\n".join(filter(None, lines)), places, theme.GOLD)

    def _describe(self, order: Preview) -> str:
        """Its name and what it gives up, and then the price of giving it, such as a test."""
        if not order.options:
            return ""
        last = order.options[-1]
        terms = display_of(self.ruleset).order_terms.get(last.pick.action, last.about)
        price = price_of(self.forecast(order.picks[0]))
        return "\n".join(filter(None, (": ".join(filter(None, (order.label, terms))), price)))

    @property
    def _widest(self) -> MovingTool | None:
        return max(self._movers.values(), key=lambda e: e.question.manoeuvre.furthest, default=None)

    def _reaches(self) -> list[tuple[MovingTool, LesserReach]]:
        return [
            (mover, self._reach_of(f'{order.label} {mover.question.manoeuvre.allowance:g}"', reach))
            for order, mover in self._movers.items()
            if (reach := mover.reach) and not order.shot_first
        ]

    @property
    def candidates(self) -> list[Preview]:
        """On an enemy, the attacks and any move into base contact. Elsewhere, the moves."""
        if not (enemy := self.enemy):
            return self._moves
        return self._attacks_on(enemy) + [e for e in self._movers if self._makes_contact(e, enemy)]

    def _attacks_on(self, enemy: Unit) -> list[Preview]:
        attacks = ((order, aimer.attack_on(enemy)) for order, aimer in self._aimers.items())
        return [order for order, attack in attacks if attack and not attack[1].refusal]

    def _makes_contact(self, order: Preview, enemy: Unit) -> bool:
        move = movement_of(order).manoeuvre
        if not (self.goal and is_within(self.unit, enemy, move.furthest)):
            return False
        ghost = after(self.unit, self._movers[order].plan_to(self.goal))
        return in_contact(move.table, ghost.circles, enemy.circles)

    def _order_for(self, goal: Point, is_final: bool) -> Preview | None:
        for mover in self._movers.values():
            mover.pointer = goal
            if self._last_mover:
                mover.copy_manner(self._last_mover)

        def plan(order: Preview) -> Move | None:
            return self._movers[order].plan_to(goal) if is_final else self._movers[order].plan

        candidates = self.candidates
        order: Preview | None
        if self._wanted in candidates:
            order = self._wanted
        elif self._movers and not self.enemy:
            order = least_committing(candidates, plan, goal)
        else:
            order = next(iter(candidates), None)
        if order in self._movers:
            self._last_mover = self._movers[order]
        return order

    def _switch(self) -> None:
        if order := self.order:
            self._wanted = following(self.candidates, order)

    def _shot_button(self, shot: Shot) -> UiAction:
        """A second press leaves the target to be asked after the move."""
        is_on, name = shot == self.shot, self.state.unit(shot.target).name
        choose = partial(setattr, self, "_wanted_shot", _NO_SHOT if is_on else _name(shot))
        label, odds = f"{shot.label or 'Fire'}: {name}", shot.forecast.headline
        return UiAction(f"then {_name(shot)}", label, choose, detail=odds, is_main=is_on)

    def _why_not(self) -> str:
        if not (enemy := self.enemy):
            return "Drop it on an enemy"
        attacks = filter(None, (each.attack_on(enemy) for each in self._aimers.values()))
        if refusal := next((action.refusal for _, action in attacks), ""):
            return refusal
        no_shot = LineOfFire(self.state, self.unit, enemy).refusal
        return f"No shot at {enemy.name}: {no_shot.reason if no_shot else 'no order allows it'}"

    @property
    def shots(self) -> list[Shot]:
        """All that could follow the move."""
        order = self.order
        plan = self._movers[order].plan if order in self._movers else None
        return self._open(self._shots_after(order, plan) or []) if order and plan else []

    def _open(self, shots: list[Shot]) -> list[Shot]:
        return [
            each for each in shots if not (each.preview and is_watched(self.session, each.preview))
        ]

    def _chosen_shot(self, shots: Sequence[Shot]) -> Shot | None:
        wanted = next((each for each in shots if _name(each) == self._wanted_shot), None)
        takes_obvious = self.then_fires and self._wanted_shot != _NO_SHOT
        return wanted or (obvious(shots) if takes_obvious else None)


def _name(shot: Shot) -> str:
    return f"{shot.label} {shot.target}"
