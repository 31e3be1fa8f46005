"""Abilities in files (A11): reading their definitions, and checking the keys that list them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields

from game.engine.abilities import Ability
from game.engine.errors import suggest
from game.engine.records import as_key
from game.engine.state import State
from game.formats.assets import abilities_data
from game.formats.key_paths import Data, get, without
from game.formats.limits import MOST_PROBLEMS
from game.formats.overrides import overlaid
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem, unknown_key
from game.rules.conditions.checks import condition_faults
from game.scenarios.profiles import WEAPON_CHANGES, title_of

ABILITY_KEYS = tuple(each.name for each in fields(Ability) if each.name != "key")
"""Those of an `[abilities.KEY]` table."""


def read_abilities(own: Mapping[str, Data], problems: list[Problem]) -> dict[str, Ability]:
    """The bundled abilities, with a file's changes to them, and then the file's own."""
    found = {}
    for key, entry in overlaid(abilities_data(), dict(own)).items():
        if len(problems) > MOST_PROBLEMS:
            break
        where = ("abilities", key)
        if "key" in entry:
            problems.append(unknown_key((*where, "key"), ABILITY_KEYS))
        data = without(entry, "key") | {"key": key, "name": entry.get("name") or title_of(key)}
        fallbacks = {"name": key, "modify": {}}
        if ability := salvaged(Ability, data, where, problems, fallbacks):
            found[key] = ability
            problems += condition_problems(ability) if key in own else ()
    return found


def condition_problems(
    ability: Ability, state: State | None = None, profiles: Collection[str] = ()
) -> Iterator[Problem]:
    """With a scenario's state, what it names must be in that battle or among `profiles`."""
    for fault in condition_faults(ability, state, profiles):
        yield Problem(("abilities", ability.key, "when"), fault)


def unknown_abilities(entry: object, where: KeyPath, known: Collection[str]) -> Iterator[Problem]:
    """The keys that a profile's or a weapon's entry lists, and that no ability has."""
    weapons = get(entry, ("weapons",))
    owners: list[KeyPath] = [(), ("weapon",)]
    owners += [("weapons", i) for i in range(len(weapons) if isinstance(weapons, list) else 0)]
    owners += [(WEAPON_CHANGES, name) for name in get(entry, (WEAPON_CHANGES,), ())]
    for owner in owners[:MOST_PROBLEMS]:
        listed = get(entry, (*owner, "abilities"), [])
        for key in listed[:MOST_PROBLEMS] if isinstance(listed, list) else [listed]:
            if isinstance(key, str) and as_key(key) not in known:
                cause = f"there is no ability {key!r}; {suggest(as_key(key), known)}"
                yield Problem((*where, *owner, "abilities"), cause)
