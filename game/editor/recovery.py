"""Recovery files, which store a draft's unsaved changes so that they survive a crash.

Each change goes to a new file. So two windows that have recovered the same draft cannot overwrite
each other's work.
"""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.editor.draft import Draft
from game.engine.records import adapter
from game.formats.folders import saves_folder
from game.formats.writing import write_atomically


class UnsavedDraft(NamedTuple):
    draft: Draft
    when: datetime


def store(draft: Draft) -> None:
    token = secrets.token_hex(6) if draft.is_changed else ""
    if token:
        write_atomically(_file(token), adapter(Draft).dump_json(draft))
    discard(draft)
    draft.token = token


def store_if_missing(draft: Draft) -> None:
    """Store it again if another window has recovered or discarded its file."""
    if draft.token and not _file(draft.token).exists():
        store(draft)


def discard(draft: Draft) -> None:
    if draft.token:
        with suppress(OSError):
            _file(draft.token).unlink()
    draft.token = ""


def unsaved_work() -> list[UnsavedDraft]:
    """The newest first."""
    found = []
    for path in _folder().glob("*.json"):
        with suppress(OSError, ValueError):
            draft = adapter(Draft).validate_json(path.read_bytes())
            draft.token = path.stem
            found.append(UnsavedDraft(draft, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda each: each.when, reverse=True)


def unsaved_changes(draft: Draft) -> UnsavedDraft | None:
    """The newest unsaved version of the file that this draft was opened from."""
    same = (each for each in unsaved_work() if (each.draft.path or each.draft.home) == draft.home)
    return next(same, None) if draft.written else None


def _folder() -> Path:
    return saves_folder() / "drafts"


def _file(token: str) -> Path:
    return _folder() / f"{token}.json"
