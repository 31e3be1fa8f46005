"""Sorting the warnings by cause. One follows from a fault if it goes when that fault is mended."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from game.bots.doctrine.schema import NO_PLAYBOOK, Playbook
from game.engine.mission import ScriptedEvent, Task
from game.engine.records import evolve
from game.engine.ruleset import Ruleset
from game.engine.spelling import as_name
from game.engine.state import State
from game.geometry.board import DoorState, Kind
from game.rules.missions.effects import ChangePiece
from game.scenarios.mission_warnings.forecast import forecast
from game.scenarios.mission_warnings.gathering import warnings_of
from game.scenarios.mission_warnings.prospects import Prospects
from game.scenarios.mission_warnings.warning import MissionWarning

_MOST_FAULTS = 12  # Each takes a forecast to try.


class Cause(NamedTuple):
    warning: MissionWarning
    consequences: tuple[MissionWarning, ...] = ()


class _Fault(NamedTuple):
    """Pieces that bar a way for good, or an event or a task that never comes about."""

    warning: MissionWarning
    pieces: tuple[int, ...] = ()
    script: ScriptedEvent | Task | None = None


def warnings_by_cause(
    ruleset: Ruleset, state: State, playbook: Playbook = NO_PLAYBOOK
) -> list[Cause]:
    """Every warning once, under the fault that explains the most. Such faults come first."""
    prospects = forecast(ruleset, state)
    if not (found := warnings_of(prospects, playbook)):
        return []

    @cache
    def cured_by(*faults: _Fault) -> set[MissionWarning]:
        still = {*map(_subject, warnings_of(_mended(prospects, faults), playbook))}
        return {each for each in found if _subject(each) not in still}

    barriers = [*islice(_barriers(prospects, found), _MOST_FAULTS)]
    faults = [*barriers, *islice(_failed_scripts(state, found), _MOST_FAULTS)]
    causes, left = list[Cause](), list(found)

    def explain(warning: MissionWarning, cured: set[MissionWarning]) -> None:
        if following := tuple(each for each in left if each in cured and each != warning):
            causes.append(Cause(warning, following))
            left[:] = [each for each in left if each not in (warning, *following)]

    for fault in sorted(faults, key=lambda each: -len(cured_by(each))):
        if fault.warning in left or fault.warning not in found:
            explain(fault.warning, cured_by(fault))
    # Of two barriers in a row, neither explains anything by itself.
    own = {each.warning for each in barriers}
    if barriers[1:] and (cured := {*left} & cured_by(*barriers) - own):
        for barrier in barriers[::-1]:
            others = [each for each in barriers if each != barrier]
            barriers = others if cured <= cured_by(*others) else barriers
        text = "; ".join(each.warning.text for each in barriers)
        left[:] = [each for each in left if all(each != one.warning for one in barriers)]
        explain(barriers[0].warning._replace(text=text), cured)
    return [*causes, *map(Cause, left)]


def _subject(warning: MissionWarning) -> MissionWarning:
    """Without its reason, since it is not cured if it comes back with another."""
    return warning._replace(text=warning.text.partition(": ")[0])


def _mended(prospects: Prospects, faults: Sequence[_Fault]) -> Prospects:
    state, pieces = prospects.state, [index for each in faults for index in each.pieces]
    board = state.board.with_pieces(pieces, absent=False, state=DoorState.OPEN)
    granted = [each.script for each in faults if each.script]
    return forecast(prospects.ruleset, evolve(state, board=board), granted)


def _barriers(prospects: Prospects, found: Sequence[MissionWarning]) -> Iterator[_Fault]:
    """Doors that stay locked, and ways that stay absent. Those that no effect names come first."""
    terrain, mission = prospects.reach.state.board.terrain, prospects.state.mission
    effects = prospects.effects(mission.events, mission.tasks)
    named = {as_name(each.piece) for each in effects if isinstance(each, ChangePiece)}
    groups: dict[tuple[str | int, bool], list[int]] = {}
    for index, piece in sorted(enumerate(terrain), key=lambda e: as_name(e[1].name) in named):
        is_missing = piece.absent and not piece.was_removed
        is_a_way = piece.kind in (Kind.BRIDGE, Kind.DOOR) or piece.climbable
        if (is_missing and is_a_way) or (piece.state is DoorState.LOCKED and not piece.absent):
            groups.setdefault((as_name(piece.name) or index, is_missing), []).append(index)
    said = {each.where: each for each in found}
    for indexes in groups.values():
        piece, where = terrain[indexes[0]], ("map", "terrain", indexes[0])
        text = f"nothing that can happen unlocks {piece.name or 'a door that has no name'}"
        yield _Fault(said.get(where, MissionWarning(text, where)), tuple(indexes))


def _failed_scripts(state: State, found: Sequence[MissionWarning]) -> Iterator[_Fault]:
    for warning in found:
        match warning.where:
            case "events", int(index):
                yield _Fault(warning, script=state.mission.events[index])
            case "tasks", int(index):
                yield _Fault(warning, script=state.mission.tasks[index])
