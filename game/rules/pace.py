"""How far a unit moves: at its slowest model's pace, with its abilities (A1, A4, A11)."""

from typing import NamedTuple

from game.engine.abilities import AbilityModifiers
from game.engine.frames import Step
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.plane import SLACK
from game.rules.abilities import modifiers_for, total, use_abilities
from game.rules.conditions.context import Context


class _Pace(NamedTuple):
    inches: float
    abilities: AbilityModifiers


def plain_pace(unit: Unit, usual: float) -> float:
    """A unit's ordinary move with no ability applied. `usual` is for a profile with no `move`."""
    if not unit.members:
        move: float | None = getattr(unit.profile, "move", None)
        return usual if move is None else move
    return min((_move_of(unit, each, usual) for each in unit.models), default=usual)


def pace(state: State, unit: Unit, usual: float, is_reaction: bool = False) -> float:
    """A unit's ordinary move now."""
    if not state.has_abilities:
        return plain_pace(unit, usual)
    return _pace(Context(state, unit, is_reacting=is_reaction), usual).inches


def in_proportion(inches: float, own: float, usual: float) -> float:
    """A faster or a forced move, for a unit whose ordinary move is `own` in place of `usual`.

    >>> in_proportion(10, own=7, usual=5)
    14.0
    """
    if own == usual:
        return inches
    return round(inches * own / usual, 6) if usual else own


def use_pace(
    step: Step, unit: Unit, usual: float, move: Manoeuvre, paths: Paths, is_reaction: bool = False
) -> None:
    """Use the abilities that a move needed: one that would have fitted without them uses none."""
    if not step.state.has_abilities:
        return
    inches, abilities = _pace(Context(step.state, unit, is_reacting=is_reaction), usual)
    if abilities and (cost := move.cost(paths)):
        plain = plain_pace(unit, usual)
        if inches < plain or cost > move.allowance * plain / inches + SLACK:
            use_abilities(step, abilities)


def _move_of(unit: Unit, model: Model, usual: float) -> float:
    move: float | None = getattr(unit.profile_of(model), "move", None)
    return usual if move is None else move


def _pace(context: Context, usual: float) -> _Pace:
    unit, paces = context.unit, []
    for model in {each.member: each for each in unit.models}.values():
        abilities = modifiers_for(context, "move", model)
        paces.append(_Pace(max(_move_of(unit, model, usual) + total(abilities), 0), abilities))
    return min(paces, key=lambda each: each.inches, default=_Pace(usual, ()))
