"""What the window shows of an Antares position: cards, tokens, gauges and rings."""

from collections.abc import Iterator

from game.engine.display import Card, Gauge, Ring, Stat, Token, Tone
from game.engine.sides import Side
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.state import Battle, Order, Squad
from game.rules.display import Display
from game.rules.wording import count

_ORDER_TONES = {Order.AMBUSH: Tone.WARNING, Order.DOWN: Tone.BAD}
_LENT = {"leader": "Command", "hero": "Initiative"}


class AntaresDisplay(Display[Battle, Squad]):
    primer = (
        "Each unit has a die in the bag. When your side's die is drawn, give one unit an order. A "
        "unit with no order yet may react when it is shot at or assaulted, and that uses up its "
        "turn. A unit in Ambush may shoot an enemy at any point of its move. Hits leave pins, "
        "which weaken shots and tests; Rally sheds them. Each objective that only your models are "
        "near scores a point at the end of a turn."
    )

    def card(self, state: Battle, unit: Squad) -> Card:
        troops, weapon = unit.profile, unit.profile.armament[0]
        stats = (
            Stat("Acc", str(troops.accuracy), "Accuracy: a shot hits on a d10 at or under it."),
            Stat("Str", str(troops.strength), "Strength: to hit in an assault."),
            Stat("Res", str(troops.resist), "Resist: a hit is saved on a d10 at or under it."),
            Stat("Init", str(troops.initiative), "Initiative: the test to react, less pins."),
            Stat("Co", str(troops.command), "Command: order, break and Recover tests, less pins."),
        )
        ranges = " / ".join(f'{limit:g}"' for limit in weapon.ranges)
        lines = [f"{weapon.name}: {ranges}, {count(weapon.shots, 'shot')}, strike {weapon.strike}"]
        if troops.attacks > 1 or troops.assault_strike:
            attacks = count(troops.attacks, "attack")
            lines.append(f"Assault: {attacks}, strike {troops.assault_strike}")
        if stat := _LENT.get(troops.character):
            lines.append(f'Lends its {stat} within {state.rules.character_range:g}"')
        own = (each for each in state.rules.reactions if each.names(unit))
        return Card(stats, (*lines, *(f"Reaction: {each.label}" for each in own)))

    def tokens(self, state: Battle, unit: Squad) -> Iterator[Token]:
        if order := unit.order:
            tone = _ORDER_TONES.get(order, Tone.PLAIN)
            yield Token(order.value, order.capitalize(), tone=tone)
        if unit.pins:
            yield Token("pin", count(unit.pins, "pin"), str(unit.pins), Tone.BAD)

    def gauges(self, state: Battle) -> list[Gauge]:
        drawn = next((frame.side for frame in state.stack if isinstance(frame, GiveOrder)), None)
        red, blue = (len(state.without_orders(side)) - (side is drawn) for side in Side)
        about = "One die for each unit with no order. The side drawn gives the next one (AN1)."
        return [Gauge("Bag", about, red=red, blue=blue)] if state.turn else []

    def rings(self, state: Battle, unit: Squad) -> list[Ring]:
        names = ("Effective range", "Long range", "Extreme range")
        reaches = dict(zip(unit.profile.armament[0].ranges[::-1], names[::-1], strict=True))
        if stat := _LENT.get(unit.profile.character):
            reaches[state.rules.character_range] = f"Lends {stat}"
        return [Ring.around(unit, name, inches) for inches, name in reaches.items()]
