"""The chances of a shot or a blow in Code Zero."""

from game.bots.heuristics.gunnery import Aim, Gunnery, chance_with
from game.bots.heuristics.roles import kinds, mean_by_wounds
from game.bots.heuristics.worth import wound_worth
from game.engine.sides import Side
from game.games.code_zero.rules.combat import Manner, to_hit, to_save
from game.games.code_zero.rules.state import Battle, CodeZeroRules, Gun, Team, Troops

AIMED = 1.4  # Times a volley, with both of an activation's actions spent on it.
_YET_TO_ACT = 1.4  # Damage counts for more against an enemy that is waiting in the chain.


def melee_hits(rules: CodeZeroRules, unit: Team, bonus: int = 0) -> float:
    def hit(troops: Troops) -> float:
        return chance_with(to_hit(rules, troops.skill, unit.fatigue, Manner.MELEE), bonus)

    return sum(count * troops.attacks * hit(troops) for troops, count in kinds(unit))


class CodeZeroGunnery(Gunnery[Battle, Team]):
    """As one side weighs them."""

    def __init__(self, state: Battle, side: Side | None, manner: Manner = Manner.PLAIN) -> None:
        super().__init__(state)
        self._side, self._manner = side, manner

    def hit_chance(self, aim: Aim[Team], profile: Troops, weapon: Gun, bonus: int) -> float:
        check = to_hit(self.state.rules, profile.skill, aim.unit.fatigue, self._manner, aim.cover)
        return chance_with(check, bonus)

    def wound_chance(
        self, weapon: Gun | None, victim: Troops, cover: bool, save_bonus: int
    ) -> float:
        return 1 - chance_with(to_save(victim.armour, weapon.pierce if weapon else 0), save_bonus)

    def wound_worth(self, unit: Team) -> float:
        urgency = _YET_TO_ACT if unit.actions and unit.side is not self._side else 1
        return wound_worth(self.state, unit) * urgency

    def loss(self, unit: Team, wounds: float, hits: float, any_hit: float) -> float:
        return wounds * self.wound_worth(unit)

    def melee_worth(self, unit: Team, target: Team) -> float:
        hits = melee_hits(self.state.rules, unit, self.bonuses.to_strike(unit, target))
        save = self.bonuses.defence(target, unit, is_melee=True).save
        wounds = hits * mean_by_wounds(target, lambda e: self.wound_chance(None, e, False, save))
        return min(wounds, target.wounds) * self.wound_worth(target)
