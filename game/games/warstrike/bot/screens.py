"""What each WarStrike unit will do while a cloud lasts, and so which clouds are worth laying.

Nobody fires at a move, so a cloud hides the place where a unit ends, or blinds a gun.
"""

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Destination, assign_destinations
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.screens import Outlook, Screening, keeps_its_view, next_move
from game.bots.heuristics.smoke import best_clouds
from game.games.warstrike.bot.estimates import rally_chance
from game.games.warstrike.rules.state import Battle, Squad
from game.rules.smoke import can_lay_smoke

_SHOOTS = 0.7  # The share of a phase's volley that a unit loses with its present view.
_SHOOTS_ON_THE_MOVE = 0.4  # Of that, for a friend that has somewhere to go.
_FALLING_BACK = 2  # The ground lost by a unit that stays suppressed, beside what the volley takes.
_NEXT_TURN = 0.5  # What the later of two volleys counts for, since both sides will have moved.


def clouds_by(
    firer: Squad, firepower: Firepower[Squad], moves_after: bool = False
) -> list[Candidate]:
    """Those that a unit should lay, the best first. It is given where it will stand to do so."""
    if not can_lay_smoke(firer):
        return []
    state = firepower.state.having(firer)
    destinations, outlooks = assign_destinations(state, firer.side), []
    for unit in state.on_table(firer.side):
        is_due = not (unit.has_acted or unit.suppressed or unit.id == firer.id)
        moves = moves_after if unit.id == firer.id else is_due
        outlooks.append(_friend(state, unit, destinations[unit.id], is_due, moves))
    outlooks += [_enemy(state, each) for each in state.on_table(firer.side.other)]
    return best_clouds(Screening(firer, outlooks, firepower))


def _later_turns(state: Battle) -> int:
    return min(state.rules.turns - state.turn, state.rules.smoke_turns, 1)


def _enemy(state: Battle, unit: Squad) -> Outlook:
    later = _later_turns(state)
    phases = 1 + _NEXT_TURN * later if state.current is state.first else later
    is_fit = rally_chance(state, unit) if unit.suppressed else 1
    return Outlook(unit, _SHOOTS * phases * is_fit * keeps_its_view(state, unit))


def _friend(
    state: Battle, unit: Squad, destination: Destination, shoots: bool, moves: bool
) -> Outlook:
    volleys = _SHOOTS * (shoots + _later_turns(state))
    at_stake = 1 + _FALLING_BACK * (1 - rally_chance(state, unit)) * bool(state.advance(unit))
    if way := next_move(state, unit, destination, state.advance(unit)):
        stands = way[-1] if moves else None
        return Outlook(unit, volleys * _SHOOTS_ON_THE_MOVE, stands=stands, at_stake=at_stake)
    return Outlook(unit, volleys, at_stake=at_stake)
