"""Planning which way models face where they end. An oblong needs room to turn (A6)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import dist
from typing import TypeVar

from game.geometry.footprints import angle_between, bearing
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.plane import Base, Point, centroid

M = TypeVar("M", bound=Manoeuvre)
Facings = tuple[float, ...]
_Plan = tuple[Paths, Facings]

_TURN_STEP = 15  # Degrees between the facings that are tried.
_GIVE = 1.0  # Inches of its move that a unit gives up, to have room to face as it was asked to.
_NOTICEABLE = 0.3  # Inches by which a move must be better, for a unit not to face along it.


def plan_with_turn(
    move: M, plan: Callable[[M], Paths], goal: Point, facing: float | None
) -> tuple[Paths, Facings]:
    """A legal move by some planner, after which each model faces as nearly one way as it can.

    With no `facing` they face along their paths, unless they have no room to swing round.
    """
    paths = plan(move)
    if facing is None:
        return _edging(move, plan, goal, paths) or (paths, ())
    if not _can_all_face(move, paths, facing) and (other := _plan_facing(move, plan, facing % 360)):
        misses_by = dist(_end(other[0]), goal) - dist(_end(paths), goal)
        if misses_by <= _GIVE and _gain(move, other[0], paths) >= -_GIVE:
            return other
    return paths, turned(move, paths, facing)


def _edging(move: M, plan: Callable[[M], Paths], goal: Point, swinging: Paths) -> _Plan | None:
    """For oblongs that would hardly get away facing along their paths: as now, or side on."""
    if not move.footprints or dist(_end(swinging), goal) <= _NOTICEABLE:
        return None
    if dist(_end(swinging), move.middle) > max(each.overhang for each in move.footprints) + _GIVE:
        return None
    for facing in (move.facings[0], (bearing(move.middle, goal) + 90) % 360):
        if found := _plan_facing(move, plan, facing):
            arrives = dist(_end(found[0]), goal) <= _NOTICEABLE
            if arrives or _gain(move, found[0], swinging) > _GIVE:
                return found
    return None


def turned(move: Manoeuvre, paths: Paths, facing: float) -> Facings:
    """How the models face after some legal paths, if each is turned as far as it has room."""
    if _can_all_face(move, paths, facing):
        return (facing % 360,) * len(paths)
    facings = [move.facing_after(index, path) for index, path in enumerate(paths)]
    ends = move.outlines_after(paths)
    for index, path in enumerate(paths):
        mates = [each for other in ends[:index] + ends[index + 1 :] for each in other]
        for each in _nearer_than(facings[index], facing):
            outline = move.outline(index, path[-1], each)
            if move.has_room(outline, mates) and move.keeps_coherency([*mates, *outline]):
                facings[index], ends[index] = each, outline
                break
    return tuple(facings)


def nearest_room(
    move: Manoeuvre, index: int, at: Point, facing: float, taken: Sequence[Base], within: float
) -> tuple[Point, float] | None:
    """The nearest place at which a model can stand, and the least turn that it needs there."""
    for place in move.free_within(Base(at, move.bases[index].radius), within, taken):
        for each in _either_side(facing, 90):
            if move.has_room(move.outline(index, place.centre, each), taken):
                return place.centre, each
    return None


def _can_all_face(move: Manoeuvre, paths: Paths, facing: float) -> bool:
    facings = (facing % 360,) * len(paths)
    return not (move.footprints and move.ending_fault(move.outlines_after(paths, facings)))


def _plan_facing(move: M, plan: Callable[[M], Paths], facing: float) -> _Plan | None:
    paths, facings = plan(replace(move, ends_facing=facing)), (facing,) * len(move.bases)
    return None if move.fault(paths, facings) else (paths, facings)


def _nearer_than(present: float, wanted: float) -> Iterator[float]:
    off = angle_between(present, wanted)
    return takewhile(lambda each: angle_between(each, wanted) < off, _either_side(wanted, 180))


def _either_side(facing: float, most: int) -> Iterator[float]:
    yield facing % 360
    for turn in range(_TURN_STEP, most + 1, _TURN_STEP):
        yield from ((facing + turn) % 360, (facing - turn) % 360)


def _gain(move: Manoeuvre, paths: Paths, over: Paths) -> float:
    """How much further from its start a unit ends by some paths than by others."""
    return dist(move.middle, _end(paths)) - dist(move.middle, _end(over))


def _end(paths: Paths) -> Point:
    return centroid([path[-1] for path in paths])
