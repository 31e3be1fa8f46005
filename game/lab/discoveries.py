"""When and how units were found, and when the fighting began (F3, F4). It counts from the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine import events
from game.engine.events import Reveal
from game.engine.frames import Happening
from game.engine.state import State
from game.lab.statistics import mean
from game.rules.exchanges import Exchange


class Revelation(NamedTuple):
    turn: int
    how: Reveal


@dataclass
class Discoveries:
    """Those of one game."""

    revealed: dict[str, Revelation] = field(default_factory=dict)
    """By the hidden unit's id."""
    sighted: dict[str, int] = field(default_factory=dict)
    """The turn on which the enemy first knew where each unit was."""
    first_attack: int | None = None
    """Its turn, if there was a fight."""

    @classmethod
    def of(cls, start: State, happenings: Iterable[Happening]) -> "Discoveries":
        found = cls()
        if start.rules.fog and start.turn:  # A saved game, in which some have been seen already.
            found.sighted = {u.id: start.turn for u in start.on_table() if start.is_known(u)}
        for event, state in happenings:
            if isinstance(event, events.Revealed):
                found.revealed.setdefault(event.unit, Revelation(state.turn, event.how))
            if isinstance(event, events.Sighted | events.Revealed):
                if state.is_known(state.unit(event.unit)):
                    found.sighted.setdefault(event.unit, state.turn)
            elif found.first_attack is None and _is_attack(event, state):
                found.first_attack = state.turn
        return found


def _is_attack(event: events.Event, state: State) -> bool:
    """Hand-to-hand fighting has no event but its dice."""
    if isinstance(event, events.Rolled):
        return bool(state.stack) and isinstance(state.stack[0], Exchange)
    return isinstance(event, events.Fired)


class GamesByTurn(Counter[int]):
    """In how many games something first happened on each turn."""

    @property
    def mean_turn(self) -> float | None:
        turns = sum(turn * games for turn, games in self.items())
        return mean(turns, self.total()) if self else None


class DiscoveryTotals:
    """Those of a batch."""

    def __init__(self, start: State) -> None:
        self.limits_sight = start.has_fog or bool(start.rules.sight_range)
        """Whether the sides could fail to find each other. If not, none of this is reported."""
        self.revealed = {unit.id: GamesByTurn() for unit in start.units if start.is_hidden(unit)}
        is_scripted = bool(start.mission.events or start.mission.tasks)
        self.possible_causes = [how for how in Reveal if is_scripted or how is not Reveal.EVENT]
        self.causes = defaultdict[str, Counter[Reveal]](Counter)
        self.sighted = {unit.id: GamesByTurn() for unit in start.units if start.rules.fog}
        self.fights = GamesByTurn()

    def add(self, game: Discoveries) -> None:
        for unit in self.revealed.keys() & game.revealed.keys():
            turn, how = game.revealed[unit]
            self.revealed[unit][turn] += 1
            self.causes[unit][how] += 1
        for unit in self.sighted.keys() & game.sighted.keys():
            self.sighted[unit][game.sighted[unit]] += 1
        if game.first_attack is not None:
            self.fights[game.first_attack] += 1
