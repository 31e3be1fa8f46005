"""Keeping a draft's changes: saving, asking before they would be lost, recovery and undo."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.editor import recovery
from game.editor.file_draft import FileDraft
from game.editor.history import UndoStep
from game.engine.errors import InvalidInputError
from game.formats.folders import own_folder
from game.formats.library import bundled
from game.formats.locking import locked
from game.ui.app import App
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.dialogs import ButtonMenu, Confirm
from game.ui.toolkit.file_chooser import choose_name
from game.ui.toolkit.widgets import UiAction

Callback = Callable[[], object]
D = TypeVar("D", bound=FileDraft)


def save(app: App, draft: FileDraft, then: Callback = lambda: None) -> None:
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


def save_as(app: App, draft: FileDraft, then: Callback = lambda: None) -> None:
    write = partial(_write, app, draft, then)
    choose_name(app, draft.default_path, write, folders=draft.bundled_folders)


def leave(
    app: App, draft: FileDraft, go: Callback, save_then: Callable[[Callback], object] | None = None
) -> None:
    """Call `go`, but first ask what to do with any unsaved changes."""

    def discard() -> None:
        app.pop()
        recovery.discard(draft)
        go()

    if not draft.is_changed:
        go()
        return
    save_first = partial(app.pop_then, save_then or partial(save, app, draft), go)
    actions = [
        UiAction("save first", "Save", save_first, "s", is_main=True),
        UiAction("discard", "Throw the changes away", discard, "d"),
        UiAction("cancel", "Go on editing", app.pop, "escape"),
    ]
    app.push(ButtonMenu(app, "Unsaved changes", actions))


def offer_recovery(app: App, draft: D, take: Callable[[D], object]) -> None:
    """Offer any changes to a newly opened file that were left unsaved."""
    if not draft.is_changed and (lost := recovery.unsaved_changes(draft)):
        act, when = partial(take, lost.draft), f"From {lost.when:%d %b, %H:%M}"
        actions = [
            UiAction("recover", "Bring them back", act, "return", when, is_main=True),
            UiAction("cancel", "Use the file as it is", app.pop, "escape"),
        ]
        app.push(ButtonMenu(app, "It has unsaved changes", actions))


def throw_away(app: App, draft: FileDraft, then: Callback) -> None:
    """Delete its recovery file, after asking."""

    def discard() -> None:
        recovery.discard(draft)
        then()

    text = f"The unsaved changes to {draft.title} will be gone for good."
    app.push(Confirm(app, "Throw it away?", text, "Throw it away", discard))


def history_action(name: str, key: str, act: Callback, steps: Sequence[UndoStep]) -> UiAction:
    """The button for undo or for redo."""
    tip = Tip(f"{name.capitalize()}: {steps[-1].name if steps else ''} ({key.title()})")
    refusal = "" if steps else f"There is nothing to {name}."
    return UiAction(name, "", act, key, refusal=refusal, tip=tip, icon=name)


def _write(app: App, draft: FileDraft, then: Callback, path: Path) -> None:
    is_listed = path.parent in map(own_folder, draft.bundled_folders)
    if path != draft.path and is_listed and path.stem.lower() in bundled(*draft.bundled_folders):
        raise InvalidInputError(
            f"{path.stem} is the name of a bundled file, so the menus would not list yours. "
            "Save it under another."
        )
    draft.save(path)
    recovery.discard(draft)
    app.notify(f"Saved as {path.name}")
    then()
