"""The ground that a move can reach, with the roads that speed it and the woods that bar it (A5)."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from game.geometry.movement.manoeuvre import Manoeuvre
from game.geometry.plane import Point
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, Shape, Tint
from game.ui.toolkit import theme
from game.ui.toolkit.theme import faded

_NEAR = 2  # Inches beyond its allowance within which barred ground is marked.
_NAME_PLACES = 16


class LesserReach(NamedTuple):
    """The limit of a cheaper kind of move, such as a short one."""

    name: str
    area: Area
    places: tuple[Point, ...]
    """On its edge, for its name: the southernmost first."""

    @classmethod
    def of(cls, name: str, shape: shapely.Geometry) -> "LesserReach":
        corners = shapely.get_coordinates(shape).tolist()
        spaced = corners[:: len(corners) // _NAME_PLACES + 1]
        places = sorted(((x, y) for x, y in spaced), key=lambda at: -at[1])
        return cls(name, Area(shape, theme.GOLD, 0, is_dashed=True, width=1.5), tuple(places))

    def draw_name(self, scene: Scene) -> None:
        scene.name_beside(self.name, self.places, (0, 0), theme.GOLD)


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
