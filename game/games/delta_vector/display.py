"""What the window shows of a Delta Vector position: cards, tokens, gauges and rings."""

from collections.abc import Iterator
from math import hypot

from game.engine.display import Card, Gauge, Link, Readiness, Ring, Stat, Token, Tone
from game.engine.sides import BySide, Side
from game.engine.styles import ArmyStyle
from game.games.delta_vector.narration import DeltaVectorNarrator
from game.games.delta_vector.rules.abilities import for_thrust, thrust_with
from game.games.delta_vector.rules.fleet import commander, control_zone, mates, relays
from game.games.delta_vector.rules.plotting import plot_weapons
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.turn import finished_side
from game.geometry.plane import shifted
from game.rules.display import Display, ability_entries, aura_rings, unit_gauge, unknown_units
from game.rules.wording import count


class DeltaVectorDisplay(Display[Battle, Ship]):
    narrator = DeltaVectorNarrator()
    primer = (
        "Ships keep their velocity, and thrust bends it. Each side picks a ship, and they roll "
        "for the initiative; the winner says who activates. Plot the move and its attacks "
        "together. A ship may react when it is fired on, or when an enemy crosses its Control "
        "Zone, by a contested roll. Each reaction weakens its later shots that turn. Hull "
        "destroyed scores."
    )
    scoring = ("Each point of hull that the enemy loses scores a point (DV24)",)
    styles = BySide(ArmyStyle.REGULAR, ArmyStyle.SLEEK)

    def card(self, state: Battle, unit: Ship) -> Card:
        boosts = for_thrust(state, unit)
        thrust = "How far it can alter its velocity.", *(f"{each}." for each in boosts)
        stats = (
            Stat("CQ", str(unit.cq), "Crew Quality: for contested rolls, and the Control Zone."),
            Stat("Hull", f"{unit.wounds}/{unit.profile.wounds}", "Each point lost scores."),
            Stat("Thrust", f'{thrust_with(unit, boosts):g}"', " ".join(thrust)),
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
        arms = ", ".join(f'{each.label} {each.reach:g}"' for each in plot_weapons(state, unit))
        return Card(
            stats, tuple(filter(None, (arms, ". ".join(roles)))), abilities=ability_entries(unit)
        )

    def tokens(self, state: Battle, unit: Ship) -> Iterator[Token]:
        if unit.flagship:
            yield Token("star", "Flagship")
        if unit.activated and unit.id not in state.activation.ships:
            yield Token("check", "Has activated")
        elif unit.moved and not unit.activated:
            yield Token("run", "Has evaded: it may still shoot, but not move")
        if made := unit.reactions:
            about = f"{count(made, 'reaction')}: -{made} to its shots this turn"
            yield Token("die", about, str(made), Tone.WARNING)
        if unit.failed:
            yield Token("cross", "Has failed: no Offensive reactions", tone=Tone.BAD)

    def readiness(self, state: Battle, unit: Ship) -> Readiness:
        is_done = unit.activated and unit.id not in state.activation.ships
        return Readiness.ACTED if is_done else Readiness.TO_ACT

    def gauges(self, state: Battle) -> list[Gauge]:
        if not state.turn:
            return []
        known = BySide(*(len(state.ready(side)) for side in Side))
        ready = "Ships that have not yet activated this turn (DV7)."
        holder = state.last_winner.label if state.last_winner else "nobody"
        return [
            unit_gauge(state, "Ready", ready, known, exact=finished_side(state)),
            Gauge("Initiative", "The last winner picks first, and wins full ties (DV5).", holder),
        ]

    def rings(self, state: Battle, unit: Ship) -> Iterator[Ring]:
        here, zone = (unit.at,), control_zone(state, unit)
        # A mate that the viewer does not know may be widening it (DV20).
        unknown = (each.squadron for each in unknown_units(state, unit.side))
        may_be_wider = (
            state.rules.squadron_zone_bonus and unit.squadron and unit.squadron in unknown
        )
        label = f'Control Zone {zone:g}"' + (" or more" if may_be_wider else "")
        yield Ring(label, here, zone, always=True, trigger=True)
        for flagship in (each for each in state.on_table(unit.side) if each.flagship):
            scouts = relays(state, flagship)
            if flagship.id == unit.id:
                centres = (*here, *(scout.at for scout in scouts))
                # With no relay it is the same circle as the Control Zone, which is always drawn.
                label = "Command and relay" if scouts else "Command"
                yield Ring(label, centres, unit.cq, always=bool(scouts))
            elif any(scout.id == unit.id for scout in scouts):
                yield Ring(f'Relay {flagship.cq}"', here, flagship.cq)
        yield from aura_rings(unit)

    def links(self, state: Battle, unit: Ship) -> list[Link]:
        velocity = Link(unit.at, shifted(unit.at, unit.velocity), arrow=True)
        ties = [Link(unit.at, mate.at) for mate in mates(state, unit) if mate.id > unit.id]
        return [velocity, *ties] if any(unit.velocity) else ties
