"""The units of a scenario that wait for an event or a task to bring them on (M2)."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from game.engine.errors import InvalidInputError
from game.engine.records import evolve
from game.engine.spelling import as_name
from game.engine.units import ON_CALL, Unit
from game.formats.problems import Problem
from game.rules.missions.effects import BringOn, read_effect
from game.scenarios.forces import UnitSpec


def is_called(spec: UnitSpec, phrases: Iterable[str]) -> bool:
    """Whether any `do` brings it on by its name or its group. "Red" alone holds nobody back."""
    names = frozenset(as_name(each) for each in (spec.id, spec.name, spec.entry.group) if each)
    for text in phrases:
        with suppress(InvalidInputError):
            effect = read_effect(text, names)
            if isinstance(effect, BringOn) and as_name(effect.unit) in names:
                return True
    return False


def on_call(unit: Unit, spec: UnitSpec, phrases: Iterable[str], turns: int) -> Unit:
    """It waits if its entry neither places it nor gives it a turn of the game to arrive in."""
    is_due = spec.entry.at or spec.entry.positions or 0 < unit.arrives <= turns
    return unit if is_due or not is_called(spec, phrases) else evolve(unit, arrives=ON_CALL)


def reserve_problems(specs: Iterable[UnitSpec], phrases: Sequence[str]) -> Iterator[Problem]:
    for spec in specs:
        entry = spec.entry
        if not (entry.at or entry.positions):
            continue
        if entry.edge:
            yield Problem((*spec.where, "edge"), "is for a unit that arrives; this one is placed")
        elif is_called(spec._replace(entry=evolve(entry, group="")), phrases):
            key = "at" if entry.at else "positions"
            remedy = f"take this key away, and write bring on {spec.name} at X,Y"
            cause = f"{spec.name} is on the table, so it cannot be brought on; {remedy}"
            yield Problem((*spec.where, key), cause)
