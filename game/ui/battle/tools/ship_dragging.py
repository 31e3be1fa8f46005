"""Dragging a ship that is ready: it is activated, and steered for where it is dropped."""

from game.engine.questions import Choice
from game.geometry.plane import Point
from game.match.orders.look_ahead import Preview
from game.match.orders.order import QueuedOrder
from game.rules.plotting import Plotting
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.carrying import CarryingTool
from game.ui.battle.tools.plotting import PlottingTool
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction


class ShipDragTool(CarryingTool):
    def __init__(self, session: BattleSession, question: Choice, preview: Preview) -> None:
        super().__init__(session, question, preview.unit)
        plotting = preview.position.question
        assert isinstance(plotting, Plotting)
        self.title = self.title[0], f"Steer {self.unit.name}"
        self._preview, self._is_watched = preview, self.is_watched(preview)
        self._plotter = PlottingTool(session, plotting, preview.position)
        self.draft = self._plotter.draft
        self._drafted: object = None

    @property
    def is_complete(self) -> bool:
        """Whether the plot can go as it is. If not, it is left open for its player to finish."""
        draft = self.draft
        return not (draft.course.warning or draft.could_aim(draft.idle))

    def home(self) -> Point:
        return self.draft.first_end

    def targets(self) -> list[str]:
        return [] if self._is_watched else list(self._plotter.question.targets)

    def choices(self) -> list[UiAction]:
        return [] if self._is_watched else [self.fire_switch()]

    def orders(self, goal: Point) -> list[QueuedOrder]:
        unit, picks = self.unit.id, self._preview.picks
        if self._is_watched:
            return [QueuedOrder(unit, picks[:1])]
        self._follow(goal)
        is_draft = not self.is_complete or bool(self.enemy and not self.draft.volleys)
        return [QueuedOrder(unit, (*picks, self.draft.plot), is_draft=is_draft)]

    def shapes(self) -> list[Shape]:
        return [] if self._is_watched else self._plotter.shapes()

    def draw_under(self, scene: Scene) -> None:
        if self.goal and not self._is_watched:
            self._follow(self.goal)
            self._plotter.draw_under(scene)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if not self.goal:
            return
        forecast = self.forecast(self._preview.picks[0])
        lines = [self._preview.options[0].label, *([forecast.headline] if forecast else [])]
        if self._is_watched:
            lines.append(f"{self.question.side.other.label} must pick first, so plot later")
        else:
            self._plotter.draw(scene, None)
            lines.append("Then it goes" if self.is_complete else "Then finish the plot")
        scene.callout("\n".join(lines), [self.unit.centre], theme.GOLD)

    def _follow(self, goal: Point) -> None:
        """On an enemy, it keeps its course and aims all that bears."""
        draft, enemy = self.draft, self.enemy
        if self._drafted == (goal, self.then_fires):
            return
        self._drafted, draft.volleys = (goal, self.then_fires), []
        draft.steer(draft.first_end if enemy else goal)
        if enemy and not draft.bearing(enemy.id, draft.idle):
            draft.steer(enemy.centre)
        if enemy and draft.bearing(enemy.id, draft.idle):
            draft.add(draft.proposal(enemy.id, draft.idle))
        if self.then_fires:
            draft.aim_all()
