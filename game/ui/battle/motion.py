"""How a unit is shown in the course of a move: it turns to its path, goes, and turns again."""

from collections.abc import Sequence

from game.engine.events import Moved
from game.engine.records import evolve
from game.engine.units import Model, Unit
from game.geometry.footprints import angle_between, bearing, facing_at
from game.geometry.plane import Path, length, point_at
from game.ui.board.poses import facing_between

_INCHES_A_SECOND, _DEGREES_A_SECOND = 14.0, 540.0
_LONGEST_TRAVEL = 1.0  # Seconds.
_CORNER = 0.6  # Inches before and after a bend in which a model swings round it.


class Motion:
    def __init__(
        self, event: Moved, unit: Unit, before: Unit | None, freezes: bool = False
    ) -> None:
        """`unit` is as the event leaves it, and `before` as it was last shown.

        One that `freezes` does not slow down, since it has no warning that it is to stop.
        """
        self._event, self._unit, self._freezes = event, unit, freezes
        self._paths = dict(zip(event.models, event.paths, strict=True))
        self._stood = {each.number: each.facing for each in (before or unit).models}
        inches = max(map(length, event.paths), default=0) * (event.end - event.start)
        self._travel = min(inches / _INCHES_A_SECOND, _LONGEST_TRAVEL)
        turning = [
            each for each in unit.models if each.number in self._paths and unit.facing_matters
        ]
        self._first_turn = _seconds([(self._was(m), self._along(m, event.start)) for m in turning])
        self._last_turn = _seconds([(self._along(m, event.end), m.facing) for m in turning])
        self.duration = self._first_turn + self._travel + self._last_turn

    def travelled(self, seconds: float) -> float:
        """The share of its stretch that has been covered."""
        ease = _eased_in if self._freezes else _eased
        return ease(seconds - self._first_turn, self._travel)

    def unit_at(self, seconds: float) -> Unit:
        event = self._event
        fraction = event.start + (event.end - event.start) * self.travelled(seconds)
        first = _eased(seconds, self._first_turn)
        last = _eased(seconds - self._first_turn - self._travel, self._last_turn)

        def moved(model: Model) -> Model:
            facing = facing_between(self._was(model), self._along(model, fraction), first)
            at = point_at(self._paths[model.number], fraction)
            return evolve(model, at=at, facing=facing_between(facing, model.facing, last))

        models = (moved(each) if each.number in self._paths else each for each in self._unit.models)
        return evolve(self._unit, models=tuple(models))

    def _was(self, model: Model) -> float:
        return self._stood.get(model.number, model.facing)

    def _along(self, model: Model, fraction: float) -> float:
        path: Path = self._paths[model.number]
        if len(path) <= 2 or not length(path):
            return facing_at(path, fraction, self._was(model))
        reach = min(
            _CORNER / length(path), fraction - self._event.start, self._event.end - fraction
        )
        behind, ahead = point_at(path, fraction - reach), point_at(path, fraction + reach)
        return bearing(behind, ahead) if reach > 1e-6 else facing_at(path, fraction, model.facing)


def _seconds(turns: Sequence[tuple[float, float]]) -> float:
    return max((angle_between(*each) for each in turns), default=0) / _DEGREES_A_SECOND


def _eased(seconds: float, whole: float) -> float:
    """Models gather speed and slow down."""
    share = _share(seconds, whole)
    return share * share * (3 - 2 * share)


def _eased_in(seconds: float, whole: float) -> float:
    """Models gather speed, and keep it."""
    share = _share(seconds, whole)
    return share * share * (2 - share)


def _share(seconds: float, whole: float) -> float:
    return min(max(seconds / whole, 0), 1) if whole else float(seconds >= 0)
