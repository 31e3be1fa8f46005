"""What Code Zero's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, ReactionKind, Vocabulary
from game.games.code_zero.rules.activation import IDLE, Action
from game.games.code_zero.rules.combat import MELEE, SHOOT
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import Battle, Team
from game.games.code_zero.rules.turn import END_ROUND


class CodeZeroVocabulary(Vocabulary[Battle, Team]):
    actions: ClassVar = {
        Intent.SHOOT: (Action.COMBAT, SHOOT, MELEE),
        Intent.ADVANCE: (Action.MOVE,),
        Intent.RUN: (Action.MOVE,),
        Intent.JUMP: (Action.SPECIAL,),
        Intent.WAIT: (IDLE,),
        Intent.END_ROUND: (END_ROUND.action,),
    }

    def reaction_kind(self, state: Battle, name: str) -> ReactionKind:
        return ReactionKind.SHOOT if name == SNAPFIRE else ReactionKind.INTERRUPT

    def advance_range(self, state: Battle, unit: Team) -> float:
        return state.short_move(unit)

    def effort(self, state: Battle, unit: Team) -> float:
        return unit.activations / max(state.rules.fresh_activations, 1)
