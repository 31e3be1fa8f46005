"""Searching one number for the value that gives an even game."""

from collections.abc import Callable, Iterator
from typing import Any

from game.engine.sides import Side
from game.formats.overrides import Settings
from game.lab.batch import Seats
from game.lab.study import Study, Variant
from game.lab.totals import Totals, Verdict
from game.lab.variants import ValueRange


class BalanceSearch:
    """A bisection: it plays both ends, then halves the range in which the lead changes hands.

    Of several values, the one that looks most even is partly lucky. So that one is played again
    on fresh seeds, and the verdict rests on those games alone.
    """

    def __init__(
        self,
        within: ValueRange,
        variant_with: Callable[[Settings], Variant],
        seats: Seats,
        seeds: range,
        timeout: float,
        until_sure: bool = False,
    ) -> None:
        self.key, self._values = within
        self._variant_with = variant_with
        self._seats, self._seeds, self._timeout = seats, seeds, timeout
        self._until_sure = until_sure
        self.trials: dict[float, Study] = {}
        self.check: Study | None = None
        for value in (*self._values[:2], self._values[-1]):  # Refuse a bad value before any game.
            self._study(value, seeds)

    def studies(self) -> Iterator[Study]:
        """The caller plays each study before taking the next. One cut short ends the search."""
        for value in self._values_to_try():
            yield (study := self.trials.setdefault(value, self._study(value, self._seeds)))
            if not (study.is_complete and study.totals[0].finished):
                return
        if self.best is not None:
            fresh = range(self._seeds.stop, self._seeds.stop + len(self._seeds))
            self.check = self._study(self.best, fresh)
            yield self.check

    @property
    def sorted_trials(self) -> list[Study]:
        return [study for _, study in sorted(self.trials.items())]

    @property
    def best(self) -> float | None:
        """Of the values at which any game was decided, the one nearest to even."""
        decided = (value for value, study in self.trials.items() if study.totals[0].decided)
        return min(decided, key=lambda value: abs(self._lead(value)), default=None)

    @property
    def is_even(self) -> bool:
        """Whether the fresh games show it to be balanced."""
        return bool(self.checked and self.checked.verdict is Verdict.BALANCED)

    @property
    def checked(self) -> Totals | None:
        """The totals of the games on fresh seeds, once all have been played."""
        return self.check.totals[0] if self.check and self.check.is_complete else None

    @property
    def lead_changes_hands(self) -> bool:
        """Whether each side led, or neither did, at some value that was tried."""
        leads = [self._lead(value) for value in self.trials]
        return min(leads) <= 0 <= max(leads)

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "value": self.best,
            "even": self.is_even,
            "games_needed": self.checked and self.checked.games_needed,
            "complete": self.checked is not None,
            "variants": [study.as_json()[0] for study in self.sorted_trials],
            "check": self.check.as_json()[0] if self.check else None,
        }

    def _lead(self, value: float) -> float:
        """Red's lead at a value that was tried, as a share of the decided games: from -½ to ½."""
        totals = self.trials[value].totals[0]
        return totals.decided_for(Side.RED).rate - 0.5 if totals.decided else 0.0

    def _values_to_try(self) -> Iterator[float]:
        values, low, high = self._values, 0, len(self._values) - 1
        yield values[low]
        yield values[high]
        while high - low > 1:
            # It is tried even if one side leads at both ends: more of a thing is not always better.
            middle = (low + high) // 2
            yield values[middle]
            at_low, at_middle, at_high = (self._lead(values[i]) for i in (low, middle, high))
            if at_low * at_middle <= 0:
                high = middle
            elif at_middle * at_high <= 0:
                low = middle
            else:
                return

    def _study(self, value: float, seeds: range) -> Study:
        variant = self._variant_with({self.key: value})
        return Study([variant], self._seats, seeds, False, self._timeout, self._until_sure)
