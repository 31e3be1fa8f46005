"""What `snapfire check` says of a file that loads, but is probably not as it was meant to be."""

from collections.abc import Iterator
from typing import NamedTuple

from game.formats.documents import Document
from game.formats.key_paths import entries, get
from game.formats.problems import KeyPath, Problem
from game.scenarios.hiding import hiding_warnings, sight_range_warning
from game.scenarios.loading import Scenario
from game.scenarios.mission_warnings import MissionWarning, warnings_by_cause
from game.scenarios.quick_battle import mat_warning


class FileWarning(NamedTuple):
    cause: Problem
    consequences: tuple[Problem, ...] = ()

    def __str__(self) -> str:
        following = "; ".join(str(Problem((), each.cause)) for each in self.consequences)
        return f"{self.cause}. As a result: {following}" if following else str(self.cause)

    def lines(self) -> Iterator[str]:
        yield f"  {self.cause}" + ". As a result:" * bool(self.consequences)
        yield from (f"    {each._replace(file='')}" for each in self.consequences)


def scenario_warnings(document: Document, scenario: Scenario) -> Iterator[FileWarning]:
    def placed(warning: MissionWarning) -> Problem:
        where = _entry_of(document, scenario, warning.unit) if warning.unit else warning.where
        while where and get(document.data, where) is None:  # It is a default, or in another file.
            where = where[:-1]
        return document.error([Problem(where, warning.text)]).problems[0]

    state, ruleset = scenario.state, scenario.ruleset
    for cause, following in warnings_by_cause(ruleset, state, scenario.playbook):
        yield FileWarning(placed(cause), tuple(map(placed, following)))
    others = (
        MissionWarning(mat_warning(state.board, ruleset) or "", ("map", "mat")),
        MissionWarning(sight_range_warning(state) or "", ("rules", "sight_range")),
        *(MissionWarning(why, unit=unit.id) for unit, why in hiding_warnings(state)),
        *map(MissionWarning, scenario.notes),
    )
    yield from (FileWarning(placed(each)) for each in others if each.text)


def _entry_of(document: Document, scenario: Scenario, unit_id: str) -> KeyPath:
    """A unit's entry, or else the key that names its army."""
    side = scenario.state.unit(unit_id).side
    own = [each.id for each in scenario.state.units if each.side is side]
    listed = entries(document.data, (side.value, "units"))
    return listed[own.index(unit_id)][0] if len(listed) == len(own) else (side.value, "army")
