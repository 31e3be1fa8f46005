"""Moves: choosing one, and the move under way that pauses for reactions (G8-G13)."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from math import inf
from typing import Any, Self, TypeVar

from game.engine.answers import Move, Pass, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Interrupted, Moved
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Barred, Opening, Window
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.movement.routes import bases_crossed
from game.geometry.plane import (
    Base,
    Path,
    Point,
    length,
    offset,
    part,
    point_at,
    shifted,
    straightened,
)
from game.geometry.stretches import Stretch, intersection
from game.rules.reaction_windows import first_point, log_offer
from game.rules.wording import past

S = TypeVar("S", bound=State)
U = TypeVar("U", bound=Unit)

DISPLACEMENT = 12
"""Inches within which a new place is sought for a base whose own has been taken (G12)."""


def manoeuvre(state: State, unit: Unit, allowance: float) -> Manoeuvre:
    """The geometry of a unit's move: its bases among all the others."""
    friends = (
        base for each in state.on_table(unit.side) if each.id != unit.id for base in each.bases
    )
    enemies = (base for each in state.on_table(unit.side.other) for base in each.bases)
    table, coherency = state.table.for_mover(unit.mobility), state.rules.coherency
    return Manoeuvre(table, unit.bases, tuple(friends), tuple(enemies), allowance, coherency)


def movement(state: State, unit: Unit, allowance: float, verb: str, rule: str) -> Movement:
    """The question that asks for a unit's move."""
    prompt = f'{verb} with {unit.name}, up to {allowance:g}"'
    return Movement(unit.side, prompt, rule, manoeuvre(state, unit, allowance), unit=unit.id)


def placed(unit: U, positions: Iterable[Point]) -> U:
    models = zip(unit.models, positions, strict=True)
    return evolve(unit, models=tuple(evolve(model, at=at) for model, at in models))


def centred_on(unit: U, at: Point) -> U:
    """The unit in the shape that it has now, with its centre at a point."""
    step = offset(unit.centre, at)
    return placed(unit, (shifted(model.at, step) for model in unit.models))


def move_along(
    step: Step, unit: Unit, paths: Paths, text: str, rule: str, stretch: Stretch = (0.0, 1.0)
) -> None:
    """Move a unit over a stretch of its paths, with no chance for anyone to react."""
    start, end = stretch
    step.put(placed(unit, (point_at(path, end) for path in paths)))
    models = tuple(model.number for model in unit.models)
    words = f"{unit.name} {text}" if text else ""
    step.log(Moved, unit, words, rule, models=models, paths=paths, start=start, end=end)


@record
class MoveUnderWay(Frame[S]):
    """A move with its paths and the fraction done. A game says who may react, and what follows."""

    unit: str
    models: tuple[int, ...]
    paths: tuple[Path, ...]
    _: KW_ONLY
    verb: str = "move"
    """In its plain form, such as "run", which the log also uses as a noun."""
    done: float = 0.0
    passed: bool = False
    """The enemy has passed, and is not asked again (G11)."""
    interrupted: bool = False

    @classmethod
    def of(cls, unit: Unit, move: Move, **fields: Any) -> Self:
        models = tuple(model.number for model in unit.models)
        return cls(unit.id, models, tuple(map(straightened, move.paths)), **fields)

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

    def must_stop(self, state: S) -> bool:
        return False

    def arrive(self, step: Step[S]) -> Frames:
        """What follows when the move has been finished."""
        return ()

    def living_paths(self, state: S) -> Paths:
        by_model = dict(zip(self.models, self.paths, strict=True))
        return tuple(by_model[model.number] for model in state.unit(self.unit).models)

    def mover_at(self, state: S, fraction: float) -> Unit:
        """The unit as it would stand at a fraction of the move."""
        positions = (point_at(path, fraction) for path in self.living_paths(state))
        unit: Unit = state.unit(self.unit)
        return placed(unit, positions)

    def ahead(self, state: S) -> tuple[Opening, ...]:
        """The openings from here on."""
        unit = state.unit(self.unit)
        if self.passed or not unit.on_table or self.must_stop(state):
            return ()
        if not state.rules.may_react(unit.side.other):
            return ()
        rest = [(self.done, 1.0)]
        cut = (o._replace(stretches=intersection(o.stretches, rest)) for o in self.openings(state))
        return tuple(opening for opening in cut if opening.stretches)

    def ask(self, state: S) -> Window | None:
        openings = self.ahead(state)
        if not openings or first_point(openings) > self.done:
            return None
        unit = state.unit(self.unit)
        return Window(
            unit.side.other,
            f"React to the {self.verb} by {unit.name}?",
            "G11",
            openings,
            lambda: self.barred(state),
            self.living_paths(state),
            self.done,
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
        if openings := self.ahead(step.state):
            return (self._advance(step, first_point(openings)),)
        self.finish(step)
        return self.arrive(step)

    def answer(self, step: Step[S], answer: Pass | React) -> Frames:
        mover = step.state.unit(self.unit)
        log_offer(step, mover, self.ahead(step.state), answer)
        if isinstance(answer, Pass):
            return (evolve(self, passed=True),)
        paused = self._advance(step, answer.at)
        if answer.at < 1 and not self.interrupted:
            at = step.state.unit(self.unit).centre
            inches = self._inches(step.state, 0, answer.at)
            text = f"A reaction caught {mover.name} {inches} into the {self.verb}"
            step.log(Interrupted, mover, text, "G11", at=at)
            paused = evolve(paused, interrupted=True)
        return paused.react(step, answer)

    def forecast(self, state: S, answer: Pass | React) -> Forecast | None:
        if isinstance(answer, Pass):
            return None
        return self.forecast_reaction(state.having(self.mover_at(state, answer.at)), answer)

    def waiting(self, state: S) -> Waiting | None:
        unit = state.unit(self.unit)
        if not unit.on_table:
            return None
        text = f"{unit.name}: {self._inches(state, self.done, 1)} of the {self.verb} to go"
        return Waiting(unit.side, text, unit.id, paths=self.living_paths(state), done=self.done)

    def finish(self, step: Step[S]) -> None:
        """Survivors go on to the end of the same paths, unless a reaction has filled the way."""
        unit, paths = step.state.unit(self.unit), self.living_paths(step.state)
        if self.interrupted or self.done:
            move = manoeuvre(step.state, unit, inf)
            reached = [self._clear_to(move, *pair) for pair in zip(paths, unit.bases, strict=True)]
            if min(reached) < 1 or move.standing_fault(move.ends(paths)):
                self._halt(step, reached)
                step.lapse(unit, "found the way blocked, and stopped short")
                return
        # As far as it was planned, even if the model that had furthest to go has fallen.
        inches = max(map(length, self.paths))
        text = f'{past(self.verb)} {inches:.1f}"' if inches else "stayed put"
        move_along(step, unit, paths, text, "G12" if self.interrupted else "G8", (self.done, 1.0))

    def _clear_to(self, move: Manoeuvre, path: Path, base: Base) -> float:
        rest = part(path, self.done, 1)
        if not bases_crossed(rest, base.radius, move.enemies):
            return 1.0
        return self.done + (1 - self.done) * move.reach(rest, base)

    def _advance(self, step: Step[S], to: float) -> Self:
        if to > self.done:
            unit = step.state.unit(self.unit)
            move_along(step, unit, self.living_paths(step.state), "", "G11", (self.done, to))
        return evolve(self, done=to)

    def _halt(self, step: Step[S], fractions: Sequence[float]) -> None:
        unit, paths = step.state.unit(self.unit), self.living_paths(step.state)
        move = manoeuvre(step.state, unit, inf)
        ways, taken = [], list[Base]()
        for path, stop in zip(paths, move.stopping_points(paths, fractions), strict=True):
            way = part(path, *sorted((self.done, stop)))[:: 1 if stop >= self.done else -1]
            # A reacting unit may have run onto the very place where this one began.
            there = Base(way[-1], unit.radius)
            taken.append(move.nearest_free(there, taken, within=DISPLACEMENT) or there)
            ways.append(straightened((*way, taken[-1].centre)))
        move_along(step, unit, tuple(ways), "", "G12")

    def _inches(self, state: S, start: float, end: float) -> str:
        return f'{max(map(length, self.living_paths(state))) * (end - start):.1f}"'
