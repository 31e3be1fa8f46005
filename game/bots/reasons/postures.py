"""What a unit saves by going to ground, in a game that lets it."""

from typing import Any

from game.bots.reasons.plan import Plan, total
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.units import Unit
from game.rules.wording import average


def lying_low(plan: Plan[Any, Any], standing: Unit, lying: Unit) -> Reason | None:
    """None if no known enemy has a shot at it."""
    guns, left = (plan.guns_on(plan.state.having(each), each) for each in (standing, lying))
    shooters = [each.unit for each in guns]
    text = (
        f"fire from {names(shooters)} could cost {plan.losses(standing, total(guns))}. "
        f"Down, it would be {average(min(total(left), lying.wounds))}."
    )
    return Reason.of(Idea.COVER, text, shooters) if guns else None
