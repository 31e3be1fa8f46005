"""What Antares's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, ReactionKind, Vocabulary
from game.games.antares.rules.moves import ChooseMove
from game.games.antares.rules.orders import ASSAULT
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN

_BY_EFFECT = {"run": ReactionKind.DODGE, "none": ReactionKind.PROTECT}


class AntaresVocabulary(Vocabulary[Battle, Squad]):
    actions: ClassVar = {
        Intent.SHOOT: (Order.FIRE, "shoot"),
        Intent.ADVANCE: (Order.ADVANCE,),
        Intent.RUN: (Order.RUN,),
        Intent.CHARGE: (ASSAULT,),
        Intent.WAIT: (Order.AMBUSH, KEEP.action),
        Intent.GO_DOWN: (Order.DOWN, STAY_DOWN.action),
        Intent.RALLY: (Order.RALLY,),
        Intent.STOP_WAITING: (GIVE_UP.action, RECOVER.action),
    }

    def reaction_kind(self, state: Battle, name: str) -> ReactionKind:
        return _BY_EFFECT.get(state.rules.reaction(name).effect, ReactionKind.SHOOT)

    def advance_range(self, state: Battle, unit: Squad) -> float:
        return state.advance(unit)

    def is_dodging(self, state: Battle) -> bool:
        frame = state.stack[0]
        return isinstance(frame, ChooseMove) and bool(frame.fleeing)
