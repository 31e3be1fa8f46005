"""What Delta Vector's options mean to a doctrine."""

from typing import ClassVar

from game.bots.doctrine.vocabulary import Deed, Phrasebook, Response
from game.games.delta_vector.rules.defence import Evade
from game.games.delta_vector.rules.initiative import ACTIVATE, PICK
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship


class DeltaVectorPhrasebook(Phrasebook[Battle, Ship]):
    actions: ClassVar = {Deed.GO_NEXT: (PICK, ACTIVATE)}

    def responses(self, state: Battle) -> dict[str, Response]:
        kinds = {
            each.value: Response.SHOOT if each.shoots else Response.PROTECT for each in Reaction
        }
        return kinds | {Reaction.EVADE.value: Response.DODGE}

    def reach(self, state: Battle, unit: Ship) -> float:
        return max((weapon.range for weapon in state.weapons(unit)), default=0)

    def pace(self, state: Battle, unit: Ship) -> float:
        return unit.profile.thrust

    def is_shaken(self, unit: Ship) -> bool:
        return unit.failed or unit.reactions > 1

    def is_dodging(self, state: Battle) -> bool:
        return isinstance(state.stack[0], Evade)
