"""Choosing the way that a unit will face, and seeing what comes of it (A6)."""

from abc import ABC, abstractmethod
from functools import lru_cache, partial
from math import dist
from typing import NamedTuple

from game.engine.position import Position
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.plane import Point
from game.rules.flanks import flank_penalty
from game.rules.shooting import LineOfFire
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import Q, Tool
from game.ui.board.facing import draw_arcs, draw_quarters
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_KEY_STEP = 15  # Degrees.
_MOST_NAMED = 3
_HOW = (
    "Press where it should stand, drag the way that it should face, and let go.",
    "Or turn it first: comma and full stop by 15°, or Shift and the wheel by 5°.",
)


class FlankShot(NamedTuple):
    enemy: Unit
    side: str
    """Either "flank" or "rear"."""
    penalty: int
    line: tuple[Point, Point]


def flank_shots(state: State, unit: Unit) -> list[FlankShot]:
    """The worst of each enemy that would have a shot at a weaker side of a unit, as it stands."""
    if not any(getattr(each, "flank", 0) or getattr(each, "rear", 0) for each in unit.profiles):
        return []
    there, found = state.having(unit), []
    for enemy in state.on_table(unit.side.other):
        shots = [
            FlankShot(enemy, *penalty, (shot.model.at, model.at))
            for shot in LineOfFire(there, enemy, unit).shots
            for model in map(unit.models.__getitem__, shot.marks)
            if (penalty := flank_penalty(there, unit, model, shot.model.at))
        ]
        found += sorted(shots, key=lambda each: (each.penalty, dist(*each.line)))[:1]
    return found


class TurningTool(Tool[Q], ABC):
    """A tool that puts models down, and lets the player turn them if that matters."""

    uses_pointer = True

    def __init__(self, session: BattleSession, question: Q, view: Position | None = None) -> None:
        super().__init__(session, question, view)
        self.facing: float | None = None
        """What the player has asked for, if anything."""
        self._flank_shots = lru_cache(maxsize=4)(partial(flank_shots, self.state))

    @abstractmethod
    def ghost(self) -> Unit | None:
        """The models that would be turned, as they are now shown."""

    @property
    def can_turn(self) -> bool:
        return bool((ghost := self.ghost()) and ghost.facing_matters)

    def face(self, facing: float | None) -> None:
        self.facing = None if facing is None else round(facing) % 360

    def turn(self, degrees: float) -> bool:
        """To the next whole step, so that a model can be squared up with the table."""
        if not (self.can_turn and (ghost := self.ghost())):
            return False
        now = ghost.models[0].facing if self.facing is None else self.facing
        self.face((round(now, 3) // degrees + 1) * degrees)
        return True

    def swing(self, start: Point, end: Point) -> bool:
        if not self.can_turn:
            return False
        self.pointer = start
        self.face(bearing(start, end))
        return True

    def back(self) -> bool:
        had_any = self.facing is not None
        self.face(None)
        return had_any

    def turning_actions(self) -> list[UiAction]:
        if not self.can_turn:
            return []
        left, right = (partial(self.turn, way * _KEY_STEP) for way in (-1, 1))
        about = Tip("Face the enemy", ("The nearest, and then each of the others.", *_HOW))
        none = "" if self._enemies else "No enemy is on the table."
        return [
            UiAction("turn left", "Left", left, ",", "comma", tip=Tip("Turn left", _HOW)),
            UiAction("turn right", "Right", right, ".", "full stop", tip=Tip("Turn right", _HOW)),
            UiAction("face enemy", "Face enemy", self._face_enemy, "t", refusal=none, tip=about),
        ]

    def draw_ghost(self, scene: Scene, ghost: Unit, opacity: float = 0.7) -> str:
        """With its arcs, and the enemies that would have its flank. Returns those in words."""
        if ghost.facing_matters or any(w.min_range for p in ghost.profiles for w in p.armament):
            draw_arcs(scene, ghost, in_full=True)
        scene.ghosts(ghost, opacity)
        if not ghost.facing_matters:
            return ""
        draw_quarters(scene, ghost)
        shots = self._flank_shots(ghost)
        for index, shot in enumerate(shots):
            scene.dashes(*shot.line, theme.BAD, 3)
            if index < _MOST_NAMED:
                places = [model.at for model in shot.enemy.models]
                scene.callout(
                    f"{shot.side.capitalize()} shot: −{-shot.penalty} to save", places, theme.BAD
                )
        words = f"facing {ghost.models[0].facing:.0f}°"
        exposed = f": flanked by {count(len(shots), 'enemy', 'enemies')}" if shots else ""
        return words + exposed

    @property
    def _enemies(self) -> list[Unit]:
        return self.state.on_table(ghost.side.other) if (ghost := self.ghost()) else []

    def _face_enemy(self) -> None:
        if ghost := self.ghost():
            places = sorted(
                (each.centre for each in self._enemies), key=partial(dist, ghost.centre)
            )
            ways: list[float] = [
                *dict.fromkeys(round(bearing(ghost.centre, at)) % 360 for at in places)
            ]
            now = ways.index(self.facing) if self.facing in ways else -1
            self.face(ways[(now + 1) % len(ways)])
