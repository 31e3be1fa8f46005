"""Drawing on the table in inches: models, areas, lines, moves and callouts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, pairwise, product
from math import atan2, cos, degrees, dist, sin

import pygame
import shapely
from pygame import FRect

from game.engine.display import Ring
from game.engine.ruleset import Ruleset
from game.engine.state import State
from game.engine.units import Unit
from game.geometry.plane import Path, Point, centroid, gap, heading, length, part, point_at, shifted
from game.geometry.stretches import Stretch
from game.ui.art import sprites
from game.ui.art.brush import polygons
from game.ui.board.callouts import Callout, Slot, slots_round
from game.ui.board.camera import Camera
from game.ui.board.label_placement import Line, rect_at
from game.ui.board.markings import Markings, facing_of
from game.ui.board.shapes import Area, Placing, Shape
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import SMALL, TEXT, Colour, faded

_SMALLEST_SHIP = 24
_RING_TURNS = (0.5, -0.5, 1.1, -1.1, 0, 1.8, -1.8, 2.6, -2.6)
"""Where a ring's label is tried, in radians from the way to the middle of the table."""

Sprite = Callable[[int], pygame.Surface]
Positions = Mapping[tuple[str, int], Point]
"""Where the models that are in mid-move are, by their unit's id and their number."""


class Scene:
    """One frame of the table. It remembers what it has drawn, so that labels can avoid it."""

    def __init__(self, gui: Gui, camera: Camera, ruleset: Ruleset, state: State) -> None:
        self.gui = gui
        self.camera = camera
        self.ruleset = ruleset
        self.state = state
        self.sharp_zoom = camera.zoom
        """Sprites are slow to make, so in mid-zoom those of an earlier one are stretched."""
        self.occupied: list[FRect] = []
        """Ghosts, ribbons, markers and callouts, which labels keep clear of."""
        self.lines: list[Line] = []
        """Arrows and lines of fire on the screen, which labels keep off if they can."""
        self.callouts: list[Callout] = []
        """Callouts, captions and the names of rings, which are drawn with the labels."""

    @property
    def markings(self) -> Markings:
        return Markings.of(self.ruleset, self.state)

    def on_screen(self, points: Iterable[Point]) -> list[Point]:
        (left, top), zoom = self.camera.to_screen((0, 0)), self.camera.zoom
        return [(left + x * zoom, top + y * zoom) for x, y in points]

    def size_of(self, unit: Unit) -> float:
        return _size(unit, self.camera.zoom)

    def outer_radius(self, unit: Unit) -> float:
        """Of all that is drawn for a model, which may include a ship's ring or an arc of wounds."""
        is_wide = unit.profile.icon in sprites.SHIPS or unit.profile.wounds > 1
        return self.size_of(unit) / 2 * (sprites.BASE_MARGIN if is_wide else 1)

    def footprints(self, units: Iterable[Unit], moving: Positions | None = None) -> list[FRect]:
        """What each model covers on the screen, with its halo."""
        found, moving = list[FRect](), moving or {}
        for unit in units:
            size = 2 * self.outer_radius(unit) + 5
            places = (moving.get((unit.id, model.number), model.at) for model in unit.models)
            found += [rect_at(at, (size, size)) for at in self.on_screen(places)]
        return found

    def sprite(self, unit: Unit, make: Sprite, places: Iterable[Point], opacity: float = 1) -> None:
        """Stamp a picture that is made to the width of a unit's models, wherever it is in view."""
        gui, size = self.gui, self.size_of(unit)
        in_view = gui.area.inflate(2 * size, 2 * size)
        if seen := [*filter(in_view.collidepoint, self.on_screen(places))]:
            pixels, sharp = gui.px(size), gui.px(_size(unit, self.sharp_zoom))
            picture = make(pixels) if pixels == sharp else _stretched(make(sharp), pixels / sharp)
            for at in seen:
                gui.stamp(picture, at, opacity)

    def model(self, unit: Unit, at: Point, opacity: float, facing: Point | None = None) -> None:
        self.sprite(unit, self._sprite_of(unit, False, facing), [at], opacity)

    def squad(self, unit: Unit, places: Sequence[Point]) -> None:
        """All of a unit's models with their wounds, the leader on top."""
        self.sprite(unit, self._sprite_of(unit, False), reversed(places[1:]))
        self.sprite(unit, self._sprite_of(unit, unit.strength > 1), places[:1])
        self._wounds(unit, places)

    def ghosts(self, unit: Unit, places: Iterable[Point], opacity: float = 0.7) -> None:
        """Translucent models, where a unit would stand."""
        size = self.size_of(unit)
        for at in places:
            self.model(unit, at, opacity=opacity)
            self.gui.circle(self.camera.to_screen(at), size / 2 + 1.5, theme.WHITE, 1)
            self.occupy(at, size)

    def occupy(self, at: Point, size: float) -> None:
        self.occupied.append(rect_at(self.camera.to_screen(at), (size, size)))

    def halo(self, unit: Unit, colour: Colour, width: float = 2) -> None:
        """A glow round a unit. Its bases are drawn again, so that neighbours' glows merge."""
        is_ship, places = unit.profile.icon in sprites.SHIPS, [model.at for model in unit.models]
        radius = self.size_of(unit) * (0.66 if is_ship else 0.5) + width + 0.5
        for at in self.on_screen(places):
            self.gui.circle(at, radius, colour, width * is_ship)
        (self._wounds if is_ship else self.squad)(unit, places)

    def area(
        self, shape: shapely.Geometry, colour: Colour, opacity: float, is_dashed: bool = False
    ) -> None:
        self.paint([Area(shape, colour, opacity, is_dashed)])

    def paint(self, shapes: Iterable[Shape]) -> None:
        placing = Placing.of(self.gui, self.camera)
        for shape in shapes:
            shape.paint(self.gui, placing)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """A line with a dark edge, which shows on any ground."""
        for ink, thickness in ((theme.NIGHT, width + 2), (colour, width)):
            self.gui.line(self.on_screen(points), ink, thickness)
        self.lines += pairwise(self.on_screen(points))

    def dashes(self, start: Point, end: Point, colour: Colour, dash: float = 6) -> None:
        line = self.camera.to_screen(start), self.camera.to_screen(end)
        self.gui.dashes(line, colour, 1.5, dash)
        self.lines.append(line)

    def name_ring(self, ring: Ring, colour: Colour) -> None:
        (x, y), (width, height) = ring.centres[0], self.camera.size
        inward = atan2(height / 2 - y, width / 2 + 0.01 - x)  # East, from the very middle.
        size, slots = self._tag_size(ring.label, theme.TINY), []
        for rank, turn in enumerate(_RING_TURNS):
            way = cos(inward + turn), sin(inward + turn)
            _, front = max((at[0] * way[0] + at[1] * way[1], at) for at in ring.centres)
            place = rect_at(self.camera.to_screen(shifted(front, way, ring.radius)), size)
            if self.camera.table_rect.clip(self.camera.viewport).contains(place):
                slots.append(Slot(place, rank))
        self.callouts.append(Callout(ring.label, colour, theme.TINY, slots, is_optional=True))

    def sight_line(self, unit: Unit, target: Unit, colour: Colour) -> None:
        """An arrow between the closest two models that see each other, if any do."""
        table = self.state.table
        is_seen = chain.from_iterable(table.sight.between(unit.bases, target.bases))
        pairs = compress(product(unit.bases, target.bases), is_seen)
        closest = min(pairs, key=lambda pair: gap(*pair), default=None)
        if closest and (line := table.visibility.clear_line(*closest)):
            way, is_whole = heading(*line), line[1] in (base.centre for base in target.bases)
            trim = ((line[0], unit.radius * is_whole), (line[1], -target.radius * is_whole))
            ends = self.on_screen(shifted(at, way, by) for at, by in trim)
            self.gui.line(ends, theme.NIGHT, 4.5)
            self.gui.arrow(ends[0], ends[1], theme.mix(colour, theme.WHITE, 0.25), 2.5, head=12)
            self.lines.append((ends[0], ends[1]))

    def ribbon(
        self,
        paths: Sequence[Path],
        unit: Unit,
        seen: Sequence[Stretch] = (),
        done: float = 0,
        colour: Colour | None = None,
    ) -> None:
        """A move as a band: hatched in the enemy's colour where it is `seen`, and else plain."""
        ours, theirs = colour or theme.side_colour(unit.side), theme.side_colour(unit.side.other)
        lead = lead_path(paths)
        for rest in (part(path, done, 1) for path in paths):
            self.gui.line(self.on_screen(rest), theme.mix(ours, theme.WHITE, 0.35), 1)
        if not length(lead):
            return
        half = max(unit.radius * (1.2 if paths[1:] else 0.8), 6 / self.camera.zoom)
        for step in range(int(length(lead)) + 1):
            self.occupy(point_at(lead, step / length(lead)), 2 * half * self.camera.zoom)
        for start, end, opacity in ((0, done, 0.2), (done, 1, 0.5)):
            self._band(part(lead, start, end), half, faded(ours, opacity))
        for start, end in seen:
            self._band(part(lead, start, end), half, faded(theme.NIGHT, 0.75))
            inches = (end - start) * length(lead)
            count = int(inches * self.camera.zoom / 7) + 1
            for index in range(count):
                at, (x, y) = _point_and_heading(lead, start + (end - start) * (index + 0.5) / count)
                slant = (-y + x * 0.5, x + y * 0.5)
                ends = (shifted(at, slant, way * half * 0.9) for way in (-1, 1))
                self.gui.line(self.on_screen(ends), theirs, 2)
            self.tick(lead, start, theme.WHITE, half)

    def tick(self, path: Path, fraction: float, colour: Colour, half: float = 0.4) -> None:
        """A short bar across a path."""
        at, (x, y) = _point_and_heading(path, fraction)
        ends = self.on_screen(shifted(at, (-y, x), way * half * 1.7) for way in (-1, 1))
        self.gui.line(ends, theme.NIGHT, 5)
        self.gui.line(ends, colour, 2.5)

    def callout(
        self, text: str, near: Sequence[Point], colour: Colour = TEXT, size: float = SMALL
    ) -> None:
        """Words above some points, or as near as there is room. The latest has first choice."""
        xs, ys = zip(*self.on_screen(near), strict=True)
        pad = max(self.camera.zoom * 1.4, 24) + 12
        subject = FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(pad, pad)
        slots = slots_round(subject, self._tag_size(text, size), self.camera.viewport)
        self.callouts.insert(0, Callout(text, colour, size, list(slots)))

    def caption(self, text: str, colour: Colour) -> None:
        """Words in a corner of the view where they hide nothing, the bottom left if possible."""
        view, size = self.camera.viewport.inflate(0, -8), self._tag_size(text, SMALL)
        corners = view.bottomleft, view.bottomright, view.topright, view.topleft
        slots = [Slot(FRect(at, size).clamp(view), rank) for rank, at in enumerate(corners)]
        self.callouts.append(Callout(text, colour, SMALL, slots))

    def _tag_size(self, text: str, size: float) -> Point:
        lines = text.split("\n")
        width = max(self.gui.width_of(line, size, bold=True) for line in lines)
        return width + 14, len(lines) * (size + 5) + 4

    def tag(self, text: str, at: Point, colour: Colour, size: float) -> None:
        rect = rect_at(at, self._tag_size(text, size)).clamp(self.camera.viewport)
        self.gui.box(rect, faded(theme.NIGHT, 0.88), 5)
        for row, line in enumerate(text.split("\n")):
            middle = rect.centerx, rect.top + 2 + (row + 0.5) * (size + 5)
            self.gui.text(line, middle, size, colour, bold=True, align=0.5)
        self.occupied.append(rect)

    def _sprite_of(self, unit: Unit, is_leader: bool, facing: Point | None = None) -> Sprite:
        side, role = unit.side, unit.profile.icon
        if role not in sprites.SHIPS:
            return lambda pixels: sprites.base(side, role, pixels, is_leader)

        def ship(pixels: int) -> pygame.Surface:
            x, y = facing or facing_of(self.ruleset, self.state, unit)
            return sprites.ship(side, role, pixels, round(degrees(atan2(y, x)) / 3) * 3)

        return ship

    def _wounds(self, unit: Unit, places: Sequence[Point]) -> None:
        """An arc of pips under each model, if it can take more than one wound."""
        if (full := unit.profile.wounds) > 1:
            for model, at in zip(unit.models, places, strict=True):
                self.sprite(unit, partial(sprites.wounds, model.wounds, full), [at])

    def _band(self, path: Path, half: float, colour: Colour) -> None:
        if length(path) > 1e-3:
            for polygon in polygons(shapely.LineString(path).buffer(half, cap_style="flat")):
                outline = shapely.get_coordinates(polygon.exterior).tolist()
                self.gui.fill_area([self.on_screen(outline)], colour)


def _size(unit: Unit, zoom: float) -> float:
    """A model's width as it is drawn. Ships are symbols, and never too small to read."""
    least = _SMALLEST_SHIP if unit.profile.icon in sprites.SHIPS else 5
    return max(unit.profile.base * zoom, least)


@lru_cache(maxsize=128)
def _stretched(picture: pygame.Surface, by: float) -> pygame.Surface:
    return pygame.transform.smoothscale_by(picture, by)


def lead_path(paths: Sequence[Path]) -> Path:
    """One path that stands for a squad's: their middle, or the one nearest to it if they bend."""
    if all(len(path) == 2 for path in paths):
        return centroid([path[0] for path in paths]), centroid([path[1] for path in paths])
    longest = max(map(length, paths))
    going = [path for path in paths if length(path) >= 0.7 * longest]
    middles = [point_at(path, 0.5) for path in paths]
    return min(going, key=lambda path: sum(dist(point_at(path, 0.5), at) for at in middles))


def _point_and_heading(path: Path, fraction: float) -> tuple[Point, Point]:
    before, after = point_at(path, max(fraction - 1e-3, 0)), point_at(path, fraction + 1e-3)
    return point_at(path, fraction), heading(before, after)
