"""The keys that `--set` takes for a scenario or an army, and where each would be typed in it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

from game.engine.profiles import GroundProfile, Profile
from game.engine.records import added_fields, as_data, as_key
from game.engine.sides import Side
from game.engine.units import Unit
from game.formats.key_paths import without
from game.formats.overrides import SettingPath, setting_paths
from game.scenarios.armies import BATTLE_KEYS
from game.scenarios.definitions import Definitions, listed_weapons
from game.scenarios.forces import UnitEntry, UnitSpec
from game.scenarios.profiles import WEAPON_CHANGES
from game.scenarios.side_settings import SIDE_KEYS

Keys = Iterator[tuple[str, SettingPath]]
"""Of two that are alike, the later counts."""


def scenario_keys(definitions: Definitions, specs: Iterable[UnitSpec]) -> Keys:
    yield from setting_paths(as_data(definitions.rules), "rules", ("rules",))
    yield from _definition_keys(definitions)
    for spec in specs:
        yield from _unit_keys(definitions, spec, ())
    # These are spelt out before any is looked up, and are here to be suggested.
    yield from ((key, (side.value, "units")) for key, side in SIDE_KEYS.items())


def army_keys(definitions: Definitions, specs: Iterable[UnitSpec], side: Side) -> Keys:
    """With the side in front, as in `red.profiles.tank.resist`, a key is for this army alone."""
    shared = list(_definition_keys(definitions))
    if weapons := [as_data(each) for each in listed_weapons(definitions.rules).values()]:
        shared += setting_paths(weapons, "rules.weapons", ("rules", "weapons"))
    yield from shared
    yield from ((f"{side}.{key}", path) for key, path in shared)
    for spec in specs:
        yield from _unit_keys(definitions, spec, BATTLE_KEYS)


def _definition_keys(definitions: Definitions) -> Keys:
    for kind, profile in definitions.profiles.items():
        yield from _stat_keys(profile, f"profiles.{kind}", ("profiles", kind))
        yield f"profiles.{kind}.like", ("profiles", kind, "like")
    for key, ability in definitions.abilities.items():
        values = without(as_data(ability), "key")
        yield from setting_paths(values, f"abilities.{key}", ("abilities", key))


def _stat_keys(profile: Profile, key: str, path: SettingPath, is_alone: bool = True) -> Keys:
    """A weapon is `weapons.NAME`, and also just `weapon` if there can be no doubt which."""
    if not isinstance(profile, GroundProfile):
        yield from setting_paths(as_data(profile), key, path)
        return
    yield from setting_paths(as_data(profile) | {"weapon": None, "weapons": None}, key, path)
    for weapon in profile.armament:
        name, values = as_key(weapon.name), as_data(weapon)
        by_name = (*path, WEAPON_CHANGES, name)
        yield from setting_paths(values, f"{key}.weapons.{name}", by_name)
        if is_alone and len(profile.armament) == 1:
            where = (*path, "weapon") if profile.weapon else by_name
            yield from setting_paths(values, f"{key}.weapon", where)


def _unit_keys(definitions: Definitions, spec: UnitSpec, barred: Iterable[str]) -> Keys:
    unit, profiles = f"units.{spec.id}", [each.profile for each in spec.members]
    is_alone = len(profiles) == 1 or all(getattr(each, "weapon", None) for each in profiles)
    for profile in profiles:
        for key in (unit, f"{unit}.stats"):
            yield from _stat_keys(profile, key, (*spec.where, "stats"), is_alone)
    # A number of models among its stats would win over the entry's own.
    own = {each.name for each in fields(UnitEntry)} - ({"models"} & {*(spec.entry.stats or ())})
    own.update(added_fields(definitions.ruleset.unit_type, Unit))
    yield from setting_paths(dict.fromkeys(sorted(own - {"stats", *barred})), unit, spec.where)
    for index, entry in enumerate(spec.entry.members):
        kind, where = spec.members[index].kind, (*spec.where, "members", index)
        earlier = sum(each.kind == kind for each in spec.members[:index])
        by_kind = f"{unit}.members.{kind}" + (f"_{earlier + 1}" if earlier else "")
        for member in (f"{unit}.members.{index + 1}", by_kind):
            for key in (member, f"{member}.stats"):
                yield from _stat_keys(profiles[index], key, (*where, "stats"))
            for name in {"profile", "models"} - {*(entry.stats or ())}:
                yield f"{member}.{name}", (*where, name)
