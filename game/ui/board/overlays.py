"""What can be laid over any table: sight, ranges, the ruler and the probe, and their buttons."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from statistics import mode
from typing import Any, NamedTuple

import shapely
from pygame import FRect

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import USUAL_RADIUS, Base, Point
from game.geometry.table import Table
from game.ui.board.instruments import Instrument, Probe, Ruler
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape, Tint
from game.ui.toolkit import theme
from game.ui.toolkit.background import Errand
from game.ui.toolkit.controls import Sheet, Tip
from game.ui.toolkit.theme import faded
from game.ui.toolkit.widgets import Action, button

GUTTER = 46
"""The width that the buttons take, beside the table."""

_BUTTON = 34
_WORKING = "Working out sight…"
Squads = tuple[tuple[Base, ...], ...]


class _Look(NamedTuple):
    key: str
    icon: str
    title: str
    about: str


class Overlay(Enum):
    SIGHT = _Look(
        "v",
        "sight",
        "Sight",
        "What the selected unit sees: any base that touches the light, or its centre if only "
        "centres see.",
    )
    ENEMY_SIGHT = _Look(
        "x",
        "danger",
        "Enemy sight",
        "What the enemy sees: any base that touches the hatching, or its centre if only centres "
        "see.",
    )
    RANGES = _Look(
        "r", "rings", "Ranges", "Zones and ranges, for the selected unit and the one pointed at."
    )
    RULER = _Look("u", "ruler", "Ruler", "Measures from base edge to base edge.")
    PROBE = _Look("p", "probe", "Sight probe", "Draws the line of sight, or marks what blocks it.")


_INSTRUMENTS: dict[Overlay, Callable[[], Instrument]] = {Overlay.RULER: Ruler, Overlay.PROBE: Probe}


def _light(table: Table, squads: Squads, radius: float) -> shapely.Geometry:
    return shapely.union_all([table.visibility.seen_by(each, radius) for each in squads]).simplify(
        0.005
    )


def _shade(table: Table, squads: Squads, radius: float) -> shapely.Geometry:
    return shapely.box(0, 0, *table.size).difference(_light(table, squads, radius))


def _seen_radius(state: State[Any], watchers: Side, selected: Unit | None) -> float:
    """The size of base for which the light is exact: that of the unit in hand, or the commonest."""
    if not (
        state.table.sight.centres or any(_is_raised(state, u) for u in state.on_table(watchers))
    ):
        return USUAL_RADIUS  # It makes no difference, so the light need not be worked out again.
    if selected and selected.side is not watchers:
        return selected.radius
    radii: list[float] = [unit.radius for unit in state.on_table(watchers.other)]
    return mode(radii or [USUAL_RADIUS])


def _is_raised(state: State[Any], unit: Unit) -> bool:
    return any(state.table.sight.viewpoint(base).level for base in unit.bases)


class Overlays:
    def __init__(self) -> None:
        self.shown: set[Overlay] = set()
        self.instrument: Instrument | None = None
        """While one is in hand, clicks on the table are for it."""
        self._light, self._shade = Errand(_light), Errand(_shade)
        self._captions: list[tuple[str, theme.Colour]] = []

    def toggle(self, overlay: Overlay) -> None:
        was_shown = overlay in self.shown
        if overlay in _INSTRUMENTS:
            self.put_down()
            self.instrument = None if was_shown else _INSTRUMENTS[overlay]()
        (self.shown.discard if was_shown else self.shown.add)(overlay)

    def put_down(self) -> bool:
        """Returns whether an instrument was in hand."""
        was_held, self.instrument = self.instrument is not None, None
        self.shown -= _INSTRUMENTS.keys()
        return was_held

    def shapes(self, state: State[Any], selected: Unit | None, side: Side) -> list[Shape]:
        """What lies on the table. `side` is the one whose enemy is meant."""
        shapes, self._captions = list[Shape](), []
        if Overlay.SIGHT in self.shown and not selected:
            self._captions.append(("Select a unit to see what it sees", theme.DIM))
        elif Overlay.SIGHT in self.shown and selected:
            radius = _seen_radius(state, selected.side, selected)
            if (shade := self._shade(state.table, (selected.bases,), radius)) is not None:
                shapes.append(Tint(shade, faded(theme.NIGHT, 0.62), faded(theme.TEXT, 0.5), False))
            words = _WORKING if shade is None else f"Lit: seen by {selected.name}"
            self._captions.append((words, theme.TEXT))
        if Overlay.ENEMY_SIGHT in self.shown:
            colour, enemies = theme.side_colour(side.other), state.on_table(side.other)
            squads, radius = (
                tuple(u.bases for u in enemies),
                _seen_radius(state, side.other, selected),
            )
            if (light := self._light(state.table, squads, radius)) is not None:
                shapes.append(Tint(light, faded(colour, 0.55), faded(colour, 0.9), True))
            words = _WORKING if light is None else f"Hatched: seen by {side.other.label}"
            self._captions.append((words, colour))
        return shapes

    def draw_over(self, scene: Scene, selected: Unit | None, pointer: Point | None) -> None:
        captions, view = [*self._captions], scene.camera.view
        if self.instrument:
            self.instrument.draw(scene, pointer, selected)
            captions.append((self.instrument.hint, theme.GOLD))
        for row, (words, colour) in enumerate(captions):
            scene.tag(words, (view.right, view.bottom - 14 - 24 * row), colour, theme.SMALL)

    def draw_buttons(self, sheet: Sheet, corner: Point, more: Sequence[Action] = ()) -> None:
        for index, action in enumerate([*map(self._action, Overlay), *more]):
            top = corner[1] + 8 + index * (_BUTTON + theme.GAP)
            button(sheet, FRect(corner[0] + 10, top, _BUTTON, _BUTTON), action)

    def _action(self, overlay: Overlay) -> Action:
        key, icon, title, about = overlay.value
        tip = Tip(f"{title} ({key.upper()})", (about,))
        act, is_on = partial(self.toggle, overlay), overlay in self.shown
        return Action(f"overlay {title}", "", act, key, tip=tip, icon=icon, is_main=is_on)
