"""The builder's first screen: a new army, unsaved work, and the armies of each game."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from pygame import FRect

from game.editor import recovery
from game.editor.armies.draft import ArmyDraft, is_army_file
from game.editor.armies.library import LibraryArmy, copy_army, rename_army
from game.editor.recovery import UnsavedDraft
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.formats.folders import ARMIES, own_folder, pack_root
from game.formats.lengths import Verbatim
from game.games import rulesets
from game.match.save_folder import delete
from game.ui.app import App, Screen
from game.ui.armies.file_commands import Fielder
from game.ui.armies.listing import ArmyListing, draw_emblem, size_of
from game.ui.armies.screen import open_army
from game.ui.editor import saving
from game.ui.editor.forces.dialogs import NamePrompt
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.dialogs import Confirm
from game.ui.toolkit.file_chooser import FileChooser
from game.ui.toolkit.row_list import RowList, draw_row
from game.ui.toolkit.theme import DIM, SMALL
from game.ui.toolkit.widgets import UiAction, back_button, button, button_row

_WIDEST, _MARGIN, _TAB, _PITCH = 1100, 28, 150, 68

_Row = LibraryArmy | UnsavedDraft[ArmyDraft]


class ArmyList(Screen):
    takes_armies = True

    def __init__(self, app: App, field: Fielder, game: Ruleset | None = None) -> None:
        super().__init__(app)
        self._field, self.game = field, game or next(iter(rulesets().values()))
        self._listing, self._list = ArmyListing(), RowList("files", _PITCH)
        self._armies: list[LibraryArmy] = []
        self._lost: list[UnsavedDraft[ArmyDraft]] | None = None
        """A cache, which is cleared by anything that could change the recovery files."""

    def names(self) -> Iterable[str]:
        return (each.name for each in self._armies)

    def drop_file(self, path: Path) -> None:
        if pack_root(path) and not is_army_file(path):
            super().drop_file(path)
        else:
            self.edit(ArmyDraft.open(path))

    def edit(self, draft: ArmyDraft) -> None:
        builder = open_army(self.app, draft, self._field)
        self._lost, self.game = None, builder.form.ruleset

    def draw(self, gui: Gui) -> None:
        gui.box(gui.area, theme.NIGHT)
        room = gui.area.inflate(-max(2 * _MARGIN, gui.area.width - _WIDEST), -2 * _MARGIN)
        gui.text("Armies", (room.left, room.top + 16), theme.TITLE, bold=True)
        self._armies = (found := self._listing.armies()) or []
        self._draw_tabs(gui, FRect(room.left + 150, room.top, room.width - 150, 36))
        listed = FRect(room.left, room.top + 60, room.width, room.height - 120)
        rows = list(self._rows())
        for row, place in self._list.rows(gui, listed, rows):
            if isinstance(row, LibraryArmy):
                self._draw_army(gui, place, row)
            else:
                self._draw_lost(gui, place, row)
        if not rows:
            words = "Reading…" if found is None else f"There is no army for {self.game.title} yet."
            gui.text(words, listed.center, colour=DIM, align=0.5)

        foot = FRect(room.left, room.bottom - 46, room.width, 46)
        back_button(gui, foot.topleft, foot.height, self.app.pop)
        chooser = self.app.opener(
            FileChooser, "Open an army", own_folder(ARMIES), {".toml"}, self.drop_file, "", [ARMIES]
        )
        button(
            gui,
            FRect(foot.left + 138, foot.top, 170, 46),
            UiAction("open", "Open a file…", chooser, "o"),
        )
        new = UiAction("new army", f"New army for {self.game.title}", self._new, "n", is_main=True)
        button(gui, FRect(foot.right - 330, foot.top, 330, foot.height), new)

    def _rows(self) -> Iterator[_Row]:
        """Unsaved work, and files too broken to name their game, are under every tab."""
        if self._lost is None:
            self._lost = recovery.unsaved_work(ArmyDraft)
        yield from self._lost
        yield from (each for each in self._armies if each.ruleset is self.game)
        yield from (each for each in self._armies if not each.ruleset)

    def _draw_tabs(self, gui: Gui, rect: FRect) -> None:
        tabs = []
        for number, game in enumerate(rulesets().values(), start=1):
            act, is_open = partial(setattr, self, "game", game), game is self.game
            tabs.append(UiAction(f"game {game.name}", game.title, act, is_main=is_open))
            gui.bind(act, str(number))
        button_row(gui, rect, tabs, widest=_TAB)

    def _draw_army(self, gui: Gui, row: FRect, listed: LibraryArmy) -> None:
        key, army, path = listed.path.stem, listed.army, listed.path
        fixed = "A bundled army stays as it is. Copy it." * listed.is_bundled
        unfit = "It has faults. Open it to mend them." * (not army)
        actions = [
            UiAction(f"play {key}", "Play", partial(self._field, path), refusal=unfit),
            UiAction(f"copy {key}", "Copy", partial(self._copy, listed)),
            UiAction(f"rename {key}", "Rename", partial(self._rename, listed), refusal=fixed),
            UiAction(f"delete {key}", "Delete", partial(self._delete, listed), refusal=fixed),
        ]
        body = FRect(row.topleft, (row.width - 4 * 82, row.height))
        tip = Tip("It cannot be fielded yet", tuple(listed.problem.splitlines()[:5]))
        act = partial(self.drop_file, path)
        draw_row(gui, Control(f"army {key}", body, act, tip=None if army else tip))
        draw_emblem(listed, Side.RED, gui, FRect(body.left + 10, body.top + 7, 60, 48))
        right = body.right - 14
        if army:
            at = right, body.top + 21
            gui.text(f"{army.points:,g} points", at, colour=theme.GOLD, bold=True, align=1)
        whose = "Bundled" if listed.is_bundled else "Yours"
        words = " · ".join(filter(None, (whose, size_of(listed))))
        used = gui.text(words, (right, body.top + 42), SMALL, DIM, align=1)
        about, ink = (army.about, DIM) if army else (listed.problem.partition("\n")[0], theme.BAD)
        left, room = body.left + 82, body.width - 120 - max(used, 90)
        gui.text(Verbatim(listed.name), (left, body.top + 21), theme.LARGE, bold=True, room=room)
        gui.text(about or Verbatim(path.name), (left, body.top + 43), SMALL, ink, room=room)
        button_row(gui, FRect(body.right + 6, row.centery - 17, 4 * 82 - 6, 34), actions, 76)

    def _draw_lost(self, gui: Gui, row: FRect, lost: UnsavedDraft[ArmyDraft]) -> None:
        draft, body = lost.draft, FRect(row.topleft, (row.width - 4 * 82, row.height))
        draw_row(gui, Control(f"recover {draft.title}", body, partial(self.edit, draft)), True)
        gui.icon("undo", (body.left + 40, body.centery), 22, theme.GOLD)
        left, room = body.left + 82, body.width - 96
        gui.text(Verbatim(draft.title), (left, body.top + 21), theme.LARGE, bold=True, room=room)
        words = f"Work that was not saved, from {lost.when:%d %b, %H:%M}. Open it to go on."
        gui.text(words, (left, body.top + 43), SMALL, theme.GOLD, room=room)
        discard = UiAction(f"forget {draft.token}", "Throw it away", partial(self._discard, draft))
        button(gui, FRect(body.right + 6, row.centery - 17, 158, 34), discard)

    def _taken(self, but: LibraryArmy | None = None) -> list[str]:
        return [each.name for each in self._armies if each.ruleset is self.game and each is not but]

    def _new(self) -> None:
        def begin(name: str) -> None:
            self.edit(ArmyDraft.new(self.game, name))

        self.app.push(
            NamePrompt(self.app, "Name your army", "My army", begin, self._taken(), "Begin")
        )

    def _copy(self, listed: LibraryArmy) -> None:
        copy = partial(copy_army, listed.path)
        self.app.push(
            NamePrompt(self.app, "Name the copy", listed.name, copy, self._taken(), "Copy it")
        )

    def _rename(self, listed: LibraryArmy) -> None:
        rename, taken = partial(rename_army, listed.path), self._taken(but=listed)
        self.app.push(
            NamePrompt(self.app, "Rename the army", listed.name, rename, taken, "Rename it")
        )

    def _delete(self, listed: LibraryArmy) -> None:
        text = f"{listed.name} will be gone for good. Saved games that it fought in are not harmed."
        self.app.push(
            Confirm(self.app, "Delete it?", text, "Delete it", partial(delete, listed.path))
        )

    def _discard(self, draft: ArmyDraft) -> None:
        saving.throw_away(self.app, draft, partial(setattr, self, "_lost", None))
