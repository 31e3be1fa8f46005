"""Changing a piece, and what that does to the models on it and the moves over it (M3)."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import hypot
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.frames import Frame, Frames, Step
from game.engine.mission_events import PieceChange, TerrainChanged
from game.engine.records import evolve
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import TRAITS, Board, DoorState
from game.geometry.footprints import Outline
from game.geometry.joining import shape_of
from game.geometry.movement.manoeuvre import Manoeuvre, spiral
from game.geometry.plane import SLACK, Base, Point, straightened
from game.rules.conditions.context import pieces_named
from game.rules.fog.standing_sight import levels_aloft
from game.rules.missions.hazards import hazard_for_each
from game.rules.move_under_way import DISPLACEMENT
from game.rules.moving import manoeuvre, move_along
from game.rules.pausing_move import PausingMove
from game.rules.placing import placed
from game.rules.wording import was

_NEW_VALUES: dict[PieceChange, dict[str, Any]] = {
    PieceChange.REMOVE: {"absent": True},
    PieceChange.PLACE: {"absent": False},
    PieceChange.OPEN: {"state": DoorState.OPEN},
    PieceChange.SHUT: {"state": DoorState.SHUT},
    PieceChange.LOCK: {"state": DoorState.LOCKED},
}


def changed_board(board: Board, words: str, change: PieceChange) -> Board:
    """It is the same board if the pieces of that name are so already."""
    return board.with_pieces(pieces_named(board, words), **_NEW_VALUES[change])


def change_terrain(step: Step, words: str, change: PieceChange) -> Frames:
    """It changes every piece of that name. One that is so already is left alone."""
    before, old = step.state, step.state.board.terrain
    board = changed_board(before.board, words, change)
    if not (changed := tuple(i for i, each in enumerate(board.terrain) if each != old[i])):
        return ()
    name = old[changed[0]].name
    areas = (old[each] for each in changed if TRAITS[old[each].kind].is_area)
    gone = shapely.union_all([shape_of(each) for each in areas if change is PieceChange.REMOVE])
    changes = tuple(dict.fromkeys((*before.progress.changes, (name, change))))
    step.change(board=board, progress=evolve(before.progress, changes=changes))
    _drop_wrecks(step, gone)
    text = f"{name[0].upper()}{name[1:]} {was(name)} {change.participle}"
    step.emit(TerrainChanged(text, "M3", piece=name, change=change, pieces=changed))
    _replace_moves(step, lambda move: move.on_new_terrain(step.state))
    hits, aloft = [], levels_aloft(before)
    for unit in (each for each in before.on_table() if each.id not in aloft):
        stranded = _stranded(before, step.state, unit)
        if fallen := _standing_on(unit, gone, stranded):
            hits.append((unit.id, fallen))
        if stranded:
            _put_on_nearest_ground(step, unit)
    state = step.state
    return [hazard_for_each(state, state.unit(unit), name, models) for unit, models in hits]


def _drop_wrecks(step: Step, gone: BaseGeometry) -> None:
    """A wreck goes down with its bridge."""
    ground, wrecks = step.state.table.unmarked.ground, step.state.wrecks
    on_it = (each for each in wrecks if gone.intersects(shapely.Point(each.at)))
    if sunk := [each for each in on_it if not ground.can_stand(Base(each.at, SLACK))]:
        step.change(wrecks=tuple(each for each in wrecks if each not in sunk))


def _stranded(before: State, state: State, unit: Unit) -> set[int]:
    """The models that the change has left where they cannot stand."""
    was, now = (each.table.unmarked.for_mover(unit.mobility).ground for each in (before, state))
    # In mid-move a base may be where it could not stop, as on a barricade.
    return {
        model.number
        for model, outline in zip(unit.models, unit.outlines, strict=True)
        if now.standing_fault(outline) not in (None, was.standing_fault(outline))
    }


def _standing_on(unit: Unit, area: BaseGeometry, stranded: set[int]) -> list[int]:
    """Those with their centres on it, and any that it alone held up."""
    if area.is_empty:
        return []
    on_it = (model for model in unit.models if area.intersects(shapely.Point(model.at)))
    return sorted({*(model.number for model in on_it), *stranded}, reverse=True)


def _put_on_nearest_ground(step: Step, unit: Unit) -> None:
    move = manoeuvre(step.state, unit, 0, with_unknown=True)
    places = [(model.at, model.facing) for model in unit.models]
    outlines: dict[int, Outline] = {}
    # Those that can stay keep their places before any other looks for one.
    for index in sorted(range(len(places)), key=lambda i: not move.has_room(move.outlines[i])):
        taken = list(chain(*outlines.values()))
        places[index] = _nearest_ground(move, index, *places[index], taken)
        outlines[index] = move.outline(index, *places[index])
    there = step.state.having(placed(unit, *zip(*places, strict=True)))
    _replace_moves(step, lambda each: each.cut_off(there) if each.unit == unit.id else each)
    paths = tuple(straightened((m.at, at)) for m, (at, _) in zip(unit.models, places, strict=True))
    facings = tuple(facing for _, facing in places)
    move_along(step, unit, paths, "scrambled clear", "M3", facings=facings)


def _nearest_ground(
    move: Manoeuvre, index: int, at: Point, facing: float, taken: list[Base]
) -> tuple[Point, float]:
    """If possible it is not through a wall or on a higher floor. An oblong may turn to fit."""
    ground, is_walled_off = move.table.ground, move.table.geodesic.is_walled_off
    turns = (0, 90, 45, 135) if move.footprints else (0,)

    def places(within: float) -> Iterator[tuple[Point, float]]:
        for point in spiral(at, within):
            for turned in ((facing + turn) % 360 for turn in turns):
                if move.has_room(move.outline(index, point, turned), taken):
                    yield point, turned

    level = (each for each in places(DISPLACEMENT) if not ground.roof_level(each[0]))
    near = (each for each in level if not is_walled_off(at, each[0]))
    here = [(at, facing)] if move.has_room(move.outline(index, at, facing), taken) else []
    return next(chain(here, near, places(hypot(*move.table.size))), (at, facing))


def _replace_moves(step: Step, changed: Callable[[PausingMove[Any]], Frame]) -> None:
    stack = (changed(f) if isinstance(f, PausingMove) else f for f in step.state.stack)
    step.change(stack=tuple(stack))
