"""What a side remembers of an enemy that it no longer sees (F4)."""

from typing import Annotated

from annotated_types import MinLen

from game.engine.records import record
from game.engine.units import Model
from game.geometry.plane import Point, centroid


@record
class Sighting:
    unit: str
    models: Annotated[tuple[Model, ...], MinLen(1)]
    """As they were when last seen."""
    turn: int
    is_marked: bool = True
    """A marker stands there, since the place has not been seen to be empty."""

    @property
    def centre(self) -> Point:
        return centroid([model.at for model in self.models])
