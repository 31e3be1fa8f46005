"""The overlays of any table (sight, ranges, the ruler and the probe) and their buttons."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from statistics import mode

import shapely
from pygame import FRect

from game.engine.display import Fan
from game.engine.profiles import ALL_ROUND
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import Outline
from game.geometry.plane import USUAL_RADIUS, Base, Point
from game.geometry.shapes import polygons_in
from game.geometry.table import Table
from game.rules.display import unknown_units
from game.rules.ground_display import fields_of_weapons
from game.rules.measuring import seen_circles
from game.ui.board.heights import draw_heights
from game.ui.board.instruments import Instrument, Probe, Ruler
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape, Tint, fans_shape
from game.ui.toolkit import theme
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.controls import Gui, Tip
from game.ui.toolkit.theme import faded
from game.ui.toolkit.widgets import UiAction, button_grid

GUTTER = 46
"""The width that the buttons take, beside the table."""

_BUTTON = 34
_TOLERANCE = 0.005  # Inches.
_WORKING = "Working out sight…"
Squads = tuple[tuple[Base, ...], ...]


class Overlay(Enum):
    """Each value is its button's key, icon and title."""

    SIGHT = "v", "sight", "Sight"
    ENEMY_SIGHT = "x", "danger", "Enemy sight"
    RANGES = "r", "rings", "Ranges"
    RULER = "u", "ruler", "Ruler"
    PROBE = "p", "probe", "Sight probe"


_ABOUT_SIGHT = Overlay.SIGHT, Overlay.ENEMY_SIGHT, Overlay.PROBE
_CENTRES = "or its centre if only centres see."
_TIPS = {
    Overlay.SIGHT: f"What the selected unit sees: any base that touches the light, {_CENTRES}",
    Overlay.ENEMY_SIGHT: f"What the enemy sees: any base that touches the hatching, {_CENTRES} "
    "Where arcs or least ranges leave ground that is seen but safe, it is only tinted.",
    Overlay.RANGES: "Zones and ranges, for the selected unit and the one pointed at.",
    Overlay.RULER: "Measures from base edge to base edge.",
    Overlay.PROBE: "Draws the line of sight, or marks what blocks it.",
}
_INSTRUMENTS: dict[Overlay, Callable[[], Instrument]] = {Overlay.RULER: Ruler, Overlay.PROBE: Probe}


def seen_area(
    table: Table, squads: Squads, radius: float, moving: Sequence[Base] = ()
) -> shapely.Geometry:
    """What each squad sees is kept for as long as it stands there. What is `moving` adds to it."""
    seen = shapely.union_all([table.visibility.seen_by(each, radius) for each in squads])
    if moving:
        seen = table.visibility.extended(seen.simplify(_TOLERANCE), moving, radius)
    return seen.simplify(_TOLERANCE)


def _unseen_area(table: Table, squads: Squads, radius: float) -> shapely.Geometry:
    return shapely.box(0, 0, *table.size).difference(seen_area(table, squads, radius))


def _threatened_area(table: Table, fans: tuple[Fan, ...], radius: float) -> shapely.Geometry:
    """Where sight, range and arc all hold for one model's weapon (A7)."""
    by_base: dict[Outline, list[Fan]] = {}
    for fan in fans:
        by_base.setdefault(fan.base, []).append(fan)
    seen_by = table.visibility.seen_by
    areas = [seen_by(base, radius) & fans_shape(tuple(each)) for base, each in by_base.items()]
    polygons = [part for each in areas for part in polygons_in(each)]
    return shapely.union_all(polygons).simplify(_TOLERANCE)


def _fields_of_fire(state: State, units: Sequence[Unit]) -> tuple[Fan, ...]:
    """Of all their weapons. None if no weapon has a blind spot, for then sight will do."""
    weapons = (each.weapon for unit in units for each in unit.loaded_weapons)
    if not any((each.min_range or each.arc < ALL_ROUND) and not each.smoke for each in weapons):
        return ()
    fields = (each for unit in units for each in fields_of_weapons(state, unit).items())
    return tuple(fan for weapon, fans in fields if not weapon.smoke for fan in fans)


def _seen_radius(state: State, watchers: Side, selected: Unit | None) -> float:
    """The base size that the overlay is exact for: the selected unit's, or the commonest."""
    sight, bases = state.table.sight, (b for unit in state.on_table(watchers) for b in unit.bases)
    to_centres = sight.centres or (sight.limit and sight.limit.between_centres)
    if not (to_centres or any(sight.viewpoint(base).level for base in bases)):
        return USUAL_RADIUS  # It makes no difference, so the last result can be used again.
    if selected and selected.side is not watchers:
        return selected.radius
    radii: list[float] = [unit.radius for unit in state.on_table(watchers.other)]
    return mode(radii or [USUAL_RADIUS])


class Overlays:
    def __init__(self, tags_heights: bool = True) -> None:
        self._tags_heights = tags_heights
        self.shown: set[Overlay] = set()
        self.instrument: Instrument | None = None
        """While there is one, it takes the clicks on the table."""
        self._seen_area = BackgroundTask(seen_area)
        self._unseen_area = BackgroundTask(_unseen_area)
        self._threatened_area = BackgroundTask(_threatened_area)
        self._fields: tuple[object, tuple[Fan, ...]] = None, ()
        self._captions: list[tuple[str, theme.Colour]] = []

    def toggle(self, overlay: Overlay) -> None:
        was_shown = overlay in self.shown
        if overlay in _INSTRUMENTS:
            self.drop_instrument()
            self.instrument = None if was_shown else _INSTRUMENTS[overlay]()
        (self.shown.discard if was_shown else self.shown.add)(overlay)

    def drop_instrument(self) -> bool:
        """Returns whether there was one."""
        was_held, self.instrument = self.instrument is not None, None
        self.shown -= _INSTRUMENTS.keys()
        return was_held

    def shapes(self, state: State, selected: Unit | None, side: Side) -> list[Shape]:
        """The tints for the overlays that are on. Enemy sight is that of `side`'s enemy."""
        shapes, self._captions = list[Shape](), []
        if Overlay.SIGHT in self.shown and not selected:
            self._captions.append(("Select a unit to see what it sees", theme.DIM))
        elif Overlay.SIGHT in self.shown and selected:
            radius = _seen_radius(state, selected.side, selected)
            eyes = (seen_circles(state, selected),)
            if (unseen := self._unseen_area(state.table, eyes, radius)) is not None:
                is_dark = state.rules.sight_range or state.rules.fog  # Then it is dimmed twice.
                dim = faded(theme.NIGHT, 0.4 if is_dark else 0.62)
                shapes.append(Tint(unseen, dim, faded(theme.TEXT, 0.5), False))
            words = _WORKING if unseen is None else f"Lit: seen by {selected.name}"
            self._captions.append((words, theme.TEXT))
        if Overlay.ENEMY_SIGHT in self.shown:
            shapes += self._enemy_sight(state, selected, side.other)
        return shapes

    def _enemy_sight(self, state: State, selected: Unit | None, enemy: Side) -> list[Shape]:
        colour, units = theme.side_colour(enemy), state.on_table(enemy)
        if self._fields[0] != (state, enemy):
            self._fields = (state, enemy), _fields_of_fire(state, units)
        radius, fans = _seen_radius(state, enemy, selected), self._fields[1]
        seen = self._seen_area(state.table, tuple(seen_circles(state, u) for u in units), radius)
        hatched = self._threatened_area(state.table, fans, radius) if fans else seen
        if seen is None or hatched is None:
            self._captions.append((_WORKING, colour))
            return []
        hatching = Tint(hatched, faded(colour, 0.55), faded(colour, 0.9), True)
        if unknown_units(state, enemy):
            self._captions.append((f"{enemy.label}'s unknown units may see more", colour))
        if not fans:
            self._captions.append((f"Hatched: seen by {enemy.label}", colour))
            return [hatching]
        self._captions.append((f"Hatched: under {enemy.label}'s guns. Tinted: only seen", colour))
        return [Tint(seen, faded(colour, 0.13), faded(colour, 0.4), False), hatching]

    def draw_over(self, scene: Scene, selected: Unit | None, pointer: Point | None) -> None:
        captions, view = [*self._captions], scene.camera.viewport
        if self._tags_heights:
            draw_heights(scene, pointer, not self.shown.isdisjoint(_ABOUT_SIGHT))
        if self.instrument:
            self.instrument.draw(scene, pointer, selected)
            captions.append((self.instrument.hint, theme.GOLD))
        for row, (words, colour) in enumerate(captions):
            scene.tag(words, (view.right, view.bottom - 14 - 24 * row), colour, theme.SMALL)

    def draw_buttons(self, gui: Gui, corner: Point, more: Sequence[UiAction] = ()) -> None:
        first = FRect(corner[0] + 10, corner[1] + 8, _BUTTON, _BUTTON)
        button_grid(gui, first, [*map(self._action, Overlay), *more], columns=1)

    def _action(self, overlay: Overlay) -> UiAction:
        key, icon, title = overlay.value
        tip = Tip(f"{title} ({key.upper()})", (_TIPS[overlay],))
        act, is_on = partial(self.toggle, overlay), overlay in self.shown
        return UiAction(f"overlay {title}", "", act, key, tip=tip, icon=icon, is_main=is_on)
