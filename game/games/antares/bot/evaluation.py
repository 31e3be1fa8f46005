"""The chance of winning an Antares battle."""

from itertools import starmap

from game.bots.heuristics.calibration import Calibration
from game.bots.heuristics.evaluation import weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.bots.heuristics.roles import kinds, main_weapons, mean_by_wounds
from game.engine.identity_cache import identity_cache
from game.games.antares.bot.estimates import pass_chance
from game.games.antares.bot.gunnery import PIN, AntaresGunnery
from game.games.antares.rules.orders import GiveOrder, order_test
from game.games.antares.rules.shooting import to_hit, to_save
from game.games.antares.rules.state import AntaresRules, Battle, Gun, Order, Squad, Troops

_AMBUSH_SPRUNG = 0.6  # The chance that an ambush gets its shot.
_USUAL_STRIKE = 1
_PER_STRIKE = 0.2  # What a hit gains for each point of Strike above the usual.
_HITS_WHEN_DOWN = 0.6  # The share that are left after being rolled again (AN21).
_READY_WHEN_DOWN = 0.7  # The chance of getting up for the next turn (AN20).


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)
    calibration = Calibration.beside(__file__)

    def __init__(self, state: Battle) -> None:
        summaries = [_summary(state, unit) for unit in state.on_table()]
        super().__init__(AntaresGunnery(state, is_aimed=True), summaries)
        self.to_act = next((e.side for e in state.stack[:1] if isinstance(e, GiveOrder)), None)


def _summary(state: Battle, unit: Squad) -> UnitSummary:
    obeys, is_down = pass_chance(order_test(state, unit, Order.FIRE)), unit.order is Order.DOWN
    return UnitSummary(
        unit,
        obeys if unit.order is None else _AMBUSH_SPRUNG * (unit.order is Order.AMBUSH),
        state.run(unit),
        *_fighting(state.rules, unit),
        readiness=(1 + obeys) / 2 * (_READY_WHEN_DOWN if is_down else 1),
        fitness=max(1 - PIN * (unit.pins + is_down), LEAST_FITNESS),
    )


@identity_cache
def _fighting(rules: AntaresRules, unit: Squad) -> tuple[float, float, float, tuple[float, float]]:
    """Its range, its hits by shooting and in melee, and the wounds that it takes for each hit."""

    def hits(troops: Troops, gun: Gun, models: int) -> float:
        hit = float(to_hit(rules, troops, gun, gun.ranges[0], unit.pins, aimed=True).chance)
        return models * gun.shots * hit * _strike_factor(gun.strike)

    def blows(troops: Troops, models: int) -> float:
        landed = models * troops.attacks * troops.strength / 10  # Each hits on a d10.
        return landed * _strike_factor(troops.assault_strike)

    def wounds_per_hit(cover: bool) -> float:
        save = mean_by_wounds(unit, lambda e: float(to_save(rules, e, _USUAL_STRIKE, cover).chance))
        return (1 - save) * (_HITS_WHEN_DOWN if unit.is_hugging_ground else 1)

    guns = main_weapons(unit)
    reach = max((each.weapon.ranges[1] for each in guns), default=0)
    suffers = wounds_per_hit(cover=False), wounds_per_hit(cover=True)
    return reach, sum(starmap(hits, guns)), sum(starmap(blows, kinds(unit))), suffers


def _strike_factor(strike: int) -> float:
    return 1 - _PER_STRIKE * _USUAL_STRIKE + _PER_STRIKE * strike
