"""What the ground under the pointer is, and what it does (G3, A5, A10, F1)."""

from itertools import pairwise
from math import dist

import shapely

from game.engine.markers import Cloud
from game.engine.mission import TASK_RANGE
from game.engine.profiles import ModelType
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Cover, DoorState, Kind, Passability, Piece, Sight
from game.geometry.joining import shape_of
from game.geometry.movement.mobility import Mobility
from game.geometry.plane import Point
from game.geometry.sight.limit import SightLimit
from game.geometry.terrain import Feature, Segment
from game.reports.mission_summary import task_line
from game.rules.display import goal_tokens
from game.rules.goals import describe_goal
from game.ui.board.goals import goal_areas
from game.ui.board.objectives import is_in_doubt
from game.ui.board.scene import Scene
from game.ui.toolkit import theme

_NEAR, _NEAR_OBJECTIVE = 0.3, 0.9  # Inches from the pointer.


def caption_ground(scene: Scene, at: Point, unit: Unit | None) -> None:
    """On a unit, it names the goals that are about it."""
    state = scene.state
    lines = (
        [describe_smoke(state, at), *(each.about for each in goal_tokens(state, unit))]
        if unit
        else [_describe_unknown(scene, at), describe_ground(state, at)]
    )
    if words := "\n".join(filter(None, lines)):
        scene.caption(words, theme.DIM)


def describe_ground(state: State, at: Point) -> str:
    """A line for any smoke, and one for what is under it."""
    return "\n".join(filter(None, (describe_smoke(state, at), _describe_place(state, at))))


def describe_smoke(state: State, at: Point) -> str:
    over = (each for each in state.clouds if dist(each.at, at) <= each.diameter / 2)
    if not (cloud := max(over, key=lambda each: each.last_turn, default=None)):
        return ""
    return f"Smoke: its edge blocks sight at every level; {describe_lifting(state, cloud)}"


def describe_lifting(state: State, cloud: Cloud) -> str:
    turns = {0: "this turn", 1: "next turn"}
    return (
        f"lifts at the end of {turns.get(cloud.last_turn - state.turn, f'turn {cloud.last_turn}')}"
    )


def _describe_unknown(scene: Scene, at: Point) -> str:
    """Why a place is dark, or why its objective has a question mark (F1, F4)."""
    state, (width, height) = scene.state, scene.state.board.size
    for objective, side in zip(state.mission.objectives, scene.markings.holders, strict=True):
        if dist(at, objective.at) < _NEAR_OBJECTIVE and is_in_doubt(scene, objective.at, side):
            return "An unknown enemy may be contesting this"
    is_on_table = 0 <= at[0] <= width and 0 <= at[1] <= height
    if scene.lit is None or not is_on_table or shapely.intersects_xy(scene.lit, *at):
        return ""
    if scene.side and scene.shows_fog:
        return f"Out of {scene.side.label}'s sight (F4)"
    return f"Dark: {describe_limit(limit)}" if (limit := state.table.sight.limit) else ""


def describe_limit(limit: SightLimit) -> str:
    return f'beyond the {limit.inches:g}" that can be seen (F1)'


def _describe_place(state: State, at: Point) -> str:
    for objective in state.mission.objectives:
        if dist(at, objective.at) < _NEAR_OBJECTIVE:
            reach = f'within {state.rules.objective_range:g}", measured round walls'
            return f"Objective: {objective.name}. Held by having the only models {reach}"
    for task in state.mission.tasks:
        if dist(at, task.at) < TASK_RANGE:
            line = task_line(state, task)
            return f"Task: {line.title} ({line.standing})\n{line.detail}"
    for side, goal, area in goal_areas(state):
        if shapely.contains_xy(area.shape, *at):
            aim = f"{side.label}'s goal: {describe_goal(state, goal)}"
            return ". ".join(filter(None, (aim, _describe_terrain(state, at))))
    return _describe_terrain(state, at)


def _describe_terrain(state: State, at: Point) -> str:
    near = state.table.terrain.near(at, at, _NEAR)
    under = (each for each in near if each.touched(at, at, _NEAR))
    # Of pieces of one height the last is on top, and wrecks come last.
    top = max(under, key=lambda f: (f.kind is not Kind.HILL, f.height, f.index), default=None)
    piece = _describe_open_door(state, at) or (_describe_piece(state, top) if top else "")
    return "\n".join(filter(None, (piece, _describe_road(state, at))))


def _describe_open_door(state: State, at: Point) -> str:
    """It is not among the table's pieces, since it does nothing."""
    doors = (e for e in state.board.terrain if e.state is DoorState.OPEN and not e.absent)
    near = (each for each in doors if shape_of(each).dwithin(shapely.Point(at), _NEAR))
    return next((f"{_title(each)}: blocks nothing" for each in near), "")


def _title(piece: Piece) -> str:
    kind = piece.kind if piece.state is DoorState.SHUT else f"{piece.state} door"
    return kind.capitalize() + (f" ({piece.name})" if piece.name else "")


def _describe_road(state: State, at: Point) -> str:
    for road in state.board.roads:
        if any(Segment(*leg).touched(at, at, road.width / 2) for leg in pairwise(road.points)):
            return f"Road: a unit of vehicles goes {state.rules.road_speed:g} times as far on it"
    return ""


def _describe_piece(state: State, feature: Feature) -> str:
    rules, traits, piece = state.rules, feature.traits, feature.piece
    climb = f'climb for {rules.climb_cost:g}" a level'
    effects = {
        Sight.BLOCKS: "blocks sight",
        Sight.UNLESS_STOOD_ON: "blocks sight",
        Sight.UNLESS_TOUCHED: "blocks sight, but a base that touches it sees out",
        Passability.BLOCKS: climb if piece.climbable else "impassable",
        Passability.FREE: "models pass freely",
        Passability.SLOW: f"costs {rules.slow_cost:g} times the distance",
        Passability.TOLL: f'costs {rules.barricade_cost:g}" to cross',
        Cover.TOUCHING: "gives cover",
        Cover.BEHIND: f'gives cover within {rules.cover_distance:g}"',
    }
    if feature.kind is Kind.BRIDGE:
        effects[Passability.FREE] = "crosses whatever lies under it"
    height = "" if traits.sight is Sight.FREE else f", height {feature.height:g}"
    does = [*map(effects.get, (traits.sight, traits.movement, traits.cover)), _bar(state, feature)]
    return f"{_title(piece)}{height}: {'; '.join(filter(None, does))}"


def _bar(state: State, feature: Feature) -> str:
    """Whom it keeps out, if there are any such in the battle."""
    types = {member.profile.model_type for unit in state.units for member, _ in unit.makeup}
    is_climbed = feature.kind is Kind.BUILDING and feature.piece.climbable
    if types - {ModelType.FOOT} and (is_climbed or feature.kind in Mobility.MOUNTED.barred):
        return "foot only"
    is_barred = ModelType.VEHICLE in types and feature.kind in Mobility.VEHICLE.barred
    return "no vehicles" if is_barred else ""
