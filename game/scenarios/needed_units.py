"""The units that a battle's goals, tasks and events cannot do without."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.formats.text import capitalised
from game.rules.conditions.context import is_named, side_named
from game.rules.goals import units_of
from game.rules.missions.tasks import workers
from game.scenarios.mentions import mentions


class Need(NamedTuple):
    """At least so many of these units."""

    ids: frozenset[str]
    least: int
    reason: str

    def is_met_by(self, ids: Collection[str]) -> bool:
        return sum(each in ids for each in self.ids) >= self.least


def needs_of(state: State) -> Iterator[Need]:
    for side in Side:
        force = state.mission.forces[side]
        for goal in (each for each in (*force.goals, *force.secret_goals) if each.unit):
            kind = "a goal" if goal in force.goals else "a secret goal"
            owner = f"{side.label} has {kind} ({goal.aim}) that"
            yield _need(units_of(state, side, goal), goal.count, owner)
    for task in state.mission.tasks:
        if task.units and not any(side_named(state, each) for each in task.units):
            for side in Side:
                yield _need(workers(state, task, side), 1, f"The task {task.name}")
    for each in mentions(state):
        if not side_named(state, each.words):
            named = (unit for unit in state.units if is_named(state, unit, each.words))
            yield _need(named, each.least, capitalised(each.owner))


def _need(units: Iterable[Unit], least: int, owner: str) -> Need:
    ids = frozenset(each.id for each in units)
    return Need(ids, min(max(least, 1), len(ids)), f"{owner} needs this unit.")
