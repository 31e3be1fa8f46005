"""Animations of terrain that changes: a blast, dust, or a door's swing (M2, M3)."""

from itertools import pairwise
from math import pi, sin
from random import Random

import shapely

from game.engine.mission_events import PieceChange, TerrainChanged
from game.engine.state import State
from game.geometry.board import TRAITS, Kind, Piece
from game.geometry.plane import Base, Point, centroid
from game.ui.art.terrain.doors import leaves
from game.ui.board.particles import ease_out, explosion, phase
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area
from game.ui.toolkit import theme

_MOST_ANIMATED, _MOST_BURSTS = 8, 9  # Of the pieces that share a name; and for all of them.


def changed_pieces(state: State, event: TerrainChanged) -> list[Piece]:
    return [state.board.terrain[index] for index in event.pieces]


def place_of(state: State, event: TerrainChanged) -> Point:
    """For the camera to show."""
    return centroid(changed_pieces(state, event)[0].points)


def outline_change(scene: Scene, event: TerrainChanged, opacity: float = 0.15) -> None:
    shapes = (_shape(each).buffer(0.25) for each in changed_pieces(scene.state, event))
    is_gone = event.change is PieceChange.REMOVE
    scene.paint(Area(each, theme.GOLD, opacity, is_gone, 2) for each in shapes)


def draw_terrain_change(scene: Scene, event: TerrainChanged, progress: float) -> None:
    """The table beneath is already as the change leaves it."""
    pieces = changed_pieces(scene.state, event)[:_MOST_ANIMATED]
    outline_change(scene, event, 0.45 * (1 - progress))
    for piece in pieces:
        if event.change in (PieceChange.REMOVE, PieceChange.PLACE):
            spots = _spots(piece, max(_MOST_BURSTS // len(pieces), 1))
            _dust(scene, spots, progress)
            if event.change is PieceChange.REMOVE:
                _blasts(scene, spots, progress)
        elif piece.kind is Kind.DOOR:
            swung = ease_out(phase(progress, 0.1, 0.6))
            _swing(scene, piece, swung if event.change is PieceChange.OPEN else 1 - swung)


def _shape(piece: Piece) -> shapely.Polygon | shapely.LineString:
    is_area = TRAITS[piece.kind].is_area
    return shapely.Polygon(piece.points) if is_area else shapely.LineString(piece.points)


def _spots(piece: Piece, most: int) -> list[Base]:
    """Circles that between them roughly cover a piece: its middle, and some round its edge."""
    shape = _shape(piece)
    edge = shape.boundary if shape.area else shape
    number = min(max(round(edge.length / 2.5), 1), most)
    points = [edge.interpolate((step + 0.5) / number, normalized=True) for step in range(number)]
    radius = min(max(edge.length / number * 0.7, 1), 4)
    return [Base((each.x, each.y), radius) for each in (shape.representative_point(), *points)]


def _dust(scene: Scene, spots: list[Base], progress: float) -> None:
    if 0 < (age := phase(progress, 0.1, 0.9)) < 1:
        size, opacity = 0.5 + 0.7 * ease_out(age), 0.75 * sin(pi * age**0.6)
        scene.paint(scene.smoke(Base(at, radius * size), opacity) for at, radius in spots)


def _blasts(scene: Scene, spots: list[Base], progress: float) -> None:
    random = Random(len(spots))
    for index, (centre, radius) in enumerate(spots):
        age = phase(progress, random.uniform(0, 0.25) * bool(index), 0.7)
        explosion(scene, scene.camera.to_screen(centre), radius * 0.8, age, index)


def _swing(scene: Scene, door: Piece, openness: float) -> None:
    """Each leaf turns about its hinge, and leaves the arc that it has swept."""
    for doorway in pairwise(door.points):
        for hinge, *arc in leaves(*doorway, openness):
            if openness > 0.02:
                scene.gui.dashes(scene.on_screen(arc), theme.GOLD, 1.5, 3)
            scene.stroke((hinge, arc[-1]), theme.GOLD, 3.5)
