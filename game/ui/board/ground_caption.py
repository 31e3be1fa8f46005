"""What the ground under the pointer is, and what it does (G3)."""

from math import dist

import shapely

from game.engine.state import State
from game.geometry.board import Cover, Kind, Passability, Sight
from game.geometry.plane import Point
from game.geometry.terrain import Feature
from game.rules.objectives import describe_goal
from game.ui.board.objectives import goal_areas

_NEAR, _NEAR_OBJECTIVE = 0.3, 0.9  # Inches from the pointer.


def describe_ground(state: State, at: Point) -> str:
    for objective in state.mission.objectives:
        if dist(at, objective.at) < _NEAR_OBJECTIVE:
            reach = f'within {state.rules.objective_range:g}", measured round walls'
            return f"Objective: {objective.name}. Held by having the only models {reach}"
    for side, goal, area in goal_areas(state):
        if shapely.contains_xy(area.shape, *at):
            aim = f"{side.label}'s goal: {describe_goal(state, goal)}"
            return ". ".join(filter(None, (aim, _describe_terrain(state, at))))
    return _describe_terrain(state, at)


def _describe_terrain(state: State, at: Point) -> str:
    near = state.table.terrain.near(at, at, _NEAR)
    under = (each for each in near if each.touched(at, at, _NEAR))
    top = max(under, key=lambda each: (each.kind is not Kind.HILL, each.height), default=None)
    return _describe_piece(state, top) if top else ""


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
    name = feature.kind.capitalize() + (f" ({piece.name})" if piece.name else "")
    height = "" if traits.sight is Sight.FREE else f", height {feature.height:g}"
    does = filter(None, map(effects.get, (traits.sight, traits.movement, traits.cover)))
    return f"{name}{height}: {'; '.join(does)}"
