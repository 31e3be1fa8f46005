"""The turning point in words, over the graph of the chances. A worker reckons them."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor

from pygame import FRect

from game.match.match import Match
from game.match.replay import Replay
from game.training.chances.reckoning import chances_in, has_chances
from game.training.chances.swings import Chances
from game.training.chances.words import turning_point_in_words
from game.ui.replay.chance_graph import ChanceGraph
from game.ui.toolkit import theme
from game.ui.toolkit.background import submit
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import heading, progress_bar

_WORKER = ThreadPoolExecutor(1)
_WORDS, _LINES = 22, 3  # From the top to the words, and the most lines of them.


class ChancesPanel:
    def __init__(self, match: Match, show_stop: Callable[[int], object]) -> None:
        self._replay, self._show_stop = Replay(match.game.reveal()), show_stop
        self._viewer = match.humans[0] if len(match.humans) == 1 else None
        self._reckoning: Future[Chances | None] | None = None
        self._graph: ChanceGraph | None = None
        self._words, self._progress, self._is_closed = "", 0.0, False
        self.is_possible = has_chances(self._replay)

    @property
    def chances(self) -> Chances | None:
        return self._graph.chances if self._graph else None

    def update(self) -> bool:
        """Returns whether they are still being reckoned."""
        if self._graph or not self.is_possible:
            return False
        if not self._reckoning:
            self._reckoning = submit(_WORKER, chances_in, self._replay, self._viewer, self._report)
        if self._reckoning.done() and (chances := self._reckoning.result()):
            self._graph, self._words = ChanceGraph(chances), turning_point_in_words(chances)
        return not self._reckoning.done()

    def close(self) -> None:
        self._is_closed = True

    def draw(self, gui: Gui, rect: FRect) -> None:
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
            gui.box(graph, theme.PANEL, 4)
            progress_bar(gui, graph.inflate(-rect.width / 2, 4 - graph.height), self._progress)

    def _report(self, share: float) -> None:
        if self._is_closed:
            raise CancelledError
        self._progress = share
