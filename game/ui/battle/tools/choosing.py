"""Picking an option: a unit and its order, or a target."""

from dataclasses import replace
from functools import cache, partial

from game.engine.errors import IllegalAnswerError
from game.engine.questions import Choice, Option
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.moving import along
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.tool import Tool, button_name, numbered, unit_at
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction


class ChoosingTool(Tool[Choice]):
    def __init__(self, session: BattleSession, question: Choice) -> None:
        super().__init__(session, question)
        self._why_not = cache(self.refusal)
        self._units = list(dict.fromkeys(o.pick.unit for o in question.options if o.pick.unit))
        self._actor = session.selected if session.selected in self._units else ""
        if self._units and not self._actor:
            self._actor = session.selected = self._units[0]
        if any(option.pick.target for option in question.options):
            self.hint = "Click an enemy, or press its number"
        elif len(self._units) > 1:
            self.hint = "Click a unit or press Tab, then choose"

    def ready(self) -> list[str]:
        return self._units

    def actions(self) -> list[UiAction]:
        # Barred targets would crowd the bar, so they say why when the mouse is on them instead.
        shown = [o for o in self._options() if not (o.pick.target and self._why_not(o.pick))]
        # What concerns no one unit, such as ending a phase, stands apart from the numbers.
        apart = [o for o in shown if self._units and not (o.pick.unit or o.pick.target)][-1:]
        actions = numbered([self._action(option) for option in shown if option not in apart])
        return actions + [replace(self._action(option), key="e") for option in apart]

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        unit = unit_at(self.state, at)
        if not (unit and (option := self._aimed_at(unit))):
            super().click(at)
        elif refusal := self._why_not(option.pick):
            raise IllegalAnswerError(refusal)
        else:
            self.session.answer(option.pick)

    def remark(self, unit: Unit) -> Tip | None:
        if not (option := self._aimed_at(unit)):
            return None
        action = self._action(option)
        return Tip(unit.name, (action.refusal,)) if action.refusal else action.tip

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        pointed = unit_at(self.state, self.pointer) if self.pointer else None
        wanted = hovered.unit if hovered else pointed.id if pointed else ""
        if hovered and hovered.forecast and hovered.forecast.paths and not hovered.unit:
            unit = self.state.unit(self._actor or self.question.unit)
            draw_ribbon(scene, hovered.forecast.paths, unit)
            scene.ghosts(along(unit, hovered.forecast.paths))
        for option in self._options():
            pick = option.pick
            if not pick.target or self._why_not(pick) or not self.state.unit(pick.target).on_table:
                continue
            target, actor = self.state.unit(pick.target), pick.unit or self.question.unit
            scene.halo(target, theme.GOLD, 3 if target.id == wanted else 1.5)
            if target.id == wanted and actor:
                unit, forecast = self.state.unit(actor), self.forecast(pick)
                if forecast and forecast.paths:
                    draw_ribbon(scene, forecast.paths, unit)
                    scene.ghosts(along(unit, forecast.paths))
                else:
                    scene.sight_line(unit, target, theme.GOLD)

    def _options(self) -> list[Option]:
        if self.session.selected in self._units:
            self._actor = self.session.selected
        return [each for each in self.question.options if each.pick.unit in ("", self._actor)]

    @property
    def subject(self) -> str:
        self._options()
        return self.state.unit(self._actor).name if self._actor else ""

    def _aimed_at(self, unit: Unit) -> Option | None:
        aimed = [option for option in self._options() if option.pick.target == unit.id]
        return min(aimed, key=lambda option: bool(self._why_not(option.pick)), default=None)

    def _action(self, option: Option) -> UiAction:
        pick = option.pick
        refusal = self._why_not(pick)
        forecast = None if refusal else self.forecast(pick)
        return UiAction(
            button_name(pick),
            option.label,
            partial(self.session.answer, pick),
            detail=forecast.headline if forecast else "",
            refusal=refusal,
            tip=self.tip(option.label, option.about, option.rule, forecast),
            unit=pick.target,
            forecast=forecast,
        )
