"""The rules of WarStrike, as the rest of Snapfire sees them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from game.engine.answers import Move
from game.engine.errors import InvalidInputError, SetupFault
from game.engine.frames import Frames
from game.engine.ruleset import OddsTable, Ruleset, Threat
from game.engine.sides import Side
from game.games.warstrike.rules.actions import Moving
from game.games.warstrike.rules.defensive_fire import REACTIONS
from game.games.warstrike.rules.odds import threats
from game.games.warstrike.rules.shooting import WarStrikeHazard
from game.games.warstrike.rules.state import Action, Battle, Squad, Troops, WarStrikeRules
from game.games.warstrike.rules.suppression import LeadershipTest
from game.games.warstrike.rules.turn import BeginTurn
from game.geometry.plane import Path
from game.rules.opening import set_up

_MOST_DICE = 100


def _test_odds(_: WarStrikeRules, given: Mapping[str, Sequence[int]]) -> dict[str, Fraction]:
    (leadership,), (nerve,), (markers,) = given["leadership"], given["nerve"], given["markers"]
    if not 1 <= leadership <= _MOST_DICE:
        raise InvalidInputError(f"--leadership is a number of dice, from 1 to {_MOST_DICE}")
    chance = LeadershipTest.of(leadership, nerve, markers).chance
    return {"pass": chance, "fail": 1 - chance}


class WarStrike(Ruleset[Battle, Squad]):
    name = "warstrike"
    title = "WarStrike"
    tagline = "Suppress them, close in, and face the defensive fire of the Reaction Phase."
    credit = "After the Reaction Phase (version 0.52) of WarStrike, by the M42 Project."
    state_type = Battle
    rules_type = WarStrikeRules
    profile_type = Troops
    unit_type = Squad
    hazard_type = WarStrikeHazard
    umpire_tokens = ("has_acted", "suppressed", "hit_die", "nerve_markers")
    odds: ClassVar = {
        "leadership": OddsTable(
            "A leadership test (WS6).", {"leadership": 1, "nerve": 1, "markers": 1}, _test_odds
        )
    }

    def opening(self, state: Battle) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Battle) -> list[str]:
        return list(REACTIONS)

    def will_score_objectives(self, state: Battle, side: Side) -> bool:
        """The first player's last Scoring Phase comes half a turn before the end (WS1)."""
        may_go_on = state.turn < state.rules.turns or bool(state.rules.extra_turn_chance)
        return may_go_on or side is not state.first or state.current is side

    def threats(self, state: Battle, unit: Squad, paths: Sequence[Path]) -> list[Threat]:
        return self.threats_to_move(state, unit, Move(tuple(paths)))

    def threats_to_move(self, state: Battle, unit: Squad, move: Move) -> list[Threat]:
        return list(threats(state, unit, move))

    def threats_ahead(self, state: Battle) -> list[Threat]:
        if not isinstance(move := state.stack[0], Moving):
            return []
        whole = Move(move.living_paths(state), move.facings)
        return self.threats_to_move(state, state.unit(move.unit), whole)

    def declared_threat(self, state: Battle) -> str:
        """Its only window opens when the enemy has closed in (WS10)."""
        return "close combat about to begin"

    def travel_range(self, state: Battle, unit: Squad, turns: int) -> float:
        return state.at_the_double(unit) * turns

    def faults(self, state: Battle) -> list[SetupFault]:
        rules, faults = state.rules, []
        for unit in state.units:
            if unit.nerve_markers >= rules.markers_to_rout:
                most = rules.markers_to_rout - 1
                cause = f"{unit.name} would have routed; give it at most {most} nerve_markers"
                faults.append(SetupFault(cause, unit.id))
            if unit.action is Action.GET_DOWN and not unit.can_get_down:
                cause = f"{unit.name} has a vehicle, which cannot Get Down (A5)"
                faults.append(SetupFault(cause, unit.id))
            if unit.hit_die >= rules.hits_a_marker:
                cause = f"the hit_die of {unit.name} must be under {rules.hits_a_marker}"
                faults.append(SetupFault(cause, unit.id))
            elif unit.hit_die and not unit.suppressed:
                cause = f"to have a hit_die, {unit.name} must have suppressed = true"
                faults.append(SetupFault(cause, unit.id))
        return faults
