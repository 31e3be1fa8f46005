"""What a move under way keeps in a battle with fog, since each side sees a different part of it."""

from dataclasses import KW_ONLY
from typing import Annotated, Any, TypeVar

from annotated_types import Interval

from game.engine.frames import Frame
from game.engine.records import evolve, record
from game.engine.state import State
from game.engine.units import Model, Unit

S = TypeVar("S", bound=State)
Share = Annotated[float, Interval(ge=0, le=1)]
"""A fraction of a move."""


@record
class SeenSpan:
    """The stretch of a move that the enemy sees now, and may react to (F4, F6)."""

    start: Share
    end: Share
    done: Share = 0.0
    """As a fraction of the span, which is how the enemy is told it."""
    is_open: bool = True
    """Once the enemy has answered, or the move has been interrupted, it is only for show."""

    def on_move(self, fraction: float) -> float:
        return self.end if fraction == 1 else self.start + fraction * (self.end - self.start)

    def on_span(self, fraction: float) -> float:
        size = self.end - self.start
        return min(max((fraction - self.start) / size, 0.0), 1.0) if size else 0.0


@record
class MoveInFog:
    span: SeenSpan | None = None
    first_seen: Share | None = None
    """The start of the first span."""
    offered: Share | None = None
    """The end of the last span that the enemy has let go."""
    shown: Share = 0.0
    shown_models: tuple[Model, ...] = ()
    """While the move has gone further than its own side has been shown: where that side sees it."""
    is_partly_seen: bool = False
    met: tuple[str, ...] = ()
    """The enemies that have been known during the move. Finding one again does not pause it."""
    found: tuple[str, ...] = ()
    """Those for which it has paused, until its player answers (F5)."""
    is_halted: bool = False

    @property
    def is_watched(self) -> bool:
        return bool(self.span and self.span.is_open)


@record
class MoveInProgress(Frame[S]):
    unit: str
    _: KW_ONLY
    done: float = 0.0
    fog: MoveInFog = MoveInFog()
    task: str = ""
    """The one that it works on. The enemy can react to that as to a move (M4)."""

    @property
    def level(self) -> float | None:
        """The level at which the mover is seen, if it is not on the ground."""
        return None

    def unit_as_shown(self, state: S) -> Unit | None:
        models = self.fog.shown_models
        return evolve(state.unit(self.unit), models=models) if models else None


def moves_in_progress(state: State) -> list[MoveInProgress[Any]]:
    return [frame for frame in state.stack if isinstance(frame, MoveInProgress)]
