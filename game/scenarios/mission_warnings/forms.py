"""The forms of condition that can be judged before a battle, and reading an event's."""

from collections.abc import Sequence
from contextlib import suppress

from game.engine.errors import InvalidInputError
from game.engine.mission import ScriptedEvent
from game.engine.mission_events import PieceChange
from game.geometry.board import DoorState, Kind, Piece
from game.rules.conditions.grammar import (
    NUMBER,
)
from game.rules.conditions.phrases import read_conditions
from game.rules.missions.when import Condition

LEAVING = {"after UNIT leaves", "UNIT has left", "after N of UNIT leave", "after all of UNIT leave"}
HOLDING = {"SIDE holds PLACE", "we hold PLACE", "enemy holds PLACE"}
AFTER_CHANGE = {f"after PIECE is {each.participle}": each for each in PieceChange}
PIECE_IS = {
    "PIECE is open": PieceChange.OPEN,
    "PIECE is shut": PieceChange.SHUT,
    "PIECE is locked": PieceChange.LOCK,
    "PIECE is gone": PieceChange.REMOVE,
}
"""With the change that makes each hold."""


def conditions_of(event: ScriptedEvent) -> list[Condition]:
    """Those that can be read."""
    found: list[Condition] = []
    for text in event.when:
        with suppress(InvalidInputError):
            found += read_conditions(text)
    return found


def piece_is(form: str, pieces: Sequence[Piece]) -> bool:
    """Whether one of `PIECE_IS` holds."""
    present = [each for each in pieces if not each.absent]
    if PIECE_IS[form] is PieceChange.REMOVE:
        return not present
    return any(
        each.kind is Kind.DOOR and each.state is DoorState(form.split()[-1]) for each in present
    )


def holds_in_turn(condition: Condition, turn: int, last_turns: Sequence[int]) -> bool:
    """True of a condition that is not about the turn. The game may end in any of `last_turns`."""
    phrase, wanted = condition
    number = float(phrase.fill(NUMBER) or 0)
    tests = {
        "always": True,
        "turn N": turn == number,
        "from turn N": turn >= number,
        "before turn N": turn < number,
        "first turn": turn == 1,
        "last turn": turn >= (min(last_turns) if wanted else max(last_turns)),
    }
    return tests.get(phrase.form, wanted) == wanted
