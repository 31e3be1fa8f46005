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
_MOST_BUTTONS = 20  # A die with more faces, such as an event's d100, is typed in digit by digit.


class RollingTool(Tool[Roll]):
    def __init__(self, session: BattleSession, question: Roll) -> None:
        super().__init__(session, question)
        self.faces: list[int] = []
        self._digits = ""

    @property
    def hint(self) -> str:
        if self._next_die > _MOST_BUTTONS:
            noughts = f"  ·  {self._noughts} is {self._next_die}" * bool(self._noughts)
            return f"Type a number from 1 to {self._next_die}{noughts}"
        return "" if self.question.names else "Type each die as it fell"

    def actions(self) -> list[UiAction]:
        question, answer = self.question, self.session.answer
        roll = UiAction("roll", "Roll for me", self.session.roll, "space")
        if names := question.names:
            drawn = {name: Faces((names.index(name) + 1,)) for name in names}
            actions = [UiAction(f"drew {n}", n, partial(answer, face)) for n, face in drawn.items()]
            return [*numbered(actions), roll]
        sides, enter = self._next_die, self.faces.append
        correct = UiAction("correct", "Correct", self.back, "backspace")
        if sides > _MOST_BUTTONS:
            return [
                *self._digit_actions(),
                *([correct, self._accept()] if self._digits else [roll]),
            ]
        faces = [
            UiAction(f"face {face}", str(face), partial(enter, face), _key(face), is_bare=True)
            for face in range(1, sides + 1)
        ]
        finish = partial(answer, Faces(tuple(self.faces)))
        done = UiAction("done", "Done", finish, "return", is_main=True)
        return [*faces, *[correct] * bool(self.faces), roll if sides else done]

    def back(self) -> bool:
        if self._digits:
            self._digits = self._digits[:-1]
            return True
        return bool(self.faces and self.faces.pop())

    @property
    def _next_die(self) -> int:
        """How many faces it has, or 0 if all have been typed."""
        left = () if self.question.names else self.question.dice[len(self.faces) :]
        return left[0] if left else 0

    @property
    def _noughts(self) -> str:
        """How d10s show the best face of a d100 or a d1000."""
        return str(self._next_die)[1:] if self._next_die in (100, 1000) else ""

    def _digit_actions(self) -> list[UiAction]:
        return [
            UiAction(f"digit {each}", each, partial(self._type, each), each, is_bare=True)
            for each in "1234567890"
        ]

    def _type(self, digit: str) -> None:
        self._digits = (self._digits + digit)[: len(str(self._next_die))]

    def _accept(self) -> UiAction:
        sides = self._next_die
        face = sides if self._digits == self._noughts else int(self._digits)
        refusal = "" if 1 <= face <= sides else f"A d{sides} shows from 1 to {sides}."

        def accept() -> None:
            self._digits = ""
            if len(faces := (*self.faces, face)) == len(self.question.dice):
                self.session.answer(Faces(faces))
            else:
                self.faces.append(face)

        return UiAction("done", "Done", accept, "return", refusal=refusal, is_main=True)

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
            elif is_next and self._digits:
                gui.text(self._digits, at, theme.BODY, theme.GOLD, bold=True, align=0.5)
            else:
                gui.text(f"d{sides}", at, theme.TINY, theme.DIM, align=0.5)


def _key(face: int) -> str:
    return str(face % _MOST_DIGIT) if face <= _MOST_DIGIT else ""


def _listed(dice: tuple[int, ...]) -> str:
    return " and ".join(f"{dice.count(sides)}d{sides}" for sides in dict.fromkeys(dice))
