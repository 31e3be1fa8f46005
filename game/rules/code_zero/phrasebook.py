"""What Code Zero's options mean to a doctrine."""

from typing import ClassVar

from game.engine.phrasebook import Deed, Phrasebook, Response
from game.rules.code_zero.activation import IDLE, Action
from game.rules.code_zero.battle import Battle, Team
from game.rules.code_zero.combat import MELEE, SHOOT
from game.rules.code_zero.initiative import CHAIN_STEAL, STEAL
from game.rules.code_zero.snapfire import SNAPFIRE
from game.rules.code_zero.turn import END_ROUND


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
