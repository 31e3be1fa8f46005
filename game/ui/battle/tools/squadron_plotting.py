"""One plot for a whole squadron: the ships that plot after this one keep station on it."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import takewhile

from propcache.api import cached_property

from game.engine.position import Position
from game.match.orders.order import QueuedOrder
from game.rules.missions.briefing import as_briefed
from game.rules.placing import along
from game.rules.plotting import Plot, Plotting
from game.rules.wording import count
from game.ui.battle.tools.plot_draft import PlotDraft
from game.ui.battle.tools.plotting import PlottingTool
from game.ui.board.ribbons import draw_ribbon
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_NAME = "go together"
_ABOUT = Tip(
    "Go together",
    (
        "The rest of the squadron keeps station on this ship, and attacks if this one does.",
        "You are asked about any whose course would be unsafe.",
    ),
)


class SquadronPlottingTool(PlottingTool):
    def actions(self) -> list[UiAction]:
        actions = super().actions()
        if mates := self.question.mates_to_come:
            detail, refusal = count(mates + 1, "ship"), actions[-1].refusal
            go = UiAction(_NAME, "Go together", self._go, "ctrl+return", detail, refusal, _ABOUT)
            actions.insert(-1, go)
        return actions

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        super().draw(scene, hovered)
        is_wanted = hovered and hovered.name == _NAME and not hovered.refusal
        for draft in self._followers(self.draft.plot) if is_wanted else ():
            ship, paths = self.state.unit(draft.question.unit), (draft.course.path,)
            draw_ribbon(scene, paths, ship)
            scene.ghosts(along(ship, paths))
            for volley in draft.volleys:
                scene.dashes(draft.end, self.state.unit(volley.target).centre, theme.GOLD)
            if warning := draft.course.warning:
                scene.callout(warning.reason, [draft.end], theme.BAD)

    @cached_property
    def _followers(self) -> Callable[[Plot], list[PlotDraft]]:
        view = Position(as_briefed(self.state), self.question)
        return lru_cache(maxsize=2)(lambda plot: list(_keeping_station(view, plot)))

    def _go(self) -> None:
        plot = self.draft.plot
        safe = takewhile(lambda each: not each.course.warning, self._followers(plot))
        rest = (QueuedOrder(each.question.unit, (each.plot,)) for each in safe)
        self.session.give([QueuedOrder(self.question.unit, (plot,)), *rest])


def _keeping_station(view: Position, plot: Plot) -> Iterator[PlotDraft]:
    """The drafts of those that plot next, before anything flies."""
    attacks = bool(plot.attacks)
    while isinstance(view.question, Plotting) and view.question.mates_to_come:
        view = view.after(plot)
        if isinstance(view.question, Plotting):
            draft = PlotDraft(view.question, cache(view.forecast))
            if attacks:
                draft.aim_all()
            yield draft
            plot = draft.plot
