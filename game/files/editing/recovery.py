"""Unsaved work, written down at every change so that it outlasts a crash."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from game.engine.records import adapter
from game.files.disk import write_atomically
from game.files.editing.draft import Draft
from game.files.folders import saves_folder


class Unsaved(NamedTuple):
    draft: Draft
    when: datetime


def keep(draft: Draft) -> None:
    if draft.is_changed:
        write_atomically(_file(draft), adapter(Draft).dump_json(draft))
    else:
        forget(draft)


def forget(draft: Draft) -> None:
    with suppress(OSError):
        _file(draft).unlink()


def unsaved_work() -> list[Unsaved]:
    """The newest first."""
    return sorted(_found(), key=lambda each: each.when, reverse=True)


def unsaved_changes(draft: Draft) -> Unsaved | None:
    """The newest to the same file, if the draft was opened from one."""
    same = (each for each in unsaved_work() if (each.draft.path or each.draft.home) == draft.home)
    return next(same, None) if draft.written else None


def _found() -> Iterator[Unsaved]:
    for path in _folder().glob("*.json"):
        with suppress(OSError, ValueError):
            draft = adapter(Draft).validate_json(path.read_bytes())
            draft.token = path.stem
            yield Unsaved(draft, datetime.fromtimestamp(path.stat().st_mtime))


def _folder() -> Path:
    return saves_folder() / "drafts"


def _file(draft: Draft) -> Path:
    return _folder() / f"{draft.token}.json"
