"""Events: the watch that is kept for them, and their happening (M1, M2)."""

from pydantic import NonNegativeInt

from game.engine.answers import Faces
from game.engine.events import Fired, Moved
from game.engine.frames import Frame, Frames, Monitor, Step
from game.engine.mission_events import EventHappened, EventLooped, TerrainChanged
from game.engine.progress import Occurrence, Triggers
from game.engine.questions import Roll
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.engine.state import State
from game.rules.chance import chance_roll, log_chance
from game.rules.fog.spotting import if_unknown
from game.rules.missions.actions import CarryOut, is_public
from game.rules.missions.effects import Say, effects_of, side_meant
from game.rules.missions.triggers import noticed, units_for
from game.rules.missions.when import read_when

MOST_IN_A_CHAIN = 10
"""How often an event can happen for one unit before play goes on. Once more is a loop (M2)."""

_MOMENTS = Moved, Fired, EventHappened, TerrainChanged
"""What a trigger can ask about, and a position does not show."""


@record
class EventWatch(Monitor, tag="event_watch"):
    def check(self, step: Step, before: State) -> None:
        state = step.state
        if not state.turn:
            return
        recent = [each for each in step.unchecked_events() if isinstance(each, _MOMENTS)]
        if recent or _has_changed(state, before):
            _remember(step, noticed(state, recent, state.turn != before.turn))
        triggers = step.state.progress.triggers
        if (triggers.due or triggers.chain) and _is_at_rest(state):
            _begin_next(step)


def _has_changed(state: State, before: State) -> bool:
    return any(
        getattr(state, name) is not getattr(before, name)
        for name in (
            "units",
            "turn",
            "score",
            "progress",
            "rules",
            "clouds",
            "in_sight",
            "revealed",
        )
    )


def _is_at_rest(state: State) -> bool:
    """No action is half done, and no other event."""
    stack = state.stack
    is_open = bool(stack) and stack[0].admits_events
    return is_open and not any(isinstance(each, CarryOut) for each in stack)


def _remember(step: Step, triggers: Triggers) -> None:
    if triggers is not step.state.progress.triggers:
        step.change(progress=evolve(step.state.progress, triggers=triggers))


def _begin_next(step: Step) -> None:
    """Put the first event that is still due on the stack. If there is none, play goes on."""
    while (triggers := step.state.progress.triggers).due:
        cause, event = triggers.due[0], step.state.mission.events[triggers.due[0].event]
        triggers = evolve(triggers, due=triggers.due[1:])
        if cause.event in triggers.spent or not (units := units_for(step.state, cause)):
            _remember(step, triggers)
            continue
        has_looped = triggers.chain.count(cause) >= MOST_IN_A_CHAIN
        spent = triggers.spent + (cause.event,) * (has_looped or not event.repeats)
        _remember(step, evolve(triggers, spent=spent, chain=(*triggers.chain, cause)))
        if not has_looped:
            happen = Happen(cause.event, units[0], tuple(units[1:]))
            step.change(stack=(happen, *step.state.stack))
            return
        text = f"{event.name} kept setting itself off, and was stopped"
        step.emit(EventLooped(text, "M2", name=event.name))
    _remember(step, evolve(triggers, chain=()))


@record
class Happen(Frame[State], tag="happen"):
    """An event has been set off, by `unit` if by any. It happens if its chance comes up."""

    event: NonNegativeInt
    unit: str = ""
    others: tuple[str, ...] = ()
    """Any more that set it off at the same moment."""

    def ask(self, state: State) -> Roll | None:
        event, side = state.mission.events[self.event], self._side(state) or state.first
        # With fog each prompt has its own dice, so an unknown unit's roll shifts no other's (F6).
        cause = f", set off by {state.unit(self.unit).name}" if self.unit else ""
        return chance_roll(side, f"Roll for {event.name}{cause}", "M1", event.chance, self.unit)

    def answer(self, step: Step[State], answer: Faces) -> Frames:
        roll = self.ask(step.state)
        assert roll
        return self._happen(step) if log_chance(step, roll, answer) else ()

    def run(self, step: Step[State]) -> Frames:
        return self._happen(step) if step.state.mission.events[self.event].chance else ()

    def seen_by(self, state: State, side: Side | None) -> Frames:
        return ()

    def _side(self, state: State) -> Side | None:
        return state.unit(self.unit).side if self.unit else None

    def _happen(self, step: Step[State]) -> Frames:
        state, side = step.state, self._side(step.state)
        event = state.mission.events[self.event]
        if not event.name:  # It stands for a surprise, in a position to look ahead from.
            return ()
        effects, text = effects_of(state, event.do), f"Event: {event.name}"
        happened = EventHappened(text, "M1", side=side, unit=self.unit, name=event.name)
        is_open = read_when(event.when).follows_a_task or any(map(is_public, effects))
        hearers = {side_meant(state, e.to, side) if isinstance(e, Say) else None for e in effects}
        known_to = hearers.pop() if len(hearers) == 1 else None
        if known_to or is_open:
            about = {"side": known_to or side, "secret": bool(known_to)}
            happened = evolve(happened, if_unknown=if_unknown(state, text), **about)
        elif side and not state.knows(side.other, self.unit):
            known_to = side
        step.change(
            progress=state.progress.with_event(Occurrence(event.name, state.turn, known_to))
        )
        step.emit(happened)
        return (CarryOut(event.name, event.do, self.unit, is_open, self.others),)
