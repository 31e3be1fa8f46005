"""The ground that a move can reach, with the roads that speed it and the woods that bar it (A5)."""

from collections.abc import Sequence

import shapely

from game.geometry.movement.manoeuvre import Manoeuvre
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, Tint
from game.ui.toolkit import theme
from game.ui.toolkit.theme import faded

_NEAR = 2  # Inches beyond its allowance within which barred ground is marked.


def going_shapes(move: Manoeuvre, reach: shapely.Geometry) -> list[Shape]:
    table, shapes = move.table, list[Shape]([Area(reach, theme.WHITE, 0.1)])
    if (roads := table.ground.roads) and (road := roads.surface & reach):
        shapes.append(Area(road, theme.GOLD, 0.2, width=0))
    near = table.terrain.near(move.middle, move.middle, move.furthest + _NEAR)
    if barred := [each.shape for each in near if each.kind in table.mobility.barred]:
        shapes.append(Tint(shapely.union_all(barred), faded(theme.BAD, 0.8), theme.BAD, True))
    return shapes


def draw_going_caption(scene: Scene, shapes: Sequence[Shape]) -> None:
    meanings = {Area: "Gold: road, on which it goes further", Tint: "Striped: it cannot enter"}
    if words := [meanings[type(each)] for each in shapes[1:]]:
        scene.caption("  ·  ".join(words), theme.DIM)
