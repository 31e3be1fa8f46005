"""The log as far as the table has shown it. It grows by each event, and is seldom made afresh."""

from game.engine.events import Aside, Event
from game.engine.frames import Happening
from game.engine.history import History
from game.reports.action_log import ActionLog, Reason, log_items
from game.rules.narration import Narrator

AWAY = Aside("While you were away")


class ShownLog:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self.log = ActionLog(narrator)
        self.events: list[Event] = []
        """A new list whenever it changes."""
        self._source: tuple[History, int | None] | None = None
        self._items: list[Happening | Reason] = []
        self._ends: list[int] = []
        """For each number of events, from none, how many items there are up to the last."""
        self._taken = 0

    def follow(self, history: History, untold: int, away: int | None = None) -> None:
        """`away` is how many events came before those that the viewer did not see happen."""
        if not (self._source and self._source[0] is history and self._source[1] == away):
            self._source = history, away
            self._list(history, away)
        ends = self._ends
        wanted = ends[max(len(ends) - 1 - untold, 0)] if untold else len(self._items)
        if wanted < self._taken:
            self._restart()
        if new := self._items[self._taken : wanted]:
            for item in new:
                if isinstance(item, Happening) and item.event is AWAY:
                    self.log.divide(*item)
                else:
                    self.log.add(item)
            told = (each.event for each in new if isinstance(each, Happening))
            self.events = [*self.events, *(each for each in told if each is not AWAY)]
            self._taken = wanted

    def _list(self, history: History, away: int | None) -> None:
        items: list[Happening | Reason] = []
        self._ends = [0]
        for item in log_items(history):
            if isinstance(item, Happening):
                items += [Happening(AWAY, item.state)] * (len(self._ends) - 1 == away)
                self._ends.append(len(items) + 1)
            items.append(item)
        if items[: self._taken] != self._items[: self._taken]:
            self._restart()
        self._items = items

    def _restart(self) -> None:
        self.log, self.events, self._taken = ActionLog(self._narrator), [], 0
