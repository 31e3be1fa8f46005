"""Tiled's colours: tints, a colour that stands for nothing, and blend modes."""

import re
from collections.abc import Callable, Iterable
from math import prod

import numpy as np
from PIL import Image, ImageChops

from game.importers.tiled.file import Layer

Colour = tuple[int, ...]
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


def colour_of(text: str) -> Colour | None:
    """Tiled writes the alpha first, if at all.

    >>> colour_of("#80ff0000"), colour_of("00ff00"), colour_of("0")
    ((255, 0, 0, 128), (0, 255, 0, 255), None)
    """
    found = _COLOUR.fullmatch(text.strip())
    return tuple(bytes.fromhex(found["rgb"] + (found["alpha"] or "ff"))) if found else None


def tint_of(lineage: Iterable[Layer], opacity: float = 1) -> Tint:
    """Tints and opacities multiply through groups."""
    tints: list[Tint] = [(1, 1, 1, opacity)]
    for layer in lineage:
        tints.append((1, 1, 1, layer.opacity))
        if colour := colour_of(layer.tintcolor):
            tints.append(tuple(each / 255 for each in colour))
    return tuple(prod(min(max(each, 0), 1) for each in band) for band in zip(*tints, strict=True))


def tinted(picture: Image.Image, tint: Tint) -> Image.Image:
    if tint == NO_TINT:
        return picture
    return picture.point([round(level * share) for share in tint for level in range(256)])


def without(picture: Image.Image, colour: str) -> Image.Image:
    """Older pictures have a colour, often magenta, that stands for nothing."""
    if not (clear := colour_of(colour)):
        return picture
    dots = np.array(picture)
    dots[(dots[..., :3] == clear[:3]).all(axis=2)] = 0
    return Image.fromarray(dots)


def blended(under: Image.Image, over: Image.Image, mode: str) -> Image.Image:
    """Where nothing lies under it, a layer keeps its own colours."""
    mixed = BLENDS[mode](under.convert("RGB"), over.convert("RGB"))
    mixed = Image.composite(mixed, over.convert("RGB"), under.getchannel("A"))
    mixed.putalpha(over.getchannel("A"))
    return Image.alpha_composite(under, mixed)
