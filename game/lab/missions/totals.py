"""What became of the mission in a batch of games."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from game.bots.doctrine.schema import Rule
from game.bots.followed_rules import RuleRef
from game.engine.state import Decider, Ending, State
from game.engine.units import Unit
from game.lab.discoveries import GamesByTurn
from game.lab.missions.idle_effects import Script
from game.lab.missions.record import Attempt, MissionRecord, open_goals

BOTS_ENDINGS = (Ending.TURN_LIMIT, Ending.WIPE_OUT, Ending.GOAL, Ending.EVENT)
"""No bot concedes."""


@dataclass
class Attempts:
    """At a goal or a task."""

    met: int = 0
    """The games in which it was."""
    most_progress: int = 0
    least_gap: float = inf

    def add(self, attempt: Attempt) -> None:
        self.met += attempt.is_met
        self.most_progress = max(self.most_progress, attempt.progress)
        self.least_gap = min(self.least_gap, attempt.gap)


@dataclass
class RuleUse:
    rule: Rule
    in_play: int = 0
    """The games in which a side had the rule: half of them, if the bots change sides."""
    games: int = 0
    times: int = 0


class MissionTotals:
    """Each counter is of games."""

    def __init__(self, start: State, rules: Mapping[RuleRef, Rule]) -> None:
        self.start = start
        self.games = 0
        self.endings = Counter[Ending | None]()
        self.deciders = Counter[Decider | None]()
        self.goals = [(each, Attempts()) for each in open_goals(start)]
        self.tasks = {each.name: Attempts() for each in start.mission.tasks}
        self.events = {each.name: GamesByTurn() for each in start.mission.events}
        self.gaps = dict.fromkeys(self.events, inf)
        """The least of the games'. It is 0 if a unit ever came near enough."""
        self.rules = {ref: RuleUse(rule) for ref, rule in rules.items()}
        self.rolled, self.looped = Counter[str](), Counter[str]()
        self.idle = Counter[Script]()
        self.arrived, self.acted = Counter[str](), Counter[str]()
        self.wounded, self.destroyed = Counter[str](), Counter[str]()

    def add(self, game: MissionRecord) -> None:
        self.games += 1
        self.endings[game.ending] += 1
        self.deciders[game.decider] += 1
        for (_, attempts), attempt in zip(self.goals, game.goals, strict=True):
            attempts.add(attempt)
        for name, attempt in game.tasks.items():
            self.tasks[name].add(attempt)
        for name, turn in game.events.items():
            self.events[name][turn] += 1
        self.gaps = {name: min(gap, game.gaps.get(name, 0)) for name, gap in self.gaps.items()}
        for rule, times in game.rules.items():
            use = self.rules[rule]
            use.in_play += 1
            use.games += times > 0
            use.times += times
        self.rolled.update(game.rolled)
        self.looped.update(game.looped)
        self.idle.update(game.idle)
        self.arrived.update(game.arrived)
        self.acted.update(game.acted)
        self.wounded.update(game.wounded)
        self.destroyed.update(game.destroyed)

    def is_always_destroyed(self, unit: Unit) -> bool:
        return self.destroyed[unit.id] == self.games
