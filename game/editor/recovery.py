"""Recovery files, which store a draft's unsaved changes so that they survive a crash.

Each change goes to a new file. So two windows that have recovered the same draft cannot overwrite
each other's work.
"""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from game.editor.file_draft import FileDraft
from game.engine.records import adapter
from game.formats.folders import saves_folder
from game.formats.writing import write_atomically

D = TypeVar("D", bound=FileDraft)


class UnsavedDraft(NamedTuple, Generic[D]):
    draft: D
    when: datetime


def store(draft: FileDraft) -> None:
    token = secrets.token_hex(6) if draft.is_changed else ""
    if token:
        write_atomically(_file(draft, token), adapter(type(draft)).dump_json(draft))
    discard(draft)
    draft.token = token


def store_if_missing(draft: FileDraft) -> None:
    """Store it again if another window has recovered or discarded its file."""
    if draft.token and not _file(draft, draft.token).exists():
        store(draft)


def discard(draft: FileDraft) -> None:
    if draft.token:
        with suppress(OSError):
            _file(draft, draft.token).unlink()
    draft.token = ""


def unsaved_work(kind: type[D]) -> list[UnsavedDraft[D]]:
    """The newest first."""
    found = []
    for path in (saves_folder() / kind.recovery_folder).glob("*.json"):
        with suppress(OSError, ValueError):
            draft = adapter(kind).validate_json(path.read_bytes())
            draft.token = path.stem
            found.append(UnsavedDraft(draft, datetime.fromtimestamp(path.stat().st_mtime)))
    return sorted(found, key=lambda each: each.when, reverse=True)


def unsaved_changes(draft: D) -> UnsavedDraft[D] | None:
    """The newest unsaved version of the file that this draft was opened from."""
    work = unsaved_work(type(draft)) if draft.written else []
    return next((each for each in work if (each.draft.path or each.draft.home) == draft.home), None)


def _file(draft: FileDraft, token: str) -> Path:
    return saves_folder() / draft.recovery_folder / f"{token}.json"
