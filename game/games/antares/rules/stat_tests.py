"""Tests on Command and Initiative, and pins (AN3, AN5, AN25)."""

from typing import ClassVar, Literal

from game.engine.answers import Faces
from game.engine.dice import Check, shared_check
from game.engine.events import Rolled
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Roll
from game.engine.records import record
from game.games.antares.rules.state import Battle, Order, Squad
from game.rules.abilities import modified_test, use_abilities
from game.rules.casualties import destroy
from game.rules.fog.spotting import public_name
from game.rules.measuring import is_near
from game.rules.wording import count

Stat = Literal["command", "initiative"]

_LENDER_OF = {"command": "leader", "initiative": "hero"}


def stat_check(label: str, value: int, pins: int) -> Check:
    """One d10 at or under the stat, less one for each pin (AN3)."""
    return shared_check(label, value, ("pins", -pins))


def unit_check(
    state: Battle, unit: Squad, stat: Stat, ignore_pins: bool = False, is_reaction: bool = False
) -> Check:
    """A unit's test: on its leader's stat (A1), or on a nearby character's if better (AN5)."""
    value, label = getattr(unit.leader, stat), stat.capitalize()
    for friend in state.on_table(unit.side):
        if not (friend.members or friend.profile.character == _LENDER_OF[stat]):
            continue
        for troops, outline in zip(friend.profiles, friend.outlines, strict=True):
            lent = getattr(troops, stat) if troops.character == _LENDER_OF[stat] else 0
            if lent > value and is_near(unit, outline, state.rules.character_range):
                value, label = (
                    lent,
                    f"{public_name(state, friend, 'A ' + troops.character)}'s {stat.capitalize()}",
                )
    check = stat_check(label, value, 0 if ignore_pins else unit.pins)
    return modified_test(state, unit, check, is_reaction)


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
        use_abilities(step, check.abilities)
        return self.after_roll(step, step.state.unit(unit.id), passed, face)


def add_pins(step: Step[Battle], unit_id: str, change: int, rule: str, by: str = "") -> None:
    """Add or shed pins. They never go under 0, and a unit whose pins reach its Command is lost."""
    unit = step.state.unit(unit_id)
    pins = max(unit.pins + change, 0)
    if pins == unit.pins or not unit.on_table:
        return
    step.put(unit, pins=pins)
    verb = "took" if change > 0 else "shed"
    step.note(unit, f"{verb} {count(abs(pins - unit.pins), 'pin')}, making {pins}", rule)
    if pins >= unit.leader.command:
        destroy(step, step.state.unit(unit_id), "broke under too many pins", "AN25", by)


def go_down(step: Step[Battle], unit_id: str, rule: str) -> None:
    unit = step.state.unit(unit_id)
    step.put(unit, order=Order.DOWN)
    step.note(unit, "went Down", rule)
