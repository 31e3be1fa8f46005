"""The umpire's edit: moving a model or changing a token by hand. The log records each."""

from enum import Enum
from functools import partial
from math import dist
from typing import get_args, get_type_hints

from game.engine.interventions import MoveModel, SetToken, TokenValue, token_text
from game.engine.questions import Question
from game.engine.records import evolve
from game.engine.units import Unit
from game.geometry.plane import Point, centroid
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.tool import Tool, numbered, unit_at
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction, following


class UmpiringTool(Tool[Question]):
    hint = "Click a model to lift it, and again to put it down"
    uses_pointer = True

    def __init__(self, session: BattleSession, question: Question) -> None:
        super().__init__(session, question)
        self._lifted: tuple[Unit, int] | None = None
        self.title = "Umpire", "Edit the position"
        self.rule, self.colour = "", theme.GOLD

    @property
    def subject(self) -> str:
        return self._unit.name if self._unit else ""

    def actions(self) -> list[UiAction]:
        unit, tokens = self._unit, self.ruleset.umpire_tokens
        changes = [each for token in tokens for each in self._changes(unit, token)] if unit else []
        return [*numbered(changes), UiAction("done", "Done", self._finish, "space", is_main=True)]

    def home(self) -> Point:
        units = [self._unit] if self._unit else self.state.on_table()
        return centroid([unit.models[0].at for unit in units])

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if self._lifted:
            self.session.intervene(MoveModel(self._lifted[0].id, self._lifted[1], at))
        elif unit := unit_at(self.state, at):
            self.session.selected = unit.id
            self._lifted = unit, min(unit.models, key=lambda model: dist(model.at, at)).number

    def back(self) -> bool:
        if not self._lifted:
            self._finish()
        self._lifted = None
        return True

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self._lifted and self.pointer:
            unit, number = self._lifted
            model = next(model for model in unit.models if model.number == number)
            start = model.at
            scene.dashes(start, self.pointer, theme.WHITE)
            scene.ghosts(evolve(unit, models=(evolve(model, at=self.pointer),)))
            scene.callout(f'{dist(start, self.pointer):.1f}"', [self.pointer])

    @property
    def _unit(self) -> Unit | None:
        return next((u for u in self.state.on_table() if u.id == self.session.selected), None)

    def _changes(self, unit: Unit, token: str) -> list[UiAction]:
        now, name = getattr(unit, token), token.replace("_", " ").capitalize()
        options: dict[str, TokenValue]
        if isinstance(now, bool):
            options = {name: not now}
        elif isinstance(now, int):
            options = {f"{name} +": now + 1, f"{name} −": max(now - 1, 0)}
        else:
            kinds = get_args(get_type_hints(type(unit))[token])
            values = [None, *(each for kind in kinds if issubclass(kind, Enum) for each in kind)]
            options = {name: following(values, now)}
        return [
            UiAction(
                f"token {label}",
                label,
                partial(self.session.intervene, SetToken(unit.id, token, value)),
                detail=f"now {token_text(now)}",
                refusal="It has none." if value == now else "",
            )
            for label, value in options.items()
        ]

    def _finish(self) -> None:
        self.session.is_umpiring = False
