"""What is wrong with a draft: what would stop it loading, and what would spoil the game."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from math import dist
from typing import NamedTuple

import shapely

from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.engine.units import Unit
from game.files.documents import Problem, Where
from game.files.editing.arranging import OPENINGS, wall_less
from game.files.editing.data import get
from game.files.editing.reading import is_scenario
from game.files.editing.stage import Listener, Stage
from game.files.editing.things import Sort, Thing, things_on
from game.files.missions import mission_problems
from game.files.scenarios import Scenario, scenario_from
from game.files.skirmish import mat_doubt
from game.geometry.board import Edge, Kind
from game.geometry.plane import Base, Point
from game.geometry.regions import Regions
from game.rules.common.moving import manoeuvre

_STEP = 1.5  # Between the places that are tried in an area.
_MOST_TRIED = 40  # Along each side of one.
_UNSAID = ("at", "positions", "points", "zone", "map", "terrain", "units", "red", "blue")


class Finding(NamedTuple):
    where: Where
    text: str
    is_fatal: bool = True
    """The file will not load. Otherwise it will, but is hardly what was meant."""


def playable(stage: Stage) -> Scenario:
    """Loaded just as its file would be."""
    return scenario_from(Listener(str(stage.home), deepcopy(stage.data)), {})


def review(stage: Stage) -> list[Finding]:
    things = things_on(stage)
    found = [_finding(stage, things, each) for each in _problems(stage)]
    doubts = [*_table_doubts(stage, list(things.values()))]
    if is_scenario(stage.data):
        doubts += [*_force_doubts(stage, things), *_reach_doubts(stage, things.values())]
        if doubt := mat_doubt(stage.state.board, stage.ruleset):
            doubts.append((("map", "mat"), doubt))
    refused = {each.where[:3] for each in found}
    found += (Finding(at, _sentence(text), False) for at, text in doubts if at not in refused)
    return list(dict.fromkeys(found))


def _problems(stage: Stage) -> Iterator[Problem]:
    yield from stage.problems
    if not is_scenario(stage.data):
        return
    empty = [side for side in Side if not get(stage.data, (side.value, "units"))]
    yield from (Problem((side.value,), f"{side.label} has no units") for side in empty)
    yield from mission_problems(stage.state)
    faults = stage.ruleset.faults(stage.state)
    yield from (Problem((), fault) for fault in faults)
    if not empty:
        document = Listener(str(stage.home), deepcopy(stage.data))
        try:
            scenario_from(document, {})
        except SnapfireError as error:
            heard = document.heard or [Problem((), line) for line in str(error).splitlines()]
            yield from (each for each in heard if each.cause not in faults)


def _finding(stage: Stage, things: dict[Where, Thing], problem: Problem) -> Finding:
    where, cause = problem
    if not where:  # A game's own faults name a unit, but not its place in the file.
        named = (
            at
            for at, unit in stage.units.items()
            if f"{unit.name} " in cause or f"{unit.id!r}" in cause
        )
        return Finding(
            max(named, key=lambda at: len(stage.units[at].name), default=()), _sentence(cause)
        )
    owner = next((where[:size] for size in (3, 2) if where[:size] in things), ())
    label = things[owner].label if owner else ""
    if unit := stage.units.get(where[:3]):
        owner, label = where[:3], unit.name
    elif not owner and where[0] in [*Side]:
        label = Side(str(where[0])).label
    steps = (each for each in where[len(owner) :] if each not in _UNSAID)
    place = " ".join(str(s + 1) if isinstance(s, int) else s.replace("_", " ") for s in steps)
    subject = ", ".join(filter(None, ("" if cause.startswith(label) else label, place)))
    return Finding(where, _sentence(f"{subject}: {cause}" if subject else cause))


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _table_doubts(stage: Stage, things: list[Thing]) -> Iterator[tuple[Where, str]]:
    table = shapely.box(0, 0, *stage.size)
    pieces = [each for each in things if each.sort is Sort.TERRAIN and not each.fault]
    walls = [each for each in pieces if each.entry["kind"] == Kind.WALL]
    near = shapely.STRtree([wall.shape for wall in walls])
    for each in pieces:
        if not table.intersects(each.shape):
            yield each.where, f"{each.label} is off the table"
        elif each.entry["kind"] in OPENINGS:
            touched = near.query(each.shape, "dwithin", 0.1)
            if any(wall_less(walls[index], each) is not None for index in touched):
                yield each.where, f"{each.label} lies along a wall that has no gap for it"


def _force_doubts(stage: Stage, things: dict[Where, Thing]) -> Iterator[tuple[Where, str]]:
    for where, unit in stage.units.items():
        if unit.on_table and manoeuvre(stage.state, unit, 0).split(unit.bases):
            apart = stage.state.rules.coherency
            yield where, f'{unit.name} is not one group: a model is over {apart:g}" from the rest'
        elif unit.on_table and _is_marooned(stage, unit):
            yield where, f"{unit.name} is on a roof that has no way down"
    red, blue = (things.get((side.value, "zone")) for side in Side)
    waiting = {unit.side for unit in stage.units.values() if not unit.on_table}
    is_sound = red and blue and not (red.fault or blue.fault)
    if red and blue and is_sound and len(waiting) > 1 and (red.shape & blue.shape).area > 0.1:
        yield blue.where, "the two deployment zones overlap"


def _is_marooned(stage: Stage, unit: Unit) -> bool:
    table, at = stage.state.table, unit.models[0].at
    if not table.ground.roof_level(at):
        return False
    regions = Regions(table.terrain, unit.radius)
    return all(
        table.ground.roof_level(regions.nearest(at, e.nearest(at, stage.size))) for e in Edge
    )


def _reach_doubts(stage: Stage, things: Iterable[Thing]) -> Iterator[tuple[Where, str]]:
    state = stage.state
    regions = cache(lambda radius: Regions(state.table.terrain, radius))
    starts = {side: _starts(stage, side) for side in Side}

    def can_reach(side: Side, goals: list[Point], within: float) -> bool:
        return not starts[side] or any(
            dist(regions(radius).nearest(start, goal), goal) <= within + radius
            for goal in goals
            for start, radius in starts[side]
        )

    for each in things:
        sides = [each.side] if each.side else [*Side]
        if each.sort in (Sort.OBJECTIVE, Sort.GOAL) and not each.fault:
            goals = _spread(each.shape) if each.is_area else [*each.points]
            within = 0 if each.is_area else state.rules.objective_range
            barred = [side.label for side in sides if not can_reach(side, goals, within)]
            if barred:
                who = "No one can" if len(barred) > 1 else f"{barred[0]} cannot"
                yield each.where, f"{who} reach {each.label}"
        elif each.sort in (Sort.ROUTE, Sort.PLACE) and not all(
            any(can_reach(side, [at], 0.5) for side in Side) for at in each.points
        ):
            yield each.where, f"No one can reach {'a point of ' * each.is_outline}{each.label}"
    if starts[Side.BLUE] and not can_reach(Side.RED, [at for at, _ in starts[Side.BLUE]], 1):
        yield (), "no way joins the two sides, so they can never meet"


def _starts(stage: Stage, side: Side) -> list[Base]:
    """Where its units may begin: one place for each part of the table that they could be in."""
    state, units = stage.state, [each for each in stage.state.units if each.side is side]
    found = [unit.bases[0] for unit in units if unit.on_table]
    zone = state.mission.forces[side].zone
    if (waiting := [unit.radius for unit in units if not unit.on_table]) and len(zone) > 2:
        found += (Base(at, min(waiting)) for at in _spread(shapely.Polygon(zone)))
    kept: list[Base] = []
    for base in filter(state.table.ground.can_stand, found):
        near = (each for each in kept[-4:] if each.radius <= base.radius)
        if all(state.table.ground.leg(each.centre, *base).stop for each in near):
            kept.append(base)
    return kept


def _spread(area: shapely.Geometry) -> list[Point]:
    left, top, right, bottom = shapely.bounds(area).tolist()
    across, down = (
        min(int(side / _STEP) + 1, _MOST_TRIED) for side in (right - left, bottom - top)
    )
    grid = (
        (left + (right - left) * (i + 0.5) / across, top + (bottom - top) * (j + 0.5) / down)
        for i in range(across)
        for j in range(down)
    )
    return [at for at in grid if shapely.intersects_xy(area, *at)]
