"""What a steal could do to a waiting enemy, and spare a unit on which points ride (CZ10, CZ12)."""

from propcache.api import cached_property

from game.bots.heuristics.firepower import Firepower
from game.bots.missions.stakes import stake
from game.engine.sides import Side
from game.games.code_zero.bot.gunnery import AIMED, CodeZeroGunnery
from game.games.code_zero.bot.shots import shot_after_step, shot_from_here
from game.games.code_zero.rules.activation import Action, DeclaredAction
from game.games.code_zero.rules.state import Team

_AFTER_STEP = 0.7  # The share of a volley that is left, as a sample step may not get the shot.


class Steals:
    """For one side in one state."""

    def __init__(self, gunnery: CodeZeroGunnery, firepower: Firepower[Team], side: Side) -> None:
        self._gunnery, self._firepower, self._side = gunnery, firepower, side
        self._state = gunnery.state
        self._enemies = self._state.known_enemies(side)

    @cached_property
    def _wards(self) -> list[Team]:
        """Its units on which points ride."""
        return [each for each in self._state.on_table(self._side) if stake(self._state, each)]

    def harm_to_wards(self, enemy: Team) -> float:
        return shot_from_here(self._firepower, enemy, self._wards).worth

    @cached_property
    def assailants(self) -> list[Team]:
        """The enemies that wait in the chain with a combat action, and have a shot at a ward."""
        declared = (frame for frame in self._state.stack if isinstance(frame, DeclaredAction))
        waiting = {each.unit for each in declared if each.action is Action.COMBAT}
        return [each for each in self._enemies if each.id in waiting and self.harm_to_wards(each)]

    def worth_as_last_link(self, unit: Team, enemy: Team) -> float:
        """What a unit, and no other, could spare a ward from an enemy that steals back (CZ12)."""
        state = self._state
        if not (self._wards and state.ap[self._side] > 1 and state.ap[enemy.side]):
            return 0.0
        free = [each for each in state.on_table(self._side) if not each.actions]

        def spared(other: Team) -> float:
            if other.actions or not (harm := self.harm_to_wards(other)):
                return 0.0
            shots = {each.id: self.shot_by_stealing(each, other, is_sought=True) for each in free}
            own, rest = shots.pop(unit.id), max(shots.values(), default=0)
            return harm * (self.share_silenced(other, own) - self.share_silenced(other, rest))

        return max([0, *map(spared, self._enemies)]) if enemy in self.assailants else 0.0

    def shot_by_stealing(self, unit: Team, enemy: Team, is_sought: bool) -> float:
        shot = AIMED * shot_from_here(self._firepower, unit, [enemy]).worth
        for jumps in (False, True)[: 1 + unit.can_jump]:
            shot = shot or _AFTER_STEP * shot_after_step(
                self._firepower, unit, [enemy], jumps, [enemy] * is_sought
            )
        return shot

    def share_silenced(self, enemy: Team, shot: float) -> float:
        return min(shot / (self._gunnery.wound_worth(enemy) * enemy.wounds or 1), 1)
