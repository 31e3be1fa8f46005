"""Pydantic models of a Tiled map, tileset and template. They accept every version's JSON."""

from typing import Any

from pydantic import AliasChoices, Field, field_validator, model_validator

from game.importers.parsing import XY, ForeignModel, Number, Size, UInt


class TiledElement(ForeignModel):
    """What objects, layers and tiles all have: a name, a class and custom properties."""

    name: str = ""
    class_name: str = Field(default="", validation_alias=AliasChoices("class", "type"))
    visible: bool = True
    properties: dict[str, Any] = {}

    @field_validator("properties", mode="before")
    @classmethod
    def _properties_by_name(cls, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        return {str(each.get("name")): each.get("value") for each in data if isinstance(each, dict)}

    @property
    def name_and_class(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.class_name)))


class TiledObject(TiledElement):
    """A shape, a point, a text or a tile that is placed freely on an object layer."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    gid: UInt = 0
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[XY] | None = None
    polyline: list[XY] | None = None
    text: Any = None
    template: str = ""


class Chunk(ForeignModel):
    x: Number = 0
    y: Number = 0
    width: int = 0
    height: int = 0
    data: str | list[int] = ""


class Layer(TiledElement, Chunk):
    type: str = ""
    class_name: str = Field(default="", validation_alias="class")
    offsetx: Number = 0
    offsety: Number = 0
    opacity: Number = 1
    tintcolor: str = ""
    mode: str = "normal"
    """The blend mode."""
    parallaxx: Number = 1
    parallaxy: Number = 1
    draworder: str = "topdown"
    objects: list[TiledObject] = []
    layers: list["Layer"] = []
    chunks: list[Chunk] = []
    encoding: str = ""
    compression: str = ""
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    has_embedded_image: bool = False


class _CollisionShapes(ForeignModel):
    objects: list[TiledObject] = []


class TileEntry(TiledElement):
    """A tileset's entry for one tile. It has its own image if the tileset has none."""

    objectgroup: _CollisionShapes = Field(default_factory=_CollisionShapes)
    animation: list[Any] = []
    has_embedded_image: bool = False
    image: str = ""
    imagewidth: UInt = 0
    imageheight: UInt = 0
    x: UInt = 0
    y: UInt = 0
    width: UInt = 0
    height: UInt = 0


class Tileset(ForeignModel):
    firstgid: UInt = 1
    source: str = ""
    """The file of an external tileset, which holds the other fields."""
    tilewidth: UInt = 0
    tileheight: UInt = 0
    margin: UInt = 0
    spacing: UInt = 0
    columns: UInt = 0
    image: str = ""
    transparentcolor: str = ""
    objectalignment: str = ""
    tilerendersize: str = ""
    fillmode: str = ""
    has_embedded_image: bool = False
    tileoffset: XY = Field(default_factory=lambda: XY(x=0, y=0))
    tiles: dict[int, TileEntry] = {}

    @model_validator(mode="before")
    @classmethod
    def _tiles_by_id(cls, data: Any) -> Any:
        """New files list the tiles. Old JSON has a table of them, and one of their properties."""
        if not isinstance(data, dict):
            return data
        tiles, old = data.get("tiles") or {}, data.get("tileproperties")
        if isinstance(tiles, list):
            tiles = {str(each.get("id", 0)): each for each in tiles if isinstance(each, dict)}
        if isinstance(tiles, dict) and isinstance(old, dict):
            for number, properties in old.items():
                if isinstance(entry := tiles.get(number, {}), dict):
                    tiles[number] = entry | {"properties": properties}
        return data | {"tiles": tiles}


class Template(ForeignModel):
    object: TiledObject
    tileset: Tileset = Field(default_factory=Tileset)


class TiledMap(ForeignModel):
    orientation: str = "orthogonal"
    width: Number = 0
    height: Number = 0
    tilewidth: Size
    tileheight: Size
    infinite: bool = False
    renderorder: str = "right-down"
    backgroundcolor: str = ""
    layers: list[Layer] = []
    tilesets: list[Tileset] = []
