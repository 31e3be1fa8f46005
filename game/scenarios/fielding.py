"""Fielding armies in place of the forces of a battle that has not begun (A12)."""

from typing import NamedTuple

import shapely

from game.bots.doctrine.schema import Playbook
from game.engine.errors import InvalidInputError
from game.engine.mission import Force, Mission
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.formats.limits import MOST_MODELS
from game.geometry.plane import Point
from game.scenarios.armies import Armies, Army
from game.scenarios.army_warnings import out_of_reach, unknown_in_conditions
from game.scenarios.enlisting import enlist
from game.scenarios.maps import outline
from game.scenarios.placement import first_without_room
from game.scenarios.stand_ins import StandIns
from game.scenarios.substitution import Substitution
from game.scenarios.takeover import taken_over

_WIDENINGS = (3, 6, 12, 24)  # Inches by which a zone that is too small is grown, in turn.


class Fielded(NamedTuple):
    state: State
    playbook: Playbook
    notes: list[str]
    """All that had to change besides the units, and what the armies will not be able to do."""


def fielded(ruleset: Ruleset, state: State, playbook: Playbook, armies: Armies) -> Fielded:
    for army in armies.values():
        army.require(ruleset)
    kept = [unit for unit in state.units if unit.side not in armies]
    gone = [unit for unit in state.units if unit.side in armies]
    rules, specs, notes = enlist(armies, state.rules, kept)
    forces = state.mission.forces
    new = [unit for s in specs if (unit := s.to_unit(ruleset, forces[s.side].edge, []))]
    if (models := sum(unit.strength for unit in (*kept, *new))) > MOST_MODELS:
        raise _refusal(armies, state, f"that makes {models} models; the limit is {MOST_MODELS}")
    units = tuple(unit for side in Side for unit in (*kept, *new) if unit.side is side)
    mission = under_army_colours(state.mission, armies)
    before, state = state, evolve(state, units=units, rules=rules, mission=mission)

    stand_ins = StandIns(gone, new)
    state = taken_over(ruleset, before, state, stand_ins, notes)
    substitution = Substitution(ruleset, stand_ins, notes)
    state = substitution.in_rules(substitution.in_goals(state))
    playbook = substitution.in_playbook(playbook, state)
    if faults := ruleset.faults(state):
        raise _refusal(armies, state, faults[0].message)
    for side in (each for each in Side if each in armies):
        if any(unit.on_table for unit in gone if unit.side is side):
            where = f"{side.label}'s zone, and not where the battle's own units stood"
            notes.append(f"{armies[side].name} deploys in {where}")
        state = _with_room(state, side, armies[side], notes)
    notes += (
        *out_of_reach(ruleset, state, [state.unit(each.id) for each in new]),
        *unknown_in_conditions(state),
    )
    return Fielded(state, playbook, notes)


def under_army_colours(mission: Mission, armies: Armies) -> Mission:
    """Each side takes its army's name and looks, as far as the sides can still be told apart."""
    forces = mission.forces
    for side, army in armies.items():
        force = evolve(forces[side], name=army.name, colour=army.colour, style=army.style)
        forces = forces.having(side, force)
    if armies and forces.red.name == forces.blue.name:
        for side in Side:
            name = f"{side.label} {forces[side].name}"
            forces = forces.having(side, evolve(forces[side], name=name))
    if armies and forces.red.colour == forces.blue.colour:
        forces = evolve(forces, blue=evolve(forces.blue, colour=""))
    return evolve(mission, forces=forces)


def _with_room(state: State, side: Side, army: Army, notes: list[str]) -> State:
    """Players whose army does not fit in its zone would agree to make the zone larger."""
    if not (first := first_without_room(state, side)):
        return state
    force, last = state.mission.forces[side], first
    for inches in _WIDENINGS:
        wider = _with_force(state, side, evolve(force, zone=_widened(state, side, inches)))
        if not (left_out := first_without_room(wider, side)):
            notes.append(f"{side.label}'s zone is {inches}\" wider, to make room for {first.name}")
            return wider
        last = left_out
    cause = f'{last.name} has no room to stand within {_WIDENINGS[-1]}" of the zone'
    raise _refusal({side: army}, state, f"{cause}; choose another army or battle")


def _refusal(armies: Armies, state: State, cause: str) -> InvalidInputError:
    files = " and ".join(dict.fromkeys(army.document.name for army in armies.values()))
    return InvalidInputError(f"{files}: cannot be fielded in {state.mission.title}: {cause}")


def _widened(state: State, side: Side, inches: float) -> tuple[Point, ...]:
    """It stays on the table, and takes none of a zone in which the enemy deploys."""
    forces, enemies = state.mission.forces, (u for u in state.units if u.side is not side)
    zone = shapely.Polygon(forces[side].zone)
    grown = zone.buffer(inches, join_style="mitre") & shapely.box(0, 0, *state.board.size)
    if any(each.whereabouts is Whereabouts.WAITING for each in enemies):
        grown = (grown - shapely.Polygon(forces[side.other].zone)) | zone
    piece = max(shapely.get_parts(grown), key=lambda each: (each & zone).area)
    return outline(tuple(piece.simplify(0).exterior.coords))


def _with_force(state: State, side: Side, force: Force) -> State:
    mission = state.mission
    return evolve(state, mission=evolve(mission, forces=mission.forces.having(side, force)))
