"""What tasks do to the ways across a table: those that they open, and those that they cut (M3)."""

from collections.abc import Iterable, Sequence
from math import dist, inf
from typing import NamedTuple

import shapely

from game.bots.missions.journeys import Journey, Target, journey, start_of, turns_for
from game.bots.missions.pace import chance_in_time, pace_of
from game.engine.identity_cache import identity_cache
from game.engine.mission import Task
from game.engine.sides import Side
from game.engine.state import State, table_under
from game.engine.units import Unit, Whereabouts
from game.geometry.board import Board, DoorState, Kind, Piece
from game.geometry.joining import shape_of
from game.geometry.plane import SLACK, Path, Point, length, part
from game.geometry.shapes import polygons_in
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.missions.effects import ChangePiece, effects_of
from game.rules.missions.tasks import actions_left, done_by, may_do
from game.rules.missions.terrain import changed_board

_IN_PLAY = (Whereabouts.ON_TABLE, Whereabouts.WAITING, Whereabouts.UNKNOWN)
_NEAREST = 3  # Of the units that could do something, how many are routed there.
_ANY_DISTANCE = 1e6
_MOST_STAGES = 6  # Of tasks that each open the way to the next.
_WORTH_OPENING = 0.05  # The chance of arriving that a way must add, if it has yet to be opened.
_LOST_A_TURN = 0.07  # The share of its chance that a unit loses for each turn on the way.

_ROOM_TO_STAND = 0.3  # Square inches.


class Way(NamedTuple):
    """A unit's best way to a target, which may have to be opened first."""

    route: Path
    """Empty if there is none."""
    turns: float
    """With any wait for its tasks."""
    tasks: tuple[Task, ...] = ()
    """Those that must be done, with any that open the way to them."""
    open_part: Path = ()
    """If there are any, the route as far as the first obstacle."""


class _Stage(NamedTuple):
    table: Table
    tasks: list[tuple[Task, list[Piece]]]
    """Those that can be reached on it and on no earlier one, with the pieces that each opens."""


def workers(state: State, side: Side, task: Task) -> list[Unit]:
    units = (each for each in state.units if each.side is side and each.whereabouts in _IN_PLAY)
    return [each for each in units if may_do(state, each, task) and not each.is_on_call]


def nearest(state: State, units: Iterable[Unit], target: Target, most: int = 0) -> list[Unit]:
    """The few that are worth finding a route for."""

    def turns(unit: Unit) -> float:
        start = start_of(state, unit)
        return turns_for(state, unit, dist(start, target.nearest(start, state.board.size)))

    return sorted(units, key=turns)[: max(most, _NEAREST)]


def turns_to_work(state: State, unit: Unit, task: Task) -> float:
    return actions_left(state, task, unit.side) / pace_of(state, unit).actions


def chance_by(state: State, turns: float) -> float:
    """Of arriving, by a way that takes so long. Of two that are in time, the shorter is safer."""
    return chance_in_time(state, turns) * (1 - _LOST_A_TURN) ** turns if turns < inf else 0


def board_after(state: State, tasks: Iterable[Task], board: Board | None = None) -> Board:
    board = board or state.board
    for task in tasks:
        for effect in effects_of(state, task.do):
            if isinstance(effect, ChangePiece):
                board = changed_board(board, effect.piece, effect.change)
    return board


def table_of(state: State, board: Board) -> Table:
    return table_under(board, state.rules)


def is_caught(unit: Unit, after: Table) -> bool:
    """Whether a change of terrain would take the ground from under a unit, or part its models."""
    if not unit.on_table:
        return False
    table, first = after.for_mover(unit.mobility), unit.models[0].at
    are_joined = table.router(unit.radius).regions.are_joined
    is_whole = all(are_joined(first, each.at) for each in unit.models[1:])
    return not (is_whole and all(map(table.ground.can_stand, unit.circles)))


def changed_pieces(before: Board, after: Board) -> list[tuple[Piece, Piece]]:
    return [pair for pair in zip(before.terrain, after.terrain, strict=True) if pair[0] != pair[1]]


def _opens(was: Piece, now: Piece) -> bool:
    if was.absent != now.absent:
        is_a_door = now.kind is Kind.DOOR and now.state is not DoorState.LOCKED
        return is_a_door or now.absent != (now.kind is Kind.BRIDGE)  # A secret door makes a gap.
    return was.state is DoorState.LOCKED or now.state is DoorState.OPEN


@identity_cache
def _stages(state: State, side: Side) -> list[_Stage]:
    """The table as it is, and then as each round of the side's tasks would leave it."""
    board, stages = state.board, list[_Stage]()
    waiting = [each for each in state.mission.tasks if not done_by(state, each)]
    while len(stages) < _MOST_STAGES:
        table, found = table_of(state, board), []
        for task in waiting:
            changes = changed_pieces(board, board_after(state, [task], board))
            opened = [now for was, now in changes if _opens(was, now)]
            if opened and _soonest(state, side, task, table).route:
                found.append((task, opened))
        stages.append(_Stage(table, found))
        if not found:
            break
        board = board_after(state, (task for task, _ in found), board)
        waiting = [each for each in waiting if all(each is not task for task, _ in found)]
    return stages


def can_open_a_way(state: State, side: Side) -> bool:
    return len(_stages(state, side)) > 1


def _soonest(state: State, side: Side, task: Task, table: Table) -> Journey:
    """With the time for the work."""
    target, best = Target.of_task(task), Journey((), inf)
    units = nearest(state, workers(state, side, task), target, len(state.units))
    for tried, unit in enumerate(units):
        if tried >= _NEAREST and best.route:
            break
        route, turns = journey(state, unit, target, table)
        if (turns := turns + turns_to_work(state, unit, task)) < best.turns:
            best = Journey(route, turns)
    return best


def best_way(state: State, unit: Unit, target: Target) -> Way:
    """As the table is, unless its side can open a way that is clearly better."""
    best = Way(*journey(state, unit, target))
    stages = _stages(state, unit.side) if state.mission.tasks else []
    for depth in range(1, len(stages)):
        opened = _opened_way(state, unit, target, stages[: depth + 1])
        gain = chance_by(state, opened.turns) - chance_by(state, best.turns)
        if opened.tasks and (gain > _WORTH_OPENING or not best.route):
            best = opened
    return best


def _opened_way(state: State, unit: Unit, target: Target, stages: Sequence[_Stage]) -> Way:
    route, turns = journey(state, unit, target, stages[-1].table)
    needs = _needs(state, unit.side, route, unit.radius, stages[:-1]) if route else {}
    if not needs:
        return Way((), inf)
    ground = state.table.for_mover(unit.mobility).ground
    open_part = part(route, 0, ground.reach(route, unit.radius, _ANY_DISTANCE))
    beyond = turns * (1 - length(open_part) / (length(route) or 1))
    return Way(route, max(turns, max(needs.values()) + beyond), tuple(needs), open_part)


def _needs(
    state: State, side: Side, route: Path, radius: float, stages: Sequence[_Stage]
) -> dict[Task, float]:
    """The tasks whose pieces a route passes, and theirs in turn, with the turns until each is done.

    Where two tasks open the same piece, only the sooner is needed.
    """
    needs, line = dict[Task, float](), shapely.LineString(route)
    soonest: dict[Piece, tuple[float, dict[Task, float]]] = {}
    for depth, (table, tasks) in enumerate(stages):
        for task, pieces in tasks:
            if passed := [e for e in pieces if line.dwithin(shape_of(e), radius - SLACK)]:
                way, turns = _soonest(state, side, task, table)
                first = _needs(state, side, way, radius, stages[:depth])
                work = turns_to_work(state, workers(state, side, task)[0], task)
                turns = max(turns, max(first.values(), default=0) + work)
                for piece in (e for e in passed if turns < soonest.get(e, (inf,))[0]):
                    soonest[piece] = turns, first | {task: turns}
    for _, chain in soonest.values():
        needs |= chain
    return needs


def safe_side(state: State, unit: Unit, task: Task, bound_for: Point | None) -> Target:
    """Where to stand for a task, so as to be on firm ground after it and still have a way on."""
    target, board = Target.of_task(task), board_after(state, [task])
    if all(_opens(*each) for each in changed_pieces(state.board, board)):
        return target
    before, after = (table_of(state, e).for_mover(unit.mobility) for e in (state.board, board))
    return _safe_side(before, after, target, unit.radius, bound_for) or target


@table_cache(maxsize=64)
def _safe_side(
    before: Table, after: Table, target: Target, radius: float, bound_for: Point | None
) -> Target | None:
    regions = after.router(radius).regions
    in_reach = before.geodesic.area_within(target.at, target.reach + radius - SLACK)
    parts = [e for part in regions.parts for e in polygons_in(shapely.intersection(in_reach, part))]
    if bound_for:
        inside = ((each, each.representative_point()) for each in parts)
        parts = [each for each, at in inside if regions.are_joined(bound_for, (at.x, at.y))]
    if len(parts) != 1 or parts[0].area < _ROOM_TO_STAND:
        return None
    return Target(zone=tuple((x, y) for x, y in parts[0].exterior.coords))
