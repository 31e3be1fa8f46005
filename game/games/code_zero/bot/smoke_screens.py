"""What each Code Zero unit will do while a cloud lasts, and so which clouds are worth laying."""

from collections.abc import Mapping

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Destination
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.likely_actions import Outlook, keeps_its_view, next_move
from game.bots.heuristics.smoke import best_clouds
from game.bots.heuristics.smoke_screens import Screening
from game.games.code_zero.rules.state import Battle, Team

_MOST_ACTIVATIONS = 2.5  # After so many, a unit has found a way round a cloud.
_SHOOTS = 0.6  # The share of an activation's fire that a unit loses with its present view.
_SHOOTS_ON_THE_MOVE = 0.5  # Of that, for a friend that has somewhere to go.
_MOVES = 1.5  # Long moves of a friend's route that are to be hidden.
_SNAPFIRES = 1.5  # At a crossing, which may take more than one round.


def clouds_by(
    firer: Team,
    fire: Firepower[Team],
    snapfire: Firepower[Team],
    destinations: Mapping[str, Destination],
) -> list[Candidate]:
    """Those that a unit should lay, the best first."""
    state = fire.state
    outlooks = [_friend(state, e, destinations[e.id]) for e in state.on_table(firer.side)]
    outlooks += [_enemy(state, each) for each in state.on_table(firer.side.other)]
    return best_clouds(Screening(firer, outlooks, fire, snapfire))


def _activations(state: Battle, unit: Team) -> float:
    rules = state.rules
    now = state.ap[unit.side] / len(state.on_table(unit.side))
    later = rules.fresh_activations * min(rules.turns - state.turn, rules.smoke_turns)
    return min(now + later, _MOST_ACTIVATIONS)


def _enemy(state: Battle, unit: Team) -> Outlook:
    can_snapfire = state.rules.may_react(unit.side) and not unit.fatigue
    volleys = _SHOOTS * _activations(state, unit) * keeps_its_view(state, unit) + bool(unit.actions)
    return Outlook(unit, volleys, _SNAPFIRES * can_snapfire)


def _friend(state: Battle, unit: Team, destination: Destination) -> Outlook:
    activations = _activations(state, unit)
    if way := next_move(
        state, unit, destination, _MOVES * state.short_move(unit) * state.rules.long_move
    ):
        moves = min(activations + bool(unit.actions), 1)
        return Outlook(unit, _SHOOTS * _SHOOTS_ON_THE_MOVE * activations, moves, way)
    return Outlook(unit, _SHOOTS * activations)
