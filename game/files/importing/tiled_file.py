"""A Tiled map, from its XML or its JSON of any version, as one kind of record."""

import zlib
from base64 import b64decode
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray
from pydantic import AliasChoices, Field, field_validator

from game.engine.errors import InvalidInputError
from game.files.importing.foreign import Foreign, Number, Size, Spot, parsed_json
from game.files.limits import DEEPEST_GROUP, MOST_TILES

_LAYERS = {"layer": "tilelayer"} | {each: each for each in ("objectgroup", "imagelayer", "group")}


class Named(Foreign):
    name: str = ""
    visible: bool = True
    properties: dict[str, Any] = {}

    @field_validator("properties", mode="before")
    @classmethod
    def _by_name(cls, data: Any) -> Any:
        if not isinstance(data, list):
            return data
        return {str(each.get("name")): each.get("value") for each in data if isinstance(each, dict)}


class Thing(Named):
    """What Tiled calls an object."""

    family: str = Field("", validation_alias=AliasChoices("class", "type"))
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    gid: int = 0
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
    family: str = Field("", validation_alias="class")
    offsetx: Number = 0
    offsety: Number = 0
    objects: list[Thing] = []
    layers: list["Layer"] = []
    chunks: list[Chunk] = []
    encoding: str = ""
    compression: str = ""
    image: str = ""

    def filled(self, chunk: Chunk) -> NDArray[np.bool_]:
        """Which squares have a tile, row by row. Raises ValueError if that cannot be read."""
        count = chunk.width * chunk.height
        if not 0 <= count <= MOST_TILES:
            raise ValueError(f"it has more than the limit of {MOST_TILES} tiles")
        if isinstance(chunk.data, list):
            tiles = np.array([bool(each) for each in chunk.data])
        elif self.encoding == "base64":
            tiles = np.frombuffer(self._unpacked(b64decode(chunk.data), 4 * count), "<u4")
        else:
            tiles = np.array([bool(int(each)) for each in chunk.data.split(",")])
        return tiles.astype(bool).reshape(chunk.height, chunk.width)

    def _unpacked(self, data: bytes, size: int) -> bytes:
        if self.compression not in ("", "zlib", "gzip"):
            raise ValueError(f"it is packed with {self.compression}; save it with zlib or CSV")
        try:
            unpacker = zlib.decompressobj(zlib.MAX_WBITS | 32)  # Either header.
            return unpacker.decompress(data, size + 4) if self.compression else data
        except zlib.error as error:
            raise ValueError(str(error)) from None


class Tileset(Foreign):
    firstgid: int = 1
    objectalignment: str = ""


class TiledMap(Foreign):
    orientation: str = "orthogonal"
    width: Number = 0
    height: Number = 0
    tilewidth: Size
    tileheight: Size
    infinite: bool = False
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


def parsed(text: str, path: Path) -> dict[str, Any]:
    """A map's or a template's data, laid out as Tiled's JSON is."""
    if not text.lstrip().startswith("<"):
        return parsed_json(text, path)
    if "<!ENTITY" in text:
        raise InvalidInputError(f"{path}: declares XML entities, which Tiled never writes")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise InvalidInputError(f"{path}: is not valid XML: {error}; it may be cut off") from None
    if root.tag == "template":
        return {"object": next(map(_thing, root.findall("object")), {})}
    tilesets = [each.attrib for each in root.findall("tileset")]
    is_map = root.tag == "map"
    return root.attrib | {"layers": _layers(root, path, 0), "tilesets": tilesets} if is_map else {}


def _layers(parent: Element, path: Path, depth: int) -> list[dict[str, Any]]:
    if depth > DEEPEST_GROUP:
        raise InvalidInputError(f"{path}: nests groups deeper than the limit of {DEEPEST_GROUP}")
    layers = []
    for node in (each for each in parent if each.tag in _LAYERS):
        layer = _named(node) | {
            "type": _LAYERS[node.tag],
            "objects": [_thing(each) for each in node.findall("object")],
            "layers": _layers(node, path, depth + 1),
            "image": next((each.get("source") for each in node.findall("image")), ""),
        }
        for data in node.findall("data"):
            chunks = [each.attrib | _tiles(each) for each in data.findall("chunk")]
            layer |= data.attrib | _tiles(data) | {"chunks": chunks}
        layers.append(layer)
    return layers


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
