"""The answers that one player has already given, to be played as their questions come."""

from collections.abc import Sequence
from itertools import islice

from game.engine.answers import Answer, Move, Pick, Place, React
from game.engine.events import Event, Fired, Moved, Reacted, Rolled, Sighted, TurnBegan, Umpired
from game.engine.mission_events import EventHappened, RuleChanged, Struck, TerrainChanged
from game.engine.observation import Observation
from game.engine.questions import Choice, Pause, Question, Roll, Window
from game.engine.table_questions import Deployment
from game.match.orders.order import QueuedOrder, allows, why_not_move, with_a_target
from game.rules.plotting import Plot
from game.rules.wording import count, listed

_CHANGES = RuleChanged, Struck, TerrainChanged, Umpired


class OrderQueue:
    """It holds one gesture's orders, and knows only what its side observes.

    An order is dropped, with a `notice` of why, as soon as what its player saw no longer holds.
    """

    def __init__(self, seen: Observation, orders: Sequence[QueuedOrder]) -> None:
        assert seen.question
        self.side = seen.question.side
        self.under_way: QueuedOrder | None = None
        """What is left of the order that has been begun."""
        self.waiting = list(orders)
        self.notice = ""
        self.draft: Plot | None = None
        """For the plot that is now asked for, which the player is to finish."""
        self._first_prompt = seen.question.prompt
        self._has_begun = False
        self._heard = sum(len(each.happenings) for each in seen.history)
        self._reaction = ""
        """The enemy's, to the order under way."""
        self._has_fired = False
        """Its dice are then a shot's, and no test of whether it obeys."""
        self._targetless: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.under_way or self.waiting)

    def stop(self, why: str = "") -> None:
        if why and self:
            orders = count(len(self.waiting) + bool(self.under_way), "order")
            self.notice = f"{why.removesuffix('.')}. {orders} called off."
        self.under_way, self.waiting = None, []

    def call_off(self) -> bool:
        """Drop the orders that have not been begun. Returns whether there were any."""
        if dropped := len(self.waiting):
            self.waiting, self.notice = [], f"{count(dropped, 'order')} called off."
        return bool(dropped)

    def follow(self, seen: Observation) -> None:
        """Take in what has happened since it last looked."""
        for event in islice(seen.events(), self._heard, None):
            self._heard += 1
            if self and (why := self._upset_by(event, seen)):
                self.stop(why)
        if seen.question is None or self._has_lost_its_window(seen.question):
            self.stop()

    def take_answer(self, seen: Observation, may_begin: bool = True) -> Answer | None:
        """The answer to its side's question, or None if the player must be asked."""
        question = seen.question
        assert question
        if order := self.under_way:
            if question.unit == order.unit and (index := order.index_asked(question)) is not None:
                return self._carry_on(seen, order.without_first(index))
            if question.unit == order.unit:
                return None
            if self._reaction or isinstance(order.move, Move):
                self.stop(self._reaction or f"{seen.state.unit(order.unit).name} did not move")
            self.under_way = None
        while may_begin and (order := self._next_order(question)):
            self.waiting.remove(order)
            self._reaction, self._has_begun, self._has_fired = "", True, False
            if answer := self._carry_on(seen, order):
                return answer
        if self.waiting and may_begin and _gives_orders(question):
            names = listed([seen.state.unit(each.unit).name for each in self.waiting])
            self.stop(f"{names} cannot act now")
        return None

    def _next_order(self, question: Question) -> QueuedOrder | None:
        """A later unit waits until its side is free to choose, and takes no steal's action."""
        for order in self.waiting:
            is_free = not (self._has_begun and question.unit and isinstance(order.answers[0], Pick))
            if is_free and order.index_asked(question) == 0:
                return order
        return None

    def _carry_on(self, seen: Observation, order: QueuedOrder) -> Answer | None:
        self.under_way, name = order, seen.state.unit(order.unit).name
        if why := why_not_move(seen.ruleset, seen.position, order):
            self.stop(why)
            return None
        if not order.move and (order.target or isinstance(order.answers[0], React)):
            if not (aimed := with_a_target(seen.position, order)):
                self.under_way = None
                self._targetless.append(name)
                self.notice = f"No obvious target is left for {listed(self._targetless)}."
                return None
            if aimed.target != order.target:
                other = seen.state.unit(aimed.target).name
                self.notice = f"{name} lost the target, and turned on {other}."
            order = aimed
        answer, rest = order.answers[0], order.without_first(1)
        if order.is_draft and isinstance(answer, Plot):
            self.under_way, self.draft = None, answer
            return None
        if not allows(seen.position, answer):
            self.stop(f"{name} can no longer do as ordered")
            return None
        self.under_way = rest if rest.answers else None
        return answer

    def _has_lost_its_window(self, question: Question) -> bool:
        """Reactions that are left when their window closes must not answer the next."""
        if isinstance(question, Roll | Pause) or not self.waiting:
            return False
        if not isinstance(self.waiting[0].answers[0], React):
            return False
        if isinstance(question, Window):
            return question.prompt != self._first_prompt
        return not (isinstance(question, Choice) and question.is_of_weapon)

    def _upset_by(self, event: Event, seen: Observation) -> str:
        begun = self.under_way
        orders = [*filter(None, [begun]), *self.waiting]
        if isinstance(orders[0].answers[0], Place):
            return ""
        movers, is_enemys = {e.unit for e in orders if e.move}, event.side is self.side.other
        self._has_fired |= isinstance(event, Fired)
        is_testing = not (self._reaction or self._has_fired)
        match event:
            case TurnBegan():
                return "The turn has ended"
            case _ if isinstance(event, _CHANGES):
                return event.text
            case EventHappened():
                return "An event has happened"
            case Sighted() if event.side is self.side:
                return f"Contact with {seen.state.unit(event.unit).name}"
            case Reacted() if is_enemys:
                self._reaction = event.text
                return event.text * bool(movers)
            case Fired() if is_enemys and event.target in movers:
                return f"{seen.state.unit(event.target).name} came under fire"
            case Moved() if is_enemys and begun:
                return self._reaction or "The enemy has moved"
            case Rolled() if begun and is_testing and _is_lost(event, begun, is_enemys):
                return event.text if not event.rollers else f"{self.side.other.label} won the roll"
        return ""


def _is_lost(roll: Rolled, order: QueuedOrder, is_enemys: bool) -> bool:
    """Whether it is a contest that the enemy has won, or a test that the order's unit failed."""
    if roll.rollers:
        return is_enemys
    passed = (check.passes(face) for check, face in zip(roll.checks, roll.faces, strict=False))
    return roll.unit == order.unit and bool(roll.checks) and not any(passed)


def _gives_orders(question: Question) -> bool:
    return isinstance(question, Choice | Deployment) and not question.unit
