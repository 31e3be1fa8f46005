"""A chance from 0 to 1, rolled as a die (M1, M6)."""

from typing import Any

from game.engine.answers import Faces
from game.engine.dice import Check
from game.engine.events import Rolled
from game.engine.frames import Step
from game.engine.questions import Roll
from game.engine.sides import Side


def chance_roll(side: Side, prompt: str, rule: str, chance: float, unit: str = "") -> Roll | None:
    """A d100, or a d1000 for a chance that is no whole percentage. None if it is 0 or 1."""
    if chance in (0, 1):
        return None
    thousandths = min(max(round(chance * 1000), 1), 999)
    needed, sides = (thousandths, 1000) if thousandths % 10 else (thousandths // 10, 100)
    check = Check("Chance", needed, sides=sides)
    return Roll.against(side, prompt, rule, (check,), unit=unit)


def log_chance(step: Step, roll: Roll, answer: Faces) -> bool:
    """Returns whether it came up."""
    passed = roll.checks[0].passes(answer.faces[0])
    text = f"{roll.prompt}: {'yes' if passed else 'no'}"
    about: dict[str, Any] = {"side": roll.side, "unit": roll.unit}
    step.emit(Rolled(text, roll.rule, faces=answer.faces, checks=roll.checks, **about))
    return passed
