"""The games: one in each folder here, and any that other installed packages add.

A game's folder has its `rules/`, its `bot/` and its `display.py`, and names its `RULESET`.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from game.engine.errors import InvalidInputError, suggest
from game.engine.ruleset import Ruleset
from game.formats.assets import check_data_files
from game.formats.game_packages import game_packages


def rulesets() -> dict[str, Ruleset]:
    """By name, with Snapfire's own games first."""
    return _load_games()[0]


def broken_games() -> dict[str, str]:
    """By name, why each game that is installed but left out cannot be used."""
    return _load_games()[1]


def ruleset_named(name: str) -> Ruleset:
    if name in rulesets():
        return rulesets()[name]
    unknown = f"there is no rule set {name!r} installed; {suggest(name, rulesets())}"
    raise InvalidInputError(broken_games().get(name, unknown))


@cache
def _load_games() -> tuple[dict[str, Ruleset], dict[str, str]]:
    folders = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    games = {folder.RULESET.name: folder.RULESET for folder in folders}
    problems = dict(game_packages().problems)
    for name, ruleset in game_packages().rulesets.items():
        try:
            if name in games:
                raise InvalidInputError("one of Snapfire's own games has its name")
            check_data_files(ruleset)
        except InvalidInputError as error:
            problems[name] = f"the game {name!r} ({ruleset.__module__}) cannot be used: {error}"
        else:
            games[name] = ruleset
    return games, problems
