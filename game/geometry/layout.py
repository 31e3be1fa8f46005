"""What a board's pieces come to in play, given what is absent, open, locked or bridged (M3).

It is all settled here, so that sight, movement and cover know nothing of bridges or of locks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.board import TRAITS, DoorState, Kind, Piece
from game.geometry.joining import shape_of, touching_groups
from game.geometry.plane import EPSILON
from game.geometry.shapes import polygons_in

OVERHANG = 1.0
"""A line that reaches no further than this past a bridge stands on it, as a roadblock does."""

_NEVER_BRIDGED = (Kind.BRIDGE, Kind.HILL, Kind.NEBULA)  # They hinder no move.
_ALONG = 0.05  # A wall that keeps this close to a door is drawn under it.


class Placed(NamedTuple):
    number: int
    """Its place in `Board.terrain`."""
    piece: Piece
    """A locked door has become a wall, and keeps its `state`."""
    cut: BaseGeometry | None = None
    """What is left of it, if a bridge or a doorway has taken a part."""

    @property
    def shape(self) -> BaseGeometry:
        return shape_of(self.piece) if self.cut is None else self.cut


def in_play(pieces: Sequence[Piece], gap: float) -> list[Placed]:
    """The pieces that the rules must reckon with, in order. Up to `gap` apart, pieces touch."""
    present = [Placed(*pair) for pair in enumerate(pieces) if not pair[1].absent]
    placed = [each for each in present if each.piece.state is not DoorState.OPEN]
    if doorways := [shape_of(each) for each in pieces if _makes_a_gap(each)]:
        placed = _without_doorways(placed, doorways)
    if decks := [each.shape for each in placed if each.piece.kind is Kind.BRIDGE]:
        placed = _without_decks(placed, decks, gap)
    left = (each for each in placed if each.cut is None or not each.cut.is_empty)
    return [_as_wall(each) if each.piece.state is DoorState.LOCKED else each for each in left]


def _makes_a_gap(piece: Piece) -> bool:
    """A door that has yet to be placed is a secret one, and a locked one is a wall."""
    if piece.kind is not Kind.DOOR:
        return False
    return piece.was_removed if piece.absent else piece.state is not DoorState.LOCKED


def _as_wall(door: Placed) -> Placed:
    return door._replace(piece=replace(door.piece, kind=Kind.WALL))


def _without_doorways(placed: list[Placed], doors: list[BaseGeometry]) -> list[Placed]:
    """A door is a way through, even if its wall was drawn with no gap for it (G3)."""
    strips = shapely.STRtree(shapely.buffer(doors, _ALONG, cap_style="flat"))
    found = list(placed)
    for index, wall in enumerate(placed):
        if wall.piece.kind is not Kind.WALL or not len(met := strips.query(wall.shape)):
            continue
        edges, doorways = _edges(wall.shape), shapely.union_all(strips.geometries[sorted(met)])
        # A wall that ends at the door, or crosses it, has only its tip in the doorway.
        under = [_lies_in(edge, strips) for edge in edges]
        found[index] = _line_without(wall, edges, under, doorways)
    return found


def _lies_in(edge: BaseGeometry, strips: shapely.STRtree) -> bool:
    shared = shapely.intersection(edge, strips.geometries[strips.query(edge)])
    return bool((shapely.length(shared) > 4 * _ALONG).any())


def _without_decks(placed: list[Placed], bridges: list[BaseGeometry], gap: float) -> list[Placed]:
    """Take away what lies under a bridge. What only touches its rim is beside it."""
    # The margin closes the joints between bridges, and the last hairline of a river (G3).
    decks = shapely.union_all(shapely.buffer(bridges, gap, join_style="mitre"))
    within = decks.buffer(-2 * gap, join_style="mitre")
    low = [index for index, each in enumerate(placed) if each.piece.kind not in _NEVER_BRIDGED]
    met = _meeting(placed, low, within)
    kinds = {placed[index].piece.kind for index in met}
    standing = set(_standing_on(decks, placed, kinds, gap))
    found = list(placed)
    for index in (each for each in met if each not in standing):
        each = placed[index]
        if TRAITS[each.piece.kind].is_area:
            found[index] = each._replace(cut=shapely.MultiPolygon(polygons_in(each.shape - decks)))
        else:
            edges = _edges(each.shape)
            found[index] = _line_without(each, edges, [*map(within.intersects, edges)], decks)
    return found


def _standing_on(
    decks: BaseGeometry, placed: list[Placed], kinds: set[Kind], gap: float
) -> Iterator[int]:
    """The lines that are on a bridge from end to end, however many pieces they were drawn in."""
    reach = decks.buffer(OVERHANG + EPSILON, join_style="mitre")
    for kind in (each for each in kinds if not TRAITS[each].is_area):
        lines = [index for index, each in enumerate(placed) if each.piece.kind is kind]
        shapes = [placed[index].shape for index in lines]
        is_on = shapely.covers(reach, shapes)
        for group in touching_groups(shapes, gap) if is_on.any() else ():
            if is_on[group].all():
                yield from (lines[member] for member in group)


def _meeting(placed: list[Placed], indexes: list[int], area: BaseGeometry) -> list[int]:
    tree = shapely.STRtree([placed[index].shape for index in indexes])
    return [indexes[each] for each in sorted(tree.query(area, "intersects").tolist())]


def _edges(line: BaseGeometry) -> list[BaseGeometry]:
    strokes = shapely.get_parts(line)
    return [shapely.LineString(ends) for stroke in strokes for ends in pairwise(stroke.coords)]


def _line_without(
    line: Placed, edges: list[BaseGeometry], is_under: list[bool], area: BaseGeometry
) -> Placed:
    if not any(is_under):
        return line
    left = [edge - area if under else edge for edge, under in zip(edges, is_under, strict=True)]
    parts = [part for part in shapely.get_parts(left) if part.length > EPSILON]
    return line._replace(cut=shapely.line_merge(shapely.MultiLineString(parts), directed=True))
