"""A turn: activations until every ship has had one (DV7, DV24)."""

from game.engine.frames import BetweenActions, Frames, Step
from game.engine.records import record
from game.engine.sides import Side
from game.games.delta_vector.rules.fleet import regroup
from game.games.delta_vector.rules.initiative import Nominate, Unopposed
from game.games.delta_vector.rules.state import Battle
from game.rules.deployment import begin_turn
from game.rules.objectives import score_objectives
from game.rules.victory import RollForExtraTurn, end_game, end_if_beaten, may_go_on


@record
class BeginTurn(BetweenActions[Battle], tag="delta_vector.begin_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        return *begin_turn(step), Regroup(), NextActivation(), EndTurn()


@record
class Regroup(BetweenActions[Battle], tag="delta_vector.muster"):
    """Ships that have just been placed may or may not be with their squadrons."""

    def run(self, step: Step[Battle]) -> Frames:
        regroup(step)
        return ()


@record
class NextActivation(BetweenActions[Battle], tag="delta_vector.next_activation"):
    finished: Side | None = None
    """With fog, a side that both know to have no ship left, since there was no roll (DV7)."""

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        sides = [side for side in Side if state.ready(side)]
        if end_if_beaten(step) or not sides:
            return ()
        if len(sides) == 1:
            return Unopposed(sides[0]), NextActivation(sides[0].other if state.has_fog else None)
        return Nominate(state.last_winner or state.first), NextActivation()


def finished_side(state: Battle) -> Side | None:
    """The side whose unknown ships, if it has any, must all have activated."""
    return next((each.finished for each in state.stack if isinstance(each, NextActivation)), None)


@record
class EndTurn(BetweenActions[Battle], tag="delta_vector.end_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        score_objectives(step)
        if step.state.turn >= step.state.rules.turns:
            end_game(step)
            return ()
        for ship in step.state.on_table():
            step.put(ship, activated=False, moved=False, reactions=0, failed=False)
        return (BeginTurn(),)
