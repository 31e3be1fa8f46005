"""Swept collision and settling, with Pymunk. It only proposes positions; the rules check them."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

import pymunk

from game.geometry.board import Kind, Passability
from game.geometry.plane import SLACK, Base, Point, centroid, lerp, offset, shifted
from game.geometry.terrain import Feature, Terrain

_SKIN = 0.02  # Bases settle this far apart, which leaves room for the solver's error.
_SETTLING_STEPS = 14
_MAX_SLIDES = 3  # How many surfaces one drag may slide along.


class Collision(NamedTuple):
    fraction: float
    """How much of the sweep was done at first contact."""
    normal: Point


def solids(terrain: Terrain, a: Point, b: Point, margin: float, level: float = 0) -> list[Feature]:
    """The pieces near two points that stop a base at a level."""
    return [
        feature
        for feature in terrain.near(a, b, margin)
        if feature.traits.movement is Passability.BLOCKS
        and (not level or (feature.height > level and feature.kind is not Kind.WATER))
    ]


class Obstacles:
    """Pieces and bases that stay put. Pieces are added as edges, since a Pymunk Poly is convex."""

    def __init__(self, features: Iterable[Feature], bases: Iterable[Base] = ()) -> None:
        # A new space for each job keeps its result independent of what was done before.
        self._space = pymunk.Space()
        fixed = self._space.static_body
        edges = (edge for feature in features for edge in feature.segments)
        self._space.add(*(pymunk.Segment(fixed, edge.start, edge.end, 0) for edge in edges))
        self._space.add(*(pymunk.Circle(fixed, base.radius, base.centre) for base in bases))

    def sweep(self, start: Point, end: Point, radius: float) -> Collision | None:
        """The first thing that a base strikes on a straight leg. It stops just short of it."""
        if start == end:
            return None
        # Pymunk blocks a base that starts in contact, even one moving away, so sweep a thinner one.
        hit = self._space.segment_query_first(start, end, radius - SLACK, pymunk.ShapeFilter())
        if hit is None:
            return None
        dx, dy = offset(start, end)
        closing = abs(dx * hit.normal.x + dy * hit.normal.y)
        fraction = max(hit.alpha - SLACK / closing, 0.0) if closing else hit.alpha
        return Collision(fraction, (hit.normal.x, hit.normal.y))

    def slide(self, start: Point, end: Point, radius: float) -> Point:
        """Where a base dragged towards `end` gets to, sliding along whatever it meets."""
        for _ in range(_MAX_SLIDES):
            hit = self.sweep(start, end, radius)
            if hit is None:
                return end
            start = lerp(start, end, hit.fraction)
            (dx, dy), (nx, ny) = offset(start, end), hit.normal
            end = shifted(end, hit.normal, -(dx * nx + dy * ny))
        return start

    def settle(self, bases: Sequence[Base], size: Point) -> list[Point]:
        """Push overlapping bases apart, and off the obstacles and the table's edge."""
        space, (width, height) = self._space, size
        corners = [(-1, -1), (width + 1, -1), (width + 1, height + 1), (-1, height + 1)]
        rim = [pymunk.Segment(space.static_body, corners[i - 1], corners[i], 1) for i in range(4)]
        space.collision_slop, space.collision_bias = 0.0, 0.2
        middle = centroid([base.centre for base in bases])
        bodies = [pymunk.Body(1, float("inf")) for _ in bases]
        for index, (body, base) in enumerate(zip(bodies, bases, strict=True)):
            # Bases on exactly one line or point would be pushed along it for ever.
            jiggle = SLACK * (1 + dist(base.centre, middle))
            body.position = shifted(base.centre, (index % 2 - 0.5, index % 3 - 1), jiggle)
        discs = [
            pymunk.Circle(b, base.radius + _SKIN) for b, base in zip(bodies, bases, strict=True)
        ]
        space.add(*rim, *bodies, *discs)
        for _ in range(_SETTLING_STEPS):
            space.step(1)
        space.remove(*rim, *bodies, *discs)
        return [(round(body.position.x, 4), round(body.position.y, 4)) for body in bodies]
