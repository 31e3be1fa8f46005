"""Choosing the order that a move needs, for one unit or for a group that keeps its shape."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from math import dist, hypot
from typing import NamedTuple

from game.engine.answers import Move
from game.engine.position import Position
from game.engine.ruleset import Ruleset, Threat
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.plane import Point, centroid, shifted
from game.match.orders.look_ahead import Preview, previews_after
from game.match.orders.shots import Shot, obvious, shots_in
from game.rules.leaving import scores_by_leaving
from game.rules.placing import after

LEEWAY = 1.0
"""Inches by which an order may fall short of the goal, before a greater one is given."""


class PlannedMove(NamedTuple):
    preview: Preview
    move: Move
    threats: Sequence[Threat] = ()
    shot: Shot | None = None
    """The one that goes with the move."""

    @property
    def unit(self) -> Unit:
        return self.preview.actor

    @property
    def firer(self) -> Unit:
        """The unit, where it would stand for its shot."""
        return self.unit if self.preview.shot_first else self.ghost

    @property
    def ghost(self) -> Unit:
        return after(self.unit, self.move)


def movement_of(preview: Preview) -> Movement:
    question = preview.position.question
    assert isinstance(question, Movement)
    return question


def by_commitment(previews: Sequence[Preview]) -> list[Preview]:
    """The moves, the shortest first. Another way to move, such as a jump, is after the usual."""
    moves = [each for each in previews if each.is_move]
    ways = [type(movement_of(each)) for each in moves]

    def rank(preview: Preview) -> tuple[int, float]:
        question = movement_of(preview)
        return ways.index(type(question)), question.manoeuvre.allowance

    return sorted(moves, key=rank)


def least_committing(
    moves: Sequence[Preview], plan: Callable[[Preview], Move | None], goal: Point
) -> Preview:
    """The first that gets to the goal or, if none does, as far as the usual way of moving can."""
    plan = cache(plan)

    def gets_there(preview: Preview) -> bool:
        limits = movement_of(preview).manoeuvre
        move = plan(preview) if dist(limits.middle, goal) <= limits.furthest + LEEWAY else None
        return bool(move and dist(centroid([path[-1] for path in move.paths]), goal) <= LEEWAY)

    if gets_there(moves[0]):
        return moves[0]
    usual = [each for each in moves if type(movement_of(each)) is type(movement_of(moves[0]))]
    longest = plan(usual[-1])
    cost = movement_of(usual[-1]).manoeuvre.cost(longest.paths) if longest else 0
    enough = (each for each in usual if cost <= movement_of(each).manoeuvre.allowance + LEEWAY)
    others = (each for each in moves[len(usual) :] if not gets_there(usual[-1]))
    return next(filter(gets_there, others), None) or next(enough, usual[-1])


def shots_after(preview: Preview, move: Move) -> list[Shot]:
    """What the unit could attack as part of the same activation, before or after a move."""
    if aiming := preview.shot_first:
        return shots_in([replace(aiming, options=())])
    may_leave = scores_by_leaving(preview.position.state, PlannedMove(preview, move).ghost)
    if may_leave or not movement_of(preview).allows(move):
        return []
    return shots_in(previews_after(preview, move))


def plan_group(
    ruleset: Ruleset,
    previews: Mapping[str, Sequence[Preview]],
    shift: Point,
    order: str = "",
    then_fires: bool = False,
) -> list[PlannedMove]:
    """Each unit goes by the same shift, with the `order` of that label if it has one.

    The foremost goes first, and each is planned round the places where those before it will end.
    """

    def lead(own: Sequence[Preview]) -> float:
        x, y = own[0].actor.centre
        return round((x * shift[0] + y * shift[1]) / (hypot(*shift) or 1))  # Abreast, to the inch.

    planned: list[PlannedMove] = []
    for own in sorted(filter(None, previews.values()), key=lead, reverse=True):
        ghosts = [each.ghost for each in planned]
        if moves := [_among(each, ghosts) for each in by_commitment(own)]:
            wanted = [each for each in moves if each.label == order] or moves
            planned.append(_plan_one(ruleset, wanted, shift, then_fires))
        elif forced := next((each for each in own if each.forced_paths), None):
            planned.append(PlannedMove(forced, Move(forced.forced_paths)))
    return planned


def _plan_one(
    ruleset: Ruleset, moves: Sequence[Preview], shift: Point, then_fires: bool
) -> PlannedMove:
    goal = shifted(moves[0].actor.centre, shift)
    plan = cache(partial(_proposal, goal))
    preview = least_committing(moves, plan, goal)
    state, move = preview.position.state, plan(preview)
    threats = ruleset.threats_to_move(state, preview.actor, move)
    shot = obvious(shots_after(preview, move)) if then_fires else None
    return PlannedMove(preview, move, threats, shot)


def _proposal(goal: Point, preview: Preview) -> Move:
    return movement_of(preview).propose(goal)


def _among(preview: Preview, moved: Sequence[Unit]) -> Preview:
    state = preview.position.state.having(*moved)
    return replace(preview, position=Position(state, state.stack[0].ask(state)))
