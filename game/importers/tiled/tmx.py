"""Converting Tiled's XML (a map, a tileset or a template) to the layout of its JSON."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.engine.errors import InvalidInputError
from game.formats.limits import DEEPEST_GROUP, LARGEST_XML, MB

_LAYERS = {"layer": "tilelayer"} | {each: each for each in ("objectgroup", "imagelayer", "group")}


def parse_tmx(text: str, path: Path) -> dict[str, Any]:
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
        obj = next(map(_object, root.findall("object")), None)
        return {"object": obj, "tileset": next(iter(tilesets), None)}
    is_map = root.tag == "map"
    return root.attrib | {"layers": _layers(root, path, 0), "tilesets": tilesets} if is_map else {}


def check_nesting(layers: object, path: Path, depth: int = 0) -> None:
    """Hold JSON to the same limit on nested groups as XML. These layers are `depth` groups deep."""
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
        layer = _element(node) | _image(node)
        layer |= {
            "type": _LAYERS[node.tag],
            "objects": [_object(each) for each in node.findall("object")],
            "layers": _layers(node, path, depth + 1) if node.tag == "group" else [],
        }
        for data in node.findall("data"):
            chunks = [each.attrib | _tiles(each) for each in data.findall("chunk")]
            layer |= data.attrib | _tiles(data) | {"chunks": chunks}
        layers.append(layer)
    return layers


def _tileset(node: Element) -> dict[str, Any]:
    tiles = [
        _element(each)
        | _image(each)
        | {"objectgroup": {"objects": [*map(_object, each.findall("objectgroup/object"))]}}
        | {"animation": [frame.attrib for frame in each.findall("animation/frame")]}
        for each in node.findall("tile")
    ]
    offset = {"x": 0, "y": 0} | _child_attributes(node, "tileoffset")
    return node.attrib | _image(node) | {"type": "tileset", "tiles": tiles, "tileoffset": offset}


def _image(node: Element) -> dict[str, Any]:
    image = _child_attributes(node, "image")
    keys = {"image": "source", "imagewidth": "width", "imageheight": "height"}
    values = {key: image.get(own) for key, own in (keys | {"transparentcolor": "trans"}).items()}
    return values | {"has_embedded_image": node.find("image/data") is not None}


def _child_attributes(node: Element, tag: str) -> dict[str, str]:
    return next((each.attrib for each in node.findall(tag)), {})


def _tiles(node: Element) -> dict[str, Any]:
    return {"data": [each.get("gid", 0) for each in node.findall("tile")] or node.text or ""}


def _element(node: Element) -> dict[str, Any]:
    return node.attrib | {"properties": [p.attrib for p in node.findall("properties/property")]}


def _object(node: Element) -> dict[str, Any]:
    obj = _element(node)
    for child in node:
        if child.tag in ("polygon", "polyline"):
            pairs = (each.split(",") for each in child.get("points", "").split())
            obj[child.tag] = [dict(zip("xy", pair, strict=False)) for pair in pairs]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            obj[child.tag] = True
    return obj
