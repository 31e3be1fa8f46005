"""Delta Vector as the rest of Snapfire sees it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import hypot
from random import Random
from typing import ClassVar

from game.engine.display import Card, Gauge, Link, Ring, Stat, Token, Tone
from game.engine.errors import InvalidInputError
from game.engine.frames import Frames
from game.engine.position import Position
from game.engine.ruleset import Advice, OddsTable, Ruleset, Threat
from game.engine.sides import Side
from game.games.delta_vector.bot.elite_plots import Duellist
from game.games.delta_vector.bot.evaluation import appraise
from game.games.delta_vector.bot.policy import advise
from game.games.delta_vector.bot.vocabulary import DeltaVectorPhrasebook
from game.games.delta_vector.rules.activation import Declare
from game.games.delta_vector.rules.contest import Dice, chances, winners
from game.games.delta_vector.rules.fleet import (
    SQUADRON_SIZES,
    commander,
    control_zone,
    mates,
    relays,
)
from game.games.delta_vector.rules.plotting import Helm, mounts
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
from game.geometry.plane import Path, shifted
from game.rules.deployment import set_up
from game.rules.plotting import Plot
from game.rules.wording import count


def _contest_odds(
    rules: DeltaVectorRules, given: Mapping[str, Sequence[int]]
) -> dict[str, Fraction]:
    ours, theirs = given["cq"]
    if not all(LEAST_CQ <= cq <= MOST_CQ for cq in (ours, theirs)):
        raise InvalidInputError(f"--cq {ours} {theirs}: give each CQ from {LEAST_CQ} to {MOST_CQ}")
    first, second = winners(chances(Dice.of(rules), ours, theirs))
    return {"first": first, "second": second, "both_fail": 1 - first - second}


class DeltaVector(Ruleset[Battle, Ship]):
    name = "delta-vector"
    title = "Delta Vector"
    tagline = "Ships with inertia, Control Zones, and a contested roll for every reaction."
    primer = (
        "Ships keep their velocity, and thrust bends it. Each side picks a ship, and they roll "
        "for the initiative; the winner says who activates. Plot the move and its attacks "
        "together. A ship may react when it is fired on, or when an enemy crosses its Control "
        "Zone, by a contested roll. Each reaction weakens its later shots that turn. Hull "
        "destroyed scores."
    )
    scoring = ("Each point of hull that the enemy loses scores a point (DV24)",)
    credit = "After the initiative and reaction rules on the Delta Vector blog."
    setting = "space"
    state_type = Battle
    rules_type = DeltaVectorRules
    profile_type = ShipClass
    unit_type = Ship
    phrasebook = DeltaVectorPhrasebook()
    umpire_tokens = ("activated", "moved", "reactions", "failed")
    odds: ClassVar = {
        "contest": OddsTable(
            "A contested roll, in which the first has the initiative (DV2-DV4).",
            {"cq": 2},
            _contest_odds,
        ),
    }

    def opening(self, state: Battle) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Battle) -> list[str]:
        return [reaction.value for reaction in Reaction]

    def advise(self, position: Position, random: Random) -> list[Advice]:
        return advise(position, random)

    def ponder(self, position: Position, random: Random) -> list[Advice]:
        if isinstance(position.question, Helm):
            return Duellist(position.question).advise(random)
        return advise(position, random)

    def appraise(self, state: Battle) -> float:
        return appraise(state)

    def is_between_activations(self, position: Position) -> bool:
        """The roll for the initiative counts with the activation before it."""
        return any(isinstance(top, Declare) and not top.flights for top in position.state.stack[:1])

    def card(self, state: Battle, unit: Ship) -> Card:
        stats = (
            Stat("CQ", str(unit.cq), "Crew Quality: for contested rolls, and the Control Zone."),
            Stat("Hull", f"{unit.wounds}/{unit.profile.wounds}", "Each point lost scores."),
            Stat("Thrust", f'{unit.profile.thrust:g}"', "How far it can alter its velocity."),
            Stat("Speed", f'{hypot(*unit.velocity):.1f}"', "How far it drifts in a turn."),
        )
        roles = []
        if unit.squadron:
            roles.append(f"{'Parted from ' * unit.detached}{unit.squadron} squadron")
        if unit.flagship:
            roles.append(f'Lends its CQ within {unit.cq}"')
        if unit.profile.relays:
            roles.append("Relays orders")
        if unit.on_table and (flagship := commander(state, unit)):
            roles.append(f"Initiative on CQ {flagship.cq}")
        # The card has few lines, so a weapon's full rule is left to its button.
        arms = ", ".join(f'{mount.label} {mount.reach:g}"' for mount in mounts(state, unit))
        return Card(stats, tuple(filter(None, (arms, ". ".join(roles)))))

    def tokens(self, state: Battle, unit: Ship) -> list[Token]:
        tokens = []
        if unit.flagship:
            tokens.append(Token("star", "Flagship"))
        if unit.activated and unit.id not in state.activation.ships:
            tokens.append(Token("check", "Has activated"))
        elif unit.moved and not unit.activated:
            tokens.append(Token("run", "Has evaded: it may still shoot, but not move"))
        if made := unit.reactions:
            about = f"{count(made, 'reaction')}: -{made} to its shots this turn"
            tokens.append(Token("die", about, str(made), Tone.WARNING))
        if unit.failed:
            tokens.append(Token("cross", "Has failed: no Offensive reactions", tone=Tone.BAD))
        return tokens

    def gauges(self, state: Battle) -> list[Gauge]:
        if not state.turn:
            return []
        red, blue = (len(state.ready(side)) for side in Side)
        holder = state.last_winner.label if state.last_winner else "nobody"
        return [
            Gauge(
                "Ready", "Ships that have not yet activated this turn (DV7).", red=red, blue=blue
            ),
            Gauge("Initiative", "The last winner picks first, and wins full ties (DV5).", holder),
        ]

    def rings(self, state: Battle, unit: Ship) -> list[Ring]:
        here, zone = (unit.at,), control_zone(state, unit)
        rings = [Ring(f'Control Zone {zone:g}"', here, zone, always=True, trigger=True)]
        for flagship in (each for each in state.on_table(unit.side) if each.flagship):
            scouts = relays(state, flagship)
            if flagship.id == unit.id:
                centres = (*here, *(scout.at for scout in scouts))
                # With no relay it is the same circle as the Control Zone, which is always drawn.
                label = "Command and relay" if scouts else "Command"
                rings.append(Ring(label, centres, unit.cq, always=bool(scouts)))
            elif any(scout.id == unit.id for scout in scouts):
                rings.append(Ring(f'Relay {flagship.cq}"', here, flagship.cq))
        return rings

    def links(self, state: Battle, unit: Ship) -> list[Link]:
        velocity = Link(unit.at, shifted(unit.at, unit.velocity), arrow=True)
        ties = [Link(unit.at, mate.at) for mate in mates(state, unit) if mate.id > unit.id]
        return [velocity, *ties] if any(unit.velocity) else ties

    def threats(self, state: Battle, unit: Ship, paths: Sequence[Path]) -> list[Threat]:
        frame = state.stack[0]
        if not isinstance(frame, Declare):
            return []
        return list(frame.ask(state).threats(Plot(paths[0][-1])))

    def faults(self, state: Battle) -> list[str]:
        faults = state.unknown_weapons()
        faults += [
            f"{ship.name} has {ship.strength} models; give each ship its own entry"
            for ship in state.units
            if ship.strength > 1
        ]
        sizes = Counter((ship.side, ship.squadron) for ship in state.units if ship.squadron)
        return faults + [
            f"{side.label}'s squadron {name!r} has {count(size, 'ship')}; give it two to four"
            for (side, name), size in sizes.items()
            if size not in SQUADRON_SIZES
        ]
