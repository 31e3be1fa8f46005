"""What an army will not be able to do in a battle that was not made for it."""

from collections.abc import Iterator, Sequence
from functools import cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.mission import Aim, Goal
from game.engine.mission_events import PieceChange
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.mobility import Mobility
from game.geometry.movement.regions import Regions
from game.rules.conditions.checks import condition_faults
from game.rules.missions.effects import ChangePiece, effects_of
from game.rules.missions.tasks import may_do
from game.rules.zones import zone_of
from game.scenarios.journeys import destination, reach_of


def unknown_in_conditions(state: State) -> Iterator[str]:
    """An ability may name a place that this battle lacks, or a unit that has been replaced."""
    for ability in dict.fromkeys(each for unit in state.units for each in unit.abilities):
        if fault := next(condition_faults(ability, state), None):
            yield f"the ability {ability.name} does not fit this battle: {fault.partition(';')[0]}"


def out_of_reach(ruleset: Ruleset, state: State, units: Sequence[Unit]) -> Iterator[str]:
    """Only what is certain, such as that woods and doors shut a tank in. The units are waiting."""
    effects = effects_of(state, state.mission.effects)
    changes = (each for each in effects if isinstance(each, ChangePiece))
    if any(each.change not in (PieceChange.SHUT, PieceChange.LOCK) for each in changes):
        return  # A way may be opened.

    @cache
    def regions(mobility: Mobility, radius: float) -> Regions:
        return Regions(state.table.for_mover(mobility).terrain, radius)

    walkers = (u for u in units if ruleset.setting == "ground" and not ruleset.jump_range(state, u))
    for unit in walkers:
        places = dict(_places_for(state, unit))
        if not places:
            continue
        parts = regions(unit.mobility, min(each.radius for each in unit.bases)).parts
        zone = shapely.Polygon(zone_of(state, unit))
        reached = parts[shapely.intersects(parts, zone)]
        for name, area in places.items():
            if not shapely.dwithin(reached, area, unit.half_length).any():
                yield f"{unit.name} has no way from {unit.side.label}'s zone to {name}"


def _places_for(state: State, unit: Unit) -> Iterator[tuple[str, BaseGeometry]]:
    if objectives := [each.at for each in state.mission.objectives]:
        yield "any objective", shapely.MultiPoint(objectives).buffer(state.rules.objective_range)
    for goal in state.mission.forces[unit.side].goals:
        if goal.names(unit):
            yield from _place_of(state, goal)
    for task in state.mission.tasks:
        if task.units and may_do(state, unit, task):
            yield f"its task, {task.name}", reach_of(task)


def _place_of(state: State, goal: Goal) -> Iterator[tuple[str, BaseGeometry]]:
    if (area := destination(state, goal)) is not None:
        way_out = f"the {goal.edge} edge, by which it should leave"
        yield way_out if goal.aim is Aim.LEAVE else "the area that it should reach", area
    elif goal.aim is Aim.HOLD and goal.at:
        yield (
            "the place that it should hold",
            shapely.Point(goal.at).buffer(state.rules.objective_range),
        )
