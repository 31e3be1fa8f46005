"""The rows for a model's photo (A13): choosing it, and turning and cropping it."""

from functools import partial
from pathlib import Path
from typing import Any

from game.editor.forces.framing import Framing
from game.editor.forces.photos import framed, imported
from game.editor.forces.profiles import Overrides
from game.engine.errors import InvalidInputError
from game.formats.lengths import Verbatim
from game.formats.paths import path_from
from game.ui.editor.forces.form import ForceForm, remove_action
from game.ui.toolkit.file_chooser import choose_picture
from game.ui.toolkit.widgets import UiAction

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def photo_rows(form: ForceForm[Any], overrides: Overrides, name: str) -> None:
    file = str(overrides.values(form.session.data).get("picture", ""))
    clear = form.change("Remove the photo", lambda data: overrides.with_value("picture", data, ""))
    remove = remove_action("photo", "Remove the photo", clear) if file else None
    caption = form.own_caption(overrides, "picture")._replace(reset=remove, is_marked=False)
    photo = _found(form, file)
    shown = Framing.of(photo)[0] if photo else Path(file)
    words = Verbatim(shown.name) if file else "Choose one, or drop one on the window"
    use = partial(use_photo, form, overrides, name)
    form.opener(caption, words, lambda _: choose_picture(form.app, use))
    if photo:
        _framing_rows(form, overrides, photo)


def use_photo(form: ForceForm[Any], overrides: Overrides, name: str, photo: Path) -> None:
    file = imported(photo, _folder(form), name, form.session.note_photo)
    _commit(form, overrides, "Photo", file)
    form.app.prefer(picture_folder=str(photo.absolute().parent))
    form.app.notify(f"{name} has its photo.")


def _framing_rows(form: ForceForm[Any], overrides: Overrides, photo: Path) -> None:
    now = Framing.of(photo)[1]

    def reframe(step: str, framing: Framing) -> None:
        file = framed(photo, _folder(form), framing, form.session.note_photo)
        _commit(form, overrides, step, file)

    def action(label: str, framing: Framing, limit: str = "") -> UiAction:
        act = partial(reframe, f"Photo: {label.lower()}", framing)
        return UiAction(f"photo {label.lower()}", label, act, refusal=limit * (framing == now))

    form.buttons(
        action("Turn", now.turned()),
        action("Zoom in", now.zoomed(1), "It is as close as it goes."),
        action("Zoom out", now.zoomed(-1), "This is the whole photo."),
    )
    if now.zoomed(-1) != now:
        edge = "That is the photo's edge."
        form.buttons(*(action(k.capitalize(), now.shifted(*way), edge) for k, way in _WAYS.items()))
    form.note("On an oblong base, turn the photo until the model's front points to the right.")


def _found(form: ForceForm[Any], file: str) -> Path | None:
    try:
        photo = path_from(form.session.draft.home.parent, file)
        return photo if file and photo.is_file() else None
    except (InvalidInputError, OSError):
        return None


def _folder(form: ForceForm[Any]) -> Path:
    """Copies go where the draft is saved, or will be."""
    folder: Path = form.session.draft.default_path.parent
    return folder


def _commit(form: ForceForm[Any], overrides: Overrides, step: str, file: str) -> None:
    session, folder = form.session, _folder(form)
    file = file if folder == session.draft.home.parent else str(folder / file)
    session.commit(step, overrides.with_value("picture", session.data, file))
