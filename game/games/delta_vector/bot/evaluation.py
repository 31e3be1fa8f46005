"""Who is winning a Delta Vector battle, in points of hull."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import dist, hypot, sqrt, tanh
from typing import NamedTuple

from game.bots.heuristics.evaluation import logistic
from game.engine.sides import Side
from game.engine.units import Whereabouts
from game.games.delta_vector.rules.movement import asteroids_on, can_stop_safely, nearest_on
from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship, Weapon
from game.games.delta_vector.rules.weapons import loads_left, reacting_weapons
from game.geometry.plane import Point, heading, offset, shifted
from game.geometry.table import Table
from game.rules.objectives import times_met

_CRASH = 2.0  # Hull that a ship which cannot pull out is likely to give away.
_MASKED = 0.4  # What is left of a shot that has an asteroid across it.
_SPENT = 0.4  # What a reply with missiles adds, since they could have been fired anyway.
_USUAL_RANGE = 9.0


class Assets(NamedTuple):
    """What a side has. As weights, how far each is to be trusted."""

    banked: float
    threat: float
    """The hull that its ships which have yet to act could take in this turn."""
    replies: float
    """What its reactions could take from the enemies that have yet to act."""
    menace: float
    """The hull that it could take in the next turn, from where it is drifting."""
    guns: float
    """What its guns could take in the rest of the game, while their ships last."""
    loads: float
    """Likewise for its missiles."""
    peril: float


WEIGHTS = Assets(banked=1.25, threat=0.4, replies=0.6, menace=0.2, guns=0.55, loads=0.35, peril=-1)


@dataclass(frozen=True, eq=False)
class _Fighter:
    """A ship as it stands. Looking ahead changes few, so what each pair could do is remembered."""

    table: Table
    rules: DeltaVectorRules
    ship: Ship
    loaded: tuple[Weapon, ...]
    reacting: tuple[Weapon, ...]

    @cached_property
    def will_crash(self) -> bool:
        return not can_stop_safely(self.table, self.ship, self.ship.at, self.ship.velocity)


_fighter = lru_cache(maxsize=256)(_Fighter)


def _fighters(state: Battle, side: Side) -> Iterator[_Fighter]:
    for ship in state.on_table(side):
        weapons = state.weapons(ship)
        loaded = (each for i, each in enumerate(weapons) if loads_left(state, ship, i) != 0)
        reacting = (weapons[index] for index in reacting_weapons(state, ship))
        yield _fighter(state.table, state.rules, ship, (*loaded,), (*reacting,))


def appraise(state: Battle) -> float:
    terms = zip(WEIGHTS, assets(state, Side.RED), assets(state, Side.BLUE), strict=True)
    return logistic(sum(weight * (red - blue) for weight, red, blue in terms) / doubt(state))


def doubt(state: Battle) -> float:
    """The lead that makes a side about three to one to win."""
    later = state.rules.turns - state.turn
    attacks = sum(min(later, 3) + _is_to_act(state, ship) for ship in state.on_table())
    return 0.6 * sqrt(attacks + 0.5)


def assets(state: Battle, side: Side) -> Assets:
    enemies = [*_fighters(state, side.other)]
    later = state.rules.turns - state.turn
    goals = sum(g.points * times_met(state, side, g) for g in state.mission.forces[side].goals)
    waiting = [enemy for enemy in enemies if _is_to_act(state, enemy.ship)]
    threat = replies = menace = guns = loads = peril = 0.0
    for fighter in _fighters(state, side):
        if _is_to_act(state, fighter.ship):
            threat += max((_pass_at(fighter, enemy, 0) for enemy in enemies), default=0)
        if state.rules.may_react(side):
            replies += max((_reply(fighter, enemy) for enemy in waiting), default=0)
        if later:
            menace += max((_pass_at(fighter, enemy, 1) for enemy in enemies), default=0)
        if later or not fighter.ship.moved:
            peril += _CRASH * fighter.will_crash
    for ship in state.units:
        if ship.side is side and ship.whereabouts in (Whereabouts.ON_TABLE, Whereabouts.WAITING):
            lasts = later * tanh(ship.wounds / later) if later else 0
            for index, weapon in enumerate(state.weapons(ship)):
                harm = _harm(state.rules, weapon, _USUAL_RANGE, 0)
                if (left := loads_left(state, ship, index)) is None:
                    guns += harm * lasts
                else:
                    loads += harm * min(left, lasts)
    return Assets(state.score[side] + goals, threat, replies, menace, guns, loads, peril)


def _is_to_act(state: Battle, ship: Ship) -> bool:
    return not ship.activated or ship.id in state.activation.ships


def _harm(rules: DeltaVectorRules, weapon: Weapon, distance: float, penalty: float) -> float:
    """A weapon's mean damage, smoothed so that every inch counts."""
    if distance > weapon.range:
        return 0.0
    needed: float = rules.missile_hit
    if weapon.kind != "missile":
        needed = max(distance / rules.range_step + 0.5, rules.easiest_shot)
    faces = max(11 - needed - penalty, 0)
    if weapon.kind == "beam":
        faces += max(11 - 2 * needed - penalty, 0)
    return weapon.shots * weapon.damage * faces / 10


def _drifted(ship: Ship, ahead: int) -> Point:
    """Where a ship is now or, with no thrust, once it has made this turn's move."""
    return shifted(ship.at, ship.velocity) if ahead and not ship.moved else ship.at


@lru_cache(maxsize=4096)
def _pass_at(fighter: _Fighter, target: _Fighter, ahead: int) -> float:
    """What a ship's activation could take from an enemy, in this turn or the next."""
    rules, ship, enemy = fighter.rules, fighter.ship, target.ship
    start, mark = _drifted(ship, ahead), _drifted(enemy, ahead)
    if ahead:
        mark = shifted(mark, enemy.velocity, 0.4)
    at = start
    if ahead or not ship.moved:
        drift = shifted(start, ship.velocity)
        burn = min(0.6 * ship.profile.thrust, dist(drift, mark))
        at = nearest_on(start, shifted(drift, heading(drift, mark), burn), mark)
    penalty = _crossing(rules, ship, enemy) + (0 if ahead else ship.reactions)
    harm = sum(
        _harm(rules, weapon, dist(at, mark), penalty if weapon.kind != "missile" else 0)
        for weapon in fighter.loaded
    )
    if harm and asteroids_on(fighter.table, at, mark, 0.01):
        harm *= _MASKED
    return min(harm, enemy.wounds + 0.5) * ship.cq / 7


@lru_cache(maxsize=2048)
def _reply(fighter: _Fighter, target: _Fighter) -> float:
    rules, ship, enemy = fighter.rules, fighter.ship, target.ship
    drift = shifted(enemy.at, enemy.velocity, not enemy.moved)
    distance = dist(nearest_on(enemy.at, drift, ship.at), ship.at)
    penalty = _crossing(rules, ship, enemy) + ship.reactions
    harms = (
        _harm(rules, each, distance, ship.reactions) * _SPENT
        if each.loads
        else _harm(rules, each, distance, penalty + 2 * each.slow)
        for each in fighter.reacting
    )
    return max(harms, default=0) * ship.cq / 7


def _crossing(rules: DeltaVectorRules, ship: Ship, enemy: Ship) -> float:
    return max(hypot(*offset(ship.velocity, enemy.velocity)) / rules.velocity_step - 0.5, 0)
