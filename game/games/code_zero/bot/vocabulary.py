"""What Code Zero's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Deed, Phrasebook, Response
from game.games.code_zero.rules.activation import IDLE, Action
from game.games.code_zero.rules.combat import MELEE, SHOOT
from game.games.code_zero.rules.initiative import CHAIN_STEAL, STEAL
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import Battle, Team
from game.games.code_zero.rules.turn import END_ROUND


class CodeZeroPhrasebook(Phrasebook[Battle, Team]):
    actions: ClassVar = {
        Deed.SHOOT: (Action.COMBAT, SHOOT, MELEE),
        Deed.ADVANCE: (Action.MOVE,),
        Deed.RUN: (Action.MOVE,),
        Deed.WATCH: (IDLE,),
        Deed.REST: (END_ROUND.action,),
    }

    def responses(self, state: Battle) -> dict[str, Response]:
        return {SNAPFIRE: Response.SHOOT} | dict.fromkeys((STEAL, CHAIN_STEAL), Response.INTERRUPT)

    def reach(self, state: Battle, unit: Team) -> float:
        return unit.profile.weapon.range

    def pace(self, state: Battle, unit: Team) -> float:
        return state.rules.short_move(unit)

    def is_shaken(self, unit: Team) -> bool:
        return unit.fatigue > 0

    def effort(self, state: Battle, unit: Team) -> float:
        return unit.activations / max(state.rules.fresh_activations, 1)
