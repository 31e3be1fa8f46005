"""What an unknown game's options mean to a doctrine, guessed from their names."""

from math import inf
from typing import ClassVar

from game.bots.doctrine.vocabulary import Intent, ReactionKind, Vocabulary
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit

_DODGES = ("dodge", "evade")


class GeneralVocabulary(Vocabulary[State, Unit]):
    actions: ClassVar = {
        Intent.SHOOT: ("shoot", "fire"),
        Intent.ADVANCE: ("advance", "move"),
        Intent.RUN: ("run", "move"),
        Intent.CHARGE: ("charge", "assault"),
        Intent.WAIT: ("overwatch", "ambush", "aim", "wait"),
        Intent.GO_DOWN: ("down", "duck", "hide"),
    }

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def reaction_kinds(self, state: State) -> dict[str, ReactionKind]:
        return {
            name: ReactionKind.DODGE if name in _DODGES else ReactionKind.SHOOT
            for name in self._ruleset.reactions(state)
        }

    def weapon_range(self, state: State, unit: Unit) -> float:
        return getattr(unit.profile, "range", inf)

    def advance_range(self, state: State, unit: Unit) -> float:
        return getattr(unit.profile, "move", inf)
