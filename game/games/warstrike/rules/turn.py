"""A turn for each player in four phases: action, reaction, close combat, scoring (WS1, WS7)."""

from game.engine.events import Aside, Note
from game.engine.frames import BetweenActions, Frames, Step
from game.engine.records import record
from game.engine.sides import Side
from game.games.warstrike.rules.actions import ChooseAction
from game.games.warstrike.rules.close_combat import Combat, combats
from game.games.warstrike.rules.defensive_fire import FindTargets
from game.games.warstrike.rules.state import Battle, Phase
from game.games.warstrike.rules.suppression import rolls_for_suppression
from game.rules.deployment import begin_turn
from game.rules.objectives import score_objectives
from game.rules.victory import RollForExtraTurn, end_game, end_if_beaten, may_go_on


@record
class BeginTurn(BetweenActions[Battle], tag="warstrike.begin_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        if step.state.turn >= step.state.rules.turns:
            end_game(step)
            return ()
        first = step.state.first
        step.change(current=first, phase=Phase.ACTION)
        phases = (BeginPhase(side, phase) for side in (first, first.other) for phase in Phase)
        return *begin_turn(step), *phases, self


@record
class BeginPhase(BetweenActions[Battle], tag="warstrike.begin_phase"):
    current: Side
    phase: Phase

    def run(self, step: Step[Battle]) -> Frames:
        if end_if_beaten(step):
            return ()
        side = self.current
        step.change(current=side, phase=self.phase)
        match self.phase:
            case Phase.ACTION:
                step.emit(Note(f"{side.label}'s Action Phase", "WS1", side=side))
                return (ChooseAction(),)
            case Phase.REACTION:
                step.emit(Aside(f"{side.other.label}'s Reaction Phase", "WS7", side=side.other))
                return *rolls_for_suppression(step.state, side.other), FindTargets()
            case Phase.CLOSE_COMBAT:
                return [Combat(units) for units in combats(step.state)]
            case Phase.SCORING:
                score_objectives(step, (side,))
                for unit in step.state.on_table(side):
                    step.put(unit, has_acted=False)
                return ()
