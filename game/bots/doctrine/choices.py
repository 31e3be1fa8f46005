"""Picking from a list of options: which unit goes next, what it does, and at whom."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from game.bots.candidate import Candidate
from game.bots.doctrine.context import Case
from game.bots.doctrine.orders import Order
from game.bots.doctrine.targets import rank
from game.bots.doctrine.vocabulary import Deed, Phrasebook
from game.engine.answers import Pick
from game.engine.position import Position
from game.engine.questions import Choice
from game.engine.state import State
from game.engine.units import Unit
from game.rules.objectives import LEAVE, STAY


def offered(
    book: Phrasebook[State[Unit], Unit], choice: Choice, deeds: Iterable[Deed], unit: str = ""
) -> list[Pick]:
    """The unit's options that do these deeds, in their order. They may yet be barred."""
    picks = [each.pick for each in choice.options if each.pick.unit in ("", unit)]
    return [pick for deed in deeds for pick in picks if pick.action in book.actions.get(deed, ())]


def action(orders: Iterable[Order], choice: Choice) -> tuple[Order, Candidate] | None:
    """The first of a unit's orders that it can carry out, and how."""
    for order in takewhile(lambda each: each.plan.deeds, orders):
        case, deeds = order.case, order.plan.deeds
        book, unit = case.book, case.unit.id
        if any(each.pick == LEAVE for each in choice.options):
            return order, Candidate(LEAVE if order.plan.leaves else STAY, 0, order.reason)
        if offered(book, choice, [Deed.STAND_TO], unit):
            deeds = (deeds[0], Deed.STAND_TO)
        elif choice.unit and deeds == (Deed.ADVANCE,) and case.past.has_just_moved:
            deeds = (Deed.SHOOT, *deeds)  # Where the shot is an action of its own.
        for pick in offered(book, choice, [Deed.COMPLY], unit):
            return order, Candidate(pick, 0, f"{order.reason}; but the game leaves it no choice")
        for pick in offered(book, choice, (*deeds, Deed.GO_NEXT), unit):
            if not (pick.target or choice.refusal(pick)):
                return order, Candidate(pick, 0, order.reason)
    return None


def precedence(order: Order) -> tuple[float, ...]:
    """Fresh units go first, and then those with the earliest rule."""
    case = order.case
    effort = case.book.effort(case.state, case.unit)
    can_sit_out = order.plan.is_idle and Deed.REST in case.book.actions
    return effort >= 1, can_sit_out, effort, order.number


def target(cases: Sequence[Case], orders: Sequence[Order], view: Position) -> Candidate | None:
    """By the priorities of the order that is being carried out, and then by the odds."""
    choice = view.question
    assert isinstance(choice, Choice)
    scripted = list(takewhile(lambda each: each.plan.deeds, orders))
    order = next((each for each in scripted if not each.plan.is_idle), None)
    case = order.case if order else next((each for each in cases if each.doctrine.targets), None)
    if not (case := case or next((each.case for each in scripted), None)):
        return None

    def preference(pick: Pick) -> tuple[float, ...]:
        enemy, forecast = view.state.unit(pick.target), view.forecast(pick)
        ranked = order.rank(enemy) if order else rank(case, case.doctrine.targets, enemy)
        return (*ranked, -forecast.worth if forecast else 0)

    picks = offered(case.book, choice, (Deed.SHOOT, Deed.CHARGE))
    legal = [pick for pick in picks if pick.target and not choice.refusal(pick)]
    listed = ", then ".join((*case.doctrine.targets, "the best odds"))
    reason = order.reason if order else f"{case.doctrine.name}, targets: {listed}"
    return Candidate(min(legal, key=preference), 0, reason) if legal else None
