"""A finished battle's chances and its debrief, both worked out in the background."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.sides import Side
from game.match.match import Match
from game.match.replay import Replay
from game.training.chances.reckoning import chances_in, has_chances, viewer_of
from game.training.chances.swings import Chances
from game.training.chances.words import graph_title, side_to_follow
from game.training.debrief import Mistake, debrief, sides_to_judge
from game.training.drill_chances import drill_enemy
from game.training.jobs import Job
from game.ui.replay.chance_graph import ChanceGraph
from game.ui.toolkit import theme
from game.ui.toolkit.background import wake_window
from game.ui.toolkit.controls import Gui


class Review:
    def __init__(self, match: Match, replay: Replay, known: Chances | None = None) -> None:
        """`replay` is of the truth. The chances are begun at once, unless they are `known`."""
        self._replay, self._sides, viewer = replay, sides_to_judge(match), viewer_of(match)
        self._enemy = drill_enemy(match)
        self.has_graph = has_chances(replay)
        self.title = graph_title(replay, viewer)
        self.side: Side = side_to_follow(replay, viewer)
        self.reckoning = Job(lambda told: known or chances_in(replay, viewer, told), wake_window)
        self._debrief: Job[list[Mistake]] | None = None
        self._graph: ChanceGraph | None = None

    @property
    def chances(self) -> Chances | None:
        return self.reckoning.result

    @property
    def mistakes(self) -> list[Mistake] | None:
        return self._debrief.result if self._debrief else None

    @property
    def progress(self) -> float | None:
        """Of a debrief that is under way."""
        return self._debrief.progress if self._debrief and self.mistakes is None else None

    def debrief(self) -> Job[list[Mistake]]:
        work = partial(debrief, self._replay, self._sides, enemy=self._enemy)
        self._debrief = self._debrief or Job(work, wake_window)
        return self._debrief

    def abandon(self) -> None:
        self.reckoning.abandon()
        if self._debrief:
            self._debrief.abandon()

    def draw_graph(
        self, gui: Gui, rect: FRect, on_pick: Callable[[int], object], now: int | None = None
    ) -> None:
        """With `now`, the stop on show, it is drawn to go over the replay's timeline."""
        if not (chances := self.chances):
            gui.box(rect, theme.NIGHT, 4)
            gui.text("Working out the chances…", rect.center, theme.SMALL, theme.DIM, align=0.5)
            return
        self._graph = self._graph or ChanceGraph(chances)
        marks = [(each.stop, str(n)) for n, each in enumerate(self.mistakes or (), 1)]
        self._graph.draw(gui, rect, on_pick, now, marks, is_over_timeline=now is not None)
