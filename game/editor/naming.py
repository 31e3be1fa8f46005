"""Unique names, and renaming something together with all that refers to it."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from game.engine.errors import InvalidInputError
from game.engine.records import as_key
from game.engine.sides import Side
from game.formats.key_paths import Data, entries, get, goal_entries, put, unit_entries
from game.formats.limits import LONGEST_NAME
from game.formats.problems import KeyPath
from game.formats.text import slug

_LONGEST_KEY = 40
_NAMED_LISTS = ("objectives", "places", "routes")
_PHRASE_KEYS = ("do", "when", "units", "targets")
_AFTER_A_NAME = "and|or|is|was|last seen|seen in|shoots|comes|reaches|with|from|facing"


def unique_name(name: str, taken: Iterable[str], separator: str = " ") -> str:
    """
    >>> unique_name("Scouts 2", ["scouts", "Scouts 2"])
    'Scouts 3'
    """
    slugs, stem = {*map(slug, taken)}, re.sub(rf"{separator}\d+$", "", name)
    numbered = (f"{stem}{separator}{number}" for number in count(2))
    return name if slug(name) not in slugs else next(n for n in numbered if slug(n) not in slugs)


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


def names_in(data: Data, ignoring: KeyPath = ()) -> list[str]:
    listed = unit_entries(data) + [each for key in _NAMED_LISTS for each in entries(data, (key,))]
    others = (entry for where, entry in listed if where != ignoring)
    return [each[key] for each in others for key in ("name", "id") if key in each]


def renamed(data: Data, where: KeyPath, old: str, new: str) -> Data:
    """Rename a unit, objective, place or route, also in the goals and doctrines that name it."""
    data = put(data, (*where, "name"), new)
    if "units" in where and not get(data, (*where, "id")):  # Goals use the id, if there is one.
        for at, goal in [each for side in Side for each in goal_entries(data, side)]:
            if slug(goal.get("unit", "")) == slug(old):
                data = put(data, (*at, "unit"), new)
    for at in doctrine_keys(data):
        if isinstance(doctrine := get(data, at), dict):
            data = put(data, at, _reworded(doctrine, old, new))
    return data


def doctrine_keys(data: Data) -> list[KeyPath]:
    """Where the doctrine of each side and each unit is, or would be."""
    owners = [*((side.value,) for side in Side), *(where for where, _ in unit_entries(data))]
    return [(*each, "doctrine") for each in owners]


def _reworded(value: Any, old: str, new: str, is_phrase: bool = False) -> Any:
    """
    >>> _reworded({"when": "Ash was last seen within 6", "do": "deploy at one of Ash or 4,4"},
    ...           "Ash", "Elm")
    {'when': 'Elm was last seen within 6', 'do': 'deploy at one of Elm or 4,4'}
    """
    if isinstance(value, dict):
        return {key: _reworded(item, old, new, key in _PHRASE_KEYS) for key, item in value.items()}
    if isinstance(value, list):
        return [_reworded(item, old, new, is_phrase) for item in value]
    if not (is_phrase and isinstance(value, str)):
        return value
    # A name ends its clause or comes before a verb. So the order `patrol` is never taken for one.
    name = re.escape(old.lower().removeprefix("the "))
    whole = rf"(?<!\w)(?:the )?{name}(?=$|,| (?:{_AFTER_A_NAME})\b)"
    return re.sub(whole, lambda _: new, value, flags=re.IGNORECASE)
