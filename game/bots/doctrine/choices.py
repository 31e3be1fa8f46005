"""Answering a choice from a list: which unit acts next, its action, and its target."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from game.bots.candidate import Candidate
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Intent
from game.bots.doctrine.weapons import armed, endangers_friends, worth
from game.engine.answers import Pick
from game.engine.position import Position
from game.engine.profiles import ModelType
from game.engine.questions import Choice
from game.engine.units import Unit
from game.rules.leaving import LEAVE, STAY
from game.rules.smoke import SMOKE


def choose_action(
    orders: Iterable[UnitOrder], choice: Choice
) -> tuple[UnitOrder, Candidate] | None:
    """The first of a unit's orders that it can carry out, and how."""
    for order in takewhile(lambda each: each.plan.intents, orders):
        ctx, intents = order.ctx, order.plan.intents
        vocabulary, unit = ctx.vocabulary, ctx.unit.id
        if any(each.pick == LEAVE for each in choice.options):
            return order, order.gives(LEAVE if order.plan.leaves else STAY)
        if pick := _named_pick(order, choice):
            return order, order.gives(pick)
        if vocabulary.picks(choice, [Intent.STOP_WAITING], unit):
            intents = (intents[0], Intent.STOP_WAITING)
        elif choice.unit and intents == (Intent.ADVANCE,) and ctx.memory.has_just_moved:
            intents = (Intent.SHOOT, *intents)  # Where the shot is an action of its own.
        elif order.plan.is_idle and ctx.unit.has_type(ModelType.VEHICLE):
            intents = (*intents, Intent.ADVANCE)  # Of no distance, where waiting is lying down.
        for pick in vocabulary.picks(choice, [Intent.FORCED], unit):
            return order, order.gives(pick, "but the game leaves it no choice")
        for pick in vocabulary.picks(choice, (*intents, Intent.ACTIVATE), unit):
            if not (pick.target or choice.refusal(pick)):
                return order, order.gives(pick)
    return None


def _named_pick(order: UnitOrder, choice: Choice) -> Pick | None:
    """The option for the task that an order names, or for the enemy that it forces to act."""
    plan, unit = order.plan, order.ctx.unit.id
    if plan.task:
        picks = [each.pick for each in choice.options if each.pick.task == plan.task]
        return next(
            (each for each in picks if each.unit == unit and not choice.refusal(each)), None
        )
    picks = order.ctx.vocabulary.picks(choice, {Intent.HAND_OVER} & {*plan.intents})
    return next((each for each in picks if plan.target and each.target == plan.target.id), None)


def precedence(order: UnitOrder) -> tuple[float, ...]:
    """A sort key: units that are not tired go first, and then those with the earliest rule."""
    ctx = order.ctx
    effort = ctx.vocabulary.effort(ctx.state, ctx.unit)
    can_sit_out = order.plan.is_idle and Intent.END_ROUND in ctx.vocabulary.actions
    return effort >= 1, can_sit_out, effort, order.drawn.number


def choose_target(
    contexts: Sequence[UnitContext], orders: Sequence[UnitOrder], position: Position
) -> Candidate | None:
    """By the priorities of the order that is being carried out, and then by the best odds."""
    choice = position.question
    assert isinstance(choice, Choice)
    scripted = list(takewhile(lambda each: each.plan.intents, orders))
    order = next((each for each in scripted if not each.plan.is_idle), None)
    ctx = order.ctx if order else next((each for each in contexts if each.doctrine.targets), None)
    if not (ctx := ctx or next((each.ctx for each in scripted), None)):
        return None

    if order and order.plan.smoke and any(each.pick == SMOKE for each in choice.options):
        return order.gives(SMOKE)

    def preference(pick: Pick) -> tuple[float, ...]:
        enemy = position.state.unit(pick.target)
        ranked = order.rank(enemy) if order else rank(ctx, None, enemy)
        return (*ranked, -worth(position, pick))

    picks = ctx.vocabulary.picks(choice, (Intent.SHOOT, Intent.CHARGE))
    legal = [pick for pick in picks if pick.target and not choice.refusal(pick)]
    shots = _armed(position, ctx.unit, legal, order.plan.weapon if order else "")
    if not (shot := min(shots, key=preference, default=None)):
        return None
    listed = ", then ".join((*ctx.doctrine.targets, "the best odds"))
    reason = f"{ctx.doctrine.name}, targets: {listed}"
    return order.gives(shot) if order else Candidate(shot, 0, reason)


def _armed(position: Position, unit: Unit, picks: list[Pick], weapon: str) -> list[Pick]:
    """With the weapon where it bears on any target, and without those that would harm friends."""
    shots = [shot for each in picks if (shot := armed(position, unit, each, weapon))] or picks
    return [each for each in shots if not endangers_friends(position, unit, each)]
