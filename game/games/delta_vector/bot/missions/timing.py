"""When a mission calls on a ship to go first, or to come out of hiding."""

from math import dist

from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.bot.missions.stakes import excess_stake, is_mission
from game.games.delta_vector.rules.state import Battle, Ship

_ABOUT_TO_SCORE = 1.0  # What it is worth to go first, for a ship that can score by doing so.
_SPARE_MOVES = 1.5  # With fewer than these in hand, a ship waits no longer.
_GETTING_AWAY = 3  # The moves from its goal within which an enemy must be stopped.
_WORTH_A_SHOT = 14.0  # Inches.


def haste(state: Battle, ship: Ship) -> float:
    """What a ship gains by activating before anyone can shoot at it."""
    if not (is_mission(state) and (assignment := assignment_of(state, ship))):
        return 0
    moves = assignment.voyage(state, ship).moves
    leaves = assignment.destination.edge and assignment.haste > 0 and moves <= 1 and not ship.moved
    return _ABOUT_TO_SCORE * bool(leaves or (assignment.actions == 1 and not moves))


def is_called_out(state: Battle, ship: Ship) -> bool:
    """Whether a hidden ship has an assignment that cannot wait, or an enemy to stop (F3)."""
    if not is_mission(state):
        return False
    if assignment := assignment_of(state, ship):
        moves = assignment.voyage(state, ship).moves
        if moves and assignment.deadline(state, ship) - moves < _SPARE_MOVES:
            return True
    return bool(ship.profile.weapons) and any(
        _must_be_stopped(state, ship, each) for each in state.known_enemies(ship.side)
    )


def _must_be_stopped(state: Battle, ship: Ship, enemy: Ship) -> bool:
    if not (excess_stake(state, enemy) and (assignment := assignment_of(state, enemy))):
        return False
    is_near = dist(ship.at, enemy.at) <= _WORTH_A_SHOT
    return is_near or assignment.voyage(state, enemy).moves <= _GETTING_AWAY
