"""What Delta Vector's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, ReactionKind, Vocabulary
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.defence import Evade
from game.games.delta_vector.rules.initiative import ACTIVATE, PICK
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship


class DeltaVectorVocabulary(Vocabulary[Battle, Ship]):
    actions: ClassVar = {Intent.ACTIVATE: (PICK, ACTIVATE)}

    def reaction_kind(self, state: Battle, name: str) -> ReactionKind:
        if name == Reaction.EVADE:
            return ReactionKind.DODGE
        return ReactionKind.SHOOT if Reaction(name).shoots else ReactionKind.PROTECT

    def advance_range(self, state: Battle, unit: Ship) -> float:
        return lasting_thrust(state, unit)

    def is_dodging(self, state: Battle) -> bool:
        return isinstance(state.stack[0], Evade)
