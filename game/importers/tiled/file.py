"""A Tiled map, tileset or template, from its XML or its JSON of any version, as records."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pydantic import AliasChoices, Field, field_validator, model_validator

from game.engine.errors import InvalidInputError
from game.formats.limits import DEEPEST_GROUP, LARGEST_XML, MB
from game.importers.parsing import Foreign, Number, Size, Spot, Whole, parsed_json

_LAYERS = {"layer": "tilelayer"} | {each: each for each in ("objectgroup", "imagelayer", "group")}


class Named(Foreign):
    name: str = ""
    family: str = Field(default="", validation_alias=AliasChoices("class", "type"))
    visible: bool = True
    properties: dict[str, Any] = {}

    @field_validator("properties", mode="before")
    @classmethod
    def _by_name(cls, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        return {str(each.get("name")): each.get("value") for each in data if isinstance(each, dict)}

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.family)))


class Thing(Named):
    """What Tiled calls an object."""

    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    opacity: Number = 1
    gid: Whole = 0
    ellipse: bool = False
    capsule: bool = False
    point: bool = False
    polygon: list[Spot] | None = None
    polyline: list[Spot] | None = None
    text: Any = None
    template: str = ""


class Chunk(Foreign):
    x: Number = 0
    y: Number = 0
    width: int = 0
    height: int = 0
    data: str | list[int] = ""


class Layer(Named, Chunk):
    type: str = ""
    family: str = Field(default="", validation_alias="class")
    offsetx: Number = 0
    offsety: Number = 0
    opacity: Number = 1
    tintcolor: str = ""
    mode: str = "normal"
    """How it is blended with what lies under it."""
    parallaxx: Number = 1
    parallaxy: Number = 1
    draworder: str = "topdown"
    objects: list[Thing] = []
    layers: list["Layer"] = []
    chunks: list[Chunk] = []
    encoding: str = ""
    compression: str = ""
    image: str = ""
    transparentcolor: str = ""
    repeatx: bool = False
    repeaty: bool = False
    has_embedded_image: bool = False


class _Shapes(Foreign):
    objects: list[Thing] = []


class TileEntry(Named):
    """What a tileset says of one tile. It has a picture if the tileset has none."""

    objectgroup: _Shapes = Field(default_factory=_Shapes)
    animation: list[Any] = []
    has_embedded_image: bool = False
    image: str = ""
    imagewidth: Whole = 0
    imageheight: Whole = 0
    x: Whole = 0
    y: Whole = 0
    width: Whole = 0
    height: Whole = 0


class Tileset(Foreign):
    firstgid: Whole = 1
    source: str = ""
    """The file that holds the rest."""
    tilewidth: Whole = 0
    tileheight: Whole = 0
    margin: Whole = 0
    spacing: Whole = 0
    columns: Whole = 0
    image: str = ""
    transparentcolor: str = ""
    objectalignment: str = ""
    tilerendersize: str = ""
    fillmode: str = ""
    has_embedded_image: bool = False
    tileoffset: Spot = Field(default_factory=lambda: Spot(x=0, y=0))
    tiles: dict[int, TileEntry] = {}

    @model_validator(mode="before")
    @classmethod
    def _by_number(cls, data: Any) -> Any:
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


class Template(Foreign):
    object: Thing
    tileset: Tileset = Field(default_factory=Tileset)


class TiledMap(Foreign):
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


def parsed(text: str, path: Path) -> dict[str, Any]:
    """A file's data, laid out as Tiled's JSON is."""
    if not text.lstrip().startswith("<"):
        return parsed_json(text, path)
    if path.stat().st_size > LARGEST_XML:
        raise InvalidInputError(f"{path}: is larger than the limit of {LARGEST_XML // MB} MB")
    if "<!ENTITY" in text:
        raise InvalidInputError(f"{path}: declares XML entities, which Tiled never writes")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InvalidInputError(f"{path}: is not valid XML: {error}; it may be cut off") from None
    if root.tag == "tileset":
        return _tileset(root)
    tilesets = [_tileset(each) for each in root.findall("tileset")]
    if root.tag == "template":
        thing = next(map(_thing, root.findall("object")), None)
        return {"object": thing, "tileset": next(iter(tilesets), None)}
    is_map = root.tag == "map"
    return root.attrib | {"layers": _layers(root, path, 0), "tilesets": tilesets} if is_map else {}


def check_nesting(layers: object, path: Path, depth: int = 0) -> None:
    """Of the layers that lie within `depth` groups."""
    _check_depth(depth, path)
    for each in layers if isinstance(layers, list) else ():
        if isinstance(each, dict) and (each.get("type") == "group" or each.get("layers")):
            check_nesting(each.get("layers"), path, depth + 1)


def _check_depth(depth: int, path: Path) -> None:
    if depth > DEEPEST_GROUP:
        raise InvalidInputError(f"{path}: nests groups deeper than the limit of {DEEPEST_GROUP}")


def _layers(parent: Element, path: Path, depth: int) -> list[dict[str, Any]]:
    _check_depth(depth, path)
    layers = []
    for node in (each for each in parent if each.tag in _LAYERS):
        layer = _named(node) | _image(node)
        layer |= {
            "type": _LAYERS[node.tag],
            "objects": [_thing(each) for each in node.findall("object")],
            "layers": _layers(node, path, depth + 1) if node.tag == "group" else [],
        }
        for data in node.findall("data"):
            chunks = [each.attrib | _tiles(each) for each in data.findall("chunk")]
            layer |= data.attrib | _tiles(data) | {"chunks": chunks}
        layers.append(layer)
    return layers


def _tileset(node: Element) -> dict[str, Any]:
    tiles = [
        _named(each)
        | _image(each)
        | {"objectgroup": {"objects": [*map(_thing, each.findall("objectgroup/object"))]}}
        | {"animation": [frame.attrib for frame in each.findall("animation/frame")]}
        for each in node.findall("tile")
    ]
    offset = {"x": 0, "y": 0} | _child(node, "tileoffset")
    return node.attrib | _image(node) | {"type": "tileset", "tiles": tiles, "tileoffset": offset}


def _image(node: Element) -> dict[str, Any]:
    image = _child(node, "image")
    keys = {"image": "source", "imagewidth": "width", "imageheight": "height"}
    said = {key: image.get(own) for key, own in (keys | {"transparentcolor": "trans"}).items()}
    return said | {"has_embedded_image": node.find("image/data") is not None}


def _child(node: Element, tag: str) -> dict[str, str]:
    return next((each.attrib for each in node.findall(tag)), {})


def _tiles(node: Element) -> dict[str, Any]:
    return {"data": [each.get("gid", 0) for each in node.findall("tile")] or node.text or ""}


def _named(node: Element) -> dict[str, Any]:
    return node.attrib | {"properties": [p.attrib for p in node.findall("properties/property")]}


def _thing(node: Element) -> dict[str, Any]:
    thing = _named(node)
    for child in node:
        if child.tag in ("polygon", "polyline"):
            pairs = (each.split(",") for each in child.get("points", "").split())
            thing[child.tag] = [dict(zip("xy", pair, strict=False)) for pair in pairs]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            thing[child.tag] = True
    return thing
