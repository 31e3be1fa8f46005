"""The way that a step turns models: `facing 90`, `facing west`, `facing 20,14`, `facing Birch`."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.engine.errors import InvalidInputError
from game.engine.position import Position
from game.engine.spelling import folded
from game.geometry.footprints import bearing
from game.geometry.plane import Point
from game.scripting.script.knowledge import check_known
from game.scripting.script.terms import NUMBER, POINT, matching, numbers, points, unit_named

_DEGREES = rf"{NUMBER}(?: ?(?:°|degrees?))?"
_COMPASS = "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"


def read_degrees(text: str) -> tuple[float, ...]:
    """The facings that some words give with no need of a table, if they do.

    >>> read_degrees("North-west"), read_degrees("90° 45"), read_degrees("20,14")
    ((315.0,), (90.0, 45.0), ())
    """
    if (word := folded(text).replace(" ", "")) in _COMPASS and not text.startswith("@"):
        return (45.0 * _COMPASS.index(word),)
    return tuple(numbers(text)) if matching(rf"{_DEGREES}(?: {_DEGREES})*", text) else ()


def format_facings(facings: Sequence[float]) -> str:
    """With every digit that they have.

    >>> format_facings([90.0, 90.0]), format_facings([90.0, 22.5])
    ('90', '90 22.5')
    """
    shown = facings if len(set(facings)) > 1 else facings[:1]
    return " ".join(repr(float(each)).removesuffix(".0") for each in shown)


@dataclass(frozen=True)
class Turn:
    """The words after `facing`. If there are none, nobody is turned."""

    words: str = ""

    def facings(self, position: Position, ends: Sequence[Point]) -> tuple[float, ...]:
        """One for each model, given where they end."""
        if not self.words:
            return ()
        if degrees := read_degrees(self.words):
            return degrees * len(ends) if len(degrees) == 1 else degrees
        mark = self._mark(position)
        return tuple(bearing(at, mark) for at in ends)

    def facing(self, position: Position, at: Point) -> float | None:
        """One for a whole unit whose middle is at a point."""
        return next(iter(self.facings(position, [at])), None)

    @property
    def is_at_a_mark(self) -> bool:
        """Whether the facing depends on where the unit ends."""
        return bool(self.words) and not read_degrees(self.words)

    def _mark(self, position: Position) -> Point:
        if matching(POINT, self.words):
            return points(self.words)[0]
        try:
            unit = unit_named(position.state, self.words)
        except InvalidInputError as error:
            forms = "'facing 90', 'facing west', 'facing 20,14' or a unit's name"
            raise InvalidInputError(f"write {forms}; {error}") from None
        check_known(position, unit, "face")
        if not unit.on_table:
            raise InvalidInputError(f"{unit.name} is not on the table, and so cannot be faced")
        return unit.centre
