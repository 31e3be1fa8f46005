"""The slips that a hand can make in a save's goals, events and tasks, and in their progress."""

from collections.abc import Collection, Iterable, Iterator

from game.bots.doctrine.schema import NO_PLAYBOOK
from game.engine.errors import suggest
from game.engine.events import Event
from game.engine.frames import Frame
from game.engine.mission_events import TaskDone, TaskWorked, TerrainChanged
from game.engine.sides import Side
from game.engine.state import State
from game.formats.key_paths import GOAL_LISTS
from game.formats.problems import KeyPath, Problem, ProblemKind
from game.rules.missions.actions import CarryOut
from game.rules.missions.checks import MOST_EVENTS, script_problems
from game.rules.missions.events import EventWatch, Happen
from game.rules.missions.tasks import actions_left
from game.rules.missions.when import read_when
from game.rules.missions.working import DoWork
from game.scenarios.checks import mission_problems
from game.scenarios.maps import off_table


def saved_mission_problems(state: State, where: KeyPath) -> list[Problem]:
    """Its progress can be read only if the mission is sound."""
    found = [each.under(*where, "mission") for each in _mission_problems(state)]
    return found or [
        *progress_problems(state, (*where, "progress")),
        *frame_problems(state.stack, state, (*where, "stack")),
    ]


def stalled_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    """What a history may show, but would stop an event or a task for good if play went on."""
    for task in (each for each in state.mission.tasks if not state.progress.done_by(each.name)):
        if min(actions_left(state, task, side) for side in Side) < 1:
            cause = f"has all the work that {task.name} takes, but that is not in `done`"
            yield Problem((*where, "progress", "work"), cause)
    is_under_way = state.turn and not state.result
    if is_under_way and state.mission.events and EventWatch() not in state.monitors:
        cause = 'must hold {"type": "event_watch"} in a battle with events'
        yield Problem((*where, "monitors"), cause)


def _mission_problems(state: State) -> Iterator[Problem]:
    mission = state.mission
    for key, listed in (("events", mission.events), ("tasks", mission.tasks)):
        if len(listed) > MOST_EVENTS:
            yield Problem((key,), f"has {len(listed)} entries; the limit is {MOST_EVENTS}")
            return
    for problem in mission_problems(state, NO_PLAYBOOK):
        if problem.where[1] in GOAL_LISTS:
            yield problem.under("forces")
    for index, task in enumerate(mission.tasks):
        if fault := off_table(task.at, state.board.size):
            yield Problem(("tasks", index, "at"), fault)
    yield from _phrase_problems(state)


def _phrase_problems(state: State) -> Iterator[Problem]:
    """A position that was played on from a briefing has a nameless event for each surprise."""
    blanks = {("events", i) for i, e in enumerate(state.mission.events) if not (e.name or e.do)}
    for each in script_problems(state) if state.mission.events or state.mission.tasks else ():
        is_blank = each.where[:2] in blanks and each.where[2] != "when"
        if not (is_blank or (blanks and each.kind is ProblemKind.UNKNOWN_NAME)):
            yield each


def progress_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    mission, progress = state.mission, state.progress
    events, tasks = [each.name for each in mission.events], _tasks(state)
    for index, each in enumerate(progress.happened):
        yield from _unknown("event", each.event, events, (*where, "happened", index, "event"))
    for key in ("work", "done"):
        for index, entry in enumerate(getattr(progress, key)):
            yield from _unknown("task", entry.task, tasks, (*where, key, index, "task"))
    for side in Side:
        goals = len(mission.forces[side].goals)
        yield from _misplaced(progress.scored[side], goals, "goals", (*where, "scored", side))
    yield from _trigger_problems(state, (*where, "triggers"))


def _trigger_problems(state: State, where: KeyPath) -> Iterator[Problem]:
    events, triggers = state.mission.events, state.progress.triggers
    ids = {"", *(unit.id for unit in state.units)}
    yield from _misplaced(triggers.spent, len(events), "events", (*where, "spent"))
    for key in ("holding", "met", "due", "chain"):
        for index, cause in enumerate(getattr(triggers, key)):
            yield from _unknown("unit", cause.unit, ids, (*where, key, index, "unit"))
            yield from _misplaced([cause.event], len(events), "events", (*where, key, index))
            if cause.trigger is not None and cause.event < len(events):
                size = len(read_when(events[cause.event].when).triggers)
                yield from _misplaced([cause.trigger], size, "triggers", (*where, key, index))


def frame_problems(frames: Iterable[Frame], state: State, where: KeyPath) -> Iterator[Problem]:
    """Each game has frames of its own that name a task."""
    for index, frame in enumerate(frames):
        if (task := getattr(frame, "task", "")) or isinstance(frame, DoWork):
            yield from _unknown("task", task, _tasks(state), (*where, index, "task"))
        if isinstance(frame, Happen):
            size = len(state.mission.events)
            yield from _misplaced([frame.event], size, "events", (*where, index, "event"))
        for each in frame.others if isinstance(frame, Happen | CarryOut) else ():
            ids = [unit.id for unit in state.units]
            yield from _unknown("unit", each, ids, (*where, index, "others"))
        if isinstance(frame, CarryOut):
            yield from (each.under(*where, index) for each in _effect_problems(frame, state))


def _effect_problems(frame: CarryOut, state: State) -> Iterator[Problem]:
    """They are what is left of an event's or a task's, which have been checked."""
    if not {*frame.do} <= {*state.mission.effects}:
        yield Problem(("do",), "has an effect that no event or task of this save has")


def log_problems(event: Event, start: State, where: KeyPath) -> Iterator[Problem]:
    if isinstance(event, TaskWorked | TaskDone):
        yield from _unknown("task", event.task, _tasks(start), (*where, "task"))
    if isinstance(event, TerrainChanged):
        yield from _misplaced(event.pieces, len(start.board.terrain), "terrain", (*where, "pieces"))


def _tasks(state: State) -> list[str]:
    return [each.name for each in state.mission.tasks]


def _unknown(kind: str, name: str, known: Collection[str], where: KeyPath) -> Iterator[Problem]:
    if name not in known:
        yield Problem(where, f"there is no {kind} {name!r} in this save; {suggest(name, known)}")


def _misplaced(places: Iterable[int], size: int, what: str, where: KeyPath) -> Iterator[Problem]:
    for place in (each for each in places if not 0 <= each < size):
        yield Problem(where, f"{place} is no place in the {what}, which are {size}, counted from 0")
