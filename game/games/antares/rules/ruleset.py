"""The rules of Antares, as the rest of Snapfire sees them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar

from game.engine.answers import Move
from game.engine.errors import SetupFault
from game.engine.frames import Frames
from game.engine.ruleset import OddsTable, Ruleset, Threat
from game.games.antares.rules.moves import ChooseMove, Moving
from game.games.antares.rules.scenario_checks import faults
from game.games.antares.rules.shooting import AntaresHazard
from game.games.antares.rules.stat_tests import stat_check
from game.games.antares.rules.state import AntaresRules, Battle, Squad, Troops
from game.games.antares.rules.turn import BeginTurn
from game.geometry.plane import Path
from game.rules.opening import set_up


def _test_odds(_: AntaresRules, given: Mapping[str, Sequence[int]]) -> dict[str, Fraction]:
    chance = stat_check("Stat", given["stat"][0], given["pins"][0]).chance
    return {"pass": chance, "fail": 1 - chance}


class Antares(Ruleset[Battle, Squad]):
    name = "antares"
    title = "Antares"
    tagline = "Order dice from a bag, pins, and ambushes that stop a move in mid-path."
    credit = "After Beyond the Gates of Antares, by Rick Priestley and Tim Bancroft."
    state_type = Battle
    rules_type = AntaresRules
    profile_type = Troops
    unit_type = Squad
    hazard_type = AntaresHazard
    umpire_tokens = ("order", "pins")
    routine_choices = "keeping an Ambush, and getting up, as a turn ends"
    closing_range = 5  # An Advance (AN2).
    odds: ClassVar = {
        "reaction": OddsTable("A test on Initiative (AN7).", {"stat": 1, "pins": 1}, _test_odds),
        "order": OddsTable("A test on Command (AN4).", {"stat": 1, "pins": 1}, _test_odds),
    }

    def opening(self, state: Battle) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Battle) -> list[str]:
        return [reaction.name for reaction in state.rules.reactions]

    def threats(self, state: Battle, unit: Squad, paths: Sequence[Path]) -> list[Threat]:
        frame = state.stack[0]
        if not isinstance(frame, ChooseMove):
            return []
        return frame.under_way(state, Move(tuple(paths))).threats(state)

    def threats_ahead(self, state: Battle) -> list[Threat]:
        return move.threats(state) if isinstance(move := state.stack[0], Moving) else []

    def periods(self, state: Battle) -> dict[str, str]:
        """A unit has one order a turn, and its frames lie under those of any reaction."""
        actors = filter(None, (getattr(frame, "unit", "") for frame in reversed(state.stack)))
        order = {"order": f"{state.turn} {actor}"} if (actor := next(actors, "")) else {}
        return order | super().periods(state)

    def travel_range(self, state: Battle, unit: Squad, turns: int) -> float:
        return state.run(unit) * turns

    def faults(self, state: Battle) -> list[SetupFault]:
        return list(faults(state))
