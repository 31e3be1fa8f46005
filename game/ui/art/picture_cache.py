"""A cache of pictures that is limited by their memory, since a turning model makes one a degree."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import ParamSpec

import pygame

P = ParamSpec("P")

_MOST_PIXELS = 16_000_000  # 64 MB, for each function.
_MOST_PICTURES = 1024


def picture_cache(make: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
    """As `lru_cache`, which can count only entries. The newest is kept however large it is."""
    pictures, lock, pixels = OrderedDict[object, pygame.Surface](), Lock(), 0

    @wraps(make)
    def cached(*arguments: P.args, **keywords: P.kwargs) -> pygame.Surface:
        nonlocal pixels
        key = arguments, *keywords.items()
        with lock:
            if picture := pictures.get(key):
                pictures.move_to_end(key)
                return picture
            picture = pictures[key] = make(*arguments, **keywords)
            pixels += picture.width * picture.height
            while len(pictures) > (1 if pixels > _MOST_PIXELS else _MOST_PICTURES):
                _, oldest = pictures.popitem(last=False)
                pixels -= oldest.width * oldest.height
            return picture

    return cached
