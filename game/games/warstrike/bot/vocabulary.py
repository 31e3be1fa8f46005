"""What WarStrike's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, Vocabulary
from game.games.warstrike.rules.state import Action, Battle, Squad


class WarStrikeVocabulary(Vocabulary[Battle, Squad]):
    actions: ClassVar = {
        Intent.SHOOT: (Action.OPEN_FIRE, "fire"),
        Intent.ADVANCE: (Action.ADVANCE,),
        Intent.RUN: (Action.AT_THE_DOUBLE,),
        Intent.WAIT: (Action.GET_DOWN,),
        Intent.GO_DOWN: (Action.GET_DOWN,),
        Intent.FORCED: (Action.FALL_BACK,),
    }

    def advance_range(self, state: Battle, unit: Squad) -> float:
        return state.advance(unit)
