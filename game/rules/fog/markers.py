"""The marker of a unit that has gone out of sight, which stays until its place is seen (F4)."""

from collections.abc import Sequence
from itertools import product

from game.engine.events import Aside, LostSight
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.sightings import Sighting
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import SLACK, Base
from game.geometry.sight.leg_parts import Mover
from game.geometry.stretches import intersection


def lose_sight(step: Step, unit: Unit) -> None:
    """`unit` stands where it was last seen."""
    state, finder = step.state, unit.side.other
    step.change(
        in_sight=tuple(each for each in state.in_sight if each != unit.id),
        sightings=(*state.sightings, Sighting(unit.id, unit.models, state.turn)),
    )
    text = f"{finder.label} lost sight of {unit.name}"
    step.emit(LostSight(text, "F4", side=finder, unit=unit.id, secret=True))


def clear_markers(step: Step, side: Side, watchers: Sequence[Mover]) -> None:
    """Remove each of a side's markers whose place any of these bases sees."""
    for sighting in step.state.sightings:
        unit = step.state.unit(sighting.unit)
        if (
            sighting.is_marked
            and unit.side is not side
            and _is_seen_empty(step.state, sighting, watchers)
        ):
            cleared = evolve(sighting, is_marked=False)
            step.change(
                sightings=tuple(cleared if s is sighting else s for s in step.state.sightings)
            )
            text = f"{side.label} found nothing where {unit.name} was last seen"
            step.emit(Aside(text, "F4", side=side, secret=True))


def _is_seen_empty(state: State, sighting: Sighting, watchers: Sequence[Mover]) -> bool:
    """A marker lies on the very edge of sight, so a glimpse of its rim does not count."""
    unit = state.unit(sighting.unit)
    bases = evolve(unit, models=sighting.models).bases
    if unit.on_table and unit.bases == bases:
        return False  # A mover that sees the place in passing sees the unit there.
    pairs, along = list(product(bases, watchers)), state.table.sight.along
    centres = along([(Base(base.centre, SLACK), watcher) for base, watcher in pairs])
    return any(
        intersection(seen, along([pair])[0])
        for pair, seen in zip(pairs, centres, strict=True)
        if seen
    )
