"""The graph of a battle's chances: Red's ground above the line of even odds, and Blue's below.

A stretch of the curve that luck made is gold, and has a small die on it.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import dist

from pygame import FRect

from game.engine.sides import Side
from game.formats.text import capitalised
from game.geometry.plane import Point, centroid
from game.match.replay import turn_name
from game.rules.wording import percent
from game.training.chances.swings import Chances
from game.training.chances.words import causes, signed, what_happened
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.theme import DIM, GOLD, NIGHT, TEXT, TINY

_AXIS = 16  # The height of the row that has the turns.
_INSET = 5
_NEAR = 8  # How close to a mark the mouse must be to mean it.

Marks = Sequence[tuple[int, str]]
"""Stops to mark, each with a label of one character."""


class ChanceGraph:
    def __init__(self, chances: Chances) -> None:
        self.chances = chances
        stops = chances.replay.stops
        by_turn = groupby(range(len(stops)), key=lambda index: stops[index].state.turn)
        self._turns = {turn: next(indices) for turn, indices in by_turn if turn}
        self._plot, self._first = FRect(0, 0, 1, 1), 0

    def draw(
        self,
        gui: Gui,
        rect: FRect,
        on_pick: Callable[[int], object] | None = None,
        now: int | None = None,
        marks: Marks = (),
        is_over_timeline: bool = False,
    ) -> None:
        """`on_pick` is given the stop that is clicked, and `now` is a stop to point out.

        Over a timeline, which names the turns, it spans the set-up too.
        """
        self._first = 0 if is_over_timeline else self.chances.breaks[0]
        box = FRect(rect.topleft, (rect.width, rect.height - _AXIS * (not is_over_timeline)))
        self._plot = box.inflate(0, -2 * _INSET)
        gui.box(box, NIGHT, 4)
        self._draw_turns(gui, box, not is_over_timeline)
        self._draw_curve(gui, box)
        for side, y in zip(Side, (box.top + 9, box.bottom - 9), strict=True):
            words, colour = f"{side.label} ahead", theme.side_colour(side)
            gui.text(words, (box.left + 6, y), TINY, colour, bold=True, room=box.width / 3)
        _draw_key(gui, self._key_place(box))
        if now is not None:
            gui.box(FRect(self._x(now) - 0.75, box.top, 1.5, box.height), theme.WHITE)
            gui.circle(self._at(now), 3.5, theme.WHITE)
        for stop, label in marks:
            gui.circle(self._at(stop), 8, NIGHT)
            gui.circle(self._at(stop), 7, theme.BAD)
            gui.text(label, self._at(stop), TINY, NIGHT, bold=True, align=0.5)
        pick = (lambda mouse: on_pick(self._stop_at(mouse, marks))) if on_pick else None
        gui.add(Control("chances", box, drag=pick))
        if gui.mouse and gui.is_hovered(box):
            tip = self._tip(self._stop_at(gui.mouse, marks))
            gui.tip = tip, FRect(gui.mouse[0], box.top, 0, box.height)

    def _draw_turns(self, gui: Gui, box: FRect, is_labelled: bool) -> None:
        starts = [*self._turns.values(), self.chances.replay.last]
        for turn, (start, end) in zip(self._turns, pairwise(starts), strict=True):
            left, right = self._x(start), self._x(end)
            if start > self._first:
                gui.box(FRect(left, box.top, 1, box.height), theme.RAISED)
            label = turn_name(turn)
            label = label if gui.width_of(label, TINY) + 8 < right - left else str(turn)
            if is_labelled and right - left > 14:
                gui.text(label, ((left + right) / 2, box.bottom + 9), TINY, DIM, align=0.5)

    def _draw_curve(self, gui: Gui, box: FRect) -> None:
        chances, even = self.chances, self._plot.centery
        if turning := chances.turning_point:
            left, right = self._x(turning.stop), self._x(turning.end)
            gui.box(FRect(left, box.top, max(right - left, 2), box.height), theme.faded(GOLD, 0.22))
        points = [self._at(stop) for stop in range(self._first, chances.replay.last + 1)]
        area = [(points[0][0], even), *points, (points[-1][0], even)]
        for side, top in zip(Side, (box.top, even), strict=True):
            with gui.clipped(FRect(box.left, top, box.width, box.height / 2)):
                gui.fill_area([area], theme.faded(theme.side_colour(side), 0.34))
        gui.box(FRect(box.left, even - 0.5, box.width, 1), theme.LINE)
        for is_luck, stop, end in chances.runs:
            _draw_line(gui, points[stop - self._first : end - self._first + 1], is_luck)

    def _key_place(self, box: FRect) -> Point:
        """The corner on the right that the curve does not end in."""
        is_red_ahead = self.chances.red[-1] >= 0.5
        return box.right - 8, box.bottom - 9 if is_red_ahead else box.top + 9

    def _x(self, stop: int) -> float:
        steps = max(self.chances.replay.last - self._first, 1)
        return self._plot.left + self._plot.width * max(stop - self._first, 0) / steps

    def _at(self, stop: int) -> Point:
        return self._x(stop), self._plot.bottom - self._plot.height * self.chances.red[stop]

    def _stop_at(self, mouse: Point, marks: Marks) -> int:
        near = [stop for stop, _ in marks if dist(self._at(stop), mouse) <= _NEAR]
        share = min(max((mouse[0] - self._plot.left) / self._plot.width, 0), 1)
        return (
            near[0]
            if near
            else self._first + round(share * (self.chances.replay.last - self._first))
        )

    def _tip(self, stop: int) -> Tip:
        chances = self.chances
        index = min(bisect_right(chances.breaks, stop), len(chances.activations)) - 1
        if index < 0:
            return Tip(turn_name(0), ("The chances begin when both sides have deployed.",))
        stretch = chances.activations[index]
        side = chances.viewer or (Side.RED if stretch.swing.total >= 0 else Side.BLUE)
        before, after = (percent(chances.of(side, at)) for at in (stretch.stop, stretch.end))
        title = "The turning point. " * (stretch == chances.turning_point)
        parts = (f"{capitalised(e)}: {signed(n)}" for e, n in causes(stretch.swing, side))
        lines = f"{what_happened(chances, stretch)}.", *parts
        return Tip(f"{title}{side.label}: {before} to {after}", lines)


def _draw_line(gui: Gui, points: Sequence[Point], is_luck: bool) -> None:
    if is_luck:
        gui.line(points, GOLD, 2)
        x, y = centroid(points)
        gui.box(FRect(x - 3.5, y - 3.5, 7, 7), GOLD, 1.5)
        gui.circle((x, y), 1.2, NIGHT)
    else:
        gui.line(points, TEXT, 1.5)


def _draw_key(gui: Gui, corner: Point) -> None:
    x, y = corner
    for label, is_luck in (("luck", True), ("play", False)):
        x -= gui.text(label, (x, y), TINY, DIM, align=1) + 5
        _draw_line(gui, [(x - 16, y), (x, y)], is_luck)
        x -= 26
