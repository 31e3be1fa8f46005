"""Selecting the units that a dragged box touches."""

from collections.abc import Callable, Sequence

import shapely

from game.engine.questions import Choice
from game.geometry.plane import Point
from game.rules.wording import count
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import Tool
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction


class BoxTool(Tool[Choice]):
    def __init__(
        self,
        session: BattleSession,
        question: Choice,
        units: Sequence[str],
        start: Point,
        select: Callable[[list[str]], object],
    ) -> None:
        super().__init__(session, question)
        self._units, self._select = units, select
        self._start = self._end = start

    @property
    def hint(self) -> str:
        return f"Let go to select {count(len(self._inside), 'unit')}"

    def ready(self) -> Sequence[str]:
        return self._units

    def drag(self, at: Point) -> None:
        self._end = at

    def drop(self, at: Point) -> None:
        self._end = at
        self.close()
        self._select(self._inside)

    def back(self) -> bool:
        self.close()
        return True

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if shapely.area(self._box):
            scene.area(self._box, theme.WHITE, 0.08, is_dashed=True)
        for unit in scene.on_table(*self._inside):
            scene.halo(unit, theme.WHITE)

    @property
    def _box(self) -> shapely.Geometry:
        return shapely.MultiPoint([self._start, self._end]).envelope

    @property
    def _inside(self) -> list[str]:
        box = self._box

        def touches(unit: str) -> bool:
            circles = self.state.unit(unit).circles
            return any(shapely.distance(box, shapely.Point(at)) <= radius for at, radius in circles)

        return list(filter(touches, self._units))
