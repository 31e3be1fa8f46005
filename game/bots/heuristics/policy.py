"""The parts of the veteran's policy that are the same in every ground game."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from math import dist

from game.bots.candidate import Candidate, ranked
from game.bots.fog.guesses import named
from game.bots.heuristics.progress import turn_worth
from game.bots.heuristics.roles import is_artillery
from game.bots.missions.assignments import assignments
from game.bots.missions.duties import duty_of, threats
from game.bots.missions.duty import Role
from game.bots.missions.pace import turns_left
from game.bots.missions.stakes import is_decided_by_goals
from game.engine.answers import Pick
from game.engine.questions import Choice
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.rules.leaving import LEAVE, STAY
from game.rules.missions.tasks import TASK, actions_left, is_in_reach

_THREAT = 1.5  # How many times over a shot counts, at an enemy that threatens a mission.
WELL_PLACED = "it is well placed already"


def leave_or_stay(state: State, unit: Unit) -> list[Candidate]:
    """For a unit at an edge by which it may leave."""
    duty = duty_of(state, unit)
    if duty and duty.role is Role.RUN:
        return [Candidate(LEAVE, 1, "leaving scores"), Candidate(STAY, 0, "it fights on")]
    return [Candidate(STAY, 1, "it is still needed here"), Candidate(LEAVE, 0, "leaving scores")]


def work(state: State, unit: Unit) -> list[Candidate]:
    """The action that a unit should spend on its task now, if it should (M4)."""
    duty = assignments(state, unit.side).get(unit.id)
    if not (duty and (wanted := duty.task) and is_in_reach(state, unit, wanted.task)):
        return []
    left, name = actions_left(state, wanted.task, unit.side), wanted.task.name
    is_placed = any(duty.target.is_met(state.table, each) for each in unit.circles)
    if left == 1 and not (wanted.may_finish and (is_placed or turns_left(state) <= 1)):
        return []
    reason = "it finishes the task" if left == 1 else "it works on the task"
    worth = turn_worth(state, unit, duty._replace(urgency=1))
    return [Candidate(Pick(TASK, unit.id, task=name), worth, reason + wanted.purpose)]


def mission_priority(state: State, side: Side, target: Unit) -> tuple[float, str]:
    """How many times over a side's shot at a target counts, and what a reason should add."""
    if ward := threats(state, side).get(target.id):
        return _THREAT, f"; {target.name} threatens {ward.name}"
    if is_decided_by_goals(state) and (duty := assignments(state, target.side).get(target.id)):
        return 1, f", before it gets to {duty.name}" * (duty.role in (Role.RUN, Role.WAIT))
    return 1, ""


def has_a_shot(state: State, unit: Unit, target: str = "") -> str:
    at = f" at {named(state, state.unit(target))}" if target else ""
    if is_artillery(unit):
        return f"it can fire{at} with a friend's sight"
    return f"it has a clear shot{at}"


def action(unit: Unit, name: str, worth: float, reason: str) -> Candidate:
    return Candidate(Pick(str(name), unit.id), worth, reason)


def is_legal(choice: Choice, candidate: Candidate) -> bool:
    return isinstance(candidate.answer, Pick) and not choice.refusal(candidate.answer)


def best_legal(choice: Choice, candidates: Iterable[Candidate], most: int) -> list[Candidate]:
    """Legality may need routes or exact sight, so it is asked only of the best few."""
    return list(islice(filter(partial(is_legal, choice), ranked(candidates)), most))


def nearest_enemy_distance(state: State, unit: Unit) -> float:
    return min((dist(unit.centre, e.centre) for e in state.on_table(unit.side.other)), default=0)
