"""Decoding a Tiled layer's tiles from CSV, XML or base64, compressed or not."""

import sys
import zlib
from base64 import b64decode
from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from game.formats.limits import MOST_TILES
from game.importers.tiled.schema import Chunk, Layer

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


class Cells(NamedTuple):
    """The squares that have a tile, row by row."""

    xs: NDArray[np.int64]
    ys: NDArray[np.int64]
    gids: NDArray[np.int64]

    def with_gids(self, gids: list[int]) -> Self:
        kept = np.isin(self.gids, gids)
        return type(self)(self.xs[kept], self.ys[kept], self.gids[kept])

    def without(self, other: Self) -> Self:
        kept = ~np.isin(self.xs + 1j * self.ys, other.xs + 1j * other.ys)
        return type(self)(self.xs[kept], self.ys[kept], self.gids[kept])

    def in_order(self, render_order: str) -> Self:
        """As Tiled draws them: "left-up" is each row from the right, and the bottom row first."""
        across, down = (-1 if way in render_order else 1 for way in ("left", "up"))
        order = np.lexsort((self.xs * across, self.ys * down))
        return type(self)(self.xs[order], self.ys[order], self.gids[order])

    def as_tuples(self) -> list[tuple[int, int, int]]:
        return list(zip(self.xs.tolist(), self.ys.tolist(), self.gids.tolist(), strict=True))

    def runs(self) -> list[shapely.Polygon]:
        """A box for each unbroken run of tiles in a row."""
        left, right, top = self._runs()
        return list(shapely.box(left, top, right, top + 1))

    def blocks(self) -> list[shapely.Polygon]:
        """The runs, with those that are stacked exactly on one another joined into one box."""
        if not (runs := self._runs()).size:
            return []
        left, right, top = runs[:, np.lexsort(runs[::-1])]
        first, last = _spans((np.diff(left) != 0) | (np.diff(right) != 0) | (np.diff(top) != 1))
        return list(shapely.box(left[first], top[first], right[last], top[last] + 1))

    def _runs(self) -> NDArray[np.int64]:
        """Their lefts, rights and tops."""
        if not len(self.xs):
            return np.zeros((3, 0), np.int64)
        first, last = _spans((np.diff(self.xs) != 1) | (np.diff(self.ys) != 0))
        return np.array([self.xs[first], self.xs[last] + 1, self.ys[first]])


def _spans(breaks: NDArray[np.bool_]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The first and last index of each span. `breaks[i]` says that a new span begins at `i + 1`."""
    ends = np.flatnonzero(breaks)
    return np.append(0, ends + 1), np.append(ends, -1)


def squares_in(layer: Layer) -> int:
    return sum(abs(each.width * each.height) for each in layer.chunks or [layer])


def decode_cells(layer: Layer) -> Cells:
    """Raises ValueError, with the cause, if they cannot be read."""
    if squares_in(layer) > MOST_TILES:
        raise ValueError(f"it has more than the limit of {MOST_TILES} tiles")
    parts = []
    for chunk in layer.chunks or [layer]:
        grid = _grid(layer, chunk)
        ys, xs = np.nonzero(grid)
        left, top = (int(chunk.x), int(chunk.y)) if layer.chunks else (0, 0)
        parts.append((xs + left, ys + top, grid[ys, xs]))
    xs, ys, gids = map(np.concatenate, zip(*parts, strict=True))
    order = np.lexsort((xs, ys))
    return Cells(xs[order], ys[order], gids[order])


def _grid(layer: Layer, chunk: Chunk) -> NDArray[np.int64]:
    data = chunk.data
    if isinstance(data, str) and not data.strip():  # An infinite map's layer with nothing on it.
        return np.zeros((0, 0), np.int64)
    try:
        if isinstance(data, str) and layer.encoding == "base64":
            size = 4 * abs(chunk.width * chunk.height)
            tiles = np.frombuffer(_decompressed(b64decode(data), layer.compression, size), "<u4")
        else:
            numbers = data.replace(",", " ").split() if isinstance(data, str) else data
            tiles = np.array([int(each) & 0xFFFFFFFF for each in numbers], np.uint32)
        return tiles.astype(np.int64).reshape(chunk.height, chunk.width)
    except (ValueError, zlib.error, zstd.ZstdError):
        raise ValueError("its tiles are damaged") from None


def _decompressed(data: bytes, compression: str, size: int) -> bytes:
    """It stops one tile past `size`, so that a small file cannot fill the memory."""
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(data, size + 4)
    if compression:
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, size + 4)  # Or gzip.
    return data
