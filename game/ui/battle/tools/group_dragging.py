"""Dragging several units at once. Each keeps its place in the group, and gets its own order."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from game.engine.errors import IllegalAnswerError
from game.engine.questions import Choice
from game.engine.units import Unit
from game.geometry.plane import Point, length, offset
from game.match.orders.look_ahead import Preview
from game.match.orders.moves import PlannedMove, by_commitment, plan_group
from game.match.orders.order import QueuedOrder
from game.rules.threats import move_cost
from game.rules.wording import average, count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.carrying import ORDER_KEY, CarryingTool, is_watched
from game.ui.battle.tools.planned_orders import describe_shot, draw_route, draw_shot, price_of
from game.ui.battle.tools.threats import NO_KNOWN_THREATS
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction, following

_Labelled = list[tuple[PlannedMove, str]]


class GroupDragTool(CarryingTool):
    def __init__(
        self,
        session: BattleSession,
        question: Choice,
        units: Sequence[str],
        previews: Callable[[str], Sequence[Preview]],
    ) -> None:
        """The first of the `units` is the one that was picked up, and goes to the goal itself."""
        super().__init__(session, question, units[0])
        self.title = self.title[0], f"Move {count(len(units), 'unit')} together"
        self._units, self._previews = units, previews
        moves = by_commitment(previews(units[0]))
        self._labels = ["", *(each.label for each in moves)]
        self._label = ""
        """Of the order that all are to be given. With none, each gets the least that it needs."""
        self._is_watched = any(is_watched(session, each) for each in moves)
        self._plan = lru_cache(maxsize=2)(self._planned)
        self._plan_soon = BackgroundTask(self._plan)

    @property
    def enemy(self) -> Unit | None:
        return None

    @property
    def shown(self) -> _Labelled:
        """The plan for the goal or, until that is ready, the last that was."""
        if not self.goal or self._is_watched:
            return []
        ready = self._plan_soon(self.goal, self._label, self.then_fires)
        return ready or self._plan_soon.latest or []

    def ready(self) -> Sequence[str]:
        return self._units

    def choices(self) -> list[UiAction]:
        about = Tip("Order", ("The least that each unit needs, or the same for all.",))
        order = UiAction(
            "order", "Order", self._switch, ORDER_KEY, self._label or "As needed", tip=about
        )
        return [order, self.fire_switch()]

    def orders(self, goal: Point) -> list[QueuedOrder]:
        if self._is_watched:
            raise IllegalAnswerError(self._one_at_a_time)
        self._plan_soon(goal, self._label, self.then_fires)
        self._plan_soon.wait()
        if not (plans := self._plan(goal, self._label, self.then_fires)):
            raise IllegalAnswerError("None of these units can move.")
        return [QueuedOrder.to_move(each) for each, _ in plans]

    def draw_under(self, scene: Scene) -> None:
        for planned, _ in self.shown:
            draw_route(scene, planned)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self._is_watched:
            scene.callout(self._one_at_a_time, [self.unit.centre], theme.BAD)
        shown = self.shown
        for enemy in scene.on_table(*(t.unit for planned, _ in shown for t in planned.threats)):
            scene.halo(enemy, theme.GOLD)
        for planned, words in shown:
            scene.ghosts(ghost := planned.ghost)
            if planned.shot:
                draw_shot(scene, planned.firer, planned.shot, "")
            colour = theme.GOLD if planned.threats else theme.TEXT
            scene.callout(words, [model.at for model in ghost.models], colour, theme.TINY)
        seems_safe = shown and not any(planned.threats for planned, _ in shown)
        if seems_safe and self.state.unknown_enemies(self.unit.side):
            scene.caption(NO_KNOWN_THREATS, theme.DIM)

    @property
    def _one_at_a_time(self) -> str:
        return (
            f"{self.question.side.other.label} may react before seeing a path: move one at a time"
        )

    def _switch(self) -> None:
        self._label = following(self._labels, self._label)

    def _planned(self, goal: Point, label: str, then_fires: bool) -> _Labelled:
        previews = {each: self._previews(each) for each in self._units}
        plans = plan_group(
            self.ruleset, previews, offset(self.unit.centre, goal), label, then_fires
        )
        return [(each, self._describe(each)) for each in map(self._kept_private, plans)]

    def _kept_private(self, planned: PlannedMove) -> PlannedMove:
        preview = planned.shot and planned.shot.preview
        return (
            planned._replace(shot=None)
            if preview and is_watched(self.session, preview)
            else planned
        )

    def _describe(self, planned: PlannedMove) -> str:
        preview, move, threats, shot = planned
        words = [f'{planned.unit.name}: {preview.label} {max(map(length, move.paths)):.1f}"']
        if not preview.forced_paths:
            outcome = preview.position.forecast(move)
            words += filter(
                None, (price_of(self.forecast(preview.picks[0])), outcome and outcome.headline)
            )
        lines = ["  ·  ".join(words)]
        if enemies := len({each.unit for each in threats}):
            cost = move_cost(planned.unit, threats)
            lines.append(
                f"{enemies} could react" + (f": lose {average(cost.wounds)}" if cost else "")
            )
        return "\n".join([*lines, *([f"It will {describe_shot(preview, shot)}"] if shot else [])])
