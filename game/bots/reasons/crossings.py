"""Whose next move would cross a unit's field of fire, and what is made of that."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from math import dist
from typing import Any, NamedTuple

from game.bots.heuristics.worth import unit_worth, wound_worth
from game.bots.reasons.plan import SLIGHT, Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import point_at
from game.rules.fields_of_fire import fields_of_fire
from game.rules.placing import centred_on
from game.rules.reaction_points import points_worth_trying

_MOST_MOVERS = 5  # The nearest, which bounds the work.
_WORTH_BAITING = 1.5  # How many times the bait's own loss its friend must be spared.


class Crossing(NamedTuple):
    mover: Unit
    wounds: float
    """What a reaction would take from it on average, at the best point."""
    worth: float
    """Of those wounds, with any points that ride on the mover."""


def crossings(
    plan: Plan[Any, Any], watcher: Unit, movers: Iterable[Unit], state: State | None = None
) -> list[Crossing]:
    """The costliest first, by default as the table is now."""
    state, found = (state or plan.state).having(watcher), []
    for mover in nsmallest(_MOST_MOVERS, movers, lambda each: dist(each.centre, watcher.centre)):
        if not (path := plan.tactics.next_move(plan.believed, mover)):
            continue
        (seen,) = fields_of_fire(state, [watcher], mover, [path] * len(mover.models))
        points = points_worth_trying(seen) if seen else []
        ways = (centred_on(mover, point_at(path, at)) for at in points)
        shots = (plan.wounds(state.having(each), watcher, each, is_reaction=True) for each in ways)
        if (wounds := max(shots, default=0)) > SLIGHT:
            found.append(Crossing(mover, wounds, wounds * wound_worth(plan.believed, mover)))
    return sorted(found, key=lambda each: -each.worth)


def bait(
    plan: Plan[Any, Any], watchers: Sequence[Unit], later: Sequence[Unit], limit: str
) -> Reason | None:
    """A cheap unit's move that offers a reaction which a dearer friend would otherwise meet.

    `watchers` could react to a move, `later` are the friends that can move before those recover,
    and `limit` is what each can do, as in "fire only once".
    """
    unit, state = plan.unit, plan.believed
    dearer = [each for each in later if unit_worth(state, each) > unit_worth(state, unit)]
    drawn = [each for each in watchers if each.id in {e.id for e in plan.reactors}]
    spared = [(each, cross) for each in drawn for cross in crossings(plan, each, dearer)]
    if not spared:
        return None
    watcher, (ward, wounds, worth) = max(spared, key=lambda pair: pair[1].worth)
    if worth < _WORTH_BAITING * plan.risk * wound_worth(state, unit):
        return None
    guns = [watcher, *(each for each, cross in spared if cross.mover.id == ward.id)]
    others = [e for e in watchers if e not in drawn and crossings(plan, e, [ward])]
    gain = f"need fear only {names(others)}" if others else "can cross safely"
    text = (
        f"{names(guns)} can {limit}. Spent on {unit.name}, that costs "
        f"{plan.losses(unit, plan.risk)}. Then {ward.name}, who would otherwise lose "
        f"{plan.losses(ward, wounds)}, {gain}."
    )
    return Reason.of(Idea.BAIT, text, [*guns, *others], [ward])
