"""The move under way, which pauses for reactions (G9-G13)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from functools import partial
from math import inf
from typing import Any, Self, TypeVar

from game.engine.answers import Move, Pass, Pick, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Interrupted, Lapsed
from game.engine.frames import Frames, Step
from game.engine.quantities import Facing
from game.engine.questions import Barred, Opening, WeaponOptions, Window
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.footprints import facing_at
from game.geometry.movement.manoeuvre import Paths
from game.geometry.movement.routes import bases_crossed
from game.geometry.movement.turning import nearest_room
from game.geometry.plane import (
    Base,
    Path,
    length,
    part,
    straightened,
)
from game.geometry.stretches import Stretches, covers, intersection
from game.rules.fields_of_fire import field_of_weapon
from game.rules.fog.progress import SeenSpan
from game.rules.missions.tasks import work_prompt
from game.rules.moving import describe_stay, manoeuvre, move_along
from game.rules.pausing_move import PausingMove
from game.rules.placing import along, facings_of, placed
from game.rules.reaction_windows import first_point
from game.rules.shooting import LineOfFire
from game.rules.targeting import weapon_options
from game.rules.wording import past

S = TypeVar("S", bound=State)
T = TypeVar("T")

_ANY_LENGTH = 1e9  # An allowance that only terrain cuts short. An infinite one would not be.

DISPLACEMENT = 12
"""Inches within which a new place is sought for a base whose own has been taken (G12)."""


@record
class MoveUnderWay(PausingMove[S]):
    """A move with its paths and the fraction done. A game says who may react, and what follows."""

    models: tuple[int, ...]
    paths: tuple[Path, ...]
    _: KW_ONLY
    verb: str = "move"
    """In its plain form, such as "run", which the log also uses as a noun."""
    interrupted: bool = False
    facings: tuple[Facing, ...] = ()
    """How each model is turned if it completes the move (A6)."""
    faced: tuple[Facing, ...] = ()
    """How each faced before it, if that matters. One that is sent back to its start does again."""

    @classmethod
    def of(cls, unit: Unit, move: Move, **fields: Any) -> Self:
        models = tuple(model.number for model in unit.models)
        paths, faced = tuple(map(straightened, move.paths)), facings_of(unit)
        return cls(unit.id, models, paths, facings=tuple(move.facings), faced=faced, **fields)

    @classmethod
    def at_work(cls, step: Step[S], unit: Unit, task: str, **fields: Any) -> Self:
        """A unit's action on a task, to which the enemy can react as to a move (M4)."""
        step.note(unit, f"set to work on {task}", "M4")
        still = Move(tuple((model.at,) for model in unit.models))
        return cls.of(unit, still, verb="work", task=task, **fields)

    def openings(self, state: S) -> list[Opening]:
        """The reactions that the enemy could make, each with its stretches of the whole move."""
        return []

    def barred(self, state: S) -> list[Barred]:
        """For each enemy unit that cannot react, the reason."""
        return []

    def react(self, step: Step[S], react: React) -> Frames:
        """The frames of a reaction, followed by this move as it is to go on."""
        raise NotImplementedError

    def forecast_reaction(self, there: S, react: React) -> Forecast | None:
        """A reaction's odds. `there` is the state with the mover at the reaction's point."""
        return None

    def is_shot(self, state: S, reaction: str) -> bool:
        """Whether a reaction shoots, so that its weapons can be chosen (A3)."""
        return False

    @property
    def goes_anywhere(self) -> bool:
        """A task counts (M4), and so does a move of which the enemy sees a single point (F4)."""
        return bool(self.fog.span or self.task) or any(map(length, self.paths))

    def must_stop(self, state: S) -> bool:
        return False

    def arrive(self, step: Step[S]) -> Frames:
        """What follows when the move has been finished."""
        return ()

    def living_paths(self, state: S) -> Paths:
        return self._living(state, self.paths)

    def _living(self, state: S, each: Sequence[T]) -> tuple[T, ...]:
        """Of something that was given for each model, or for none, what is the survivors'."""
        by_model = dict(zip(self.models, each, strict=False))
        return tuple(by_model[model.number] for model in state.unit(self.unit).models if each)

    def mover_at(self, state: S, fraction: float) -> Unit:
        """The unit as it would stand at a fraction of the move."""
        unit: Unit = state.unit(self.unit)
        return along(unit, self.living_paths(state), fraction)

    def unturned(self, state: S) -> Unit:
        """The unit where it is now, but facing as it did before the move."""
        unit: Unit = state.unit(self.unit)
        return placed(unit, (model.at for model in unit.models), self._living(state, self.faced))

    def ahead(self, state: S) -> tuple[Opening, ...]:
        """The openings from here on."""
        unit = state.unit(self.unit)
        if self.passed or self.awaited or not unit.on_table or self.must_stop(state):
            return ()
        if not state.rules.may_react(unit.side.other):
            return ()
        rest = [(self.done, 1.0)]
        cut = (o._replace(stretches=intersection(o.stretches, rest)) for o in self.openings(state))
        return tuple(opening for opening in cut if opening.stretches)

    def window(self, state: S) -> Window | None:
        openings = self.ahead(state)
        if not openings or first_point(openings) > self.done:
            return None
        unit = state.unit(self.unit)
        return Window(
            unit.side.other,
            work_prompt(unit, self.task) or f"React to the {self.verb} by {unit.name}?",
            "G11",
            openings,
            lambda: self.barred(state),
            self.living_paths(state),
            self.done,
            partial(self._weapons, state),
            partial(self._field_of, state),
            unit=unit.id,
        )

    def run(self, step: Step[S]) -> Frames:
        unit = step.state.unit(self.unit)
        if not unit.on_table:
            step.lapse(unit, f"fell, and the {self.verb} lapsed")
            return ()
        if self.must_stop(step.state):
            self._halt(step, [self.done] * len(unit.models))
            step.lapse(unit, "had to stop", "G12")
            return ()
        if paused := self.next_pause(step, self.awaited.at if self.awaited else 1.0):
            return (paused,)
        if self.awaited:
            return evolve(self, awaited=None)._take_awaited(step, self.awaited)
        self.finish(step)
        return self.arrive(step)

    def take(self, step: Step[S], react: React) -> Frames:
        if self.next_crossing(step.state, react.at):  # An event may come first (M1).
            return (evolve(self, awaited=react),)
        paused, mover = self.advance(step, react.at), step.state.unit(self.unit)
        step.put(self.mover_at(step.state, react.at))  # Even at its start, it has turned to go.
        if react.at < 1 and not self.interrupted:
            inches = self._inches(step.state, 0, react.at)
            is_measured = not (self.task or step.state.can_be_unknown(mover))
            when = f"{inches} into" if is_measured else "during"
            text = f"A reaction caught {mover.name} {when} the {self.verb}"
            step.log(Interrupted, mover, text, "G11", at=step.state.unit(self.unit).centre)
            paused = evolve(paused, interrupted=True)
        return paused.react(step, react)

    def _take_awaited(self, step: Step[S], react: React) -> Frames:
        """A reaction that has waited for its point is checked again (G13)."""
        plain = evolve(react, weapons=None)
        openings = (each for each in self.ahead(step.state) if each.at(react.at) == plain)
        if react.at <= self.end_at(step.state) and any(
            covers(each.stretches, react.at) for each in openings
        ):
            return self.take(step, react)
        unit, text = step.state.unit(react.unit), "lost the reaction while waiting for it"
        step.log(Lapsed, unit, f"{unit.name} {text}", "G13", secret=step.state.has_fog)
        return (self,)

    def on_new_terrain(self, state: S) -> Self:
        unit = state.unit(self.unit)
        if self.level is not None or not unit.on_table:
            return self
        ground = state.table.for_mover(unit.mobility).ground
        pairs = zip(self.living_paths(state), unit.bases, strict=True)
        clear = min(
            ground.reach(part(path, self.done, 1), r, _ANY_LENGTH) for path, (_, r) in pairs
        )
        if clear == 1:
            return self
        end = self.done + (1 - self.done) * clear
        paths = tuple(part(path, 0, end) for path in self.paths)
        return evolve(self.rescaled(end), paths=paths, facings=())

    def cut_off(self, state: S) -> Self:
        models = state.unit(self.unit).models
        still = {"paths": tuple((each.at,) for each in models), "facings": (), "faced": ()}
        numbers = tuple(each.number for each in models)
        return evolve(self.rescaled(0), models=numbers, task="", passed=True, **still)

    def forecast(self, state: S, answer: Pick | Pass | React) -> Forecast | None:
        if not isinstance(answer, React):
            return None
        return self.forecast_reaction(state.having(self.mover_at(state, answer.at)), answer)

    def cut_to(self, state: S, span: SeenSpan) -> Self:
        models = tuple(model.number for model in state.unit(self.unit).models)
        paths = tuple(part(path, span.start, span.end) for path in self.living_paths(state))
        return evolve(self, models=models, paths=paths, facings=(), faced=())

    def open_until(self, state: S) -> float:
        return min(self._reached(state, with_unknown=False))

    def way_to_go(self, state: S) -> Waiting:
        unit = state.unit(self.unit)
        left = f"{self._inches(state, self.done, 1)} of the {self.verb} to go"
        text = f"{unit.name}: {self.task or left}"
        return Waiting(unit.side, text, unit.id, paths=self.living_paths(state), done=self.done)

    def finish(self, step: Step[S]) -> None:
        """Survivors go on to the end of the same paths, unless the way is now filled."""
        state, unit = step.state, step.state.unit(self.unit)
        paths, facings = self.living_paths(state), self._living(state, self.facings)
        if self.fog.is_halted:
            self.advance(step, self.done)._halt(step, [self.done] * len(paths))
            return
        if self.interrupted or self.done or (state.has_fog and self.goes_anywhere):
            move, reached = manoeuvre(state, unit, inf, with_unknown=True), self._reached(state)
            if min(reached) < 1 or move.room_fault(move.outlines_after(paths, facings)):
                paused = self.advance(step, min(reached)) if state.has_fog else self
                paused._halt(step, reached)
                step.lapse(unit, "found the way blocked, and stopped short")
                return
        self.advance(step, 1.0, *self.describe(step.state), facings)

    def describe(self, state: S) -> tuple[str, str]:
        """What the log says when it has been completed, and the rule."""
        if self.task:
            return "", "M4"
        # As far as it was planned, even if the model that had furthest to go has fallen.
        inches, facings = max(map(length, self.paths)), self._living(state, self.facings)
        text = f'{past(self.verb)} {inches:.1f}"'
        text = text if inches else describe_stay(state.unit(self.unit), facings)
        return text, "G12" if self.interrupted else "G8"

    def _weapons(self, state: S, react: React) -> WeaponOptions:
        def line() -> LineOfFire:
            mover = self.mover_at(state, react.at)
            return LineOfFire(state.having(mover), unit, mover, self.level, is_reaction=True)

        unit = state.unit(react.unit)
        return weapon_options(unit, line) if self.is_shot(state, react.reaction) else {}

    def _field_of(self, state: S, unit: str, weapon: str) -> Stretches:
        mover, paths = state.unit(self.unit), self.living_paths(state)
        return field_of_weapon(state, state.unit(unit), weapon, mover, paths, self.level)

    def _reached(self, state: S, with_unknown: bool = True) -> list[float]:
        """How far each model can go. Nothing is in the way of one that is in the air."""
        unit = state.unit(self.unit)
        move = manoeuvre(state, unit, inf, with_unknown)

        def clear_to(path: Path, base: Base) -> float:
            rest = part(path, self.done, 1)
            if self.level is not None or not bases_crossed(rest, base.radius, move.enemies):
                return 1.0
            # From the start if it can be, or rounding would show where it had paused unseen (F6).
            if state.has_fog and (reach := move.reach(path, base)) >= self.done:
                return reach
            return self.done + (1 - self.done) * move.reach(rest, base)

        return list(map(clear_to, self.living_paths(state), unit.bases))

    def _halt(self, step: Step[S], fractions: Sequence[float]) -> None:
        unit, paths = self.unturned(step.state), self.living_paths(step.state)
        move = manoeuvre(step.state, unit, inf, with_unknown=True)
        ways, facings, taken = [], [], list[Base]()
        for index, stop in enumerate(move.stopping_points(paths, fractions)):
            path, model = paths[index], unit.models[index]
            way = part(path, *sorted((self.done, stop)))[:: 1 if stop >= self.done else -1]
            # One that has to go back does so without turning round.
            there = way[-1], facing_at(part(path, 0, stop), 1, model.facing)
            # A reacting unit may have run onto the very place where this one began.
            at, facing = nearest_room(move, index, *there, taken, DISPLACEMENT) or there
            taken += move.outline(index, at, facing)
            ways.append(straightened((*way, at)))
            facings.append(facing)
        move_along(step, unit, tuple(ways), "", "G12", facings=tuple(facings))

    def _inches(self, state: S, start: float, end: float) -> str:
        return f'{max(map(length, self.living_paths(state))) * (end - start):.1f}"'
