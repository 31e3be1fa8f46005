"""Dragging a ship that is ready: it is activated, and steered for where it is dropped."""

from game.engine.questions import Choice, Option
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


class PuttingForwardTool(CarryingTool):
    """The drag only chooses the ship, since its plot cannot be shown before the enemy's answer."""

    def __init__(self, session: BattleSession, question: Choice, option: Option) -> None:
        super().__init__(session, question, option.pick.unit or question.unit)
        self._option = option

    def orders(self, goal: Point) -> list[QueuedOrder]:
        return [QueuedOrder(self.unit.id, (self._option.pick,))]

    def outcome(self) -> str:
        return "It is plotted once it has been activated"

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self.goal:
            forecast = self.forecast(self._option.pick)
            lines = self._option.label, forecast.headline if forecast else "", self.outcome()
            scene.callout("\n".join(filter(None, lines)), [self.unit.centre], theme.GOLD)


class ShipDragTool(PuttingForwardTool):
    def __init__(self, session: BattleSession, question: Choice, preview: Preview) -> None:
        super().__init__(session, question, preview.options[0])
        plotting = preview.position.question
        assert isinstance(plotting, Plotting)
        self.title = self.title[0], f"Steer {self.unit.name}"
        self._preview, self._plotter = preview, PlottingTool(session, plotting, preview.position)
        self.draft = self._plotter.draft
        self._drafted: object = None

    @property
    def is_complete(self) -> bool:
        """Whether the plot can go as it is. If not, it is left open for its player to finish."""
        draft = self.draft
        lacks_its_shot = self.enemy and not draft.volleys
        return not (draft.course.warning or lacks_its_shot or draft.could_aim(draft.idle))

    def home(self) -> Point:
        return self.draft.first_end

    def targets(self) -> list[str]:
        return list(self._plotter.question.targets)

    def choices(self) -> list[UiAction]:
        return [self.fire_switch()]

    def orders(self, goal: Point) -> list[QueuedOrder]:
        self._follow(goal)
        answers = *self._preview.picks, self.draft.plot
        return [QueuedOrder(self.unit.id, answers, is_draft=not self.is_complete)]

    def outcome(self) -> str:
        when = "If it wins, " if self.question.is_routine else "Then "
        return when + ("it flies this plot" if self.is_complete else "you finish this plot")

    def shapes(self) -> list[Shape]:
        return self._plotter.shapes()

    def draw_under(self, scene: Scene) -> None:
        if self.goal:
            self._follow(self.goal)
            self._plotter.draw_under(scene)

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        if self.goal:
            self._plotter.draw(scene, None)
        super().draw(scene, hovered)

    def _follow(self, goal: Point) -> None:
        """On an enemy, it aims all that bears, and leaves its course only to bring that about."""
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
