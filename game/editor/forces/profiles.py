"""Making, changing and deleting profiles. A file holds only what one does not inherit."""

from typing import Any, NamedTuple

from game.editor.forces.typed_data import all_units, keys_in, table_at, tables_at
from game.editor.naming import new_key
from game.editor.preview import stock_profiles
from game.editor.schema import fields_of
from game.engine.profiles import Profile
from game.engine.records import as_key
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, data_of, drop, plain, put, without
from game.formats.problems import KeyPath
from game.scenarios.definitions import Definitions
from game.scenarios.profiles import changed, lineage, title_of


class Overrides(NamedTuple):
    """A table that changes what it inherits: a profile's own, or a unit's or a member's `stats`."""

    where: KeyPath
    inherited: Data
    source: str = ""
    """The name of what it inherits from."""

    @classmethod
    def of_profile(cls, definitions: Definitions, key: str) -> "Overrides":
        stock = plain(stock_profiles(definitions.ruleset).get(key, {}))
        parent = definitions.profiles.get(parent_of(definitions, key))
        base = data_of(parent) if parent else defaults_of(definitions.ruleset.profile_type)
        source = "the game's own" if stock else parent.name if parent else ""
        return cls(("profiles", key), changed(base, without(stock, "like")), source)

    @classmethod
    def of_stats(cls, where: KeyPath, profile: Profile) -> "Overrides":
        return cls(where, data_of(profile), profile.name)

    def own(self, data: Data) -> Data:
        return table_at(data, *self.where)

    def values(self, data: Data) -> Data:
        return changed(self.inherited, self.own(data))

    def with_value(self, key: str, data: Data, value: Any) -> Data:
        return put(data, (*self.where, key), None if value == self.inherited.get(key) else value)

    def reset(self, data: Data, *keys: str) -> Data:
        for key in keys:
            data = drop(data, (*self.where, key))
        return data


def defaults_of(kind: type) -> Data:
    return {key: each.default for key, each in fields_of(kind).items() if each.default is not None}


def is_stock(ruleset: Ruleset, key: str) -> bool:
    return key in stock_profiles(ruleset)


def parent_of(definitions: Definitions, key: str) -> str:
    return as_key(str(definitions.entries.get(key, {}).get("like", "")))


def profile_name(definitions: Definitions, key: str) -> str:
    """Its own name, and never that of the profile which it is like."""
    return str(definitions.entries.get(key, {}).get("name") or title_of(key))


def possible_parents(definitions: Definitions, key: str) -> list[str]:
    """All but those that would make a cycle."""
    return [each for each in definitions.profiles if key not in lineage(each, definitions.entries)]


def with_new_profile(
    data: Data, definitions: Definitions, name: str, keys: Data
) -> tuple[Data, str]:
    """Returns its key too, which stays the same whatever it is called later."""
    key = new_key(name, definitions.profiles, "profile")
    return put(data, ("profiles", key), {"name": name} | without(keys, "name")), key


def units_with(data: Data, key: str) -> list[KeyPath]:
    """Where the units are that have a model of this profile."""
    return [
        where
        for where, entry in all_units(data)
        if any(
            key in keys_in(each.get("profile")) for each in (entry, *tables_at(entry, "members"))
        )
    ]


def without_profile(data: Data, definitions: Definitions, key: str) -> Data:
    """Those that are like it take over its changes, so that they keep their values."""
    gone = without(table_at(data, "profiles", key), "name")
    for other, entry in table_at(data, "profiles").items():
        if other != key and parent_of(definitions, other) == key:
            data = put(data, ("profiles", other), changed(gone, without(entry, "like")))
    return put(data, ("profiles",), without(table_at(data, "profiles"), key) or None)
