"""Searching one number for the value that gives an even game."""

from collections.abc import Callable, Iterator
from typing import Any

from game.engine.sides import Side
from game.formats.overrides import Settings
from game.lab.batch import Seats
from game.lab.ranges import Range
from game.lab.study import Study, Variant
from game.lab.totals import Tally, Verdict


def _lead(tally: Tally) -> float:
    """Red's, as a share of the decided games: from -½ to ½."""
    return tally.decided_for(Side.RED).rate - 0.5 if tally.decided else 0.0


class BalanceSearch:
    """It plays both ends, and then halves the range in which the lead changes hands.

    Of several values, the one that looks most even is partly lucky. So that one is played again
    on fresh seeds, and the verdict rests on those games alone.
    """

    def __init__(
        self,
        within: Range,
        variant_with: Callable[[Settings], Variant],
        seats: Seats,
        seeds: range,
        timeout: float,
    ) -> None:
        self.key, self._values = within
        self._variant_with = variant_with
        self._seats, self._seeds, self._timeout = seats, seeds, timeout
        self.trials: dict[float, Study] = {}
        self.check: Study | None = None
        for value in (*self._values[:2], self._values[-1]):  # A bad one is refused before any game.
            self._study(value, seeds)

    def studies(self) -> Iterator[Study]:
        """Play each before taking the next. One that is cut short ends the search."""
        for value in self._values_to_try():
            yield (study := self.trials.setdefault(value, self._study(value, self._seeds)))
            if not (study.is_complete and study.tallies[0].finished):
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
        tallies = {value: study.tallies[0] for value, study in self.trials.items()}
        decided = (value for value, tally in tallies.items() if tally.decided)
        return min(decided, key=lambda value: abs(_lead(tallies[value])), default=None)

    @property
    def is_complete(self) -> bool:
        return bool(self.check and self.check.is_complete)

    @property
    def is_even(self) -> bool:
        """Whether the fresh games show it to be balanced."""
        return bool(self.checked and self.checked.verdict is Verdict.BALANCED)

    @property
    def games_needed(self) -> int | None:
        """For a check that would show it, if it is even."""
        return self.checked.games_needed if self.checked else None

    @property
    def checked(self) -> Tally | None:
        """The totals of the games on fresh seeds, once all have been played."""
        return self.check.tallies[0] if self.check and self.is_complete else None

    @property
    def lead_changes_hands(self) -> bool:
        """Whether each side led, or neither did, at some value that was tried."""
        leads = [_lead(study.tallies[0]) for study in self.trials.values()]
        return min(leads) <= 0 <= max(leads)

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "value": self.best,
            "even": self.is_even,
            "games_needed": self.games_needed,
            "complete": self.is_complete,
            "variants": [study.as_json()[0] for study in self.sorted_trials],
            "check": self.check.as_json()[0] if self.check else None,
        }

    def _values_to_try(self) -> Iterator[float]:
        values, low, high = self._values, 0, len(self._values) - 1

        def lead(index: int) -> float:
            return _lead(self.trials[values[index]].tallies[0])

        yield values[low]
        yield values[high]
        while high - low > 1:
            # It is tried even if one side leads at both ends: more of a thing is not always better.
            middle = (low + high) // 2
            yield values[middle]
            if lead(low) * lead(middle) <= 0:
                high = middle
            elif lead(middle) * lead(high) <= 0:
                low = middle
            else:
                return

    def _study(self, value: float, seeds: range) -> Study:
        variant = self._variant_with({self.key: value})
        return Study([variant], self._seats, seeds, timeout=self._timeout)
