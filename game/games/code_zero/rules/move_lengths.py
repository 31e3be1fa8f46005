"""Where to move on foot. The distance decides whether the action is short or long (CZ15)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.engine.answers import Answer, Move
from game.engine.errors import IllegalAnswerError
from game.engine.table_questions import Movement
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.movement.charges import charge
from game.geometry.movement.formations import Formation, plan_move
from game.geometry.movement.manoeuvre import Manoeuvre, Paths
from game.geometry.plane import SLACK, Base, Point, overlaps_any
from game.rules.moving import manoeuvre

_STILL_SHORT = 1.5
"""A goal up to this many short moves away means a full short move, not a wasteful long one."""


@dataclass(frozen=True)
class Stride(Movement):
    """`manoeuvre` is the most that the unit may do, and `short` what a short action allows."""

    short: Manoeuvre
    enemies: tuple[tuple[Base, ...], ...]
    """Unit by unit."""

    @classmethod
    def of(cls, state: Battle, unit: Team) -> "Stride":
        short = furthest = manoeuvre(state, unit, state.rules.short_move(unit))
        prompt = f'Move {unit.name} up to {short.allowance:g}"'
        if unit.actions:
            furthest = replace(short, allowance=short.allowance * state.rules.long_move)
            prompt += f' and act again, or up to {furthest.allowance:g}" as a long move'
        enemies = tuple(enemy.bases for enemy in state.on_table(unit.side.other))
        return cls(unit.side, prompt, "CZ15", furthest, short, enemies, unit=unit.id)

    def is_short(self, paths: Paths) -> bool:
        return self.short.cost(paths) <= self.short.allowance + SLACK

    def propose(
        self, goal: Point, formation: Formation = Formation.KEEP, via: Sequence[Point] = ()
    ) -> Move:
        """A goal on an enemy's base means base contact with its unit."""
        target = next((each for each in self.enemies if overlaps_any(Base(goal, 0), each)), None)
        if target and not via:
            charges = (charge(move, target) for move in (self.short, self.manoeuvre))
            if paths := next(filter(None, charges), None):
                return Move(paths)
        paths = plan_move(self.manoeuvre, goal, formation, via)
        allowance = self.short.allowance
        if allowance + SLACK < self.short.cost(paths) <= allowance * _STILL_SHORT:
            paths = plan_move(self.short, goal, formation, via)
        return Move(paths)

    def stay(self) -> Move:
        return Move(self.short.closing_up)

    def check(self, answer: Answer) -> None:
        paths = self.expect(answer, Move).paths
        # A split squad need close up only as far as the kind of move that it makes would allow.
        if self.short.fault(paths) and (fault := self.manoeuvre.fault(paths)):
            raise IllegalAnswerError(fault, "G8")
