"""What scenarios are bundled, found without the work of setting each one up."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from game.engine.errors import SnapfireError
from game.formats.documents import Document
from game.formats.folders import SCENARIOS, bundled
from game.games import rulesets


@cache
def bundled_of_kind(kind: str) -> dict[str, tuple[Path, ...]]:
    """The battles, the tutorials or the drills, by the name of their game.

    A file that cannot be read is left out. `scenarios.catalogue` says what is wrong with it.
    """
    found: dict[str, tuple[Path, ...]] = {}
    for path in bundled(SCENARIOS).values():
        with suppress(SnapfireError):
            data = Document.read(path).data
            game = str(data.get("ruleset"))
            if data.get("kind", "battle") == kind and game in rulesets():
                found[game] = (*found.get(game, ()), path)
    return dict(sorted(found.items()))
