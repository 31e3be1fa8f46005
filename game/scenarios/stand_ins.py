"""Choosing the units of an army that stand in for those that it has replaced (A12)."""

from collections.abc import Callable, Sequence

from game.engine.profiles import ModelType
from game.engine.records import added_fields
from game.engine.spelling import as_name, is_same_name
from game.engine.units import Unit

TimeNeeded = Callable[[Unit], float]
"""The share of a unit's time that it would take to get where the old one had to."""

_AMPLE_TIME = 0.5  # A unit that needs only half of its time can be shot at, and still get there.


class StandIns:
    """A replaced unit gets one when it is first asked for, and keeps it."""

    def __init__(self, gone: Sequence[Unit], new: Sequence[Unit]) -> None:
        self.gone, self.new = gone, new
        self._by_name = {as_name(word): unit for unit in gone for word in (unit.name, unit.id)}
        self._chosen: dict[str, Unit] = {}

    def replaced(self, name: str) -> Unit | None:
        """The unit that had that name or id."""
        return self._by_name.get(as_name(name))

    def named(self, name: str) -> Unit | None:
        return self.of(old) if (old := self.replaced(name)) else None

    def stands_for(self, unit: Unit) -> list[Unit]:
        chosen = {old for old, heir in self._chosen.items() if heir.id == unit.id}
        return [each for each in self.gone if each.id in chosen]

    def of(self, old: Unit, time_needed: TimeNeeded = lambda _: 0) -> Unit:
        """The army's unit of the same name, or else the one that is most like it and is free."""
        if old.id in self._chosen:
            return self._chosen[old.id]
        flags = [key for key in added_fields(type(old), Unit) if getattr(old, key) is True]
        busy = {each.id for each in self._chosen.values()}
        friends = [unit for unit in self.new if unit.side is old.side]
        # An army's own group of the same name is meant for the old one's part.
        meant = {each.group for each in self.gone if each.side is old.side} - {old.group}

        def unlikeness(unit: Unit) -> tuple[float, ...]:
            share = time_needed(unit)
            return (
                unit.id not in (old.id, f"{old.side}-{old.id}"),
                as_name(unit.name) not in map(as_name, (old.name, f"{old.side.label} {old.name}")),
                not is_same_name(unit.group, old.group),
                any(is_same_name(unit.group, each) for each in meant),
                share > 1,
                unit.id in busy,
                max(share, _AMPLE_TIME),
                unit.arrives > old.arrives,
                sum(not getattr(unit, key) for key in flags),  # Such as being the flagship.
                unit.has_type(ModelType.VEHICLE) != old.has_type(ModelType.VEHICLE),
                abs(unit.full_value - old.full_value),
            )

        return self._chosen.setdefault(old.id, min(friends, key=unlikeness))
