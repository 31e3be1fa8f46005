"""Randomness that depends only on the place, so that every view of a table shows the same."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
"""Values over a grid, by row and then column."""

_TILE, _FEATURE = 512, 32  # Texels: after which the noise repeats, and across its largest blots.
_CELLS = 67


@cache
def _tile() -> Field:
    """Fractal noise that repeats, with a mean of 0 and a deviation of 1."""
    frequency = np.hypot(np.fft.fftfreq(_TILE)[:, None], np.fft.rfftfreq(_TILE)) * _FEATURE
    power = frequency / (0.3 + frequency**2) ** 1.35 * np.exp(-((frequency / 11) ** 2))
    random = np.random.default_rng(1)
    real, imaginary = random.standard_normal((2, *power.shape), np.float32)
    tile = np.fft.irfft2((real + 1j * imaginary) * power.astype(np.float32))
    return np.asarray(tile / tile.std(), np.float32)


def clouds(xs: Field, ys: Field, inches: float, salt: int = 0) -> Field:
    """Fractal noise at each crossing of some columns and rows. Its blots are `inches` across."""
    scale = _FEATURE / inches
    top, bottom, down = _neighbours(ys * scale + 157 * salt)
    left, right, across = _neighbours(xs * scale + 89 * salt)
    tile = _tile()
    rows = tile[top] + (tile[bottom] - tile[top]) * down[:, None]
    found, step = rows.take(left, axis=1), rows.take(right, axis=1)
    step -= found
    step *= across
    found += step
    return found


def _neighbours(places: Field) -> tuple[NDArray[np.intp], NDArray[np.intp], Field]:
    before = np.floor(places)
    index = before.astype(np.intp)
    return index % _TILE, (index + 1) % _TILE, places - before


def embossed_tile() -> Field:
    """A repeating picture of the noise as a rough surface that is lit from the north-west."""
    slope = _tile() - np.roll(_tile(), (1, 1), (0, 1))
    return np.asarray(slope / slope.std())


def ramp(values: Field, start: float, end: float) -> Field:
    """0 up to `start` and 1 from `end` on, which may be the lower of the two."""
    return ((values - start) * (1 / (end - start))).clip(0, 1)


def blurred(values: NDArray[np.int16], reach: float) -> NDArray[np.int16]:
    """Averaged with neighbours that are ever nearer, which comes close to a Gaussian blur."""
    found, far = values.copy(), max(round(reach / 2), 1)
    while far:
        for lines in (found, found.T):
            if len(lines) > 2 * far:
                total = lines[: -2 * far] + lines[2 * far :]
                total >>= 1
                total += lines[far:-far]
                np.right_shift(total, 1, out=lines[far:-far])
        far //= 2
    return found


@cache
def _lots() -> NDArray[np.float64]:
    return np.random.default_rng(2).random((_CELLS, _CELLS, 5))


def cell_lots(columns: NDArray[np.intp], rows: NDArray[np.intp], salt: int) -> NDArray[np.float64]:
    """Five numbers from 0 to 1 for each of some cells of an endless grid."""
    return _lots()[(columns + 11 * salt) % _CELLS, (rows + 29 * salt + columns // _CELLS) % _CELLS]
