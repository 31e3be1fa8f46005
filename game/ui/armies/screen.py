"""The army builder: the list and its total, the page that is open, and the live card."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from game.editor.armies.draft import ArmyDraft, is_army_file
from game.editor.armies.session import ArmySession
from game.editor.forces.ship_weapons import ship_weapon_type
from game.engine.names import names_in_profile
from game.formats.folders import pack_root
from game.formats.lengths import Verbatim
from game.formats.problems import KeyPath
from game.scenarios.armies import Army
from game.scenarios.definitions import listed_weapons
from game.ui.app import App, Screen
from game.ui.armies.dropped_photos import drop_photo
from game.ui.armies.file_commands import Fielder, FileCommands
from game.ui.armies.form import TABS, ArmyForm
from game.ui.armies.pages import draw_page
from game.ui.armies.showcase import draw_showcase
from game.ui.armies.unit_list import UnitList
from game.ui.editor import saving
from game.ui.manual.screen import ManualScreen
from game.ui.toolkit import theme
from game.ui.toolkit.background import wake_window
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.widgets import UiAction, button, button_width

_TOOLBAR, _TABS, _LIST, _SHOWCASE, _WIDEST_PAGE = 44, 40, 320, 330, 760
_TIPS = {
    "roster": Tip("Print roster (Ctrl+P)", ("One web page, with every profile and its photo.",)),
    "pack": Tip("Share as a pack (Ctrl+E)", ("One file, with its photos, to send to a friend.",)),
    "save": Tip("Save (Ctrl+S)", ("F12 saves it under another name.",)),
    "play": Tip("Save it, and choose a battle for it"),
    "help": Tip("The rules for armies (F1)"),
}


class ArmyBuilder(Screen):
    takes_armies = True

    def __init__(self, app: App, draft: ArmyDraft, field: Fielder) -> None:
        super().__init__(app)
        self.session, self.field = ArmySession(draft, app.notify), field
        self._files = FileCommands(app, self.session, field)
        self.form = ArmyForm(app, self.session)
        self._list = UnitList(self.form)
        self._shown: tuple[KeyPath, ...] = ()
        self._scrolls: dict[tuple[KeyPath, ...], float] = {}

    @property
    def unsaved(self) -> str:
        draft = self.session.draft
        offer = " Armies will offer them again." if self.session.is_stored else ""
        return f"{draft.title} has unsaved changes.{offer}" if draft.is_changed else ""

    def close(self) -> None:
        self.session.close()

    def names(self) -> Iterable[str]:
        definitions = self.form.definitions
        yield from (self.session.draft.title, *self.session.unit_names())
        yield from (each.name for each in definitions.abilities.values())
        yield from (each.label for each in listed_weapons(definitions.rules).values())
        for profile in definitions.profiles.values():
            yield from names_in_profile(profile)

    def drop_file(self, path: Path) -> None:
        """An army is opened in this one's place. Anything else should be a photo."""
        if pack_root(path) and not is_army_file(path):
            super().drop_file(path)
        elif path.suffix.lower() == ".toml":
            self.replace_with(ArmyDraft.open(path))
        else:
            drop_photo(self.form, path)

    def replace_with(self, draft: ArmyDraft) -> None:
        self._files.leave(partial(open_army, self.app, draft, self.field, self))

    def draw(self, gui: Gui) -> None:
        whole = gui.area
        gui.box(whole, theme.NIGHT)
        self._bind_keys(gui)
        left = FRect(0, _TOOLBAR, _LIST, whole.height - _TOOLBAR)
        right = FRect(whole.right - _SHOWCASE, _TOOLBAR, _SHOWCASE, left.height)
        middle = FRect(left.topright, (right.left - left.right, left.height))
        self._list.draw(gui, left)
        self._draw_page(gui, middle.inflate(-max(44, middle.width - _WIDEST_PAGE), 0))
        draw_showcase(gui, right, self.form)
        self._draw_toolbar(gui, FRect(0, 0, whole.width, _TOOLBAR))
        if self.app.screens[-1] is self and not gui.named(self.app.focus):
            self.app.focus = ""  # The focused row has gone, so letters are shortcuts again.

    def _draw_page(self, gui: Gui, rect: FRect) -> None:
        form, trail = self.form, self.form.trail
        if is_new := trail != self._shown:
            self._scrolls[self._shown], self._shown = form.scroll, trail
            self._scrolls = {at: y for at, y in self._scrolls.items() if at == trail[: len(at)]}
            form.turn_page(self._scrolls.get(trail, 0))
        self._draw_tabs(gui, FRect(rect.topleft, (rect.width, _TABS)))
        form.begin(
            gui, FRect(rect.left, rect.top + _TABS + 10, rect.width, rect.height - _TABS - 18)
        )
        first = len(gui.controls)
        draw_page(form, trail[-1])
        if is_new and self.app.focus:  # Whoever came here by the keyboard goes on by it.
            self.app.focus = next((each.name for each in gui.controls[first:] if each.act), "")
            wake_window()
        form.end()

    def _draw_tabs(self, gui: Gui, rect: FRect) -> None:
        trail, left = self.form.trail, rect.left
        gui.box(FRect(rect.left, rect.bottom - 1, rect.width, 1), theme.LINE)
        tabs = [at for at in TABS if at != ("rules",) or ship_weapon_type(self.form.ruleset)]
        for number, where in enumerate(tabs, start=1):
            label, is_open = TABS[where], where == trail[0]
            place = FRect(left, rect.top, gui.width_of(label, bold=True) + 24, rect.height)
            act = partial(self.session.select, where)
            is_on = gui.add(Control(f"tab {label.lower()}", place, act, (str(number),)))
            ink = theme.TEXT if is_open or is_on else theme.DIM
            gui.text(label, place.center, colour=ink, bold=True, align=0.5)
            if is_open or is_on:
                underline = FRect(place.left + 6, place.bottom - 3, place.width - 12, 3)
                gui.box(underline, theme.GOLD if is_open else theme.FAINT)
            left = place.right
        if trail[1:]:
            label = Verbatim(f"Back to {self.form.title_of_page(trail[-2])}")
            back = UiAction("back", label, self._back, "escape")
            width = min(button_width(gui, back), rect.right - left - 8)
            button(gui, FRect(rect.right - width, rect.top + 5, width, 29), back)

    def _draw_toolbar(self, gui: Gui, rect: FRect) -> None:
        draft = self.session.draft
        gui.panel("toolbar", rect)
        gui.box(FRect(0, rect.bottom - 1, rect.width, 1), theme.LINE)
        leave, tip = partial(self._files.leave, self.app.pop), Tip("Close the army")
        button(gui, FRect(6, 6, 36, 32), UiAction("close", "", leave, tip=tip, icon="left"))
        actions = self._toolbar_buttons()
        widths = [button_width(gui, each) if each.label else 36 for each in actions]
        room = (left := rect.right - sum(widths) - 5 * len(widths) - 1) - 60
        for action, width in zip(actions, widths, strict=True):
            button(gui, FRect(left, 6, width, 32), action)
            left += width + 5
        where = "bundled: changes are saved as a copy" if draft.written else "a new army"
        note, ink = (" · unsaved changes", theme.GOLD) if draft.is_changed else ("", theme.DIM)
        line = f"{self.form.ruleset.title} · {draft.path.name if draft.path else where}{note}"
        gui.text(Verbatim(draft.title), (52, 14), bold=True, room=room)
        gui.text(Verbatim(line), (52, 32), theme.TINY, ink, room=room)

    def _toolbar_buttons(self) -> list[UiAction]:
        session, manual = self.session, self.app.opener(ManualScreen, "armies")
        undo, redo = (partial(self._unfocused, act) for act in (session.undo, session.redo))
        roster = partial(self._if_sound, self._files.print_roster)
        play = partial(self._if_sound, lambda _: self._files.play())
        pack = partial(self._if_sound, lambda _: self._files.pack())
        buttons = [
            saving.history_action("undo", "ctrl+z", undo, session.undo_stack),
            saving.history_action("redo", "ctrl+y", redo, session.redo_stack),
            UiAction("roster", "Print roster", roster, "ctrl+p", is_bare=True),
            UiAction("pack", "Share", pack, "ctrl+e", is_bare=True),
            UiAction("save", "Save", self._files.save, "ctrl+s", is_bare=True),
            UiAction("play", "Play", play, "f5", is_main=True),
            UiAction("help", "", manual, "f1", icon="help"),
        ]
        return [replace(each, tip=_TIPS.get(each.name, each.tip)) for each in buttons]

    def _bind_keys(self, gui: Gui) -> None:
        session, trail = self.session, self.form.trail
        gui.bind(self._back, "escape")
        gui.bind(partial(self._unfocused, self._list.next_fault), "f8")
        gui.bind(partial(saving.save_as, self.app, session.draft), "f12")
        gui.bind(self.app.opener(ManualScreen, self.form.ruleset.name), "f2")
        index = int(trail[0][1]) if trail[0][:1] == ("units",) else -1
        for key, by in (("page up", -1), ("page down", 1)):
            gui.bind(partial(self._unfocused, partial(self._select_unit, index + by)), key)
        if index >= 0 and not trail[1:]:
            edits = {
                "ctrl+up": partial(session.move_unit, index, -1),
                "ctrl+down": partial(session.move_unit, index, 1),
                "ctrl+d": partial(session.duplicate_unit, index),
                "delete": partial(session.remove_unit, index),
            }
            for key, edit in edits.items():
                gui.bind(partial(self._unfocused, edit), key)

    def _unfocused(self, act: Callable[[], object]) -> None:
        """A field that kept the focus would go on showing the text that it had."""
        self.app.focus = ""
        act()

    def _select_unit(self, index: int) -> None:
        if units := len(self.session.data.get("units", ())):
            self.session.select(("units", min(max(index, 0), units - 1)))

    def _back(self) -> None:
        focused = self.app.gui.named(self.app.focus)
        self.app.focus = ""
        if focused and focused.typing:
            return
        if (trail := self.form.trail)[1:]:
            self.session.select(*trail[:-1])
        else:
            self._files.leave(self.app.pop)

    def _if_sound(self, act: Callable[[Army], object]) -> None:
        if army := self.session.preview.army:
            act(army)
        else:
            fault = next(each for each in self.session.preview.faults if each.is_error)
            self._unfocused(partial(self._list.go_to, fault))
            self.app.notify(f"It is not ready yet. {fault.text}.")


def open_army(
    app: App, draft: ArmyDraft, field: Fielder, instead_of: ArmyBuilder | None = None
) -> ArmyBuilder:
    """Open a builder on it, and offer any changes to its file that were left unsaved."""
    builder = ArmyBuilder(app, draft, field)
    if instead_of:
        app.back_to(instead_of)
        app.pop()
    app.push(builder)
    saving.offer_recovery(app, draft, lambda lost: open_army(app, lost, field, builder))
    return builder
