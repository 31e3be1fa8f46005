"""The names in a draft, and finding one that is not taken."""

import re
from collections.abc import Iterable
from itertools import chain, count

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.formats.key_paths import Data, entries, unit_entries
from game.formats.limits import LONGEST_NAME
from game.formats.problems import KeyPath
from game.formats.text import slug

_LONGEST_KEY = 40
_NAMED_LISTS = ("objectives", "places", "routes", "tasks")


def unique_name(name: str, taken: Iterable[str], separator: str = " ") -> str:
    """
    >>> unique_name("Scouts 2", ["scouts", "Scouts 2"])
    'Scouts 3'
    """
    names, stem = {*map(as_name, taken)}, re.sub(rf"{separator}\d+$", "", name)
    numbered = (f"{stem}{separator}{number}" for number in count(2))
    return next(each for each in chain([name], numbered) if as_name(each) not in names)


def new_key(name: str, taken: Iterable[str], fallback: str) -> str:
    """
    >>> new_key("Tank (Mk 2)", [], "profile"), new_key("?", ["profile"], "profile")
    ('tank_mk_2', 'profile_2')
    """
    return unique_name(as_key(slug(name))[:_LONGEST_KEY] or fallback, taken, "_")


def checked_name(typed: str, taken: Iterable[str] = ()) -> str:
    """Raises InvalidInputError if it is no name, or one that cannot be told from another."""
    if not (name := typed.strip()):
        raise InvalidInputError("It needs a name")
    if len(name) > LONGEST_NAME:
        raise InvalidInputError(f"A name can have at most {LONGEST_NAME} characters")
    if slug(name) and slug(name) in map(slug, taken):
        raise InvalidInputError(f"Something else is called {name}")
    return name


def names_in(data: Data, ignoring: KeyPath = (), with_groups: bool = True) -> list[str]:
    """Those that nothing else may take. Events have their own, and pieces may share one."""
    listed = unit_entries(data) + [each for key in _NAMED_LISTS for each in entries(data, (key,))]
    others = (entry for where, entry in listed if where != ignoring)
    groups = (unit["group"] for _, unit in unit_entries(data) if with_groups and "group" in unit)
    return [*(each[key] for each in others for key in ("name", "id") if key in each), *groups]


def piece_names(data: Data) -> list[str]:
    return [each["name"] for _, each in entries(data, ("map", "terrain")) if each.get("name")]


def doctrine_keys(data: Data) -> list[KeyPath]:
    """Where the doctrine of each side and each unit is, or would be."""
    owners = [*((side.value,) for side in Side), *(where for where, _ in unit_entries(data))]
    return [(*each, "doctrine") for each in owners]
