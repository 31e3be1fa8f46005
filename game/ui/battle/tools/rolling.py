"""Typing in dice that were rolled at a real table."""

from functools import partial

from pygame import FRect

from game.engine.answers import Faces
from game.engine.questions import Roll
from game.ui.art import sprites
from game.ui.battle.battle_session import BattleSession
from game.ui.battle.tools.tool import Tool, numbered
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.widgets import UiAction

_DICE_A_ROW, _PITCH = 16, 42
_MOST_DIGIT = 10  # The 0 of a d10 is its 10.


class RollingTool(Tool[Roll]):
    def __init__(self, session: BattleSession, question: Roll) -> None:
        super().__init__(session, question)
        self.faces: list[int] = []

    @property
    def hint(self) -> str:
        return "" if self.question.names else "Type each die as it fell"

    def actions(self) -> list[UiAction]:
        question, answer = self.question, self.session.answer
        roll = UiAction("roll", "Roll for me", self.session.roll, "space")
        if names := question.names:
            drawn = {name: Faces((names.index(name) + 1,)) for name in names}
            actions = [UiAction(f"drew {n}", n, partial(answer, face)) for n, face in drawn.items()]
            return [*numbered(actions), roll]
        left = question.dice[len(self.faces) :]
        sides, enter = left[0] if left else 0, self.faces.append
        faces = [
            UiAction(f"face {face}", str(face), partial(enter, face), _key(face), is_bare=True)
            for face in range(1, sides + 1)
        ]
        correct = UiAction("correct", "Correct", self.back, "backspace")
        finish = partial(answer, Faces(tuple(self.faces)))
        done = UiAction("done", "Done", finish, "return", is_main=True)
        return [*faces, *[correct] * bool(self.faces), roll if left else done]

    def back(self) -> bool:
        return bool(self.faces and self.faces.pop())

    def draw(self, scene: Scene, hovered: UiAction | None) -> None:
        gui, dice, checks = scene.gui, self.question.dice, self.question.checks
        if self.question.names:
            return
        caption = " / ".join(list(dict.fromkeys(map(str, checks)))[:2]) or _listed(dice)
        across, rows = min(len(dice), _DICE_A_ROW), (len(dice) - 1) // _DICE_A_ROW + 1
        width = max(across * _PITCH, gui.width_of(caption, theme.SMALL)) + 28
        tray = FRect(0, 0, min(width, scene.camera.viewport.width), rows * _PITCH + 38)
        tray.midbottom = scene.camera.viewport.centerx, scene.camera.viewport.bottom - 6
        colour = theme.side_colour(self.question.side)
        gui.box(tray, theme.faded(theme.NIGHT, 0.93), 10, colour)
        scene.occupied.append(tray)
        foot = tray.centerx, tray.bottom - 16
        gui.text(caption, foot, theme.SMALL, theme.DIM, align=0.5, room=tray.width - 20)
        for index, sides in enumerate(dice):
            row, column = divmod(index, _DICE_A_ROW)
            at = tray.centerx + (column - (across - 1) / 2) * _PITCH, tray.top + 29 + row * _PITCH
            is_typed, is_next = index < len(self.faces), index == len(self.faces)
            edge = theme.GOLD if is_next else theme.LINE
            gui.stamp(sprites.die(sides, gui.px(36), colour if is_typed else theme.NIGHT, edge), at)
            if is_typed:
                gui.text(str(self.faces[index]), at, 18, theme.NIGHT, bold=True, align=0.5)
            else:
                gui.text(f"d{sides}", at, theme.TINY, theme.DIM, align=0.5)


def _key(face: int) -> str:
    return str(face % _MOST_DIGIT) if face <= _MOST_DIGIT else ""


def _listed(dice: tuple[int, ...]) -> str:
    return " and ".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
