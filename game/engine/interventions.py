"""What people do at a table that no question asks for: conceding, and the umpire's edits."""

from enum import Enum
from math import dist

from pydantic import ValidationError

from game.engine.answers import Answer
from game.engine.errors import IllegalAnswerError
from game.engine.events import GameEnded, Umpired
from game.engine.frames import Step
from game.engine.records import adapter, evolve, record
from game.engine.sides import Side
from game.engine.state import Result
from game.engine.units import Unit
from game.geometry.plane import Base, Point, overlaps_any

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
        step.change(result=Result(winner, reason), stack=())
        step.emit(GameEnded(f"{winner.label} wins: {reason}", "G16", side=winner))


@record
class MoveModel(Intervention, tag="move_model"):
    unit: str
    model: int
    to: Point

    def apply(self, step: Step) -> None:
        state, unit = step.state, _on_table(step, self.unit)
        moved = next((each for each in unit.models if each.number == self.model), None)
        if moved is None:
            raise IllegalAnswerError(f"{unit.name} has no model {self.model}")
        base, was = Base(self.to, unit.radius), Base(moved.at, unit.radius)
        if obstacle := state.table.ground.obstacle_at(base):
            raise IllegalAnswerError(f"a base cannot stand on {obstacle}", "G8")
        if overlaps_any(base, (b for each in state.on_table() for b in each.bases if b != was)):
            raise IllegalAnswerError("a base cannot stand on another", "G8")
        step.put(
            unit, models=tuple(evolve(m, at=self.to) if m is moved else m for m in unit.models)
        )
        _record(step, unit, f'moves a model of {unit.name} {dist(moved.at, self.to):.1f}"')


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


def _record(step: Step, unit: Unit, words: str) -> None:
    step.emit(Umpired(f"The umpire {words}", unit=unit.id))
