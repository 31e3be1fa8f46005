"""Where Snapfire's own files and the user's are kept, in a checkout and in an installed copy."""

import os
import re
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


def preferences_file() -> Path:
    return saves_folder() / "settings" / "window.json"


def own_folder(folder: Path) -> Path:
    """Where the user keeps files of the same kind as those in a bundled folder."""
    return saves_folder().absolute().parent / "library" / folder_name(folder)


def packs_folder() -> Path:
    """Where packs are unpacked, each as `DIGEST/PACK/`."""
    return Path(os.path.normpath(own_folder(Path("packs"))))


def pack_root(path: Path) -> Path | None:
    """The top folder of the unpacked pack that a file or a folder is in, if it is in one."""
    path, packs = Path(os.path.normpath(path.absolute())), packs_folder()
    parts = path.relative_to(packs).parts if path.is_relative_to(packs) else ()
    return packs.joinpath(*parts[:2]) if parts[1:] else None


def with_packs_named(text: str) -> str:
    """A message in which each unpacked file goes by its pack, as in `raid.snapfire/raid.toml`."""
    return re.sub(rf"{re.escape(str(packs_folder()))}[/\\][0-9a-f-]+[/\\]", "", text)


def folder_name(folder: Path) -> str:
    """What the user's library and a game's package call their folders of this kind."""
    return "maps" if folder == BOARDS else folder.name
