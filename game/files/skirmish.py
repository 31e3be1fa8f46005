"""A quick battle on any map under any game of its setting, between like forces."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from itertools import product
from math import ceil, dist
from typing import Any, NamedTuple

import shapely

from game.engine.errors import InvalidInputError
from game.engine.mission import Objective
from game.engine.records import as_data
from game.engine.ruleset import Ruleset
from game.engine.sides import BySide, Side
from game.files.contents import bundled_of_kind
from game.files.documents import Document
from game.files.forces import slug
from game.files.overrides import Settings
from game.files.scenarios import Scenario, load_scenario, scenario_from
from game.geometry.board import Board, Edge
from game.geometry.plane import Base, Point, lerp, shifted
from game.geometry.table import table_for

_DEPTHS = (1 / 6, 1 / 3)  # Of a zone, as a share of the table. The deeper is for a crowded edge.
_WIDEST_GAP = 40  # Inches between the zones. From further apart, the sides may never meet.
OBJECTIVES = (0.5, 0.2, 0.8)  # Along the centre line, in the order in which they are placed.
_GRID = 48  # Places tried along the table's longer side.
_FIELDS_TRIED = 3
_UNIT_KEYS = ("profile", "models", "stats")
_OPPOSITE = BySide(Edge.WEST, Edge.EAST), BySide(Edge.NORTH, Edge.SOUTH)


class _Layout(NamedTuple):
    edges: BySide[Edge]
    zones: BySide[tuple[Point, ...]]
    objectives: dict[str, Point]


class _Force(NamedTuple):
    roster: list[dict[str, Any]]
    profiles: dict[str, Any]
    radius: float
    """Of its largest base."""
    has_secrets: bool


def skirmish(
    board: Board,
    ruleset: Ruleset[Any, Any],
    settings: Settings | None = None,
    stock: str | None = None,
) -> Scenario:
    """Each side gets Red's units from the bundled `stock`, or from the game's smallest battle."""
    if setting_of(board) != ruleset.setting:
        raise InvalidInputError(
            f"{board.name} is a {setting_of(board)} map, and {ruleset.title} is a "
            f"{ruleset.setting} game; choose another map or game"
        )
    force, is_ground = _stock_force(ruleset, stock), ruleset.setting == "ground"
    refusal = InvalidInputError(
        f"{board.name}: no open ground has room for two forces and three objectives;"
        " enlarge the map, or open a way across it"
    )
    for layout in _layouts(board, force.radius):
        objectives = [Objective(name, at) for name, at in layout.objectives.items()] * is_ground
        aim = "for three objectives" if objectives else "to the last"
        data = _file(board, ruleset, force, layout.edges, layout.zones, objectives) | {
            "name": f"Skirmish: {board.name}",
            "about": f"Like forces start from opposite ends, and fight {aim}.",
        }
        try:
            return scenario_from(Document(f"{slug(board.name)}-skirmish", data), settings or {})
        except InvalidInputError as error:
            refusal = error  # Most likely a zone is too crowded, and the next layout's may not be.
    raise refusal


def setting_of(board: Board) -> str:
    return "space" if board.mat == "space" else "ground"


def mat_doubt(board: Board, ruleset: Ruleset[Any, Any]) -> str | None:
    """No rule reads the mat, so ships can be played on grass, but that is hardly meant."""
    if setting_of(board) == ruleset.setting:
        return None
    fought = "in space" if ruleset.setting == "space" else "on the ground"
    return f"{ruleset.title} is fought {fought}, but the mat is {board.mat}"


def restaged(
    scenario: Scenario, ruleset: Ruleset[Any, Any], settings: Settings | None = None
) -> Scenario:
    """A scenario's map, zones, objectives and first player, with a game's stock forces."""
    board, mission = scenario.state.board, scenario.state.mission
    if scenario.ruleset.setting != "ground":
        raise InvalidInputError(f"{mission.title} is not a ground battle; leave out --ruleset")
    if ruleset.setting != "ground":
        raise InvalidInputError(f"{ruleset.title} is not a ground game; choose one of its own")
    edges = BySide(*(mission.forces[side].edge for side in Side))
    zones = BySide(*(mission.forces[side].zone for side in Side))
    data = _file(board, ruleset, _stock_force(ruleset, None), edges, zones, mission.objectives)
    data |= {"name": mission.title} | ({"first": mission.first} if mission.first else {})
    for side in Side:
        goals = (goal for goal in mission.forces[side].goals if not goal.unit)
        data[side.value]["goals"] = [as_data(goal) for goal in goals]
    return scenario_from(Document(f"{slug(mission.name)}-{ruleset.name}", data), settings or {})


def _stock_force(ruleset: Ruleset[Any, Any], name: str | None) -> _Force:
    battle, source = _stock(ruleset, name)
    units = [unit for unit in battle.state.units if unit.side is Side.RED]
    roster = [
        {key: entry[key] for key in _UNIT_KEYS if key in entry} | {"models": unit.strength}
        for entry, unit in zip(source["red"]["units"], units, strict=True)
    ]
    has_secrets = bool(battle.state.mission.forces[Side.RED].secret_goals)
    radius = max(unit.radius for unit in units)
    return _Force(roster, source.get("profiles", {}), radius, has_secrets)


@cache
def _stock(ruleset: Ruleset[Any, Any], name: str | None) -> tuple[Scenario, dict[str, Any]]:
    """A bundled battle of this game, and its file's data."""
    paths = bundled_of_kind("battle").get(ruleset.name, ())
    battles = [(load_scenario(p), Document.read(p).data) for p in paths if name in (None, p.stem)]
    if not battles:
        which = f" {name!r}" if name else ""
        raise InvalidInputError(f"{ruleset.title} has no bundled battle{which} to lend its force")
    return min(battles, key=lambda pair: pair[0].models)


def _file(
    board: Board,
    ruleset: Ruleset[Any, Any],
    force: _Force,
    edges: BySide[Edge],
    zones: BySide[tuple[Point, ...]],
    objectives: Sequence[Objective],
) -> dict[str, Any]:
    """What a scenario's file would hold."""
    data: dict[str, Any] = {
        "ruleset": ruleset.name,
        "map": as_data(board),
        "profiles": deepcopy(force.profiles),
        "objectives": [{"name": each.name, "at": each.at} for each in objectives],
    }
    holds = [{"aim": "hold", "at": o.at, "name": f"hold {o.name} at the end"} for o in objectives]
    for side in Side:
        theirs = zones[side.other]
        reach = {"aim": "reach", "zone": theirs, "name": "be in the enemy's zone at the end"}
        data[side.value] = {
            "edge": edges[side],
            "zone": zones[side],
            "units": force.roster,
            "secret_goals": [*holds, reach] * force.has_secrets,
        }
    return data


def _layouts(board: Board, radius: float) -> Iterator[_Layout]:
    """The best first: from edge to edge of the table, along its length, with shallow zones."""
    fields, table = _fields(board, radius), shapely.box(0, 0, *board.size)
    tried = fields[:_FIELDS_TRIED]
    # Indoors no field may reach the table's edges, so each is tried between its own ends.
    own = [shapely.MultiPoint(each).envelope.buffer(_step(board)) & table for each in tried]
    for field, frame in zip(tried * 2, [table] * len(tried) + own, strict=True):
        left, top, right, bottom = frame.bounds
        corner, size = (left, top), (right - left, bottom - top)
        strays = [at for other in fields if other is not field for at in other]
        for share, axis in product(_DEPTHS, (0, 1) if size[0] >= size[1] else (1, 0)):
            depth = max(size[axis] * share, (size[axis] - _WIDEST_GAP) / 2)
            edges = _OPPOSITE[axis]
            along = [at[axis] - corner[axis] for at in field]
            between = [at for at in field if depth < at[axis] - corner[axis] < size[axis] - depth]
            joins = min(along) + radius <= depth and max(along) - radius >= size[axis] - depth
            if joins and len(between) >= len(OBJECTIVES):
                bands = ([shifted(at, corner) for at in edges[s].band(depth, size)] for s in Side)
                zones = BySide(*(_zone(board, band, field, strays) for band in bands))
                yield _Layout(edges, zones, _objectives(corner, size, axis, between))


def _zone(
    board: Board, band: Sequence[Point], field: Sequence[Point], strays: Sequence[Point]
) -> tuple[Point, ...]:
    """The band, or its largest open part if a unit could be walled in elsewhere in it."""
    area = shapely.Polygon(band)
    if not area.intersects(shapely.MultiPoint(strays)):
        return tuple(band)
    cells = shapely.MultiPoint(field).buffer(0.55 * _step(board), cap_style="square")
    parts = shapely.get_parts(cells.intersection(area))
    largest = max(parts, key=lambda part: part.area)
    return tuple(largest.simplify(0.05).exterior.coords)


def _step(board: Board) -> float:
    return max(board.size) / _GRID


def _fields(board: Board, radius: float) -> list[list[Point]]:
    """Places to stand at ground level, in groups that can be walked between, the largest first."""
    table, (width, height) = table_for(board), board.size
    across, down = (ceil(side / _step(board)) // 2 * 2 for side in board.size)
    grid = (
        (width * i / across, height * j / down) for i in range(1, across) for j in range(1, down)
    )
    router, fields = table.router(radius), list[list[Point]]()
    for at in grid:
        if table.ground.can_stand(Base(at, radius)) and not table.ground.roof_level(at):
            field = next((each for each in fields if router.regions.are_joined(each[0], at)), None)
            if field:
                field.append(at)
            else:
                fields.append([at])
    return sorted(fields, key=len, reverse=True)


def _objectives(corner: Point, size: Point, axis: int, places: Sequence[Point]) -> dict[str, Point]:
    """Each as near to its place on the centre line as may be, and as fair to both sides."""
    width, height = size
    ends = ((width / 2, 0.0), (width / 2, height)), ((0.0, height / 2), (width, height / 2))
    names = ("the centre", *(f"the {_OPPOSITE[1 - axis][side]} flank" for side in Side))
    spacing, found = 0.2 * size[1 - axis], dict[str, Point]()

    def fault(at: Point, ideal: Point) -> float:
        crowding = sum(max(spacing - dist(at, other), 0) for other in found.values())
        return dist(at, ideal) + 2 * abs(at[axis] - ideal[axis]) + 4 * crowding

    for name, share in zip(names, OBJECTIVES, strict=True):
        ideal = shifted(lerp(*ends[axis], share), corner)
        free = (at for at in places if at not in found.values())
        found[name] = min((fault(at, ideal), at) for at in free)[1]
    return found
