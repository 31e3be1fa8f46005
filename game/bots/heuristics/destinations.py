"""How a ground unit weighs places to go: objectives, cover, and who sees it there.

Candidates are scored on centre lines, which is quick. The move that is chosen is exact.
"""

from cmath import rect
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from math import dist, tau
from typing import Any, Generic, NamedTuple, TypeVar

from game.bots.heuristics.goals import Errand, errands, has_arrived, middle_of, point_worth, way_to
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.board import Cover
from game.geometry.plane import Base, Path, Point, heading, length, part, point_at, shifted
from game.geometry.table import Table
from game.geometry.terrain import Terrain
from game.rules.objectives import units_near

U = TypeVar("U", bound=Unit)

Harm = Callable[[U, U, float, bool], float]
"""The value that one unit's fire takes from another, at a distance, in cover or not."""

STRIDE = 8.0  # Inches that a unit covers in an ordinary turn.
_DIRECTIONS = 10
MOST_ENEMIES = 6  # Only the nearest are weighed, which bounds the work.


class Spot(NamedTuple):
    at: Point
    gain: float
    """The worth of standing here, for objectives and goals."""
    exposure: float
    """What the enemy's fire could take from the unit here."""
    shot: float
    """What the unit's best shot from here would take."""
    risk: float
    """What watching enemies could take on the way."""
    has_cover: bool


class Outlook(Generic[U]):
    def __init__(
        self, state: State[U], unit: U, harm: Harm[U], errand: Errand | None = None
    ) -> None:
        self.state = state
        self.unit = unit
        self.harm = harm
        self.errand = errand or errands(state, unit.side)[unit.id]
        self.start = middle_of(unit)
        enemies = state.on_table(unit.side.other)
        enemies.sort(key=lambda each: dist(each.centre, self.start))
        self.enemies = enemies[:MOST_ENEMIES]

    @cached_property
    def way(self) -> Path:
        """The route to the unit's errand."""
        return way_to(self.state.table, Base(self.start, self.unit.radius), self.errand)

    @cached_property
    def here(self) -> Spot:
        return self.weigh([self.start], 0)[0]

    def spots(self, allowance: float, watchers: Iterable[U] = ()) -> list[Spot]:
        """Places within a move, this one first. `watchers` may shoot on the way."""
        places = _places(self.state.table, self.way, self.unit.radius, allowance)
        return self.weigh([self.start, *places], allowance, list(watchers))

    def weigh(
        self, places: list[Point], allowance: float, watchers: Iterable[U] = ()
    ) -> list[Spot]:
        bases = tuple(Base(at, self.unit.radius) for at in places)
        eyes = tuple(enemy.bases[0] for enemy in self.enemies)
        seen = _clear_lines(self.state.table, bases, eyes)
        gain, risks = self._gain(allowance), self._risks(places, list(watchers))
        found = []
        for base, row, risk in zip(bases, seen, risks, strict=True):
            cover = has_cover(self.state, base)
            exposure = shot = 0.0
            for enemy, is_seen, enemy_cover in zip(
                self.enemies, row, self._enemy_cover, strict=True
            ):
                apart = max(dist(base.centre, enemy.centre) - 2, 0)
                # An enemy that does not see the place now may yet step out and shoot.
                exposure += self.harm(enemy, self.unit, apart, cover) * (1 if is_seen else 0.2)
                if is_seen:
                    shot = max(shot, self.harm(self.unit, enemy, apart, enemy_cover))
            found.append(Spot(base.centre, gain(base.centre), exposure, shot, risk, cover))
        return found

    @cached_property
    def _enemy_cover(self) -> list[bool]:
        return [has_cover(self.state, enemy.bases[0]) for enemy in self.enemies]

    def _gain(self, allowance: float) -> Callable[[Point], float]:
        state, errand = self.state, self.errand
        turns_left = state.rules.turns - max(state.turn, 1) + 1
        worth = point_worth(state, self.unit.side)
        near = (unit for unit in units_near(state, errand.at) if unit.id != self.unit.id)
        if any(unit.side is self.unit.side for unit in near):
            worth *= 0.35
        # Progress is measured to a point further along the route, so that walls count.
        total, geodesic = length(self.way), state.table.geodesic
        ahead = part(self.way, 0, min((allowance + 3) / (total or 1), 1))
        marks = [(at, total - length(ahead[: n + 1])) for n, at in enumerate(ahead)][::-1]

        def gain(at: Point) -> float:
            if has_arrived(state.table, [Base(at, self.unit.radius)], errand):
                return worth * turns_left
            in_view = (each for each in marks if not geodesic.crosses_wall(at, each[0]))
            mark, beyond = next(in_view, marks[-1])
            to_go = max(dist(at, mark) + beyond - errand.reach, 0)
            scoring_turns = turns_left - 0.6 - to_go / STRIDE
            return worth * (scoring_turns if scoring_turns > -1 else 0.2 * scoring_turns - 0.8)

        return gain

    def _risks(self, places: list[Point], watchers: list[U]) -> list[float]:
        if not watchers:
            return [0.0] * len(places)
        shares = (0, 0.35, 0.7, 1)
        steps = [
            Base(point_at((self.start, at), share), self.unit.radius)
            for at in places
            for share in shares
        ]
        seen = self.state.table.sight.centre_lines(steps, [each.bases[0] for each in watchers])
        rows = seen.reshape(len(places), len(shares), -1).sum(axis=1).tolist()
        return [
            sum(
                self.harm(watcher, self.unit, dist(at, watcher.centre), False)
                for watcher, is_seen in zip(watchers, row, strict=True)
                if is_seen and at != self.start
            )
            for at, row in zip(places, rows, strict=True)
        ]


# A unit is weighed for its order, for its move and for each reaction, mostly from the same place.
@lru_cache(maxsize=256)
def _places(table: Table, way: Path, radius: float, allowance: float) -> tuple[Point, ...]:
    """Two places along a unit's route, and two in each direction from its start."""
    ground, start = table.ground, way[0]
    reached = ground.reach(way, radius, allowance)
    places = [point_at(way, reached), point_at(way, reached * 0.6)]
    ahead = complex(*heading(start, places[0]))
    for index in range(_DIRECTIONS):
        step = ahead * rect(allowance, tau * index / _DIRECTIONS)
        line = (start, shifted(start, (step.real, step.imag)))
        reached = ground.reach(line, radius, allowance)
        places += [point_at(line, reached * share) for share in (1, 0.55)]
    return tuple(at for at in places if dist(at, start) > 1 and ground.can_stand(Base(at, radius)))


@lru_cache(maxsize=256)
def _clear_lines(table: Table, bases: tuple[Base, ...], eyes: tuple[Base, ...]) -> list[list[bool]]:
    return table.sight.centre_lines(bases, eyes).tolist() if eyes else [[]] * len(bases)


def has_cover(state: State[Any], base: Base) -> bool:
    """A guess that ignores where the shooter is."""
    return _is_sheltered(state.table.terrain, base, state.rules.cover_distance)


def is_in_cover(state: State[Any], unit: Unit) -> bool:
    return 2 * sum(has_cover(state, base) for base in unit.bases) >= len(unit.bases)


@lru_cache(maxsize=4096)
def _is_sheltered(terrain: Terrain, base: Base, behind: float) -> bool:
    at, reach = base.centre, base.radius + behind
    return any(
        each.touched(at, at, base.radius if each.traits.cover is Cover.TOUCHING else reach)
        for each in terrain.near(at, at, reach)
        if each.traits.cover in (Cover.TOUCHING, Cover.BEHIND)
    )
