"""The user's maps, scenarios, armies and doctrines whose names already mean something else."""

from pathlib import Path

from game.bots.bot import HUMAN
from game.bots.ladder import BOTS
from game.bots.loading import SCENARIO
from game.formats.folders import BOARDS, DOCTRINES, SCENARIOS
from game.formats.library import KINDS, bundled, bundled_kind, clash_message, own_files

BUILT_IN_PLAYER = "a built-in player"


def name_clashes() -> dict[Path, str]:
    """Each such file, with the message that says so."""
    clashes = {}
    for folder in KINDS:
        own = own_files(folder)
        taken = _taken_names(folder) if own else {}
        for name, path in own.items():
            if name in taken:
                clashes[path] = clash_message(path, taken[name])
    return clashes


def _taken_names(folder: Path) -> dict[str, str]:
    """The commands take a map's name wherever they take a scenario's, and the other way round."""
    files = bundled(folder, BOARDS, SCENARIOS) if folder in (BOARDS, SCENARIOS) else bundled(folder)
    taken = {name: f"a bundled {bundled_kind(path)}" for name, path in files.items()}
    players = (HUMAN, SCENARIO, *BOTS) if folder == DOCTRINES else ()
    return taken | dict.fromkeys(players, BUILT_IN_PLAYER)
