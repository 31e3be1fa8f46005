"""The lab screen's panel of heat maps, drawn over the table."""

from functools import partial

import numpy as np
import pygame
from pygame import FRect

from game.engine.sides import Side
from game.lab.totals import Totals
from game.reports import heat_maps
from game.reports.heat_maps import HeatMap
from game.ui.board.objectives import draw_objectives
from game.ui.board.table_pictures import preview_scene
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.widgets import UiAction, button_grid

_TABS = (
    ("Deaths", None),
    ("Interruptions", None),
    *((label, side) for label in ("View", "Moves") for side in Side),
)
_LEAST_TAB = 164  # Narrower tabs would cut their labels short, so they take two rows.
_TAB, _CAPTION = 40, 52
_SHADE = theme.faded(theme.NIGHT, 0.45)  # Over the table, so that heat shows on snow and on sand.


class HeatMapPanel:
    def __init__(self) -> None:
        self.tab = 0
        self._view = BackgroundTask(heat_maps.view)
        self._painted: tuple[object, HeatMap, pygame.Surface] | None = None

    def draw(self, gui: Gui, rect: FRect, totals: Totals) -> None:
        show = partial(setattr, self, "tab")
        tabs = [
            UiAction(
                f"map {side.label}'s {label.lower()}" if side else f"map {label}",
                label,
                partial(show, n),
                str(n + 1),
                gui.sides[side] if side else "",
                is_main=n == self.tab,
            )
            for n, (label, side) in enumerate(_TABS)
        ]
        rows = 1 if rect.width >= _LEAST_TAB * len(tabs) else 2
        button_grid(gui, FRect(rect.topleft, (rect.width, _TAB)), tabs, len(tabs) // rows)
        top = rect.top + rows * (_TAB + theme.GAP) + theme.GAP
        room = FRect(rect.left, top, rect.width, rect.bottom - top)
        scene, picture = preview_scene(gui, totals.scenario, room, _CAPTION)
        gui.box(scene.camera.table_rect, _SHADE)
        heat_map = self._draw_heat(gui, scene.camera.table_rect, totals)
        with gui.clipped(picture):
            for side in Side:
                zone = scene.on_screen(scene.state.mission.forces[side].zone)
                gui.dashes([*zone, zone[0]], theme.side_colour(side), 2)
            draw_objectives(scene)
        words = FRect(rect.left, picture.bottom + 8, max(picture.width, 560), _CAPTION - 8)
        if heat_map:
            _draw_key(gui, words, heat_map)
        else:
            gui.text("Tracing lines of sight…", (words.left, words.top + 11), colour=theme.DIM)

    def _draw_heat(self, gui: Gui, rect: FRect, totals: Totals) -> HeatMap | None:
        place = gui.pixels(rect)
        wanted = self.tab, totals, totals.games, place.size
        if not self._painted or self._painted[0] != wanted:
            if not (heat_map := self._heat_map(totals)):
                return None
            self._painted = wanted, heat_map, _picture(heat_map.pixels, place.size)
        _, heat_map, picture = self._painted
        gui.surface.blit(picture, place)
        return heat_map

    def _heat_map(self, totals: Totals) -> HeatMap | None:
        if self.tab < 2:
            return (heat_maps.deaths, heat_maps.interruptions)[self.tab](totals)
        side = list(Side)[self.tab % 2]
        if self.tab < 4:
            return self._view(totals.scenario.state, side)
        return heat_maps.moves(totals, side)


def _picture(pixels: np.ndarray, size: tuple[int, int]) -> pygame.Surface:
    rows, columns, _ = pixels.shape
    small = pygame.image.frombytes(pixels.tobytes(), (columns, rows), "RGBA")
    return pygame.transform.smoothscale(small, size)


def _draw_key(gui: Gui, rect: FRect, heat_map: HeatMap) -> None:
    y, (least, most) = rect.top + 11, heat_map.ends
    gui.text(heat_map.title, (rect.left, y), bold=True)
    gui.text(heat_map.caption, (rect.left, y + 21), theme.SMALL, theme.DIM, room=rect.width)
    right = rect.right - gui.text(most, (rect.right, y), theme.SMALL, theme.DIM, align=1)
    ramp = FRect(right - 106, y - 4, 100, 8)
    gui.box(ramp, theme.RAISED)
    colours = heat_map._replace(grid=np.linspace(0, 1, 32)[np.newaxis]).pixels
    gui.surface.blit(_picture(colours, gui.pixels(ramp).size), gui.pixels(ramp))
    gui.text(least, (ramp.left - 6, y), theme.SMALL, theme.DIM, align=1)
