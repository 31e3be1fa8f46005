"""The form that the inspector's pages fill in, with the rows that several of them share."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Interval
from pygame import FRect

from game.editor.forces.faults import Fault
from game.editor.items import centre_of
from game.editor.mission_edits import groups_in, with_group
from game.editor.naming import names_in
from game.editor.preview import DraftPreview
from game.editor.renaming import renamed, users_of
from game.editor.schema import field_for
from game.editor.session import EditSession
from game.editor.transforms import rotation, scaling
from game.engine.errors import InvalidInputError
from game.engine.records import Unitless
from game.engine.sides import Side
from game.engine.spelling import as_name, is_same_name
from game.formats.key_paths import Data, append, drop, get, plain
from game.formats.problems import KeyPath
from game.rules.wording import listed
from game.scenarios.definitions import Definitions
from game.ui.app import App
from game.ui.art.liveries import Livery
from game.ui.editor.forces.form import ForceForm
from game.ui.editor.form import Caption, Setter, setting
from game.ui.editor.palette import Palette
from game.ui.editor.pick_tool import PickTool
from game.ui.editor.playtest import Playtester
from game.ui.editor.viewport import Viewport
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.drop_down import ListItem
from game.ui.toolkit.widgets import UiAction

_PER_CENT = field_for("the chance", Annotated[float, Interval(ge=0, le=100), Unitless("per cent")])
_GROUP = Tip("Group", ("Units with the same group can be named as one by goals and events.",))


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

    @property
    def livery(self) -> Livery:
        """That of the side whose unit is open."""
        is_blue = any(where[0] == Side.BLUE for where in self.session.selection)
        side = Side.BLUE if is_blue else Side.RED
        return Livery.in_battle(self.ruleset, self.preview.state, side)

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

    def name_row(self, where: KeyPath, name: str, taken: Sequence[str] | None = None) -> None:
        """For something that phrases and goals may name. They follow it to its new name."""

        def rename(data: Data, new: str) -> Data:
            if not as_name(new):
                raise InvalidInputError("It needs a name")
            others = names_in(data, ignoring=where) if taken is None else taken
            if as_name(new) in map(as_name, others):
                raise InvalidInputError(f"Something else is called {new.strip()}")
            return renamed(data, [(*where, "name")], new.strip(), name)

        self.text(Caption("Name"), name, rename)

    def optional_name(self, owners: Sequence[KeyPath], placeholder: str = "") -> None:
        """That of a side, or one for several pieces."""

        def rename(data: Data, new: str) -> Data:
            keys = [(*each, "name") for each in owners]
            for _, alike in groupby(
                sorted(keys, key=lambda at: get(data, at, "")), partial(get, data)
            ):
                data = renamed(data, list(alike), new.strip())
            return data

        first, *others = {self.get(*each, "name", default="") for each in owners}
        self.text(
            Caption("Name"), "" if others else first, rename, "Several" if others else placeholder
        )

    def group_row(self, units: Sequence[KeyPath]) -> None:
        def suggest(anchor: FRect, pick: Callable[[str], object]) -> None:
            items = [ListItem(each, partial(pick, each)) for each in groups_in(self.session.data)]
            self.drop_down(anchor, [*items, ListItem("No group", partial(pick, ""))])

        first, *others = {self.get(*each, "group", default="") for each in units}
        caption, empty = Caption("Group", tip=_GROUP), "Several" if others else "None"
        self.text(caption, "" if others else first, partial(with_group, units), empty, suggest)

    def chance_row(self, caption: Caption, where: KeyPath, usual: float = 1) -> None:
        """A file has it from 0 to 1, and the row in per cent."""

        def set_chance(data: Data, per_cent: float) -> Data:
            return setting(where, usual)(data, round(per_cent / 100, 5))

        chance = self.get(*where, default=usual)
        shown = plain(round(chance * 100.0, 3)) if isinstance(chance, int | float) else chance
        caption = caption._replace(label=f"{caption.label} (%)", name=caption.key)
        self.field(_PER_CENT, shown, set_chance, caption)

    def named_by(self, name: str) -> None:
        texts = (each.where for each in self.session.mentions if is_same_name(each.words, name))
        if users := users_of(self.session.data, texts):
            self.note(f"Named by {listed(users)}.", theme.FAINT)

    def pick_on_table(self, form: str, blank: str, setter: Setter) -> None:
        self.app.focus = ""
        self.viewport.set_tool(PickTool(self.session, form, blank, setter))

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
