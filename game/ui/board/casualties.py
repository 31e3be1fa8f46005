"""The fallen, who lie where they were hit (G12)."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.events import Casualties, Event
from game.engine.profiles import ModelType
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Point
from game.ui.art import miniatures
from game.ui.art.looks import Look
from game.ui.board.layers import Placing
from game.ui.board.markings import Markings
from game.ui.board.stamping import drawn_width
from game.ui.toolkit.canvas import Canvas

_FAINTEST, _CLEAREST = 0.55, 0.85  # From afar they must not be taken for the living.


class Fallen(NamedTuple):
    bodies: tuple[tuple[Look, Point], ...]
    opacity: float = 1

    @classmethod
    def of(cls, state: State, markings: Markings, events: Iterable[Event]) -> "Fallen":
        losses = (each for each in events if isinstance(each, Casualties) and each.unit)
        bodies = (
            (look_of_fallen(state, markings, state.unit(each.unit), at), at)
            for each in losses
            for at in each.fallen
        )
        return cls(tuple((look, at) for look, at in bodies if look))

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        (table, per_inch), clip = placing, canvas.surface.get_clip()
        zoom = per_inch / canvas.scale
        opacity = self.opacity * min(max(zoom / 36, _FAINTEST), _CLEAREST)
        for look, (x, y) in self.bodies:
            width = canvas.px(drawn_width(look.footprint.width, look.is_ship, zoom))
            at = table.x + x * per_inch, table.y + y * per_inch
            if clip.inflate(2 * width, 2 * width).collidepoint(at):
                attitude = round(x * 37 + y * 61) % 6  # It looks random, and never changes.
                picture = miniatures.remains(look, attitude, width)
                canvas.stamp(picture, (at[0] / canvas.scale, at[1] / canvas.scale), opacity)


def look_of_fallen(state: State, markings: Markings, unit: Unit, at: Point) -> Look | None:
    """None for a vehicle, which leaves a wreck. Any other is taken for the commonest kind."""
    kinds = [
        (count, look)
        for (member, count), look in zip(unit.makeup, markings.looks(unit), strict=True)
        if member.profile.model_type is not ModelType.VEHICLE
    ]
    if not kinds or any(wreck.at == at for wreck in state.wrecks):
        return None
    return max(kinds, key=lambda each: each[0])[1]._replace(is_hidden=False)
