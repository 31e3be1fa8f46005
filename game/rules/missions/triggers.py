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
        ready = [Cause(index, None, it) for it in _ready(state, index, fresh if repeats else met)]
        if not repeats:
            due += [Cause(index, None)] * bool(ready and Cause(index, None) not in due)
        elif when.is_triggered:
            due += ready
        else:
            holding += ready
            due += [each for each in ready if is_new_turn or each not in old.holding]
    new = evolve(old, holding=tuple(holding), met=tuple(met), due=tuple(due))
    return old if new == old else new


def units_for(state: State, due: Cause) -> list[str]:
    """The units that are "it", or one empty id. None, if an earlier event has called it off.

    One that does not repeat happens once, to all the units for which it holds.
    """
    event, met = state.mission.events[due.event], state.progress.triggers.met
    if not _are_met(due.event, when := read_when(event.when), met):
        return []
    if not event.repeats:
        return _ready(state, due.event, met)
    return [due.unit] * when.others_hold(state, due.unit)


def _triggers_holding(
    state: State, index: int, when: When, recent: Sequence[Event]
) -> Iterator[Cause]:
    for place, (trigger, _) in enumerate(when.triggers):
        yield from (Cause(index, place, it) for it in triggered_by(state, trigger, recent))


def _are_met(index: int, when: When, met: Sequence[Cause]) -> bool:
    places = {each.trigger for each in met if each.event == index}
    return all((place in places) == wanted for place, (_, wanted) in enumerate(when.triggers))


def _ready(state: State, index: int, met: Sequence[Cause]) -> list[str]:
    """The units that have met an event's triggers, and for which its other conditions hold."""
    when = read_when(state.mission.events[index].when)
    wanted = [place for place, (_, must_hold) in enumerate(when.triggers) if must_hold]
    triggered = [each.unit for each in met if each.event == index and each.trigger in wanted]
    if wanted and not triggered:
        return []
    # With no trigger, or one that is about no unit, any unit will do.
    its = [each for each in triggered if each] or when.candidates(state)
    return [it for it in dict.fromkeys(its) if when.others_hold(state, it)]
