"""What Delta Vector's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, Mount, ReactionKind, Vocabulary
from game.games.delta_vector.rules.abilities import for_range, lasting_thrust
from game.games.delta_vector.rules.activation import PLOT
from game.games.delta_vector.rules.defence import Evade
from game.games.delta_vector.rules.initiative import ACTIVATE, FORCE, PICK
from game.games.delta_vector.rules.reactions import Reaction, weapons_with_a_shot
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import loads_left, why_no_shot


class DeltaVectorVocabulary(Vocabulary[Battle, Ship]):
    actions: ClassVar = {Intent.ACTIVATE: (PICK, ACTIVATE, PLOT.action), Intent.HAND_OVER: (FORCE,)}

    def reaction_kind(self, state: Battle, name: str) -> ReactionKind:
        if name == Reaction.EVADE:
            return ReactionKind.DODGE
        return ReactionKind.SHOOT if Reaction(name).shoots else ReactionKind.PROTECT

    def advance_range(self, state: Battle, unit: Ship) -> float:
        return lasting_thrust(state, unit)

    def mounts(self, state: Battle, unit: Ship) -> list[Mount]:
        """A doctrine is also checked in a scenario that has misspelt a weapon."""
        labels = {each.name: each.label for each in state.rules.weapons}
        return [Mount(name, labels.get(name, name)) for name in unit.profile.weapons]

    def mounts_that_bear(
        self, state: Battle, unit: Ship, enemy: Ship, is_reacting: bool
    ) -> list[Mount]:
        mounts = self.mounts(state, unit)
        if is_reacting:
            return [mounts[each] for each in weapons_with_a_shot(state, unit, enemy)]
        return [
            mounts[index]
            for index, weapon in enumerate(state.weapons(unit))
            if loads_left(state, unit, index) != 0
            and not why_no_shot(state, unit, enemy, index, for_range(state, unit, weapon, enemy))
        ]

    def is_dodging(self, state: Battle) -> bool:
        return isinstance(state.stack[0], Evade)
