"""`--set` on a battle. A setting is an edit of what a file says, which is then read again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from game.engine.options import Rules
from game.engine.profiles import Profile
from game.engine.records import as_key, evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.formats.assets import rules_data
from game.formats.key_paths import get
from game.formats.overrides import (
    ByName,
    EditedData,
    SettingError,
    SettingPath,
    Settings,
    overlaid,
    shared_out,
)
from game.formats.problems import Problem
from game.formats.validation import validated
from game.geometry.board import Edge
from game.rules.missions.rule_changes import edited_rules, under_new_rules
from game.scenarios.armies import army_problems
from game.scenarios.force_lists import ForceList, read_force_list
from game.scenarios.forces import UnitSpec
from game.scenarios.profile_pictures import profiles_in
from game.scenarios.profiles import WEAPON_CHANGES, lineage

_MISSION_KEYS = ("goals", "events", "tasks", "objectives", "places", "first", "map", "terrain")
_Unused = Iterator[tuple[str, str]]
"""The key of each setting that touches no unit, and why it does not."""


class Settable(NamedTuple):
    """A scenario's own forces, or an army."""

    forces: ForceList
    keys: dict[str, SettingPath]
    is_army: bool
    absent: frozenset[str] = frozenset()
    """The ids of its units that an army replaces."""


def apply_settings(
    files: Sequence[Settable], settings: Settings
) -> tuple[list[ForceList], list[str]]:
    """Make each setting in every file that has its key, with a note if it has no effect in any."""
    edited, causes, used = [], dict[str, str](), set[str]()
    for file, own in zip(files, shared_out(settings, [f.keys for f in files]), strict=True):
        edits = EditedData(file.forces.data, file.keys, own)
        edited.append(forces := _read_again(file, edits) if own else file.forces)
        present = [each for each in forces.specs if each.id not in file.absent]
        unused = dict(_unused(edits.paths, forces._replace(specs=present)))
        causes |= unused
        used |= own.keys() - unused.keys()
    return edited, [_unused_note(key, causes[key]) for key in settings if key not in used]


def rules_with(rules: Rules, settings: Settings) -> Rules:
    """The rules with settings such as `rules.turns` applied."""
    return edited_rules(rules, settings)[0] if settings else rules


def set_rules(ruleset: Ruleset, state: State, settings: Settings) -> tuple[State, list[str]]:
    """For a game in progress, whose units are no longer what any file says."""
    for key in settings:
        if as_key(key.partition(".")[0]) in ("units", "profiles", "abilities", *Side):
            cause = "a save keeps its units; only rules. keys apply"
            raise SettingError(key, [Problem((), cause)])
        if as_key(key.partition(".")[0]) in _MISSION_KEYS:
            cause = "a save keeps its mission and its map; only rules. keys apply"
            raise SettingError(key, [Problem((), cause)])
    rules, edits = edited_rules(state.rules, settings)
    changed, known = evolve(state, rules=rules), ruleset.faults(state)
    edits.refuse(Problem((), f.message) for f in ruleset.faults(changed) if f not in known)
    unused = _unused_rules(edits.paths, rules, profiles_in(state.units))
    return under_new_rules(changed, state), [_unused_note(*each) for each in unused]


def _read_again(file: Settable, edits: EditedData) -> ForceList:
    ruleset, folder = file.forces.definitions.ruleset, file.forces.definitions.folder
    problems: list[Problem] = []
    given = overlaid(rules_data(ruleset), edits.data["rules"])
    rules = validated(ruleset.rules_type, given, ("rules",), problems)
    rules = rules or file.forces.definitions.rules
    forces = read_force_list(ruleset, rules, edits.data, folder, problems)
    for each in forces.specs:
        each.to_unit(ruleset, Edge.SOUTH, problems)
    edits.refuse(problems)
    edits.refuse(army_problems(forces) if file.is_army else ())
    return forces


def _unused(paths: Mapping[str, SettingPath], forces: ForceList) -> _Unused:
    profiles = [each.profile for spec in forces.specs for each in spec.members]
    yield from _unused_rules(paths, forces.definitions.rules, profiles)
    listed = {each.key for spec in forces.specs for each in spec.abilities}
    for key, (table, name, *stat) in paths.items():
        if table == "abilities" and name not in listed:
            yield key, "none has that ability"
        elif table == "profiles" and (cause := _why_unused(str(name), stat, forces)):
            yield key, cause


def _why_unused(kind: str, stat: Sequence[Any], forces: ForceList) -> str:
    entries, is_hidden = forces.definitions.entries, []
    for spec in forces.specs:
        for index, member in enumerate(spec.members):
            if kind in (line := list(lineage(member.kind, entries))):
                nearer = [*_own_tables(spec, index), *map(entries.get, line[: line.index(kind)])]
                is_hidden.append(any(_hides(table, stat) for table in nearer))
    if not is_hidden:
        return "none has that profile, or one that is like it"
    is_unused = stat != ["like"] and all(is_hidden)
    return "each that has that profile has a value of its own" if is_unused else ""


def _own_tables(spec: UnitSpec, member: int) -> Iterable[Any]:
    entry = spec.entry
    yield entry.stats
    yield {"models": entry.models or entry.positions or entry.members or None}
    yield entry.members[member].stats if entry.members else None


def _hides(table: Any, stat: Sequence[Any]) -> bool:
    """Whether a table that is nearer to the unit has its own value."""
    if stat[0] in ("weapon", WEAPON_CHANGES) and get(table, ("weapons",)) is not None:
        return True
    return get(table, tuple(stat)) is not None


def _unused_rules(
    paths: Mapping[str, SettingPath], rules: Rules, profiles: Sequence[Profile]
) -> _Unused:
    """A weapon is for the profiles that list it, and a reaction for the units that it lists."""
    for key, path in paths.items():
        match path:
            case ("rules", str(table), ByName(name), stat) if stat not in ("name", "units"):
                entry = {as_key(each.name): each for each in getattr(rules, table)}.get(name)
                is_carried = any(name in getattr(each, table, [name]) for each in profiles)
                if not is_carried or getattr(entry, "units", None) == ():
                    yield key, f"none has {name!r}"


def _unused_note(key: str, cause: str) -> str:
    return f"{key} touches no unit in this battle: {cause}"
