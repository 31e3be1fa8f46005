"""The heat maps that the report and the window show, with their words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.sides import Side
from game.engine.state import State
from game.lab.heat import EMBERS, VIEWS, Grid, Ramp, coloured, seen_from_zone
from game.lab.totals import Tally
from game.rules.wording import count, percent


class HeatMap(NamedTuple):
    title: str
    caption: str
    grid: Grid
    ramp: Ramp = EMBERS
    ends: tuple[str, str] = ("few", "most")
    """What the ramp's first and last colours mean."""

    @property
    def pixels(self) -> NDArray[np.uint8]:
        return coloured(self.grid, self.ramp)


def deaths(tally: Tally) -> HeatMap:
    caption = f"{count(tally.deaths.total, 'model')} fell in {count(tally.finished, 'game')}."
    return HeatMap("Where models die", caption, tally.deaths.grid())


def interruptions(tally: Tally) -> HeatMap:
    moves = count(tally.interruptions.total, "move")
    caption = f"Reactions halted {moves} in {count(tally.finished, 'game')}."
    if tally.finished and not tally.interruptions.total:
        caption = f"No move was halted in {count(tally.finished, 'game')}."
    return HeatMap("Where moves are interrupted", caption, tally.interruptions.grid())


def view(state: State[Any], side: Side) -> HeatMap:
    grid = seen_from_zone(state.table, state.mission.forces[side].zone)
    caption = (
        f"The whole zone sees {percent((grid > 0).mean())} of the table. "
        f"One place in it sees {percent(grid.mean())} on average."
    )
    ends = "hidden", "in full view"
    return HeatMap(f"What {side.label}'s deployment zone sees", caption, grid, VIEWS[side], ends)
