"""The umpire's edit: moving a model or changing a token by hand. The log records each."""

from enum import Enum
from functools import partial, reduce
from math import dist
from typing import get_args, get_type_hints

from game.engine.errors import IllegalAnswerError
from game.engine.interventions import (
    Intervention,
    MoveModel,
    SetToken,
    TokenValue,
    TurnModel,
    token_text,
)
from game.engine.position import Position
from game.engine.questions import Question
from game.engine.records import evolve
from game.engine.units import Unit
from game.geometry.plane import Base, Point, centroid, least_gap
from game.rules.placing import placed
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import numbered, unit_at
from game.ui.battle.tools.turning import TurningTool
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction, following

_STILL = 0.3  # A model that is turned, and put down this near to where it was lifted, is not moved.


class UmpiringTool(TurningTool[Question]):
    def __init__(self, session: BattleSession, question: Question) -> None:
        super().__init__(session, question)
        self._lifted: Unit | None = None
        """The model that is in the hand, as a unit of its own."""
        self._lifted_at: Point | None = None
        self.title = "Umpire", "Edit the position"
        self.rule, self.colour = "", theme.GOLD

    @property
    def hint(self) -> str:
        if self.can_turn:
            return "Click to put it down  ·  Shift+wheel: turn it"
        return "Click a model to lift it, and again to put it down  ·  Drag one to turn it"

    @property
    def subject(self) -> str:
        return self._unit.name if self._unit else ""

    def actions(self) -> list[UiAction]:
        unit, tokens = self._unit, self.ruleset.umpire_tokens
        changes = [each for token in tokens for each in self._changes(unit, token)] if unit else []
        done = UiAction("done", "Done", self._finish, "space", is_main=True)
        return [*numbered(changes), *self.turning_actions(), done]

    def home(self) -> Point:
        units = [self._unit] if self._unit else self.state.on_table()
        return centroid([unit.models[0].at for unit in units])

    def ghost(self) -> Unit | None:
        return self._put_at(self.pointer) if self._lifted else None

    def click(self, at: Point, shift: bool = False, ctrl: bool = False) -> None:
        if not self._lifted:
            self._lift(at)
            return
        unit, was, now = self._lifted.id, self._lifted.models[0], self._put_at(at).models[0]
        edits: list[Intervention] = [MoveModel(unit, was.number, now.at)]
        if self.facing is not None:
            edits = [*edits * (now.at != was.at), TurnModel(unit, was.number, now.facing)]
        if not self._allows(edits):  # An oblong may fit there only once it has been turned.
            edits.reverse()
            reduce(Position.after, edits, self.view)
        for edit in edits:
            self.session.intervene(edit)

    def swing(self, start: Point, end: Point) -> bool:
        if not self._lifted and (unit := unit_at(self.state, start)) and unit.facing_matters:
            self._lift(start)
        return super().swing(start, end)

    def back(self) -> bool:
        if not self._lifted:
            self._finish()
        self._lifted = self.facing = None
        return True

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self._lifted and (ghost := self.ghost()):
            start, end = self._lifted.centre, ghost.centre
            scene.dashes(start, end, theme.WHITE)
            words = f'{dist(start, end):.1f}"', self.draw_ghost(scene, ghost)
            scene.callout(", ".join(filter(None, words)), [end])

    def _lift(self, at: Point) -> None:
        if unit := unit_at(self.state, at):
            gaps = [least_gap([Base(at, 0)], each) for each in unit.outlines]
            self._lifted = evolve(unit, models=(unit.models[gaps.index(min(gaps))],))
            self.session.selected, self._lifted_at = unit.id, at

    def _put_at(self, at: Point | None) -> Unit:
        assert self._lifted
        facings = () if self.facing is None else (self.facing,)
        if not at or (facings and dist(at, self._lifted_at or at) < _STILL):
            at = self._lifted.models[0].at
        return placed(self._lifted, [at], facings)

    def _allows(self, edits: list[Intervention]) -> bool:
        try:
            reduce(Position.after, edits, self.view)
        except IllegalAnswerError:
            return False
        return True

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
        self.session.end_umpiring()
