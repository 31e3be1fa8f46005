"""Worlds that fit an observation: positions with each unknown unit where it could be (F8)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf
from random import Random
from typing import Any, TypeVar

import numpy as np
from pydantic import NonNegativeFloat

from game.engine.answers import Faces
from game.engine.frames import Frame, Frames, Step
from game.engine.options import Rules
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.arrays import Floats
from game.geometry.plane import overlaps_any
from game.rules.fog.likelihoods import (
    likelihoods,
    reach_since_seen,
    searched_by,
    standing_at,
    unknown_in,
)
from game.rules.fog.places import places_on
from game.rules.fog.progress import MoveInFog, MoveInProgress

S = TypeVar("S", bound=State)
Doubt = Callable[[Unit], Floats]
"""For an unknown unit, what each of the board's places counts for by what is remembered of it."""

_STILL_THERE = 0.5  # The chance that a unit is at its marker, for each turn since it was seen.
_TRIES = 12  # Places drawn, before the next looser condition.
_SEED_SIDES = 1_000_000


def sample_world(
    view: S, reaches: Mapping[str, float], random: Random, doubt: Doubt | None = None
) -> S:
    """A legal state that a side, or a spectator, could not tell from its view.

    An unknown unit has default tokens. It is left to deploy if the game has not begun, or if
    there is nowhere that it could be.
    """
    world = view
    for unit in unknown_in(view):
        ways = _ways_to_stand(world, unit, reaches[unit.id], random, doubt) if view.turn else ()
        fitting = (each for each in ways if _fits(world, each, reaches))
        world = world.having(next(fitting, evolve(unit, whereabouts=Whereabouts.WAITING)))
    return world


def reaches_in(ruleset: Ruleset[Any, Any], view: State) -> dict[str, float]:
    return {unit.id: reach_since_seen(ruleset, view, unit) for unit in unknown_in(view)}


def _ways_to_stand(
    world: State, unit: Unit, reach: float, random: Random, doubt: Doubt | None
) -> Iterator[Unit]:
    sighting = world.sighting(unit.id)
    if sighting and sighting.is_marked:
        stays = _STILL_THERE ** (1 + world.turn - sighting.turn) if reach else 1
        if random.random() < stays:
            yield evolve(unit, whereabouts=Whereabouts.ON_TABLE)
    in_sight, spotted = searched_by(world, unit.side.other)
    unsearched = ~(spotted if unit.hidden else in_sight) * (doubt(unit) if doubt else 1)
    points, others = places_on(world).points, [c for u in world.on_table() for c in u.circles]
    # A scenario may have set it up outside its zone, and so beyond what seems to be its reach.
    for inches in (reach, inf):
        weights = likelihoods(world, unit, inches) * unsearched
        for _ in range(min(_TRIES, int(np.count_nonzero(weights)))):
            (index,) = random.choices(range(len(points)), weights.tolist())
            weights[index] = 0
            if there := standing_at(world, unit, points[index], others):
                yield there


def _fits(world: State, unit: Unit, unknown: Iterable[str]) -> bool:
    """Whether it has room, and the referee would still find none of the unknown units."""
    others = [circle for each in world.on_table() for circle in each.circles]
    ground = world.table.for_mover(unit.mobility).ground
    if any(overlaps_any(circle, others) for circle in unit.circles):
        return False
    if any(map(ground.standing_fault, unit.outlines)):
        return False
    trial = Step(world.having(unit))
    for monitor in world.monitors:
        monitor.check(trial, world)
    return not any(trial.state.is_known(trial.state.unit(each)) for each in unknown)


def without_fog(world: S) -> S:
    """The same position with every unit known, which is quicker to play out. Night stays."""
    if not world.has_fog:
        return world
    return evolve(
        world,
        rules=_without_fog(world.rules),
        units=tuple(evolve(each, hidden=False) if each.hidden else each for each in world.units),
        stack=tuple(
            evolve(each, fog=_at_contact(each.fog)) if isinstance(each, MoveInProgress) else each
            for each in world.stack
        ),
        revealed=(),
        in_sight=(),
        sightings=(),
        monitors=(),
    )


def _at_contact(fog: MoveInFog) -> MoveInFog:
    """Whether to go on or halt is still to be answered, and the answer still holds (F5)."""
    return MoveInFog(found=fog.found, is_halted=fog.is_halted)


@lru_cache(maxsize=8)  # So that states share one, by which estimates are cached.
def _without_fog(rules: Rules) -> Rules:
    return evolve(rules, fog=False)


@record
class PlaceUnknown(Frame[State], tag="place_unknown"):
    """It begins a game that is played on from an observation. The roll is the world's seed."""

    reaches: tuple[tuple[str, NonNegativeFloat], ...]

    def ask(self, state: State) -> Roll:
        return Roll(Side.RED, "Place the unknown units", "F8", (_SEED_SIDES,), is_secret=True)

    def answer(self, step: Step[State], answer: Faces) -> Frames:
        reaches = {each.id: dict(self.reaches).get(each.id, inf) for each in unknown_in(step.state)}
        world = sample_world(step.state, reaches, Random(answer.faces[0]))
        step.change(units=world.units)
        return ()
