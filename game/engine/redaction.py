"""A state with fog, as one side knows it (F2). `State.seen_by` is the way in."""

from typing import TYPE_CHECKING, TypeVar

from game.engine.identity_cache import identity_cache
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.sightings import Sighting
from game.engine.units import Unit, Whereabouts

if TYPE_CHECKING:
    from game.engine.state import State

S = TypeVar("S", bound="State")


def redacted(state: S, side: Side | None) -> S:
    """A side is not told which of its own units the enemy knows: an unknown one may be watching."""
    own = {unit.id: unit for unit in state.units if unit.side is side}
    shown = {u.id: u for frame in state.stack if (u := frame.unit_as_shown(state)) and u.id in own}
    units = tuple(
        shown.get(unit.id, unit) if unit.id in own else _enemy(state, unit) for unit in state.units
    )
    revealed = {unit.id for unit in units if not unit.hidden}.intersection(state.revealed)
    return evolve(
        state,
        units=units,
        stack=tuple(seen for frame in state.stack for seen in frame.seen_by(state, side)),
        revealed=tuple(sorted(revealed)),
        in_sight=tuple(sorted({*state.in_sight, *own})) if state.rules.fog else (),
        sightings=tuple(each for each in state.sightings if each.unit not in own),
        progress=state.progress.seen_by(side),
    )


def _enemy(state: "State", unit: Unit) -> Unit:
    if state.is_known(unit):
        return _as_revealed(unit) if unit.hidden else unit
    if sighting := state.sighting(unit.id):
        return as_last_seen(unit, sighting)
    whereabouts = Whereabouts.WAITING if state.is_in_reserve(unit) else Whereabouts.UNKNOWN
    return _as_never_seen(unit, whereabouts, unit.hidden or unit.id in state.revealed)


# These are cached so that observed states, like true ones, share the units that have not changed.
@identity_cache
def as_last_seen(unit: Unit, sighting: Sighting) -> Unit:
    return evolve(unit.as_listed, models=sighting.models)


@identity_cache
def _as_revealed(unit: Unit) -> Unit:
    return evolve(unit, hidden=False)


@identity_cache
def _as_never_seen(unit: Unit, whereabouts: Whereabouts, began_hidden: bool) -> Unit:
    return evolve(unit.as_listed, whereabouts=whereabouts, hidden=began_hidden)
