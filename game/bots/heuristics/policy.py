"""The parts of the veteran's policy that are the same in every ground game."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from math import dist

from game.bots.candidate import Candidate, ranked
from game.bots.heuristics.roles import is_artillery
from game.engine.answers import Pick
from game.engine.questions import Choice
from game.engine.state import State
from game.engine.units import Unit
from game.rules.leaving import LEAVE, STAY

LEAVE_OR_STAY = (Candidate(LEAVE, 1, "leaving scores"), Candidate(STAY, 0, "it fights on"))
WELL_PLACED = "it is well placed already"


def has_a_shot(unit: Unit) -> str:
    return "it has a target, and need not see it" if is_artillery(unit) else "it has a clear shot"


def action(unit: Unit, name: str, worth: float, reason: str) -> Candidate:
    return Candidate(Pick(str(name), unit.id), worth, reason)


def is_legal(choice: Choice, candidate: Candidate) -> bool:
    return isinstance(candidate.answer, Pick) and not choice.refusal(candidate.answer)


def best_legal(choice: Choice, candidates: Iterable[Candidate], most: int) -> list[Candidate]:
    """Legality may need routes or exact sight, so it is asked only of the best few."""
    return list(islice(filter(partial(is_legal, choice), ranked(candidates)), most))


def nearest_enemy_distance(state: State, unit: Unit) -> float:
    return min((dist(unit.centre, e.centre) for e in state.on_table(unit.side.other)), default=0)
