"""Naming a place on the table by what is there: an objective, a piece of terrain or a unit."""

from collections.abc import Iterator, Sequence
from math import atan2, dist, tau
from typing import NamedTuple

import shapely

from game.bots.heuristics.destinations import Destination
from game.bots.missions.duty import Role
from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Kind, Sight
from game.geometry.footprints import angle_between, bearing
from game.geometry.plane import Base, Point, centroid, offset
from game.geometry.terrain import Feature
from game.rules.leaving import exit_goals, is_at_edge
from game.rules.measuring import is_within
from game.rules.missions.tasks import open_tasks, tasks_in_reach
from game.rules.objectives import is_near

_COMPASS = "east south-east south south-west west north-west north north-east".split()  # noqa: SIM905
_BESIDE = 2.5  # Inches.
_TOUCHING = 0.1
_AHEAD = 35  # Degrees from a move's heading, within which something is made for.
_WORDS = {Kind.WOODS: "the wood", Kind.ROUGH: "the rough ground"}
_ENTERED = {
    Kind.WOODS: "in",
    Kind.ROUGH: "in",
    Kind.NEBULA: "in",
    Kind.HILL: "on",
    Kind.BRIDGE: "on",
}


class Landmark(NamedTuple):
    name: str
    at: Point


class Spot(NamedTuple):
    """Where a unit is, as in "behind", "the mill"."""

    preposition: str
    name: str

    def __str__(self) -> str:
        return f"{self.preposition} {self.name}"

    @property
    def reached(self) -> str:
        """As the end of a move."""
        motion = {"in": "into", "on": "onto", "at": "to", "beside": "up to"}.get(
            self.preposition, self.preposition
        )
        return f"{motion} {self.name}"


def piece_name(feature: Feature) -> str:
    return feature.piece.name or _WORDS.get(feature.kind) or str(feature)


def scoring_landmarks(state: State) -> list[Landmark]:
    """The objectives, and the places that either side has a goal to hold."""
    mission = state.mission
    found = {each.at: Landmark(each.name, each.at) for each in mission.objectives}
    named = {each.at: each.name for each in mission.places}
    goals = (each for side in Side for each in mission.forces[side].goals)
    held = {each.at: None for each in goals if each.aim is Aim.HOLD and each.at}
    for at in held:
        way = compass_point(offset(centroid([*held]), at)) + " " if len(held) > 1 else ""
        found.setdefault(at, Landmark(named.get(at, f"the {way}objective"), at))
    return list(found.values())


def is_on(state: State, unit: Unit, place: Landmark) -> bool:
    return any(is_near(state, base, place.at) for base in unit.circles)


def spot_of(state: State, unit: Unit) -> Spot | None:
    """None in open ground."""
    return next(_spots(state, unit), None)


def _spots(state: State, unit: Unit) -> Iterator[Spot]:
    enemies = state.known_enemies(unit.side)
    for goal in exit_goals(state, unit):
        if is_at_edge(state, unit, goal):
            yield Spot("at", f"the {goal.edge} edge")
    yield from (
        Spot("in", f"contact with {e.name}") for e in enemies if is_within(unit, e, _TOUCHING)
    )
    yield from (Spot("at", f"the task “{each.name}”") for each in tasks_in_reach(state, unit))
    yield from (Spot("on", e.name) for e in scoring_landmarks(state) if is_on(state, unit, e))
    at = unit.centre
    pieces = _pieces_beside(state, unit)
    for piece in pieces:
        if 2 * sum(bool(piece.touched(c, c, radius)) for c, radius in unit.bases) < len(unit.bases):
            continue
        if piece.kind in _ENTERED:
            yield Spot(_ENTERED[piece.kind], piece_name(piece))
        elif piece.kind is Kind.BUILDING and piece.inside(at, at):
            yield Spot("on", f"the roof of {piece_name(piece)}")
    for enemy in sorted(enemies, key=lambda each: dist(each.centre, at))[:1]:
        screens = (
            e for e in pieces if e.kind is Kind.BARRICADE or e.traits.sight is not Sight.FREE
        )
        yield from (
            Spot("behind", piece_name(e)) for e in screens if e.touched(at, enemy.centre, 0)
        )
    yield from (Spot("at", e.name) for e in state.mission.places if dist(e.at, at) <= _BESIDE)
    yield from (Spot("beside", piece_name(each)) for each in pieces)


def _pieces_beside(state: State, unit: Unit) -> list[Feature]:
    at, reach = unit.centre, _BESIDE + unit.half_length
    gaps = [
        (e.shape.distance(shapely.Point(at)), e) for e in state.table.terrain.near(at, at, reach)
    ]
    return [each for gap, each in sorted(gaps, key=lambda pair: pair[0]) if gap <= reach]


def heading_for(state: State, unit: Unit, end: Point) -> str:
    """What a move makes for or leaves, as in "towards the yard". Empty if nothing is in line."""
    start, mission = unit.centre, state.mission
    enemies = landmarks_of(state.known_enemies(unit.side))
    edges = (goal.edge for goal in exit_goals(state, unit) if goal.edge)
    exits = [Landmark(f"the {each} edge", each.nearest(start, state.board.size)) for each in edges]
    scoring = [each for each in scoring_landmarks(state) if not is_on(state, unit, each)]
    tasks = [Landmark(f"the task “{each.name}”", each.at) for each in open_tasks(state, unit)]
    places = [Landmark(each.name, each.at) for each in mission.places]
    for marks in (exits + tasks + scoring, enemies, places):
        nearer = [each for each in marks if dist(end, each.at) < dist(start, each.at)]
        if mark := ahead_of(start, bearing(start, end), nearer):
            return f"towards {mark.name}"
    mark = ahead_of(start, bearing(end, start), enemies)
    return f"away from {mark.name}" if mark else ""


def ahead_of(start: Point, facing: float, marks: Sequence[Landmark]) -> Landmark | None:
    """The one that lies most nearly that way, if any is roughly in line."""

    def aside(mark: Landmark) -> float:
        return angle_between(facing, bearing(start, mark.at))

    return min((each for each in marks if aside(each) <= _AHEAD), key=aside, default=None)


def screen_between(state: State, watcher: Unit, base: Base) -> str:
    """The piece nearest to a base that hides it from a unit. Empty if only smoke or night does."""
    pieces = state.table.visibility.blocking_pieces(watcher.bases[0], base)
    point = shapely.Point(base.centre)
    nearest = min(pieces, key=lambda each: each[1].distance(point), default=None)
    return piece_name(nearest[0]) if nearest else ""


def landmarks_of(units: Sequence[Unit]) -> list[Landmark]:
    return [Landmark(each.name, each.centre) for each in units]


def compass_point(way: Point) -> str:
    """
    >>> compass_point((3, -4)), compass_point((-1, 0))
    ('north-east', 'west')
    """
    return _COMPASS[round(atan2(way[1], way[0]) / tau * 8) % 8]


def name_of(state: State, destination: Destination) -> str:
    """A bot calls any place that a goal names "its goal"."""
    duty = destination.duty
    if duty and duty.role not in (Role.SEIZE, Role.OCCUPY):
        return destination.name
    if duty and duty.target.zone:
        return "the zone that scores"
    places = (each.name for each in scoring_landmarks(state) if each.at == destination.at)
    return next(places, destination.name)
