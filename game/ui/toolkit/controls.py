"""Controls and tooltips. Each frame lists its controls as it draws them."""

from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import FRect

from game.engine.display import Forecast
from game.formats.lengths import IN_INCHES, Lengths
from game.formats.side_names import COLOURS, SideNames
from game.geometry.plane import Point
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import LINE, PANEL, Colour


class Tip(NamedTuple):
    """A tooltip."""

    title: str
    lines: tuple[str, ...] = ()
    forecast: Forecast | None = None
    names: tuple[str, ...] = ()
    """A title for each of the forecast's charts."""


class Control(NamedTuple):
    """A part of the window, or a key, that takes input."""

    name: str
    rect: FRect
    act: Callable[[], object] | None = None
    keys: tuple[str, ...] = ()
    refusal: str = ""
    """Why it is disabled, if it is."""
    tip: Tip | None = None
    scroll: Callable[[float], object] | None = None
    drag: Callable[[Point], object] | None = None
    typing: Callable[[pygame.Event], bool] | None = None
    """Offered each event first while it has the focus. Returns whether it took it."""
    repeats: bool = False
    """Its key acts again and again while it is held."""
    submits: bool = False
    """Enter in this text field goes on to the screen. In other fields it only ends the typing."""

    @property
    def takes_focus(self) -> bool:
        return bool(self.rect and (self.act or self.typing))


class Gui(Canvas):
    """One frame of the window: a canvas that knows where the mouse is and what is under it."""

    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        mouse: Point | None = None,
        focus: str = "",
        lengths: Lengths = IN_INCHES,
        sides: SideNames = COLOURS,
    ) -> None:
        super().__init__(surface, scale, lengths, sides)
        self.mouse = mouse
        self.focus = focus
        """The name of the control that the keyboard is on."""
        self.controls: list[Control] = []
        self.tip: tuple[Tip, FRect] | None = None

    def is_hovered(self, rect: FRect) -> bool:
        return self.mouse is not None and rect.collidepoint(self.mouse)

    def add(self, control: Control) -> bool:
        """Register a control. Returns whether it is hovered or has the focus."""
        self.controls.append(control._replace(rect=control.rect.copy()))  # Callers reuse theirs.
        is_active = self.is_hovered(control.rect) or control.name == self.focus
        if is_active:
            self.tip = (control.tip, control.rect) if control.tip else None
        return is_active

    def panel(self, name: str, rect: FRect, fill: Colour = PANEL, radius: float = 0) -> None:
        """Draw a box that keeps the mouse from what is beneath it. A rounded one has an edge."""
        self.box(rect, fill, radius, LINE if radius else None)
        self.add(Control(name, rect))

    def bind(self, act: Callable[[], object], *keys: str, repeats: bool = False) -> None:
        """Register a shortcut that has no button."""
        self.controls.append(Control(keys[0], FRect(0, 0, 0, 0), act, keys, repeats=repeats))

    def at(self, point: Point) -> list[Control]:
        """The controls under a point, the topmost first."""
        return [each for each in reversed(self.controls) if each.rect.collidepoint(point)]

    def for_key(self, key: str) -> Control | None:
        return next((each for each in reversed(self.controls) if key in each.keys), None)

    def named(self, name: str) -> Control | None:
        return next((each for each in self.controls if each.name == name), None)
