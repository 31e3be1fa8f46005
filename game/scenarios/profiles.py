"""Unit profiles: from a game's own, and a file's changes, to checked records."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from game.engine.errors import suggest
from game.engine.profiles import Profile
from game.engine.records import as_data, as_key, evolve
from game.engine.ruleset import Ruleset
from game.formats.assets import icon_names, profiles_data
from game.formats.key_paths import Data, get, without
from game.formats.limits import MOST_PROBLEMS
from game.formats.overrides import overlaid
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem

WEAPON_CHANGES = "weapons by name"
"""Where `--set` puts changes to single weapons of a list, which may be inherited.

No file can have this key, since the spaces in its keys are read as underscores.
"""

_MOST_SHOWN = 8  # Of the profiles in a cycle.
_stock = cache(profiles_data)


def title_of(key: str) -> str:
    """
    >>> title_of("crack_shots")
    'Crack shots'
    """
    return key.replace("_", " ").capitalize()


def changed(profile: Data, changes: Data) -> Data:
    """A profile's data with some keys changed. `weapon` and `weapons` replace each other (A3).

    >>> changed({"weapon": {"name": "Rifle", "shots": 1}}, {"weapon": {"shots": 2}})
    {'weapon': {'name': 'Rifle', 'shots': 2}}
    >>> changed({"weapon": {"name": "Rifle"}}, {"weapons": []})
    {'weapons': []}
    """
    if "weapons" in changes:
        profile = without(profile, "weapon", "weapons")
    elif "weapon" in changes:
        profile = without(profile, "weapons")
    return dict(overlaid(profile, changes))


def with_stock_profiles(ruleset: Ruleset, own: Mapping[str, Data]) -> dict[str, Data]:
    """The data of a game's profiles, with a file's changes to them, and then the file's own."""
    stock = _stock(ruleset)
    return stock | {key: changed(stock.get(key, {}), entry) for key, entry in own.items()}


def own_names(ruleset: Ruleset, own: Mapping[str, Data]) -> dict[str, Data]:
    """A file's profiles. A new one with no name is called by its key, and inherits no `about`."""
    unnamed = (key for key in own if key not in _stock(ruleset) and not own[key].get("name"))
    return {**own, **{key: {"about": ""} | own[key] | {"name": title_of(key)} for key in unnamed}}


def lineage(key: str, data: Mapping[str, Data]) -> Iterator[str]:
    """A profile, the one that it is like, and so on, until one is unknown or comes again."""
    seen = set[str]()
    while key in data and key not in seen:
        yield key
        seen.add(key)
        if not (key := _like(data[key])):
            return


def resolve_profiles(
    ruleset: Ruleset, data: Mapping[str, Data], problems: list[Problem]
) -> dict[str, Profile]:
    """A profile with `like = "other"` starts as a copy of that one, wherever it stands."""
    found: dict[str, Profile] = {}
    for wanted in data:
        unread = [] if wanted in found else [k for k in lineage(wanted, data) if k not in found]
        for key in reversed(unread):
            if len(problems) > MOST_PROBLEMS:
                return found
            entry, like = without(data[key], "like"), _like(data[key])
            if entry.get("name") == "":
                del entry["name"]  # Its units are named after it, so it needs one.
            if not like:
                base = {"name": title_of(key)}
            elif like in found:
                base = as_data(found[like])
            else:
                problems.append(_like_problem(ruleset, key, data))
                base = _fallbacks(ruleset)
            found[key] = read_profile(ruleset, changed(base, entry), ("profiles", key), problems)
    return {key: found[key] for key in data}


def read_profile(ruleset: Ruleset, data: Data, where: KeyPath, problems: list[Problem]) -> Profile:
    """Something stands in for whatever is faulty, so that its units are still checked."""
    kind, fallbacks = ruleset.profile_type, _fallbacks(ruleset)
    profile = salvaged(kind, _with_weapon_changes(data), where, problems, fallbacks)
    profile = profile or salvaged(kind, fallbacks, where, [])
    assert profile
    if profile.icon not in icon_names():
        cause = f"{profile.icon!r} is not known; {suggest(profile.icon, icon_names())}"
        problems.append(Problem((*where, "icon"), cause))
        return evolve(profile, icon=Profile.icon)
    return profile


def _like(entry: Data) -> str:
    return as_key(str(entry.get("like", "")))


def _like_problem(ruleset: Ruleset, key: str, data: Mapping[str, Data]) -> Problem:
    if (like := _like(data[key])) not in data:
        cause = f"there is no profile {like!r}; {suggest(like, data.keys() - {key})}"
        return Problem(("profiles", key, "like"), cause)
    # The game's own profiles may be part of the cycle, but only the file's have a line.
    stock = _stock(ruleset)
    first = next(k for k in lineage(like, data) if _like(data[k]) != _like(stock.get(k, {})))
    cycle = list(lineage(first, data))
    shown = [*cycle[1:_MOST_SHOWN], *["..."] * (len(cycle) > _MOST_SHOWN), first]
    cause = f"makes a cycle: {first} is like {', which is like '.join(shown)}"
    return Problem(("profiles", first, "like"), f"{cause}; one of them must do without `like`")


def _with_weapon_changes(data: Data) -> Data:
    if not (changes := data.get(WEAPON_CHANGES)):
        return data

    def amended(weapon: Any) -> Any:
        return overlaid(weapon, changes.get(as_key(str(get(weapon, ("name",)))), {}))

    data = without(data, WEAPON_CHANGES)
    if isinstance(data.get("weapons"), list):
        return data | {"weapons": [amended(each) for each in data["weapons"]]}
    return data | {"weapon": amended(data["weapon"])} if data.get("weapon") else data


@cache
def _fallbacks(ruleset: Ruleset) -> Data:
    key, first = next(each for each in _stock(ruleset).items() if not _like(each[1]))
    return {"name": title_of(key), **first}
