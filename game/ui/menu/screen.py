"""The main menu."""

from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game import __version__
from game.engine.sides import Side
from game.formats.lengths import Verbatim
from game.match import saves
from game.match.match import Match
from game.match.save_folder import newest_game
from game.match.viewpoints import Viewpoint
from game.scenarios.name_clashes import name_clashes
from game.training.tutorials import TutorialMatch
from game.ui import loading
from game.ui.app import Screen
from game.ui.manual.screen import ManualScreen
from game.ui.menu.picture import title_picture
from game.ui.menu.save_cards import SaveCard, card_of, draw_thumbnail
from game.ui.menu.saved_games import SavedGames
from game.ui.menu.settings import SettingsDialog
from game.ui.replay.screen import ReplayScreen
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, button, button_grid, draw_keycap
from game.ui.training.drill import screen_for
from game.ui.training.drill_list import DrillList
from game.ui.training.tutorial import TutorialScreen
from game.ui.training.tutorial_list import TutorialList

if TYPE_CHECKING:
    from game.editor.armies.draft import ArmyDraft

_HALF, _GAP = 184, 8
_WIDTH = 2 * _HALF + _GAP
_CREDITS = (
    "Snapfire is unofficial. Its games follow Beyond the Gates of Antares (Rick Priestley and Tim "
    "Bancroft), Code Zero (Garage Gaming), WarStrike (the M42 Project) and the Delta Vector blog."
)


class MainMenu(Screen):
    def draw(self, gui: Gui) -> None:
        area = gui.area
        gui.surface.blit(title_picture(gui.surface.size), (0, 0))
        left, top = 84, area.centery - 262
        gui.text("SNAPFIRE", (left - 4, top), 76, bold=True)
        for side, x in zip(Side, (left, left + _HALF + _GAP), strict=True):
            gui.box(FRect(x, top + 50, _HALF, 4), theme.side_colour(side))
        words = "Who saw whom, where, and who goes first."
        gui.text(words, (left, top + 80), theme.LARGE, theme.DIM)

        y = top + 124
        if path := newest_game():
            self._draw_newest(gui, FRect(left, y, _WIDTH, 84), card_of(path))
            y += 84 + _GAP
        new = UiAction(
            "new", "New battle", self._new_battle, "n", "Against a bot or a friend", is_main=True
        )
        button(gui, FRect(left, y, _WIDTH, 54), new)
        button_grid(gui, FRect(left, y + 54 + _GAP, _WIDTH, 46), self._entries(), 2, _GAP)
        if clashes := name_clashes():
            words = "\n".join(list(clashes.values())[:3])
            words += "\nsnapfire list names the others." if len(clashes) > 3 else ""
            note = FRect(area.right - 620, 24, 596, gui.height_of(words, 572, theme.SMALL) + 22)
            gui.box(note, theme.NIGHT, 8, theme.GOLD)
            gui.paragraph(words, (note.left + 12, note.top + 11), 572, theme.SMALL)
        gui.paragraph(_CREDITS, (left, area.bottom - 84), _WIDTH, theme.TINY, theme.FAINT)
        gui.text(f"Version {__version__}", (left, area.bottom - 24), theme.TINY, theme.FAINT)

    def _entries(self) -> list[UiAction]:
        """Two to a row, with room for ten."""
        app = self.app
        return [
            UiAction(
                "tutorials",
                "Tutorials",
                app.opener(TutorialList, self.play),
                "t",
                "Learn a game by playing",
            ),
            UiAction("drills", "Drills", app.opener(DrillList), "d", "One idea at a time"),
            UiAction(
                "load",
                "Saves and replays",
                app.opener(SavedGames, self.play),
                "l",
                "Go on, or watch again",
            ),
            UiAction("armies", "Armies", self.open_armies, "a", "Build your own force"),
            UiAction("editor", "Editor", self._open_editor, "e", "Make maps and missions"),
            UiAction("rules", "Rules", app.opener(ManualScreen), "r", "The whole manual"),
            UiAction(
                "settings", "Settings", app.opener(SettingsDialog), "s", "Size, speed and sound"
            ),
            UiAction("quit", "Quit", app.quit, "q"),
        ]

    # The set-up screen and the two editors are slow to import, so they wait until wanted.

    @loading.saying("Laying out the battles")
    def _new_battle(self, path: Path | None = None) -> None:
        from game.ui.setup.screen import SetupScreen

        self.app.push(screen := SetupScreen(self.app, self.play))
        if path:
            screen.drop_file(path)

    @loading.saying("Fetching the armies")
    def open_armies(self, draft: "ArmyDraft | None" = None) -> None:
        from game.ui.armies.home import ArmyList

        self.app.push(armies := ArmyList(self.app, self.drop_file))
        if draft:
            armies.edit(draft)

    @loading.saying("Opening the editor")
    def _open_editor(self) -> None:
        from game.ui.editor.home import EditorHome

        self.app.push(EditorHome(self.app))

    def _draw_newest(self, gui: Gui, rect: FRect, card: SaveCard) -> None:
        @loading.saying("Opening the save")
        def go_on() -> None:
            if card.preview:
                (self.replay if card.is_over else self.play)(saves.load(card.path))
            else:  # The list says what is wrong with it, and offers the others.
                self.app.push(SavedGames(self.app, self.play))

        button(gui, rect, UiAction("continue", "", go_on, "c"))
        draw_thumbnail(gui, card, FRect(rect.right - 102, rect.top + 6, 96, rect.height - 12))
        draw_keycap(gui, "C", (rect.left + 8, rect.centery))
        left, room = rect.left + 35, rect.width - 146
        unfinished = "Continue" if card.preview else "Choose a save"
        label = "Watch it again" if card.is_over else unfinished
        gui.text(label, (left, rect.top + 21), theme.LARGE, bold=True)
        gui.text(Verbatim(card.title), (left, rect.top + 45), theme.SMALL, room=room)
        gui.text(Verbatim(card.status), (left, rect.top + 63), theme.SMALL, theme.DIM, room=room)

    @loading.saying("Reading the file")
    def take_file(self, path: Path) -> bool:
        """Offered any dropped file, whatever screen is open. Returns whether it took it."""
        return self._take_foreign_map(path) or self._take_army(path)

    def _take_army(self, path: Path) -> bool:
        from game.editor.armies.draft import ArmyDraft, is_army_file

        if is_taken := not self.app.screens[-1].takes_armies and is_army_file(path):
            self.open_armies(ArmyDraft.open(path))
        return is_taken

    def _take_foreign_map(self, path: Path) -> bool:
        from game.importers.detection import is_foreign
        from game.ui.editor.home import edit
        from game.ui.setup.importing import ImportDialog

        if is_taken := is_foreign(path):
            uses = ("Quick battle", self.drop_file), ("Edit it", lambda new: edit(self.app, new))
            self.app.push(ImportDialog(self.app, path, uses))
        return is_taken

    def drop_file(self, path: Path) -> None:
        """Take it to the set-up screen."""

        def set_up() -> None:
            self.app.back_to_menu()
            self._new_battle(path)

        self.app.leave(set_up)

    @loading.saying("Setting out the battle")
    def play(self, match: Match) -> None:
        self.app.back_to_menu()
        if isinstance(match, TutorialMatch):
            self.app.push(TutorialScreen(self.app, match, self.play))
        else:
            self.app.push(screen_for(self.app, match))

    @loading.saying("Opening the replay")
    def replay(self, match: Match, viewpoint: Viewpoint | None = None) -> None:
        self.app.push(ReplayScreen(self.app, match, self.play, viewpoint))
