"""A side's own hidden units: how long they stay still, and how long they hold their fire (F3)."""

from math import dist

from game.bots.fog.guesses import is_guess
from game.engine.mission import Aim
from game.engine.state import State
from game.engine.units import Unit
from game.rules.cover import is_in_cover
from game.rules.fog.approaches import approaches_of, effective_range
from game.rules.fog.likelihoods import middle_base
from game.rules.fog.places import places_on
from game.rules.fog.spotting import spotting_range
from game.rules.measuring import is_within

LYING_IN_WAIT = "it stays hidden, and waits for a shot that is worth giving itself away"

_PATIENT_TURNS = 2  # With fewer left than this, its patience runs out.
_WAITS_FOR = 0.6  # The share of the game after which it goes to look for the enemy.
_TOO_CLOSE = 4.0  # Inches beyond its spotting range from which an enemy will soon find it.
_ABOUT_TO_SCORE = 8.0  # Inches from one of its aims.


def lies_in_wait(state: State, unit: Unit) -> bool:
    """It is hidden, as far as its side can tell."""
    return unit.hidden and state.is_hidden(unit) and not is_guess(state, unit)


def patience(state: State, unit: Unit) -> float:
    """From 0 to 1, how much a unit cares to stay hidden when it has a shot.

    It does not once a friend has sprung the ambush, or the enemy is about to find it or to score.
    """
    if not (unit.on_table and lies_in_wait(state, unit)):
        return 0.0
    if any(each.id in state.revealed for each in state.units if each.side is unit.side):
        return 0.0
    too_close = spotting_range(state, unit) + _TOO_CLOSE
    aims = approaches_of(state, unit.side.other).aims
    for enemy in state.known_enemies(unit.side):
        is_scoring = any(dist(enemy.centre, at) <= _ABOUT_TO_SCORE for at in aims)
        if is_scoring or is_within(unit, enemy, too_close):
            return 0.0
    return min((state.rules.turns - state.turn) / _PATIENT_TURNS, 1.0)


def keeps_still(state: State, unit: Unit, turns_to_arrive: float | None) -> bool:
    """Whether a hidden unit should stay where it is, and let the enemy come to it.

    `turns_to_arrive` is for one that must be somewhere by the end of the game.
    """
    if not lies_in_wait(state, unit):
        return False
    turns, goals = state.rules.turns, state.mission.forces[unit.side].goals
    if turns_to_arrive is not None and turns_to_arrive >= turns - state.turn:
        return False
    if any(goal.aim is Aim.SURVIVE and goal.names(unit) for goal in goals):
        return True
    return state.turn <= _WAITS_FOR * turns and covers_an_approach(state, unit)


def fights_from_cover(state: State, unit: Unit) -> bool:
    """Whether a unit that has sprung its ambush still has cover, and an enemy to shoot at."""
    if unit.id not in state.revealed or not is_in_cover(state, unit):
        return False
    reach = effective_range(state.weapon_range(unit))
    near = [e.bases[0] for e in state.known_enemies(unit.side) if is_within(unit, e, reach)]
    return bool(near and state.table.sight.centre_lines([middle_base(unit)], near).any())


def covers_an_approach(state: State, unit: Unit) -> bool:
    """Whether it sees, at a fair range, any ground that the enemy is likely to cross."""
    places, eye = places_on(state), middle_base(unit)
    in_range = places.distances_to(eye.centre) <= effective_range(state.weapon_range(unit))
    crossed = approaches_of(state, unit.side.other).is_crossed
    return bool((places.seen_from(state.table.unmarked, eye) & in_range & crossed).any())
