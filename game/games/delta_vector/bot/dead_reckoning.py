"""Where a ship that has gone out of sight should be by now, from its last course and speed."""

from game.engine.history import History
from game.engine.records import evolve
from game.engine.sightings import Sighting
from game.games.delta_vector.rules.movement import first_hazard
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import lerp, shifted
from game.rules.placing import placed

_PART_FLOWN = 0.5  # Of a move that may or may not have been made, or was seen to begin.
_MOST_MOVES = 1.5  # It is not expected to hold its course for longer.


def reckoned(view: Battle, history: History) -> Battle:
    """The view with each sighting carried on along its ship's course. `history` is the side's."""
    if not view.sightings:
        return view
    return evolve(view, sightings=tuple(_carried_on(view, history, e) for e in view.sightings))


def _carried_on(view: Battle, history: History, sighting: Sighting) -> Sighting:
    ship = _last_known(history, sighting.unit)
    if not (ship and any(ship.velocity)):
        return sighting
    moves = min(view.turn - sighting.turn + _PART_FLOWN, _MOST_MOVES)
    start, end = sighting.centre, shifted(sighting.centre, ship.velocity, moves)
    reached, _ = first_hazard(view.table, start, end, ship.radius)
    there = placed(ship, [lerp(start, end, reached)])
    return evolve(sighting, models=there.models, is_marked=False)


def _last_known(history: History, unit: str) -> Ship | None:
    states = (each.state for entry in reversed(history) for each in reversed(entry.happenings))
    return next((ship for state in states if (ship := state.unit(unit)).on_table), None)
