"""What the builder does with an army's file: save it, field it, pack it, or print its roster."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.editor import recovery
from game.editor.armies.session import ArmySession
from game.formats.folders import saves_folder
from game.formats.writing import write_new
from game.reports.roster import roster_page
from game.scenarios.armies import Army
from game.ui.app import App
from game.ui.editor import saving
from game.ui.packing import ask_to_pack
from game.ui.replay.exporting import ExportedDialog

Fielder = Callable[[Path], object]
"""Takes the army in a file to the set-up screen."""


class FileCommands:
    def __init__(self, app: App, session: ArmySession, field: Fielder) -> None:
        self._app, self._session, self._field = app, session, field

    def leave(self, go: Callable[[], object]) -> None:
        saving.leave(self._app, self._session.draft, go, self.save)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        def saved() -> None:
            if not self._session.preview.army:
                self._app.notify("Saved as a draft. It can be fielded once its faults are mended.")
            then()

        if (draft := self._session.draft).path:
            saving.save(self._app, draft, saved)
            return
        draft.save_as_new()
        recovery.discard(draft)
        self._app.notify(f"Saved in your armies, as {draft.default_path.name}")
        saved()

    def play(self) -> None:
        self._with_file(self._field)

    def pack(self) -> None:
        self._with_file(partial(ask_to_pack, self._app))

    def _with_file(self, use: Callable[[Path], object]) -> None:
        """The file must hold what is on the screen."""
        draft = self._session.draft
        file = draft.path or draft.home
        if draft.is_changed or draft.was_changed_elsewhere() or not file.exists():
            self.save(lambda: use(draft.default_path))
        else:
            use(file)

    def print_roster(self, army: Army) -> None:
        page = roster_page(army, self._app.preferences.lengths)
        path = saves_folder() / "exports" / f"{self._session.draft.default_path.stem}-roster.html"
        self._app.push(ExportedDialog(self._app, write_new(path, page.encode()).absolute()))
