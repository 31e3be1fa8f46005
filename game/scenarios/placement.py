"""Placing a scenario's units on the table, and checking that the rest have room to deploy."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import dist

import shapely

from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment
from game.engine.units import Unit, Whereabouts
from game.formats.problems import KeyPath, Problem
from game.geometry.footprints import direction
from game.geometry.movement.formations import Formation, form_up, slots
from game.geometry.plane import Base, Point, centroid, heading
from game.rules.moving import manoeuvre
from game.rules.placing import placed
from game.rules.zones import zone_of
from game.scenarios.forces import UnitEntry
from game.scenarios.maps import off_table

_MOST_TRIED = 600  # Places in a zone. A 72" by 48" table has fewer.


def place_unit(
    state: State, unit: Unit, entry: UnitEntry, where: KeyPath, problems: list[Problem]
) -> State:
    """Put a unit where its entry says, if it says."""
    if not (entry.at or entry.positions):
        return state
    where = (*where, "positions" if entry.positions else "at")
    if entry.arrives or (entry.at and entry.positions):
        problems.append(Problem(where, "give only one of at, positions and arrives"))
        return state
    places, fault = _places(state, unit, entry)
    if fault:
        problems.append(Problem(where, f"{unit.name} cannot stand there: {fault}"))
        return state
    return with_unit_at(state, unit, places)


def with_unit_at(
    state: State, unit: Unit, places: Sequence[Point], facings: Sequence[float] = ()
) -> State:
    return state.having(evolve(placed(unit, places, facings), whereabouts=Whereabouts.ON_TABLE))


def places_round(state: State, unit: Unit, at: Point, formation: Formation) -> list[Point]:
    """Its models' places, formed up whatever is in the way.

    Its ranks have their backs to its own edge, or face as its models do if that matters (A6).
    """
    facing = heading(state.mission.forces[unit.side].edge.nearest(at, state.board.size), at)
    formation = Formation.BLOCK if formation is Formation.KEEP else formation
    if unit.facing_matters:
        facing = direction(unit.models[0].facing)
    return slots(unit.bases, formation, at, facing, [each.footprint for each in unit.profiles])


def room_problems(state: State, side: Side) -> Iterator[Problem]:
    if unit := first_without_room(state, side):
        if unit.edge:
            yield Problem((side, "units"), f"the {unit.edge} edge has no room for {unit.name}")
        else:
            yield Problem((side, "zone"), f"has no room for {unit.name}; make it larger")


def first_without_room(state: State, side: Side) -> Unit | None:
    """Try deploying a whole side, so that no game begins with a unit that cannot be placed."""
    grids: dict[tuple[tuple[Point, ...], float], list[Point]] = {}
    units: Sequence[Unit] = state.units
    for unit in units:
        if unit.side is side and unit.whereabouts is Whereabouts.WAITING:
            move, zone = manoeuvre(state, unit, 0, with_unknown=True), zone_of(state, unit)
            question = Deployment(side, "", "G15", (unit.id,), zone, {unit.id: move}.__getitem__)
            if move.area > shapely.Polygon(zone).area:
                return unit
            # As `first_fit` does, but a vast zone with no room in it must not take for ever.
            if (zone, spacing := question.spacing(unit.id)) not in grids:
                middle, points = centroid(zone), question.points(spacing)
                grids[zone, spacing] = [middle, *sorted(points, key=partial(dist, middle))]
            tries = (question.propose(unit.id, at) for at in grids[zone, spacing][:_MOST_TRIED])
            if not (place := next(filter(None, tries), None)):
                return unit
            if not unit.arrives:
                state = with_unit_at(state, unit, place.positions, place.facings)
    return None


def _places(state: State, unit: Unit, entry: UnitEntry) -> tuple[list[Point], str | None]:
    """Where the entry puts each model, and why they cannot stand there, if they cannot."""
    for x, y in [entry.at] if entry.at else entry.positions:
        if fault := off_table((x, y), state.board.size):
            return [], f"[{x:g}, {y:g}] {fault}"
    move, places = manoeuvre(state, unit, 0, with_unknown=True), list(entry.positions)
    if entry.at:
        wanted = places_round(state, unit, entry.at, entry.formation)
        is_clear = move.table.ground.can_stand(Base(entry.at, unit.radius)) and len(wanted) > 1
        places = (is_clear and form_up(move, wanted, entry.at)) or wanted
    if len(places) != len(unit.models):
        return [], f"there are {len(places)} positions for {len(unit.models)} models"
    return places, move.standing_fault(move.ends(tuple(zip(places))))
