"""The rings, links, tokens and looks of a state: worked out once, and not in every frame."""

from functools import cache, partial
from typing import NamedTuple

from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import bearing
from game.geometry.plane import Point, offset
from game.rules.display import display_of, goal_tokens, unknown_units
from game.rules.goals import goal_status
from game.rules.moving import manoeuvre
from game.rules.objectives import holder
from game.ui.art.liveries import Livery
from game.ui.art.looks import Look
from game.ui.board.hiding import hiding_outline, hiding_tokens, spotting_rings


class Batch(NamedTuple):
    """Models that are stamped with one picture."""

    look: Look
    facing: float
    places: list[Point]


class Marker(NamedTuple):
    """Where and when an unknown unit was last seen (F4)."""

    unit: Unit
    at: Point
    turn: int


class Markings:
    _last: "Markings | None" = None

    def __init__(self, ruleset: Ruleset, state: State) -> None:
        self._state, units = state, state.on_table()
        display = display_of(ruleset)
        self.liveries = {side: Livery.in_battle(ruleset, state, side) for side in Side}
        self.rings = {
            unit.id: [*display.rings(state, unit), *spotting_rings(state, unit)] for unit in units
        }
        self.zones = {key: [r for r in rings if r.always] for key, rings in self.rings.items()}
        self._ruleset, self._units = ruleset, {unit.id: unit for unit in units}
        self._batches: dict[str, list[Batch]] = {}
        self.links = {unit.id: [*display.links(state, unit)] for unit in units}
        self.tokens = {
            unit.id: [
                *hiding_tokens(state, unit),
                *display.tokens(state, unit),
                *goal_tokens(state, unit),
            ]
            for unit in units
        }
        self.goal_status = cache(partial(goal_status, state))
        self.squad_lines = {u.id: [*manoeuvre(state, u, 0).spanning_tree(u.bases)] for u in units}
        """Pairs of indices of a unit's models. The lines between them join the whole unit."""
        self.holders = [holder(state, each.at) for each in state.mission.objectives]
        self.outlines = {unit.id: hiding_outline(unit) for unit in units if state.is_hidden(unit)}
        """Round each hidden unit."""
        marked = ((unit, state.sighting(unit.id)) for unit in unknown_units(state))
        self.last_seen = [Marker(unit, s.centre, s.turn) for unit, s in marked if s and s.is_marked]

    def batches(self, unit: Unit) -> list[Batch]:
        """Its models in the order of drawing. Only those of the state's own units are kept."""
        if self._units.get(unit.id) is not unit:
            return self._batches_of(unit)
        if unit.id not in self._batches:
            self._batches[unit.id] = self._batches_of(unit)
        return self._batches[unit.id]

    def _batches_of(self, unit: Unit) -> list[Batch]:
        looks = [Look.of(self.liveries[unit.side], member.profile) for member, _ in unit.makeup]
        if self._state.is_hidden(unit):
            looks = [each._replace(is_hidden=True) for each in looks]
        alike: dict[tuple[Look, float], list[Point]] = {}
        for model in reversed(unit.models):
            look = looks[model.member]
            if model is unit.models[0] and unit.strength > 1:
                look = look._replace(is_leader=True)
            facing = self._course(unit) if look.is_ship else model.facing * look.turns
            alike.setdefault((look, facing), []).append(model.at)
        return [Batch(*key, places) for key, places in alike.items()]

    def _course(self, ship: Unit) -> float:
        """In steps of a few degrees, so that fewer pictures are made."""
        return round(bearing((0, 0), facing_of(self._ruleset, self._state, ship)) / 3) * 3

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
