"""What Delta Vector's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, ReactionKind, Vocabulary
from game.games.delta_vector.rules.defence import Evade
from game.games.delta_vector.rules.initiative import ACTIVATE, PICK
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship


class DeltaVectorVocabulary(Vocabulary[Battle, Ship]):
    actions: ClassVar = {Intent.ACTIVATE: (PICK, ACTIVATE)}

    def reaction_kinds(self, state: Battle) -> dict[str, ReactionKind]:
        kinds = {
            each.value: ReactionKind.SHOOT if each.shoots else ReactionKind.PROTECT
            for each in Reaction
        }
        return kinds | {Reaction.EVADE.value: ReactionKind.DODGE}

    def weapon_range(self, state: Battle, unit: Ship) -> float:
        return max((weapon.range for weapon in state.weapons(unit)), default=0)

    def advance_range(self, state: Battle, unit: Ship) -> float:
        return unit.profile.thrust

    def is_shaken(self, unit: Ship) -> bool:
        return unit.failed or unit.reactions > 1

    def is_dodging(self, state: Battle) -> bool:
        return isinstance(state.stack[0], Evade)
