"""Asking for a name, and choosing a profile or making one from a quick start."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.editor.forces.glossary import QuickStart
from game.editor.forces.profiles import is_stock, profile_name, with_new_profile
from game.editor.naming import checked_name, unique_name
from game.engine.errors import InvalidInputError
from game.engine.profiles import Profile
from game.engine.records import evolve
from game.formats.key_paths import Data
from game.formats.lengths import Verbatim
from game.formats.limits import LONGEST_NAME
from game.rules.wording import count
from game.ui.app import App
from game.ui.editor.forces.form import ForceForm
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, heading

_ACROSS, _TILE_WIDTH, _PITCH = 4, 236, 58


class NamePrompt(Dialog):
    def __init__(
        self,
        app: App,
        title: str,
        name: str,
        use: Callable[[str], object],
        taken: Iterable[str] = (),
        verb: str = "Make it",
    ) -> None:
        """`name` is suggested, with a number added if it is taken."""
        super().__init__(app)
        self._title, self._use, self._taken, self._verb = title, use, list(taken), verb
        suggested = unique_name(name, self._taken)
        self._field = TextField("name", suggested, max_length=LONGEST_NAME, submits=True)

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, self._title, 440, 116)
        gui.focus = self.app.focus = self.app.focus or self._field.name
        self._field.draw(gui, FRect(room.topleft, (room.width, 38)), "A name")
        try:
            name, refusal = checked_name(self._field.text, self._taken), ""
        except InvalidInputError as error:
            name, refusal = "", str(error)
        at = room.left, room.top + 54
        gui.text(Verbatim(refusal), at, theme.SMALL, theme.BAD, room=room.width)
        act = partial(self.app.pop_then, self._use, name)
        done = UiAction("confirm", self._verb, act, "return", refusal=refusal, is_main=True)
        self.confirm_buttons(gui, room, done)


class Chosen(NamedTuple):
    """A profile, and the draft's data with it."""

    data: Data
    key: str
    is_new: bool = False
    leads: bool = False


class _Tile(NamedTuple):
    name: str
    title: str
    note: str
    about: str
    profile: Profile
    act: Callable[[], object]


class ProfilePicker(Dialog):
    """With `only_new`, choosing one of the known profiles makes a new one that is like it."""

    def __init__(
        self,
        form: ForceForm[Any],
        title: str,
        use: Callable[[Chosen], object],
        only_new: bool = False,
    ) -> None:
        super().__init__(form.app)
        self._form, self._title, self._use, self._only_new = form, title, use, only_new
        self._list, self._opener = RowList("entries", _PITCH), form.app.focus
        self._rows = list(self._laid_out())

    def draw(self, gui: Gui) -> None:
        shown = min(len(self._rows), int((gui.area.height - 170) / _PITCH))
        room = self.frame(gui, self._title, 110 + _ACROSS * _TILE_WIDTH, shown * _PITCH + 46)
        listed = FRect(room.topleft, (room.width, shown * _PITCH))
        for (title, tiles), row in self._list.rows(gui, listed, self._rows):
            heading(gui, title, (row.left, row.centery))
            pitch = (row.width - 104) / _ACROSS
            for index, tile in enumerate(tiles):
                left = row.left + 110 + index * pitch
                self._draw_tile(gui, FRect(left, row.top, pitch - 6, row.height), tile)
        words = "A new profile starts with sensible values, and you can change every one."
        gui.text(words, (room.left, room.bottom - 19), theme.SMALL, theme.DIM)
        self.close_button(gui, room)

    def _draw_tile(self, gui: Gui, rect: FRect, tile: _Tile) -> None:
        tip = Tip(Verbatim(tile.title), (tile.about,)) if tile.about else None
        draw_row(gui, Control(tile.name, rect, tile.act, tip=tip), ground=theme.RAISED)
        self._form.draw_portrait(tile.profile, gui, FRect(rect.left + 8, rect.top + 7, 38, 38))
        left, room = rect.left + 54, rect.width - 62
        gui.text(Verbatim(tile.title), (left, rect.top + 17), bold=True, room=room)
        gui.text(tile.note, (left, rect.top + 36), theme.SMALL, theme.DIM, room=room)

    def _laid_out(self) -> Iterator[tuple[str, list[_Tile]]]:
        form, keys = self._form, self._form.definitions.profiles
        starts = [self._start_tile(*each) for each in form.glossary.starts.items()]
        if not self._only_new:
            about = "A new profile that starts as a copy of any other."
            act = self.app.opener(lambda _: ProfilePicker(form, "Start from…", self._pass_on, True))
            first = next(iter(keys.values()))
            starts.append(
                _Tile("start other", "Something else…", "Like any profile", about, first, act)
            )
        groups = {
            "Your own": [self._tile(key) for key in keys if not is_stock(form.ruleset, key)],
            "The game's": [self._tile(key) for key in keys if is_stock(form.ruleset, key)],
            "Quick starts" if self._only_new else "Make your own": starts,
        }
        for title, tiles in groups.items():
            for at in range(0, len(tiles), _ACROSS):
                yield title * (not at), tiles[at : at + _ACROSS]

    def _tile(self, key: str) -> _Tile:
        definitions = self._form.definitions
        profile, name = definitions.profiles[key], profile_name(definitions, key)
        act = partial(self._pass_on, Chosen(self._form.session.data, key))
        if self._only_new:
            act = partial(self._ask_name, QuickStart(name, "", {"like": key}))
        note = count(profile.cost, "point") + " each" * (profile.models > 1)
        return _Tile(f"profile {key}", name, note, profile.about, profile, act)

    def _start_tile(self, key: str, start: QuickStart) -> _Tile:
        definitions, keys = self._form.definitions, dict(start.keys)
        parent = evolve(definitions.profiles[keys.pop("like")], picture="")
        profile = definitions.with_stats(parent, keys, (), [])
        # It is another miniature, so it must not inherit the words or the photo of its parent.
        own = start.keys | {"about": start.about, "picture": ""}
        act = partial(self._ask_name, evolve(start, keys=own))
        return _Tile(f"start {key}", f"{start.name}…", start.about, "", profile, act)

    def _ask_name(self, start: QuickStart) -> None:
        form = self._form

        def make(name: str) -> None:
            data, key = with_new_profile(form.session.data, form.definitions, name, start.keys)
            self._pass_on(Chosen(data, key, True, start.leads))

        taken = (profile_name(form.definitions, key) for key in form.definitions.profiles)
        self.app.push(NamePrompt(self.app, "Name the new profile", start.name, make, taken))

    def _pass_on(self, chosen: Chosen) -> None:
        self.app.pop()
        self.app.focus = self._opener
        self._use(chosen)
