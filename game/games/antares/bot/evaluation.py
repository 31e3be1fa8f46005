"""Who is winning an Antares battle."""

from game.bots.heuristics.evaluation import Assets, Fighter, red_chance
from game.games.antares.rules.orders import order_test
from game.games.antares.rules.shooting import to_hit, to_save
from game.games.antares.rules.state import Battle, Order, Squad

WEIGHTS = Assets(
    banked=1, holding=1, coming=0.6, force=1, shaken=-1, threat=0.7, menace=0.4, tempo=0
)
_PIN = 0.07  # The share of a unit's worth that each takes.
_AMBUSH = 0.6  # The chance that one is sprung.
_STRIKE = 1  # Of an ordinary weapon.


def appraise(state: Battle) -> float:
    return red_chance(state, fighters(state), WEIGHTS)


def fighters(state: Battle) -> list[Fighter]:
    return [_fighter(state, unit) for unit in state.on_table()]


def _fighter(state: Battle, unit: Squad) -> Fighter:
    rules, troops, models = state.rules, unit.profile, len(unit.models)
    test = order_test(state, unit, Order.FIRE)
    obeys = float(test.chance) if test else 1.0
    hit = to_hit(rules, unit, troops.weapon.ranges[0], aimed=True).chance
    bare, covered = (1 - float(to_save(rules, unit, _STRIKE, on).chance) for on in (False, True))
    is_down = unit.order is Order.DOWN
    shielded = 0.6 if is_down else 1  # Hits are rolled again (AN21).
    return Fighter(
        unit,
        actions=obeys if unit.order is None else _AMBUSH * (unit.order is Order.AMBUSH),
        stride=rules.run,
        reach=troops.weapon.ranges[1],
        hits=models * troops.weapon.shots * float(hit) * (0.8 + 0.2 * troops.weapon.strike),
        blows=models * troops.attacks * troops.strength / 10 * (0.8 + 0.2 * troops.assault_strike),
        frailty=(bare * shielded, covered * shielded),
        readiness=(1 + obeys) / 2 * (0.7 if is_down else 1),
        fitness=max(1 - _PIN * (unit.pins + is_down), 0.2),
    )
