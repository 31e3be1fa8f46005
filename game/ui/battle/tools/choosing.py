"""Picking an option: a unit and its order, or a target."""

from dataclasses import replace
from functools import cache, partial

from game.engine.answers import Pick
from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.questions import Choice, Option
from game.engine.units import Unit
from game.geometry.plane import Point
from game.rules.placing import along
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.task_choices import TASK_KEY, TaskChoices
from game.ui.battle.tools.tool import Tool, button_name, numbered, unit_at
from game.ui.battle.tools.weapons import WeaponPicker
from game.ui.board.facing import draw_quarters
from game.ui.board.lines_of_fire import with_seen_over
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.board.templates import draw_blasts
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction


class ChoosingTool(Tool[Choice]):
    def __init__(
        self, session: BattleSession, question: Choice, view: Position | None = None
    ) -> None:
        super().__init__(session, question, view)
        self._why_not = cache(self.refusal)
        self._picker = WeaponPicker(question.weapons, self.forecast)
        self._units = list(dict.fromkeys(o.pick.unit for o in question.options if o.pick.unit))
        self._actor = session.selected if session.selected in self._units else ""
        if self._units and not self._actor:
            self._actor = session.selected = self._next_to_act()
        self._target = ""
        """The unit that was last pointed at or tabbed to, of those that can be picked."""
        self._selected = session.selected
        self._tasks = TaskChoices(self.state, question, self._action)

    @property
    def hint(self) -> str:
        if any(option.pick.target for option in self.question.options):
            return "Click an enemy, or press its number  ·  Tab: see its odds"
        return "Click a unit or press Tab, then choose" if len(self._units) > 1 else ""

    def ready(self) -> list[str]:
        return self._units

    def tab_order(self) -> list[str]:
        return self._units or [*dict.fromkeys(each.pick.target for each in self._targets())]

    def weapons(self) -> tuple[str, list[UiAction]]:
        option = self._in_view
        return (f"at {option.label}", self._picker.toggles(option.pick)) if option else ("", [])

    def odds(self) -> Tip | None:
        return self._action(option).tip if (option := self._in_view) else None

    def actions(self) -> list[UiAction]:
        # Barred targets would crowd the bar, so they say why when the mouse is on them instead.
        shown = [o for o in self._options() if not (o.pick.target and self._why_not(o.pick))]
        shown = [option for option in shown if not option.pick.task]
        # What concerns no one unit, such as ending a phase, stands apart from the numbers.
        has_orders = any(o.pick.unit and not o.pick.task for o in self.question.options)
        apart = [o for o in shown if has_orders and not (o.pick.unit or o.pick.target)][-1:]
        tasks = self._tasks.buttons(self._actor or self.question.unit)
        actions = numbered([self._action(o) for o in shown if o not in apart] + tasks[1:])
        actions += [replace(each, key=TASK_KEY) for each in tasks[:1]]
        return actions + [replace(self._action(option), key="e") for option in apart]

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        unit = unit_at(self.state, at)
        if not (unit and (option := self._aimed_at(unit))):
            super().click(at)
        elif refusal := self._why_not(pick := self._picker.armed(option.pick)):
            raise IllegalAnswerError(refusal)
        else:
            self.session.answer(pick)

    def attack_on(self, unit: Unit) -> tuple[Pick, UiAction] | None:
        """The answer that aims at a unit with the chosen weapons, and its button."""
        option = self._aimed_at(unit)
        return (self._picker.armed(option.pick), self._action(option)) if option else None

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
        self._follow(wanted)
        self._tasks.make_clickable(scene, self._actor or self.question.unit)
        in_view = self._in_view
        for option in self._targets():
            target = self.state.unit(option.pick.target)
            is_wanted = option is in_view if in_view else target.id == wanted
            scene.halo(target, theme.GOLD, 3 if is_wanted else 1.5)
            if is_wanted and (actor := option.pick.unit or self.question.unit):
                self._draw_attack(scene, self.state.unit(actor), target, self._action(option))

    def _draw_attack(self, scene: Scene, unit: Unit, target: Unit, action: UiAction) -> None:
        forecast = action.forecast
        if forecast and forecast.paths:
            draw_ribbon(scene, forecast.paths, unit)
            scene.ghosts(along(unit, forecast.paths))
        else:
            draw_quarters(scene, target)
            scene.line_of_fire(unit, target, theme.GOLD)
            draw_blasts(scene, unit, target, forecast)

    def _follow(self, pointed: str) -> None:
        """The target in view is whichever was last pointed at, or tabbed to."""
        tabbed = self.session.selected if self.session.selected != self._selected else ""
        self._selected, targets = self.session.selected, [o.pick.target for o in self._targets()]
        self._target = next((each for each in (tabbed, pointed) if each in targets), self._target)

    @property
    def _in_view(self) -> Option | None:
        """The shot whose weapons and odds stay on show, so that none with a blast is made blind."""
        if not (self.question.unit and (targets := self._targets())):
            return None
        option = next((each for each in targets if each.pick.target == self._target), targets[0])
        has_blast = bool((forecast := self.forecast(option.pick)) and forecast.blasts)
        is_tabbed = self.session.selected == option.pick.target
        return option if has_blast or is_tabbed or self._picker.has_choice(option.pick) else None

    def _targets(self) -> list[Option]:
        """The options that name a unit on the table, and are not barred."""
        aimed = (each for each in self._options() if each.pick.target)
        legal = (each for each in aimed if not self._why_not(each.pick))
        return [each for each in legal if self.state.unit(each.pick.target).on_table]

    def _next_to_act(self) -> str:
        """The first after the unit that its side last chose, so that one can be left for later."""
        side, ids = self.question.side, [each.id for each in self.state.units]
        own = (e.answer for e in reversed(self.session.private.history) if e.side is side)
        last = next((each.unit for each in own if isinstance(each, Pick) and each.unit), "")
        later = ids[ids.index(last) :] if last and last not in self._units else ()
        return next((each for each in later if each in self._units), self._units[0])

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
        pick = self._picker.armed(option.pick)
        refusal = self._why_not(pick)
        forecast = None if refusal else self.forecast(pick)
        if forecast and pick.target and (actor := pick.unit or self.question.unit):
            units = self.state.unit(actor), self.state.unit(pick.target)
            forecast = with_seen_over(forecast, self.state, *units)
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
