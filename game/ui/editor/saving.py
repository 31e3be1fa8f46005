"""Saving a draft, and asking before unsaved changes would be lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.editor import recovery
from game.editor.draft import Draft
from game.engine.errors import InvalidInputError
from game.formats.folders import BOARDS, SCENARIOS, own_folder
from game.formats.library import bundled
from game.formats.locking import locked
from game.ui.app import App
from game.ui.toolkit.dialogs import ButtonMenu, Confirm
from game.ui.toolkit.file_chooser import choose_name
from game.ui.toolkit.widgets import UiAction

Callback = Callable[[], object]


def save(app: App, draft: Draft, then: Callback = lambda: None) -> None:
    if not (path := draft.path):
        save_as(app, draft, then)
        return
    with locked():
        if not draft.was_changed_elsewhere():
            _write(app, draft, then, path)
            return
    text = (
        f"Another window or program has changed {path.name} since it was opened here. "
        "Saving will undo that. To keep both, go back and press F12 for another name."
    )
    write = partial(_write, app, draft, then, path)
    app.push(Confirm(app, "Save over it?", text, "Save over it", write))


def save_as(app: App, draft: Draft, then: Callback = lambda: None) -> None:
    choose_name(app, draft.default_path, partial(_write, app, draft, then))


def leave(app: App, draft: Draft, go: Callback) -> None:
    """Call `go`, but first ask what to do with any unsaved changes."""

    def discard() -> None:
        app.pop()
        recovery.discard(draft)
        go()

    if not draft.is_changed:
        go()
        return
    save_first = partial(app.pop_then, save, app, draft, go)
    actions = [
        UiAction("save first", "Save", save_first, "s", is_main=True),
        UiAction("discard", "Throw the changes away", discard, "d"),
        UiAction("cancel", "Go on editing", app.pop, "escape"),
    ]
    app.push(ButtonMenu(app, "Unsaved changes", actions))


def _write(app: App, draft: Draft, then: Callback, path: Path) -> None:
    is_listed = path.parent in (own_folder(SCENARIOS), own_folder(BOARDS))
    if path != draft.path and is_listed and path.stem.lower() in bundled(SCENARIOS, BOARDS):
        raise InvalidInputError(
            f"{path.stem} is the name of a bundled file, so the menus would not list yours. "
            "Save it under another."
        )
    draft.save(path)
    recovery.discard(draft)
    app.notify(f"Saved as {path.name}")
    then()
