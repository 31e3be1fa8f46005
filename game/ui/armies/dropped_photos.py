"""Finding whose photo has been dropped on the builder (A13)."""

from functools import partial
from pathlib import Path

from game.editor.forces.members import kind_of, members_of
from game.editor.forces.typed_data import table_at
from game.formats.problems import KeyPath
from game.ui.armies.form import ArmyForm
from game.ui.editor.forces.photos import use_photo
from game.ui.toolkit.dialogs import ButtonMenu
from game.ui.toolkit.widgets import UiAction

_MOST_OFFERED = 10


def drop_photo(form: ArmyForm, photo: Path) -> None:
    def use(page: KeyPath) -> None:
        if overrides := form.overrides_at(page):
            use_photo(form, overrides, form.title_of_page(page), photo)

    app, owners = form.app, _owners(form)
    if len(owners) == 1:
        use(owners[0])
    elif owners:
        actions = [
            UiAction(f"photo {at[1]}", form.title_of_page(at), partial(app.pop_then, use, at))
            for at in owners[:_MOST_OFFERED]
        ]
        app.push(ButtonMenu(app, "Whose photo is it?", actions))
    else:
        app.notify("Open a unit or a profile, and then drop its photo here.")


def _owners(form: ArmyForm) -> list[KeyPath]:
    """The open profile, or else those of the open unit."""
    if page := next(filter(form.overrides_at, reversed(form.trail)), None):
        return [page]
    unit = table_at(form.session.data, *form.trail[0]) if form.trail[0][:1] == ("units",) else {}
    kinds = dict.fromkeys(map(kind_of, members_of(form.definitions, unit)))
    return [("profiles", each) for each in kinds if each in form.definitions.profiles]
