"""The slips that a hand can make in a save's members, weapons, abilities, wrecks and colours."""

from collections.abc import Iterator

from game.engine.errors import suggest
from game.engine.markers import Wreck
from game.engine.options import Rules
from game.engine.profiles import LONGEST_BASE
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.colours import as_hex
from game.formats.limits import MOST_MARKERS, MOST_MEMBERS
from game.formats.problems import KeyPath, Problem
from game.rules.conditions.checks import condition_faults
from game.scenarios.definitions import abilities_listed_by


def force_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    for index, unit in enumerate(state.units):
        yield from model_problems(unit, at := (*where, "units", index))
        yield from ability_problems(unit, state.rules, at)
    for side in Side:
        if not _is_hex(colour := state.mission.forces[side].colour):
            cause = f'must be written like "#6b8e23", or be empty, not {colour[:60]!r}'
            yield Problem((*where, "mission", "forces", side, "colour"), cause)
    yield from marker_problems(state, where)


def model_problems(unit: Unit, where: KeyPath) -> Iterator[Problem]:
    if (members := len(unit.members)) > MOST_MEMBERS:
        yield Problem((*where, "members"), f"has {members} entries; the limit is {MOST_MEMBERS}")
    for index, model in enumerate(unit.models):
        if model.member >= max(members, 1):
            cause = f"must be {_below(max(members, 1))}, a place in the members of {unit.name}"
            yield Problem((*where, "models", index, "member"), cause)
            continue
        weapons = len(unit.profile_of(model).armament) if model.spent else 0
        if not all(0 <= each < weapons for each in model.spent):
            places = f"each must be {_below(weapons)}" if weapons else "it must be empty"
            cause = f"names a weapon that this model of {unit.name} does not have; {places}"
            yield Problem((*where, "models", index, "spent"), cause)


def ability_problems(unit: Unit, rules: Rules, where: KeyPath) -> Iterator[Problem]:
    known = {each.key for each in unit.abilities}
    listed = abilities_listed_by((member.profile for member, _ in unit.makeup), rules)
    for field, keys in (("abilities", listed), ("used", dict.fromkeys(unit.used))):
        for key in (each for each in keys if each not in known):
            cause = f"{unit.name} has no definition of the ability {key!r}; {suggest(key, known)}"
            yield Problem((*where, field), cause)
    for index, ability in enumerate(unit.abilities):
        for fault in condition_faults(ability):
            yield Problem((*where, "abilities", index, "when"), fault)


def marker_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    for key, markers in (("clouds", state.clouds), ("wrecks", state.wrecks)):
        if len(markers) > MOST_MARKERS:
            yield Problem((*where, key), f"has {len(markers)} entries; the limit is {MOST_MARKERS}")
    for index, wreck in enumerate(state.wrecks):
        if not _has_the_shape_of_a_base(wreck):
            cause = f"must be from 1 to {LONGEST_BASE} times the wreck's width, {wreck.width:g}"
            yield Problem((*where, "wrecks", index, "length"), cause)


def _has_the_shape_of_a_base(wreck: Wreck) -> bool:
    return wreck.width <= wreck.length <= LONGEST_BASE * wreck.width


def _is_hex(colour: str) -> bool:
    try:
        return as_hex(colour) == colour.lower()
    except ValueError:
        return False


def _below(size: int) -> str:
    return "0" if size == 1 else f"from 0 to {size - 1}"
