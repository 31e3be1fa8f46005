"""The chance of winning an Antares battle."""

from game.bots.heuristics.evaluation import weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.bots.heuristics.worth import main_weapon
from game.games.antares.bot.estimates import PIN, pass_chance
from game.games.antares.rules.orders import order_test
from game.games.antares.rules.shooting import to_hit, to_save
from game.games.antares.rules.state import Battle, Gun, Order, Squad

_AMBUSH_SPRUNG = 0.6  # The chance that an ambush gets its shot.
_USUAL_STRIKE = 1
_PER_STRIKE = 0.2  # What a hit gains for each point of Strike above the usual.
_HITS_WHEN_DOWN = 0.6  # The share that are left after being rolled again (AN21).
_READY_WHEN_DOWN = 0.7  # The chance of getting up for the next turn (AN20).


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)

    def __init__(self, state: Battle) -> None:
        super().__init__(state, [_summary(state, unit) for unit in state.on_table()])


def _summary(state: Battle, unit: Squad) -> UnitSummary:
    rules, troops, weapon, models = (
        state.rules,
        unit.profile,
        main_weapon(unit) or Gun("", (0, 0, 0)),
        len(unit.models),
    )
    obeys = pass_chance(order_test(state, unit, Order.FIRE))
    hit = float(to_hit(rules, troops, weapon, weapon.ranges[0], unit.pins, aimed=True).chance)
    saves = (float(to_save(rules, troops, _USUAL_STRIKE, cover).chance) for cover in (False, True))
    blows = models * troops.attacks * troops.strength / 10  # Each hits on a d10.
    is_down = unit.order is Order.DOWN
    bare, covered = ((1 - save) * (_HITS_WHEN_DOWN if is_down else 1) for save in saves)
    return UnitSummary(
        unit,
        activations=obeys if unit.order is None else _AMBUSH_SPRUNG * (unit.order is Order.AMBUSH),
        move=rules.run,
        weapon_range=weapon.ranges[1],
        shooting_hits=models * weapon.shots * hit * _strike_factor(weapon.strike),
        melee_hits=blows * _strike_factor(troops.assault_strike),
        wounds_per_hit=(bare, covered),
        readiness=(1 + obeys) / 2 * (_READY_WHEN_DOWN if is_down else 1),
        fitness=max(1 - PIN * (unit.pins + is_down), LEAST_FITNESS),
    )


def _strike_factor(strike: int) -> float:
    return 1 - _PER_STRIKE * _USUAL_STRIKE + _PER_STRIKE * strike
