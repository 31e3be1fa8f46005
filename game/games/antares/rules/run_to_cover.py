"""Where Run to Cover may end: out of sight, in cover or at longer range (AN13)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, product
from math import dist

import shapely

from game.engine.answers import Answer, Move
from game.engine.errors import IllegalAnswerError
from game.engine.table_questions import Movement
from game.games.antares.rules.state import Battle, Squad
from game.geometry.movement.formations import Formation
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import SLACK, Base, Point, offset, shifted
from game.geometry.shapes import made_valid
from game.rules.measuring import distance_between, sees
from game.rules.moving import manoeuvre
from game.rules.placing import after, centred_on
from game.rules.shooting import LineOfFire

_RINGS = 6  # Of places round the unit, tried when its goal is no shelter.
_MOST_PLANNED = 4
_DRAWN_STEP = 0.7  # Inches between the places that are tried for the picture of its reach.


def shelter(state: Battle, unit: Squad, moved: Squad, enemy: Squad) -> str:
    """What a unit gains against an enemy by a move, in words. Empty if it gains nothing."""
    line = LineOfFire(state, enemy, moved)
    if not (sees(state, enemy, moved) or line.shots):  # Indirect fire needs only a friend's sight.
        return "out of sight"
    if line.shots and line.has_cover:
        return "in cover"
    return "at longer range" if _is_further(unit, moved, enemy) else ""


def is_shelter(state: Battle, unit: Squad, enemy: Squad, at: Point) -> bool:
    """Whether the unit could end with its middle at a point, in the shape that it has now."""
    moved = centred_on(unit, at)
    return _is_further(unit, moved, enemy) or bool(shelter(state, unit, moved, enemy))


def _is_further(unit: Squad, moved: Squad, enemy: Squad) -> bool:
    return distance_between(moved, enemy) > distance_between(unit, enemy) + SLACK


@dataclass(frozen=True)
class RunToCover(Movement):
    """A unit may always stay where it is, so there is an answer even with nowhere to go."""

    state: Battle
    runner: Squad
    enemy: Squad

    @classmethod
    def of(cls, state: Battle, unit: Squad, enemy: Squad) -> "RunToCover":
        run = manoeuvre(state, unit, state.run(unit, is_reaction=True))
        prompt = f'Run {unit.name} up to {run.allowance:g}": out of sight, to cover or further off'
        return cls(unit.side, prompt, "AN13", run, state, unit, enemy, unit=unit.id)

    def check(self, answer: Answer) -> None:
        super().check(answer)
        if not self._allows(self.expect(answer, Move)):
            name = self.enemy.name
            reason = f"the run must end out of {name}'s sight, in cover or at longer range"
            raise IllegalAnswerError(reason, self.rule)

    def sketch(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        return super().propose(goal, formation, via, facing)

    def propose(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        """If that run would find no shelter, one to the shelter that is nearest to the goal."""
        if self._allows(straight := self.sketch(goal, formation, via, facing)):
            return straight
        start, far = self.runner.centre, self.manoeuvre.furthest
        places = spiral(start, far, far / _RINGS or 1)
        nearer = (at for at in places if dist(at, goal) < dist(start, goal))
        shelters = filter(self._is_shelter, sorted(nearer, key=lambda at: dist(at, goal)))
        moves = (
            self.sketch(at, formation, facing=facing) for at in islice(shelters, _MOST_PLANNED)
        )
        return next(filter(self._allows, moves), self.stay())

    def reach(self, base: Base) -> shapely.Geometry:
        """Longer range is drawn exactly. Nearer shelter is found by trying places on a grid."""
        ground, unit = super().reach(base), self.runner
        now, pairs = (
            distance_between(unit, self.enemy),
            [*product(self.enemy.circles, unit.circles)],
        )
        centres = [shifted(enemy.centre, offset(own.centre, unit.centre)) for enemy, own in pairs]
        apart = [now + enemy.radius + own.radius for enemy, own in pairs]
        no_further = shapely.union_all(shapely.buffer(shapely.points(centres), apart, quad_segs=32))
        left, top, right, bottom = (round(each / _DRAWN_STEP) for each in shapely.bounds(ground))
        grid = shapely.MultiPoint(
            [
                (x * _DRAWN_STEP, y * _DRAWN_STEP)
                for x in range(left, right + 1)
                for y in range(top, bottom + 1)
            ]
        )
        places = shapely.get_coordinates(grid & ground).tolist()
        sheltered = shapely.MultiPoint([(x, y) for x, y in places if self._is_shelter((x, y))])
        patches = made_valid(sheltered.buffer(1.5 * _DRAWN_STEP).buffer(-_DRAWN_STEP))
        return shapely.difference(ground, no_further - patches)

    def _is_shelter(self, at: Point) -> bool:
        has_room = self.manoeuvre.is_free(Base(at, self.runner.radius))
        return has_room and is_shelter(self.state, self.runner, self.enemy, at)

    def _allows(self, move: Move) -> bool:
        if [path[-1] for path in move.paths] == [path[-1] for path in self.stay().paths]:
            return True
        return bool(shelter(self.state, self.runner, after(self.runner, move), self.enemy))
