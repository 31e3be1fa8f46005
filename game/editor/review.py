"""Checking a draft for errors that would stop it loading, and for likely mistakes."""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from pathlib import PureWindowsPath
from typing import NamedTuple

import shapely

from game.bots.doctrine.schema import Playbook
from game.editor.forces.typed_data import stat_tables
from game.editor.items import TERRAIN, Category, Item, items_of
from game.editor.mission_edits import EVENTS, TASKS
from game.editor.placement import OPENINGS, cut_wall
from game.editor.preview import DraftPreview
from game.engine.errors import InvalidInputError, SnapfireError
from game.engine.sides import Side
from game.formats.documents import Document
from game.formats.key_paths import entries, get
from game.formats.paths import path_from
from game.formats.problems import KeyPath, Problem, problems_of
from game.formats.text import capitalised
from game.geometry.board import DoorState, Kind, Piece
from game.geometry.layout import in_play
from game.geometry.terrain import WELD
from game.rules.missions.checks import script_problems
from game.rules.moving import manoeuvre
from game.scenarios.checks import mission_problems
from game.scenarios.file_kinds import is_scenario
from game.scenarios.hiding import hiding_warnings, sight_range_warning
from game.scenarios.loading import Scenario, scenario_from
from game.scenarios.maps import is_solid_wall
from game.scenarios.mission_warnings import mission_warnings
from game.scenarios.profile_pictures import picture_fault
from game.scenarios.quick_battle import mat_warning

_NEAR_WALL = 0.1  # An opening this near to a wall was meant to be in it.
_LEAST_OVERLAP = 0.1  # Square inches. Zones that share less only touch.
_SCRIPTS = EVENTS, TASKS
_LACKS: dict[str | int, str] = {"when": "add a condition", "do": "add an effect"}
_UNSHOWN_KEYS = ("at", "positions", "points", "zone", "map", "terrain", "units", "red", "blue")


class Diagnostic(NamedTuple):
    where: KeyPath
    text: str
    is_error: bool = True
    """An error stops the file from loading. A warning marks what is probably a mistake."""


def load_playable(preview: DraftPreview) -> Scenario:
    """Load it exactly as its file would be loaded."""
    return scenario_from(Document(str(preview.home), deepcopy(preview.data)), {})


def review(preview: DraftPreview) -> list[Diagnostic]:
    items = items_of(preview)
    faults = preview.ruleset.faults(preview.state) if is_scenario(preview.data) else []
    listed, (problems, playbook) = {each.message for each in faults}, _loaded(preview)
    found = [_diagnostic(preview, items, each) for each in problems if each.cause not in listed]
    found += (Diagnostic(preview.where_is(each.unit), capitalised(each.message)) for each in faults)
    warnings = [*_table_warnings(preview, list(items.values()))]
    if is_scenario(preview.data):
        warnings += [*_force_warnings(preview, items), *_mission_warnings(preview, playbook)]
        warnings += _picture_warnings(preview)
        if warning := mat_warning(preview.state.board, preview.ruleset):
            warnings.append((("map", "mat"), warning))
        warnings += ((preview.where_is(u.id), why) for u, why in hiding_warnings(preview.state))
        if warning := sight_range_warning(preview.state):
            warnings.append((("rules", "sight_range"), warning))
    refused = {each.where[: 2 if each.where[:1] in _SCRIPTS else 3] for each in found}
    found += (Diagnostic(at, capitalised(why), False) for at, why in warnings if at not in refused)
    return list(dict.fromkeys(found))


def _loaded(preview: DraftPreview) -> tuple[list[Problem], Playbook]:
    """What stops it from loading, and its playbook, which has its doctrines if nothing does."""
    problems, state = list(preview.problems), preview.state
    if not is_scenario(preview.data):
        return problems, preview.playbook
    empty = [side for side in Side if not any(map(preview.data[side].get, ("units", "army")))]
    problems += (Problem((side.value,), f"{side.label} has no units") for side in empty)
    problems += mission_problems(state, preview.playbook)
    if empty:
        return [*problems, *script_problems(state)], preview.playbook
    try:
        return problems, load_playable(preview).playbook
    except SnapfireError as error:
        found = problems_of(error)
    own = [each for each in found if each.file == str(preview.home)]
    named = (side for side in Side if get(preview.data, (side.value, "army")))
    unread = next(((side.value, "army") for side in named if side not in preview.armies), ())
    problems += [*own, *(Problem(unread, str(each)) for each in found if each not in own)]
    return problems, preview.playbook


def _mission_warnings(preview: DraftPreview, playbook: Playbook) -> Iterator[tuple[KeyPath, str]]:
    broken = {each.where[:3] for each in preview.problems if each.where[-1:] == ("points",)}
    pieces = [where for where, _ in entries(preview.data, TERRAIN) if where not in broken]
    for text, where, unit in mission_warnings(preview.ruleset, preview.state, playbook):
        if where[:2] == TERRAIN:  # The preview's board lacks the pieces that are broken.
            yield pieces[int(where[2])], text
        else:
            yield preview.where_is(unit) if unit else where, text


def _diagnostic(preview: DraftPreview, items: dict[KeyPath, Item], problem: Problem) -> Diagnostic:
    where, cause = problem.where, problem.cause
    if not where:
        return Diagnostic((), capitalised(cause))
    if where[:1] in _SCRIPTS and (script := get(preview.data, where[:2])) and where[1:]:
        cause = cause if get(preview.data, where) != [] else _LACKS.get(where[-1], cause)
        return Diagnostic(where, capitalised(f"{script['name']}: {cause}"))
    owner = next((where[:size] for size in (3, 2) if where[:size] in items), ())
    label = items[owner].label if owner else ""
    if unit := preview.units.get(where[:3]):
        owner, label = where[:3], unit.name
    elif where[1:2] == ("units",) and (name := get(preview.data, (*where[:3], "name"))):
        owner, label = where[:3], name
    elif not owner and where[0] in [*Side]:
        label = Side(str(where[0])).label
    steps = (each for each in where[len(owner) :] if each not in _UNSHOWN_KEYS)
    place = " ".join(str(s + 1) if isinstance(s, int) else s.replace("_", " ") for s in steps)
    subject = ", ".join(filter(None, ("" if cause.startswith(label) else label, place)))
    return Diagnostic(where, capitalised(f"{subject}: {cause}" if subject else cause))


def _is_wall(piece: Piece) -> bool:
    return piece.kind is Kind.WALL or is_solid_wall(piece)


def _table_warnings(preview: DraftPreview, items: list[Item]) -> Iterator[tuple[KeyPath, str]]:
    table = shapely.box(0, 0, *preview.size)
    pieces = [each for each in items if each.category is Category.TERRAIN and not each.fault]
    walls = [each for each in pieces if each.entry["kind"] == Kind.WALL]
    near = shapely.STRtree([wall.shape for wall in walls])
    board = preview.state.board
    doors = (index for index, each in enumerate(board.terrain) if each.kind is Kind.DOOR)
    # A door has its gap once it has been unlocked or placed, if not before (M3).
    features = in_play(board.with_pieces(doors, absent=False, state=DoorState.SHUT).terrain, WELD)
    solid_walls = shapely.STRtree([each.shape for each in features if _is_wall(each.piece)])

    def has_no_gap(opening: Item) -> bool:
        lines, solids = (
            tree.query(opening.shape, "dwithin", _NEAR_WALL) for tree in (near, solid_walls)
        )
        blocked = shapely.buffer(solid_walls.geometries[solids], _NEAR_WALL, cap_style="flat")
        is_covered = (opening.shape & shapely.union_all(blocked)).length > opening.shape.length / 2
        if is_covered or opening.entry["kind"] == Kind.DOOR:
            return bool(is_covered)
        return any(cut_wall(walls[index], opening) is not None for index in lines)

    for each in pieces:
        if not table.intersects(each.shape) or (each.is_area and table.touches(each.shape)):
            yield each.where, f"{each.label} is off the table"
        elif each.entry["kind"] in OPENINGS and has_no_gap(each):
            yield each.where, f"{each.label} lies along a wall that has no gap for it"


def _picture_warnings(preview: DraftPreview) -> Iterator[tuple[KeyPath, str]]:
    for where in ((*each, "picture") for each in stat_tables(preview.data)):
        if isinstance(name := get(preview.data, where), str) and name:
            with suppress(InvalidInputError):
                if not picture_fault(path_from(preview.home.parent, name)):
                    continue
            yield where, f"the photo {PureWindowsPath(name).name} is missing or broken"


def _force_warnings(
    preview: DraftPreview, items: dict[KeyPath, Item]
) -> Iterator[tuple[KeyPath, str]]:
    for where, unit in preview.units.items():
        if unit.on_table and manoeuvre(preview.state, unit, 0).coherency_shortfall(unit.circles):
            why = f'a model is over {preview.state.rules.coherency:g}" from the rest, or walled off'
            yield where, f"{unit.name} is not one group: {why}"
    red, blue = (items.get((side.value, "zone")) for side in Side)
    waiting = {unit.side for unit in preview.state.units if not unit.on_table}
    is_meant = all(side in waiting or get(preview.data, (side.value, "zone")) for side in Side)
    are_valid = red and blue and not (red.fault or blue.fault)
    if red and blue and are_valid and is_meant and (red.shape & blue.shape).area > _LEAST_OVERLAP:
        yield blue.where, "the two deployment zones overlap"
