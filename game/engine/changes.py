"""The difference between two states, as a save holds it. Applying one runs no rules."""

from dataclasses import field, fields, replace
from typing import Any, TypeVar

from pydantic import NonNegativeInt

from game.engine.frames import Frame
from game.engine.records import adapter, record
from game.engine.state import State
from game.geometry.board import Board, DoorState

T = TypeVar("T")
S = TypeVar("S", bound=State)
Fields = dict[str, Any]
"""New values by name, as JSON data."""


@record
class PieceStatus:
    """All of a piece that can change in play (M3)."""

    absent: bool
    state: DoorState
    was_removed: bool


@record
class Change:
    state: Fields = field(default_factory=dict)
    units: dict[str, Fields] = field(default_factory=dict)
    """By id."""
    popped: NonNegativeInt = 0
    """How many frames left the top of the stack."""
    pushed: tuple[Frame, ...] = ()
    pieces: dict[NonNegativeInt, PieceStatus] = field(default_factory=dict)
    """By their places in the board's terrain."""

    @classmethod
    def between(cls, old: State, new: State) -> "Change":
        if old is new:
            return cls()
        names, units = _differing(old, new) - {"stack"}, {}
        if "units" in names and _ids(old) == _ids(new):
            names.remove("units")
            pairs = (pair for pair in zip(old.units, new.units, strict=True) if _differ(*pair))
            units = {unit.id: _values(unit, _differing(was, unit)) for was, unit in pairs}
        pieces = _changed_pieces(old.board, new.board) if "board" in names else {}
        if pieces:
            names.remove("board")
        bottom = list(zip(reversed(old.stack), reversed(new.stack), strict=False))
        kept = next((depth for depth, pair in enumerate(bottom) if _differ(*pair)), len(bottom))
        pushed = new.stack[: len(new.stack) - kept]
        return cls(_values(new, names), units, len(old.stack) - kept, pushed, pieces)

    def apply(self, state: S) -> S:
        """Raises `ValueError` if the result is no state."""
        changed = dict(self.state)
        if self.units:
            changed["units"] = [_revised(unit, self.units.get(unit.id)) for unit in state.units]
        if self.pieces:
            changed["board"] = _revised_board(state.board, self.pieces)
        if self.popped or self.pushed:
            changed["stack"] = (*self.pushed, *state.stack[self.popped :])
        return _revised(state, changed)


def _differ(old: object, new: object) -> bool:
    return old is not new and old != new


def _differing(old: Any, new: Any) -> set[str]:
    names = (each.name for each in fields(new))
    return {name for name in names if _differ(getattr(old, name), getattr(new, name))}


def _changed_pieces(old: Board, new: Board) -> dict[int, PieceStatus]:
    """None, if the boards differ in more than that."""
    pairs = enumerate(zip(old.terrain, new.terrain, strict=False))
    changed = {
        index: PieceStatus(now.absent, now.state, now.was_removed)
        for index, (was, now) in pairs
        if _differ(was, now)
    }
    return changed if changed and _revised_board(old, changed) == new else {}


def _revised_board(board: Board, changed: dict[int, PieceStatus]) -> Board:
    pieces = list(board.terrain)
    for index, status in changed.items():
        if index >= len(pieces):
            raise ValueError(f"the map has no piece {index + 1}")
        pieces[index] = replace(pieces[index], **vars(status))
    return replace(board, terrain=tuple(pieces))


def _ids(state: State) -> list[str]:
    return [unit.id for unit in state.units]


def _values(whole: Any, names: set[str]) -> Fields:
    return adapter(type(whole)).dump_python(whole, mode="json", include=names) if names else {}


def _revised(whole: T, changed: Fields | None) -> T:
    if not changed:
        return whole
    # Records pass validation as they are, so whatever has not changed is shared.
    kept = {each.name: getattr(whole, each.name) for each in fields(whole)}  # type: ignore[arg-type]
    return adapter(type(whole)).validate_python(kept | changed)
