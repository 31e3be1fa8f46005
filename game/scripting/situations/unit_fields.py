"""A unit as the fields that `expect` can read: its tokens, its stats, and what it has left."""

from collections import Counter
from typing import Any

from game.engine.profiles import Profile
from game.engine.records import as_data
from game.engine.spelling import folded
from game.engine.state import State
from game.engine.units import Unit
from game.rules.abilities import uses_left
from game.rules.armament import loads_by_weapon

_COUNTS = {"members": "models", "loads": "loads", "uses": "uses"}
"""The fields that count something by name, each with the word that may follow a name instead."""


def unit_fields(state: State, unit: Unit) -> dict[str, Any]:
    """Its stats are its leader's (A1). Each model has its own."""
    data, leader = as_data(unit), _stats(unit.leader)
    members = [_stats(each.profile) | {"profile": each.kind} for each, _ in unit.makeup]
    models = [members[model["member"]] | model for model in data["models"]]
    marker = state.last_seen(unit.id)
    known = {"hidden": state.is_hidden(unit), "last_seen": marker and list(marker)}
    return leader | data | _derived(unit) | known | {"profile": leader, "models": models}


def changing_fields(unit: Unit) -> dict[str, Any]:
    """Those that play changes, by the words that name them, without any that tell nothing."""
    data: dict[str, Any] = as_data(unit) | _derived(unit) | {"models": len(unit.models)}
    fields = ({} if unit.members else data["profile"]) | data
    for key in _COUNTS:
        counts = fields.pop(key)
        if key != "members" or unit.members:
            fields |= {f"{key} {name}": count for name, count in counts.items()}
    del fields["used"], fields["hidden"]
    if unit.full_wounds == unit.strength:
        del fields["wounds"]
    if not (unit.facing_matters and unit.on_table):
        del fields["facing"]
    return fields


def counted_words(fields: dict[str, Any], words: list[str]) -> list[str]:
    """The path to a count, however it is put: `smoke grenade loads`, or `troopers left`.

    >>> fields = {"members": {"troopers": 6}, "loads": {"smoke_grenade": 2}, "uses": {}}
    >>> [counted_words(fields, each.split()) for each in ("troopers", "smoke grenade loads left")]
    [['members', 'troopers'], ['loads', 'smoke', 'grenade']]
    """
    words = words[:-1] if words[1:] and words[-1] == "left" else words
    for key, noun in _COUNTS.items():
        for name in fields[key]:
            is_free = name not in fields
            if "_".join(words) in (f"{name}_{noun}", f"{noun}_of_{name}", is_free and name):
                return [key, *name.split("_")]
    return words


def _stats(profile: Profile) -> dict[str, Any]:
    """With only the one of `weapon` and `weapons` that it has, so that `weapon 2` is found."""
    stats = as_data(profile)
    return {k: v for k, v in stats.items() if v is not None or k not in ("weapon", "weapons")}


def _derived(unit: Unit) -> dict[str, Any]:
    members = [member for member, _ in unit.makeup]
    living = Counter(members[model.member].kind for model in unit.models)
    limited = (each for each in unit.abilities if each.uses)
    return {
        "status": unit.whereabouts.value,
        "wounds": unit.wounds,
        "at": list(unit.centre) if unit.on_table else None,
        "facing": float(unit.models[0].facing) if unit.models else None,
        "abilities": [each.key for each in unit.abilities],
        "members": _keyed({member.kind: living[member.kind] for member in members}),
        "loads": _keyed(loads_by_weapon(unit)),
        "uses": _keyed({each.key: uses_left(unit, each) or 0 for each in limited}),
    }


def _keyed(counts: dict[str, int]) -> dict[str, int]:
    """By keys that a script can spell. Names that it would spell alike are added up."""
    keyed = dict[str, int]()
    for name, count in counts.items():
        key = "_".join(folded(name).split()) or "unnamed"
        keyed[key] = keyed.get(key, 0) + count
    return keyed
