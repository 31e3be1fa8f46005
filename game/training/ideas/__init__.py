"""The idea behind an answer, and the fault in one, from what its player can see.

Ideas are recognised from the position and the rules' own forecasts, so any answer can be
explained: the coach's, or the player's own. A game adds its own in its `Tactics`.
"""

from collections.abc import Iterator
from typing import Any

from game.bots.reasons.plan import SLIGHT, Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Answer
from game.engine.observation import Observation
from game.formats.text import capitalised
from game.geometry.plane import Point
from game.training.ideas import deploying, faults, missions, moves, shots, waiting
from game.training.ideas.planning import plan_of


def explain(
    seen: Observation, answer: Answer, fallback: str = "", move_to: Point | None = None
) -> Reason:
    """`fallback` is a bot's own reason, which is given if no idea is recognised.

    `move_to` is where a move that follows an order is to go, if not where a veteran's would.
    """
    plan = plan_of(seen, answer, move_to)
    if reason := next(filter(None, _ideas(plan)), None):
        return _with_risk(plan, reason._replace(text=capitalised(reason.text)))
    return _with_risk(plan, Reason(None, f"{capitalised(fallback)}." if fallback else ""))


def find_fault(seen: Observation, taken: Answer, better: Answer) -> Reason | None:
    """What was wrong with the answer that was taken, beside a better one."""
    fault = next(filter(None, faults.faults(plan_of(seen, taken), plan_of(seen, better))), None)
    return fault and fault._replace(text=capitalised(fault.text))


def _ideas(plan: Plan[Any, Any]) -> Iterator[Reason | None]:
    """The most telling first."""
    yield from plan.tactics.ideas(plan)
    yield waiting.passing(plan)
    if plan.holds_fire:
        return
    if plan.has_unit:
        yield deploying.deployment(plan)
        yield missions.task(plan)
        yield missions.leaving(plan)
        yield waiting.at_contact(plan)
        yield shots.screen(plan)
        yield missions.objective_won(plan)
        yield moves.dead_ground(plan)
        yield moves.scouting(plan)
        yield shots.flank(plan)
        yield waiting.better_point(plan)
        yield missions.assignment(plan)
        yield moves.shelter(plan)
        yield shots.shot(plan)
        yield moves.on_the_spot(plan)
        yield missions.progress(plan)
        yield missions.objective_held(plan)
    yield from plan.tactics.plain_ideas(plan)
    yield waiting.standing(plan) if plan.has_unit else None


def _with_risk(plan: Plan[Any, Any], reason: Reason) -> Reason:
    """No reason keeps quiet about a bad course, or the reactions that a move opens."""
    if not plan.has_unit:
        return reason
    if plan.warning:
        reason = reason.adding(f"{plan.warning}.")
    if reason.idea is Idea.BAIT or plan.risk < SLIGHT:
        return reason
    risk = f"{names(plan.reactors)} may react, and take {plan.losses(plan.unit, plan.risk)}."
    return reason.adding(risk, plan.reactors)
