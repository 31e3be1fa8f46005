"""Quick estimates of courses and damage, which the policy and the evaluation share."""

from functools import lru_cache
from math import dist

from game.games.delta_vector.rules.movement import asteroids_on
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship, Weapon
from game.games.delta_vector.rules.weapons import Shot, loads_left
from game.geometry.plane import Point, heading, offset, shifted
from game.geometry.table import Table

D10 = 10
_SIGHT_LINE = 0.01  # Its half width, in inches.


@lru_cache(maxsize=4096)
def mean_damage(volley: tuple[Shot, ...]) -> float:
    return sum(shot.harm(face) for shot in volley for face in range(1, D10 + 1)) / D10


def damage_worth(damage: float, target: Ship, kill_bonus: float) -> float:
    """Damage counts for up to `kill_bonus` more, the nearer it comes to destroying the ship."""
    return min(damage, target.wounds) * (1 + kill_bonus * min(damage / target.wounds, 1))


def loaded_weapons(state: Battle, ship: Ship) -> tuple[Weapon, ...]:
    return tuple(w for i, w in enumerate(state.weapons(ship)) if loads_left(state, ship, i) != 0)


def is_beyond_sensors(rules: DeltaVectorRules, inches: float) -> bool:
    return 0 < rules.sight_range < inches


def is_screened(table: Table, start: Point, end: Point) -> bool:
    """Whether an asteroid lies on the line between two ships' centres."""
    return bool(asteroids_on(table, start, end, _SIGHT_LINE))


def approach(ship: Ship, start: Point, target: Point, thrust: float) -> Point:
    """Where a move from `start` ends if the ship burns towards a target."""
    drift = shifted(start, ship.velocity)
    burn = min(thrust, dist(drift, target))
    return shifted(drift, heading(drift, target), burn)


def nearest_on(start: Point, end: Point, target: Point) -> Point:
    (x, y), (to_x, to_y) = offset(start, end), offset(start, target)
    along = (x * to_x + y * to_y) / (x * x + y * y or 1)
    return shifted(start, (x, y), min(max(along, 0), 1))


def evasions(plotting: ShipPlotting, enemy: Ship) -> list[Point]:
    """Full thrust away from an enemy, and across its line of fire either way."""
    x, y = heading(enemy.at, plotting.drift)
    return [shifted(plotting.drift, way, plotting.thrust) for way in ((x, y), (-y, x), (y, -x))]
