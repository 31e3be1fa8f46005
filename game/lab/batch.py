"""A batch of bot games. Each has its own seed, so the result does not depend on the jobs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from game.bots import consult
from game.engine.controller import Game
from game.engine.events import Interrupted, Reacted
from game.engine.records import adapter
from game.engine.sides import BySide, Side
from game.files import saves
from game.files.players import load_bot
from game.files.scenarios import Scenario
from game.rules import ruleset_named

MOST_DECISIONS = 20_000
"""A game that asks for more is taken to be endless."""


class EndlessGameError(RuntimeError):
    pass


def play_out(game: Game, players: BySide[str]) -> None:
    """Let two bots finish a game."""
    game.roll()  # A game with typed dice may have been saved at a roll.
    for _ in range(MOST_DECISIONS):
        if game.question is None:
            return
        advice = consult(load_bot(players[game.question.side]), game)
        game.answer(advice.answer, advice.reason)
    raise EndlessGameError(f"the game did not end within {MOST_DECISIONS} decisions")


@dataclass(frozen=True)
class Outcome:
    seed: int
    winner: Side | None
    error: str
    decisions: int
    paused_moves: int
    reactions: Counter[str]


@dataclass(frozen=True)
class Batch:
    """Plain data, so that it can be sent to another process."""

    ruleset: str
    start: bytes
    players: BySide[str]
    keep: Path | None = None

    @classmethod
    def of(cls, scenario: Scenario, players: BySide[str], keep: Path | None = None) -> "Batch":
        for side in Side:
            load_bot(players[side])
        start = adapter(scenario.ruleset.state_type).dump_json(scenario.state)
        return cls(scenario.ruleset.name, start, players, keep)

    def play(self, seed: int) -> Outcome:
        ruleset = ruleset_named(self.ruleset)
        start, game, error = adapter(ruleset.state_type).validate_json(self.start), None, ""
        try:
            game = Game.begin(ruleset, start, seed)
            play_out(game, self.players)
        except Exception as failure:  # One game's crash is counted, and never stops the batch.
            error = f"{type(failure).__name__}: {failure}"
        if game is None:
            return Outcome(seed, None, error, 0, 0, Counter())
        if self.keep:
            name = f"{game.state.mission.name}-{seed}{saves.SUFFIX}"
            saves.save(saves.Match(game, self.players), self.keep / name)
        events = list(game.events())
        return Outcome(
            seed,
            game.state.result.winner if game.state.result else None,
            error,
            sum(entry.is_decision for entry in game.history),
            sum(isinstance(event, Interrupted) for event in events),
            Counter(event.reaction for event in events if isinstance(event, Reacted)),
        )

    def run(self, seeds: Iterable[int], jobs: int = 1) -> Iterator[Outcome]:
        """The outcomes, in the order of the seeds."""
        if jobs == 1:
            yield from map(self.play, seeds)
            return
        pool = ProcessPoolExecutor(jobs)
        try:
            yield from pool.map(self.play, seeds)
        finally:
            pool.shutdown(cancel_futures=True)


@dataclass
class Tally:
    scenario: Scenario
    games: int = 0
    wins: Counter[Side | None] = field(default_factory=Counter)
    errors: list[dict[str, Any]] = field(default_factory=list)
    decisions: int = 0
    paused_moves: int = 0
    reactions: Counter[str] = field(default_factory=Counter)
    games_with: Counter[str] = field(default_factory=Counter)
    """For `paused_moves` and each reaction, the games that had at least one."""

    @cached_property
    def reaction_names(self) -> list[str]:
        return list(self.scenario.ruleset.reactions(self.scenario.state))

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        if outcome.error:
            self.errors.append({"seed": outcome.seed, "error": outcome.error})
        else:
            self.wins[outcome.winner] += 1
        self.decisions += outcome.decisions
        self.paused_moves += outcome.paused_moves
        self.reactions += outcome.reactions
        self.games_with.update(outcome.reactions.keys())
        self.games_with["paused_moves"] += outcome.paused_moves > 0

    def as_json(self) -> dict[str, Any]:
        return {
            "scenario": self.scenario.name,
            "ruleset": self.scenario.ruleset.name,
            "games": self.games,
            "wins": {side.value: self.wins[side] for side in Side},
            "draws": self.wins[None],
            "errors": self.errors,
            "decisions": self.decisions,
            "paused_moves": self.paused_moves,
            "reactions": {name: self.reactions[name] for name in self.reaction_names},
            "games_with": {
                name: self.games_with[name] for name in ("paused_moves", *self.reaction_names)
            },
        }
