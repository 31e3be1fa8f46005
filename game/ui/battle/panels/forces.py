"""Both forces at a glance: what is left of each unit, and which have still to act."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.engine.display import Readiness
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.formats.lengths import Verbatim
from game.ui.art.badges import badge
from game.ui.art.portraits import draw_portrait
from game.ui.battle.panels.cache import PanelCache
from game.ui.battle.panels.unit_card import describe_strength, describe_whereabouts
from game.ui.board.markings import Markings
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, SMALL, TINY, faded, side_colour

_NAME, _BAR, _GAP, _BADGE = 22, 5, 5, 14
_LARGEST, _BESIDE_A_NAME, _SMALLEST = 36, 31, 24
_NAMED, _MOST_ROWS = 88, 2  # The least width in which a unit is named.
_ICONS = {
    Whereabouts.WAITING: "clock",
    Whereabouts.DESTROYED: "skull",
    Whereabouts.LEFT: "exit",
    Whereabouts.UNKNOWN: "help",
}
_READINESS = {Readiness.TO_ACT: "Still to act", Readiness.ACTED: "Has acted"}


class _Arrangement(NamedTuple):
    forces: dict[Side, list[Unit]]
    across: int
    size: float
    pitch: float
    tops: list[float]
    """Of each force, and then the bottom of the last."""


def forces_height(state: State, width: float) -> float:
    return _arrange(state, FRect(0, 0, width, 0)).tops[-1]


def _arrange(state: State, rect: FRect) -> _Arrangement:
    forces = {side: [each for each in state.units if each.side is side] for side in Side}
    most = max(1, *map(len, forces.values()))
    across = ceil(most / min(ceil(most * _SMALLEST / rect.width), _MOST_ROWS))
    has_names = rect.width / across >= _NAMED
    size = _BESIDE_A_NAME if has_names else min(rect.width / across, _LARGEST)
    tops = [rect.top]
    for units in forces.values():
        tops.append(tops[-1] + _NAME + ceil(len(units) / across) * (size + _BAR) + _GAP)
    return _Arrangement(forces, across, size, rect.width / across if has_names else size, tops)


class ForcesPanel:
    def __init__(self) -> None:
        self._cache = PanelCache()
        self.pointed: tuple[str, ...] = ()

    def draw(
        self,
        gui: Gui,
        rect: FRect,
        ruleset: Ruleset,
        state: State,
        select: Callable[[Unit], object],
    ) -> float:
        """From the top of `rect`. Returns its bottom."""
        marks, (forces, across, size, pitch, tops) = (
            Markings.of(ruleset, state),
            _arrange(state, rect),
        )

        def draw() -> None:
            for top, (side, units) in zip(tops, forces.items(), strict=False):
                _draw_name(gui, FRect(rect.left, top, rect.width, _NAME - 4), side, units)
                for index, unit in enumerate(units):
                    down, along = divmod(index, across)
                    corner = rect.left + along * pitch, top + _NAME + down * (size + _BAR)
                    cell = FRect(corner, (pitch - 3, size - 3))
                    if _draw_unit(gui, cell, state, marks, unit, partial(select, unit)):
                        self.pointed = (unit.id,)

        self.pointed, whole = (), FRect(rect.topleft, (rect.width, tops[-1] - rect.top))
        self._cache.draw(gui, whole.inflate(8, 0), (state.units, marks.readiness), draw)
        return tops[-1]


def _draw_name(gui: Gui, rect: FRect, side: Side, units: Sequence[Unit]) -> None:
    lost = sum(each.whereabouts is Whereabouts.DESTROYED for each in units)
    tally = f"{len(units) - lost} of {len(units)} left" if lost else ""
    width = gui.text(tally, rect.midright, SMALL, DIM, align=1)
    draw_side_name(gui, side, rect.midleft, SMALL + 1, room=rect.width - width - 8)


def _draw_unit(
    gui: Gui, cell: FRect, state: State, marks: Markings, unit: Unit, act: Callable[[], object]
) -> bool:
    """Its name goes beside its portrait if there is room. Returns whether it is pointed at."""
    readiness, colour = marks.readiness.get(unit.id, Readiness.NOT_DUE), side_colour(unit.side)
    where = _READINESS.get(readiness, "") if unit.on_table else describe_whereabouts(state, unit)
    tip = Tip(unit.name, (describe_strength(unit) if unit.models else "", where))
    is_on = gui.add(Control(f"force {unit.id}", cell, act if unit.models else None, tip=tip))
    place = FRect(cell.topleft, (cell.height, cell.height))
    edge = theme.GOLD if is_on else colour if readiness is Readiness.TO_ACT else None
    gui.box(place, theme.RAISED, 5, edge)
    if unit.models:
        with gui.clipped(place.inflate(-2, -2)):
            draw_portrait(marks.liveries[unit.side], unit.leader, gui, place.inflate(-5, -5))
    if icon := _ICONS.get(unit.whereabouts, "check" * (readiness is Readiness.ACTED)):
        gui.box(place, faded(theme.PANEL, 0.62), 5, theme.GOLD if is_on else None)
        gui.icon(icon, place.center, place.width * 0.52, theme.TEXT if unit.models else theme.FAINT)
    if mark := marks.marks.get(unit.id) if unit.on_table else None:
        gui.stamp(badge(*mark, gui.px(_BADGE)), (place.left + 4, place.top + 4))
    if cell.width > place.width + 1:
        at, ink = (place.right + 4, place.top + 1), theme.TEXT if unit.models else theme.FAINT
        for row, words in enumerate(unit.name.split(" ", 1)):
            middle = at[0], at[1] + 7 + 13 * row
            gui.text(Verbatim(words), middle, TINY, ink, room=cell.right - at[0] + 2)
    track = FRect(place.left + 1, place.bottom + 2, place.width - 2, 3)
    gui.box(track, theme.LINE)
    gui.box(FRect(track.topleft, (track.width * unit.wounds / unit.full_wounds, 3)), colour)
    return is_on
