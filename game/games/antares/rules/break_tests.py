"""Break tests, and what failing one does to a unit that is on the move (AN18, AN25)."""

from dataclasses import KW_ONLY

from game.engine.frames import Frames, Step
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.antares.rules.stat_tests import StatTest, go_down
from game.games.antares.rules.state import Battle, Order, Squad
from game.rules.casualties import destroy
from game.rules.move_under_way import MoveUnderWay


@record
class MoveUnderFire(MoveUnderWay[Battle]):
    """The target of an ambush carries on, so a failed break test waits for its move to end."""

    _: KW_ONLY
    can_be_halted: bool = False
    """The latest reaction was to the assault and not to the move, as Stand and Shoot is."""
    goes_down: bool = False

    def must_stop(self, state: Battle) -> bool:
        return self.can_be_halted and state.unit(self.unit).order is Order.DOWN

    def finish(self, step: Step[Battle]) -> None:
        super().finish(step)
        if self.goes_down:
            go_down(step, self.unit, "AN25")


@record
class BreakTest(StatTest, tag="antares.break_test"):
    name = "a break test"
    rule = "AN25"

    enemy: str = ""
    """Whose attack caused it, if any's did."""

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        seen = super().seen_by(state, side)
        return (evolve(self, enemy=""),) if seen and not state.knows(side, self.enemy) else seen

    def after_roll(self, step: Step[Battle], unit: Squad, passed: bool, face: int) -> Frames:
        if passed:
            return ()
        state = step.state
        if unit.is_at_half_strength:
            destroy(step, unit, "broke and fled", "AN25", self.enemy)
        elif (move := _move_of(state, unit)) and not move.can_be_halted:
            marked = evolve(move, goes_down=True)
            step.change(stack=tuple(marked if each is move else each for each in state.stack))
            step.note(unit, f"carried on, to go Down at the end of the {move.verb}", "AN18")
        else:
            go_down(step, unit.id, "AN25")
        return ()


def _move_of(state: Battle, unit: Squad) -> MoveUnderFire | None:
    moves = (frame for frame in state.stack if isinstance(frame, MoveUnderFire))
    return next((move for move in moves if move.unit == unit.id), None)
