"""Turning an order into a move or a deployment."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from game.bots.doctrine.facing import mark_to_face
from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.vocabulary import Intent
from game.bots.fog.hiding_places import deploy_hidden
from game.engine.answers import Move, Place
from game.engine.errors import IllegalAnswerError
from game.engine.table_questions import Deployment, Movement
from game.geometry.footprints import bearing
from game.geometry.movement.charges import charge
from game.geometry.movement.formations import Formation
from game.geometry.plane import centroid
from game.rules.leaving import scores_by_leaving
from game.rules.placing import after


def move(order: UnitOrder, question: Movement) -> Move:
    for each in _moves(order, question):
        with suppress(IllegalAnswerError):
            question.check(each)
            return _turned(order, question, each)
    return _turned(order, question, question.stay())


def _turned(order: UnitOrder, question: Movement, move: Move) -> Move:
    """Turning an oblong might break a charge's contact, or take it out of reach of its exit."""
    plan, unit = order.plan, order.ctx.unit
    if not unit.facing_matters or (plan.closes_in and unit.has_oblongs):
        return move
    there = after(unit, move)
    if plan.via or (plan.leaves and scores_by_leaving(order.ctx.state, there)):
        return move
    mark = plan.faces or mark_to_face(order.ctx.state.having(there), there, plan.goal)
    return question.turned(move, bearing(there.centre, mark)) if mark else move


def _moves(order: UnitOrder, question: Movement) -> Iterator[Move]:
    ctx, plan, full = order.ctx, order.plan, question.manoeuvre
    if plan.goal is None:
        return
    pace = min(ctx.vocabulary.advance_range(ctx.state, ctx.unit), full.allowance)
    walk = replace(full, allowance=pace)
    if plan.target and plan.closes_in:
        yield from (
            Move(paths) for each in (walk, full) if (paths := charge(each, plan.target.circles))
        )
    if Intent.RUN not in plan.intents and Intent.JUMP not in plan.intents:
        yield replace(question, manoeuvre=walk).propose(plan.goal, Formation.BLOCK)
    yield question.propose(plan.goal, Formation.BLOCK, plan.via)


def deployment(order: UnitOrder, question: Deployment) -> Place | None:
    plan, unit = order.plan, order.ctx.unit
    if plan.is_idle:
        state = order.ctx.state
        hidden = deploy_hidden(state, question, state.unit(unit.id), order.ctx.random)
        return hidden.answer if hidden and isinstance(hidden.answer, Place) else None
    place = question.first_fit(unit.id, plan.goal) if plan.goal else None
    if not (place and plan.faces and unit.facing_matters):
        return place
    at = centroid(place.positions)
    return question.first_fit(unit.id, at, bearing(at, plan.faces)) or place
