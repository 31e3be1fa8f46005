"""What scenarios are bundled, found without the work of setting each one up."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from game.engine.errors import SnapfireError
from game.formats.documents import Document
from game.formats.folders import SCENARIOS
from game.formats.game_packages import game_packages, package_folder
from game.formats.library import bundled_folders, toml_files
from game.games import rulesets


@cache
def bundled_of_kind(kind: str) -> dict[str, tuple[Path, ...]]:
    """The battles, the tutorials or the drills, by the name of their game.

    A file that cannot be read is left out. `catalogue` says what is wrong with it.
    """
    found: dict[str, tuple[Path, ...]] = {}
    for path in (p for folder in bundled_folders(SCENARIOS) for p in toml_files(folder).values()):
        with suppress(SnapfireError):
            data = Document.read(path).data
            game = str(data.get("ruleset"))
            if data.get("kind", "battle") == kind and _comes_with(game, path):
                found[game] = (*found.get(game, ()), path)
    return {game: found[game] for game in rulesets() if game in found}


def _comes_with(game: str, scenario: Path) -> bool:
    """A package lends scenarios only to its own game, so it cannot change another's stock force."""
    ruleset = rulesets().get(game)
    if ruleset and ruleset in game_packages().rulesets.values():
        return scenario.is_relative_to(package_folder(ruleset))
    return scenario.parent == SCENARIOS
