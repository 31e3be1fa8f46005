"""What WarStrike's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Deed, Phrasebook, Response
from game.games.warstrike.rules.defensive_fire import REACTIONS
from game.games.warstrike.rules.state import Action, Battle, Squad


class WarStrikePhrasebook(Phrasebook[Battle, Squad]):
    actions: ClassVar = {
        Deed.SHOOT: (Action.OPEN_FIRE, "fire"),
        Deed.ADVANCE: (Action.ADVANCE,),
        Deed.RUN: (Action.AT_THE_DOUBLE,),
        Deed.WATCH: (Action.GET_DOWN,),
        Deed.GO_DOWN: (Action.GET_DOWN,),
        Deed.COMPLY: (Action.FALL_BACK,),
    }

    def responses(self, state: Battle) -> dict[str, Response]:
        return dict.fromkeys(REACTIONS, Response.SHOOT)

    def reach(self, state: Battle, unit: Squad) -> float:
        return unit.profile.weapon.reach

    def pace(self, state: Battle, unit: Squad) -> float:
        return state.rules.advance

    def is_shaken(self, unit: Squad) -> bool:
        return unit.suppressed
