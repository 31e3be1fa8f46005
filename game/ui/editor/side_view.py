"""The editor's switch between everything and what one side knows as the battle begins."""

from game.editor.preview import DraftPreview
from game.engine.sides import Side
from game.engine.state import State
from game.scenarios.hiding import at_first_look
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction, following

_ABOUT = "Everything, or only what Red or Blue knows of the units that begin on the table."


class SideView:
    def __init__(self) -> None:
        self.side: Side | None = None
        self._looked: tuple[DraftPreview, State] | None = None

    def state(self, preview: DraftPreview) -> State:
        if not self.side:
            return preview.state
        if not self._looked or self._looked[0] is not preview:
            self._looked = preview, at_first_look(preview.state).state
        return self._looked[1].seen_by(self.side)

    def action(self) -> UiAction:
        def show_next() -> None:
            self.side = following([None, *Side], self.side)

        tip, is_on = Tip("Whose view (B)", (_ABOUT,)), self.side is not None
        return UiAction("side view", "", show_next, "b", tip=tip, icon="hidden", is_main=is_on)

    def draw_caption(self, scene: Scene) -> None:
        if side := self.side:
            words, view = f"What {side.label} knows as the battle begins", scene.camera.viewport
            scene.tag(words, (view.centerx, view.top + 12), theme.side_colour(side), theme.SMALL)
