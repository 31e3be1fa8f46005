"""What an Ambush order is worth: the shots that it would get at the enemy's likely moves (AN18)."""

from collections.abc import Callable
from math import dist, sqrt

from game.bots.heuristics.crossfire import SQUAD_WIDTH
from game.bots.heuristics.destinations import has_arrived
from game.bots.heuristics.firing_angles import IN_REACTION, Stance, view_between
from game.bots.heuristics.positioning import MOVE_SAMPLES, PlaceRater, stops_along
from game.games.antares.bot.gunnery import AIMED, GLIMPSED
from game.games.antares.bot.roles import REAL_RUN, SQUAD_RADIUS, is_support
from game.games.antares.rules.state import Battle, Squad
from game.games.antares.rules.turn import DrawOrderDie
from game.geometry.footprints import bearing
from game.geometry.plane import Base
from game.rules.cover import has_cover

_ROUTES_WATCHED = 4  # Those of the nearest enemies.
_MOVES_ON, _MOVES_ANYWAY = 0.85, 0.35  # The chance that a unit moves, with somewhere to go or not.
_MOVES_NEXT_TURN = 0.3  # What a move counts for if the unit has already had its order.

Raters = Callable[[Squad], PlaceRater[Squad]]


def ambush_worth(unit: Squad, raters: Raters) -> tuple[float, str]:
    """What an ambush is likely to take from those whose routes it overlooks, and from whom."""
    state, destination = raters(unit).firepower.state, raters(unit).destination
    # The hope of a glimpse must not keep a unit from its post.
    is_due = destination.duty and not has_arrived(state.table, unit.circles, destination)
    least = 0 if is_due else GLIMPSED
    chances = [
        (_shot_on_route(state, unit, e, least), _chance_of_moving(state, e), e.unit.name)
        for e in map(raters, raters(unit).enemies[:_ROUTES_WATCHED])
    ]
    worth, unsprung = 0.0, 1.0
    for shot, moves, _ in sorted(chances, reverse=True):
        worth, unsprung = worth + unsprung * moves * shot, unsprung * (1 - moves)
    return worth, max(chances, key=lambda each: each[0] * each[1], default=(0, 0, ""))[2]


def can_ambush(state: Battle, unit: Squad) -> bool:
    """The order is legal for any unit, but is of use only to one that can fire in a reaction."""
    weapons = (each.weapon for each in unit.loaded_weapons)
    return state.rules.may_react(unit.side) and any(not (e.smoke or e.indirect) for e in weapons)


def _chance_of_moving(state: Battle, rater: PlaceRater[Squad]) -> float:
    """While an ambush that is laid now still waits."""
    is_there = has_arrived(state.table, [Base(rater.start, SQUAD_RADIUS)], rater.destination)
    chance = _MOVES_ANYWAY if is_there or is_support(state, rater.unit) else _MOVES_ON
    is_turn_over = not any(isinstance(frame, DrawOrderDie) for frame in state.stack)
    if rater.unit.order is None or is_turn_over:
        return chance
    return chance * _MOVES_NEXT_TURN * (state.turn < state.rules.turns)


def _shot_on_route(state: Battle, unit: Squad, rater: PlaceRater[Squad], least: float) -> float:
    """Its best during an enemy's next move. Out of sight, the share `least` of it counts."""
    enemy, run = rater.unit, REAL_RUN * state.run(rater.unit)
    points = stops_along(rater.table, rater.route, enemy.radius, run, MOVE_SAMPLES)
    facing = bearing(points[0], points[-1]) if enemy.facing_matters else None
    bases = [Base(at, enemy.radius) for at in points]
    in_sight = state.table.sight.centre_lines(bases, unit.bases).mean(axis=1).tolist()
    ambusher = Stance.of(unit)

    def shot(base: Base, share: float) -> float:
        distance, cover = dist(base.centre, unit.centre) - SQUAD_WIDTH, has_cover(state, base)
        view = view_between(state, ambusher, Stance(enemy, base.centre, facing), IN_REACTION)
        return rater.firepower.worth(unit, enemy, distance, cover, view) * max(sqrt(share), least)

    return AIMED * max(map(shot, bases, in_sight))
