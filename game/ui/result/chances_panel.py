"""The turning point in words, over the graph of the chances. A worker reckons them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.match.match import Match
from game.match.replay import Replay
from game.training.chances.reckoning import chances_in, has_chances, viewer_of
from game.training.chances.swings import Chances
from game.training.chances.words import turning_point_in_words
from game.training.jobs import Job
from game.ui.replay.chance_graph import ChanceGraph
from game.ui.toolkit import theme
from game.ui.toolkit.background import wake_window
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import heading, progress_bar

_WORDS, _LINES = 18, 3  # From the top to the words, and the most lines of them.


class ChancesPanel:
    def __init__(self, match: Match, show_stop: Callable[[int], object]) -> None:
        self._replay, self._viewer = Replay(match.game.reveal()), viewer_of(match)
        self._show_stop = show_stop
        self._job: Job[Chances | None] | None = None
        self._graph: ChanceGraph | None = None
        self._words = ""
        self.is_possible = has_chances(self._replay)

    @property
    def chances(self) -> Chances | None:
        return self._graph.chances if self._graph else None

    def update(self) -> None:
        """Begin the work, or take up its result."""
        if self.is_possible and not self._job:
            self._job = Job(partial(chances_in, self._replay, self._viewer), wake_window)
        if self._job and not self._graph and (chances := self._job.result):
            self._graph, self._words = ChanceGraph(chances), turning_point_in_words(chances)

    def close(self) -> None:
        if self._job:
            self._job.abandon()

    def draw(self, gui: Gui, rect: FRect) -> None:
        gui.box(rect, theme.PANEL, 8, theme.LINE)
        rect = FRect(rect.left + 12, rect.top + 7, rect.width - 24, rect.height - 12)
        heading(gui, "The turning point", (rect.left, rect.top + 8))
        words = self._words or "No one moment decided it."
        words, ink = (
            (words, theme.TEXT) if self._graph else ("Looking back over the battle…", theme.DIM)
        )
        at, size = (rect.left, rect.top + _WORDS), theme.SMALL + 1
        top = gui.paragraph(words, at, rect.width, size, ink, max_lines=_LINES) + 8
        graph = FRect(rect.left, top, rect.width, rect.bottom - top)
        if self._graph:
            self._graph.draw(gui, graph, self._show_stop)
        else:
            gui.box(graph, theme.NIGHT, 4)
            track = graph.inflate(-rect.width / 2, 4 - graph.height)
            progress_bar(gui, track, self._job.progress if self._job else 0)
