"""Every unit's obvious fire, laid out to be changed and then given with one key."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from game.engine.answers import React
from game.engine.errors import IllegalAnswerError
from game.engine.questions import Question, Window
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point
from game.match.orders.look_ahead import Preview
from game.match.orders.order import QueuedOrder
from game.match.orders.shots import Shot, obvious_for_all
from game.rules.placing import along
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.carrying import FIRE_KEY, ORDER_KEY
from game.ui.battle.tools.planned_orders import price_of
from game.ui.battle.tools.tool import Tool, unit_at
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.templates import draw_blasts
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction, following

Duty = Shot | Preview
"""A shot, or a move that the rules force."""


def usual_plan(state: State, duties: Mapping[str, Sequence[Duty]]) -> dict[str, Duty | None]:
    """In the order of play: forced moves, obvious shots, and then the units that are left out."""
    forced = [each for own in duties.values() for each in own if isinstance(each, Preview)]
    shots = {unit: [e for e in own if isinstance(e, Shot)] for unit, own in duties.items()}
    chosen: list[Duty] = [*forced, *obvious_for_all(state, shots)]
    plan: dict[str, Duty | None] = {each.unit: each for each in chosen}
    return plan | {unit: None for unit in duties if unit not in plan}


def orders_for(duties: Iterable[Duty]) -> list[QueuedOrder]:
    """Reactions to a move are made in their order along it, or the earlier would be lost (G11)."""
    orders = [
        QueuedOrder.to_fire(each) if isinstance(each, Shot) else QueuedOrder(each.unit, each.picks)
        for each in duties
    ]
    return sorted(orders, key=lambda each: getattr(each.answers[0], "at", 0))


class FirePlanTool(Tool[Question]):
    def __init__(
        self, session: BattleSession, question: Question, duties: Mapping[str, Sequence[Duty]]
    ) -> None:
        """`duties` are all that each unit could be given."""
        selected = session.selected
        super().__init__(session, question)
        self._duties = {unit: own for unit, own in duties.items() if own}
        self.plan = usual_plan(self.state, self._duties)
        self._dragged = ""
        self.title = self.title[0], "Check each unit's target"
        session.selected = selected if selected in self.plan else next(iter(self.plan))

    @property
    def hint(self) -> str:
        return "Drag a unit onto another enemy  ·  Click a unit to leave it out, or put it back"

    def ready(self) -> list[str]:
        return [unit for unit, duty in self.plan.items() if duty]

    def tab_order(self) -> list[str]:
        return list(self.plan)

    def actions(self) -> list[UiAction]:
        unit, given = self._unit, [each for each in self.plan.values() if each]
        word = "Fire" if all(isinstance(each, Shot) for each in given) else "Go"
        none = "" if given else "Every unit has been left out."
        detail, name = count(len(given), "unit"), self.state.unit(unit).name
        toggle = "Leave out" if self.plan[unit] else "Put back"
        actions = [
            UiAction("go", word, self._give, "return", detail, none, is_main=True),
            UiAction("leave out", toggle, partial(self._toggle, unit), "space", name),
        ]
        if len(self._duties[unit]) > 1:
            actions.append(UiAction("retarget", "Next target", self._retarget, ORDER_KEY, name))
        return [*actions, UiAction("cancel", "Cancel", self.close, "escape")]

    def bind_keys(self, gui: Gui) -> None:
        gui.bind(self._give, "ctrl+return")
        gui.bind(self.close, FIRE_KEY)

    def odds(self) -> Tip | None:
        return self._odds_of(self.plan[self._unit])

    def remark(self, unit: Unit) -> Tip | None:
        if unit.id in self.plan:
            return None
        return self._odds_of(self._at(self._unit, unit)) if self._dragged else None

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if (unit := unit_at(self.state, at)) and unit.id in self.plan:
            self.session.selected = unit.id
            self._toggle(unit.id)
        elif unit and unit.side is not self.question.side:
            self._aim(self._unit, unit)

    def pull(self, start: Point) -> bool:
        unit = unit_at(self.state, start)
        if unit and unit.id in self.plan:
            self._dragged = self.session.selected = unit.id
        return bool(self._dragged)

    def drop(self, at: Point) -> None:
        dragged, self._dragged = self._dragged, ""
        if (enemy := unit_at(self.state, at)) and enemy.side is not self.question.side:
            self._aim(dragged, enemy)

    def back(self) -> bool:
        if not self._dragged:
            self.close()
        self._dragged = ""
        return True

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        for unit_id, duty in self.plan.items():
            unit = self.state.unit(unit_id)
            if duty:
                draw_duty(scene, self.question, duty, self._price(duty))
            else:
                places = [model.at for model in unit.models]
                scene.callout("Left out", places, theme.DIM, theme.TINY)
        if self._dragged and self.pointer:
            scene.dashes(self.state.unit(self._dragged).centre, self.pointer, theme.WHITE)

    @property
    def _unit(self) -> str:
        selected = self.session.selected
        return selected if selected in self.plan else next(iter(self.plan))

    def _price(self, duty: Duty) -> str:
        return price_of(self.forecast(duty.answers[0])) if isinstance(duty, Shot) else ""

    def _odds_of(self, duty: Duty | None) -> Tip | None:
        if not isinstance(duty, Shot):
            return None
        unit, target = self.state.unit(duty.unit), self.state.unit(duty.target)
        return self.tip(f"{unit.name} at {target.name}", "", "", duty.forecast)

    def _at(self, unit: str, enemy: Unit) -> Shot | None:
        shots = (each for each in self._duties[unit] if isinstance(each, Shot))
        return next((each for each in shots if each.target == enemy.id), None)

    def _aim(self, unit: str, enemy: Unit) -> None:
        if not (shot := self._at(unit, enemy)):
            raise IllegalAnswerError(f"{self.state.unit(unit).name}: no shot at {enemy.name}")
        self.plan[unit] = shot

    def _toggle(self, unit: str) -> None:
        self.plan[unit] = None if self.plan[unit] else self._duties[unit][0]

    def _retarget(self) -> None:
        duties, now = self._duties[self._unit], self.plan[self._unit]
        self.plan[self._unit] = following(duties, now) if now else duties[0]

    def _give(self) -> None:
        self.session.give(orders_for(filter(None, self.plan.values())))


def draw_duty(scene: Scene, question: Question, duty: Duty, price: str = "") -> None:
    unit = scene.state.unit(duty.unit)
    if isinstance(duty, Preview):
        draw_ribbon(scene, duty.forced_paths, unit)
        scene.ghosts(along(unit, duty.forced_paths))
        words = duty.label
    else:
        target, react = scene.state.unit(duty.target), duty.answers[0]
        if isinstance(question, Window) and question.paths and isinstance(react, React):
            scene.ghosts(target := along(target, question.paths, react.at), 0.5)
        scene.line_of_fire(unit, target, theme.GOLD)
        draw_blasts(scene, unit, target, duty.forecast)
        odds = ", ".join(filter(None, (price, duty.forecast.headline)))
        words = f"{duty.label} at {target.name}\n{odds}"
    scene.callout(words, [model.at for model in unit.models], theme.GOLD, theme.TINY)
