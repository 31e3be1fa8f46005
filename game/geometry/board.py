"""A board as plain data: its size, and its terrain by kind (G3)."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple

from propcache.api import cached_property
from pydantic import SerializerFunctionWrapHandler, model_serializer

from game.geometry.looks import PieceLook, RoadLook, TerrainSet
from game.geometry.plane import Point


class Kind(StrEnum):
    """The kinds of terrain."""

    BUILDING = auto()
    WALL = auto()
    DOOR = auto()
    WINDOW = auto()
    BARRICADE = auto()
    WOODS = auto()
    HILL = auto()
    ROUGH = auto()
    WATER = auto()
    ASTEROID = auto()
    NEBULA = auto()
    BRIDGE = auto()


class DoorState(StrEnum):
    """An open door blocks nothing, and a locked one is a wall (M3)."""

    SHUT = auto()
    OPEN = auto()
    LOCKED = auto()


class Sight(Enum):
    """Whether a kind of terrain blocks sight."""

    FREE = auto()
    BLOCKS = auto()
    UNLESS_TOUCHED = auto()
    UNLESS_STOOD_ON = auto()


class Passability(Enum):
    """What a kind of terrain does to a move."""

    FREE = auto()
    BLOCKS = auto()
    SLOW = auto()
    TOLL = auto()
    """Crossing it has a fixed cost."""


class Cover(Enum):
    """When a kind of terrain gives cover (G7)."""

    NONE = auto()
    TOUCHING = auto()
    BEHIND = auto()
    SEEN_OVER = auto()


class Traits(NamedTuple):
    """One row of the table in G3."""

    is_area: bool
    sight: Sight
    movement: Passability
    cover: Cover


TRAITS = {
    Kind.BUILDING: Traits(True, Sight.UNLESS_STOOD_ON, Passability.BLOCKS, Cover.SEEN_OVER),
    Kind.WALL: Traits(False, Sight.BLOCKS, Passability.BLOCKS, Cover.SEEN_OVER),
    Kind.DOOR: Traits(False, Sight.UNLESS_TOUCHED, Passability.FREE, Cover.SEEN_OVER),
    Kind.WINDOW: Traits(False, Sight.FREE, Passability.BLOCKS, Cover.BEHIND),
    Kind.BARRICADE: Traits(False, Sight.FREE, Passability.TOLL, Cover.BEHIND),
    Kind.WOODS: Traits(True, Sight.UNLESS_TOUCHED, Passability.SLOW, Cover.TOUCHING),
    Kind.HILL: Traits(True, Sight.UNLESS_TOUCHED, Passability.FREE, Cover.NONE),
    Kind.ROUGH: Traits(True, Sight.FREE, Passability.SLOW, Cover.TOUCHING),
    Kind.WATER: Traits(True, Sight.FREE, Passability.BLOCKS, Cover.NONE),
    Kind.ASTEROID: Traits(True, Sight.BLOCKS, Passability.BLOCKS, Cover.SEEN_OVER),
    Kind.NEBULA: Traits(True, Sight.UNLESS_TOUCHED, Passability.FREE, Cover.TOUCHING),
    Kind.BRIDGE: Traits(True, Sight.FREE, Passability.FREE, Cover.NONE),
}


def _looks(words: str) -> tuple[PieceLook, ...]:
    return tuple(map(PieceLook, words.split()))


LOOKS = {
    Kind.BUILDING: _looks(
        "house shed vault factory dome spire bunker tank chimney dish crane machine wagon "
        "container hull wall"
    ),
    Kind.WALL: _looks("stone concrete steel timber"),
    Kind.DOOR: _looks("timber steel"),
    Kind.WINDOW: _looks("stone steel railing"),
    Kind.BARRICADE: _looks("sandbags concrete stone timber crates"),
    Kind.WOODS: _looks("broadleaf pines palms fungus deadwood pipes"),
    Kind.HILL: _looks("rock dune slag steel"),
    Kind.ROUGH: _looks("rock rubble scrap crates crater wire reeds ford"),
    Kind.WATER: _looks("clear ice brine sludge"),
    Kind.ASTEROID: _looks("rock ice hull"),
    Kind.NEBULA: (),
    Kind.BRIDGE: _looks("timber stone steel ice"),
}
"""The looks that each kind can have."""

CHANGEABLE = ("absent", "state", "was_removed")
"""The fields of a piece that can change in play."""


@dataclass(frozen=True)
class Piece:
    """An area's points go once round it. A line is a loop if its last point repeats its first."""

    kind: Kind
    points: tuple[Point, ...]
    height: float = 1
    climbable: bool = False
    name: str = ""
    absent: bool = False
    """It is not on the table: it has yet to be placed, or has been removed (M3)."""
    state: DoorState = DoorState.SHUT
    """Of a door. Every other piece keeps the default."""
    was_removed: bool = False
    """It is absent, and has left a trace to draw or, if a door, its gap. No map file has it."""
    look: PieceLook | None = None

    @model_serializer(mode="wrap")
    def _as_data(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Without the optional keys that it does not use, so that the data is a map's too."""
        optional = (*CHANGEABLE, "look")
        unused = {name for name in optional if getattr(self, name) == getattr(Piece, name)}
        return {name: value for name, value in dump(self).items() if name not in unused}


@dataclass(frozen=True)
class Road:
    """It speeds vehicles (A5), and is only decoration to all else."""

    points: tuple[Point, ...]
    width: float
    look: RoadLook | None = None


@dataclass(frozen=True)
class Picture:
    """A photo or a drawing that lies on the mat. No rule reads it."""

    file: str
    at: Point
    """Its top left corner."""
    size: Point


@dataclass(frozen=True)
class Board:
    name: str
    size: Point
    terrain: tuple[Piece, ...] = ()
    mat: str = "grass"
    roads: tuple[Road, ...] = ()
    picture: Picture | None = None
    terrain_set: TerrainSet | None = None

    @property
    def drawn_as(self) -> TerrainSet:
        """Its terrain set or, if it names none, the one that suits its mat."""
        return self.terrain_set or TerrainSet.for_mat(self.mat)

    def with_pieces(self, indexes: Iterable[int], **changes: Any) -> "Board":
        """The board with new values for some pieces, or this very board if they have them already.

        Only doors take a `state`, so a name that a door shares with its wall can be opened.
        """
        pieces = list(self.terrain)
        for index in indexes:
            old = pieces[index]
            new = replace(old, **changes)
            if new.kind is not Kind.DOOR:
                new = replace(new, state=DoorState.SHUT)
            if new.absent != old.absent:
                new = replace(new, was_removed=new.absent)
            pieces[index] = old if new == old else new
        terrain = tuple(pieces)
        return self if terrain == self.terrain else replace(self, terrain=terrain)

    @cached_property
    def drawing(self) -> Hashable:
        """What no event can change of its geometry. It is the same all through a game."""
        pieces = tuple((each.kind, each.points, each.height) for each in self.terrain)
        return self.size, pieces, self.roads

    @cached_property
    def _hash(self) -> int:
        pieces = tuple((each.points, each.absent, each.state) for each in self.terrain)
        return hash((self.size, pieces))

    def __hash__(self) -> int:
        # A board keys the caches beside the state, so it is hashed often.
        return self._hash


class Edge(StrEnum):
    """An edge of the table."""

    NORTH = auto()
    EAST = auto()
    SOUTH = auto()
    WEST = auto()

    def nearest(self, point: Point, size: Point) -> Point:
        """The point of this edge that is closest to the one given."""
        x, y = point
        return {"north": (x, 0), "east": (size[0], y), "south": (x, size[1]), "west": (0, y)}[self]

    def ends(self, size: Point) -> tuple[Point, Point]:
        return self.nearest((0, 0), size), self.nearest(size, size)

    def band(self, depth: float, size: Point) -> tuple[Point, ...]:
        """The outline of the ground within `depth` of this edge."""
        width, height = size
        left, top, right, bottom = {
            "north": (0, 0, width, depth),
            "east": (width - depth, 0, width, height),
            "south": (0, height - depth, width, height),
            "west": (0, 0, depth, height),
        }[self]
        return (left, top), (right, top), (right, bottom), (left, bottom)
