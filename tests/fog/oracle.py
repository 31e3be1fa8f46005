"""F1, F3 and F4 read straight from the rules: who finds whom, from where everyone stands.

It uses the geometry's sight between two bases, and nothing from `game.rules.fog`. A range is
stretched by `slack`, so that a caller can allow for rounding in either direction.
"""

from functools import lru_cache
from itertools import product
from math import dist, inf

import shapely

from game.engine.events import Moved
from game.geometry.movement.charges import in_contact
from game.geometry.plane import SLACK, Base, gap, length
from game.geometry.sight.line_of_sight import Mover
from game.rules.measuring import seen_circles, seen_outlines

ROUNDING = 0.002
_CONCEAL_IF_TOUCHED = {"woods", "rough", "nebula"}
_CONCEAL_IF_NEAR = {"wall", "building", "door", "window", "barricade", "asteroid"}


def apart(state, one, other):
    """The range between two bases, as the game measures it (G2)."""
    return dist(one.centre, other.centre) if state.board.mat == "space" else gap(one, other)


def is_concealed(state, unit):
    terrain, near = state.table.terrain, state.rules.cover_distance
    concealed = (any(_conceals(terrain, base, near) for base in each) for each in unit.outlines)
    return 2 * sum(concealed) >= len(unit.models)


@lru_cache(maxsize=4096)
def _conceals(terrain, base, near):
    at = shapely.Point(base.centre)
    reach = dict.fromkeys(_CONCEAL_IF_TOUCHED, 0) | dict.fromkeys(_CONCEAL_IF_NEAR, near)
    return any(
        each.shape.distance(at) - base.radius <= reach[each.kind]
        for each in terrain.near(base.centre, base.centre, base.radius + near)
        if each.kind in reach
    )


def spotting_range(state, unit):
    multiple = 1 if is_concealed(state, unit) else state.rules.open_ground_spotting
    return state.rules.spotting_range * multiple


def is_seen(state, unit, within=inf, slack=0.0):
    """Whether any enemy sees a unit from within a range, or is in base contact with it."""
    night, levels = (state.rules.sight_range or inf) + slack, _levels(state)
    for watcher in state.on_table(unit.side.other) if unit.on_table else ():
        low, high = sorted((watcher, unit), key=lambda each: each.id in levels)
        level, pairs = levels.get(high.id), []
        outlines = high.outlines if level else seen_outlines(state, high)
        for eyes, marks in product(seen_outlines(state, low), outlines):
            if not level and in_contact(state.table, eyes, marks):
                return True
            ranges = {pair: apart(state, *pair) for pair in product(eyes, marks)}
            if min(ranges.values()) <= within + slack:
                pairs += [
                    each if level else sorted(each) for each in ranges if ranges[each] <= night
                ]
        lines = [(a, Mover((b.centre,), b.radius, level)) for a, b in pairs]
        if any(state.table.sight.unblocked_along(lines)):
            return True
    return False


def is_spotted(state, unit, slack=0.0):
    return unit.on_table and is_seen(state, unit, spotting_range(state, unit), slack)


def is_watched(state, unit):
    """Whether the enemy is shown a unit that is on the move."""
    return not (state.rules.fog or state.is_hidden(unit)) or is_seen(state, unit)


def is_unknown(state, unit, is_hidden):
    """Whether its enemy surely does not know a unit that stands still."""
    if is_hidden:
        return not is_spotted(state, unit, ROUNDING)
    return state.rules.fog and not is_seen(state, unit, slack=ROUNDING)


def sees_place(state, side, bases):
    """Whether a side surely sees the middle of any of some bases, and that base."""
    eyes = [base for unit in state.on_table(side) for base in seen_circles(state, unit)]
    reach, sees = (state.rules.sight_range or inf) - ROUNDING, state.table.sight.unblocked_along
    return any(
        all(sees([(base, Mover((at,), radius)), (middle, Mover((at,), radius))]))
        for base, (at, radius) in product(bases, eyes)
        if apart(state, middle := Base(base.centre, SLACK), Base(at, radius)) <= reach
    )


def goes_anywhere(event):
    """Work on a task counts as a move (M4)."""
    return isinstance(event, Moved) and (event.rule == "M4" or any(map(length, event.paths)))


def is_scoring(state):
    """Whether this is the step at which objectives are scored (G16, WS1)."""
    is_end_of_turn = any(each.tag.endswith("end_turn") for each in state.stack[:1])
    return is_end_of_turn or getattr(state, "phase", "") == "scoring"


def is_at_objective(state, unit):
    """As the crow flies, which is never further than round a wall (G16)."""
    reach = state.rules.objective_range + ROUNDING
    places = [Base(each.at, 0) for each in state.mission.objectives]
    return any(gap(a, b) <= reach for a, b in product(unit.circles, places))


def _levels(state):
    """The units that are in mid-jump, and how high (CZ16)."""
    jumps = (frame for frame in state.stack if getattr(frame, "aloft", None))
    return {each.unit: each.aloft for each in jumps}
