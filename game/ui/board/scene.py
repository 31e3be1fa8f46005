"""Drawing on the table in inches: models, areas, lines and callouts."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import atan2, cos, pi, radians, sin

import shapely
from pygame import FRect

from game.engine.display import Ring
from game.engine.profiles import ALL_ROUND, Profile
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.footprints import Outline, spine
from game.geometry.plane import Base, Point, heading, polar, shifted
from game.rules.measuring import sees
from game.ui.art.bases import BASE_MARGIN, BaseLook
from game.ui.art.looks import Look, Pose, is_ship
from game.ui.board.callouts import Callout, Slot, slots_round
from game.ui.board.camera import Camera
from game.ui.board.height_tags import mark_seen_over
from game.ui.board.label_placement import Line, rect_at
from game.ui.board.layers import Placing
from game.ui.board.lines_of_fire import closest_sight_line, fired_over, lob
from game.ui.board.markings import Figure, Markings
from game.ui.board.poses import Aim
from game.ui.board.shapes import Area, Shape, SmokeCloud
from game.ui.board.stamping import Sharpener, Stamper, drawn_width
from game.ui.board.trays import Tray
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui
from game.ui.toolkit.theme import SMALL, TEXT, Colour, faded

_END_STEPS = 16  # Straight lines in the half circle at each end of an oblong.
_RING_TURNS = (0.5, -0.5, 1.1, -1.1, 0, 1.8, -1.8, 2.6, -2.6)
"""Where a ring's label is tried, in radians from the way to the middle of the table."""


class Scene:
    """One frame of the table. It remembers what it has drawn, so that labels can avoid it."""

    def __init__(
        self, gui: Gui, camera: Camera, ruleset: Ruleset, state: State, side: Side | None = None
    ) -> None:
        self.gui = gui
        self.camera = camera
        self.ruleset = ruleset
        self.state = state
        """Drawn as it is, so it must already lack whatever the viewer may not know."""
        self.side = side
        """Whose view that is. With None, the truth or what both know, no fog is drawn."""
        self.sharp_zoom = camera.zoom
        """Sprites are slow to make, so in mid-zoom those of an earlier one are stretched."""
        self.sharpener = Sharpener()
        """A view that zooms gives it the same one in every frame."""
        self.occupied: list[FRect] = []
        """Ghosts, ribbons, markers and callouts, which labels keep clear of."""
        self.lines: list[Line] = []
        """Arrows and lines of fire on the screen, which labels keep off if they can."""
        self.callouts: list[Callout] = []
        """Callouts, captions and the names of rings, which are drawn with the labels."""
        self.quartered: set[tuple[str, tuple[Model, ...]]] = set()
        """The units whose fronts and flanks have been marked, which need doing only once."""
        self.opacities: Mapping[str, float] = {}
        """Of the units that are fading into or out of sight, by their ids."""
        self.aims: Mapping[str, Aim] = {}
        """What units have turned to, by their ids."""
        self.lit: shapely.Geometry | None = None
        """The ground that night or fog has been drawn round, if either has."""
        self.reserved: list[FRect] = []
        """Cards that are being read, which banners and dice keep clear of."""
        self.task_marks: dict[str, list[FRect]] = {}
        """The marker and the name plate of each task, by its name."""
        self.labels: dict[str, FRect] = {}
        """Each unit's label, by the unit's id, once the labels have been drawn."""
        self._covered: dict[str, tuple[Unit, list[FRect]]] = {}

    @property
    def markings(self) -> Markings:
        return Markings.of(self.ruleset, self.state)

    @property
    def shows_fog(self) -> bool:
        """A finished game has no secrets."""
        return bool(self.state.rules.fog and self.side and not self.state.result)

    def on_screen(self, points: Iterable[Point]) -> list[Point]:
        (left, top), zoom = self.camera.to_screen((0, 0)), self.camera.zoom
        return [(left + x * zoom, top + y * zoom) for x, y in points]

    def bounds_of(self, shape: shapely.Geometry) -> FRect:
        """On the screen."""
        (left, top, right, bottom), zoom = shapely.bounds(shape).tolist(), self.camera.zoom
        return FRect(
            self.camera.to_screen((left, top)), ((right - left) * zoom, (bottom - top) * zoom)
        )

    def on_table(self, *unit_ids: str) -> list[Unit]:
        """Those that are to be seen. An event may name an unknown unit, or none (F2)."""
        return [unit for unit in self.state.on_table() if unit.id in unit_ids]

    def look(self, unit: Unit, profile: Profile) -> Look:
        return Look.of(self.markings.liveries[unit.side], profile)

    def size_of(self, unit: Unit) -> float:
        """The width on the screen of its widest base."""
        return drawn_width(2 * unit.radius, is_ship(unit.profile), self.camera.zoom)

    def footprints(self, units: Iterable[Unit]) -> list[FRect]:
        """What each model covers on the screen, with its halo. An oblong takes several squares."""
        found = []
        for unit in units:
            if self._covered.get(unit.id, (None,))[0] is not unit:
                self._covered[unit.id] = unit, self._footprints_of(unit)
            found += self._covered[unit.id][1]
        return found

    def wrecks(self) -> list[FRect]:
        return self.squares(circle for each in self.state.wrecks for circle in each.outline)

    def squares(self, circles: Iterable[Base]) -> list[FRect]:
        """What those cover on the screen."""
        to_screen, zoom = self.camera.to_screen, self.camera.zoom
        return [rect_at(to_screen(at), (2 * radius * zoom,) * 2) for at, radius in circles]

    def _footprints_of(self, unit: Unit) -> list[FRect]:
        found, zoom, is_symbol = list[FRect](), self.camera.zoom, is_ship(unit.profile)
        for profile, outlines in _outlines_by_kind(unit):
            size = drawn_width(profile.footprint.width, is_symbol, zoom)
            size = 5 + size * (BASE_MARGIN if is_symbol or profile.wounds > 1 else 1)
            places = self.on_screen(at for outline in outlines for at, _ in outline)
            found += [FRect(x - size / 2, y - size / 2, size, size) for x, y in places]
        return found

    @property
    def stamper(self) -> Stamper:
        return Stamper(self.gui, self.camera, self.sharp_zoom, self.sharpener)

    def models(
        self, look: Look, places: Iterable[Point], facing: float, opacity: float = 1
    ) -> None:
        pose = Pose(round(facing / 3) * 3 % 360)
        base = BaseLook.of(look, pose.facing)
        self.stamper.figures((Figure(at, look, pose, base, True) for at in places), opacity)

    def squad(self, unit: Unit, opacity: float = 1) -> None:
        self.squads([unit], opacity)

    def squads(self, units: Sequence[Unit], opacity: float = 1) -> None:
        """Their models, each leader on top, with their wounds and their badges."""
        marks, stamper = self.markings, self.stamper
        posed = [marks.figures(unit, self.aims.get(unit.id)) for unit in units]
        stamper.figures((each for figures in posed for each in reversed(figures)), opacity)
        for unit, figures in zip(units, posed, strict=True) if opacity == 1 else ():
            stamper.wounds(unit, figures)
            self._badges(unit)

    def _badges(self, unit: Unit) -> None:
        if unit.strength > 1 and (marks := self.markings).is_placed(unit):
            figures = marks.figures(unit, self.aims.get(unit.id))
            self.stamper.badges(marks.marks[unit.id], figures, marks.tray(unit).outline.strays)

    def ghosts(self, unit: Unit, opacity: float = 0.7) -> None:
        """A unit that has been put where it would stand, drawn translucent."""
        self.squad(unit, opacity)
        self.outline(unit, theme.WHITE, 1.5, 1)
        self.occupied += [each.inflate(-5, -5) for each in self.footprints([unit])]

    def occupy(self, at: Point, size: float) -> None:
        self.occupied.append(rect_at(self.camera.to_screen(at), (size, size)))

    def reserve(self, rect: FRect) -> None:
        self.reserved.append(rect)
        self.occupied.append(rect)

    def outline(self, unit: Unit, colour: Colour, margin: float = 3, width: float = 2) -> None:
        """A line round each of a unit's bases, `margin` outside it. With no `width`, a fill."""
        is_symbol = is_ship(unit.profile)
        for outline in unit.outlines:
            radius = drawn_width(2 * outline[0].radius, is_symbol, self.camera.zoom) / 2 + margin
            if not outline[1:]:
                self.gui.circle(self.camera.to_screen(outline[0].centre), radius, colour, width)
            elif width:
                corners = _oblong(*self.on_screen(spine(outline)), radius=radius - width / 2)
                self.gui.line([*corners, corners[0]], colour, width)
            else:
                self.gui.polygon(_oblong(*self.on_screen(spine(outline)), radius=radius), colour)

    def halo(self, unit: Unit, colour: Colour, width: float = 2) -> None:
        """A bright line round a unit."""
        if is_ship(unit.profile):
            self.outline(unit, colour, self.size_of(unit) * 0.18 + width + 0.5, width)
        else:
            self.paint([Tray(self.markings.tray(unit).outline, colour, halo=width)])
            self._badges(unit)

    def area(
        self, shape: shapely.Geometry, colour: Colour, opacity: float, is_dashed: bool = False
    ) -> None:
        self.paint([Area(shape, colour, opacity, is_dashed)])

    def smoke(self, circle: Base, opacity: float = 1) -> SmokeCloud:
        return SmokeCloud(circle, opacity, at_night=bool(self.state.rules.sight_range))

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
        turns: Sequence[float] = _RING_TURNS
        if ring.fans and (fan := ring.fans[0]).arc < ALL_ROUND:
            inward, turns = radians(fan.facing - 90), [radians(fan.arc) * n / 6 for n in turns]
        for rank, turn in enumerate(turns):
            way = cos(inward + turn), sin(inward + turn)
            _, front = max((at[0] * way[0] + at[1] * way[1], at) for at in ring.centres)
            place = rect_at(self.camera.to_screen(shifted(front, way, ring.radius)), size)
            if self.camera.table_rect.clip(self.camera.viewport).contains(place):
                slots.append(Slot(place, rank))
        self.callouts.append(Callout(ring.label, colour, theme.TINY, slots, is_optional=True))

    def name_beside(self, text: str, places: Sequence[Point], way: Point, colour: Colour) -> None:
        """A small label just beyond one of some places, if there is room."""
        width, height = self._tag_size(text, theme.TINY)
        away = way[0] * (width / 2 + 5), way[1] * (height / 2 + 5)
        rects = (rect_at(shifted(at, away), (width, height)) for at in self.on_screen(places))
        slots = [
            Slot(rect, rank)
            for rank, rect in enumerate(filter(self.camera.viewport.contains, rects))
        ]
        self.callouts.append(Callout(text, colour, theme.TINY, slots, is_optional=True))

    def line_of_fire(self, unit: Unit, target: Unit, colour: Colour) -> None:
        """Its sight line or, for indirect fire at what it cannot see, a curve (A9)."""
        is_indirect = any(each.weapon.indirect for each in unit.loaded_weapons)
        if not is_indirect or sees(self.state, unit, target):
            self.sight_line(unit, target, colour)
            return
        start, end = self.on_screen((unit.centre, target.centre))
        curve = [lob(start, end, step / 32) for step in range(1, 32)]
        self.gui.line(curve, theme.NIGHT, 4)
        self.gui.dashes(curve, colour, 2)
        self.gui.arrow(curve[-3], curve[-1], colour, 2, head=12)

    def sight_line(self, unit: Unit, target: Unit, colour: Colour) -> None:
        """An arrow between the closest two models that see each other, if any do."""
        if line := closest_sight_line(self.state, unit, target):
            ends = self.on_screen(line)
            self.gui.line(ends, theme.NIGHT, 4.5)
            self.gui.arrow(ends[0], ends[1], theme.mix(colour, theme.WHITE, 0.25), 2.5, head=12)
            self.lines.append((ends[0], ends[1]))
            if over := fired_over(self.state, unit, target):
                ink = theme.mix(colour, theme.WHITE, 0.45)
                self.occupied += mark_seen_over(self.gui, self.camera, over, ink)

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

    def headline(self, text: str, colour: Colour, is_optional: bool) -> None:
        """Small words along the top of the view or, if they would hide less there, the bottom."""
        view, size = self.camera.viewport.inflate(0, -4), self._tag_size(text, theme.TINY)
        middles = (
            (x, y) for y in (view.top, view.bottom) for x in (view.centerx, view.left, view.right)
        )
        slots = [Slot(rect_at(at, size).clamp(view), rank) for rank, at in enumerate(middles)]
        self.callouts.append(Callout(text, colour, theme.TINY, slots, is_optional))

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


def _outlines_by_kind(unit: Unit) -> list[tuple[Profile, Sequence[Outline]]]:
    if not unit.members:
        return [(unit.profile, unit.outlines)]
    return [(profile, [each]) for profile, each in zip(unit.profiles, unit.outlines, strict=True)]


def _oblong(*ends: Point, radius: float) -> list[Point]:
    x, y = heading(ends[1], ends[0])
    return [
        polar(centre, radius, atan2(y, x) + pi * (half - 0.5 + step / _END_STEPS))
        for half, centre in enumerate(ends)
        for step in range(_END_STEPS + 1)
    ]
