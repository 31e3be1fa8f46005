"""Searching one number for the value that gives an even game."""

from collections.abc import Callable, Iterator
from typing import Any

from game.engine.sides import Side
from game.formats.overrides import Settings
from game.lab.batch import Seats
from game.lab.ranges import Range
from game.lab.study import Study, Variant
from game.lab.totals import Tally, Verdict
from game.lab.variants import spelled
from game.reports import findings
from game.reports.findings import Finding, span
from game.reports.tables import Row, Table, rate


def _lead(tally: Tally) -> float:
    """Red's, as a share of the decided games: from -½ to ½."""
    return tally.decided_for(Side.RED).rate - 0.5 if tally.decided else 0.0


class Search:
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
        return bool(self._checked and self._checked.verdict is Verdict.BALANCED)

    @property
    def games_needed(self) -> int | None:
        """For a check that would show it, if it is even."""
        return self._checked.games_needed if self._checked else None

    @property
    def _checked(self) -> Tally | None:
        return self.check.tallies[0] if self.check and self.is_complete else None

    def finding(self) -> Finding:
        if self.best is None:
            return Finding("No verdict", "No game was won by either side.")
        setting = spelled({self.key: self.best})
        if not (checked := self._checked):
            return Finding("The search did not finish", f"So far, {setting} is nearest to even.")
        fresh = f"On fresh seeds: {findings.balance(checked).detail}"
        if self.is_even:
            return Finding(f"An even game: --set {setting}", fresh)
        leads = [_lead(study.tallies[0]) for study in self.trials.values()]
        is_inside = min(leads) <= 0 <= max(leads)
        if checked.verdict is Verdict.UNKNOWN:
            beyond = " One side led at every value tried, so a wider range may do better."
            headline = f"Nearest, but not shown to be even: --set {setting}"
            return Finding(headline, fresh + beyond * (not is_inside))
        advice = "Try a smaller step" if is_inside else "Try a wider range"
        more = f" If the edge is slight, {self.games_needed} games or more may show it balanced."
        return Finding(
            "No even game was found",
            f"The nearest is {setting}. {fresh} {advice}, or another number."
            + more * bool(self.games_needed),
        )

    def table(self) -> Table:
        studies = [(study, "") for _, study in sorted(self.trials.items())]
        rows = []
        for study, remark in studies + ([(self.check, ", fresh seeds")] if self.check else []):
            tally = study.tallies[0]
            share = tally.decided_for(Side.RED)
            wins = (str(tally.wins[side]) for side in (*Side, None))
            rows.append(Row((study.variants[0].label + remark, *wins, rate(share), span(share))))
        headings = ("", "Red wins", "Blue wins", "Draws", "Red's share", "95% interval")
        return Table("Values tried", headings, rows, "The share is of the decided games.")

    def as_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "value": self.best,
            "even": self.is_even,
            "games_needed": self.games_needed,
            "complete": self.is_complete,
            "variants": [study.as_json()[0] for _, study in sorted(self.trials.items())],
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
