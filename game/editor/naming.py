"""Giving things names that nothing else has, and keeping what mentions them in step."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from game.editor.data import Data, entries, get, put
from game.editor.items import GOAL_LISTS
from game.engine.sides import Side
from game.formats.problems import Where
from game.formats.text import slug

_NAMED_LISTS: tuple[Where, ...] = (
    ("red", "units"),
    ("blue", "units"),
    ("objectives",),
    ("places",),
    ("routes",),
)
_PHRASES = ("do", "when", "units", "targets")


def unique_name(name: str, taken: Iterable[str], joint: str = " ") -> str:
    """
    >>> unique_name("Scouts 2", ["scouts", "Scouts 2"])
    'Scouts 3'
    """
    slugs, stem = {*map(slug, taken)}, re.sub(rf"{joint}\d+$", "", name)
    numbered = (f"{stem}{joint}{number}" for number in count(2))
    return name if slug(name) not in slugs else next(n for n in numbered if slug(n) not in slugs)


def names_in(data: Data, but: Where = ()) -> list[str]:
    listed = (each for where in _NAMED_LISTS for at, each in entries(data, where) if at != but)
    return [each[key] for each in listed for key in ("name", "id") if key in each]


def renamed(data: Data, where: Where, old: str, new: str) -> Data:
    """A unit, objective, place or route, and the goals and doctrines here that name it."""
    data = put(data, (*where, "name"), new)
    if get(data, (*where, "id")):
        goals: list[tuple[Where, Any]] = []  # They know the unit by its id, which stays.
    else:
        goals = [g for side in Side for key in GOAL_LISTS for g in entries(data, (side.value, key))]
    for at, goal in goals:
        if "units" in where and slug(goal.get("unit", "")) == slug(old):
            data = put(data, (*at, "unit"), new)
    for at in doctrine_keys(data):
        if isinstance(doctrine := get(data, at), dict):
            data = put(data, at, _reworded(doctrine, old, new))
    return data


def doctrine_keys(data: Data) -> list[Where]:
    """Where each side and each unit has its doctrine, or would have."""
    sides: list[Where] = [(side.value,) for side in Side]
    units = [at for side in sides for at, _ in entries(data, (*side, "units"))]
    return [(*at, "doctrine") for at in (*sides, *units)]


def _reworded(value: Any, old: str, new: str, is_phrase: bool = False) -> Any:
    if isinstance(value, dict):
        return {key: _reworded(item, old, new, key in _PHRASES) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, old, new, is_phrase) for item in value]
    if not (is_phrase and isinstance(value, str)):
        return value
    # A name ends its clause or stands before a verb, so "patrol" the order is never a route's name.
    name = re.escape(old.lower().removeprefix("the "))
    whole = rf"(?<!\w)(?:the )?{name}(?=$|,| (?:and|is|shoots|comes|reaches)\b)"
    return re.sub(whole, lambda _: new, value, flags=re.IGNORECASE)
