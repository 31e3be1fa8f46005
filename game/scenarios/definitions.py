"""What a file's units are made of: the profiles, abilities and ships' weapons that they can name.

Each scenario and each army has its own, so that two files can use one key differently.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from game.engine.abilities import Ability
from game.engine.errors import InvalidInputError
from game.engine.options import Rules
from game.engine.profiles import Profile
from game.engine.records import as_data
from game.engine.ruleset import Ruleset
from game.formats.key_paths import Data, get
from game.formats.limits import MOST_PROBLEMS
from game.formats.paths import path_from
from game.formats.problems import KeyPath, Problem
from game.scenarios.abilities import read_abilities, unknown_abilities
from game.scenarios.profiles import changed, read_profile, resolve_profiles, with_stock_profiles


@dataclass(frozen=True)
class Definitions:
    ruleset: Ruleset
    rules: Rules
    profiles: dict[str, Profile]
    """The game's own, as the file changes them, and then the file's."""
    abilities: dict[str, Ability]
    entries: dict[str, Data]
    """What was written for each profile, without what it inherits."""
    folder: Path
    """The file's, from which its pictures are found."""

    def with_stats(
        self, profile: Profile, stats: Data | None, where: KeyPath, problems: list[Problem]
    ) -> Profile:
        """A profile as the `stats` of a unit or a member change it."""
        if not stats:
            return profile
        problems += unknown_abilities(stats, where, self.abilities)
        data = changed(as_data(profile), _with_picture_path(stats, self.folder))
        return read_profile(self.ruleset, data, where, problems)


def read_definitions(
    ruleset: Ruleset, rules: Rules, file: Data, folder: Path, problems: list[Problem]
) -> Definitions:
    """From the `profiles`, `abilities` and `rules.weapons` of a file's data."""
    own = file.get("profiles") or {}
    entries = with_stock_profiles(ruleset, {k: _with_picture_path(own[k], folder) for k in own})
    abilities = read_abilities(file.get("abilities") or {}, problems)
    profiles = resolve_profiles(ruleset, entries, problems)
    listers = [(("profiles", key), entry) for key, entry in entries.items()]
    unknown = (
        problem
        for where, entry in (*listers, (("rules",), get(file, ("rules",))))
        for problem in unknown_abilities(entry, where, abilities)
    )
    problems += islice(unknown, MOST_PROBLEMS + 1)
    return Definitions(ruleset, rules, profiles, abilities, entries, folder)


def abilities_of(
    profiles: Iterable[Profile], rules: Rules, known: Mapping[str, Ability]
) -> tuple[Ability, ...]:
    return tuple(known[key] for key in abilities_listed_by(profiles, rules) if key in known)


def abilities_listed_by(profiles: Iterable[Profile], rules: Rules) -> list[str]:
    """The keys that these profiles and their weapons list."""
    owners = (owner for each in profiles for owner in (each, *weapons_of(each, rules)))
    return [*dict.fromkeys(key for owner in owners for key in getattr(owner, "abilities", ()))]


def listed_weapons(rules: Rules) -> dict[str, Any]:
    """By name, in a game that keeps its weapons in its rules, for profiles to name."""
    return {each.name: each for each in getattr(rules, "weapons", ())}


def weapons_of(profile: Profile, rules: Rules) -> tuple[Any, ...]:
    """Those that it holds itself, or else those of the rules that it names."""
    if not (listed := listed_weapons(rules)):
        return profile.armament
    return tuple(listed[name] for name in getattr(profile, "weapons", ()) if name in listed)


def _with_picture_path(entry: Data, folder: Path) -> Data:
    if not (isinstance(name := entry.get("picture"), str) and name):
        return entry
    try:
        path = path_from(folder, name)
    except InvalidInputError:  # It is on another machine, and so is missing from here.
        path = folder / name.replace("\\", "/").rpartition("/")[2]
    return entry | {"picture": str(path.absolute())}
