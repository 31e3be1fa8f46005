"""Whether a unit under a doctrine goes on or halts when its move finds an enemy (F5)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from game.bots.candidate import Candidate
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.draws import Drawn, for_the_turn
from game.bots.doctrine.plans import UnitOrder
from game.bots.heuristics.destinations import walking_distance
from game.engine.answers import Pick
from game.engine.position import waiting
from game.geometry.plane import Point, centroid
from game.rules.conditions.grammar import Grammar
from game.rules.conditions.phrases import all_hold
from game.rules.fog.contact import GO_ON, HALT
from game.rules.pausing_move import PausingMove

CONTACTS: Grammar[Pick | None] = Grammar("an answer to a contact")
"""None leaves the choice to the `otherwise` bot."""
CONTACTS.form("go on")(lambda: GO_ON)
CONTACTS.form("halt")(lambda: HALT)
CONTACTS.form("improvise")(lambda: None)


def on_contact(
    contexts: Sequence[UnitContext], orders: Iterable[UnitOrder]
) -> Candidate | Drawn | None:
    """By its `contacts` or, failing those, by the order that it would now be given.

    A rule that says `improvise` is returned in place of an answer.
    """
    for ctx in contexts:
        found = [ctx.state.unit(each) for each in _move(ctx).fog.found]
        for number, rule in ctx.applicable(ctx.doctrine.contacts):
            enemy = next((e for e in found if all_hold(replace(ctx, opponent=e), rule.when)), None)
            for drawn in for_the_turn(ctx, "contacts", number, enemy.id) if enemy else ():
                answer = CONTACTS.read(drawn.do)()
                return drawn.gives(answer) if answer else drawn
    order = next(iter(orders), None)
    if not (order and order.plan.intents) or _is_dodging(order.ctx):
        return None
    if order.plan.goal and not order.plan.searches and _leads_to(order, order.plan.goal):
        return order.gives(GO_ON, "so it goes on")
    return order.gives(HALT, "so it halts")


def _is_dodging(ctx: UnitContext) -> bool:
    """A move that an enemy's action waits on is a reaction, and no order's."""
    return any(each.side is not ctx.unit.side for each in waiting(ctx.state))


def _move(ctx: UnitContext) -> PausingMove[Any]:
    move = ctx.state.stack[0]
    assert isinstance(move, PausingMove)
    return move


def _leads_to(order: UnitOrder, goal: Point) -> bool:
    """Whether the rest of the move brings the unit nearer to a goal."""
    state, unit = order.ctx.state, order.ctx.unit
    end = centroid([path[-1] for path in _move(order.ctx).living_paths(state)])
    table = state.table.for_mover(unit.mobility)
    here, there = (walking_distance(table, at, goal, unit.radius) for at in (unit.centre, end))
    return there <= here
