"""Tests on Command and Initiative, and pins (AN3, AN5, AN25)."""

from typing import ClassVar, Literal

from game.engine.answers import Faces
from game.engine.dice import Check, modifiers
from game.engine.events import Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import record
from game.games.antares.rules.state import Battle, Order, Squad
from game.rules.casualties import destroy
from game.rules.measuring import is_within
from game.rules.wording import count

Stat = Literal["command", "initiative"]

_LENDER_OF = {"command": "leader", "initiative": "hero"}


def stat_check(label: str, value: int, pins: int) -> Check:
    """One d10 at or under the stat, less one for each pin (AN3)."""
    return Check(label, value, modifiers(("pins", -pins)))


def unit_check(state: Battle, unit: Squad, stat: Stat, ignore_pins: bool = False) -> Check:
    """A unit's test, on a nearby character's stat if that is better (AN5)."""
    value, label = getattr(unit.profile, stat), stat.capitalize()
    for friend in state.on_table(unit.side):
        lent = getattr(friend.profile, stat) if friend.profile.character == _LENDER_OF[stat] else 0
        if lent > value and is_within(unit, friend, state.rules.character_range):
            value, label = lent, f"{friend.name}'s {stat.capitalize()}"
    return stat_check(label, value, 0 if ignore_pins else unit.pins)


@record
class StatTest(Frame[Battle]):
    """A unit rolls against a stat. If it needs no test, `run` says what follows."""

    name: ClassVar[str]
    rule: ClassVar[str]

    unit: str

    def check(self, state: Battle, unit: Squad) -> Check | None:
        return unit_check(state, unit, "command") if unit.on_table else None

    def after_roll(self, step: Step[Battle], unit: Squad, passed: bool, face: int) -> Frames:
        raise NotImplementedError

    def ask(self, state: Battle) -> Roll | None:
        unit = state.unit(self.unit)
        prompt, check = f"Take {self.name} for {unit.name}", self.check(state, unit)
        return Roll(unit.side, prompt, self.rule, (check.sides,), unit=unit.id) if check else None

    def answer(self, step: Step[Battle], answer: Faces) -> Frames:
        unit, (face,) = step.state.unit(self.unit), answer.faces
        check = self.check(step.state, unit)
        assert check
        passed = check.passes(face)
        text = f"{unit.name} {'passed' if passed else 'failed'} {self.name}"
        step.log(Rolled, unit, text, self.rule, faces=answer.faces, checks=(check,))
        return self.after_roll(step, unit, passed, face)


def add_pins(step: Step[Battle], unit_id: str, change: int, rule: str, by: str = "") -> None:
    """Add or shed pins. They never go under 0, and a unit whose pins reach its Command is lost."""
    unit = step.state.unit(unit_id)
    pins = max(unit.pins + change, 0)
    if pins == unit.pins or not unit.on_table:
        return
    step.put(unit, pins=pins)
    verb = "took" if change > 0 else "shed"
    step.note(unit, f"{verb} {count(abs(pins - unit.pins), 'pin')}, making {pins}", rule)
    if pins >= unit.profile.command:
        destroy(step, step.state.unit(unit_id), "broke under too many pins", "AN25", by)


def go_down(step: Step[Battle], unit_id: str, rule: str) -> None:
    unit = step.state.unit(unit_id)
    step.put(unit, order=Order.DOWN)
    step.note(unit, "went Down", rule)
