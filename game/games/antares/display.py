"""What the window shows of an Antares position: cards, tokens, gauges and rings."""

from collections.abc import Iterator
from typing import ClassVar

from game.engine.display import Gauge, Posture, Readiness, Ring, Stat, Token, Tone
from game.engine.sides import BySide, Side
from game.engine.styles import ArmyStyle
from game.games.antares.narration import AntaresNarrator
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.state import Battle, Gun, Order, Squad, Troops
from game.rules.display import unit_gauge
from game.rules.ground_display import GroundDisplay
from game.rules.wording import count

_ORDER_TONES = {Order.AMBUSH: Tone.WARNING, Order.DOWN: Tone.BAD}
_POSTURES = {Order.AMBUSH: Posture.KNEELING, Order.DOWN: Posture.PRONE}
_BANDS = ("Effective range", "Long range", "Extreme range")
_LENT = {"leader": "Command", "hero": "Initiative"}


class AntaresDisplay(GroundDisplay[Battle, Squad]):
    narrator = AntaresNarrator()
    order_terms: ClassVar = {
        "fire": "aimed, with no move",
        "advance": "may then shoot, unaimed",
        "run": "gives up its shot",
        "assault": "runs into contact, and both fight",
    }
    primer = (
        "Each unit has a die in the bag. When your side's die is drawn, give one unit an order. A "
        "unit with no order yet may react when it is shot at or assaulted, and that uses up its "
        "turn. A unit in Ambush may shoot an enemy at any point of its move. Hits leave pins, "
        "which weaken shots and tests; Rally sheds them. Each objective that only your models are "
        "near scores a point at the end of a turn."
    )
    styles = BySide(ArmyStyle.ARMOURED, ArmyStyle.SLEEK)

    def stats(self, state: Battle, unit: Squad, profile: Troops) -> tuple[Stat, ...]:
        run = f'An Advance, at its slowest pace. A Run is {state.run(unit):g}".'
        return (
            Stat("Move", f'{state.advance(unit):g}"', run),
            Stat("Acc", str(profile.accuracy), "Accuracy: a shot hits on a d10 at or under it."),
            Stat("Str", str(profile.strength), "Strength: to hit in an assault."),
            Stat("Res", str(profile.resist), "Resist: a hit is saved on a d10 at or under it."),
            Stat("Init", str(profile.initiative), "Initiative: the test to react, less pins."),
            Stat("Co", str(profile.command), "Command: order, break and Recover tests, less pins."),
        )

    def notes(self, state: Battle, unit: Squad) -> Iterator[str]:
        for troops in dict.fromkeys(unit.profiles if unit.members else [unit.profile]):
            whose = f" by {troops.name}" if unit.members else ""
            if troops.attacks > 1 or troops.assault_strike:
                attacks = count(troops.attacks, "attack")
                yield f"Assault{whose}: {attacks}, strike {troops.assault_strike}"
            if stat := _LENT.get(troops.character):
                lends = f"{troops.name} lends" if unit.members else "Lends"
                yield f'{lends} its {stat} within {state.rules.character_range:g}"'
        yield from (f"Reaction: {each.label}" for each in state.rules.reactions if each.names(unit))

    def weapon_effects(self, weapon: Gun) -> list[str]:
        return [f"strike {weapon.strike}"]

    def range_bands(self, weapon: Gun) -> list[tuple[str, float]]:
        return [*zip(_BANDS, weapon.ranges, strict=True)]

    def tokens(self, state: Battle, unit: Squad) -> Iterator[Token]:
        if order := unit.order:
            tone = _ORDER_TONES.get(order, Tone.PLAIN)
            yield Token(order.value, order.capitalize(), tone=tone)
        if unit.pins:
            yield Token("pin", count(unit.pins, "pin"), str(unit.pins), Tone.BAD)

    def readiness(self, state: Battle, unit: Squad) -> Readiness:
        return Readiness.ACTED if unit.order else Readiness.TO_ACT

    def posture(self, state: Battle, unit: Squad) -> Posture:
        return _POSTURES.get(unit.order, Posture.STANDING) if unit.order else Posture.STANDING

    def gauges(self, state: Battle) -> list[Gauge]:
        drawn = next((frame.side for frame in state.stack if isinstance(frame, GiveOrder)), None)
        known = BySide(*(len(state.without_orders(side)) for side in Side))
        about = "One die for each unit with no order. The side drawn gives the next one (AN1)."
        return [unit_gauge(state, "Bag", about, known, drawn)] if state.turn else []

    def rings(self, state: Battle, unit: Squad) -> Iterator[Ring]:
        yield from super().rings(state, unit)
        for character, stat in _LENT.items():
            if models := [n for n, each in enumerate(unit.profiles) if each.character == character]:
                yield Ring.around(unit, f"Lends {stat}", state.rules.character_range, models)
