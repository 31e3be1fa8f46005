"""What every page has to work with."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from game.editor.data import Data, get
from game.editor.items import centre_of
from game.editor.naming import names_in, renamed
from game.editor.transforms import rotation, scaling
from game.engine.errors import InvalidInputError
from game.formats.problems import Where
from game.formats.text import slug
from game.ui.editor.form import Form
from game.ui.editor.palette import Palette
from game.ui.editor.playtest import Playtester
from game.ui.editor.viewport import Viewport
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import Action


class Page:
    def __init__(
        self,
        form: Form,
        viewport: Viewport,
        palette: Palette,
        playtester: Playtester,
        use_file: Callable[[Path], object],
    ) -> None:
        self.form, self.app, self.session = form, form.app, form.session
        self.viewport, self.palette, self.playtester, self.use_file = (
            viewport,
            palette,
            playtester,
            use_file,
        )

    def get(self, *where: str | int, default: Any = None) -> Any:
        return get(self.session.data, where, default)

    def link(self, where: Where, title: str, note: str = "") -> None:
        name = " ".join(map(str, ("open", *where)))
        self.form.link(name, title, note, partial(self.session.select, where))

    def name(self, where: Where, name: str) -> None:
        """Of something that goals and doctrines may mention."""

        def rename(data: Data, new: str) -> Data:
            if not slug(new):
                raise InvalidInputError("It needs a name")
            if slug(new) in map(slug, names_in(data, but=where)):
                raise InvalidInputError(f"Something else is called {new.strip()}")
            return renamed(data, where, get(data, (*where, "name")) or name, new.strip())

        self.form.text("Name", name, rename)

    def arranging(self) -> None:
        session, form = self.session, self.form
        form.heading("Arrange")
        if sum(len(each.points) + len(each.vectors) for each in session.selected) > 1:
            middle = centre_of(session.selected)
            form.buttons(
                Action(
                    "turn left", "Turn left", partial(session.move, "Turn", rotation(middle, -90))
                ),
                Action(
                    "turn right", "Turn right", partial(session.move, "Turn", rotation(middle, 90))
                ),
                Action("flip", "Flip", partial(session.move, "Flip", scaling(middle, -1, 1))),
            )
        about = "A twin on the other half. One side's unit, zone or goal goes to the other side."
        form.buttons(
            Action("duplicate", "Duplicate", session.duplicate, tip=Tip("Duplicate (Ctrl+D)")),
            Action("mirror it", "Mirror", session.mirror, tip=Tip("Mirror (M)", (about,))),
            Action("remove", "Delete", session.delete),
        )
