"""What the rules say to draw in a position, asked once and not at every frame."""

from typing import Any

from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.rules.display import display_of
from game.rules.moving import manoeuvre
from game.rules.objectives import holder


class Markings:
    _last: "Markings | None" = None

    def __init__(self, ruleset: Ruleset[Any, Any], state: State[Any]) -> None:
        self._state, units = state, state.on_table()
        display = display_of(ruleset)
        self.rings = {
            u.id: [each for each in display.rings(state, u) if each.always] for u in units
        }
        self.links = {unit.id: [*display.links(state, unit)] for unit in units}
        self.tokens = {unit.id: [*display.tokens(state, unit)] for unit in units}
        self.ties = {u.id: [*manoeuvre(state, u, 0).spanning_tree(u.bases)] for u in units}
        """Pairs of a unit's models, by their order in it, whose lines join them all."""
        self.holders = [holder(state, each.at) for each in state.mission.objectives]

    @classmethod
    def of(cls, ruleset: Ruleset[Any, Any], state: State[Any]) -> "Markings":
        # A state is slow to hash, but quick to compare with one that shares its parts.
        last = cls._last
        if last is None or last._state != state:
            last = cls._last = cls(ruleset, state)
        return last
