"""Tiled's colour effects: tints, a transparent colour and blend modes."""

import re
from collections.abc import Callable, Iterable
from math import prod

import numpy as np
from PIL import Image, ImageChops

from game.importers.tiled.schema import Layer

Rgba = tuple[int, ...]
Tint = tuple[float, ...]
"""What red, green, blue and alpha are multiplied by."""

_COLOUR = re.compile(r"#?(?P<alpha>[0-9a-f]{2})?(?P<rgb>[0-9a-f]{6})", re.IGNORECASE)

NO_TINT: Tint = (1, 1, 1, 1)
BLENDS: dict[str, Callable[[Image.Image, Image.Image], Image.Image]] = {
    "add": ImageChops.add,
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "darken": ImageChops.darker,
    "lighten": ImageChops.lighter,
    "hard-light": ImageChops.hard_light,
    "soft-light": ImageChops.soft_light,
    "difference": ImageChops.difference,
}


def parse_colour(text: str) -> Rgba | None:
    """Tiled writes the alpha first, if at all.

    >>> parse_colour("#80ff0000"), parse_colour("00ff00"), parse_colour("0")
    ((255, 0, 0, 128), (0, 255, 0, 255), None)
    """
    match = _COLOUR.fullmatch(text.strip())
    return tuple(bytes.fromhex(match["rgb"] + (match["alpha"] or "ff"))) if match else None


def tint_of(lineage: Iterable[Layer], opacity: float = 1) -> Tint:
    """Tints and opacities multiply through groups."""
    tints: list[Tint] = [(1, 1, 1, opacity)]
    for layer in lineage:
        tints.append((1, 1, 1, layer.opacity))
        if colour := parse_colour(layer.tintcolor):
            tints.append(tuple(each / 255 for each in colour))
    return tuple(prod(min(max(each, 0), 1) for each in band) for band in zip(*tints, strict=True))


def tinted(picture: Image.Image, tint: Tint) -> Image.Image:
    if tint == NO_TINT:
        return picture
    return picture.point([round(level * share) for share in tint for level in range(256)])


def with_transparent_colour(picture: Image.Image, colour: str) -> Image.Image:
    """Older pictures have no alpha, and mark transparency with a colour, often magenta."""
    if not (clear := parse_colour(colour)):
        return picture
    pixels = np.array(picture)
    pixels[(pixels[..., :3] == clear[:3]).all(axis=2)] = 0
    return Image.fromarray(pixels)


def blended(under: Image.Image, over: Image.Image, mode: str) -> Image.Image:
    """Where nothing lies under it, a layer keeps its own colours."""
    mixed = BLENDS[mode](under.convert("RGB"), over.convert("RGB"))
    mixed = Image.composite(mixed, over.convert("RGB"), under.getchannel("A"))
    mixed.putalpha(over.getchannel("A"))
    return Image.alpha_composite(under, mixed)
