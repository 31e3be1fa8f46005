"""The difference between two states, as a save holds it. Applying one runs no rules."""

from dataclasses import field, fields
from typing import Any, TypeVar

from pydantic import NonNegativeInt

from game.engine.frames import Frame
from game.engine.records import adapter, record
from game.engine.state import State

T = TypeVar("T")
S = TypeVar("S", bound=State)
Fields = dict[str, Any]
"""New values by name, as JSON data."""


@record
class Change:
    state: Fields = field(default_factory=dict)
    units: dict[str, Fields] = field(default_factory=dict)
    """By id."""
    popped: NonNegativeInt = 0
    """How many frames left the top of the stack."""
    pushed: tuple[Frame, ...] = ()

    @classmethod
    def between(cls, old: State, new: State) -> "Change":
        if old is new:
            return cls()
        names, units = _differing(old, new) - {"stack"}, {}
        if "units" in names and _ids(old) == _ids(new):
            names.remove("units")
            pairs = (pair for pair in zip(old.units, new.units, strict=True) if _differ(*pair))
            units = {unit.id: _values(unit, _differing(was, unit)) for was, unit in pairs}
        bottom = list(zip(reversed(old.stack), reversed(new.stack), strict=False))
        kept = next((depth for depth, pair in enumerate(bottom) if _differ(*pair)), len(bottom))
        pushed = new.stack[: len(new.stack) - kept]
        return cls(_values(new, names), units, len(old.stack) - kept, pushed)

    def apply(self, state: S) -> S:
        """Raises `ValueError` if the result is no state."""
        changed = dict(self.state)
        if self.units:
            changed["units"] = [_revised(unit, self.units.get(unit.id)) for unit in state.units]
        if self.popped or self.pushed:
            changed["stack"] = (*self.pushed, *state.stack[self.popped :])
        return _revised(state, changed)


def _differ(old: object, new: object) -> bool:
    return old is not new and old != new


def _differing(old: Any, new: Any) -> set[str]:
    names = (each.name for each in fields(new))
    return {name for name in names if _differ(getattr(old, name), getattr(new, name))}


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
