"""What a ship's hull is worth in a mission, beyond the point that each scores (DV24)."""

from math import dist
from statistics import fmean

from game.bots.missions.goals import goal_stake, has_mission, open_goals
from game.engine.display import Forecast
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim
from game.engine.sides import Side
from game.games.delta_vector.bot.estimates import chance_of_losing, firepower
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.rules.state import Battle, Ship

_WORN_DOWN = 0.6  # The share of a ship's stake that goes with its hull, and not with the kill.
_THREAT_RANGE = 24.0  # Inches beyond which an enemy is no threat to a ship.
_THREAT_SHARE = 0.4  # Of the stake that an enemy threatens, what killing that enemy is worth.


@identity_cache
def is_mission(state: Battle) -> bool:
    """Goals for every ship destroyed, or kept alive, count only if they outweigh its hull."""
    if has_mission(state):
        return True
    if not any(state.mission.forces[side].goals for side in Side):
        return False
    return any(goal_stake(state, each) > each.profile.wounds for each in state.units)


@identity_cache
def stakes_in(state: Battle) -> dict[str, float]:
    """For each ship on the table, the points that swing to the enemy if it is destroyed."""

    def of(ship: Ship) -> float:
        own = (e for e in open_goals(state, ship.side) if e.goal.aim is Aim.SURVIVE)
        theirs = (e for e in open_goals(state, ship.side.other) if e.goal.aim is Aim.DESTROY)
        points = sum(each.share for each in (*own, *theirs) if each.is_about(ship))
        assignment = assignment_of(state, ship)
        return max(points + (assignment.at_stake if assignment else 0), 0)

    return {each.id: of(each) for each in state.on_table()}


def excess_stake(state: Battle, ship: Ship) -> float:
    """Its stake, less what is usual for as much enemy hull. Such a ship should not trade blows."""
    stakes = stakes_in(state)
    armed = [each for each in state.on_table(ship.side.other) if firepower(state, each)]
    usual = fmean(stakes[each.id] / each.wounds for each in armed) if armed else 0
    return max(stakes.get(ship.id, 0) - usual * ship.wounds * bool(firepower(state, ship)), 0)


@identity_cache
def bounties(state: Battle, side: Side) -> dict[str, float]:
    """What destroying each enemy is worth to a side: its stake, and the harm that it could do."""
    stakes, enemies = stakes_in(state), state.on_table(side.other)
    found = {each.id: stakes[each.id] for each in enemies}
    for ward in state.on_table(side):
        threats = {
            each.id: firepower(state, each)
            * max(1 - dist(each.drift, ward.drift) / _THREAT_RANGE, 0)
            for each in enemies
        }
        whole, at_stake = max(sum(threats.values()), 1), excess_stake(state, ward)
        for enemy, threat in threats.items():
            found[enemy] += _THREAT_SHARE * at_stake * threat / whole
    return found


def share_lost(ship: Ship, mean_damage: float) -> float:
    """The share of its stake that so much damage costs."""
    worn = min(mean_damage / ship.wounds, 1)
    return _WORN_DOWN * worn + (1 - _WORN_DOWN) * chance_of_losing(ship, mean_damage)


def stakes_won(state: Battle, side: Side, forecast: Forecast) -> float:
    """What an exchange of fire gains a side, apart from the points for hull."""
    won = 0.0
    for spread in forecast.spreads:
        ship = state.unit(spread.unit)
        at_stake = (
            -stakes_in(state)[ship.id] if ship.side is side else bounties(state, side)[ship.id]
        )
        destroyed = sum(spread.chances[ship.wounds :])
        won += at_stake * (_WORN_DOWN * spread.mean / ship.wounds + (1 - _WORN_DOWN) * destroyed)
    return won
