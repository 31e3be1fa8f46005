"""Night and fog: the ground that the viewer's units do not see is drawn darker (F1, F4).

Under fog, what is lit is exactly what they see where they stand. At night without fog it is what is
in range of them, since nothing behind a wall is a secret then.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import ceil, dist, hypot
from typing import NamedTuple

import numpy as np
import pygame
import shapely

from game.engine.sides import Side
from game.geometry.plane import USUAL_RADIUS, Base
from game.geometry.table import Table
from game.rules.measuring import seen_circles
from game.ui.board.layers import Placing, fill_outlines, outlines_in_view, trace_outlines
from game.ui.board.overlays import Squads, seen_area
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape
from game.ui.board.units import Moving
from game.ui.toolkit.background import BackgroundTask
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import Colour, faded

_FIRST_WAIT = 0.05  # Seconds, so that a view seldom opens with nothing lit.
_FALLOFF_PIXELS = 480  # Along the table's longer side. It is smooth, so it can be enlarged.
_FALLOFF = (0, 0.2), (0.35, 0.25), (0.7, 0.37), (1, 0.48), (1.08, 0.66), (1.3, 0.75)
"""The opacity of night at each distance from the nearest model, as a share of the limit."""


class _Palette(NamedTuple):
    unseen: Colour
    seen: Colour
    edge: Colour


_FOG = _Palette(faded((16, 20, 30), 0.5), faded((16, 20, 30), 0), faded((190, 200, 215), 0.4))
_NIGHT = _Palette(faded((3, 14, 48), 0.66), faded((3, 14, 48), 0), faded((130, 160, 225), 0.55))
_SPACE = _Palette(faded((0, 0, 3), 0.55), faded((70, 140, 190), 0.15), faded((110, 190, 230), 0.5))
"""Space is black already, so there it is what is seen that is tinted."""


class Shade(NamedTuple):
    """It covers the whole table, but for what is lit."""

    lit: shapely.Geometry
    palette: _Palette
    falloff: pygame.Surface | None = None
    """A small picture of the whole table, of how the night deepens away from the models."""

    def paint(self, canvas: Canvas, placing: Placing) -> None:
        if not (seen := placing.table.clip(canvas.surface.get_clip())):
            return
        layer, palette = pygame.Surface(seen.size, pygame.SRCALPHA), self.palette
        outlines = outlines_in_view(self.lit, seen, placing)
        layer.fill(palette.unseen)
        fill_outlines(layer, outlines, palette.seen, palette.unseen)
        table = placing.table.move(-seen.x, -seen.y)
        if self.falloff:
            _deepen(layer, self.falloff, table)
        layer.set_clip(table.inflate(-4, -4))  # The table's edge is no edge of sight.
        trace_outlines(layer, outlines, palette.edge, 1)
        canvas.surface.blit(layer, seen)


class _Watch(NamedTuple):
    """All that a shade depends on."""

    table: Table
    still: Squads
    moving: tuple[Base, ...]
    is_fog: bool
    palette: _Palette


class Darkness:
    """Sight is slow to work out, so a worker does it, and meanwhile the last shade is shown."""

    def __init__(self) -> None:
        self._tasks: dict[Side | None, BackgroundTask[[_Watch], Shade]] = {}
        """One for each view, so that no side is shown what is left over from another's."""

    def shapes(self, scene: Scene, moving: Moving | None = None) -> list[Shape]:
        """It sets the scene's `lit`. Units that are `moving` see from there."""
        if not (watch := _watch(scene, moving or {})):
            return []
        is_first = scene.side not in self._tasks
        task = self._tasks.setdefault(scene.side, BackgroundTask(_shade))
        if not task(watch) and is_first:
            task.wait(_FIRST_WAIT)
        shade = task.latest or Shade(shapely.Polygon(), watch.palette)
        scene.lit = shade.lit
        return [shade]


def draw_darkness(scene: Scene) -> None:
    """At once, for a still picture. It goes over the terrain, and under all else."""
    if watch := _watch(scene, {}):
        shade = _shade(watch)
        scene.lit = shade.lit
        scene.paint([shade])


def _watch(scene: Scene, moving: Moving) -> _Watch | None:
    state, is_fog = scene.state, scene.shows_fog
    if not (is_fog or state.rules.sight_range):
        return None
    units = state.on_table(None if state.result else scene.side)
    still = tuple(seen_circles(state, unit) for unit in units if unit.id not in moving)
    movers = (moving[unit.id] for unit in units if unit.id in moving)
    bases = tuple(base for unit in movers for base in seen_circles(state, unit))
    palette = _SPACE if state.board.mat == "space" else _NIGHT if state.rules.sight_range else _FOG
    return _Watch(state.table, still, bases, is_fog, palette)


@lru_cache(maxsize=4)
def _shade(watch: _Watch) -> Shade:
    table, still, moving, is_fog, palette = watch
    bases, limit = [*chain(*still), *moving], table.sight.limit
    # Ships measure between centres, so the edge is put where a ship's centre comes into range.
    radius = 0 if limit and limit.between_centres else USUAL_RADIUS
    lit = (
        seen_area(table, still, radius, _outermost(moving))
        if is_fog
        else table.visibility.in_range(bases, radius)
    )
    return Shade(lit, palette, _falloff(table, bases, radius) if palette is _NIGHT else None)


def _outermost(bases: Sequence[Base]) -> Sequence[Base]:
    """The two that are furthest apart see nearly all that a squad does, for much less work."""
    pairs = combinations(bases, 2)
    return max(pairs, key=lambda pair: dist(pair[0].centre, pair[1].centre), default=bases)


def _falloff(table: Table, bases: list[Base], radius: float) -> pygame.Surface:
    per_inch = _FALLOFF_PIXELS / max(table.size)
    picture = pygame.Surface([ceil(side * per_inch) for side in table.size], pygame.SRCALPHA)
    picture.fill(faded(_NIGHT.unseen, _FALLOFF[-1][1]))
    for base in bases:
        pool = _pool(
            round(per_inch * min(table.visibility.reach(base, radius), hypot(*table.size)))
        )
        place = pool.get_rect(center=[round(each * per_inch) for each in base.centre])
        picture.blit(pool, place, special_flags=pygame.BLEND_RGBA_MIN)
    return picture


@lru_cache(maxsize=4)
def _pool(reach: int) -> pygame.Surface:
    """The night round one model, which sees this many pixels."""
    shares, opacities = zip(*_FALLOFF, strict=True)
    half = min(ceil(reach * shares[-1]), _FALLOFF_PIXELS)
    across = np.arange(-half, half + 1) / max(reach, 1)
    picture = pygame.Surface((len(across), len(across)), pygame.SRCALPHA)
    picture.fill(_NIGHT.unseen)
    opacity = np.interp(np.hypot(across[:, None], across), shares, opacities)
    pygame.surfarray.pixels_alpha(picture)[:] = np.rint(255 * opacity)
    return picture


def _deepen(layer: pygame.Surface, falloff: pygame.Surface, table: pygame.Rect) -> None:
    """Make a layer at least as dark as the falloff. `table` is where that lies on the layer."""
    across, down = table.width / falloff.width, table.height / falloff.height
    crop = pygame.Rect(
        -table.x / across, -table.y / down, layer.width / across + 2, layer.height / down + 2
    )
    crop = crop.clip(falloff.get_rect())
    size = ceil(crop.width * across) + 1, ceil(crop.height * down) + 1
    at = table.x + int(crop.x * across), table.y + int(crop.y * down)
    enlarged = pygame.transform.scale(falloff.subsurface(crop), size)
    layer.blit(enlarged, at, special_flags=pygame.BLEND_RGBA_MAX)
