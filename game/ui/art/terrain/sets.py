"""What each terrain set is made of: its ground, its colours and its usual looks."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.geometry.board import Board, Kind, Piece
from game.geometry.looks import PieceLook as Look
from game.geometry.looks import RoadLook, TerrainSet
from game.scenarios.maps import is_solid_wall
from game.ui.toolkit.theme import Colour


class Surface(Enum):
    """What the ground is like to the touch, which decides its relief and its small marks."""

    TURF = auto()
    MUD = auto()
    SAND = auto()
    SNOW = auto()
    CRUST = auto()
    SLABS = auto()
    FLAGS = auto()
    DECK = auto()
    SPACE = auto()


class Ground(NamedTuple):
    """Kept dull and of middle brightness, so that both sides' models stand out on it."""

    surface: Surface
    dark: Colour
    light: Colour
    patch: Colour
    """Of broad patches of something else: bare earth, gravel, ice or oil."""
    dust: Colour
    """What settles on roofs."""
    rock: Colour
    track: Colour
    wear: Colour
    """Round the foot of a building or a wood."""
    shadow: Colour = (88, 96, 132)
    road: RoadLook = RoadLook.DIRT


class Style(NamedTuple):
    name: TerrainSet
    ground: Ground
    roofs: tuple[Look, ...]
    """A building that names no look has one of these."""
    looks: Mapping[Kind, Look]
    walls: Colour
    cladding: tuple[Colour, ...]
    tiles: tuple[Colour, ...]
    trim: Colour
    lamp: Colour
    leaves: tuple[Colour, Colour]
    water: tuple[Colour, Colour]
    """Shallow, and deep."""

    @property
    def is_snowy(self) -> bool:
        return self.ground.surface is Surface.SNOW

    def look_of(self, piece: Piece) -> Look | None:
        """Of a building, only one that it names."""
        return Look.WALL if is_solid_wall(piece) else piece.look or self.looks.get(piece.kind)


def _looks(words: str) -> dict[Kind, Look]:
    kinds = Kind.WALL, Kind.WINDOW, Kind.DOOR, Kind.BARRICADE, Kind.BRIDGE
    areas = Kind.WOODS, Kind.HILL, Kind.ROUGH, Kind.WATER
    return dict(zip((*kinds, *areas), map(Look, words.split()), strict=True))


# fmt: off
_TURF = Ground(Surface.TURF, (72, 92, 66), (114, 128, 82), (128, 116, 80), (104, 112, 76),
               (128, 124, 112), (136, 118, 90), (104, 98, 66))
_SAND = Ground(Surface.SAND, (142, 114, 86), (180, 154, 116), (132, 100, 78), (196, 164, 116),
               (164, 116, 82), (124, 100, 80), (134, 108, 84), (108, 96, 128))
_SNOW = Ground(Surface.SNOW, (148, 166, 190), (192, 203, 217), (128, 156, 180), (216, 226, 238),
               (94, 102, 118), (132, 140, 156), (212, 220, 232), (104, 124, 176))
_SLABS = Ground(Surface.SLABS, (102, 105, 108), (136, 134, 126), (98, 90, 82), (92, 78, 64),
                (116, 110, 104), (110, 98, 82), (78, 74, 70), road=RoadLook.ASPHALT)
_MOOR = Ground(Surface.MUD, (80, 86, 66), (124, 122, 88), (82, 68, 56), (78, 84, 62),
               (116, 114, 112), (124, 108, 88), (92, 80, 62))
_MUD = _MOOR._replace(dark=(88, 74, 60), light=(130, 114, 88), patch=(78, 80, 58),
                      dust=(104, 90, 70), track=(144, 126, 98))
_FLAGS = _MOOR._replace(surface=Surface.FLAGS, dark=(102, 100, 96), light=(142, 134, 120),
                        patch=(76, 80, 62), road=RoadLook.COBBLES)
_MOSS = Ground(Surface.TURF, (78, 72, 96), (118, 102, 118), (128, 100, 92), (112, 92, 122),
               (98, 94, 116), (140, 122, 122), (78, 88, 100), (90, 84, 140))
_SALT = Ground(Surface.CRUST, (132, 132, 142), (178, 176, 170), (140, 122, 124), (204, 190, 180),
               (112, 88, 100), (120, 112, 116), (122, 110, 120), (104, 92, 142))
_DECK = Ground(Surface.DECK, (70, 78, 86), (96, 104, 110), (62, 62, 62), (60, 58, 56),
               (110, 114, 120), (100, 94, 84), (62, 66, 70), road=RoadLook.ASPHALT)
_SPACE = Ground(Surface.SPACE, (5, 7, 16), (18, 24, 52), (30, 22, 50), (40, 44, 60),
                (134, 124, 116), (34, 40, 64), (5, 7, 16))

_COLONY = Style(
    TerrainSet.COLONY, _TURF, (Look.SHED, Look.VAULT, Look.SHED),
    _looks("concrete steel steel sandbags steel broadleaf rock rock clear"),
    walls=(184, 184, 172), cladding=((176, 180, 172), (104, 132, 128), (170, 156, 120)),
    tiles=((140, 96, 78), (98, 110, 122)), trim=(196, 142, 70), lamp=(255, 222, 150),
    leaves=((46, 94, 62), (116, 140, 58)), water=((82, 134, 128), (26, 68, 92)),
)
_VOID = _COLONY._replace(
    name=TerrainSet.VOID, ground=_SPACE, roofs=(Look.DOME, Look.VAULT), walls=(140, 150, 166),
    looks=_looks("steel steel steel crates steel pipes rock scrap clear"), lamp=(150, 226, 255),
)
_INDUSTRIAL = Style(
    TerrainSet.INDUSTRIAL, _SLABS, (Look.FACTORY, Look.SHED, Look.VAULT),
    _looks("concrete steel steel concrete steel broadleaf slag rubble sludge"),
    walls=(158, 150, 138), cladding=((92, 122, 124), (146, 98, 72), (136, 142, 146)),
    tiles=((88, 96, 110), (124, 84, 70)), trim=(198, 160, 66), lamp=(255, 196, 110),
    leaves=((54, 84, 56), (116, 124, 60)), water=((66, 108, 110), (20, 48, 64)),
)
_STYLES = (
    _COLONY,
    Style(
        TerrainSet.DESERT, _SAND, (Look.DOME, Look.SHED, Look.VAULT),
        _looks("stone stone timber sandbags stone palms rock rock clear"),
        walls=(218, 192, 150), cladding=((206, 184, 148), (112, 142, 136), (162, 108, 78)),
        tiles=((172, 104, 72), (184, 130, 86)), trim=(58, 136, 140), lamp=(54, 44, 48),
        leaves=((58, 98, 56), (134, 146, 66)), water=((86, 164, 152), (22, 88, 110)),
    ),
    Style(
        TerrainSet.ARCTIC, _SNOW, (Look.VAULT, Look.SHED),
        _looks("concrete steel steel crates steel pines rock rock ice"),
        walls=(128, 138, 150), cladding=((150, 122, 78), (78, 106, 112), (104, 114, 96)),
        tiles=((72, 80, 96), (104, 78, 68)), trim=(216, 150, 62), lamp=(255, 214, 130),
        leaves=((34, 74, 72), (62, 104, 84)), water=((62, 110, 134), (16, 42, 70)),
    ),
    _INDUSTRIAL,
    Style(
        TerrainSet.GOTHIC, _MOOR, (Look.HOUSE,),
        _looks("stone stone timber sandbags stone broadleaf rock rubble clear"),
        walls=(160, 154, 142), cladding=((104, 108, 112), (118, 92, 74), (88, 112, 104)),
        tiles=((84, 94, 114), (124, 80, 68), (82, 116, 110)), trim=(184, 152, 84),
        lamp=(255, 178, 84), leaves=((64, 78, 48), (146, 106, 52)),
        water=((80, 108, 102), (26, 50, 62)),
    ),
    Style(
        TerrainSet.ALIEN, _MOSS, (Look.DOME, Look.VAULT),
        _looks("steel steel steel concrete steel fungus rock rock brine"),
        walls=(186, 190, 192), cladding=((190, 194, 194), (150, 166, 172), (186, 176, 156)),
        tiles=((96, 112, 128), (130, 120, 140)), trim=(204, 150, 62), lamp=(140, 240, 226),
        leaves=((30, 118, 124), (150, 148, 78)), water=((70, 150, 146), (22, 66, 92)),
    ),
    _INDUSTRIAL._replace(
        name=TerrainSet.INTERIOR, ground=_DECK, roofs=(Look.MACHINE, Look.CONTAINER),
        looks=_looks("steel steel steel crates steel pipes steel scrap sludge"),
        walls=(156, 166, 174), lamp=(150, 230, 240),
    ),
    _VOID,
    _VOID._replace(name=TerrainSet.ORBIT, ground=_SPACE._replace(patch=(14, 40, 56))),
    _VOID._replace(name=TerrainSet.RINGS, ground=_SPACE._replace(patch=(44, 28, 38))),
)
# fmt: on

_BY_NAME = {each.name: each for each in _STYLES}
_OTHER_GROUNDS = {
    (TerrainSet.GOTHIC, "sand"): _MUD,
    (TerrainSet.GOTHIC, "paving"): _FLAGS,
    (TerrainSet.ALIEN, "sand"): _SALT,
}


def style_of(board: Board) -> Style:
    """On a mat that is not its own, a set stands on that mat's usual ground."""
    style = _BY_NAME[board.drawn_as]
    if board.mat == style.name.mat:
        return style
    usual = _BY_NAME[TerrainSet.for_mat(board.mat)].ground
    return style._replace(ground=_OTHER_GROUNDS.get((style.name, board.mat), usual))
