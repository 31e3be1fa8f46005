"""The rings, links and tokens of a state: worked out once, and not in every frame."""

from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point, offset
from game.rules.display import display_of
from game.rules.moving import manoeuvre
from game.rules.objectives import holder


class Markings:
    _last: "Markings | None" = None

    def __init__(self, ruleset: Ruleset, state: State) -> None:
        self._state, units = state, state.on_table()
        display = display_of(ruleset)
        self.zones = {u.id: [r for r in display.rings(state, u) if r.always] for u in units}
        self.links = {unit.id: [*display.links(state, unit)] for unit in units}
        self.tokens = {unit.id: [*display.tokens(state, unit)] for unit in units}
        self.squad_lines = {u.id: [*manoeuvre(state, u, 0).spanning_tree(u.bases)] for u in units}
        """Pairs of indices of a unit's models. The lines between them join the whole unit."""
        self.holders = [holder(state, each.at) for each in state.mission.objectives]

    @classmethod
    def of(cls, ruleset: Ruleset, state: State) -> "Markings":
        # A state is slow to hash, but quick to compare with one that shares its parts.
        last = cls._last
        if last is None or last._state != state:
            last = cls._last = cls(ruleset, state)
        return last


def facing_of(ruleset: Ruleset, state: State, unit: Unit) -> Point:
    """A ship points along its velocity or, if it has none, away from its side's edge."""
    for link in display_of(ruleset).links(state, unit):
        if link.arrow and link.start != link.end:
            return offset(link.start, link.end)
    edge = state.mission.forces[unit.side].edge
    return offset(edge.nearest(unit.centre, state.board.size), unit.centre)
