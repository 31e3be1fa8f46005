"""A study: one or more variants of a scenario, played on the same seeds and compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from threading import Event
from typing import Any, NamedTuple

from game.formats.overrides import Settings
from game.lab.batch import TIMEOUT, Batch, Seats
from game.lab.execution.scheduling import play_all
from game.lab.execution.workers import Workers
from game.lab.outcome import Outcome
from game.lab.rows import Row, RowMaker
from game.lab.statistics import ALPHA, Interval, PairedResults, holm
from game.lab.totals import Totals
from game.lab.totals_json import rounded, totals_json
from game.scenarios.loading import Scenario

GAMES = 100
MOST_GAMES_UNTIL_SURE = 1000
"""Enough to show an even scenario to be balanced, nearly every time."""

SeedOutcomes = Sequence[Outcome]
"""One seed's game in each variant."""


def seeds_from(first: int, games: int | None, until_sure: bool) -> range:
    return range(first, first + (games or (MOST_GAMES_UNTIL_SURE if until_sure else GAMES)))


@dataclass(frozen=True)
class Variant:
    scenario: Scenario
    label: str = ""
    """How it differs from the other variants."""
    settings: Settings = field(default_factory=dict)
    is_baseline: bool = False
    """Whether it is played only to have something to compare with."""


class Comparison(NamedTuple):
    """A variant against the study's first."""

    pairs: PairedResults
    p_value: float
    """Adjusted for the number of comparisons in the study."""

    @property
    def is_significant(self) -> bool:
        return self.p_value < ALPHA

    @property
    def interval(self) -> Interval:
        """It is widened to include 0 unless the difference is significant, so the two agree."""
        low, high = found = self.pairs.interval
        return found if self.is_significant else Interval(min(low, 0.0), max(high, 0.0))

    def as_json(self) -> dict[str, Any]:
        return {
            "pairs": self.pairs.count,
            "better": self.pairs.better,
            "worse": self.pairs.worse,
            "difference": rounded(self.pairs.difference),
            "interval": [rounded(end) for end in self.interval],
            "p_value": float(f"{self.p_value:.3g}"),
            "significant": self.is_significant,
        }


class Study:
    def __init__(
        self,
        variants: Sequence[Variant],
        seats: Seats,
        seeds: range,
        keeps_saves: bool = False,
        timeout: float = TIMEOUT,
        until_sure: bool = False,
        keeps_rows: bool = False,
    ) -> None:
        """With `until_sure`, it ends at the first seed after which every verdict is settled."""
        self.variants, self.seats, self.seeds = variants, seats, seeds
        self.until_sure = until_sure
        self.is_sure = False
        """Whether it has ended for that reason."""
        judged = sum(not each.is_baseline for each in variants)
        self.totals = [Totals(each.scenario, seats, judged) for each in variants]
        self.row_makers = [RowMaker(v.label, t) for v, t in zip(variants, self.totals, strict=True)]
        self._rows = [list[Row]() for _ in variants] if keeps_rows else []
        self._batches = [Batch(each.scenario, seats, keeps_saves, timeout) for each in variants]
        self._pairs = [PairedResults() for _ in variants[1:]]
        self.allow_for_stopping(until_sure)

    def allow_for_stopping(self, is_sequential: bool) -> None:
        """Choose between intervals for a fixed number of games, and those that always hold."""
        for totals in self.totals:
            totals.is_sequential = is_sequential
        for pairs in self._pairs:
            pairs.is_sequential = is_sequential
        self._look()

    def play(self, workers: Workers, stop: Event) -> Iterator[SeedOutcomes]:
        """Play the remaining seeds, for the caller to `add`. Each comes with all its variants.

        They come in order, so the seed at which a verdict is settled is the same on any workers.
        """
        games = ((batch, seed) for seed in self.seeds[self.played :] for batch in self._batches)
        played, size = play_all(games, workers, stop), len(self._batches)
        while not self.is_sure and len(outcomes := list(islice(played, size))) == size:
            yield outcomes

    def add(self, outcomes: SeedOutcomes) -> None:
        for totals, outcome in zip(self.totals, outcomes, strict=True):
            totals.add(outcome)
        for rows, maker, outcome in zip(self._rows, self.row_makers, outcomes, strict=False):
            rows.append(maker.row(outcome))
        first, *others = outcomes
        for pairs, other in zip(self._pairs, others, strict=True):
            pairs.add(first.red_result, other.red_result)
        self._look()

    def _look(self) -> None:
        """Bots that change sides must have played each side equally often."""
        may_stop = self.until_sure and not (self.seats.swap and self.played % 2)
        judged = zip(self.variants, self.totals, strict=True)
        self.is_sure = may_stop and all(v.is_baseline or t.verdict.is_settled for v, t in judged)

    @property
    def played(self) -> int:
        """The number of games of each variant."""
        return self.totals[0].games

    @property
    def is_complete(self) -> bool:
        return self.played == len(self.seeds) or self.is_sure

    @property
    def notes(self) -> list[str]:
        """Warnings about the battle. One that does not apply to every variant names its own."""
        found = []
        for variant in self.variants:
            for note in variant.scenario.notes:
                is_shared = all(note in v.scenario.notes or v.is_baseline for v in self.variants)
                found.append(note if is_shared else f"{variant.label}: {note}")
        return list(dict.fromkeys(found))

    def comparisons(self) -> list[Comparison]:
        """For each variant after the first."""
        p_values = holm([pairs.p_value for pairs in self._pairs])
        return list(map(Comparison, self._pairs, p_values))

    def as_json(self) -> list[dict[str, Any]]:
        """An object for each variant."""
        found = [
            totals_json(totals)
            | {"label": variant.label, "set": dict(variant.settings), "complete": self.is_complete}
            | {"notes": list(variant.scenario.notes)}
            for variant, totals in zip(self.variants, self.totals, strict=True)
        ]
        for each, totals in zip(found, self.totals, strict=True) if self.until_sure else ():
            each["until_sure"] = {"limit": len(self.seeds), "settled": totals.verdict.is_settled}
        for each, rows in zip(found, self._rows, strict=False):
            each["rows"] = rows
        for each, comparison in zip(found[1:], self.comparisons(), strict=True):
            each["comparison"] = comparison.as_json()
        return found
