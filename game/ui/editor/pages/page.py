"""The form that the inspector's pages fill in, with the rows that several of them share."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from game.editor.forces.faults import Fault
from game.editor.items import centre_of
from game.editor.naming import names_in, renamed
from game.editor.preview import DraftPreview
from game.editor.session import EditSession
from game.editor.transforms import rotation, scaling
from game.engine.errors import InvalidInputError
from game.engine.profiles import Profile
from game.engine.sides import Side
from game.formats.key_paths import Data, append, drop, get
from game.formats.problems import KeyPath
from game.formats.text import slug
from game.scenarios.definitions import Definitions
from game.ui.app import App
from game.ui.art.portraits import draw_portrait
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.form import Caption, setting
from game.ui.editor.palette import Palette
from game.ui.editor.playtest import Playtester
from game.ui.editor.viewport import Viewport
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.widgets import UiAction


class Page(ForceForm[EditSession]):
    def __init__(self, app: App, viewport: Viewport, use_file: Callable[[Path], object]) -> None:
        super().__init__(app, viewport.session)
        self.viewport, self.use_file = viewport, use_file
        self.palette, self.playtester = Palette(app, viewport), Playtester(app, self.session)
        self._trail: list[KeyPath] = []
        """The pages that led to the open one, and then that one."""

    @property
    def preview(self) -> DraftPreview:
        return self.session.preview

    @property
    def definitions(self) -> Definitions:
        assert self.preview.definitions, "only a scenario has forces"
        return self.preview.definitions

    @property
    def faults(self) -> Sequence[Fault]:
        return [*map(Fault.of, self.preview.problems)]

    @property
    def previous_page(self) -> KeyPath | None:
        is_followed = self._trail[1:] and self.session.selection == (self._trail[-1],)
        return self._trail[-2] if is_followed else None

    def open_page(self, where: KeyPath) -> None:
        if self.previous_page is None:
            self._trail = [*self.session.selection[:1]]
        self._trail.append(where)
        self.session.select(where)

    def close_page(self) -> None:
        previous = self.previous_page
        self._trail = self._trail[:-1] if previous else []
        self.session.select(*[previous] if previous else ())

    def draw_portrait(self, profile: Profile, gui: Gui, rect: FRect) -> None:
        """As the side's whose unit is open."""
        is_blue = any(where[0] == Side.BLUE for where in self.session.selection)
        side = Side.BLUE if is_blue else Side.RED
        draw_portrait(side, profile, gui, rect, self.preview.state.mission.forces[side].colour)

    def get(self, *where: str | int, default: Any = None) -> Any:
        return get(self.session.data, where, default)

    def append(self, step: str, where: KeyPath, entry: Data, selects: bool = False) -> None:
        data, place = append(self.session.data, where, entry)
        self.session.commit(step, data, [place] if selects else None)

    def remove(self, step: str, where: KeyPath) -> None:
        self.session.commit(step, drop(self.session.data, where))

    def link_to(self, where: KeyPath, title: str, note: str = "") -> None:
        name = " ".join(map(str, ("open", *where)))
        self.link(name, title, note, partial(self.open_page, where))

    def optional_text(self, label: str, where: KeyPath, placeholder: str = "") -> None:
        self.text(Caption(label), self.get(*where, default=""), setting(where, ""), placeholder)

    def name_row(self, where: KeyPath, name: str) -> None:
        """For something that goals and doctrines may refer to by name."""

        def rename(data: Data, new: str) -> Data:
            if not slug(new):
                raise InvalidInputError("It needs a name")
            if slug(new) in map(slug, names_in(data, ignoring=where)):
                raise InvalidInputError(f"Something else is called {new.strip()}")
            return renamed(data, where, get(data, (*where, "name")) or name, new.strip())

        self.text(Caption("Name"), name, rename)

    def arrange_rows(self) -> None:
        session = self.session
        self.heading("Arrange")
        if session.selected[1:] or any(each.can_turn for each in session.selected):
            centre, move = centre_of(session.selected), session.move
            self.buttons(
                UiAction("turn left", "Turn left", partial(move, "Turn", rotation(centre, -90))),
                UiAction("turn right", "Turn right", partial(move, "Turn", rotation(centre, 90))),
                UiAction("flip", "Flip", partial(move, "Flip", scaling(centre, -1, 1))),
            )
        about = "A twin on the other half. One side's unit, zone or goal goes to the other side."
        self.buttons(
            UiAction("duplicate", "Duplicate", session.duplicate, tip=Tip("Duplicate (Ctrl+D)")),
            UiAction("mirror it", "Mirror", session.mirror, tip=Tip("Mirror (M)", (about,))),
            UiAction("remove", "Delete", session.delete),
        )
