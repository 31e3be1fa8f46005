"""Taking a game out of the window: as a picture, a battle report or a scripted test."""

import webbrowser
from pathlib import Path

from pygame import FRect

from game.formats.checksums import sealed
from game.match import save_folder
from game.match.replay import Replay
from game.match.viewpoints import Viewpoint
from game.rules import wording
from game.training.debrief import Mistake
from game.training.jobs import Job
from game.ui import loading
from game.ui.app import App
from game.ui.board.table_pictures import encoded, table_picture
from game.ui.replay.report_pictures import illustrated_report
from game.ui.replay.review import Review
from game.ui.replay.session import ReplaySession
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.widgets import UiAction, button, button_grid
from game.ui.training.debrief import draw_progress

_PICTURE = 2400
_NO_STEPS = "Only the position and the log, until the battle is over"


class ExportDialog(Dialog):
    def __init__(
        self,
        app: App,
        session: ReplaySession,
        stretch: tuple[int, int],
        review: Review | None,
    ) -> None:
        super().__init__(app)
        self._session, self._stretch = session, stretch
        shown = session.viewpoint
        self._viewpoint = shown if session.has_viewpoints else Viewpoint.to_export(session.match)
        """What is exported may be sent to anyone. It holds a side's secrets only if it says so."""
        self._replay: Replay = session.replay_from(self._viewpoint)
        self._review = review if self._viewpoint is Viewpoint.TRUTH else None
        self._awaited: Job[list[Mistake]] | None = None

    def update(self, seconds: float) -> bool:
        if self._awaited and (mistakes := self._awaited.result) is not None:
            self._write_report(mistakes)
        return False

    def draw(self, gui: Gui) -> None:
        whose = f": {self._viewpoint.in_words}" * self._session.has_viewpoints
        room = self.frame(gui, f"Export{whose}", 480, 220)
        if self._awaited:
            draw_progress(gui, FRect(room.topleft, (room.width, 150)), self._awaited.progress)
            skip = UiAction("skip", "Leave out the debrief", lambda: self._write_report(None), "l")
            button(gui, FRect(room.left, room.bottom - 38, 220, 38), skip)
        else:
            button_grid(gui, FRect(room.topleft, (room.width, 48)), self._actions(), 1, gap=8)
        self.close_button(gui, room)

    def _actions(self) -> list[UiAction]:
        start, end = self._stretch
        test = (
            f"{wording.count(end - start, 'step').capitalize()}, from step {start} to {end}. "
            "M in the replay marks a longer stretch."
        )
        page, picture = "One web page, to keep or to send", "As it stands at this step"
        state = self._replay.seen.state
        test = _NO_STEPS if state.has_fog and not state.result else test
        return [
            UiAction("report", "Battle report", self._report, "1", page),
            UiAction("picture", "Picture of the table", self._picture, "2", picture),
            UiAction("test", "Scripted test", self._test, "3", test),
        ]

    def _report(self) -> None:
        self._awaited = self._review.debrief() if self._review else None
        if not self._awaited:
            self._write_report(None)

    @loading.saying("Writing the report")
    def _write_report(self, mistakes: list[Mistake] | None) -> None:
        self._awaited = None
        match, chances = (
            self._session.match,
            self._review.reckoning.wait() if self._review else None,
        )
        page = illustrated_report(match, mistakes, self.app.lengths, self._viewpoint, chances)
        self._write("report.html", page.encode())

    @loading.saying("Painting the table")
    def _picture(self) -> None:
        seen, lengths = self._replay.seen_at(self._session.index), self.app.lengths
        picture = table_picture(
            seen.ruleset,
            seen.state,
            seen.events(),
            _PICTURE,
            lengths=lengths,
            side=seen.side,
            sides=self._session.match.sides,
        )
        self._write(f"turn-{seen.state.turn}.png", sealed(encoded(picture)))

    def _test(self) -> None:
        # Slow to import, and the menu waits for this file.
        from game.scripting.situations.exporting import export

        replay = self._replay if self._replay.seen.question else self._session.whole_replay
        text = export(replay.seen, *(replay.stops[each].played for each in self._stretch))
        self._write("test.toml", text.encode())

    def _write(self, ending: str, data: bytes) -> None:
        path = save_folder.export(self._session.match, ending, data)
        self.app.pop()
        self.app.push(ExportedDialog(self.app, path))


class ExportedDialog(Dialog):
    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self.path = path

    def draw(self, gui: Gui) -> None:
        is_test = self.path.suffix == ".toml"
        text = f"{self.path}\nRun it with the command snapfire test." if is_test else str(self.path)
        room = self.frame(gui, "Exported", 640, gui.height_of(text, 640) + 62)
        gui.paragraph(text, room.topleft, room.width)
        if not is_test:
            open_it = UiAction("open", "Open it", self._open, "o", is_main=True)
            button(gui, FRect(room.right - 268, room.bottom - 38, 130, 38), open_it)
        self.close_button(gui, room)

    def _open(self) -> None:
        if not webbrowser.open(self.path.as_uri()):
            self.app.notify("No web browser was found to open it with.")
