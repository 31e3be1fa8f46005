"""Both forces at a glance: what is left of each unit, and which have still to act."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from pygame import FRect

from game.engine.display import Readiness
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.rules.display import display_of
from game.ui.art.liveries import Livery
from game.ui.art.portraits import draw_portrait
from game.ui.battle.panels.unit_card import describe_strength, describe_whereabouts
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Control, Gui, Tip
from game.ui.toolkit.side_mark import draw_side_name
from game.ui.toolkit.theme import DIM, SMALL, faded, side_colour

_NAME, _BAR, _GAP = 22, 7, 5
_WIDEST, _NARROWEST, _MOST_ROWS = 36, 24, 2
_ICONS = {
    Whereabouts.WAITING: "clock",
    Whereabouts.DESTROYED: "skull",
    Whereabouts.LEFT: "exit",
    Whereabouts.UNKNOWN: "help",
}
_READINESS = {Readiness.TO_ACT: "Still to act", Readiness.ACTED: "Has acted"}


def draw_forces(
    gui: Gui, rect: FRect, ruleset: Ruleset, state: State, select: Callable[[Unit], object]
) -> tuple[float, Unit | None]:
    """Returns its bottom, and the unit that is pointed at."""
    forces = {side: [each for each in state.units if each.side is side] for side in Side}
    most = max(1, *map(len, forces.values()))
    across = ceil(most / min(ceil(most * _NARROWEST / rect.width), _MOST_ROWS))
    pitch, y, pointed = min(rect.width / across, _WIDEST), rect.top, None
    for side, units in forces.items():
        tally, middle = _tally(units), y + _NAME / 2 - 2
        width = gui.text(tally, (rect.right, middle), SMALL, DIM, align=1)
        draw_side_name(gui, side, (rect.left, middle), SMALL + 1, room=rect.width - width - 8)
        for index, unit in enumerate(units):
            down, along = divmod(index, across)
            corner = rect.left + along * pitch, y + _NAME + down * (pitch + _BAR)
            place = FRect(corner, (pitch - 3, pitch - 3))
            if _draw_unit(gui, place, ruleset, state, unit, partial(select, unit)):
                pointed = unit
        y += _NAME + ceil(len(units) / across) * (pitch + _BAR) + _GAP
    return y, pointed


def _tally(units: Sequence[Unit]) -> str:
    lost = sum(each.whereabouts is Whereabouts.DESTROYED for each in units)
    return f"{len(units) - lost} of {len(units)} left" if lost else ""


def _draw_unit(
    gui: Gui, place: FRect, ruleset: Ruleset, state: State, unit: Unit, act: Callable[[], object]
) -> bool:
    is_in_play = unit.on_table and state.turn and not state.result
    readiness = display_of(ruleset).readiness(state, unit) if is_in_play else Readiness.NOT_DUE
    where = _READINESS.get(readiness, "") if unit.on_table else describe_whereabouts(state, unit)
    tip = Tip(unit.name, (describe_strength(unit) if unit.models else "", where))
    is_on = gui.add(Control(f"force {unit.id}", place, act if unit.models else None, tip=tip))
    colour = side_colour(unit.side)
    edge = theme.GOLD if is_on else colour if readiness is Readiness.TO_ACT else None
    gui.box(place, theme.RAISED, 5, edge)
    if unit.models:
        livery = Livery.in_battle(ruleset, state, unit.side)
        with gui.clipped(place.inflate(-2, -2)):
            draw_portrait(livery, unit.leader, gui, place.inflate(-5, -5))
    if icon := _ICONS.get(unit.whereabouts, "check" * (readiness is Readiness.ACTED)):
        gui.box(place, faded(theme.PANEL, 0.62), 5, theme.GOLD if is_on else None)
        gui.icon(icon, place.center, place.width * 0.52, theme.TEXT if unit.models else theme.FAINT)
    track = FRect(place.left + 1, place.bottom + 2, place.width - 2, 3)
    gui.box(track, theme.LINE)
    gui.box(FRect(track.topleft, (track.width * unit.wounds / unit.full_wounds, 3)), colour)
    return is_on
