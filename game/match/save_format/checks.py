"""What is well formed in a save and still cannot be: the slips of someone who edits one by hand."""

from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any

from game.engine.errors import IllegalAnswerError, suggest
from game.engine.events import (
    BlastLanded,
    Event,
    LostSight,
    Moved,
    Revealed,
    Sighted,
    SmokeLaid,
    SmokeLifted,
)
from game.engine.frames import Frame
from game.engine.position import waiting
from game.engine.profiles import LARGEST_TEMPLATE
from game.engine.state import State
from game.engine.units import Unit
from game.formats.problems import KeyPath, Problem
from game.match.save_format.attack_checks import attack_problems
from game.match.save_format.fog_checks import fog_problems
from game.match.save_format.force_checks import (
    ability_problems,
    force_problems,
    marker_problems,
    model_problems,
)
from game.match.save_format.mission_checks import (
    frame_problems,
    progress_problems,
    saved_mission_problems,
)
from game.rules.attacks import Attack
from game.scenarios.maps import board_problems

FARTHEST = 10_000
"""Inches from the corner. The largest table is a tenth of it, so no course reaches so far."""

STATE_ERRORS = (
    IllegalAnswerError,
    LookupError,
    ValueError,
    AttributeError,
    ArithmeticError,
    StopIteration,
)
"""What a state can raise when it was edited, or was written under other rules."""

_UNIT_FIELDS = ("unit", "target", "enemy")
_ability_fields = attrgetter("profile", "members", "abilities", "used")


def state_problems(state: State, where: KeyPath) -> list[Problem]:
    # Geometry cannot even be tried on points that overflow.
    found = far_points(state, where) or [
        *board_problems(state.board, (*where, "board")),
        *_unit_problems(state, (*where, "units")),
        *force_problems(state, where),
        *fog_problems(state, where),
        *_unknown_units(state.stack, [unit.id for unit in state.units], (*where, "stack")),
    ]
    found = found or saved_mission_problems(state, where)
    return found or list(attack_problems(state.stack, state, (*where, "stack")))


def can_be_shown(state: State, before: State) -> bool:
    """Whether a state of a history is sound, given that the one before it was."""
    is_new = state.board is not before.board or state.mission is not before.mission
    if is_new or len(state.units) != len(before.units):
        return state.board.picture == before.board.picture and not state_problems(state, ())
    if state.progress is not before.progress and any(progress_problems(state, ())):
        return False
    pairs = zip(before.units, state.units, strict=True)
    units = tuple(unit for was, unit in pairs if unit is not was)
    frames = tuple(each for each in state.stack if not any(each is old for old in before.stack))
    if not (_are_forces_sound(state, before) and _is_fog_sound(state, before)):
        return False
    if not (units or frames):
        return True
    ids = [unit.id for unit in state.units]
    try:
        waiting(state)
    except STATE_ERRORS:
        return False
    return not (
        ids != [unit.id for unit in before.units]
        or any(unit.on_table and not unit.models for unit in units)
        or far_points((tuple(unit.models for unit in units), frames), ())
        or any(_unknown_units(frames, ids, ()))
        or any(attack_problems(frames, state, ()))
        or any(frame_problems(frames, state, ()))
    )


def _are_forces_sound(state: State, before: State) -> bool:
    """Only what has changed is checked, since a history has thousands of states."""
    markers = state.clouds, state.wrecks
    if markers != (before.clouds, before.wrecks) and (
        far_points(markers, ()) or any(marker_problems(state, ()))
    ):
        return False
    for was, unit in zip(before.units, state.units, strict=True):
        if unit is not was and any(model_problems(unit, ())):
            return False
        if _ability_fields(unit) != _ability_fields(was) and (
            any(ability_problems(unit, state.rules, ())) or _pictures(unit) - _pictures(was)
        ):
            return False
    return True


def _pictures(unit: Unit) -> set[str]:
    """Only those of the first state have been looked for, so no change may name another file."""
    return {unit.profile.picture, *(each.profile.picture for each in unit.members)} - {""}


def _is_fog_sound(state: State, before: State) -> bool:
    if state.sightings != before.sightings and far_points(state.sightings, ()):
        return False
    return not (
        (state.has_fog or state.in_sight or state.sightings) and any(fog_problems(state, ()))
    )


def event_problems(event: Event, ids: list[str], where: KeyPath) -> Iterator[Problem]:
    yield from _unknown_units(event, ids, where)
    if isinstance(event, Moved) and (len(event.models) != len(event.paths) or () in event.paths):
        yield Problem((*where, "paths"), "must hold a path for each of the models")
    if isinstance(event, Moved) and len(event.facings) not in (0, len(event.models)):
        yield Problem((*where, "facings"), "must be empty, or hold one for each of the models")
    if isinstance(event, Moved) and not 0 <= (event.withheld_from or 0) <= 1:
        yield Problem((*where, "withheld_from"), "must be a fraction of the move, from 0 to 1")
    if isinstance(event, Sighted | LostSight | Revealed) and not event.unit:
        yield Problem((*where, "unit"), f"is empty; give a unit's id, such as {''.join(ids[:1])!r}")
    if isinstance(event, BlastLanded | SmokeLaid | SmokeLifted) and not (
        0 < event.diameter <= LARGEST_TEMPLATE
    ):
        yield Problem((*where, "diameter"), f"must be over 0, and at most {LARGEST_TEMPLATE}")


def far_points(value: Any, where: KeyPath) -> list[Problem]:
    """Every point in a record, however deep, that is nowhere near any table."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is float:
        if abs(value[0]) <= FARTHEST >= abs(value[1]):
            return []
        cause = f"[{value[0]:g}, {value[1]:g}] is far off the table; give inches from its corner"
        return [Problem(where, cause)]
    if isinstance(value, tuple):
        parts: Any = enumerate(value)
    else:
        parts = ((name, getattr(value, name)) for name in _field_names(type(value)))  # type: ignore[arg-type]
    return [
        problem
        for key, part in parts
        if part and not isinstance(part, str | int | float)
        for problem in far_points(part, (*where, key))
    ]


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind)) if is_dataclass(kind) else ()


def _unit_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    (width, height), ids = state.board.size, set[str]()
    for index, unit in enumerate(state.units):
        if not unit.id.strip():
            yield Problem((*where, index, "id"), f"is empty; give {unit.name} an id of its own")
        elif unit.id in ids:
            yield Problem((*where, index, "id"), f"two units have the same id, {unit.id!r}")
        ids.add(unit.id)
        if unit.on_table and not unit.models:
            yield Problem((*where, index), "is on the table with no models")
        for number, model in enumerate(unit.models if unit.on_table else ()):
            # A move that leaves the table can be paused beyond its edge.
            x, y = model.at
            if not (-100 <= x <= width + 100 and -100 <= y <= height + 100):
                cause = f"[{x:g}, {y:g}] is far off the table, which is {width:g} by {height:g}"
                yield Problem((*where, index, "models", number, "at"), cause)


def _unknown_units(value: Any, ids: list[str], where: KeyPath) -> Iterator[Problem]:
    """Units that an event or a frame names, however deep, but that the save does not have."""
    if isinstance(value, tuple):
        for index, each in enumerate(value):
            yield from _unknown_units(each, ids, (*where, index))
    elif isinstance(value, Frame | Attack | Event):
        for field in fields(value):  # type: ignore[arg-type]
            held, place = getattr(value, field.name), (*where, field.name)
            if field.name not in _UNIT_FIELDS or not isinstance(held, str):
                yield from _unknown_units(held, ids, place)
            elif held and held not in ids:
                cause = f"there is no unit {held!r} in this save; {suggest(held, ids)}"
                yield Problem(place, cause)
            elif not held and field.default is MISSING:
                yield Problem(place, f"is empty; give a unit's id, such as {''.join(ids[:1])!r}")
