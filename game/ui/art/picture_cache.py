"""A cache of pictures that is limited by their memory, since a turning model makes very many."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

import pygame

P = ParamSpec("P")

_MOST_PIXELS = 16_000_000  # 64 MB, for all functions together.
_MOST_PICTURES = 4096


class _Store:
    def __init__(self) -> None:
        self._pictures, self._lock, self._pixels = (
            OrderedDict[Hashable, pygame.Surface](),
            Lock(),
            0,
        )

    def get(self, key: Hashable) -> pygame.Surface | None:
        with self._lock:
            if picture := self._pictures.get(key):
                self._pictures.move_to_end(key)
            return picture

    def put(self, key: Hashable, picture: pygame.Surface) -> pygame.Surface:
        """Returns the one that is kept, which another thread may have made first."""
        with self._lock:
            if key not in self._pictures:
                self._pictures[key] = picture
                self._pixels += picture.width * picture.height
            picture = self._pictures[key]
            while len(self._pictures) > (1 if self._pixels > _MOST_PIXELS else _MOST_PICTURES):
                _, oldest = self._pictures.popitem(last=False)
                self._pixels -= oldest.width * oldest.height
            return picture


_STORE = _Store()


def picture_cache(make: Callable[P, pygame.Surface]) -> Callable[P, pygame.Surface]:
    """As `lru_cache`, which can count only entries. The newest is kept however large it is."""

    @wraps(make)
    def cached(*arguments: P.args, **keywords: P.kwargs) -> pygame.Surface:
        key = make, arguments, *keywords.items()
        return _STORE.get(key) or _STORE.put(key, make(*arguments, **keywords))

    return cached
