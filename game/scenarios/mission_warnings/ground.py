"""The warnings on objectives, places and routes out of reach, and on sides kept apart."""

from collections.abc import Iterator, Sequence
from math import inf

import shapely

from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.orders import ORDERS
from game.bots.doctrine.schema import Doctrine, Playbook, Route
from game.engine.sides import Side
from game.engine.spelling import as_name
from game.engine.units import Unit
from game.geometry.movement.mobility import Mobility
from game.geometry.plane import Point
from game.rules.conditions.grammar import PLACE, ROUTE
from game.rules.missions.effects import BringOn
from game.scenarios.mission_warnings.forms import conditions_of
from game.scenarios.mission_warnings.prospects import Prospects
from game.scenarios.mission_warnings.reach import Reach
from game.scenarios.mission_warnings.warning import MissionWarning

_PLACE_RANGE = 0.5  # How near a base must come to a place, or to a point of a route.


def ground_warnings(prospects: Prospects, playbook: Playbook) -> Iterator[MissionWarning]:
    reach = prospects.reach
    for unit in prospects.state.units:
        if reach.is_stuck_on_roof(unit):
            yield MissionWarning(f"{unit.name} is on a roof that has no way down", unit=unit.id)
    yield from _objective_warnings(reach, prospects.last_turn)
    yield from _place_warnings(prospects)
    yield from _route_warnings(reach, playbook)
    red, blue = map(reach.units, Side)
    if red and blue and not (reach.can_fight(red, blue) or reach.can_fight(blue, red)):
        yield MissionWarning("no way joins the two sides, so they can never meet")


def _objective_warnings(reach: Reach, last_turn: int) -> Iterator[MissionWarning]:
    objectives, within = reach.state.mission.objectives, reach.state.rules.objective_range
    if not objectives:
        return
    own = {side: reach.units(side) for side in Side}
    for unit in (each for each in reach.units() if each.mobility is not Mobility.FOOT):
        if all(_is_beyond(reach, [unit], each.at, within) for each in objectives) and not all(
            _is_beyond(reach, own[unit.side], each.at, within) for each in objectives
        ):
            bars = "doors" if unit.mobility is Mobility.MOUNTED else "woods, doors"
            what = "any objective" if objectives[1:] else objectives[0].name
            text = f"{unit.name} cannot reach {what}: {bars} and climbs stop it"
            yield MissionWarning(text, unit=unit.id)
    for index, each in enumerate(objectives):
        if blocked := [side for side in Side if _is_beyond(reach, own[side], each.at, within)]:
            who = "no one can" if blocked[1:] else f"{blocked[0].label} cannot"
            yield MissionWarning(f"{who} reach {each.name}", ("objectives", index))
        elif all(_is_beyond(reach, own[side], each.at, within, last_turn) for side in Side):
            text = f"no one can reach {each.name} by turn {last_turn}"
            yield MissionWarning(text, ("objectives", index))


def _place_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    """A place that an event or a task uses is judged with that, and may well be in a river."""
    reach, mission = prospects.reach, prospects.state.mission
    effects = prospects.effects(mission.events, mission.tasks)
    used = [phrase.fill(PLACE) for each in mission.events for phrase, _ in conditions_of(each)]
    used += (each.place for each in effects if isinstance(each, BringOn))
    names, points = {*map(as_name, used)}, {each.at for each in mission.tasks}
    for index, place in enumerate(mission.places):
        is_used = as_name(place.name) in names or place.at in points
        if not is_used and _is_beyond(reach, reach.units(), place.at, _PLACE_RANGE):
            yield MissionWarning(f"no one can reach {place.name}", ("places", index))


def _route_warnings(reach: Reach, playbook: Playbook) -> Iterator[MissionWarning]:
    def is_barred(route: Route, units: Sequence[Unit]) -> bool:
        return any(_is_beyond(reach, units, at, _PLACE_RANGE) for at in route.points)

    followed = {
        unit: _routes_in(own) for side in Side for unit, own in playbook.sides[side].by_unit
    }
    for index, route in enumerate(playbook.routes):
        followers = (u for u in reach.units() if as_name(route.name) in followed.get(u.id, ()))
        barred = [f"{each.name} cannot" for each in followers if is_barred(route, [each])]
        for who in ["no one can"] if is_barred(route, reach.units()) else barred:
            yield MissionWarning(f"{who} reach a point of {route.name}", ("routes", index))


def _routes_in(doctrine: Doctrine) -> set[str]:
    orders = filter(
        None, (ORDERS.match(o) for rule in doctrine.rules for o in alternatives(rule.do))
    )
    return {as_name(words) for each in orders for kind, words in each.slots if kind == ROUTE}


def _is_beyond(
    reach: Reach, units: Sequence[Unit], at: Point, inches: float, by_turn: float = inf
) -> bool:
    """False if there are no units, as there is then nothing to warn of."""
    near = (reach.gets_near(each, shapely.Point(at), inches, by_turn) for each in units)
    return bool(units) and not any(near)
