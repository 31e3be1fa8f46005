"""`--set` on a scenario. A setting is an edit of what its file says, which is then read again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from game.engine.options import Rules
from game.engine.profiles import Profile
from game.engine.records import added_fields, as_data, as_key, evolve
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.formats.assets import profiles_data, rules_data
from game.formats.key_paths import get
from game.formats.overrides import (
    ByName,
    EditedData,
    SettingError,
    SettingPath,
    Settings,
    overlaid,
    setting_paths,
)
from game.formats.problems import Problem
from game.formats.validation import validated
from game.scenarios.forces import UnitEntry, UnitSpec, read_units
from game.scenarios.profiles import resolve_profiles


def apply_settings(ruleset: Ruleset, edits: EditedData) -> tuple[Rules, list[UnitSpec], list[str]]:
    """Read an edited file's rules and units, with a note on each setting that has no effect."""
    data, problems = edits.data, list[Problem]()
    given = overlaid(rules_data(ruleset), data["rules"])
    rules = validated(ruleset.rules_type, given, ("rules",), problems)
    kinds = overlaid(profiles_data(ruleset), data["profiles"])
    profiles = resolve_profiles(ruleset, kinds, problems)
    specs = read_units(ruleset, data, profiles, problems)
    for each in specs:
        each.to_unit(ruleset, problems)
    edits.refuse(problems)
    assert rules
    notes = [
        *_unused_profile_notes(edits.paths, kinds, specs),
        *_unused_rule_notes(edits.paths, rules, [each.profile for each in specs]),
    ]
    return rules, specs, notes


def rules_with(rules: Rules, settings: Settings) -> Rules:
    """The rules with settings such as `rules.turns` applied."""
    return _edited_rules(rules, settings)[0] if settings else rules


def set_rules(ruleset: Ruleset, state: State, settings: Settings) -> tuple[State, list[str]]:
    """For a game in progress, whose units are no longer what any file says."""
    for key in settings:
        if as_key(key.partition(".")[0]) in ("units", "profiles"):
            cause = "a save keeps its units; only rules. keys apply"
            raise SettingError(key, [Problem((), cause)])
    rules, edits = _edited_rules(state.rules, settings)
    changed, known = evolve(state, rules=rules), ruleset.faults(state)
    edits.refuse(Problem((), f.message) for f in ruleset.faults(changed) if f not in known)
    profiles = [unit.profile for unit in state.units]
    return changed, list(_unused_rule_notes(edits.paths, rules, profiles))


def settable_keys(
    ruleset: Ruleset, rules: Rules, profiles: Mapping[str, Profile], specs: list[UnitSpec]
) -> Iterator[tuple[str, SettingPath]]:
    """Each key that can be set, and where in the file it would be typed."""
    yield from setting_paths(as_data(rules), "rules", ("rules",))
    for kind, profile in profiles.items():
        values = as_data(profile) | {"like": ""}
        yield from setting_paths(values, f"profiles.{kind}", ("profiles", kind))
    keys = {each.name for each in fields(UnitEntry)} - {"stats"}
    keys.update(added_fields(ruleset.unit_type, Unit))
    for each in specs:
        unit, stats = f"units.{each.id}", (*each.where, "stats")
        yield from setting_paths(as_data(each.profile), unit, stats)
        yield from setting_paths(as_data(each.profile), f"{unit}.stats", stats)
        # A number of models among its stats would win over the entry's own.
        own = keys - ({"models"} & {*(each.entry.stats or ())})
        yield from setting_paths(dict.fromkeys(sorted(own)), unit, each.where)


def _edited_rules(rules: Rules, settings: Settings) -> tuple[Rules, EditedData]:
    data, problems = as_data(rules), list[Problem]()
    edits = EditedData({"rules": data}, dict(setting_paths(data, "rules", ("rules",))), settings)
    edited = validated(type(rules), edits.data["rules"], ("rules",), problems)
    edits.refuse(problems)
    assert edited
    return edited, edits


def _unused_profile_notes(
    paths: Mapping[str, SettingPath], kinds: Mapping[str, Any], specs: Sequence[UnitSpec]
) -> Iterator[str]:
    for key, (table, kind, *stat) in paths.items():
        if table != "profiles":
            continue
        users = [each for each in specs if kind in _lineage(each.kind, kinds)]
        if not users:
            yield _unused_note(key, "none has that profile, or one that is like it")
        elif stat != ["like"] and all(_overrides(each, kind, stat, kinds) for each in users):
            yield _unused_note(key, "each that has that profile has a value of its own")


def _lineage(kind: str, kinds: Mapping[str, Any]) -> list[str]:
    """A profile, the one that it is like, and so on."""
    like = as_key(str(kinds[kind].get("like", "")))
    return [kind, *(_lineage(like, kinds) if like else ())]


def _overrides(unit: UnitSpec, kind: object, stat: Sequence[Any], kinds: Mapping[str, Any]) -> bool:
    if stat == ["models"] and (unit.entry.models or unit.entry.positions):
        return True
    lineage = _lineage(unit.kind, kinds)
    nearer = (kinds[each] for each in lineage[: lineage.index(str(kind))])
    return any(get(table, tuple(stat)) is not None for table in (unit.entry.stats, *nearer))


def _unused_rule_notes(
    paths: Mapping[str, SettingPath], rules: Rules, profiles: Sequence[Profile]
) -> Iterator[str]:
    """A weapon is for the profiles that list it, and a reaction for the units that it lists."""
    for key, path in paths.items():
        match path:
            case ("rules", str(table), ByName(name), stat) if stat not in ("name", "units"):
                entry = {as_key(each.name): each for each in getattr(rules, table)}.get(name)
                is_carried = any(name in getattr(each, table, [name]) for each in profiles)
                if not is_carried or getattr(entry, "units", None) == ():
                    yield _unused_note(key, f"none has {name!r}")


def _unused_note(key: str, cause: str) -> str:
    return f"{key} touches no unit in this battle: {cause}"
