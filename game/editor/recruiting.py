"""Copying an army's units into a scenario, with the profiles, abilities and weapons they need.

The scenario may use any of their keys for something else, and then the copy gets a new key.
"""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from game.editor.forces.typed_data import keys_in, table_at, tables_at
from game.editor.naming import names_in, unique_name
from game.editor.preview import DraftPreview, stock_profiles
from game.engine.profiles import Profile
from game.engine.records import adapter, as_key, evolve
from game.engine.sides import Side
from game.formats.key_paths import Data, append, data_of, get, plain, put, without
from game.formats.paths import path_from
from game.scenarios.armies import Army
from game.scenarios.definitions import listed_weapons
from game.scenarios.forces import UnitSpec
from game.scenarios.profiles import lineage

T = TypeVar("T")

_ARMAMENT = "weapon", "weapons"


def with_units_of(preview: DraftPreview, side: Side, army: Army, specs: Iterable[UnitSpec]) -> Data:
    """Each is added for its player to deploy, and plays just as it does in the army."""
    copier, unwritten = _Copier(preview, army), [unit.name for unit in preview.units.values()]
    for spec in specs:
        entry = copier.unit(get(army.forces.data, spec.where))
        name = unique_name(spec.name, [*names_in(copier.data), *unwritten])
        copier.data, _ = append(copier.data, (side.value, "units"), {"name": name} | entry)
    return copier.data


class _Copier:
    def __init__(self, preview: DraftPreview, army: Army) -> None:
        assert preview.definitions
        self.data = preview.data
        self._theirs, self._ours = army.forces.definitions, preview.definitions
        self._profiles = {k: evolve(p, picture="") for k, p in self._ours.profiles.items()}
        self._abilities = {k: evolve(a, key="") for k, a in self._ours.abilities.items()}
        self._weapons = {k: evolve(w, name="") for k, w in listed_weapons(self._ours.rules).items()}

    def unit(self, entry: Data) -> Data:
        """Or a member of one."""
        entry = without(entry, "name", "id")
        if "profile" in entry:
            entry["profile"] = self._profile(as_key(entry["profile"]))
        if "stats" in entry:
            entry["stats"] = self._stats(entry["stats"])
        if "members" in entry:
            entry["members"] = [*map(self.unit, tables_at(entry, "members"))]
        return entry

    def _profile(self, key: str) -> str:
        theirs = self._theirs.profiles[key]
        profile = adapter(type(theirs)).validate_python(self._stats(data_of(theirs)))
        new, is_new = _key_for(key, evolve(profile, picture=""), self._profiles)
        if is_new:
            self.data = put(self.data, ("profiles", new), self._written(key, profile))
        return new

    def _written(self, key: str, profile: Profile) -> Data:
        """As its differences from the game's profile that it descends from, if that can be."""
        stock, brief = stock_profiles(self._ours.ruleset), _brief(profile)
        like = next((each for each in lineage(key, self._theirs.entries) if each in stock), "")
        full, base = data_of(profile), data_of(self._ours.profiles[like]) if like else {}
        if not like or without(base, *_ARMAMENT).keys() - full.keys():
            return brief
        changes = {k: brief.get(k, value) for k, value in full.items() if value != base.get(k)}
        if "weapon" in changes:  # It would be laid over the inherited one.
            changes["weapon"] = _differences(
                full["weapon"], brief["weapon"], base.get("weapon", {})
            )
        return {"like": like, "name": profile.name} | changes

    def _stats(self, table: Data) -> Data:
        """A profile's or a weapon's keys, naming things as the scenario does."""
        table = dict(table)
        if "abilities" in table:
            table["abilities"] = [*map(self._ability, keys_in(table["abilities"]))]
        if table.get("picture"):
            table["picture"] = str(path_from(self._theirs.folder, table["picture"]).absolute())
        if weapon := table_at(table, "weapon"):
            table["weapon"] = self._stats(weapon)
        if self._weapons and "weapons" in table:
            table["weapons"] = [*map(self._ship_weapon, keys_in(table["weapons"]))]
        elif "weapons" in table:
            table["weapons"] = [*map(self._stats, tables_at(table, "weapons"))]
        return table

    def _ability(self, key: str) -> str:
        ability = evolve(self._theirs.abilities[key], key="")
        new, is_new = _key_for(key, ability, self._abilities)
        if is_new:
            self.data = put(self.data, ("abilities", new), without(_brief(ability), "key"))
        return new

    def _ship_weapon(self, name: str) -> str:
        theirs = listed_weapons(self._theirs.rules)[name]
        weapon = adapter(type(theirs)).validate_python(self._stats(data_of(theirs)))
        new, is_new = _key_for(name, evolve(weapon, name=""), self._weapons)
        if is_new:
            self.data, _ = append(self.data, ("rules", "weapons"), _brief(weapon) | {"name": new})
        return new


def _key_for(key: str, value: T, known: dict[str, T]) -> tuple[str, bool]:
    """The first of `key`, `key_2` and so on that means this value or is free, and if it was."""
    keys = (f"{key}_{number}" if number > 1 else key for number in count(1))
    found = next(each for each in keys if known.get(each, value) == value)
    is_new, known[found] = found not in known, value
    return found, is_new


def _brief(record: Any) -> Data:
    """Without the keys that have their default values."""
    return dict(
        plain(adapter(type(record)).dump_python(record, mode="json", exclude_defaults=True))
    )


def _differences(full: Data, brief: Data, base: Mapping[str, Any]) -> Data:
    return {
        key: value for key, value in full.items() if key in brief or value != base.get(key, value)
    }
