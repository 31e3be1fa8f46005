"""The replay's timeline: a band for each turn, with Red's reactions above and Blue's below.

A mission's events and tasks are marked on the band's lower edge.
"""

from collections.abc import Sequence
from itertools import groupby

from pygame import FRect

from game.engine.events import Event, Reacted
from game.engine.mission_events import EventHappened, TaskDone, TaskWorked
from game.engine.sides import Side
from game.geometry.plane import Point
from game.match.replay import turn_name
from game.reports.mission_summary import STORY_EVENTS
from game.ui.replay.session import ReplaySession
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip

HEIGHT = 42
INSET = 6
_BAND = 16
_LONGEST_TIP = 200  # Characters of each line. A message may have many more.
_NEAR = 6  # How close to a mark the mouse must be to mean it.


class Timeline:
    def __init__(self, session: ReplaySession) -> None:
        self._session = session
        stops = session.replay.stops
        self.reactions = session.replay.marks(Reacted)
        self.story = session.replay.marks(EventHappened, TaskWorked, TaskDone)
        by_turn = groupby(range(len(stops)), key=lambda index: stops[index].state.turn)
        self.turns = {turn: next(indices) for turn, indices in by_turn}
        """The first stop of each."""
        self._track = FRect(0, 0, 1, 1)

    def draw(self, gui: Gui, rect: FRect, stretch: Sequence[int] = ()) -> None:
        """`stretch` is two stops, between which it is lit."""
        track = self._track = rect.inflate(-2 * INSET, _BAND - rect.height)
        now = self._x(self._session.index)
        starts = [*self.turns.values(), self._session.replay.last]
        for turn, start, end in zip(self.turns, starts, starts[1:], strict=False):
            band = FRect(self._x(start), track.top, self._x(end) - self._x(start) - 2, _BAND)
            gui.box(band, theme.RAISED, 3)
            gui.box(FRect(band.topleft, (min(now - band.left, band.width), _BAND)), theme.LINE, 3)
            label = turn_name(turn)
            if band.width < gui.width_of(label, theme.TINY) + 10:
                label = str(turn) if turn and band.width > 14 else ""
            gui.text(label, band.center, theme.TINY, theme.DIM, align=0.5)
        if stretch:
            left, right = sorted(map(self._x, stretch))
            lit = FRect(left, track.top, right - left + 1, _BAND)
            gui.box(lit, theme.faded(theme.GOLD, 0.3), 3, theme.GOLD)
        for index, event in self.reactions:
            _draw_mark(gui, self._place(index, event), event.side)
        for index, event in self.story:
            _draw_story_mark(gui, self._place(index, event), event)
        gui.box(FRect(now - 2.5, track.top - 4, 5, _BAND + 8), theme.WHITE, 2.5, theme.NIGHT)

        gui.add(Control("timeline", rect, scroll=self._scroll, drag=self._scrub))
        if gui.mouse and gui.is_hovered(rect):
            gui.tip = (self._tip(self._index_at(gui.mouse)), FRect(gui.mouse[0], rect.top, 0, 0))

    def _x(self, index: int) -> float:
        return self._track.left + self._track.width * index / max(self._session.replay.last, 1)

    def _place(self, index: int, event: Event) -> Point:
        if not isinstance(event, Reacted):
            return self._x(index), self._track.bottom - 2
        return self._x(index), self._track.centery + (-15 if event.side is Side.RED else 15)

    def _index_at(self, mouse: Point) -> int:
        """The stop under the mouse, or that of a mark beside it."""
        places = (
            (self._place(index, event), index) for index, event in (*self.reactions, *self.story)
        )
        near = [(abs(x - mouse[0]), at) for (x, y), at in places if abs(y - mouse[1]) < _NEAR]
        if near and min(near)[0] < _NEAR:
            return min(near)[1]
        share = min(max((mouse[0] - self._track.left) / self._track.width, 0), 1)
        return round(share * self._session.replay.last)

    def _scrub(self, mouse: Point) -> None:
        self._session.pause_at(self._index_at(mouse))

    def _scroll(self, by: float) -> None:
        self._session.pause_at(self._session.index - round(by))

    def _tip(self, index: int) -> Tip:
        stop = self._session.replay.stops[index]
        turn = turn_name(stop.state.turn)
        said = [event for event, _ in stop.happenings if event.text]
        said = [event for event in said if isinstance(event, STORY_EVENTS)] or said
        return Tip(f"{turn}, step {index}", tuple(each.text[:_LONGEST_TIP] for each in said[:4]))


def _draw_story_mark(gui: Gui, at: Point, event: Event) -> None:
    """A diamond for an event, and a square for a task, which is hollow until it is done."""
    x, y = at
    if isinstance(event, EventHappened):
        for size, colour in ((6.5, theme.NIGHT), (5, theme.GOLD)):
            gui.polygon([(x - size, y), (x, y - size), (x + size, y), (x, y + size)], colour)
    else:
        fill = theme.TEXT if isinstance(event, TaskDone) else theme.NIGHT
        gui.box(FRect(x - 4, y - 4, 8, 8), fill, edge=theme.TEXT)


def _draw_mark(gui: Gui, at: Point, side: Side | None) -> None:
    """It points at the band, so the sides differ in shape as well as colour."""
    (x, y), way = at, 4.5 if side is Side.RED else -4.5
    gui.polygon([(x - 4, y - way), (x + 4, y - way), (x, y + way)], theme.side_colour(side))
