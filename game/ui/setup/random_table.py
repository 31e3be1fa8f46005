"""Choosing a generated table: its style, its size, its terrain set and its seed."""

import secrets
from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from game.engine.records import evolve
from game.geometry.board import Board
from game.geometry.looks import TerrainSet
from game.geometry.plane import Point
from game.scenarios.generator import Style, generate
from game.ui.app import App
from game.ui.board.backdrop import draw_thumbnail
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.dialogs import Dialog
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.widgets import UiAction, button, picker

_SIZES: tuple[Point, ...] = ((36, 24), (48, 32), (48, 48), (60, 40), (72, 48))
_PREVIEW, _FORM, _DIGITS = (570, 380), 270, 6
_generate = lru_cache(maxsize=4)(generate)


class RandomTable(Dialog):
    def __init__(self, app: App, setting: str, use: Callable[[Board], object]) -> None:
        super().__init__(app)
        self._use = use
        self._styles = [each for each in Style if each.setting == setting]
        self._style, self._size = self._styles[0], _SIZES[1]
        self._sets = [None, *(e for e in TerrainSet if (e.mat == "space") == (setting == "space"))]
        self._set: TerrainSet | None = None
        self._seed = TextField("seed", max_length=_DIGITS, allows=str.isdecimal)
        self._reseed()

    def draw(self, gui: Gui) -> None:
        room = self.frame(gui, "A random table", _PREVIEW[0] + _FORM + 24, _PREVIEW[1])
        board = _generate(self._style, self._size, int(self._seed.text or 0))
        if self._set:
            board = evolve(board, terrain_set=self._set, mat=self._set.mat)
        draw_thumbnail(gui, board, FRect(room.topleft, _PREVIEW))
        rows = [FRect(room.right - _FORM, room.top + 40 * n, _FORM, 32) for n in range(5)]
        style, size, world = (partial(setattr, self, name) for name in ("_style", "_size", "_set"))
        picker(gui, rows[0], "Style", self._styles, self._style, style, show=str.capitalize)
        picker(gui, rows[1], "Size", _SIZES, self._size, size, show=_inches)
        picker(gui, rows[2], "Terrain set", self._sets, self._set, world, show=_set_name)
        gui.text("Seed", rows[3].midleft, colour=theme.DIM)
        about = Tip("Seed", ("The same style, size and seed always give the same table.",))
        self._seed.draw(gui, FRect(rows[3].right - 150, rows[3].top, 150, 32), "0", about)
        another = UiAction("another", "Another", self._reseed, "n")
        button(gui, rows[4].inflate(0, 6).move(0, 8), another)
        fair = "It is the same when turned half round, so neither side has the better ground."
        gui.paragraph(fair, rows[4].move(0, 56).topleft, _FORM, theme.SMALL, theme.DIM)
        take = partial(self.app.pop_then, self._use, board)
        use = UiAction("use", "Use this table", take, "return", is_main=True)
        button(gui, FRect(room.right - _FORM, room.bottom - 90, _FORM, 44), use)
        self.close_button(gui, room)

    def _reseed(self) -> None:
        self._seed.text = str(secrets.randbelow(10 ** (_DIGITS - 2)))


def _set_name(terrain_set: TerrainSet | None) -> str:
    return terrain_set.capitalize() if terrain_set else "By the seed"


def _inches(size: Point) -> str:
    return f'{size[0]:g}" × {size[1]:g}"'
