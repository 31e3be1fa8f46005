"""The chances of a shot in WarStrike, and what its suppression is worth."""

from collections.abc import Iterable
from math import inf, nextafter

from game.bots.heuristics.gunnery import Aim, Gunnery, chance_with, with_bonus
from game.bots.heuristics.roles import mean_by_wounds
from game.bots.heuristics.worth import wound_worth
from game.engine.identity_cache import identity_cache
from game.games.warstrike.rules.shooting import cost_of_suppression, hurdles, shots_of, to_hit
from game.games.warstrike.rules.state import Battle, Gun, Squad, Troops, WarStrikeRules
from game.rules.hits import Hurdle

_NERVE_MARKER = 0.12  # As a share of a unit's worth.


def kill_chance(
    rules: WarStrikeRules, target: Squad, kill: int, cover: bool, bonus: int = 0
) -> float:
    """For one hit. `bonus` is to the target's save."""
    return mean_by_wounds(target, lambda troops: _kill_chance(rules, troops, kill, cover, bonus))


@identity_cache
def _kill_chance(
    rules: WarStrikeRules, victim: Troops, kill: int, cover: bool, bonus: int
) -> float:
    save, to_kill = hurdles(rules, victim, kill, cover)
    return (
        Hurdle(with_bonus(save.check, bonus)) if bonus else save
    ).lets_through * to_kill.lets_through


class WarStrikeGunnery(Gunnery[Battle, Squad]):
    def __init__(self, state: Battle, is_defensive: bool = False) -> None:
        """Defensive fire is snap fire at an enemy of which the unit is aware (WS13)."""
        super().__init__(state)
        self._is_defensive = is_defensive

    def shots(self, weapon: Gun) -> int:
        return shots_of(weapon, snap=self._is_defensive)

    def range_bands(self, unit: Squad, weapon: Gun) -> Iterable[float]:
        return (nextafter(self.state.rules.awareness(unit), -inf),)

    def hit_chance(self, aim: Aim[Squad], profile: Troops, weapon: Gun, bonus: int) -> float:
        rules, snap = self.state.rules, self._is_defensive
        aware = snap or aim.range < rules.awareness(aim.unit)
        return chance_with(to_hit(rules, weapon, aim.target, snap, aware), bonus)

    def wound_chance(self, weapon: Gun, victim: Troops, cover: bool, save_bonus: int) -> float:
        return _kill_chance(self.state.rules, victim, weapon.kill, cover, save_bonus)

    def loss(self, unit: Squad, wounds: float, hits: float, any_hit: float) -> float:
        shock = any_hit * cost_of_suppression(self.state) * (not unit.suppressed)
        shock += _NERVE_MARKER * (1 + unit.nerve_markers) * hits / self.state.rules.hits_a_marker
        each = wound_worth(self.state, unit)
        return wounds * each + min(shock, 1) * (each * unit.wounds)
