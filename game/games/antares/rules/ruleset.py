"""Antares as the rest of Snapfire sees it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import ClassVar

from game.engine.answers import Move
from game.engine.display import Card, Gauge, Ring, Stat, Token, Tone
from game.engine.frames import Frames
from game.engine.position import Position
from game.engine.ruleset import Advice, OddsTable, Ruleset, Threat
from game.engine.sides import Side
from game.games.antares.bot.evaluation import appraise
from game.games.antares.bot.policy import advise
from game.games.antares.bot.vocabulary import AntaresPhrasebook
from game.games.antares.rules.command_tests import stat_test
from game.games.antares.rules.moves import ChooseMove
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.scenario_checks import faults
from game.games.antares.rules.state import AntaresRules, Battle, Order, Squad, Troops
from game.games.antares.rules.turn import BeginTurn
from game.geometry.plane import Path
from game.rules.deployment import set_up
from game.rules.wording import count

_ORDER_TONES = {Order.AMBUSH: Tone.WARNING, Order.DOWN: Tone.BAD}
_LENT = {"leader": "Command", "hero": "Initiative"}


def _test_odds(_: AntaresRules, given: Mapping[str, Sequence[int]]) -> dict[str, Fraction]:
    chance = stat_test("Stat", given["stat"][0], given["pins"][0]).chance
    return {"pass": chance, "fail": 1 - chance}


class Antares(Ruleset[Battle, Squad]):
    name = "antares"
    title = "Antares"
    tagline = "Order dice from a bag, pins, and ambushes that stop a move in mid-path."
    primer = (
        "Each unit has a die in the bag. When your side's die is drawn, give one unit an order. A "
        "unit with no order yet may react when it is shot at or assaulted, and that uses up its "
        "turn. A unit in Ambush may shoot an enemy at any point of its move. Hits leave pins, "
        "which weaken shots and tests; Rally sheds them. Each objective that only your models are "
        "near scores a point at the end of a turn."
    )
    credit = "After Beyond the Gates of Antares, by Rick Priestley and Tim Bancroft."
    state_type = Battle
    rules_type = AntaresRules
    profile_type = Troops
    unit_type = Squad
    umpire_tokens = ("order", "pins")
    phrasebook = AntaresPhrasebook()
    odds: ClassVar = {
        "reaction": OddsTable("A test on Initiative (AN7).", {"stat": 1, "pins": 1}, _test_odds),
        "order": OddsTable("A test on Command (AN4).", {"stat": 1, "pins": 1}, _test_odds),
    }

    def opening(self, state: Battle) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Battle) -> list[str]:
        return [reaction.name for reaction in state.rules.reactions]

    def advise(self, position: Position, random: Random) -> list[Advice]:
        return advise(position, random)

    def appraise(self, state: Battle) -> float:
        return appraise(state)

    def card(self, state: Battle, unit: Squad) -> Card:
        troops, weapon = unit.profile, unit.profile.weapon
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
            lines.append(
                f"Assault: {count(troops.attacks, 'attack')}, strike {troops.assault_strike}"
            )
        if stat := _LENT.get(troops.character):
            lines.append(f'Lends its {stat} within {state.rules.character_range:g}"')
        own = (each for each in state.rules.reactions if each.names(unit))
        return Card(stats, (*lines, *(f"Reaction: {each.label}" for each in own)))

    def tokens(self, state: Battle, unit: Squad) -> list[Token]:
        tokens = []
        if order := unit.order:
            tone = _ORDER_TONES.get(order, Tone.PLAIN)
            tokens.append(Token(order.value, order.capitalize(), tone=tone))
        if unit.pins:
            tokens.append(Token("pin", count(unit.pins, "pin"), str(unit.pins), Tone.BAD))
        return tokens

    def gauges(self, state: Battle) -> list[Gauge]:
        drawn = next((frame.side for frame in state.stack if isinstance(frame, GiveOrder)), None)
        red, blue = (len(state.without_orders(side)) - (side is drawn) for side in Side)
        about = "One die for each unit with no order. The side drawn gives the next one (AN1)."
        return [Gauge("Bag", about, red=red, blue=blue)] if state.turn else []

    def rings(self, state: Battle, unit: Squad) -> list[Ring]:
        centres = tuple(model.at for model in unit.models)
        names = ("Effective range", "Long range", "Extreme range")
        reaches = dict(zip(unit.profile.weapon.ranges[::-1], names[::-1], strict=True))
        if stat := _LENT.get(unit.profile.character):
            reaches[state.rules.character_range] = f"Lends {stat}"
        return [
            Ring(f'{name} {far:g}"', centres, far + unit.radius) for far, name in reaches.items()
        ]

    def threats(self, state: Battle, unit: Squad, paths: Sequence[Path]) -> list[Threat]:
        frame = state.stack[0]
        if not isinstance(frame, ChooseMove):
            return []
        return frame.under_way(state, Move(tuple(paths))).threats(state)

    def faults(self, state: Battle) -> list[str]:
        return list(faults(state))
