"""The soot that blasts and burning vehicles leave. It is only a stain, and changes no rule."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.events import BlastLanded, Casualties, Event
from game.engine.state import State
from game.geometry.plane import Base, bounds_of
from game.ui.art import vapours
from game.ui.art.brush import Brush
from game.ui.board.layers import Placing
from game.ui.toolkit.canvas import Canvas

_MOST, _OF_A_CASUALTY = 48, 0.75


class Scorches(NamedTuple):
    circles: tuple[Base, ...]

    @classmethod
    def after(cls, events: Iterable[Event], state: State) -> "Scorches":
        """Only the latest are kept, and one on top of another adds nothing."""
        found: list[Base] = []
        for event in events if state.board.mat != "space" else ():
            if isinstance(event, BlastLanded):
                found.append(Base(event.at, event.diameter / 2))
            elif isinstance(event, Casualties) and event.text:
                found += (Base(at, _OF_A_CASUALTY) for at in event.fallen)
        burnt = (Base(each.at, each.length) for each in state.wrecks)
        return cls(tuple(dict.fromkeys((*found[-_MOST:], *burnt))))

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        table, per_inch = placing
        if self.circles and (seen := table.clip(canvas.surface.get_clip())):
            origin = (seen.x - table.x) / per_inch, (seen.y - table.y) / per_inch
            brush = Brush(canvas.surface.subsurface(seen), origin, per_inch)
            for centre, radius in self.circles:
                kind = round(centre[0] * 7 + centre[1] * 13) % vapours.PUFF_KINDS
                brush.stretch(vapours.scorch(kind), bounds_of([centre], radius))
