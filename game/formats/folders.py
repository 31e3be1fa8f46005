"""Where Snapfire's own files and the user's are kept, in a checkout and in an installed copy."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
_IS_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
_ROOT = _PACKAGE.parent if _IS_CHECKOUT else _PACKAGE / "bundled"

ASSETS = _ROOT / "assets"
BOARDS = _ROOT / "maps" / "boards"
SCENARIOS = _ROOT / "maps" / "scenarios"
ARMIES = _ROOT / "maps" / "armies"
DOCTRINES = ASSETS / "doctrines"
DOCS = _ROOT / "docs"
EXAMPLE_SAVES = _ROOT / "saves" / "examples"


def saves_folder() -> Path:
    if chosen := os.environ.get("SNAPFIRE_SAVES"):
        return Path(chosen)
    return (_ROOT if _IS_CHECKOUT else user_data_path("Snapfire", appauthor=False)) / "saves"


def own_folder(folder: Path) -> Path:
    """Where the user keeps files of the same kind as those in a bundled folder."""
    return saves_folder().absolute().parent / "library" / folder_name(folder)


def folder_name(folder: Path) -> str:
    """What the user's library and a game's package call their folders of this kind."""
    return "maps" if folder == BOARDS else folder.name
