"""The tray in which dice are thrown. It says nothing of the result until they lie still."""

import re
from functools import partial
from math import ceil, pi, sin
from random import Random

import pygame
from pygame import FRect

from game.engine.events import Rolled
from game.geometry.plane import Point
from game.ui.board import placards
from game.ui.board.cue import TUMBLE, Cue
from game.ui.board.particles import phase, ripple
from game.ui.board.scene import Scene
from game.ui.board.sighting_effects import draw_alert
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import BODY, DIM, GOLD, SMALL, faded, side_colour
from game.ui.toolkit.widgets import draw_die

_ACROSS, _DIE, _PITCH, _SMALL_DIE = 12, 32, 37, 17
_PAD, _TITLE, _CAPTION, _EARLIER, _LEAST_WIDTH = 12, 30, 18, 22, 250
_MOST_EARLIER, _MOST_SMALL_DICE = 2, 10
_VERDICT = re.compile(r".* rolled \d+\. ")
_PROMPT = re.compile(r"((?:Second roll|Roll) to .*): \d+ of \d+")


def draw_tray(scene: Scene, cue: Cue, roll: Rolled) -> None:
    gui, tray = scene.gui, _Tray(scene, cue, roll)
    is_still = cue.is_told
    picture = placards.kept(scene, cue, f"tray {is_still}", partial(tray.picture, is_still))
    rect = placards.place_at_edge(scene, cue, placards.size_of(scene, picture))
    gui.stamp(picture, rect.center, placards.fading(cue))
    random, since = Random(sum(roll.faces)), cue.age - TUMBLE
    for index, (x, y) in enumerate(tray.places(rect) if since < 0.5 else ()):
        if not is_still:
            rolled = phase(cue.age, 0, TUMBLE * random.uniform(0.8, 1))
            to_go, hop = (1 - rolled) ** 2, abs(sin(rolled * pi * 2)) * (1 - rolled)
            at = x - to_go * min(x - rect.left - _DIE / 2, 70), y - 14 * hop
            _tumbling_die(gui, roll, index, at, 360 * random.uniform(0.8, 1.5) * to_go)
        elif roll.rollers and roll.rollers[index] is roll.side:
            ripple(gui, (x, y), _DIE, since / 0.5, GOLD)
    if is_still and roll.rollers and since < 0.45:
        for unit in scene.on_table(roll.unit, roll.target):
            if unit.side is roll.side:
                draw_alert(scene, unit.id, since / 0.9)


class _Tray:
    """The earlier rolls of the same attack, a title, the dice, and what they need."""

    def __init__(self, scene: Scene, cue: Cue, roll: Rolled) -> None:
        self._gui, self._roll, self._state = scene.gui, roll, cue.after
        self._room = scene.camera.viewport.width - 16
        self._earlier = [each for each in cue.earlier if isinstance(each, Rolled)][-_MOST_EARLIER:]
        count, fitting = len(roll.faces), max(int((self._room - 2 * _PAD) / _PITCH), 1)
        self._across = min(count, max(_ACROSS, ceil(count / 3)), fitting) or 1
        self._top = _TITLE + _EARLIER * len(self._earlier) + 6 * bool(self._earlier)

    def places(self, rect: FRect) -> list[Point]:
        middle = (self._across - 1) / 2
        return [
            (rect.centerx + (column - middle) * _PITCH, rect.top + self._top + (row + 0.5) * _PITCH)
            for row, column in (divmod(n, self._across) for n in range(len(self._roll.faces)))
        ]

    def picture(self, is_still: bool) -> pygame.Surface:
        gui, roll = self._gui, self._roll
        result = _VERDICT.sub("", roll.text) if roll.rollers else roll.text
        needs = {check.target for check in roll.checks}
        caption = str(roll.checks[0]) if len(needs) == 1 and not roll.rollers else ""
        contestants = self._contestants()
        widths = (
            self._across * _PITCH + 2 * max((gui.width_of(e) + 16 for e in contestants), default=0),
            gui.width_of(result, bold=True),
            gui.width_of(caption, SMALL),
            *(
                gui.width_of(e.text, SMALL) + _small_dice(e) * _SMALL_DIE + 12
                for e in self._earlier
            ),
        )
        rows = ceil(len(roll.faces) / self._across)
        height = self._top + rows * _PITCH + _CAPTION * bool(caption) + 8
        sheet = placards.blank(
            gui, (min(max(*widths, _LEAST_WIDTH) + 2 * _PAD, self._room), height)
        )
        area, room = sheet.area, sheet.area.width - 2 * _PAD
        is_whose = is_still or (roll.checks and not roll.rollers)  # Or its side is the winner.
        sheet.box(area, faded(theme.NIGHT, 0.93), 10, side_colour(roll.side if is_whose else None))
        self._draw_earlier(sheet)
        title, ink = (result, theme.TEXT) if is_still else (self._prompt(), DIM)
        sheet.text(
            title, (area.centerx, self._top - 13), BODY, ink, bold=True, align=0.5, room=room
        )
        sheet.text(caption, (area.centerx, area.bottom - 15), SMALL, DIM, align=0.5, room=room)
        for index, name in enumerate(contestants):
            x = area.centerx + (2 * index - 1) * (self._across * _PITCH / 2 + 8)
            colour = side_colour(roll.rollers[-index])
            sheet.text(name, (x, self._top + _PITCH / 2), BODY, colour, align=1 - index)
        for index, at in enumerate(self.places(area) if is_still else ()):
            draw_die(sheet, roll, index, at, _DIE)
        return sheet.surface

    def _prompt(self) -> str:
        roll = self._roll
        if asked := _PROMPT.fullmatch(roll.text):
            return asked[1]
        if roll.rollers:
            return "Contested roll"
        return f"Roll for {self._state.unit(roll.unit).name}" if roll.unit else ""

    def _contestants(self) -> list[str]:
        """In the order of their dice, each with what it needs."""
        roll = self._roll
        names = {u.side: u.name for u in self._state.units if u.id in (roll.unit, roll.target)}
        sides = (roll.rollers[0], roll.rollers[-1]) if roll.rollers else ()
        needs = [f", {each.stat} {each.target}" for each in roll.checks] or ["", ""]
        return [names.get(side, side.label) + needs[-index] for index, side in enumerate(sides)]

    def _draw_earlier(self, sheet: Canvas) -> None:
        for row, roll in enumerate(self._earlier):
            y, count = 6 + (row + 0.5) * _EARLIER, _small_dice(roll)
            left = sheet.area.right - _PAD - count * _SMALL_DIE
            sheet.text(roll.text, (_PAD, y), SMALL, DIM, room=left - _PAD - 6)
            for index in range(count):
                draw_die(sheet, roll, index, (left + (index + 0.5) * _SMALL_DIE, y), _SMALL_DIE)


def _small_dice(roll: Rolled) -> int:
    return len(roll.faces) if len(roll.faces) <= _MOST_SMALL_DICE else 0


def _tumbling_die(canvas: Canvas, roll: Rolled, index: int, at: Point, degrees: float) -> None:
    """It shows a new face at each quarter turn, and its true one for the last."""
    sides = roll.checks[index].sides if index < len(roll.checks) else max(*roll.faces, 6)
    face = (roll.faces[index] - 1 + 7 * int(degrees / 90)) % sides + 1
    small = placards.blank(canvas, (_DIE + 4, _DIE + 4))
    draw_die(small, roll, index, small.area.center, _DIE, face)
    canvas.stamp(pygame.transform.rotozoom(small.surface, degrees, 1), at)
