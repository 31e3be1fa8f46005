"""The heat maps that the report and the window show, with their colours and captions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.sides import Side
from game.engine.state import State
from game.lab.heat import Grid, seen_from_zone
from game.lab.totals import Totals
from game.rules.wording import count, percent

Ramp = Sequence[tuple[int, int, int, int]]
"""Colours and opacities, from least to most."""

_HEAT_RAMP: Ramp = (
    (90, 20, 120, 0),
    (150, 36, 130, 170),
    (224, 70, 70, 215),
    (252, 160, 44, 235),
    (255, 250, 190, 250),
)
_TRACK_RAMPS: dict[Side, Ramp] = {
    Side.RED: ((200, 60, 30, 0), (220, 75, 40, 170), (250, 130, 70, 230), (255, 232, 200, 250)),
    Side.BLUE: ((30, 100, 200, 0), (45, 125, 220, 170), (95, 190, 250, 230), (225, 248, 255, 250)),
}
_TRACK_BLUR = 1.1  # In cells.
_SIGHT_RAMPS: dict[Side, Ramp] = {
    Side.RED: ((6, 8, 14, 170), (200, 70, 40, 95), (255, 150, 90, 185)),
    Side.BLUE: ((6, 8, 14, 170), (40, 120, 210, 95), (130, 215, 255, 185)),
}


class HeatMap(NamedTuple):
    title: str
    caption: str
    grid: Grid
    ramp: Ramp = _HEAT_RAMP
    ends: tuple[str, str] = ("few", "most")
    """What the ramp's first and last colours mean."""

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """Rows of RGBA pixels."""
        stops = np.linspace(0, 1, len(self.ramp))
        channels = [np.interp(self.grid, stops, each) for each in zip(*self.ramp, strict=True)]
        return np.stack(channels, axis=-1).round().astype(np.uint8)


def deaths(totals: Totals) -> HeatMap:
    caption = f"{count(totals.deaths.total, 'model')} fell in {count(totals.finished, 'game')}."
    return HeatMap("Where models die", caption, totals.deaths.grid())


def interruptions(totals: Totals) -> HeatMap:
    moves = count(totals.interruptions.total, "move")
    caption = f"Reactions halted {moves} in {count(totals.finished, 'game')}."
    if totals.finished and not totals.interruptions.total:
        caption = f"No move was halted in {count(totals.finished, 'game')}."
    return HeatMap("Where moves are interrupted", caption, totals.interruptions.grid())


def moves(totals: Totals, side: Side) -> HeatMap:
    games, tracks = count(totals.finished, "game"), totals.tracks[side]
    caption = f"The ways that its units took in {games}." if tracks.total else "No unit moved."
    title = f"Where {side.label} moved"
    return HeatMap(title, caption, tracks.grid(_TRACK_BLUR), _TRACK_RAMPS[side], ("seldom", "most"))


def view(state: State, side: Side) -> HeatMap:
    grid = seen_from_zone(state.table, state.mission.forces[side].zone)
    caption = (
        f"The whole zone sees {percent((grid > 0).mean())} of the table. "
        f"One place in it sees {percent(grid.mean())} on average."
    )
    title = f"What {side.label}'s deployment zone sees"
    return HeatMap(title, caption, grid, _SIGHT_RAMPS[side], ("hidden", "in full view"))
