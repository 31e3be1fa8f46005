"""Both players' queued orders in a match, and which of its decisions each gesture gave."""

from collections.abc import Callable, Sequence

from game.engine.answers import Answer
from game.engine.questions import Pause, Roll
from game.engine.sides import Side
from game.match.match import Match
from game.match.orders.order import QueuedOrder
from game.match.orders.queue import OrderQueue
from game.rules.plotting import Plot


class Gestures:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._queues: dict[Side, OrderQueue] = {}
        self._spans: list[range] = []
        """Each gesture's decisions, counted from the start of the game."""
        self._latest: dict[Side, int] = {}
        """Where each side's last gesture is among those."""

    def begin(self, side: Side, orders: Sequence[QueuedOrder]) -> None:
        """They take the place of any that the side has waiting."""
        self.forget_undone()
        self._queues[side] = OrderQueue(self._match.observe(side), orders)
        self._latest[side] = len(self._spans)
        self._spans.append(range(self._decisions, self._decisions))

    def queue_of(self, side: Side | None) -> OrderQueue | None:
        return self._queues.get(side) if side else None

    def follow(self) -> None:
        """Drop whatever has been upset by all that has happened."""
        for side, queue in self._queues.items():
            if side not in self._match.humans:
                queue.stop()
            elif queue:
                queue.follow(self._match.observe(side))

    def play(self, give: Callable[[Answer], object], may_begin: bool = True) -> bool:
        """`give` the answer that is queued for the game's question. Returns whether there was one.

        Without `may_begin`, only an order that is under way goes on.
        """
        self.follow()
        position, asked = self._match.game.position, self._match.game.question
        if not asked or isinstance(asked, Roll | Pause) or not (own := self.queue_of(asked.side)):
            return False
        if not (answer := own.take_answer(self._match.observe(asked.side), may_begin)):
            return False
        index, number = self._latest[asked.side], self._decisions
        give(answer)
        if self._match.game.position is position:  # A tutorial has refused it.
            own.stop()
            return False
        self._spans[index] = range(self._spans[index].start, number + 1)
        return True

    def take_notice(self, side: Side | None) -> str:
        if (queue := self.queue_of(side)) is None:
            return ""
        notice, queue.notice = queue.notice, ""
        return notice

    def take_draft(self, side: Side) -> Plot | None:
        if (queue := self.queue_of(side)) is None:
            return None
        draft, queue.draft = queue.draft, None
        return draft

    def stop(self) -> None:
        self._queues.clear()

    def forget_undone(self) -> None:
        """Play goes on from here, so whatever could have been redone is gone."""
        now = self._decisions if self._spans else 0
        self._spans = [range(min(each.start, now), min(each.stop, now)) for each in self._spans]

    @property
    def is_half_done(self) -> bool:
        """Whether undo or redo has left the game between two answers of one gesture."""
        now = self._decisions
        return any(each.start < now < each.stop for each in self._spans)

    @property
    def _decisions(self) -> int:
        return sum(each.is_decision for each in self._match.game.history)
