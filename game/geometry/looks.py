"""The names of terrain sets, and of the looks of pieces and roads. No rule reads any of them."""

from enum import StrEnum, auto


class TerrainSet(StrEnum):
    """The world that a map's pieces are drawn as belonging to."""

    COLONY = auto()
    DESERT = auto()
    ARCTIC = auto()
    INDUSTRIAL = auto()
    GOTHIC = auto()
    ALIEN = auto()
    INTERIOR = auto()
    VOID = auto()
    ORBIT = auto()
    RINGS = auto()

    @property
    def mat(self) -> str:
        """What it stands on, unless the map names another mat."""
        return _MATS[self]

    @classmethod
    def for_mat(cls, mat: str) -> "TerrainSet":
        """The set of a map that names none."""
        return next((each for each in cls if each.mat == mat), cls.COLONY)


_MATS = {
    TerrainSet.COLONY: "grass",
    TerrainSet.DESERT: "sand",
    TerrainSet.ARCTIC: "snow",
    TerrainSet.INDUSTRIAL: "paving",
    TerrainSet.GOTHIC: "grass",
    TerrainSet.ALIEN: "grass",
    TerrainSet.INTERIOR: "paving",
    TerrainSet.VOID: "space",
    TerrainSet.ORBIT: "space",
    TerrainSet.RINGS: "space",
}


class PieceLook(StrEnum):
    """What a piece is drawn as, in place of its set's choice. Each suits only some kinds."""

    HOUSE = auto()
    SHED = auto()
    VAULT = auto()
    FACTORY = auto()
    DOME = auto()
    SPIRE = auto()
    BUNKER = auto()
    TANK = auto()
    CHIMNEY = auto()
    DISH = auto()
    CRANE = auto()
    MACHINE = auto()
    WAGON = auto()
    CONTAINER = auto()
    HULL = auto()
    WALL = auto()

    STONE = auto()
    CONCRETE = auto()
    STEEL = auto()
    TIMBER = auto()
    SANDBAGS = auto()
    CRATES = auto()
    RAILING = auto()

    BROADLEAF = auto()
    PINES = auto()
    PALMS = auto()
    FUNGUS = auto()
    DEADWOOD = auto()
    PIPES = auto()

    ROCK = auto()
    DUNE = auto()
    SLAG = auto()

    RUBBLE = auto()
    SCRAP = auto()
    CRATER = auto()
    WIRE = auto()
    REEDS = auto()
    FORD = auto()

    CLEAR = auto()
    ICE = auto()
    BRINE = auto()
    SLUDGE = auto()


class RoadLook(StrEnum):
    DIRT = auto()
    ASPHALT = auto()
    COBBLES = auto()
    RAILS = auto()
