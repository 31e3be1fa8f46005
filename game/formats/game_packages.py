"""The games that other installed packages add, and the folders that hold their files."""

import re
import sys
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple, get_args, get_type_hints

from game.engine.errors import InvalidInputError
from game.engine.ruleset import Ruleset

ENTRY_POINTS = "snapfire.rulesets"
RULES_FILE, PROFILES_FILE = "rules.toml", "profiles.toml"
_REQUIRED = ("name", "title", "state_type", "profile_type", "unit_type")


class GamePackages(NamedTuple):
    rulesets: dict[str, Ruleset]
    problems: dict[str, str]
    """By name, why a game cannot be used. A broken package spoils only its own game."""


@cache
def game_packages() -> GamePackages:
    found = GamePackages({}, {})
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        game = f"the game {entry.name!r} ({entry.value})"
        try:
            ruleset = _checked(entry.load())
        except InvalidInputError as error:
            found.problems[entry.name] = f"{game} {error}"
        except Exception as error:
            found.problems[entry.name] = f"{game} cannot be loaded: {type(error).__name__}: {error}"
        else:
            found.rulesets.setdefault(ruleset.name, ruleset)
    return found


def package_folder(ruleset: Ruleset) -> Path:
    """Such a game keeps its files beside the module that defines its rule set's class."""
    return Path(sys.modules[ruleset.__module__].__file__ or "").parent


def is_package_file(path: Path) -> bool:
    """Whether a TOML file is part of a game's package, and so is no map, scenario or doctrine."""
    if path.name in (RULES_FILE, PROFILES_FILE):
        return any(path.parent.glob("*.py"))
    return path.name == "pyproject.toml"


def _checked(ruleset: object) -> Ruleset:
    if not isinstance(ruleset, Ruleset):
        raise InvalidInputError("must be an instance of a subclass of Ruleset")
    if missing := [name for name in _REQUIRED if not hasattr(ruleset, name)]:
        raise InvalidInputError(f"does not set {', '.join(missing)}")
    if not re.fullmatch("[a-z0-9-]+", ruleset.name):
        raise InvalidInputError("needs a name of lower-case letters, digits and hyphens")
    if ruleset.setting not in ("ground", "space"):
        raise InvalidInputError('needs a setting of "ground" or "space"')
    # A save holds only the fields of the types that are declared.
    for owner, field, setting in (
        (ruleset.state_type, "rules", "rules_type"),
        (ruleset.state_type, "units", "unit_type"),
        (ruleset.unit_type, "profile", "profile_type"),
    ):
        kind, declared = getattr(ruleset, setting), get_type_hints(owner)[field]
        if kind not in (declared, *get_args(declared)):
            raise InvalidInputError(
                f"must narrow {owner.__name__}.{field} to the class that it gives as {setting}, "
                f"which is {kind.__name__}; change one or the other"
            )
    return ruleset
