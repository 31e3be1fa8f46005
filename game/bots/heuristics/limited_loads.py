"""What a limited load is worth if it is kept (A3)."""

from collections.abc import Iterator
from math import inf
from typing import Any, Generic, NamedTuple, TypeVar

from game.bots.heuristics.firing_angles import HEAD_ON
from game.bots.heuristics.gunnery import Aim, Carried, Gunnery
from game.engine.profiles import ModelType
from game.engine.units import Unit
from game.rules.attacks import Attack

U = TypeVar("U", bound=Unit)

# The chance that a kept load gets a clear shot: at another enemy, and again at the same one.
_OTHER_TARGET, _SAME_TARGET = 0.6, 0.25
_TURNS_TO_FIND = 2  # With fewer turns to spare than this, those chances fall towards nothing.


class KeptLoad(NamedTuple):
    worth: float = 0.0
    weapon: str = ""
    enemy: str = ""
    """The id of the unit that it is kept for."""


class Loads(Generic[U]):
    """For one state, which it remembers."""

    def __init__(self, gunnery: Gunnery[Any, U]) -> None:
        self._gunnery, self._state = gunnery, gunnery.state
        self._gains: dict[tuple[str, int, str], dict[str, float]] = {}

    def kept(self, unit: U, carried: Carried, target: U | None) -> KeptLoad:
        """One that is not fired at this target now. Each that is left needs a turn of its own."""
        spare_turns = self._state.rules.turns - max(self._state.turn, 1) - (carried.loads - 1)
        if spare_turns <= 0:
            return KeptLoad()
        worths = (
            (gain * (_SAME_TARGET if target and enemy == target.id else _OTHER_TARGET), enemy)
            for enemy, gain in self._gain_by_enemy(unit, carried).items()
        )
        worth, enemy = max(worths, default=(0.0, ""))
        patience = min(spare_turns / _TURNS_TO_FIND, 1)
        return KeptLoad(max(worth, 0) * patience, carried.weapon.name, enemy)

    def used_by(self, attack: Attack) -> Iterator[KeptLoad]:
        """What each load that an attack uses would have been worth."""
        unit, target = self._state.unit(attack.unit), self._state.unit(attack.target)
        for number, slot in attack.loads:
            model = next(each for each in unit.models if each.number == number)
            weapon = unit.profile_of(model).armament[slot]
            carried = next(e for e in self._gunnery.carried(unit, model, target) if e[1] is weapon)
            yield self.kept(unit, carried, target)

    def worth(self, unit: U) -> float:
        """Of all the loads that a unit has left to shoot with."""
        limited = {each.model for each in unit.loaded_weapons if each.weapon.loads}
        return sum(
            self.kept(unit, each._replace(loads=nth + 1), None).worth
            for index in sorted(limited)
            for each in self._gunnery.carried(unit, unit.models[index], None)
            if each.loads < inf
            for nth in range(min(int(each.loads), self._state.rules.turns))
        )

    def _gain_by_enemy(self, unit: U, limited: Carried) -> dict[str, float]:
        """What a load adds to its model's other fire, at each enemy that is left or is to come."""
        profile, weapon = limited.profile, limited.weapon
        key = unit.id, id(profile), weapon.name
        if key not in self._gains:
            instead = () if profile.model_type is ModelType.VEHICLE else profile.armament
            free = [Carried(profile, each) for each in instead if not (each.loads or each.smoke)]
            usual_range, gains = max(weapon.min_range, weapon.max_range / 2), {}
            for enemy in (e for e in self._state.units if e.side is not unit.side and e.models):
                aim = Aim(self._gunnery, unit, enemy, usual_range, False, HEAD_ON)
                otherwise = max((aim.damage(each) for each in free if aim.bears(each)), default=0)
                gains[enemy.id] = aim.damage(Carried(profile, weapon)) - otherwise
            self._gains[key] = gains
        return self._gains[key]
