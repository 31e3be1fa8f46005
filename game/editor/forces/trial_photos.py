"""Clearing away the copies of photos that were tried, and that no file came to use.

Only a copy that Snapfire made is ever listed, and once a saved file uses it, it is kept for good.
"""

import json
import re
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from game.editor.file_draft import FileDraft
from game.editor.forces.framing import IN_A_NAME
from game.engine.errors import SnapfireError
from game.formats.folders import ARMIES, own_folder, saves_folder
from game.formats.locking import amending
from game.formats.reading import read_text

_Trials = dict[str, int]
"""When each was written, in nanoseconds, by its path."""

_ABANDONED_AFTER = 7 * 24 * 3600  # Seconds. Until then, another window's undo may need it.


def note_trial(photo: Path) -> None:
    if json.dumps(photo.name, ensure_ascii=False) != f'"{photo.name}"':
        return  # A file would escape its name, so its uses could not be found.
    with suppress(SnapfireError, OSError), amending(_list_file(), _Trials) as trials:
        trials[str(photo.absolute())] = photo.stat().st_mtime_ns


def clear_trials(draft: FileDraft, tried: Collection[Path]) -> None:
    """Delete the unused ones of a draft that is being closed, and any that a crash left long ago.

    Nothing is deleted if a file that might use them cannot be read.
    """
    if not _list_file().exists():
        return
    with suppress(SnapfireError, OSError), amending(_list_file(), _Trials) as trials:
        photos = [*map(Path, trials)]
        saved = _text_of(_saved_files(draft, photos)) if photos else ""
        unsaved = _text_of((saves_folder() / "drafts").rglob("*.json")) if photos else ""
        for name, photo in zip([*trials], photos, strict=True):
            is_as_made = photo.is_file() and photo.stat().st_mtime_ns == trials[name]
            is_over = photo in tried or time.time() - trials[name] / 1e9 > _ABANDONED_AFTER
            if not is_as_made or _is_used(photo, saved):
                del trials[name]
            elif is_over and not _is_used(photo, unsaved):
                photo.unlink()
                del trials[name]


def _list_file() -> Path:
    return saves_folder() / "settings" / "trial-photos.json"


def _saved_files(draft: FileDraft, photos: Iterable[Path]) -> set[Path]:
    """The draft's own, the library's, and those beside the photos' folders."""
    beside = (each for folder in {p.parent.parent for p in photos} for each in folder.glob("*"))
    found = *beside, *own_folder(ARMIES).parent.rglob("*")
    files = [each for each in found if each.suffix.lower() == ".toml"]
    return {each for each in (*files, draft.path) if each and each.is_file()}


def _text_of(files: Iterable[Path]) -> str:
    return "\n".join(map(read_text, files))


def _is_used(photo: Path, text: str) -> bool:
    """A framed copy needs its original, to be framed again."""
    name = rf"(?<![\w-]){re.escape(photo.stem)}({IN_A_NAME})?{re.escape(photo.suffix)}"
    return bool(re.search(name, text, re.IGNORECASE))
