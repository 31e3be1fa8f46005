"""The question that is asked when a move finds an unknown enemy (F5)."""

from collections.abc import Sequence

from game.engine.answers import Pick
from game.engine.questions import Choice, Option, Question
from game.engine.units import Unit
from game.rules.wording import listed

GO_ON, HALT = Pick("go_on"), Pick("halt")
_OPTIONS = (
    Option(GO_ON, "Go on", "Keep to the same path. The enemy may then react.", "F5"),
    Option(HALT, "Halt", "End the move here. The enemy may then react.", "F5"),
)


def contact_choice(unit: Unit, found: Sequence[Unit]) -> Choice:
    prompt = f"{unit.name} found {listed([each.name for each in found])}. Go on, or halt?"
    return Choice(unit.side, prompt, "F5", _OPTIONS, unit=unit.id)


def is_contact(question: Question | None) -> bool:
    return isinstance(question, Choice) and question.options == _OPTIONS
