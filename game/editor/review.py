"""What is wrong with a draft: what would stop it loading, and what would spoil the game."""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import shapely

from game.editor.arranging import OPENINGS, wall_less
from game.editor.data import get
from game.editor.items import Sort, Thing, things_on
from game.editor.preview import Stage
from game.editor.reachability import reach_doubts
from game.editor.reading import is_scenario
from game.engine.errors import SnapfireError
from game.engine.sides import Side
from game.formats.documents import Document
from game.formats.problems import Problem, Where, problems_of
from game.geometry.board import Kind
from game.rules.moving import manoeuvre
from game.scenarios.checks import mission_problems
from game.scenarios.loading import Scenario, scenario_from
from game.scenarios.maps import is_solid_wall
from game.scenarios.quick_battle import mat_doubt

_ALONG = 0.1  # An opening this near to a wall was meant to be in it.
_UNSAID = ("at", "positions", "points", "zone", "map", "terrain", "units", "red", "blue")


class Finding(NamedTuple):
    where: Where
    text: str
    is_fatal: bool = True
    """The file will not load. Otherwise it will, but is hardly what was meant."""


def playable(stage: Stage) -> Scenario:
    """Loaded just as its file would be."""
    return scenario_from(Document(str(stage.home), deepcopy(stage.data)), {})


def review(stage: Stage) -> list[Finding]:
    things = things_on(stage)
    faults = stage.ruleset.faults(stage.state) if is_scenario(stage.data) else []
    paths, listed = {u.id: at for at, u in stage.units.items()}, {f.message for f in faults}
    found = [_finding(stage, things, each) for each in _problems(stage) if each.cause not in listed]
    found += (Finding(paths.get(each.unit, ()), _sentence(each.message)) for each in faults)
    doubts = [*_table_doubts(stage, list(things.values()))]
    if is_scenario(stage.data):
        doubts += [*_force_doubts(stage, things), *reach_doubts(stage, things.values())]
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
    yield from mission_problems(stage.state, stage.playbook)
    if not empty:
        try:
            playable(stage)
        except SnapfireError as error:
            found = problems_of(error)
            own = [each for each in found if each.file == str(stage.home)]
            yield from own
            yield from (Problem((), str(each)) for each in found if each not in own)


def _finding(stage: Stage, things: dict[Where, Thing], problem: Problem) -> Finding:
    where, cause = problem.where, problem.cause
    if not where:
        return Finding((), _sentence(cause))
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
    features = stage.state.table.terrain.features
    masonry = shapely.STRtree(
        [each.shape for each in features if each.kind is Kind.WALL or is_solid_wall(each.piece)]
    )

    def has_no_gap(opening: Thing) -> bool:
        lines, solids = (tree.query(opening.shape, "dwithin", _ALONG) for tree in (near, masonry))
        blocked = shapely.union_all(
            shapely.buffer(masonry.geometries[solids], _ALONG, cap_style="flat")
        )
        is_covered = (opening.shape & blocked).length > opening.shape.length / 2
        return is_covered or any(wall_less(walls[index], opening) is not None for index in lines)

    for each in pieces:
        if not table.intersects(each.shape) or (each.is_area and table.touches(each.shape)):
            yield each.where, f"{each.label} is off the table"
        elif each.entry["kind"] in OPENINGS and has_no_gap(each):
            yield each.where, f"{each.label} lies along a wall that has no gap for it"


def _force_doubts(stage: Stage, things: dict[Where, Thing]) -> Iterator[tuple[Where, str]]:
    for where, unit in stage.units.items():
        if unit.on_table and manoeuvre(stage.state, unit, 0).coherency_shortfall(unit.bases):
            why = f'a model is over {stage.state.rules.coherency:g}" from the rest, or walled off'
            yield where, f"{unit.name} is not one group: {why}"
    red, blue = (things.get((side.value, "zone")) for side in Side)
    waiting = {unit.side for unit in stage.units.values() if not unit.on_table}
    is_meant = all(side in waiting or get(stage.data, (side.value, "zone")) for side in Side)
    is_sound = red and blue and not (red.fault or blue.fault)
    if red and blue and is_sound and is_meant and (red.shape & blue.shape).area > 0.1:
        yield blue.where, "the two deployment zones overlap"
