"""A batch's running totals and its verdict. Their size does not grow with the number of games."""

from collections import Counter, defaultdict
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from math import ceil

import numpy as np

from game.engine.sides import BySide, Side
from game.lab.batch import Seats
from game.lab.discoveries import DiscoveryTotals
from game.lab.heat import HeatGrid
from game.lab.missions.totals import MissionTotals
from game.lab.missions.warnings import Doubt, warnings
from game.lab.outcome import Outcome, Scores, no_counts
from game.lab.statistics import ALPHA, Proportion, mean, sample_size
from game.lab.tactics import tactics_in
from game.scenarios.loading import Scenario

BALANCE_MARGIN = 0.1
"""A scenario is balanced if each side wins within this of half the decided games."""


class Verdict(StrEnum):
    BALANCED = auto()
    UNEVEN = auto()
    """One side has the edge, though it may be a small one."""
    LOPSIDED = auto()
    UNKNOWN = auto()

    @property
    def is_settled(self) -> bool:
        """An edge is not: more games may show it to be slight enough, or to be lopsided."""
        return self in (Verdict.BALANCED, Verdict.LOPSIDED)

    @classmethod
    def on(cls, wins: Proportion) -> "Verdict":
        low, high = wins.interval
        if low > 0.5 + BALANCE_MARGIN or high < 0.5 - BALANCE_MARGIN:
            return cls.LOPSIDED
        if low >= 0.5 - BALANCE_MARGIN and high <= 0.5 + BALANCE_MARGIN:
            return cls.BALANCED
        return cls.UNKNOWN if low <= 0.5 <= high else cls.UNEVEN


class Totals:
    """Games that failed count in no mean. Intervals hold however those games would have ended."""

    def __init__(self, scenario: Scenario, seats: Seats, variants: int = 1) -> None:
        self.scenario, self.seats = scenario, seats
        self.variants = variants
        """How many variants of the study get a verdict, this one included."""
        self.is_sequential = False
        """Whether the games may stop because of their results, which widens every interval."""
        self.reaction_names = list(scenario.ruleset.reactions(scenario.state))
        self.tactic_names = tactics_in(scenario.state)
        self.errors: list[Outcome] = []
        self.wins = Counter[Side | None]()
        self.player_wins = Counter[Side]()
        """For the bots given as `--red` and `--blue`, whichever side each played."""
        self.went_first = Counter[Side]()
        self.first_player_wins = 0
        self.lengths = Counter[int]()
        self.decisions = 0
        self.reactions, self.units = no_counts(), no_counts()
        self.games_with = Counter[str]()
        self.tactics, self.games_with_tactic = Counter[str](), Counter[str]()
        self.discoveries = DiscoveryTotals(scenario.state)
        self.mission = MissionTotals(scenario.state, seats.rules(scenario.playbook))
        self._warnings: list[Doubt] | None = None
        self.tracks = BySide(*(HeatGrid(scenario.state.board.size) for _ in Side))
        self.deaths = HeatGrid(scenario.state.board.size)
        self.interruptions = HeatGrid(scenario.state.board.size)
        self._at_turn = defaultdict[int, np.ndarray](partial(np.zeros, (2, 2)))
        self._ended_at = self._at_turn.copy()
        """Sums of `Scores`: after each turn, and of the games that ended on each turn."""

    def add(self, outcome: Outcome) -> None:
        if outcome.error:
            self.errors.append(replace(outcome, save=b""))
            return
        self.wins[outcome.winner] += 1
        self.went_first[outcome.first] += 1
        if outcome.winner:
            self.player_wins[self.seats.seat(outcome.winner, outcome.seed)] += 1
            self.first_player_wins += outcome.winner is outcome.first
        self.lengths[outcome.turns] += 1
        self.decisions += outcome.decisions
        for name, figures in outcome.reactions.items():
            self.reactions[name].update(figures)
            self.games_with[name] += figures["attempts"] > 0
        for unit, figures in outcome.units.items():
            self.units[unit].update(figures)
        self.games_with["paused_moves"] += bool(outcome.interruptions)
        self.tactics.update(outcome.tactics)
        self.games_with_tactic.update(outcome.tactics.keys())
        self.discoveries.add(outcome.discoveries)
        if outcome.mission:
            self.mission.add(outcome.mission)
            self._warnings = None
        for side in Side:
            self.tracks[side].add(outcome.tracks[side])
        self.deaths.add(outcome.deaths)
        self.interruptions.add(outcome.interruptions)
        for turn, scores in outcome.scores_by_turn.items():
            values = [[pair[side] for side in Side] for pair in scores]
            self._at_turn[turn] += values
            if turn == outcome.turns:
                self._ended_at[turn] += values

    @property
    def finished(self) -> int:
        return self.wins.total()

    @property
    def games(self) -> int:
        return self.finished + len(self.errors)

    @property
    def decided(self) -> int:
        return self.finished - self.wins[None]

    def share(self, games: int) -> Proportion:
        return Proportion(games, self.finished, len(self.errors), ALPHA, self.is_sequential)

    def won_by(self, side: Side | None) -> Proportion:
        return self.share(self.wins[side])

    def won_by_player(self, seat: Side) -> Proportion:
        return self.share(self.player_wins[seat])

    def decided_for(self, side: Side) -> Proportion:
        return self.of_decided(self.wins[side])

    def of_decided(self, wins: int) -> Proportion:
        """Wins among the decided games, with Bonferroni's correction for the variants."""
        alpha = ALPHA / self.variants
        return Proportion(wins, self.decided, len(self.errors), alpha, self.is_sequential)

    @property
    def first_player(self) -> Proportion:
        return self.of_decided(self.first_player_wins)

    @property
    def leader(self) -> Side:
        return max(Side, key=self.wins.__getitem__)

    @property
    def verdict(self) -> Verdict:
        return Verdict.on(self.decided_for(Side.RED))

    @property
    def warnings(self) -> list[Doubt]:
        """What makes the verdict doubtful (M9)."""
        if self._warnings is None:
            last_turn, is_battle = max(self.lengths, default=0), self.scenario.kind == "battle"
            self._warnings = warnings(self.mission, last_turn, is_battle)
        return self._warnings

    @property
    def games_needed(self) -> int | None:
        """How many games should show an even scenario to be balanced. None if that is settled."""
        if not self.decided or self.verdict.is_settled:
            return None
        enough = sample_size(BALANCE_MARGIN, ALPHA / self.variants) * self.finished / self.decided
        return 100 * ceil(max(enough, 2 * self.finished) / 100)

    def per_game(self, total: float) -> float:
        return mean(total, self.finished)

    @property
    def mean_turns(self) -> float:
        return self.per_game(sum(turns * games for turns, games in self.lengths.items()))

    def scores_by_turn(self) -> dict[int, Scores]:
        """The means after each turn. A game that has ended keeps its final scores."""
        found = {}
        for turn in sorted(self._at_turn):
            ended = (sums for last, sums in sorted(self._ended_at.items()) if last < turn)
            means = sum(ended, self._at_turn[turn]) / self.finished
            found[turn] = Scores(*(BySide(*pair) for pair in means.tolist()))
        return found
