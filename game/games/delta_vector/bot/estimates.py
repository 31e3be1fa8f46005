"""Quick estimates of courses and damage, which the policy and the evaluation share."""

from functools import lru_cache
from math import dist, exp, factorial

from game.games.delta_vector.rules.movement import asteroids_on
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship, Weapon
from game.games.delta_vector.rules.weapons import Shot, loads_left
from game.geometry.plane import Point, heading, offset, shifted
from game.geometry.table import Table

D10 = 10
USUAL_RANGE = 9.0
_HALF_STEP = 0.5  # It takes the place of the rounding in a rule, so that every inch counts.
_SIGHT_LINE = 0.01  # Its half width, in inches.


@lru_cache(maxsize=4096)
def mean_damage(volley: tuple[Shot, ...]) -> float:
    return sum(shot.harm(face) for shot in volley for face in range(1, D10 + 1)) / D10


def smooth_damage(rules: DeltaVectorRules, weapon: Weapon, inches: float, penalty: float) -> float:
    """A weapon's mean damage, without the steps of its range bands."""
    if inches > weapon.range:
        return 0.0
    needed: float = rules.missile_hit
    if weapon.kind != "missile":
        needed = max(inches / rules.range_step + _HALF_STEP, rules.easiest_shot)
    faces = max(D10 + 1 - needed - penalty, 0)
    if weapon.kind == "beam":
        faces += max(D10 + 1 - 2 * needed - penalty, 0)
    return weapon.shots * weapon.damage * faces / D10


def speed_penalty(rules: DeltaVectorRules, relative_speed: float) -> float:
    return max(relative_speed / rules.velocity_step - _HALF_STEP, 0)


def damage_at(state: Battle, ship: Ship, inches: float, relative_speed: float) -> float:
    """The mean damage of all that a ship can still fire."""
    rules = state.rules
    if is_beyond_sensors(rules, inches):
        return 0
    penalty = speed_penalty(rules, relative_speed)
    return sum(
        smooth_damage(rules, each, inches, penalty * (each.kind != "missile"))
        for each in loaded_weapons(state, ship)
    )


def firepower(state: Battle, ship: Ship) -> float:
    """Its mean damage at a usual range, or as near to that as each weapon reaches."""
    weapons = loaded_weapons(state, ship)
    return sum(smooth_damage(state.rules, w, min(w.range, USUAL_RANGE), 0) for w in weapons)


def chance_of_losing(ship: Ship, mean_damage: float) -> float:
    """All its hull. The damage is taken to be a Poisson variable."""
    if mean_damage > 100 or ship.wounds > 100:
        return float(mean_damage >= ship.wounds)
    return 1 - exp(-mean_damage) * sum(mean_damage**n / factorial(n) for n in range(ship.wounds))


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
