"""Building small Universal VTT and Tiled files, and reading back what they became."""

import io
import json

import shapely
from PIL import Image

RED, BLUE, GREEN, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255), (0, 0, 0, 0)
CORNER = "<objectgroup><object x='0' y='0' width='16' height='8'/></objectgroup>"


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def picture(kind="PNG", size=(20, 16)):
    file = io.BytesIO()
    Image.new("RGB", size, "green").save(file, kind)
    return file.getvalue()


def uvtt(origin=(0, 0), **keys):
    resolution = {"map_origin": spots(origin)[0], "map_size": {"x": 10, "y": 8}}
    return json.dumps({"format": "0.3", "resolution": resolution} | keys)


def tmx(body, **keys):
    keys = {"width": 10, "height": 8, "tilewidth": 32, "tileheight": 32} | keys
    return f"<map {' '.join(f'{k}={str(v)!r}' for k, v in keys.items())}>{body}</map>"


def objects(body, layer="things"):
    return tmx(f"<objectgroup name='{layer}'>{body}</objectgroup>")


def tileset(body, keys="firstgid='1'"):
    return f"<tileset {keys} tilewidth='32' tileheight='32'>{body}</tileset>"


def row(*gids, name="World"):
    data = f"<data encoding='csv'>{','.join(map(str, gids))}</data>"
    return f"<layer name='{name}' width='{len(gids)}' height='1'>{data}</layer>"


def outlines(board):
    return [(str(each.kind), shapely.MultiPoint(each.points).bounds) for each in board.terrain]


def colours(board, *places):
    with Image.open(board.picture.file) as image:
        step = image.width / board.size[0]
        return [image.getpixel((int(x * step), int(y * step))) for x, y in places]
