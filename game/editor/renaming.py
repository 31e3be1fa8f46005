"""Renaming something together with all that names it, and finding what its deletion breaks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.editor.phrases.mentions import GOAL_UNIT, SITE, mentions_in, mentions_of, reworded
from game.engine.errors import InvalidInputError
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.formats.key_paths import GOAL_LISTS, Data, entries, get, put, unit_entries
from game.formats.problems import KeyPath
from game.rules.conditions.grammar import EVENT, PIECE, PLACE, ROUTE, SIDE, TASK, UNIT
from game.rules.wording import listed

_LANDMARK, _UNIT = {PLACE, SITE}, {UNIT, PLACE, GOAL_UNIT}
_BLANKS: dict[KeyPath, set[str]] = {
    ("places",): _LANDMARK,
    ("objectives",): _LANDMARK,
    **{(side.value, "units"): _UNIT for side in Side},
    ("tasks",): {TASK, PLACE},
    ("map", "terrain"): {PIECE, PLACE, SITE},
    ("routes",): {ROUTE},
    ("events",): {EVENT},
}
"""The blanks that the entries of each list can fill. Of two with one name, the first is meant."""


class _Name(NamedTuple):
    where: KeyPath
    """The key that gives it."""
    text: str
    blanks: set[str]


def renamed(data: Data, keys: Iterable[KeyPath], new: str, old: str = "") -> Data:
    """Give a new value to some `name` or `group` keys that have the same one.

    `old` is for something that has only its default name. A phrase that would mean something
    else as well, such as the rest of a group, is left as it is.
    """
    keys = list(keys)
    old = get(data, keys[0]) or old
    for where in keys if old else ():
        data = put(data, where, old)
    blanks = _blanks_of_its_own(data, keys, old)
    if new:
        data = reworded(data, old, new, blanks)
    elif keys[0][0] in [*Side] and not keys[0][2:]:  # A side always has its colour for a name.
        data = reworded(data, old, str(keys[0][0]), blanks)
    elif users := users_of(data, [each.where for each in mentions_of(data, old, blanks)]):
        raise InvalidInputError(f"It is named by {listed(users)}")
    for where in keys:
        data = put(data, where, new or None)
    return data


def _blanks_of_its_own(data: Data, keys: list[KeyPath], name: str) -> set[str]:
    """The kinds of blank in which a name means what these keys name, and nothing else."""
    bearers = [each for each in _names(data) if is_same_name(each.text, name)]
    own = [each for each in bearers if each.where in keys]
    if not own:
        return set()
    blanks = set(own[0].blanks)
    for other in bearers:
        is_its_profile = other.where[-1] == "profile" and other.where[:3] == keys[0][:3]
        is_alike = other.blanks & own[0].blanks - _LANDMARK
        if other in own or is_its_profile:
            continue
        if is_alike or bearers.index(other) < bearers.index(own[0]):
            blanks -= other.blanks
    return blanks


def _names(data: Data) -> Iterator[_Name]:
    """All that a phrase could name."""
    keys: list[tuple[KeyPath, set[str]]] = []
    for where, blanks in _BLANKS.items():
        own = ("name", "id", "group") if blanks is _UNIT else ("name",)
        keys += (((*at, key), blanks) for at, _ in entries(data, where) for key in own)
    for unit, _ in unit_entries(data):
        models = (unit, *(at for at, _ in entries(data, (*unit, "members"))))
        keys += (((*at, "profile"), {UNIT, PLACE}) for at in models)
    keys += (((side.value, "name"), {SIDE, UNIT}) for side in Side)
    return (_Name(at, text, kinds) for at, kinds in keys if isinstance(text := get(data, at), str))


def is_mentioned(data: Data, name: str) -> bool:
    return any(is_same_name(each.words, name) for each in mentions_in(data))


def broken_by(before: Data, after: Data) -> list[str]:
    """What, in a draft from which something has been deleted, still names it."""

    def fillings(data: Data) -> set[tuple[str, str]]:
        return {(kind, as_name(each.text)) for each in _names(data) for kind in each.blanks}

    lost = fillings(before) - fillings(after)
    broken = (each for each in mentions_in(after) if (each.kind, as_name(each.words)) in lost)
    return users_of(after, [each.where for each in broken])


def users_of(data: Data, texts: Iterable[KeyPath]) -> list[str]:
    """What to call the events, tasks, goals, abilities and doctrines that hold these texts."""
    return list(dict.fromkeys(_user(data, each) for each in texts))


def _user(data: Data, where: KeyPath) -> str:
    match where:
        case ("events" | "tasks" as key, index, *_):
            return f"the {key.removesuffix('s')} {get(data, (key, index, 'name'))}"
        case ("abilities", key, *_):
            return f"the ability {get(data, ('abilities', key, 'name'), key)}"
        case (side, key, index, *_) if key in GOAL_LISTS:
            name = get(data, (side, key, index, "name"))
            return f"the goal {name}" if name else f"a goal of {Side(str(side)).label}'s"
    unit = get(data, (*where[:3], "name")) if where[1] == "units" else None
    return f"the doctrine of {unit or Side(str(where[0])).label}"
