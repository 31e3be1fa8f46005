"""How a hidden unit is marked for those who know of it, and the ranges of spotting (F3)."""

from collections.abc import Iterator

import shapely

from game.engine.display import Ring, Token, Tone
from game.engine.state import State
from game.engine.units import Unit
from game.rules.display import unknown_units
from game.rules.fog.spotting import spotting_range
from game.ui.art.looks import is_ship
from game.ui.board.shapes import Area
from game.ui.toolkit import theme

_MARGIN, _SHIP_MARGIN = 0.4, 1.1  # Inches from a base to the outline. A ship is drawn larger.


def hiding_tokens(state: State, unit: Unit) -> Iterator[Token]:
    if state.is_hidden(unit):
        yield Token("hidden", "Hidden (F3)", tone=Tone.GOOD)


def hiding_outline(unit: Unit) -> Area:
    """A broken line round the whole unit."""
    hull = shapely.MultiPoint([each.centre for each in unit.circles]).convex_hull
    margin = unit.radius + (_SHIP_MARGIN if is_ship(unit.profile) else _MARGIN)
    colour = theme.mix(theme.side_colour(unit.side), theme.WHITE, 0.6)
    return Area(hull.buffer(margin), colour, 0.1, is_dashed=True, width=1.5)


def spotting_rings(state: State, unit: Unit) -> Iterator[Ring]:
    """Where an enemy would spot it, if it is hidden, and where it would spot one in cover."""
    if state.is_hidden(unit):
        yield _ring(state, unit, "Spotted within", spotting_range(state, unit), trigger=True)
    if any(each.hidden for each in unknown_units(state, unit.side.other)):
        yield _ring(state, unit, "Spots the hidden in cover", state.rules.spotting_range)


def _ring(state: State, unit: Unit, name: str, inches: float, trigger: bool = False) -> Ring:
    """Nothing is spotted beyond the limit of sight (F1)."""
    inches = min(inches, state.rules.sight_range or inches)
    if state.rules.measures_between_centres:
        return Ring(f'{name} {inches:g}"', (unit.centre,), inches, trigger=trigger)
    return Ring.around(unit, name, inches, trigger=trigger)
