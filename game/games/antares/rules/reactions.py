"""Attempting a reaction: the test, the order die and the effect (AN7, AN8, AN17)."""

from typing import Any

from game.engine.answers import Faces
from game.engine.dice import Check
from game.engine.display import Waiting
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import record
from game.games.antares.rules.stat_tests import add_pins, ask_test, take_test, unit_check
from game.games.antares.rules.state import Battle, Order, Reaction, Squad
from game.rules.reaction_windows import log_attempt, log_failure

_PINS_FOR_FACE = {1: -1, 10: 2}  # AN7


def reaction_test(state: Battle, unit: Squad, reaction: Reaction) -> Check | None:
    """None if no die is rolled: the reaction needs no test, or the unit is in Ambush (AN17)."""
    if reaction.test == "none" or unit.order is Order.AMBUSH:
        return None
    return unit_check(state, unit, reaction.test)


def pin_change(test: Check, face: int) -> int:
    return _PINS_FOR_FACE.get(face, 0 if test.passes(face) else 1)


def attempt(
    step: Step[Battle],
    unit: Squad,
    reaction: Reaction,
    enemy: str,
    effect: Frames,
    otherwise: Frames = (),
) -> "Attempt":
    log_attempt(step, unit, enemy, reaction.name, reaction.label, reaction.rule)
    return Attempt(unit.id, reaction.name, enemy, tuple(effect), tuple(otherwise))


@record
class Attempt(Frame[Battle], tag="antares.attempt"):
    unit: str
    reaction: str
    enemy: str
    effect: tuple[Frame[Any], ...]
    otherwise: tuple[Frame[Any], ...] = ()

    def ask(self, state: Battle) -> Roll | None:
        test = self._test(state)
        return ask_test(state.unit(self.unit), "a reaction test", "AN7", test) if test else None

    def run(self, step: Step[Battle]) -> Frames:
        step.put(step.state.unit(self.unit), order=step.state.rules.reaction(self.reaction).order)
        return self.effect

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        unit, test = step.state.unit(self.unit), self._test(step.state)
        assert test
        passed = take_test(step, unit, "a reaction test", "AN7", test, answer)
        if not passed:
            log_failure(step, unit, self.reaction, "AN7")
        add_pins(step, unit.id, pin_change(test, answer.faces[0]), "AN7")
        return self.run(step) if passed else self.otherwise

    def waiting(self, state: Battle) -> Waiting:
        unit, label = state.unit(self.unit), state.rules.reaction(self.reaction).label
        return Waiting.of(unit, label, self.enemy)

    def _test(self, state: Battle) -> Check | None:
        return reaction_test(state, state.unit(self.unit), state.rules.reaction(self.reaction))
