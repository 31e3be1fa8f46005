"""The marker of a unit that has gone out of sight, which stays until its place is seen (F4)."""

from collections.abc import Sequence
from itertools import compress, product

from game.engine.events import Aside, LostSight
from game.engine.frames import Step
from game.engine.records import evolve
from game.engine.redaction import as_last_seen
from game.engine.sides import Side
from game.engine.sightings import Sighting
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import SLACK, Base
from game.geometry.sight.leg_parts import Mover
from game.geometry.stretches import intersection
from game.geometry.table import Table
from game.rules.fog.standing_sight import Circles, Watched, are_seen
from game.rules.measuring import seen_circles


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
    for sighting, bases in _vacated(step.state, side):
        if _is_seen_empty(step.state.table, bases, watchers):
            _clear(step, sighting)


def clear_markers_in_view(step: Step, side: Side) -> None:
    """The same for all of a side's units, where they stand."""
    state, vacated = step.state, _vacated(step.state, side)
    eyes = [seen_circles(state, each) for each in state.on_table(side)]
    cases = [Watched(tuple(map(_middle, bases)), eyes) for _, bases in vacated]
    for sighting, bases in compress(vacated, are_seen(state.table, cases)):
        watchers = [Mover((at,), radius) for each in eyes for at, radius in each]
        if _is_seen_empty(state.table, bases, watchers):
            _clear(step, sighting)


def _vacated(state: State, side: Side) -> list[tuple[Sighting, Circles]]:
    """A side's markers, with their bases. Whoever sees the place of any other sees its unit."""
    marked = ((each, state.unit(each.unit)) for each in state.sightings if each.is_marked)
    return [
        (sighting, bases)
        for sighting, unit in marked
        if unit.side is not side
        and ((bases := as_last_seen(unit, sighting).bases) != unit.bases or not unit.on_table)
    ]


def _clear(step: Step, sighting: Sighting) -> None:
    unit, cleared = step.state.unit(sighting.unit), evolve(sighting, is_marked=False)
    step.change(sightings=tuple(cleared if s is sighting else s for s in step.state.sightings))
    side = unit.side.other
    text = f"{side.label} found nothing where {unit.name} was last seen"
    step.emit(Aside(text, "F4", side=side, secret=True))


def _is_seen_empty(table: Table, bases: Circles, watchers: Sequence[Mover]) -> bool:
    """A marker lies on the very edge of sight, so a glimpse of its rim does not count."""
    pairs, along = list(product(bases, watchers)), table.sight.along
    middles = along([(_middle(base), watcher) for base, watcher in pairs])
    return any(
        intersection(seen, along([pair])[0])
        for pair, seen in zip(pairs, middles, strict=True)
        if seen
    )


def _middle(base: Base) -> Base:
    return Base(base.centre, SLACK)
