"""What people do at a table that no question asks for: conceding, and the umpire's edits."""

from enum import Enum
from math import dist

from pydantic import ValidationError

from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.events import GameEnded, Umpired
from game.engine.frames import Step
from game.engine.quantities import Facing
from game.engine.records import adapter, evolve, record
from game.engine.sides import Side
from game.engine.state import Ending, Result
from game.engine.table_questions import refusal_for
from game.engine.units import Model, Unit
from game.geometry.footprints import facing_fault
from game.geometry.plane import Point, overlaps_any

TokenValue = bool | int | str | None


class Intervention(Answer):
    """The history holds it among the answers, so that a replay passes through it."""

    def apply(self, step: Step) -> None:
        raise NotImplementedError


@record
class Concede(Intervention, tag="concede"):
    side: Side

    def apply(self, step: Step) -> None:
        winner, reason = self.side.other, f"{self.side.label} concedes"
        step.change(result=Result(winner, reason, Ending.CONCEDED), stack=())
        step.emit(GameEnded(f"{winner.label} wins: {reason}", "G16", side=winner))


@record
class Inspect(Intervention, tag="inspect"):
    """The umpire sees what is hidden. It changes nothing, but both sides are told (F9)."""

    def apply(self, step: Step) -> None:
        step.emit(Umpired("The umpire looks at every unit, hidden or not", "F9"))


@record
class MoveModel(Intervention, tag="move_model"):
    unit: str
    model: int
    to: Point

    def apply(self, step: Step) -> None:
        unit, model = _model(step, self.unit, self.model)
        _replace(step, unit, evolve(model, at=self.to))
        _record(step, unit, f'moves a model of {unit.name} {dist(model.at, self.to):.1f}"')


@record
class TurnModel(Intervention, tag="turn_model"):
    unit: str
    model: int
    facing: Facing

    def apply(self, step: Step) -> None:
        unit, model = _model(step, self.unit, self.model)
        if fault := facing_fault(self.facing):
            raise IllegalAnswerError(fault, "A6")
        facing = self.facing % 360
        _replace(step, unit, evolve(model, facing=facing))
        _record(step, unit, f"turns a model of {unit.name} to face {facing:.0f}°")


@record
class SetToken(Intervention, tag="set_token"):
    unit: str
    token: str
    """A field of the game's own kind of unit."""
    value: TokenValue

    def apply(self, step: Step) -> None:
        unit = _on_table(step, self.unit)
        reader, name = adapter(type(unit)), self.token.replace("_", " ")
        try:
            changed = reader.validate_python(reader.dump_python(unit) | {self.token: self.value})
        except ValidationError:
            raise IllegalAnswerError(f"{name} cannot be {token_text(self.value)}") from None
        step.put(changed)
        before = token_text(getattr(unit, self.token))
        _record(
            step, unit, f"changes {name} of {unit.name} from {before} to {token_text(self.value)}"
        )


def token_text(value: TokenValue | Enum) -> str:
    """
    >>> [token_text(each) for each in (True, None, "get_down", 2)]
    ['yes', 'none', 'get down', '2']
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).lower().replace("_", " ")


def _on_table(step: Step, unit_id: str) -> Unit:
    unit: Unit | None = next((each for each in step.state.on_table() if each.id == unit_id), None)
    if unit is None:
        raise IllegalAnswerError(f"{unit_id} is not on the table")
    return unit


def _model(step: Step, unit_id: str, number: int) -> tuple[Unit, Model]:
    unit = _on_table(step, unit_id)
    model = next((each for each in unit.models if each.number == number), None)
    if model is None:
        raise IllegalAnswerError(f"{unit.name} has no model {number}")
    return unit, model


def _replace(step: Step, unit: Unit, changed: Model) -> None:
    """Put a model in place of the one with its number, if its whole base can stand there."""
    outline = unit.profile_of(changed).footprint.outline(changed.at, changed.facing)
    if fault := step.state.table.for_mover(unit.mobility).ground.standing_fault(outline):
        raise refusal_for(fault, "G8")
    others = [
        circle
        for each in step.state.on_table()
        for model, circles in zip(each.models, each.outlines, strict=True)
        if (each.id, model.number) != (unit.id, changed.number)
        for circle in circles
    ]
    if any(overlaps_any(circle, others) for circle in outline):
        raise IllegalAnswerError("a base cannot stand on another", "G8")
    step.put(unit, models=tuple(changed if m.number == changed.number else m for m in unit.models))


def _record(step: Step, unit: Unit, words: str) -> None:
    step.emit(Umpired(f"The umpire {words}", unit=unit.id))
