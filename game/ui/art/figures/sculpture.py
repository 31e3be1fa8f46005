"""A figure as painted parts, each at a height, written as SVG."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from itertools import pairwise

from game.geometry.plane import Point, lerp
from game.ui.art.svg import hex_of
from game.ui.toolkit.theme import BLACK, WHITE, Colour, mix

GREYS_A_UNIT = 20
"""In a relief, the red of each unit of height."""
_LINING = (10, 11, 14)


class Detail(IntEnum):
    FAR = 0
    """Only the outline and the largest parts, made bolder."""
    MIDDLE = 1
    NEAR = 2

    @classmethod
    def at(cls, pixels: int) -> "Detail":
        """For a base that is so wide."""
        return cls((pixels >= 26) + (pixels >= 38))


class Sculpture:
    """Later parts cover earlier ones. A part with no height is only paint on what is beneath."""

    def __init__(self, detail: Detail, bevel: float = 1) -> None:
        self.detail = detail
        self.bevel = bevel
        """How far round its edges are worn, against a soldier's."""
        self.paint: list[str] = []
        self.relief: list[str] = []
        self._lining = (0, 0.5, 0.36 * bevel**0.5)[detail]

    @property
    def is_far(self) -> bool:
        return self.detail is Detail.FAR

    @property
    def is_near(self) -> bool:
        return self.detail is Detail.NEAR

    @contextmanager
    def placed(self, at: Point = (0, 0), turn: float = 0, scale: float = 1) -> Iterator[None]:
        with self._group(f"translate({at[0]:.2f} {at[1]:.2f}) rotate({turn}) scale({scale:.3f})"):
            yield

    def both_sides(self) -> Iterator[int]:
        """What is added in this loop is on the right, and is mirrored on the left."""
        for way in (1, -1):
            with self._group(f"scale({way} 1)"):
                yield way

    def oval(self, at: Point, radii: Point, colour: Colour, height: float = 0) -> None:
        self._part(_ellipse(at, radii), colour, height)

    def disc(self, at: Point, radius: float, colour: Colour, height: float = 0) -> None:
        self.oval(at, (radius, radius), colour, height)

    def dome(self, at: Point, radii: Point, colour: Colour, height: float) -> None:
        """It rises to `height` at its middle."""
        rise = min(*radii, height) * 0.6
        self.oval(at, radii, colour, height - rise)
        for size, share in ((0.86, 0.45), (0.68, 0.72), (0.48, 0.9), (0.26, 1)) * self.is_near:
            ring = _ellipse(at, (radii[0] * size, radii[1] * size))
            self.relief.append(f'<{ring} fill="{_grey(height - rise * (1 - share))}"/>')

    def box(
        self, at: Point, half: Point, colour: Colour, height: float = 0, corner: float = 0.3
    ) -> None:
        """`half` is half of its width and of its length."""
        place = f'x="{at[0] - half[0]:.2f}" y="{at[1] - half[1]:.2f}" rx="{corner:.2f}"'
        size = f'width="{2 * half[0]:.2f}" height="{2 * half[1]:.2f}"'
        self._part(f"rect {place} {size}", colour, height)

    def plate(
        self, corners: Sequence[Point], colour: Colour, height: float = 0, is_curved: bool = False
    ) -> None:
        """A curved one keeps a point wherever a corner is given twice."""
        outline = _curve(corners) if is_curved else f"M{_points(corners)}"
        self._part(f'path d="{outline}Z"', colour, height)

    def mirrored(
        self, right: Sequence[Point], colour: Colour, height: float = 0, is_curved: bool = False
    ) -> None:
        """A plate that is the same on its left as on its right."""
        self.plate([*right, *((-x, y) for x, y in reversed(right))], colour, height, is_curved)

    def rod(self, points: Sequence[Point], width: float, colour: Colour, height: float = 0) -> None:
        line = f'<path d="M{_points(points)}" fill="none" stroke-linecap="round" stroke='
        if height:
            outer = width + 1.4 * self._lining
            if self._lining:
                self.paint.append(f'{line}"{hex_of(_edge(colour))}" stroke-width="{outer:.2f}"/>')
            self.relief.append(f'{line}"{_grey(height)}" stroke-width="{width:.2f}"/>')
        self.paint.append(f'{line}"{hex_of(colour)}" stroke-width="{width:.2f}"/>')

    def lines(self, lines: Sequence[tuple[Point, Point]], width: float, colour: Colour) -> None:
        """Seams, slats and treads."""
        path = "".join(f"M{_points(each)}" for each in lines)
        self.paint.append(f'<path d="{path}" stroke="{hex_of(colour)}" stroke-width="{width}"/>')

    def stain(self, at: Point, radii: Point, colour: Colour, opacity: float) -> None:
        """It fades towards its edge."""
        name = f"stain{len(self.paint)}"
        stops = "".join(
            f'<stop offset="{offset}" stop-color="{hex_of(colour)}" stop-opacity="{share}"/>'
            for offset, share in ((0, opacity), (0.45, opacity * 0.7), (1, 0))
        )
        self.paint.append(
            f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="10">'
            f'{stops}</radialGradient><g transform="translate({at[0]:.2f} {at[1]:.2f}) '
            f'scale({radii[0] / 10:.3f} {radii[1] / 10:.3f})">'
            f'<circle r="10" fill="url(#{name})"/></g>'
        )

    def light(self, at: Point, radii: Point, colour: Colour) -> None:
        """A lens, a lamp or a flame."""
        self.stain(at, (radii[0] * 1.5 + 0.7, radii[1] * 1.5 + 0.7), colour, 0.75)
        self.oval(at, radii, colour)
        self.oval(at, (radii[0] * 0.55, radii[1] * 0.7), mix(colour, WHITE, 0.75))

    @contextmanager
    def _group(self, transform: str) -> Iterator[None]:
        for layer in (self.paint, self.relief):
            layer.append(f'<g transform="{transform}">')
        yield
        for layer in (self.paint, self.relief):
            layer.append("</g>")

    def _part(self, shape: str, colour: Colour, height: float) -> None:
        edge = f' stroke="{hex_of(_edge(colour))}" stroke-width="{self._lining:.2f}"'
        self.paint.append(
            f'<{shape} fill="{hex_of(colour)}"{edge * bool(height and self._lining)}/>'
        )
        if height:
            self.relief.append(f'<{shape} fill="{_grey(height)}"/>')


def darker(colour: Colour, share: float = 0.35) -> Colour:
    return mix(colour, BLACK, share)


def lighter(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, WHITE, share)


def _edge(colour: Colour) -> Colour:
    return mix(colour, _LINING, 0.8)


def _grey(height: float) -> str:
    return hex_of((min(round(height * GREYS_A_UNIT), 255), 0, 0))


def _ellipse(at: Point, radii: Point) -> str:
    return f'ellipse cx="{at[0]:.2f}" cy="{at[1]:.2f}" rx="{radii[0]:.2f}" ry="{radii[1]:.2f}"'


def _points(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.2f} {y:.2f}" for x, y in points)


def _curve(corners: Sequence[Point]) -> str:
    """Through the middle of each side."""
    bends = (f"Q{_points((a, lerp(a, b, 0.5)))}" for a, b in pairwise([*corners, corners[0]]))
    return f"M{_points([lerp(corners[-1], corners[0], 0.5)])}{''.join(bends)}"
