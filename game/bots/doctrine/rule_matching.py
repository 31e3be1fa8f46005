"""Trying a doctrine's rules for a unit, from the top."""

from collections.abc import Iterable, Iterator

from game.bots.doctrine.alternatives import alternatives
from game.bots.doctrine.context import UnitContext
from game.bots.doctrine.draws import Drawn, for_the_game, for_the_turn
from game.bots.doctrine.orders import DEPLOYMENTS, ORDERS, improvise
from game.bots.doctrine.orders_on_the_spot import ON_THE_SPOT, hold
from game.bots.doctrine.plans import UnitOrder
from game.bots.doctrine.schema import Doctrine, Rule
from game.rules.conditions.phrases import all_hold


def unit_orders(contexts: Iterable[UnitContext]) -> Iterator[UnitOrder]:
    """Those that it can carry out.

    At a place that it drew it stays, or a later rule would send it off and this one call it back.
    """
    post: Drawn | None = None
    for order in (each for ctx in contexts for each in _orders(ctx)):
        if order.plan.has_arrived:
            post = post or (order.drawn if order.drawn.rule.is_drawn else None)
        elif not (post and order.plan.goal):
            yield order
    if post and (plan := hold(post.ctx, post.rule)):
        yield UnitOrder(post, plan)


def may_improvise(doctrine: Doctrine) -> bool:
    phrases = (each for rule in doctrine.rules for each in alternatives(rule.do))
    return any(ORDERS.read(each).function is improvise for each in phrases)


def _orders(ctx: UnitContext) -> Iterator[UnitOrder]:
    for number, rule in ctx.applicable(ctx.doctrine.rules):
        for drawn in _draw(ctx, number, rule):
            phrase = ORDERS.read(drawn.do, ctx.is_name)
            # A unit off the table can only deploy, and one on it cannot.
            applies = (phrase.function in DEPLOYMENTS) != ctx.state.unit(ctx.unit.id).on_table
            if applies and all_hold(ctx, rule.when) and (plan := phrase(ctx, rule)):
                yield UnitOrder(drawn, plan)


def _draw(ctx: UnitContext, number: int, rule: Rule) -> Iterable[Drawn]:
    """A rule that may send a unit somewhere is drawn only once, so that the unit never dithers."""
    if all(map(ON_THE_SPOT.match, alternatives(rule.do))):
        return for_the_turn(ctx, "rules", number)
    return filter(None, [for_the_game(ctx, "rules", number)])
