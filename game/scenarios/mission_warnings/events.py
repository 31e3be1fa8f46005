"""The warnings on events, tasks, reserves, absent pieces and locked doors (M1-M4)."""

from collections.abc import Iterator, Sequence

from game.engine.mission import ScriptedEvent, Task
from game.engine.mission_events import PieceChange
from game.engine.spelling import as_name
from game.engine.units import Unit
from game.geometry.board import DoorState
from game.geometry.joining import shape_of
from game.rules.conditions.grammar import EVENT
from game.rules.wording import count, listed
from game.scenarios.mission_warnings.clashes import clash_in
from game.scenarios.mission_warnings.conditions import obstacle_to
from game.scenarios.mission_warnings.forms import conditions_of, holds_in_turn
from game.scenarios.mission_warnings.loops import loops
from game.scenarios.mission_warnings.prospects import Prospects
from game.scenarios.mission_warnings.warning import MissionWarning

_ANY_TURN = range(1, 201)  # Twice as long as a game can be.
_AT_THE_DOOR = 0.5  # Inches beyond a base's radius, from a door to the room that it shuts.


def script_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    """Those on the terrain come first, since they are often the cause of the rest."""
    mission = prospects.state.mission
    yield from _absent_warnings(prospects)
    yield from _locked_door_warnings(prospects)
    for index, event in enumerate(mission.events):
        if as_name(event.name) not in prospects.happened:
            text = f"{event.name} can never happen: {_why_never(prospects, event)}"
            yield MissionWarning(text, ("events", index))
    for loop in loops(prospects):
        names = listed([each.name for each in loop])
        text = f"{names} set one another off" if loop[1:] else f"{names} sets itself off"
        yield MissionWarning(f"{text} in a loop", ("events", mission.events.index(loop[0])))
    for index, task in enumerate(mission.tasks):
        units = prospects.workers(task)
        if units and as_name(task.name) not in prospects.done:
            text = f"{task.name} can never be done: {why_undone(prospects, task, units)}"
            yield MissionWarning(text, ("tasks", index))
    yield from _reserve_warnings(prospects)


def _why_never(prospects: Prospects, event: ScriptedEvent) -> str:
    conditions, last = conditions_of(event), prospects.last_turn
    if not event.chance:
        return "its chance is 0"
    if clash := clash_in(conditions):
        return clash
    ends = prospects.last_turns
    turns = [t for t in _ANY_TURN if all(holds_in_turn(each, t, ends) for each in conditions)]
    if not turns:
        return "its conditions exclude each other, since no turn suits them all"
    if turns[0] > last:
        return f"it waits for turn {turns[0]}, and the last turn is {last}"
    if circle := _circle_of_waiting(prospects.state.mission.events, [event]):
        others = listed([each.name for each in circle[1:]])
        return (
            f"it and {others} wait for one another in a loop" if others else "it waits for itself"
        )
    latest = max(each for each in turns if each <= last)
    return obstacle_to(event, prospects) or f"what it waits for cannot come about by turn {latest}"


def _circle_of_waiting(
    events: Sequence[ScriptedEvent], path: list[ScriptedEvent]
) -> list[ScriptedEvent]:
    """Events that each wait for the next, and the last for the first."""
    paths, seen = [path], set[ScriptedEvent]()
    for each in paths:  # It grows as it is read.
        names = {as_name(p.fill(EVENT)) for p, wanted in conditions_of(each[-1]) if wanted}
        awaited = [event for event in events if as_name(event.name) in names and event not in seen]
        if each[0] in awaited:
            return each
        seen.update(awaited)
        paths += ([*each, event] for event in awaited)
    return []


def why_undone(prospects: Prospects, task: Task, units: Sequence[Unit]) -> str:
    """For a task that none of these units, which may do it, can finish."""
    if not any(prospects.starts[each.id] for each in units):
        return "no unit that may do it ever arrives"
    who = f"{units[0].name} cannot" if len(units) == 1 else "no unit that may do it can"
    if not prospects.can_finish(units, task):
        is_indoors = prospects.reach.state.table.ground.roof_level(task.at)
        return f"{who} reach it" + " in a building; put it beside the wall" * bool(is_indoors)
    return f"{who} reach it and spend {count(task.actions, 'action')} by turn {prospects.last_turn}"


def _reserve_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    last, placed = prospects.last_turn, prospects.reach.units()
    for unit in prospects.state.units:
        if unit.arrives > last and not prospects.starts[unit.id]:
            due = f"it is due on turn {unit.arrives}, and the last turn is {last}"
            cause = "nothing that can happen brings it on" if unit.is_on_call else due
            yield MissionWarning(f"{unit.name} never arrives: {cause}", unit=unit.id)
        elif unit.edge and prospects.starts[unit.id] and unit not in placed:
            text = f"{unit.name} never arrives: it has no room along the {unit.edge} edge"
            yield MissionWarning(text, unit=unit.id)


def _absent_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    said = set[str]()
    for index, piece in enumerate(prospects.state.board.terrain):
        name = as_name(piece.name)
        is_placed = PieceChange.PLACE in prospects.changes.get(name, ())
        if piece.absent and not is_placed and name not in said:
            said.update([name] if name else ())
            text = f"{piece.name} is absent, and nothing that can happen places it"
            unnamed = f"an absent {piece.kind} has no name, so nothing can place it"
            yield MissionWarning(text if name else unnamed, ("map", "terrain", index))


def _locked_door_warnings(prospects: Prospects) -> Iterator[MissionWarning]:
    """A room with an enemy in it is a battlefield, and the larger side of a door is its outside."""
    reach, board = prospects.reach, prospects.reach.state.board
    doors = {
        i: p for i, p in enumerate(board.terrain) if p.state is DoorState.LOCKED and not p.absent
    }
    if not doors:
        return
    unlocked = prospects.with_board(board.with_pieces(doors, state=DoorState.SHUT))
    for unit in reach.units():
        room, enemies = reach.area(unit), reach.units(unit.side.other)
        is_inside = 2 * room.area < unlocked.area(unit).area
        if is_inside and not any(room.intersects(reach.area(each)) for each in enemies):
            near = unit.radius + _AT_THE_DOOR
            door = min(doors.values(), key=lambda each: room.distance(shape_of(each)) > near)
            name = door.name or "a locked door"
            cause = f"nothing that can happen opens {name}"
            yield MissionWarning(f"{unit.name} is locked in for good: {cause}", unit=unit.id)
