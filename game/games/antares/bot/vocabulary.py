"""What Antares's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Deed, Phrasebook, Response
from game.games.antares.rules.moves import ChooseMove
from game.games.antares.rules.orders import ASSAULT
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN

_BY_EFFECT = {"run": Response.DODGE, "none": Response.PROTECT}


class AntaresPhrasebook(Phrasebook[Battle, Squad]):
    actions: ClassVar = {
        Deed.SHOOT: (Order.FIRE, "shoot"),
        Deed.ADVANCE: (Order.ADVANCE,),
        Deed.RUN: (Order.RUN,),
        Deed.CHARGE: (ASSAULT,),
        Deed.WATCH: (Order.AMBUSH, KEEP.action),
        Deed.GO_DOWN: (Order.DOWN, STAY_DOWN.action),
        Deed.RALLY: (Order.RALLY,),
        Deed.STAND_TO: (GIVE_UP.action, RECOVER.action),
    }

    def responses(self, state: Battle) -> dict[str, Response]:
        reactions = state.rules.reactions
        return {each.name: _BY_EFFECT.get(each.effect, Response.SHOOT) for each in reactions}

    def reach(self, state: Battle, unit: Squad) -> float:
        return unit.profile.weapon.reach

    def pace(self, state: Battle, unit: Squad) -> float:
        return state.rules.advance

    def is_shaken(self, unit: Squad) -> bool:
        return unit.pins > 1  # One pin is shed by the next order's test (AN4).

    def is_dodging(self, state: Battle) -> bool:
        frame = state.stack[0]
        return isinstance(frame, ChooseMove) and bool(frame.fleeing)
