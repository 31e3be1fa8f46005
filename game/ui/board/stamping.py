"""Putting models' pictures on the table: bases first, then figures, then wounds and badges."""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import partial
from time import thread_time
from typing import NamedTuple, Self

import pygame

from game.engine.units import Unit
from game.geometry.footprints import direction, spine
from game.geometry.plane import Point, shifted
from game.ui.art import bases, miniatures
from game.ui.art.badges import badge
from game.ui.art.figures.sculpture import Detail
from game.ui.art.looks import Look, Pose
from game.ui.art.picture_cache import picture_cache
from game.ui.board.camera import Camera
from game.ui.board.markings import Figure
from game.ui.board.squad_marks import SquadMark
from game.ui.toolkit.canvas import Canvas

# In layout units.
_SMALLEST_BASE = 5
_BADGED_BASE = 34  # On a smaller one, a badge would hide the figure.
_SMALLEST_BADGE, _LARGEST_BADGE = 11, 20

_SHARE_OF_TIME, _LEAST_TIME = 0.15, 0.002  # Of a frame, for sharpening; the least in seconds.
_MOST_REMEMBERED = 2000
_LIT_EVERY = 30  # Degrees. In between, a large figure that is on the move is only rotated.

Sprite = Callable[[int], pygame.Surface]
"""Makes a picture for a base of so many pixels in width."""
_Pictures = tuple[pygame.Surface, pygame.Surface]
"""A base, and what stands on it."""
_Shown = dict[tuple[Figure, int, int], _Pictures]


def drawn_width(inches: float, is_ship: bool, zoom: float) -> float:
    """A base's width on the screen. A ship is never too small for its class to be seen."""
    return max(inches * zoom, min(12 + 13 * inches, 40) if is_ship else _SMALLEST_BASE)


class Sharpener:
    """It keeps a view's pictures of models from frame to frame.

    After a zoom it remakes figures at the new size a few at a time, so that no frame stalls.
    """

    def __init__(self) -> None:
        self._widths: dict[tuple[Look, Pose], int] = {}
        self._shown: _Shown = {}
        self._shown_before: _Shown = {}
        self._allowance, self._seconds_left = _LEAST_TIME, 0.0
        self.is_behind = False
        """Whether the last frame had a figure that was stretched from another size."""

    def update(self, seconds: float) -> bool:
        """It takes a share of each frame's time. Returns whether it needs more frames."""
        self._allowance = max(seconds * _SHARE_OF_TIME, _LEAST_TIME)
        return self.is_behind

    def for_new_frame(self) -> Self:
        self._seconds_left, self.is_behind = self._allowance, False
        self._shown, self._shown_before = {}, self._shown
        if len(self._widths) > _MOST_REMEMBERED:
            self._widths.clear()
        return self

    def pictures(self, figure: Figure, pixels: int, sharp: int) -> _Pictures:
        """For a base `pixels` wide. In mid-zoom, new ones are made `sharp` wide, and stretched."""
        if found := self._shown_before.get(key := (figure, pixels, sharp)):
            self._shown[key] = found
            return found
        _, look, pose, base, is_moving = figure
        is_rotated = is_moving and Detail.at(sharp) is Detail.NEAR
        turn = (pose.facing + _LIT_EVERY // 2) % _LIT_EVERY - _LIT_EVERY // 2 if is_rotated else 0
        pose = pose._replace(facing=(pose.facing - turn) % 360)
        width = self._width(look, pose, sharp, may_remake=pixels == sharp)
        found = (
            _sized(bases.base(base, sharp), pixels / sharp),
            _sized(miniatures.figure(look, pose, width), pixels / width, turn),
        )
        if width == sharp or pixels != sharp:
            self._shown[key] = found
        self.is_behind |= width != sharp
        return found

    def _width(self, look: Look, pose: Pose, wanted: int, may_remake: bool) -> int:
        """That at which it was last made, if there is no time to make it again."""
        is_stale = self._widths.setdefault((look, pose), wanted) != wanted
        if is_stale and may_remake and self._seconds_left > 0:
            began = thread_time()
            miniatures.figure(look, pose, wanted)
            self._widths[look, pose] = wanted
            self._seconds_left -= thread_time() - began
        return self._widths[look, pose]


class Stamper(NamedTuple):
    canvas: Canvas
    camera: Camera
    sharp_zoom: float
    """Pictures are slow to make, so in mid-zoom those of an earlier zoom are stretched."""
    sharpener: Sharpener

    def sprite(self, look: Look, make: Sprite, places: Iterable[Point], opacity: float = 1) -> None:
        """Stamp a picture that is made to the width of a model's base, wherever it is in view."""
        pixels, sharp, in_view = self._sizes(look)
        for at in filter(in_view.collidepoint, map(self.camera.to_screen, places)):
            self.canvas.stamp(_sized(make(sharp), pixels / sharp), at, opacity)

    def figures(self, figures: Iterable[Figure], opacity: float = 1) -> None:
        """No base lies over a neighbour's weapon."""
        (left, top), zoom = self.camera.to_screen((0, 0)), self.camera.zoom
        scale, footprint, placed = self.canvas.scale, None, []
        for figure in figures:
            if figure.look.footprint != footprint:
                footprint, (pixels, sharp, in_view) = (
                    figure.look.footprint,
                    self._sizes(figure.look),
                )
            x, y = left + figure.at[0] * zoom, top + figure.at[1] * zoom
            if in_view.collidepoint(x, y):
                placed.append(
                    (self.sharpener.pictures(figure, pixels, sharp), x * scale, y * scale)
                )
        blits = [
            (each := pictures[layer], (round(x - each.width / 2), round(y - each.height / 2)))
            for layer in (0, 1)
            for pictures, x, y in placed
        ]
        for picture, _ in blits:
            picture.set_alpha(round(255 * opacity))
        self.canvas.surface.fblits(blits)

    def wounds(self, unit: Unit, figures: Sequence[Figure]) -> None:
        """An arc of pips under each model that can take several wounds, or behind it.

        From afar, only the wounded have one.
        """
        if not unit.members and unit.profile.wounds == 1:
            return
        models = zip(unit.models, unit.profiles, unit.outlines, figures, strict=True)
        for model, profile, outline, each in models:
            if profile.wounds > (1 if self.camera.zoom >= _BADGED_BASE else model.wounds):
                facing = each.base.facing
                pips = partial(bases.wounds, model.wounds, profile.wounds, facing=facing)
                self.sprite(each.look, pips, spine(outline)[1:])

    def badges(self, mark: SquadMark, figures: Sequence[Figure], strays: Set[int]) -> None:
        """Close up, each model has its squad's badge behind it. From afar, only `strays` do."""
        zoom = self.camera.zoom
        if zoom < _BADGED_BASE and not strays:
            return
        size = min(max(self.sharp_zoom * 0.3, _SMALLEST_BADGE), _LARGEST_BADGE)
        picture = badge(*mark, self.canvas.px(size))
        in_view = self._sizes(max((each.look for each in figures), key=_length))[2]
        for index, (at, look, pose, _, _) in enumerate(figures):
            if not in_view.collidepoint(self.camera.to_screen(at)):
                continue
            is_close = min(look.footprint.width, 1) * zoom >= _BADGED_BASE
            if not (is_close or index in strays):
                continue
            # From afar it lies on the base, or it could be taken for a neighbour's.
            out = look.footprint.radius * (1.05 if is_close else 0.4)
            place = shifted(at, direction(pose.facing + 150), out)
            place = shifted(place, direction(pose.facing), -look.footprint.overhang)
            self.canvas.stamp(picture, self.camera.to_screen(place))

    def _sizes(self, look: Look) -> tuple[int, int, pygame.FRect]:
        """A base's pixels now and at the sharp zoom, and where one can be and still be seen."""
        (width, length), px = look.footprint, self.canvas.px
        size = drawn_width(width, look.is_ship, self.camera.zoom)
        clip = pygame.FRect([each / self.canvas.scale for each in self.canvas.surface.get_clip()])
        in_view = clip.inflate((2 * size * length / width,) * 2)
        return px(size), px(drawn_width(width, look.is_ship, self.sharp_zoom)), in_view


def _length(look: Look) -> float:
    return look.footprint.length


def _sized(picture: pygame.Surface, by: float, turn: int = 0) -> pygame.Surface:
    return picture if by == 1 and not turn else _transformed(picture, by, turn)


@picture_cache
def _transformed(picture: pygame.Surface, by: float, turn: int) -> pygame.Surface:
    if turn:
        return pygame.transform.rotozoom(picture, -turn, by)
    return pygame.transform.scale_by(picture, by)
