"""The chances of a shot in Antares, and what its pins are worth."""

from collections.abc import Iterable

from game.bots.heuristics.gunnery import Aim, Gunnery, chance_with
from game.bots.heuristics.worth import wound_worth
from game.games.antares.rules.shooting import to_hit, to_save
from game.games.antares.rules.state import Battle, Gun, Squad, Troops

PIN = 0.07  # The share of a unit's worth that one takes.
# Shares of a volley.
AIMED = 1.2  # Under a Fire order.
GLIMPSED = 0.2  # At a squad whose middle is out of sight.


class AntaresGunnery(Gunnery[Battle, Squad]):
    has_reaction_test = True

    def __init__(self, state: Battle, is_aimed: bool = False) -> None:
        super().__init__(state)
        self._is_aimed = is_aimed

    def range_bands(self, unit: Squad, weapon: Gun) -> Iterable[float]:
        return weapon.ranges

    def hit_chance(self, aim: Aim[Squad], profile: Troops, weapon: Gun, bonus: int) -> float:
        check = to_hit(self.state.rules, profile, weapon, aim.range, aim.unit.pins, self._is_aimed)
        return chance_with(check, bonus) ** (2 if aim.target.is_hugging_ground else 1)

    def wound_chance(self, weapon: Gun, victim: Troops, cover: bool, save_bonus: int) -> float:
        return 1 - chance_with(to_save(self.state.rules, victim, weapon.strike, cover), save_bonus)

    def loss(self, unit: Squad, wounds: float, hits: float, any_hit: float) -> float:
        return wounds * wound_worth(self.state, unit) + any_hit * (PIN * unit.value)
