"""A batch's running totals. They take no more room after many games than after a few."""

from collections import Counter, defaultdict
from enum import StrEnum, auto
from math import ceil
from typing import Any, NamedTuple

from game.engine.sides import BySide, Side
from game.lab.batch import Seats
from game.lab.heat import Heat
from game.lab.outcome import Outcome, Standing, no_counts
from game.lab.statistics import CHANCE, Share, games_for, mean
from game.scenarios.loading import Scenario

FAIR = 0.1
"""A scenario is balanced if each side wins within this of half the decided games."""
REACTION_FIGURES = ("offers", "attempts", "successes", "wounds_dealt", "wounds_taken", "foiled")


class Verdict(StrEnum):
    BALANCED = auto()
    UNEVEN = auto()
    """One side has the edge, though it may be a small one."""
    LOPSIDED = auto()
    UNKNOWN = auto()

    @classmethod
    def on(cls, wins: Share) -> "Verdict":
        low, high = wins.interval
        if low > 0.5 + FAIR or high < 0.5 - FAIR:
            return cls.LOPSIDED
        if low >= 0.5 - FAIR and high <= 0.5 + FAIR:
            return cls.BALANCED
        return cls.UNKNOWN if low <= 0.5 <= high else cls.UNEVEN


class Failure(NamedTuple):
    seed: int
    error: str
    where: str


class Tally:
    """A game that failed is in no figure, and a verdict holds however it would have ended."""

    def __init__(self, scenario: Scenario, seats: Seats, variants: int = 1) -> None:
        self.scenario, self.seats = scenario, seats
        self.variants = variants
        """How many get a verdict at once, this one included."""
        self.looks = 1
        """At how many points someone who sees the verdict may stop the games."""
        self.reaction_names = list(scenario.ruleset.reactions(scenario.state))
        self.errors: list[Failure] = []
        self.wins = Counter[Side | None]()
        self.player_wins = Counter[Side]()
        """By the side that each was named for, whichever it played."""
        self.went_first = Counter[Side]()
        self.first_player_wins = 0
        self.lengths = Counter[int]()
        self.decisions = 0
        self.reactions, self.units = no_counts(), no_counts()
        self.games_with = Counter[str]()
        self.deaths = Heat(scenario.state.board.size)
        self.interruptions = Heat(scenario.state.board.size)
        self._at_turn = defaultdict[int, list[float]](_no_standing)
        self._ended_at = defaultdict[int, list[float]](_no_standing)

    def add(self, outcome: Outcome) -> None:
        if outcome.error:
            self.errors.append(Failure(outcome.seed, outcome.error, outcome.where))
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
        self.deaths.add(outcome.deaths)
        self.interruptions.add(outcome.interruptions)
        for turn, standing in outcome.standings.items():
            _add_to(self._at_turn[turn], standing)
        _add_to(self._ended_at[outcome.turns], outcome.standings[outcome.turns])

    @property
    def finished(self) -> int:
        return self.wins.total()

    @property
    def games(self) -> int:
        return self.finished + len(self.errors)

    @property
    def decided(self) -> int:
        return self.finished - self.wins[None]

    def won_by(self, side: Side | None) -> Share:
        return Share(self.wins[side], self.finished, len(self.errors))

    def won_by_player(self, seat: Side) -> Share:
        return Share(self.player_wins[seat], self.finished, len(self.errors))

    def decided_for(self, side: Side) -> Share:
        return self.of_decided(self.wins[side])

    def of_decided(self, wins: int) -> Share:
        """What a verdict rests on. Each further chance of a lucky verdict widens its interval."""
        return Share(wins, self.decided, len(self.errors), CHANCE / (self.variants * self.looks))

    @property
    def first_player(self) -> Share:
        return self.of_decided(self.first_player_wins)

    @property
    def leader(self) -> Side:
        return max(Side, key=self.wins.__getitem__)

    @property
    def verdict(self) -> Verdict:
        return Verdict.on(self.decided_for(Side.RED))

    @property
    def games_needed(self) -> int | None:
        """A batch that should show it to be balanced, if it is even and that is still open."""
        if not self.decided or self.verdict in (Verdict.BALANCED, Verdict.LOPSIDED):
            return None
        enough = games_for(FAIR, CHANCE / self.variants) * self.finished / self.decided
        return 100 * ceil(max(enough, 2 * self.finished) / 100)

    def a_game(self, total: float) -> float:
        return mean(total, self.finished)

    @property
    def mean_turns(self) -> float:
        return self.a_game(sum(turns * games for turns, games in self.lengths.items()))

    def standings(self) -> dict[int, Standing]:
        """The mean after each turn. A game that has ended keeps its last standing."""
        found = {}
        for turn in sorted(self._at_turn):
            ended = (sums for last, sums in sorted(self._ended_at.items()) if last < turn)
            means = [
                self.a_game(sum(each)) for each in zip(self._at_turn[turn], *ended, strict=True)
            ]
            found[turn] = Standing(BySide(*means[:2]), BySide(*means[2:]))
        return found

    def as_json(self) -> dict[str, Any]:
        names, verdict = self.reaction_names, self.verdict
        has_edge = verdict in (Verdict.UNEVEN, Verdict.LOPSIDED)
        return {
            "scenario": self.scenario.name,
            "ruleset": self.scenario.ruleset.name,
            "games": self.games,
            "wins": {side.value: self.wins[side] for side in Side},
            "draws": self.wins[None],
            "errors": [{"seed": each.seed, "error": each.error} for each in self.errors],
            "decisions": self.decisions,
            "paused_moves": self.interruptions.total,
            "reactions": {name: self.reactions[name]["attempts"] for name in names},
            "games_with": {name: self.games_with[name] for name in ("paused_moves", *names)},
            "win_rates": {side.value: share_json(self.won_by(side)) for side in Side},
            "balance": {"verdict": verdict.value, "favours": self.leader if has_edge else None}
            | share_json(self.decided_for(Side.RED)),
            "bots": [self._player_json(seat) for seat in Side],
            "first_player": {"wins": self.first_player_wins} | share_json(self.first_player),
            "turns": {
                "mean": rounded(self.mean_turns),
                "games": {str(turns): games for turns, games in sorted(self.lengths.items())},
            },
            "score_by_turn": [
                {"turn": turn, **_by_side(each.score), "destroyed": _by_side(each.destroyed)}
                for turn, each in self.standings().items()
            ],
            "units": {unit.id: self._unit_json(unit.id) for unit in self.scenario.state.units},
            "reaction_stats": {
                name: {figure: self.reactions[name][figure] for figure in REACTION_FIGURES}
                for name in names
            },
        }

    def _player_json(self, seat: Side) -> dict[str, Any]:
        share = self.won_by_player(seat)
        return {"name": self.seats.players[seat].name, "wins": share.part} | share_json(share)

    def _unit_json(self, unit_id: str) -> dict[str, Any]:
        unit, figures = self.scenario.state.unit(unit_id), self.units[unit_id]
        return {
            "name": unit.name,
            "side": unit.side.value,
            "models": len(unit.models),
            "survival": rounded(self.a_game(figures["survived"])),
            "models_left": rounded(self.a_game(figures["models"])),
            "kills": rounded(self.a_game(figures["kills"])),
            "wounds_dealt": rounded(self.a_game(figures["wounds"])),
        }


def rounded(number: float) -> float:
    return round(number, 4) + 0.0  # Never -0.0.


def share_json(share: Share) -> dict[str, Any]:
    return {"rate": rounded(share.rate), "interval": [rounded(end) for end in share.interval]}


def _by_side(values: BySide[float]) -> dict[str, float]:
    return {side.value: rounded(values[side]) for side in Side}


def _no_standing() -> list[float]:
    return [0.0] * 4


def _add_to(sums: list[float], standing: Standing) -> None:
    for index, value in enumerate(pair[side] for pair in standing for side in Side):
        sums[index] += value
