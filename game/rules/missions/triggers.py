"""Which events a step has set off (M1)."""

from collections.abc import Iterator, Sequence

from game.engine.events import Event
from game.engine.progress import Cause, Triggers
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
    holding, met, due, spent = list[Cause](), list(old.met), list(old.due), list(old.spent)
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
            ready = [each.unit for each in causes if is_new_turn or each not in old.holding]
        due += [Cause(index, None, it) for it in (ready if repeats else ready[:1])]
        spent += [index] * bool(ready and not repeats)
    new = Triggers(tuple(holding), tuple(met), tuple(due), tuple(spent), old.chain)
    return old if new == old else new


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
