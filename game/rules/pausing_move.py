"""Where a move pauses, on the ground or in space: for a reaction (G11), or on contact (F5).

With fog each side sees a different move. The enemy is asked about one seen stretch at a time, as
if that were all of it, and the mover's side is shown no pause that the enemy lets go (F4, F6).
"""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, replace
from typing import Any, ClassVar, Self, TypeVar

from game.engine.answers import Pass, Pick, React
from game.engine.display import Waiting
from game.engine.events import Note
from game.engine.frames import Frames, Step
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import Paths
from game.geometry.movement.turning import Facings
from game.geometry.plane import length, part
from game.geometry.stretches import intersection
from game.rules.fog.contact import HALT, contact_choice
from game.rules.fog.progress import MoveInFog, MoveInProgress, SeenSpan
from game.rules.fog.spotting import look
from game.rules.fog.travel import Travel
from game.rules.missions.crossings import Crossing, first_crossing
from game.rules.moving import make_move, move_along, moved
from game.rules.reaction_windows import first_point, log_offer

S = TypeVar("S", bound=State)
_JUST_BEFORE = 2e-5  # A fraction of the move: at the point of contact, the mover answers first.


@record
class PausingMove(MoveInProgress[S]):
    """A subclass gives its paths and its reactions. Only `cut_to` need know of fog."""

    pause_rule: ClassVar[str] = "G11"
    _: KW_ONLY
    passed: bool = False
    """The enemy has passed, and is not asked again (G11)."""
    awaited: React | None = None
    """A reaction that has been declared for a point further on, and waits for it."""

    def living_paths(self, state: S) -> Paths:
        raise NotImplementedError

    def ahead(self, state: S) -> tuple[Opening, ...]:
        """The reactions that the enemy could make from here on."""
        raise NotImplementedError

    def window(self, state: S) -> Window | None:
        """The question for the enemy, if it can react at this very point."""
        raise NotImplementedError

    def take(self, step: Step[S], react: React) -> Frames:
        """What follows when the enemy names a reaction."""
        raise NotImplementedError

    def cut_to(self, state: S, span: SeenSpan) -> Self:
        """The same move, as if it were no more than one stretch."""
        raise NotImplementedError

    def way_to_go(self, state: S) -> Waiting:
        """Its line of the interrupt stack, while the unit is still on its way."""
        raise NotImplementedError

    def on_new_terrain(self, state: S) -> Self:
        """The same move, ending wherever a piece that has changed now stops it (M3)."""
        raise NotImplementedError

    def cut_off(self, state: S) -> Self:
        """What is left of it when its unit has been put somewhere else: no way to go (M3)."""
        raise NotImplementedError

    @property
    def awaits_reactions(self) -> bool:
        return not self.awaited

    @property
    def admits_events(self) -> bool:
        """Not while its side has yet to be shown how far it has come, or to answer a contact."""
        return not (self.fog.shown_models or self.fog.found)

    def open_until(self, state: S) -> float:
        """The fraction beyond which something is now in the way."""
        return 1.0

    def ask(self, state: S) -> Choice | Window | None:
        if self.fog.found:
            return contact_choice(state.unit(self.unit), [*map(state.unit, self.fog.found)])
        if not state.has_fog:
            return self.window(state)
        return self._as_seen(state).window(state) if self._open_span else None

    def answer(self, step: Step[S], answer: Pick | Pass | React) -> Frames:
        mover, span = step.state.unit(self.unit), self.fog.span
        if isinstance(answer, Pick):
            # That it found a unit and went on would tell the enemy that nobody else had (F6).
            text = f"{mover.name} {'halted' if answer == HALT else 'went on'}"
            step.log(Note, mover, text, "F5", secret=answer != HALT)
            return (self._with(found=(), is_halted=answer == HALT),)
        log_offer(step, mover, self._as_seen(step.state).ahead(step.state), answer)
        if isinstance(answer, Pass):
            return (evolve(self._past_span() if span else self, passed=True),)
        react = evolve(answer, at=span.on_move(answer.at)) if span else answer
        return self._closed().take(step, react)

    def waiting(self, state: S) -> Waiting | None:
        if not (unit := state.unit(self.unit)).on_table:
            return None
        if not self.fog.is_halted:
            return self.way_to_go(state)
        behind = tuple(part(path, 0, self.done) for path in self.living_paths(state))
        return replace(Waiting.of(unit, "halted"), paths=behind, done=1.0)

    def seen_by(self, state: S, side: Side | None) -> Frames:
        fog = self.fog
        if state.unit(self.unit).side is side:
            own = MoveInFog(found=fog.found, is_halted=fog.is_halted)
            done = fog.shown if fog.shown_models else self.done
            return (evolve(self, done=done, passed=False, awaited=None, fog=own),)
        return (self._as_seen(state),) if fog.span and state.knows(side, self.unit) else ()

    def next_pause(self, step: Step[S], until: float = 1.0) -> Self | None:
        """Go on to the next point by `until` at which there may be a question or an event."""
        state = step.state
        if self.fog.shown_models and state.progress.triggers.due:
            return self.advance(step, self.done)
        if not (crossing := self.next_crossing(state, until)):
            return self._next_question(step, until)
        if paused := self._next_question(step, crossing.at):
            return paused
        if crossing.sets_off or not state.has_fog:
            return self.advance(step, crossing.at)
        return self._travel(step, crossing.at, is_withheld=True)

    def next_crossing(self, state: S, until: float) -> Crossing | None:
        """The next point by `until` at which a condition of an event changes (M1)."""
        if not state.mission.events:
            return None
        unit, paths = state.unit(self.unit), self.living_paths(state)
        found = first_crossing(state, unit, paths, (self.done, until), self.level)
        return found if found and found.at <= self.end_at(state) else None

    def rescaled(self, scale: float) -> Self:
        """For paths that are now `scale` times as long, from the same start."""

        def on_new(fraction: float) -> float:
            return min(fraction / scale, 1.0) if scale else 1.0

        fog, awaited = self.fog, self.awaited
        awaited = (
            evolve(awaited, at=on_new(awaited.at)) if awaited and awaited.at <= scale else None
        )
        offered, first_seen = (each and on_new(each) for each in (fog.offered, fog.first_seen))
        fog = evolve(fog, span=None, offered=offered, first_seen=first_seen)
        return evolve(self, done=on_new(self.done), awaited=awaited, fog=fog)

    def _next_question(self, step: Step[S], until: float) -> Self | None:
        state, span = step.state, self._open_span
        if state.has_fog and not span:
            return self._next_in_fog(step, until)
        at = first_point(self._as_seen(state).ahead(state))
        if not span:
            return self.advance(step, at) if at <= until else None
        if at > 1:
            return self._past_span()
        if span.on_move(at) > until:
            return None
        assert at > span.done, "the enemy's view of a move asks whatever the move itself does"
        move = self._travel(step, span.on_move(at), is_withheld=True)
        return move._with(span=evolve(span, done=at))

    def advance(
        self, step: Step[S], to: float, text: str = "", rule: str = "", facings: Facings = ()
    ) -> Self:
        """Go on to a fraction of the move, in full view of the mover's own side."""
        if step.state.has_fog:
            return self._closed()._travel(step, to, text=text, rule=rule, facings=facings)
        if to > self.done or text:
            unit, paths = step.state.unit(self.unit), self.living_paths(step.state)
            move_along(step, unit, paths, text, rule or self.pause_rule, (self.done, to), facings)
        return evolve(self, done=to)

    def end_at(self, state: S) -> float:
        """The fraction that the move can reach."""
        return self.done if self.fog.is_halted else self.open_until(state)

    def halted(self, state: S) -> Self:
        """The move to which the enemy could react if it were halted here: one point (F5)."""
        return self._with(span=SeenSpan(self.done, self.done))._as_seen(state)

    @property
    def _open_span(self) -> SeenSpan | None:
        return span if (span := self.fog.span) and span.is_open else None

    def _with(self, **progress: Any) -> Self:
        return evolve(self, fog=evolve(self.fog, **progress))

    def _closed(self) -> Self:
        return self._with(span=evolve(span, is_open=False)) if (span := self._open_span) else self

    def _past_span(self) -> Self:
        assert self.fog.span
        return self._closed()._with(offered=self.fog.span.end)

    def _as_seen(self, state: S) -> Self:
        if not (span := self.fog.span):
            return self
        seen = MoveInFog(evolve(span, start=0.0, end=1.0), is_halted=self.fog.is_halted)
        return evolve(
            self.cut_to(state, span), done=span.done, passed=False, awaited=None, fog=seen
        )

    def _next_in_fog(self, step: Step[S], until: float) -> Self | None:
        """The start of the next span or, if that comes first, the mover's next discovery."""
        state, unit = step.state, step.state.unit(self.unit)
        if not (any(map(length, paths := self.living_paths(state))) or self.task):
            return None
        travel, end = Travel(state, unit, paths, self.level), self.end_at(state)
        move = self._with(met=_with_known(self.fog.met, state, unit))
        discovery = travel.discovery(self.done, move.fog.met)
        discovery = discovery if discovery and discovery.at <= end else None
        quiet_until = discovery.at - _JUST_BEFORE if discovery else end
        if span := self._next_span(travel, quiet_until, until):
            first_seen = span.start if self.fog.first_seen is None else self.fog.first_seen
            move = move._travel(step, span.start, is_withheld=True)
            # Before it is shown the span, as it would be on contact.
            look(step, [unit.side.other], watched=[unit.id])
            return move._with(span=span, first_seen=first_seen)
        if not discovery or discovery.at > until:
            return None
        move = move._travel(step, discovery.at, found=discovery.found)
        met = _with_known((*move.fog.met, *discovery.found), step.state, unit)
        # Where the move can go no further, there is nothing to decide.
        found = tuple(each for each in met if each not in move.fog.met and discovery.at < end)
        return move._with(met=met, found=found, offered=None)

    def _next_span(self, travel: Travel, end: float, until: float) -> SeenSpan | None:
        """The first seen stretch before `end` not yet offered, if it starts by `until`."""
        offered = self.fog.offered
        if not (self.awaits_reactions and travel.state.rules.may_react(travel.unit.side.other)):
            return None
        for first, last in intersection(travel.seen(self.done), [(self.done, end)]):
            first = max(first, offered or 0.0)
            if first <= min(last, until) and (offered is None or last > offered):
                return SeenSpan(first, last)
        return None

    def _travel(
        self,
        step: Step[S],
        to: float,
        is_withheld: bool = False,
        found: Sequence[str] = (),
        text: str = "",
        rule: str = "",
        facings: Facings = (),
    ) -> Self:
        """Move with fog. What `is_withheld` is shown to the mover's side only with a later part."""
        unit, paths, fog = step.state.unit(self.unit), self.living_paths(step.state), self.fog
        shown, span = fog.shown if fog.shown_models else self.done, fog.span
        span = evolve(span, done=span.on_span(to)) if span and to <= span.end else None
        behind = (fog.shown_models or unit.models) if is_withheld else ()
        move = evolve(self._with(span=span, shown=shown, shown_models=behind), done=to)
        # The states that go with its events must hold the move as it then is.
        step.change(stack=(move, *step.state.stack[1:]))
        whole = moved(unit, paths, text, rule or self.pause_rule, (self.done, to), facings)
        whole = evolve(
            whole,
            is_withheld=is_withheld,
            withheld_from=None if is_withheld else shown,
            is_partly_seen=fog.is_partly_seen,
        )
        if not (any(map(length, paths)) or self.task):
            make_move(step, whole)
            return move
        travel = Travel(step.state, unit, paths, self.level)
        is_partly_seen = travel.go(step, whole)
        if not is_withheld:
            travel.take_stock(step, (shown, to), found)
        return move._with(is_partly_seen=is_partly_seen)


def _with_known(met: Iterable[str], state: State, mover: Unit) -> tuple[str, ...]:
    return tuple(sorted({*met, *(each.id for each in state.known_enemies(mover.side))}))
