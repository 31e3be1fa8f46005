"""Keeping a heavy missile until other attacks have raised its target's counter (DV18, DV23)."""

from math import dist

from game.engine.records import evolve
from game.games.delta_vector.bot.estimates import loaded_weapons
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.fleet import activating_with
from game.games.delta_vector.rules.state import Battle, Ship, Weapon

_HEAVY = 2  # One of its missiles does this many times the damage of one of the others'.


def missiles_at(state: Battle, ship: Ship, target: Ship) -> list[Weapon]:
    """Those that it could get in range to launch, if it activated now."""
    gap = dist(ship.drift, target.at) - lasting_thrust(state, ship) * (not ship.moved)
    launchers = (each for each in loaded_weapons(state, ship) if each.kind == "missile")
    return [each for each in launchers if min(gap, dist(ship.at, target.at)) <= each.range]


def swampers(state: Battle, ship: Ship, target: Ship) -> list[Ship]:
    """The friends, yet to activate, whose lighter missiles should go before this ship's."""
    rules = state.rules
    if rules.reaction_penalty != "counter" or not rules.may_react(target.side):
        return []
    heaviest = max((each.damage for each in missiles_at(state, ship, target)), default=0)
    if heaviest < _HEAVY:
        return []
    squadron = {each.id for each in activating_with(state, ship)}
    return [
        friend
        for friend in state.ready(ship.side)
        if friend.id not in squadron
        and any(_HEAVY * each.damage <= heaviest for each in missiles_at(state, friend, target))
    ]


def waits_for_salvoes(state: Battle, ship: Ship) -> bool:
    return any(swampers(state, ship, each) for each in state.known_enemies(ship.side))


def heavier_than(state: Battle, ship: Ship, target: Ship) -> list[Ship]:
    """The friends with a missile for the target that should follow this ship's."""
    state = state.having(ship := evolve(ship, activated=False))
    friends = (each for each in state.ready(ship.side) if each.id != ship.id)
    return [each for each in friends if ship in swampers(state, each, target)]
