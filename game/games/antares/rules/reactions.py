"""Reacting: who may make which reaction and where, the test, and the order die (AN6-AN18)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from propcache.api import cached_property

from game.engine.dice import Check
from game.engine.display import Waiting
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Barred, Opening, Refusal
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.antares.rules.stat_tests import StatTest, add_pins, unit_check
from game.games.antares.rules.state import Battle, Order, Reaction, Squad
from game.geometry.plane import Path
from game.geometry.stretches import WHOLE, Stretches, gaps, intersection
from game.rules.fields_of_fire import (
    fields_of_fire,
    fields_of_view,
    no_field_refusal,
    safely_inside,
    within_range,
)
from game.rules.reaction_windows import log_failure

_AT_ONCE: Stretches = ((0.0, 0.0),)

_PINS_FOR_FACE = {1: -1, 10: 2}  # AN7


@dataclass(frozen=True)
class Trigger:
    """An enemy's move, assault or shot. A shot is treated as a move of no length."""

    state: Battle
    enemy: Squad
    reactions: Sequence[Reaction]
    """Those that this kind of trigger opens."""
    target: str = ""
    paths: Sequence[Path] = ()
    tried: Sequence[str] = ()
    no_ambush: Refusal | None = None
    """Why this move cannot be ambushed at all."""

    @property
    def openings(self) -> list[Opening]:
        return [
            Opening(each.name, unit.id, each.label, each.about, each.rule, stretches)
            for (unit, each), stretches in zip(self._eligible, self._stretches, strict=True)
            if stretches
        ]

    def barred(self, open_to: Sequence[Opening]) -> list[Barred]:
        able = {opening.unit for opening in open_to}
        units = self.state.on_table(self.enemy.side.other)
        return [Barred(unit.id, *self.why_not(unit)) for unit in units if unit.id not in able]

    def why_not(self, unit: Squad) -> Refusal:
        if refusal := self._cannot_react(unit):
            return refusal
        if any(opening.unit == unit.id for opening in self.openings):
            return Refusal("the chance came earlier in the move", "G11")
        if self.no_ambush and unit.order is Order.AMBUSH:
            return self.no_ambush
        reactions = [reaction for each, reaction in self._eligible if each is unit]
        is_target = unit.id == self.target and not self.paths
        if not reactions and is_target and not unit.can_go_down:
            return Refusal("a vehicle cannot go to ground", "A5")
        if not reactions:
            if self.paths and unit.order is not Order.AMBUSH:
                return Refusal("not in Ambush", "AN18")
            reason = "no reaction to this" if unit.id == self.target else "not the target"
            return Refusal(reason, "AN15")
        if any(each.shoots for each in reactions) and (
            refusal := no_field_refusal(self.state, unit, self.enemy, self._paths)
        ):
            return refusal
        mover = f"{self.enemy.name} " if self.paths else ""
        return Refusal(f"{mover}out of sight or range", reactions[0].rule)

    def _cannot_react(self, unit: Squad) -> Refusal | None:
        if not self.state.rules.may_react(unit.side):
            return Refusal("forbidden to react in this game", "G17")
        if unit.order not in (None, Order.AMBUSH):
            return Refusal(f"already under orders: {str(unit.order).capitalize()}", "AN6")
        if unit.id in self.tried:
            return Refusal("already tried to react to this", "AN9")
        return None

    @cached_property
    def _eligible(self) -> list[tuple[Squad, Reaction]]:
        """The pairs that meet every condition but sight and range."""
        return [
            (unit, reaction)
            for unit in self.state.on_table(self.enemy.side.other)
            if not self._cannot_react(unit)
            for reaction in self.reactions
            if reaction.needs_order in (None, unit.order)
            and (reaction.order is not Order.DOWN or unit.can_go_down)
            and self.enemy.order in reaction.enemy_orders
            and (reaction.units is None or reaction.names(unit))
            and (reaction.trigger == "move" or reaction.who == "any" or unit.id == self.target)
        ]

    @cached_property
    def _stretches(self) -> list[Stretches]:
        state, paths = self.state, self._paths
        shooters = [unit for unit, reaction in self._eligible if reaction.shoots]
        watchers = [(unit, inf) for unit, each in self._eligible if self._only_watches(unit, each)]
        shots = iter(fields_of_fire(state, shooters, self.enemy, paths))
        seen = iter(fields_of_view(state, watchers, self.enemy, paths))
        found = []
        for unit, reaction in self._eligible:
            stretches = next(shots) if reaction.shoots else WHOLE
            if self._only_watches(unit, reaction):
                stretches = next(seen)
            if reaction.within is not None:
                near = within_range(unit, reaction.within, self.enemy, paths)
                stretches = intersection(stretches, safely_inside(near))
            if reaction.over is not None:
                near = within_range(unit, reaction.over, self.enemy, paths)
                stretches = intersection(stretches, safely_inside(gaps(near)))
            # Only a shot is taken during an assault's approach; all else comes before it (AN15).
            follows_move = reaction.trigger == "move" or (reaction.shoots and self.paths)
            found.append(stretches if follows_move else intersection(stretches, _AT_ONCE))
        return found

    @property
    def _paths(self) -> Sequence[Path]:
        return self.paths or [(base.centre,) for base in self.enemy.bases]

    def _only_watches(self, unit: Squad, reaction: Reaction) -> bool:
        """Whether it needs sight of the enemy, and no shot."""
        return not reaction.shoots and (reaction.trigger == "move" or unit.id != self.target)


def reaction_test(state: Battle, unit: Squad, reaction: Reaction) -> Check | None:
    """None if no die is rolled: the reaction needs no test, or the unit is in Ambush (AN17)."""
    if reaction.test == "none" or unit.order is Order.AMBUSH:
        return None
    return unit_check(state, unit, reaction.test, is_reaction=True)


def pin_change(passed: bool, face: int) -> int:
    return _PINS_FOR_FACE.get(face, 0 if passed else 1)


@record
class Attempt(StatTest, tag="antares.attempt"):
    name = "a reaction test"
    rule = "AN7"

    reaction: str
    enemy: str
    effect: tuple[Frame, ...]
    otherwise: tuple[Frame, ...] = ()

    def check(self, state: Battle, unit: Squad) -> Check | None:
        return reaction_test(state, unit, state.rules.reaction(self.reaction))

    def run(self, step: Step[Battle]) -> Frames:
        step.put(step.state.unit(self.unit), order=step.state.rules.reaction(self.reaction).order)
        return self.effect

    def after_roll(self, step: Step[Battle], unit: Squad, passed: bool, face: int) -> Frames:
        if not passed:
            log_failure(step, unit, self.reaction, "AN7")
        add_pins(step, unit.id, pin_change(passed, face), "AN7")
        return self.run(step) if passed else self.otherwise

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        seen = super().seen_by(state, side)
        return (evolve(self, enemy=""),) if seen and not state.knows(side, self.enemy) else seen

    def waiting(self, state: Battle) -> Waiting:
        unit, label = state.unit(self.unit), state.rules.reaction(self.reaction).label
        return Waiting.of(unit, label, self.enemy)
