"""The least exposed move to a place, within the allowance."""

from collections.abc import Callable, Sequence
from itertools import islice
from math import dist

from propcache.api import cached_property

from game.engine.answers import Move
from game.engine.ruleset import Threat
from game.engine.table_questions import Movement
from game.geometry.movement.exposure_lattice import ExposureLattice
from game.geometry.movement.formations import Formation
from game.geometry.plane import Path, Point, centroid, length

_PATHS_TRIED = 4
_NEAR_ENOUGH = 1.0  # Inches by which a detour may miss the shortest move's end.


class SafestRoutes:
    """A lattice search suggests paths, and the game's threats to the whole squad choose one."""

    def __init__(
        self, question: Movement, threats: Callable[[Sequence[Path]], Sequence[Threat]]
    ) -> None:
        self._question, self._threats = question, threats

    def to(self, goal: Point, formation: Formation, facing: float | None = None) -> Move:
        """It ends where the shortest move towards the goal would."""
        shortest = self._question.propose(goal, formation, facing=facing)
        if not self._threats(shortest.paths):
            return shortest
        end = _end(shortest)
        detours = [
            self._question.propose(end, shape, via, facing)
            for via in islice(self._lattice.safest(end), _PATHS_TRIED)
            for shape in dict.fromkeys((formation, Formation.BLOCK))
        ]
        arriving = [each for each in detours if dist(_end(each), end) <= _NEAR_ENOUGH]
        return min([shortest, *arriving], key=self.exposure)

    def exposure(self, move: Move) -> tuple[int, float]:
        """How many enemies could react, since each picks its point; then over how many inches."""
        threats = self._threats(move.paths)
        share = sum(end - start for threat in threats for start, end in threat.stretches)
        return len({each.unit for each in threats}), round(share * max(map(length, move.paths)), 1)

    @cached_property
    def _lattice(self) -> ExposureLattice:
        move = self._question.manoeuvre
        return ExposureLattice(
            move, lambda path: [each.stretches for each in self._threats([path] * len(move.bases))]
        )


def _end(move: Move) -> Point:
    return centroid([path[-1] for path in move.paths])
