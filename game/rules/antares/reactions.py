"""Attempting a reaction: the test, the order die and the effect (AN7, AN8, AN17)."""

from collections import Counter
from typing import Any

from game.engine.answers import Faces
from game.engine.dice import Check
from game.engine.display import Forecast, Spread, Waiting
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.rules.antares.battle import Battle, Order, Reaction, Squad
from game.rules.antares.nerve import add_pins, ask_test, check_on, take_test
from game.rules.antares.volleys import volley
from game.rules.common.windows import log_attempt, log_failure
from game.rules.common.words import percent

_PINS_FOR_FACE = {1: -1, 10: 2}  # AN7


def reaction_test(state: Battle, unit: Squad, reaction: Reaction) -> Check | None:
    """None if no die is rolled: the reaction needs no test, or the unit is in Ambush (AN17)."""
    if reaction.test == "none" or unit.order is Order.AMBUSH:
        return None
    return check_on(state, unit, reaction.test)


def pin_change(test: Check, face: int) -> int:
    return _PINS_FOR_FACE.get(face, 0 if test.passes(face) else 1)


def forecast_reaction(state: Battle, unit: Squad, reaction: Reaction, enemy: Squad) -> Forecast:
    """The odds of a reaction against an enemy that stands where it will be made."""
    test = reaction_test(state, unit, reaction)
    passes, lines = {unit.pins: 1.0}, ["No test"]
    if test:
        passes, failures = (_pins_after(unit, test, passed) for passed in (True, False))
        lines = [f"Test at {percent(test.chance)}: {test}"]
        if lost := sum(share for pins, share in failures.items() if pins >= unit.profile.command):
            lines.append(f"{percent(lost)} that the pins for failing destroy it")
    chance, shooter = sum(passes.values()), evolve(unit, order=reaction.order)
    attack = reaction.shoots and volley(state, shooter, enemy)
    if not attack:
        headline = f"{percent(chance)} to pass" if test else "no test"
        return Forecast(headline, tuple(lines), worth=chance)

    # A 1 sheds a pin before the shot, so not every pass shoots alike.
    spreads = [
        [share * each for each in steadied.spread(state).chances]
        for pins, share in passes.items()
        if (steadied := volley(state, evolve(shooter, pins=pins), enemy))
    ]
    none, *some = map(sum, zip(*spreads, strict=True))
    shot = attack.forecast(state, Spread(enemy.id, (none + 1 - chance, *some)))
    return shot._replace(lines=(*lines, *shot.lines))


def _pins_after(unit: Squad, test: Check, passed: bool) -> dict[int, float]:
    """The chance of passing, or of failing, and being left with each number of pins."""
    faces = (face for face in range(1, test.sides + 1) if test.passes(face) == passed)
    counts = Counter(max(unit.pins + pin_change(test, face), 0) for face in faces)
    return {pins: count / test.sides for pins, count in counts.items()}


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
        return Waiting(unit.side, f"{unit.name}: {label}", unit.id, self.enemy)

    def _test(self, state: Battle) -> Check | None:
        return reaction_test(state, state.unit(self.unit), state.rules.reaction(self.reaction))
