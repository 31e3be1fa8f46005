"""What each unit is likely to do while a cloud of smoke lasts. Each game fills this in (A10)."""

from typing import NamedTuple

from game.bots.heuristics.destinations import Destination, has_arrived, middle_of, route_to
from game.bots.heuristics.roles import is_artillery, is_immobile, stays_back
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Base, Path, Point, part
from game.rules.objectives import units_near

_STAYS_PUT = 0.6  # For an enemy that has ground to take.


class Outlook(NamedTuple):
    """What a unit is likely to do while a cloud that is laid now lasts."""

    unit: Unit
    volleys: float
    """How many it will make from where it stands."""
    reactions: float = 0.0
    """For an enemy, how many moves it will fire on. For a friend, the chance that it moves."""
    way: Path = ()
    """A friend's next move."""
    stands: Point | None = None
    """Where it will shoot and be shot at, if not where it is."""
    at_stake: float = 1.0
    """How many times over fire at it counts, as when it would be driven from its ground."""


def next_move(state: State, unit: Unit, destination: Destination, allowance: float) -> Path:
    """A move along its route, or nothing for a unit that has no reason to go anywhere."""
    table = state.table.for_mover(unit.mobility)
    if not allowance or has_arrived(table, unit.circles, destination) or stays_back(state, unit):
        return ()
    route = route_to(table, Base(middle_of(unit), unit.radius), destination)
    return part(route, 0, table.ground.reach(route, unit.radius, allowance))


def keeps_its_view(state: State, enemy: Unit) -> float:
    """The chance that an enemy would have shot from where it is, with no cloud to make it move."""
    is_settled = is_immobile(enemy) or is_artillery(enemy)
    objectives = (units_near(state, each.at) for each in state.mission.objectives)
    return 1 if is_settled or any(enemy in holders for holders in objectives) else _STAYS_PUT
