"""The wait before a draw, in which the action that has just been taken can be taken back."""

from game.engine.questions import Pause
from game.ui.battle.tools.tool import Tool
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.widgets import UiAction

_ABOUT = "Your action is then final. In Settings, the die can be drawn at once."


class PausingTool(Tool[Pause]):
    @property
    def hint(self) -> str:
        return "Until then, your action can be taken back"

    def actions(self) -> list[UiAction]:
        session, label = self.session, self.question.prompt
        tip = Tip(label, (_ABOUT,))
        return [
            UiAction("play on", label, session.play_on, "space", tip=tip, is_main=True),
            UiAction("take back", "Take it back", session.undo, "ctrl+z"),
        ]
