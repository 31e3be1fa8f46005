"""Weapons that are kept in a game's rules, for its profiles to name, as a fleet's are."""

from typing import Any

from game.editor.forces.profiles import defaults_of
from game.editor.forces.typed_data import keys_in, stat_tables, tables_at
from game.editor.naming import new_key
from game.editor.preview import stock_rules
from game.editor.schema import fields_of
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, append, drop, find_or_append, get, plain, put, without
from game.formats.problems import KeyPath

WEAPONS = ("rules", "weapons")


def ship_weapon_type(ruleset: Ruleset) -> type | None:
    spec = fields_of(ruleset.rules_type).get("weapons")
    return spec.inner if spec else None


def stock_weapons(ruleset: Ruleset) -> dict[str, Data]:
    kind = ship_weapon_type(ruleset)
    listed = plain(stock_rules(ruleset).get("weapons", []))
    return {each["name"]: defaults_of(kind) | each for each in listed} if kind else {}


def own_weapons(data: Data) -> dict[str, tuple[KeyPath, Data]]:
    listed = enumerate(tables_at(data, *WEAPONS))
    return {as_key(str(each.get("name"))): ((*WEAPONS, n), each) for n, each in listed}


def ship_weapons(ruleset: Ruleset, data: Data) -> dict[str, Data]:
    """The game's, as the file changes them, and then the file's own, each with all of its keys."""
    if not (kind := ship_weapon_type(ruleset)):
        return {}
    found = stock_weapons(ruleset)
    for name, (_, entry) in own_weapons(data).items():
        found[name] = found.get(name, defaults_of(kind)) | entry
    return found


def with_ship_weapon_value(ruleset: Ruleset, name: str, key: str, data: Data, value: Any) -> Data:
    kind, stock = ship_weapon_type(ruleset), stock_weapons(ruleset).get(name)
    assert kind
    data, where = find_or_append(data, WEAPONS, name)
    is_usual = value == (stock or defaults_of(kind)).get(key)
    data = put(data, (*where, key), None if is_usual else value)
    return drop(data, where) if stock and len(get(data, where)) == 1 else data


def with_new_ship_weapon(ruleset: Ruleset, data: Data, like: str, label: str) -> tuple[Data, str]:
    kind, known = ship_weapon_type(ruleset), ship_weapons(ruleset, data)
    assert kind
    name, usual = new_key(label, known, "weapon"), defaults_of(kind)
    entry = {key: value for key, value in known[like].items() if value != usual.get(key)}
    return append(data, WEAPONS, {"name": name, "label": label} | without(entry, "name", "label"))[
        0
    ], name


def without_ship_weapon(ruleset: Ruleset, data: Data, name: str) -> Data:
    """One of the game's is only reset. Any other is also taken off the ships that carry it."""
    data = drop(data, own_weapons(data)[name][0])
    for where in () if name in stock_weapons(ruleset) else stat_tables(data):
        if name in (carried := keys_in(get(data, (*where, "weapons")))):
            data = put(data, (*where, "weapons"), [each for each in carried if each != name])
    return data
