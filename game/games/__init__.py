"""The games. Each is a folder here, or another package's entry point, that has a `RULESET`."""

from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pkgutil import iter_modules
from typing import Any

from game.engine.errors import InvalidInputError, suggest
from game.engine.ruleset import Ruleset

ENTRY_POINTS = "snapfire.rulesets"


@cache
def rulesets() -> dict[str, Ruleset[Any, Any]]:
    folders = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    found = [folder.RULESET for folder in folders if hasattr(folder, "RULESET")]
    found += [entry.load() for entry in entry_points(group=ENTRY_POINTS)]
    return {each.name: each for each in found}


def ruleset_named(name: str) -> Ruleset[Any, Any]:
    if name not in rulesets():
        raise InvalidInputError(
            f"there is no rule set {name!r} installed; {suggest(name, rulesets())}"
        )
    return rulesets()[name]
