"""What each Antares unit will do while a cloud lasts, and so which clouds are worth laying."""

from collections.abc import Mapping

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Destination
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.likely_actions import Outlook, keeps_its_view, next_move
from game.bots.heuristics.smoke import best_clouds
from game.bots.heuristics.smoke_screens import Screening
from game.games.antares.rules.state import Battle, Order, Squad

_SHOOTS = 0.5  # The share of a turn's volley that a unit loses with its present view.
_SHOOTS_ON_THE_MOVE = 0.5  # Of that, for a friend that has somewhere to go.
_SECOND_RUN = 0.5  # The share of it that must be hidden too, or the ambush need only wait.
_LAYS_AMBUSH = 0.25  # The chance that an enemy which is not in Ambush will be, in time.
_CROSSES_NEXT_TURN = 0.7  # What a crossing counts for if it must wait for the next turn.


def clouds_by(
    firer: Squad, firepower: Firepower[Squad], destinations: Mapping[str, Destination]
) -> list[Candidate]:
    """Those that a unit should lay, the best first. It is given as it will be, with its order."""
    state = firepower.state.having(firer)
    outlooks = [_friend(state, e, destinations[e.id]) for e in state.on_table(firer.side)]
    outlooks += [_enemy(state, each) for each in state.on_table(firer.side.other)]
    return best_clouds(Screening(firer, outlooks, firepower))


def _later_turns(state: Battle) -> int:
    return min(state.rules.turns - state.turn, state.rules.smoke_turns, 1)


def _enemy(state: Battle, unit: Squad) -> Outlook:
    turns = (unit.order is None) + _later_turns(state)
    ambush = 1 if unit.order is Order.AMBUSH else _LAYS_AMBUSH * bool(turns)
    volleys = _SHOOTS * turns * (1 if unit.order is Order.AMBUSH else keeps_its_view(state, unit))
    return Outlook(unit, volleys, ambush * state.rules.may_react(unit.side))


def _friend(state: Battle, unit: Squad, destination: Destination) -> Outlook:
    turns = (unit.order in (None, Order.AMBUSH)) + _later_turns(state)
    is_waiting = unit.order is Order.AMBUSH
    if is_waiting or not (way := next_move(state, unit, destination, state.run(unit))):
        return Outlook(unit, _SHOOTS * turns + is_waiting)
    volleys = _SHOOTS * _SHOOTS_ON_THE_MOVE * turns
    if unit.order is None:
        inches = state.run(unit) * (1 + _SECOND_RUN * _later_turns(state))
        further = next_move(state, unit, destination, inches)
        return Outlook(unit, volleys, 1, further, stands=way[-1])
    return Outlook(unit, volleys, _CROSSES_NEXT_TURN * _later_turns(state), way)
