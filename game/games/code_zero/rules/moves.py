"""Moves and jumps, and the window that each opens (CZ7, CZ15, CZ16)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial

import shapely

from game.engine.answers import Answer, Move, React
from game.engine.display import Forecast
from game.engine.frames import Frames, Step, UnitActivity
from game.engine.questions import Barred, Opening, Refusal
from game.engine.records import record
from game.engine.ruleset import Outcomes, Threat
from game.engine.table_questions import Movement
from game.games.code_zero.rules.combat import Manner, volley
from game.games.code_zero.rules.jumps import Jump, jump_level
from game.games.code_zero.rules.snapfire import (
    able_to_snapfire,
    cannot_snapfire,
    forecast_snapfire,
    log_fatigued,
    snapfire,
    snapfire_opening,
)
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.movement.charges import charge, in_contact
from game.geometry.movement.formations import Formation, plan_move
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.movement.reachable import reachable
from game.geometry.movement.turning import plan_with_turn
from game.geometry.plane import SLACK, Base, Point, length, overlaps_any
from game.rules.fields_of_fire import fields_of_fire, no_field_refusal
from game.rules.leaving import MayLeave
from game.rules.move_under_way import MoveUnderWay
from game.rules.moving import manoeuvre
from game.rules.pace import use_pace
from game.rules.threats import outcomes_under

_STILL_SHORT = 1.5
"""A goal up to this many short moves away means a full short move, not a wasteful long one."""


@dataclass(frozen=True)
class MoveOnFoot(Movement):
    """The distance decides whether the action is short or long (CZ15).

    `manoeuvre` is the most that the unit may do, and `short` is what a short action allows.
    """

    short: Manoeuvre
    enemies: tuple[tuple[Base, ...], ...]
    """Unit by unit."""

    @classmethod
    def of(cls, state: Battle, unit: Team) -> "MoveOnFoot":
        short = furthest = manoeuvre(state, unit, state.short_move(unit))
        prompt = f'Move {unit.name} up to {short.allowance:g}"'
        if unit.actions:
            furthest = replace(short, allowance=short.allowance * state.rules.long_move)
            prompt += f' and act again, or up to {furthest.allowance:g}" as a long move'
        enemies = tuple(enemy.circles for enemy in state.known_enemies(unit.side))
        return cls(unit.side, prompt, "CZ15", furthest, short, enemies, unit=unit.id)

    def is_short(self, paths: Paths) -> bool:
        return self.short.cost(paths) <= self.short.allowance + SLACK

    def lesser_reaches(self, base: Base) -> dict[str, shapely.Geometry]:
        if self.short.allowance == self.manoeuvre.allowance:
            return {}
        return {f'Short move {self.short.allowance:g}"': reachable(self.short, base)}

    def propose(
        self,
        goal: Point,
        formation: Formation = Formation.KEEP,
        via: Sequence[Point] = (),
        facing: float | None = None,
    ) -> Move:
        """A goal on an enemy's base means base contact with its unit."""
        target = next((each for each in self.enemies if overlaps_any(Base(goal, 0), each)), None)
        if target and not via:
            charges = (charge(move, target) for move in (self.short, self.manoeuvre))
            if paths := next(filter(None, charges), None):
                return self._in_contact(Move(paths), target, facing)
        plan = partial(plan_move, goal=goal, formation=formation, via=via)
        move, allowance = (
            Move(*plan_with_turn(self.manoeuvre, plan, goal, facing)),
            self.short.allowance,
        )
        if allowance + SLACK < self.short.cost(move.paths) <= allowance * _STILL_SHORT:
            return Move(*plan_with_turn(self.short, plan, goal, facing))
        return move

    def _in_contact(self, move: Move, target: Sequence[Base], facing: float | None) -> Move:
        """A charge, with the turn that was asked for unless that would break contact (A6)."""
        turned = move if facing is None else self.turned(move, facing)
        ends = self.manoeuvre.circles_after(turned.paths, turned.facings)
        return turned if in_contact(self.manoeuvre.table, ends, target) else move

    def stay(self) -> Move:
        return Move(self.short.closing_up)

    def check(self, answer: Answer) -> None:
        move = self.expect(answer, Move)
        # A split squad need close up only as far as the kind of move that it makes would allow.
        if self.short.fault(move.paths, move.facings):
            super().check(move)


@record
class Moving(MoveUnderWay[Battle], tag="code_zero.moving"):
    _: KW_ONLY
    aloft: float | None = None
    """The level of a jump."""

    def begun(self, step: Step[Battle]) -> "Moving":
        if self.goes_anywhere:
            step.put(step.state.unit(self.unit), has_moved=True)
        return self

    def openings(self, state: Battle) -> list[Opening]:
        mover = state.unit(self.unit)
        units = able_to_snapfire(state, mover) if self.goes_anywhere else []
        fields = fields_of_fire(state, units, mover, self.living_paths(state), self.aloft)
        return [
            snapfire_opening(state, unit, stretches)
            for unit, stretches in zip(units, fields, strict=True)
            if stretches
        ]

    def barred(self, state: Battle) -> list[Barred]:
        mover, able = state.unit(self.unit), {opening.unit for opening in self.ahead(state)}
        paths, found = self.living_paths(state), []
        for unit in (each for each in state.on_table(mover.side.other) if each.id not in able):
            reason, rule = (
                cannot_snapfire(state, unit)
                or no_field_refusal(state, unit, mover, paths, self.aloft, self.done)
                or Refusal("the rest of the move is out of sight or range", "CZ7")
            )
            found.append(Barred(unit.id, f"cannot snapfire: {reason}", rule))
        return found

    def react(self, step: Step[Battle], react: React) -> Frames:
        return *snapfire(step, react, step.state.unit(self.unit), self.aloft), self

    def is_shot(self, state: Battle, reaction: str) -> bool:
        return True

    @property
    def level(self) -> float | None:
        return self.aloft

    def threats(self, state: Battle) -> list[Threat]:
        def fire(unit: str, mover: Team, at: float) -> Outcomes:
            there = state.having(self.mover_at(state.having(mover), at))
            shooter, target = there.unit(unit), there.unit(self.unit)
            attack = volley(there, shooter, target, Manner.SNAPFIRE, self.aloft)
            return outcomes_under(attack, mover)

        return [
            Threat(o.unit, o.label, o.stretches, partial(fire, o.unit)) for o in self.ahead(state)
        ]

    def describe(self, state: Battle) -> tuple[str, str]:
        if self.aloft is None or not self.goes_anywhere:
            return super().describe(state)
        paths = self.living_paths(state)
        onto = " onto a roof" if state.table.ground.roof_level(paths[0][-1]) else ""
        return f'jumped {max(map(length, paths)):.1f}"{onto}', "CZ16"

    def arrive(self, step: Step[Battle]) -> Frames:
        if self.goes_anywhere and not (self.passed or self.interrupted):
            log_fatigued(step, step.state.unit(self.unit))
        return (MayLeave(self.unit),)

    def forecast_reaction(self, there: Battle, react: React) -> Forecast | None:
        return forecast_snapfire(there, react, self.unit, self.aloft)


@record
class ChooseMove(UnitActivity[Battle], tag="code_zero.choose_move"):
    doing = "moving"

    def ask(self, state: Battle) -> MoveOnFoot:
        return MoveOnFoot.of(state, state.unit(self.unit))

    def answer(self, step: Step[Battle], answer: Move) -> Frames:
        moving = self.under_way(step.state, answer)
        question, unit = self.ask(step.state), step.state.unit(self.unit)
        is_short = question.is_short(moving.paths)
        move = question.short if is_short else question.manoeuvre
        use_pace(step, unit, unit.profile.move, move, moving.paths)
        if not is_short:
            step.put(step.state.unit(self.unit), actions=0)
        return (moving.begun(step),)

    def under_way(self, state: Battle, move: Move) -> Moving:
        verb = "move" if self.ask(state).is_short(move.paths) else "sprint"
        return Moving.of(state.unit(self.unit), move, verb=verb)

    def forecast(self, state: Battle, answer: Move) -> Forecast | None:
        if not state.unit(self.unit).actions:
            return None
        if self.ask(state).is_short(answer.paths):
            return Forecast("short move", ("A second action follows (CZ3)",))
        return Forecast("long move", ("It takes the whole activation (CZ3)",))


@record
class ChooseJump(UnitActivity[Battle], tag="code_zero.choose_jump"):
    doing = "jumping"

    def ask(self, state: Battle) -> Jump:
        return Jump.of(state, state.unit(self.unit))

    def answer(self, step: Step[Battle], answer: Move) -> Frames:
        return (self.under_way(step.state, answer).begun(step),)

    def under_way(self, state: Battle, move: Move) -> Moving:
        unit = state.unit(self.unit)
        level = jump_level(state, move.paths, unit.bases)
        return Moving.of(unit, move, verb="jump", aloft=level)
