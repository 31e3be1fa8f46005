"""Asking for a move, and making one to which nobody can react (G8)."""

from collections.abc import Iterable
from itertools import chain
from math import inf
from typing import Any

from game.engine.events import Moved
from game.engine.frames import Step
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.footprints import angle_between
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.movement.routes import bases_crossed
from game.geometry.movement.turning import Facings
from game.geometry.plane import (
    Base,
    length,
    overlaps_any,
)
from game.geometry.stretches import Stretch
from game.rules.fog.travel import travel_without_pause
from game.rules.placing import after_part, facings_of


def manoeuvre(state: State, unit: Unit, allowance: float, with_unknown: bool = False) -> Manoeuvre:
    """The geometry of a unit's move: its bases among the others that its side knows of (F5)."""
    mates = (each for each in state.on_table(unit.side) if each.id != unit.id)
    in_the_way = state.on_table(unit.side.other) if with_unknown else state.known_enemies(unit.side)
    enemies = (_obstacles(each, unit) for each in in_the_way)
    return Manoeuvre(
        state.table.for_mover(unit.mobility),
        unit.bases,
        tuple(chain(*(each.circles for each in mates))),
        tuple(chain(*enemies)),
        allowance,
        coherency=state.rules.coherency,
        facings=facings_of(unit),
        footprints=tuple(each.footprint for each in unit.profiles) if unit.has_oblongs else (),
    )


def _obstacles(enemy: Unit, unit: Unit) -> Iterable[Base]:
    """An end that an enemy has swung over a unit in mid-move does not keep it from running."""
    if not (enemy.has_oblongs and unit.on_table):
        return enemy.circles
    ends = (end for _, *ends in enemy.outlines for end in ends)
    return *enemy.bases, *(end for end in ends if not overlaps_any(end, unit.bases))


def reach_of(state: State, unit: Unit, allowance: float) -> float:
    """A quick upper bound on the gap that a unit can close, by road and by swinging its nose."""
    speed = state.rules.road_speed if unit.mobility.uses_roads else 1
    overhangs = (each.footprint.overhang for each in unit.profiles)
    return allowance * speed + (max(overhangs) if unit.has_oblongs else 0)


def movement(state: State, unit: Unit, allowance: float, verb: str, rule: str) -> Movement:
    """The question that asks for a unit's move."""
    prompt = f'{verb} with {unit.name}, up to {allowance:g}"'
    return Movement(unit.side, prompt, rule, manoeuvre(state, unit, allowance), unit=unit.id)


def move_along(
    step: Step,
    unit: Unit,
    paths: Paths,
    text: str,
    rule: str,
    stretch: Stretch = (0.0, 1.0),
    facings: Facings = (),
) -> None:
    """Move a unit over a stretch of its paths, with no chance for anyone to react.

    `facings` turn its models where they end.
    """
    whole = moved(unit, paths, text, rule, stretch, facings)
    step.put(unit)
    if step.state.has_fog and any(map(length, paths)):
        travel_without_pause(step, whole)
    else:
        make_move(step, whole)


def moved(
    unit: Unit, paths: Paths, text: str, rule: str, stretch: Stretch, facings: Facings
) -> Moved:
    models, words = tuple(model.number for model in unit.models), text and f"{unit.name} {text}"
    about: dict[str, Any] = {"side": unit.side, "unit": unit.id, "models": models, "paths": paths}
    return Moved(words, rule, start=stretch[0], end=stretch[1], facings=facings, **about)


def make_move(step: Step, event: Moved) -> None:
    step.put(after_part(step.state.unit(event.unit), event.paths, event.end, event.facings))
    step.emit(event)


def short_of_unknown(state: State, unit: Unit, paths: Paths) -> Paths:
    """A forced move, as far as it can go before it runs into an unknown enemy (F5)."""
    if not state.has_fog:
        return paths
    move = manoeuvre(state, unit, inf, with_unknown=True)
    pairs = zip(paths, unit.bases, strict=True)
    is_barred = any(bases_crossed(path, base.radius, move.enemies) for path, base in pairs)
    return move.follow(paths) if is_barred else paths


def describe_stay(unit: Unit, facings: Facings) -> str:
    """What the log says of a move that goes nowhere."""
    turns = map(angle_between, facings, (model.facing for model in unit.models))
    return "turned on the spot" if any(turns) else "stayed put"
