"""The eye: a marker that can be dragged about, whose sight is shown while no unit is selected."""

import pygame

from game.editor.picking import Pointer
from game.engine.profiles import Profile
from game.engine.sides import Side
from game.engine.units import Model, Unit
from game.geometry.plane import Point
from game.ui.board.scene import Scene
from game.ui.toolkit import theme

_RADIUS = 12
_NAME = "the eye, which you can drag"


class Eye:
    def __init__(self) -> None:
        self._at: Point | None = None
        self._is_shown = False
        self._held: Point | None = None

    def watcher(self, shows_sight: bool, selected: Unit | None, start: Point) -> Unit | None:
        """The unit to show sight from. The eye stays where the last selected unit stood."""
        at = selected.models[0].at if selected else self._at or start
        self._at, self._is_shown = at if shows_sight else None, shows_sight and not selected
        if not self._is_shown:
            return selected
        return Unit("", _NAME, Side.RED, "", Profile("", 0), (Model(0, at),), 1)

    def handle(self, event: pygame.Event, pointer: Pointer) -> bool:
        """Returns whether the event was for the eye."""
        is_left = getattr(event, "button", 0) == 1
        if self._held and event.type == pygame.MOUSEBUTTONUP and is_left:
            self._at, self._held = pointer.at, None
            return True
        is_on = bool(self._is_shown and self._at and pointer.is_near(self._at, _RADIUS))
        is_grabbed = event.type == pygame.MOUSEBUTTONDOWN and is_left and is_on
        if is_taken := is_grabbed or (bool(self._held) and event.type == pygame.MOUSEMOTION):
            self._held = pointer.at
        return is_taken

    def draw(self, scene: Scene) -> None:
        if self._is_shown and self._at:
            at = scene.camera.to_screen(self._held or self._at)
            scene.gui.circle(at, _RADIUS, theme.NIGHT)
            scene.gui.circle(at, _RADIUS - 1.5, theme.WHITE)
            scene.gui.icon("scout", at, 16, theme.NIGHT)
