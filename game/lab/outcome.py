"""What the lab keeps of one game, and the recorder that reads it from the game's events."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.followed_rules import RuleRef
from game.engine import events
from game.engine.controller import Game
from game.engine.frames import Frame, Happening
from game.engine.sides import BySide, Side
from game.engine.state import State
from game.engine.units import Whereabouts
from game.geometry.plane import Point
from game.lab.discoveries import Discoveries
from game.lab.missions.record import MissionRecord
from game.lab.tactics import tactic_of
from game.lab.tracks import tracks
from game.rules.victory import value_lost

Counts = defaultdict[str, Counter[str]]
"""For each reaction or unit, its figures by name."""
no_counts: Callable[[], Counts] = partial(defaultdict, Counter)


class Scores(NamedTuple):
    """The two figures that decide a game (G16)."""

    score: BySide[float]
    destroyed: BySide[float]
    """The enemy value that each side has destroyed."""

    @classmethod
    def of(cls, state: State) -> "Scores":
        return cls(state.score, BySide(*(value_lost(state, side.other) for side in Side)))


@dataclass
class Outcome:
    seed: int
    error: str = ""
    """Why the game did not finish. Such a game has no figures."""
    where: str = ""
    """The line of code that raised the error."""
    winner: Side | None = None
    reason: str = ""
    first: Side = Side.RED
    scores_by_turn: dict[int, Scores] = field(default_factory=dict)
    """At the end of each turn that was played."""
    decisions: int = 0
    reactions: Counts = field(default_factory=no_counts)
    units: Counts = field(default_factory=no_counts)
    tactics: Counter[str] = field(default_factory=Counter)
    discoveries: Discoveries = field(default_factory=Discoveries)
    mission: MissionRecord | None = None
    tracks: BySide[list[Point]] = field(default_factory=lambda: BySide([], []))
    deaths: list[Point] = field(default_factory=list)
    interruptions: list[Point] = field(default_factory=list)
    save: bytes = b""

    @property
    def turns(self) -> int:
        return max(self.scores_by_turn, default=0)

    @property
    def red_result(self) -> float | None:
        return None if self.error else {Side.RED: 1.0, None: 0.5, Side.BLUE: 0.0}[self.winner]


class _OpenReaction(NamedTuple):
    """A reaction whose effect is still being counted."""

    attempt: events.Reacted
    beneath: tuple[Frame, ...]
    """The stack under the action that it interrupted."""

    def is_open_in(self, state: State) -> bool:
        above = len(state.stack) - len(self.beneath)
        return above > 0 and state.stack[above:] == self.beneath


class Recorder:
    """Builds an outcome. A reaction's effect is what happens until the interrupted action ends."""

    def __init__(self, game: Game, seed: int, rules: Iterable[RuleRef] = ()) -> None:
        """`rules` are those of the doctrines that the bots play by."""
        self._game = game
        self._followed = {rule: set[tuple[str, int]]() for rule in rules}
        self._outcome = Outcome(seed)
        self._open: list[_OpenReaction] = []

    def note_choice(self, chosen: Candidate) -> None:
        """One order answers several questions, so a rule counts once for a unit in a turn."""
        for rule, unit in chosen.followed:
            if rule in self._followed:
                self._followed[rule].add((unit, self._game.state.turn))

    def record(self, happenings: Iterable[Happening]) -> None:
        for event, state in happenings:
            self._close_finished(state)
            self._count(event, state)
        self._close_finished(self._game.state)

    def finish(self) -> Outcome:
        outcome, state = self._outcome, self._game.state
        assert state.result
        outcome.winner, outcome.reason = state.result.winner, state.result.reason
        outcome.first = state.first
        outcome.scores_by_turn[state.turn] = Scores.of(state)
        outcome.decisions = sum(entry.is_decision for entry in self._game.history)
        happenings = [each for entry in self._game.history for each in entry.happenings]
        outcome.discoveries = Discoveries.of(self._game.start, happenings)
        rules = {rule: len(times) for rule, times in self._followed.items()}
        outcome.mission = MissionRecord.of(self._game.start, happenings, state, rules)
        outcome.tracks = tracks((event for event, _ in happenings), state.board.size)
        for unit in state.units:
            figures, has_left = outcome.units[unit.id], unit.whereabouts is Whereabouts.LEFT
            has_arrived = unit.whereabouts is not Whereabouts.WAITING
            figures.update(arrived=has_arrived, survival=has_arrived and bool(unit.models))
            figures.update(left=has_left, models_left=len(unit.models))
        return outcome

    def _close_finished(self, state: State) -> None:
        self._open = [each for each in self._open if each.is_open_in(state)]

    def _count(self, event: events.Event, state: State) -> None:
        outcome = self._outcome
        if tactic := tactic_of(event):
            outcome.tactics[tactic] += 1
        match event:
            case events.TurnBegan() if event.turn > 1:
                outcome.scores_by_turn[event.turn - 1] = Scores.of(state)
            case events.Offered():
                for name in event.reactions:
                    outcome.reactions[name]["offers"] += 1
            case events.Reacted():
                outcome.reactions[event.reaction].update(attempts=1, successes=1)
                self._open.append(_OpenReaction(event, state.stack[1:]))
            case events.ReactionFailed():
                self._credit("successes", -1, unit=event.unit)
            case events.Lapsed():
                self._credit("foiled", 1, target=event.unit)
            case events.Interrupted():
                outcome.interruptions.append(event.at)
            case events.Casualties():
                outcome.deaths += event.fallen
                self._credit("wounds_taken", event.wounds, unit=event.unit)
                if event.target and state.unit(event.target).side is not event.side:
                    attacker = outcome.units[event.target]
                    attacker.update(kills=len(event.fallen), wounds_dealt=event.wounds)
                    self._credit("wounds_dealt", event.wounds, unit=event.target)

    def _credit(self, figure: str, amount: int, unit: str = "", target: str = "") -> None:
        """Add to the latest open reaction by this unit, or against this target."""
        for attempt, _ in reversed(self._open):
            if attempt.unit == unit or (target and attempt.target == target):
                self._outcome.reactions[attempt.reaction][figure] += amount
                return
