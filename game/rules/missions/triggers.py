"""Which events a step has set off (M1)."""

from collections.abc import Iterator, Sequence

from game.engine.events import Event
from game.engine.progress import Cause, Triggers
from game.engine.records import evolve
from game.engine.state import State
from game.rules.missions.when import When, read_when, triggered_by


def watched(state: State) -> Iterator[tuple[int, When]]:
    """The events that may still happen, each with its place among the mission's."""
    progress = state.progress
    for index, event in enumerate(state.mission.events):
        # An observed state has no record of triggers, but knows what has happened.
        is_over = not event.repeats and progress.has_happened(event.name)
        if not (is_over or index in progress.triggers.spent):
            yield index, read_when(event.when)


def noticed(state: State, recent: Sequence[Event] = (), is_new_turn: bool = False) -> Triggers:
    """The referee's record, brought up to date with a position and what has just happened."""
    old = state.progress.triggers
    holding, met, due = list[Cause](), list(old.met), list(old.due)
    for index, when in watched(state):
        repeats = state.mission.events[index].repeats
        now = list(_triggers_holding(state, index, when, ()))
        just = _triggers_holding(state, index, when, recent) if recent else now
        fresh = [each for each in just if each not in old.holding]
        met += [each for each in fresh if each not in met]
        holding += now
        if not _are_met(index, when, met):
            continue
        if when.is_triggered:
            causes = fresh if repeats else [each for each in met if each.event == index]
            its = [c.unit for c in causes if c.trigger is not None and when.triggers[c.trigger][1]]
            ready = _ready(state, when, its)
        else:
            causes = [Cause(index, None, it) for it in _ready(state, when, [""])]
            holding += causes
            used = () if is_new_turn or not repeats else old.holding
            ready = [each.unit for each in causes if each not in used]
        if not repeats:
            ready = [] if any(each.event == index for each in due) else ready[:1]
        due += [Cause(index, None, it) for it in ready]
    new = evolve(old, holding=tuple(holding), met=tuple(met), due=tuple(due))
    return old if new == old else new


def is_still_due(state: State, cause: Cause) -> bool:
    """An event that came just before it may have changed things, as in "not Flood has happened"."""
    when = read_when(state.mission.events[cause.event].when)
    is_met = _are_met(cause.event, when, state.progress.triggers.met)
    return is_met and when.others_hold(state, cause.unit)


def _triggers_holding(
    state: State, index: int, when: When, recent: Sequence[Event]
) -> Iterator[Cause]:
    for place, (trigger, _) in enumerate(when.triggers):
        yield from (Cause(index, place, it) for it in triggered_by(state, trigger, recent))


def _are_met(index: int, when: When, met: Sequence[Cause]) -> bool:
    places = {each.trigger for each in met if each.event == index}
    return all((place in places) == wanted for place, (_, wanted) in enumerate(when.triggers))


def _ready(state: State, when: When, triggered: Sequence[str]) -> list[str]:
    """The units for which the other conditions hold. A trigger that has no unit allows any."""
    its = [each for each in triggered if each] or (when.candidates(state) if triggered else [])
    return [it for it in dict.fromkeys(its) if when.others_hold(state, it)]
