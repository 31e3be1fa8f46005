"""Unit profiles: from a game's own, and a scenario's changes, to checked records."""

from functools import cache
from typing import Any

from game.engine.errors import suggest
from game.engine.profiles import Profile
from game.engine.records import as_data, as_key, evolve
from game.engine.ruleset import Ruleset
from game.formats.assets import icon_names, profiles_data
from game.formats.limits import MOST_PROBLEMS
from game.formats.overrides import overlaid
from game.formats.problem_collector import salvaged
from game.formats.problems import KeyPath, Problem


def resolve_profiles(
    ruleset: Ruleset, data: dict[str, Any], problems: list[Problem]
) -> dict[str, Profile]:
    """A profile with `like = "other"` starts as a copy of one that stands before it."""
    found: dict[str, Profile] = {}
    for key, given in data.items():
        entry = dict(given)
        where, like = ("profiles", key), as_key(str(entry.pop("like", "")))
        if entry.get("name") == "":
            del entry["name"]  # Its units are named after it, so it needs one.
        if like in found:
            base = as_data(found[like])
        elif like:
            cause = f"there is no profile {like!r} before this one; {suggest(like, found)}"
            problems.append(Problem((*where, "like"), cause))
            base = _fallbacks(ruleset)
        else:
            base = {"name": key.replace("_", " ").capitalize()}
        if profile := read_profile(ruleset, overlaid(base, entry), where, problems):
            found[key] = profile
        if len(problems) > MOST_PROBLEMS:
            break
    return found


def read_profile(
    ruleset: Ruleset, data: dict[str, Any], where: KeyPath, problems: list[Problem]
) -> Profile | None:
    profile = salvaged(ruleset.profile_type, data, where, problems, _fallbacks(ruleset))
    if profile and profile.icon not in icon_names():
        cause = f"{profile.icon!r} is not known; {suggest(profile.icon, icon_names())}"
        problems.append(Problem((*where, "icon"), cause))
        return evolve(profile, icon=Profile.icon)
    return profile


@cache
def _fallbacks(ruleset: Ruleset) -> dict[str, Any]:
    """Fallbacks for faulty values, so that the units of a faulty profile are still checked."""
    return dict(next(iter(profiles_data(ruleset).values())))
