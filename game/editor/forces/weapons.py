"""A profile's weapons (A3), in a game whose profiles hold their own."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from game.editor.forces.glossary import glossary_of
from game.editor.forces.profiles import Overrides, defaults_of, profile_name
from game.editor.forces.typed_data import table_at, tables_at
from game.editor.naming import unique_name
from game.editor.schema import FieldType, fields_of
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, data_of, put
from game.formats.problems import KeyPath
from game.scenarios.definitions import Definitions


def weapon_type(ruleset: Ruleset) -> type | None:
    """The record of a weapon, if this game's profiles hold any."""
    spec = fields_of(ruleset.profile_type).get("weapons")
    return spec.inner if spec and spec.value_type is FieldType.RECORDS else None


class Armament:
    """The weapons of a profile as a list, whether its file has `weapon`, `weapons` or neither."""

    def __init__(self, kind: type, overrides: Overrides) -> None:
        self._overrides, self._defaults = overrides, defaults_of(kind)

    def weapons(self, data: Data) -> list[Data]:
        """Each with all of its keys."""
        return [self._defaults | each for each in _listed(self._overrides.values(data))]

    def inherited(self, name: Any) -> Data | None:
        """The weapon of that name that it would have had, if any."""
        listed = _listed(self._overrides.inherited)
        return next((self._defaults | each for each in listed if each.get("name") == name), None)

    def is_changed(self, data: Data) -> bool:
        return bool({"weapon", "weapons"} & self._overrides.own(data).keys())

    def where(self, data: Data, index: int) -> KeyPath:
        """Where the faults of a weapon are reported."""
        is_list = "weapons" in self._overrides.values(data)
        return (*self._overrides.where, *(("weapons", index) if is_list else ("weapon",)))

    def with_value(self, index: int, key: str, data: Data, value: Any) -> Data:
        weapons = self.weapons(data)
        weapons[index] = weapons[index] | {key: value}
        return self.with_weapons(data, weapons)

    def with_added(self, data: Data, weapon: Data) -> Data:
        weapons = self.weapons(data)
        name = unique_name(weapon["name"], (str(each.get("name")) for each in weapons))
        return self.with_weapons(data, [*weapons, self._defaults | weapon | {"name": name}])

    def without(self, data: Data, index: int) -> Data:
        weapons = self.weapons(data)
        return self.with_weapons(data, weapons[:index] + weapons[index + 1 :])

    def with_weapons(self, data: Data, weapons: list[Data]) -> Data:
        """A single `weapon` lists only what differs from the inherited one, as its file may."""
        overrides, own = self._overrides, self._overrides.own(data)
        inherited = [self._defaults | each for each in _listed(overrides.inherited)]
        if weapons == inherited and overrides.source:
            return overrides.reset(data, "weapon", "weapons")
        if len(weapons) == 1 and "weapon" in overrides.values(data) and "weapons" not in own:
            base = self._defaults | table_at(overrides.inherited, "weapon")
            entry = _differing(weapons[0], base, table_at(own, "weapon"))
            return put(data, (*overrides.where, "weapon"), entry)
        written = {str(each.get("name")): each for each in _listed(own)}
        listed = [
            _differing(w, self._defaults, written.get(str(w.get("name")), {})) for w in weapons
        ]
        return overrides.reset(put(data, (*overrides.where, "weapons"), listed), "weapon")


def known_weapons(kind: type, definitions: Definitions) -> list[tuple[str, Data]]:
    """Each different weapon that a profile carries, and the game's spare ones, by title.

    Those that share a name are told apart by the first profile that carries each.
    """
    found: list[tuple[str, Data]] = []
    for carrier, weapon in _offered(definitions):
        full = defaults_of(kind) | weapon
        if all(full != other for _, other in found):
            found.append((carrier, full))
    names = Counter(weapon["name"] for _, weapon in found)
    titled = (
        (weapon["name"] + f" ({carrier})" * (names[weapon["name"]] > 1), weapon)
        for carrier, weapon in found
    )
    return sorted(titled, key=lambda each: str(each[1]["name"]).casefold())


def _offered(definitions: Definitions) -> Iterator[tuple[str, Data]]:
    glossary = glossary_of(definitions.ruleset)
    for key, profile in definitions.profiles.items():
        yield from ((profile_name(definitions, key), data_of(each)) for each in profile.armament)
    for start in glossary.starts.values():
        yield from ((start.name, each) for each in _listed(start.keys))
    yield from ((definitions.ruleset.title, each) for each in glossary.weapons)


def _listed(values: Data) -> list[Data]:
    return [one] if (one := table_at(values, "weapon")) else tables_at(values, "weapons")


def _differing(weapon: Data, base: Data, written: Data) -> Data:
    """What was written stays as it is, even where it only repeats the base."""
    kept = {key: weapon[key] for key in ("name", *written) if key in weapon} | weapon
    return {k: v for k, v in kept.items() if v != base.get(k) or written.get(k) == v}
