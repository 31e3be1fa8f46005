"""What each WarStrike unit will do while a cloud lasts, and so which clouds are worth laying.

Nobody fires at a move, so a cloud hides the place where a unit ends, or blinds a gun.
"""

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Destination, assign_destinations
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.likely_actions import Outlook, keeps_its_view, next_move
from game.bots.heuristics.roles import stays_back
from game.bots.heuristics.smoke import best_clouds
from game.bots.heuristics.smoke_screens import Screening
from game.games.warstrike.bot.estimates import rally_chance
from game.games.warstrike.rules.state import Battle, Squad
from game.rules.objectives import units_near
from game.rules.smoke import can_lay_smoke

_SHOOTS = 0.7  # The share of a phase's volley that a unit loses with its present view.
_SHOOTS_ON_THE_MOVE = 0.4  # Of that, for a friend that has somewhere to go.
_LOST_ACTION, _LOST_GROUND = 1, 2  # By a unit that must fall back, beside what the volley takes.
_USUALLY_AT_STAKE = 1.5  # A shot's worth leaves that out, so a cloud's must too, to compare them.
_NEXT_TURN = 0.5  # What the later of two volleys counts for, since both sides will have moved.


def clouds_by(
    firer: Squad, firepower: Firepower[Squad], moves_after: bool = False
) -> list[Candidate]:
    """Those that a unit should lay, the best first. It is given where it will stand to do so."""
    if not can_lay_smoke(firer):
        return []
    state = firepower.state.having(firer)
    destinations, friends = assign_destinations(state, firer.side), state.on_table(firer.side)
    outlooks = [_friend(state, each, destinations[each.id], firer, moves_after) for each in friends]
    outlooks += [_enemy(state, each) for each in state.on_table(firer.side.other)]
    clouds = best_clouds(Screening(firer, outlooks, firepower))
    return [each._replace(worth=each.worth / _USUALLY_AT_STAKE) for each in clouds]


def _later_turns(state: Battle) -> int:
    return min(state.rules.turns - state.turn, state.rules.smoke_turns, 1)


def _enemy(state: Battle, unit: Squad) -> Outlook:
    later = _later_turns(state)
    phases = 1 + _NEXT_TURN * later if state.current is state.first else later
    is_fit = rally_chance(state, unit) if unit.suppressed else 1
    volleys = _SHOOTS * phases * is_fit * keeps_its_view(state, unit)
    return Outlook(unit, volleys, at_stake=_at_stake(state, unit))


def _friend(
    state: Battle, unit: Squad, destination: Destination, firer: Squad, moves_after: bool
) -> Outlook:
    is_due = not (unit.has_acted or unit.suppressed or unit.id == firer.id)
    volleys, at_stake = _SHOOTS * (is_due + _later_turns(state)), _at_stake(state, unit)
    if not (way := next_move(state, unit, destination, state.advance(unit))):
        return Outlook(unit, volleys, at_stake=at_stake)
    # Where a friend will go is not known until it has gone, so no cloud is laid for it till then.
    stands = way[-1] if is_due or (moves_after and unit.id == firer.id) else None
    return Outlook(
        unit, volleys * _SHOOTS_ON_THE_MOVE, stands=stands, at_stake=at_stake * (not is_due)
    )


def _at_stake(state: Battle, unit: Squad) -> float:
    """A unit that stays suppressed loses its action and, unless a friend is there, its ground."""
    holders = (units_near(state, each.at) for each in state.mission.objectives)
    is_relieved = any(unit in e and sum(u.side is unit.side for u in e) > 1 for e in holders)
    has_ground = state.advance(unit) and not (is_relieved or stays_back(state, unit))
    return 1 + (1 - rally_chance(state, unit)) * (_LOST_GROUND if has_ground else _LOST_ACTION)
