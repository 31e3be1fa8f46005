"""The rules of Delta Vector, as the rest of Snapfire sees them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import hypot
from typing import ClassVar

from game.engine.errors import InvalidInputError, SetupFault
from game.engine.frames import Frames
from game.engine.ruleset import OddsTable, Ruleset, Threat
from game.games.delta_vector.rules.contested_roll import ContestDice, chances, winners
from game.games.delta_vector.rules.damage import DeltaVectorHazard
from game.games.delta_vector.rules.defence import DeclaredAttack
from game.games.delta_vector.rules.fleet import SQUADRON_SIZES
from game.games.delta_vector.rules.flight import Flight
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import (
    LEAST_CQ,
    MOST_CQ,
    Battle,
    DeltaVectorRules,
    Ship,
    ShipClass,
)
from game.games.delta_vector.rules.turn import BeginTurn
from game.rules.opening import set_up
from game.rules.threats import threats_to
from game.rules.wording import count


def _contest_odds(
    rules: DeltaVectorRules, given: Mapping[str, Sequence[int]]
) -> dict[str, Fraction]:
    ours, theirs = given["cq"]
    if not all(LEAST_CQ <= cq <= MOST_CQ for cq in (ours, theirs)):
        raise InvalidInputError(f"--cq {ours} {theirs}: give each CQ from {LEAST_CQ} to {MOST_CQ}")
    first, second = winners(chances(ContestDice.of(rules), ours, theirs))
    return {"first": first, "second": second, "both_fail": 1 - first - second}


class DeltaVector(Ruleset[Battle, Ship]):
    name = "delta-vector"
    title = "Delta Vector"
    tagline = "Ships with inertia, Control Zones, and a contested roll for every reaction."
    credit = "After the initiative and reaction rules on the Delta Vector blog."
    setting = "space"
    state_type = Battle
    rules_type = DeltaVectorRules
    profile_type = ShipClass
    unit_type = Ship
    hazard_type = DeltaVectorHazard
    umpire_tokens = ("activated", "moved", "reactions", "failed")
    routine_choices = "which ship rolls for the initiative"
    impossible_conditions = (
        "in melee",
        "in smoke",
        "enemy in smoke",
        "it is a vehicle",
        "enemy is a vehicle",
    )
    odds: ClassVar = {
        "contest": OddsTable(
            "A contested roll, in which the first has the initiative (DV2-DV4).",
            {"cq": 2},
            _contest_odds,
        )
    }

    def opening(self, state: Battle) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Battle) -> list[str]:
        return [reaction.value for reaction in Reaction]

    def threats_ahead(self, state: Battle) -> list[Threat]:
        if not isinstance(flight := state.stack[0], Flight):
            return []
        return threats_to(state, flight, flight.openings(state))

    def periods(self, state: Battle) -> dict[str, str]:
        ships = " ".join(state.activation.ships)
        return ({"activation": f"{state.turn} {ships}"} if ships else {}) | super().periods(state)

    def declared_threat(self, state: Battle) -> str:
        flight = state.stack[0]
        if isinstance(flight, Flight) and flight.volleys:
            return f"{state.unit(flight.volleys[0].target).name} under attack"
        return ""

    def is_only_about_damage(self, state: Battle) -> bool:
        """A shot that cannot hit still helps a mate's (DV20), unless a reaction foils it (DV14).

        Evading is a move as well, for which a player who is not asked can break in.
        """
        attack, rules = state.stack[0], state.rules
        if not isinstance(attack, DeclaredAttack) or attack.is_lost:
            return True
        fire = attack.fire
        flights = (each for each in state.stack if isinstance(each, Flight))
        is_followed = any(
            volley.target == fire.target and flight.unit != fire.unit
            for flight in flights
            for volley in flight.volleys
        )
        may_be_followed = state.has_fog and state.unit(fire.unit).squadron
        is_linked = rules.linked_fire and (is_followed or may_be_followed)
        return not (is_linked and rules.attacker_can_fail)

    def travel_range(self, state: Battle, unit: Ship, turns: int) -> float:
        """From rest, gaining its Thrust in speed each turn."""
        return unit.profile.thrust * turns * (turns + 1) / 2

    def greatest_travel(self, state: Battle, unit: Ship, turns: int) -> float:
        return hypot(*unit.velocity) * turns + self.travel_range(state, unit, turns)

    def faults(self, state: Battle) -> list[SetupFault]:
        faults = state.unknown_weapons()
        for ship in state.units:
            if ship.strength > 1:
                cause = f"{ship.name} has {ship.strength} models; give each ship its own entry"
                faults.append(SetupFault(cause, ship.id))
        sizes = Counter((ship.side, ship.squadron) for ship in state.units if ship.squadron)
        for (side, name), size in sizes.items():
            if size not in SQUADRON_SIZES:
                cause = f"{side.label}'s squadron {name!r} has {count(size, 'ship')}"
                faults.append(SetupFault(f"{cause}; give it two to four"))
        return faults
