"""Editing what came in a pack (M12). The editor works on a copy among the user's own files."""

import os
from itertools import count
from pathlib import Path

from game.formats.folders import ARMIES, BOARDS, SCENARIOS, own_folder
from game.formats.library import bundled, named
from game.formats.packs.member_names import portable_name
from game.formats.reading import holds
from game.formats.writing import ensure
from game.match.packing import gathered


def own_copy(path: Path, folder: Path) -> Path:
    """Copy a pack's file to the user's folder of that kind, with what it names in `NAME-files/`.

    A copy that is still as it was made is used again. No other file is ever replaced.
    """
    rivals = (ARMIES,) if folder == ARMIES else (SCENARIOS, BOARDS)
    home, taken = own_folder(folder), named(*rivals)
    first = portable_name("my-" * (path.stem.lower() in bundled(*rivals)) + path.stem[:40], "")
    for stem in (f"{first}-{number}" if number > 1 else first for number in count(1)):
        files = {home / n: data for n, data in gathered(path, stem, f"{stem}-files").files.items()}
        is_free = stem.lower() not in taken and not os.path.lexists(home / f"{stem}-files")
        # The main file is written last, so that no menu lists it before it is whole.
        if all((ensure if is_free else holds)(*each) for each in reversed(files.items())):
            break
    return next(iter(files))
