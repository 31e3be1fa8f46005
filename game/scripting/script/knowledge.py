"""Refusing a step that names an enemy which its side does not know (F3)."""

from game.engine.errors import IllegalAnswerError
from game.engine.position import Position
from game.engine.spelling import folded
from game.engine.units import Unit


def unknown_enemies(position: Position) -> list[Unit]:
    """Those of the side that is asked."""
    state, question = position.state, position.question
    return state.unknown_enemies(question.side) if question and state.has_fog else []


def check_known(position: Position, unit: Unit, use: str) -> None:
    """The words are the same wherever the unit is, and whatever has become of it."""
    if any(each.id == unit.id for each in unknown_enemies(position)):
        reason = f"{unit.side.other.label} does not know where {unit.name} is, so cannot {use} it"
        raise IllegalAnswerError(reason, "F3")


def check_target(position: Position, words: str) -> None:
    """For a choice that is not offered, and whose words may end with its target."""
    named = {
        len(name): unit
        for unit in position.state.units
        for name in map(folded, (unit.id, unit.name))
        if name and folded(words).endswith(f" {name}")
    }
    if named:
        check_known(position, named[max(named)], "target")
