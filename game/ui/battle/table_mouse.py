"""What the mouse's buttons and wheel do on a battle's table."""

from collections.abc import Mapping
from math import copysign, dist
from typing import NamedTuple

import pygame

from game.geometry.plane import Point, offset
from game.ui.battle.session import Session
from game.ui.battle.tools.tool import Tool, unit_at
from game.ui.board.camera import Camera
from game.ui.board.overlays import Overlays
from game.ui.toolkit.keyboard import CTRL

_CLICK_SLOP = 8  # A press and a release further apart than this are no click.
_PULL = 16  # A press that is pulled this far begins a drag, or sets a facing.
_WHEEL_ZOOM, _WHEEL_TURN = 1.18, 5


class _Press(NamedTuple):
    tool: Tool | None
    """A press made under one question never answers the next."""
    mouse: Point
    at: Point
    is_drag: bool
    is_swing: bool = False


class TableMouse:
    def __init__(self, session: Session, camera: Camera, overlays: Overlays) -> None:
        self._session, self._camera, self._overlays = session, camera, overlays
        self._press: _Press | None = None
        self._panned_from: Point | None = None
        self.labels: Mapping[str, pygame.FRect] = {}
        """Where each unit's was last drawn."""

    @property
    def is_panning(self) -> bool:
        return self._panned_from is not None

    def let_go(self) -> None:
        """Forget that the button is down, so that releasing it does nothing."""
        self._press = None

    def handle(self, event: pygame.Event, mouse: Point, tool: Tool | None) -> None:
        at = self._camera.to_table(mouse)
        match event.type:
            case pygame.MOUSEWHEEL:
                self._scroll(event, mouse, tool)
            case pygame.MOUSEBUTTONDOWN if event.button in (2, 3):
                self._panned_from = mouse
            case pygame.MOUSEBUTTONDOWN if event.button == 1 and self._overlays.instrument:
                self._overlays.instrument.anchor = at
            case pygame.MOUSEBUTTONDOWN if event.button == 1:
                is_drag = bool(tool and tool.grab(at))
                self._press = _Press(tool, mouse, self._meant_by(mouse, tool), is_drag)
            case pygame.MOUSEBUTTONUP if event.button in (2, 3):
                self._panned_from = None
            case pygame.MOUSEBUTTONUP if event.button == 1:
                self._release(mouse, tool)
            case pygame.MOUSEMOTION if self._panned_from:
                self._camera.pan(*offset(self._panned_from, mouse))
                self._panned_from = mouse
        if (press := self._press) and not press.tool and dist(mouse, press.mouse) > _PULL:
            self._pull_early(press, tool)
        elif press and tool and press.tool is tool:
            self._pull(press, mouse, tool)

    def _meant_by(self, mouse: Point, tool: Tool | None) -> Point:
        """The label of a unit that is ready to act stands for that unit."""
        at = self._camera.to_table(mouse)
        if not tool or tool.uses_pointer:
            return at
        state = tool.proposed_state() or tool.state
        own = (each for each in state.on_table(tool.question.side) if each.id in tool.ready())
        named = (e for e in own if e.id in self.labels and self.labels[e.id].collidepoint(mouse))
        unit = None if unit_at(state, at) else next(named, None)
        return unit.models[0].at if unit else at

    def _scroll(self, event: pygame.Event, mouse: Point, tool: Tool | None) -> None:
        """With Shift the wheel turns a model. A Mac then reports it as scrolling sideways."""
        notches = (event.y or event.x) if pygame.key.get_mods() & pygame.KMOD_SHIFT else 0
        if not (notches and tool and tool.turn(copysign(_WHEEL_TURN, -notches))):
            self._camera.zoom_at(mouse, _WHEEL_ZOOM**event.y)

    def _pull(self, press: _Press, mouse: Point, tool: Tool) -> None:
        at = self._camera.to_table(mouse)
        if press.is_drag:
            tool.drag(at)
        elif dist(mouse, press.mouse) > _PULL and self._begin_drag(press, tool):
            tool.in_use.drag(at)
        elif press.is_swing or dist(mouse, press.mouse) > _PULL:
            self._press = press._replace(is_swing=tool.swing(press.at, at))

    def _pull_early(self, press: _Press, tool: Tool | None) -> None:
        """A drag that begins during an animation skips it, and takes up what is then asked."""
        if tool:
            self._press = None
            self._begin_drag(press, tool)
        elif unit_at(self._session.state, press.at):
            self._session.playback.skip()

    def _begin_drag(self, press: _Press, tool: Tool) -> bool:
        if begins := not press.is_swing and tool.pull(press.at):
            self._press = press._replace(tool=tool.in_use, is_drag=True)
        return begins

    def _release(self, mouse: Point, tool: Tool | None) -> None:
        press, self._press = self._press, None
        if not press or press.tool is not tool:
            return
        at, held = self._camera.to_table(mouse), pygame.key.get_mods()
        if tool and press.is_drag:
            tool.drop(at)
            return
        if tool and press.is_swing:
            at = tool.pointer or press.at
        if self._session.playback:
            self._session.playback.skip()
        elif tool and (tool.uses_pointer or dist(mouse, press.mouse) < _CLICK_SLOP):
            at = at if tool.uses_pointer else self._meant_by(mouse, tool)
            tool.click(at, bool(held & pygame.KMOD_SHIFT), bool(held & CTRL))
        elif unit := unit_at(self._session.state, at):
            self._session.selected = unit.id
