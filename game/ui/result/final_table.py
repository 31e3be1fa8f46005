"""The table as the battle left it, with the turning point marked on it."""

from concurrent.futures import Future
from functools import partial

import pygame
import shapely
from pygame import FRect

from game.engine import events
from game.engine.observation import Observation
from game.geometry.plane import Point
from game.training.chances.swings import Chances
from game.ui.battle.panels.cache import PanelCache
from game.ui.board.backdrop import whole_table
from game.ui.board.camera import FIT_SHARE, Camera
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area
from game.ui.board.table_pictures import draw_position, draw_trails
from game.ui.toolkit import theme
from game.ui.toolkit.background import PAINT_WORKER, submit
from game.ui.toolkit.controls import Gui

_MOST_SHOTS = 8
_ROUND_THE_FALLEN = 1.4  # Inches.


class FinalTable:
    def __init__(self, seen: Observation) -> None:
        self._seen, self._cache = seen, PanelCache()
        self._painting: tuple[int, Future[pygame.Surface]] | None = None

    @property
    def is_painted(self) -> bool:
        return bool(self._painting and self._painting[1].done())

    def draw(self, gui: Gui, room: FRect, chances: Chances | None) -> None:
        """The ground is painted on a worker, so the models may be there a moment before it."""
        camera = Camera(self._seen.state.board.size)
        camera.set_viewport(room.scale_by(1 / FIT_SHARE))
        place, board = camera.table_rect, self._seen.state.board
        width = max(gui.pixels(place).width, 1)
        if not self._painting or self._painting[0] != width:
            if self._painting:
                self._painting[1].cancel()
            self._painting = width, submit(PAINT_WORKER, whole_table, board, width)
        ground = self._painting[1].result() if self.is_painted else None
        gui.box(place.inflate(4, 4), theme.LINE, 3)
        draw = partial(self._draw_table, gui, camera, ground, chances)
        self._cache.draw(gui, place, (ground, chances), draw, is_static=True)

    def _draw_table(
        self, gui: Gui, camera: Camera, ground: pygame.Surface | None, chances: Chances | None
    ) -> None:
        seen, place = self._seen, camera.table_rect
        camera.viewport = place  # So that the labels keep to the table.
        with gui.clipped(place):
            gui.box(place, theme.PANEL)
            if ground:
                gui.surface.blit(ground, gui.pixels(place))
            scene = Scene(gui, camera, seen.ruleset, seen.state)
            draw_position(scene, seen.events(), over=partial(_draw_turning_point, chances=chances))


def _draw_turning_point(scene: Scene, chances: Chances | None) -> None:
    """The moves and the shots that made it, from where the units stood then."""
    if not (chances and (stretch := chances.turning_point)):
        return
    stops = chances.replay.stops[stretch.stop + 1 : stretch.end + 1]
    happened = [each for stop in stops for each in stop.happenings]
    draw_trails(scene, (event for event, _ in happened))
    shots, losses, moves = list[Point](), list[Point](), list[Point]()
    for event, state in happened:
        if isinstance(event, events.Fired) and event.lines:
            for unit in filter(None, (event.unit, event.target)):
                scene.ghosts(state.unit(unit), 0.6)
            for line in event.lines[:_MOST_SHOTS]:
                scene.stroke(line, theme.GOLD, 1.5)
            shots += event.lines[0]
        elif isinstance(event, events.Casualties):
            losses += event.fallen
        elif isinstance(event, events.Moved):
            moves += (path[-1] for path in event.paths)
    if losses:
        scene.paint([Area(shapely.MultiPoint(losses).buffer(_ROUND_THE_FALLEN), theme.GOLD, 0.15)])
    if places := losses or shots[1:2] or moves:
        turn = chances.replay.stops[stretch.stop].state.turn
        scene.callout(f"The turning point, in turn {turn}", places, theme.GOLD)
