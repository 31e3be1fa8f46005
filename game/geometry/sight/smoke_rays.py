"""What smoke does to the boundary of a base's sight, for a batch of queries (A10).

A cloud stops the rays that cross its edge. It also adds rays that are tangent to it: those that are
tangent to the base too, and those that cross the base and graze a corner or another cloud. Where a
cloud's edge comes out from under the base there is one more corner. As in rays.py, points are
relative to the watcher's centre.
"""

from typing import NamedTuple

import numpy as np

from game.geometry.arrays import TINY, Flags, Floats, Indexes, Points, matching_pairs, nonzero, unit
from game.geometry.sight.rays import GRAZE, Boundary, Rays, Shadows

_SIDES = np.array([[1.0], [-1.0]])


class Circles(NamedTuple):
    """The clouds that matter to each query, sorted by query."""

    query: Indexes
    centre: Points
    radius: Floats
    is_over: Flags
    """Whether it lies over any of the watcher's base."""
    is_across: Flags
    """Whether its edge lies across that base."""


class _Pivots(NamedTuple):
    """Circles that a ray may be tangent to. A corner has no radius."""

    query: Indexes
    centre: Points
    radius: Floats


def tangent_rays(clouds: Circles, boundary: Boundary, radii: Floats) -> Rays:
    """Every ray that smoke may add. One that bounds nothing does no harm, once it is clipped."""
    is_last = np.ones(len(boundary.query), dtype=np.bool_)
    is_last[:-1] = boundary.end[:-1] != boundary.start[1:]
    is_last[:-1] |= boundary.query[:-1] != boundary.query[1:]
    pivots, watchers = _pivots(clouds, radii), np.arange(len(radii))
    # A ray passes between two circles. A negative radius puts the base on the cloud's side of it.
    query = np.concatenate([watchers, pivots.query, boundary.query, boundary.query[is_last]])
    centre = np.concatenate([0 * radii, pivots.centre, boundary.start, boundary.end[is_last]])
    radius = np.concatenate([-radii, pivots.radius, np.zeros(len(boundary.query) + is_last.sum())])

    one, other = matching_pairs(query, pivots.query)
    query, first, second = query[one], centre[one], pivots.centre[other]
    offset, run = pivots.radius[other] + GRAZE, second - first
    distance = abs(run) + TINY
    sine = (radius[one] + GRAZE + offset) / distance
    cosine, run = np.sqrt(abs(1 - sine * sine)), run / distance
    ahead = second * run.conj()
    aside = ahead.imag * cosine + _SIDES * (ahead.real * sine - offset)
    side, pair = ((abs(aside) <= radii[query] + 2 * GRAZE) & (abs(sine) < 1)).nonzero()

    direction = run[pair] * (cosine[pair] - 1j * _SIDES[side, 0] * sine[pair])
    aside = aside[side, pair]
    along = (np.array([first[pair], second[pair]]) * direction.conj()).real
    further = np.where(abs(along[0]) > abs(along[1]), *along)
    corner = (further + 1j * aside) * direction
    return Rays(query[pair], corner, np.where(further < 0, -direction, direction))


def clear_lengths(rays: Rays, clouds: Circles, radii: Floats) -> Floats:
    """How far past its corner each ray goes before it meets a cloud; negative if it is stopped."""
    ray, cloud = matching_pairs(rays.query, clouds.query)
    turn = rays.direction.conj()
    corner = rays.corner * turn
    rim = np.sqrt(np.maximum(radii[rays.query] ** 2 - corner.imag**2, 0))
    centre = clouds.centre[cloud] * turn[ray] - 1j * corner.imag[ray]
    reach = np.full(len(turn), np.inf)
    np.minimum.at(reach, ray, _first_crossing(centre, clouds.radius[cloud], rim[ray]))
    return np.asarray(reach - corner.real)


def cloud_shadows(probes: Points, asked: Indexes, clouds: Circles, radii: Floats) -> Shadows:
    """The parts of the watcher's base that clouds hide from each probe."""
    probe, cloud = matching_pairs(asked, clouds.query)
    at, base, radius = probes[probe], radii[asked[probe]], clouds.radius[cloud]
    distance = np.maximum(abs(at), base + GRAZE)
    spread = base / np.sqrt(distance * distance - base * base)
    # From here on the probe is at the origin, and the watcher is on the real axis.
    centre = clouds.centre[cloud] * unit(-at).conj()
    marks = [rim_crossings(centre, radius, base) + distance] if clouds.is_across.any() else []
    centre += distance
    tangent = np.sqrt(abs(abs(centre) ** 2 - radius * radius))
    marks.append(centre * (tangent + 1j * _SIDES * radius))

    # A line of sight can only change from clear to blocked at one of those marks.
    mark = np.concatenate(marks)
    cuts = np.ones((len(mark) + 2, len(probe)))
    cuts[0], cuts[1:-1] = -1, _clamped(mark.imag / nonzero(mark.real * spread))
    cuts.sort(0)
    part, pair = (cuts[:-1] < cuts[1:]).nonzero()
    low, high = cuts[part, pair], cuts[part + 1, pair]
    turn = unit(1 - 0.5j * spread[pair] * (low + high))
    watcher = distance[pair] * turn
    rim = watcher.real - np.sqrt(abs(base[pair] ** 2 - watcher.imag**2))
    is_hidden = _first_crossing(centre[pair] * turn, radius[pair], 0) < rim
    return Shadows(probe[pair[is_hidden]], low[is_hidden], high[is_hidden])


def _first_crossing(centre: Points, radius: Floats, after: Floats | float) -> Floats:
    """Where the real axis first crosses each circle beyond a point, or infinity."""
    spare = radius * radius - centre.imag**2
    half = np.sqrt(abs(spare))
    enters, leaves = centre.real - half, centre.real + half
    return np.where(
        (spare > 0) & (leaves > after), np.where(enters > after, enters, leaves), np.inf
    )


def rim_crossings(centre: Points, radius: Floats, base: Floats) -> Points:
    """The two points of a base's rim that lie on each circle, or else the one nearest to it."""
    distance = abs(centre) + TINY
    cosine = _clamped((distance**2 - radius**2 + base**2) / (2 * distance * base))
    turn = cosine + 1j * _SIDES * np.sqrt(1 - cosine * cosine)
    return np.asarray(centre * (base / distance) * turn)


def _clamped(values: Floats) -> Floats:
    return np.minimum(np.maximum(values, -1), 1)


def _pivots(clouds: Circles, radii: Floats) -> _Pivots:
    """The clouds, and the corners at which their edges come out from under the watchers."""
    query, centre, radius, _, is_across = clouds
    if not is_across.any():
        return _Pivots(query, centre, radius)
    under = query[is_across]
    corners = rim_crossings(centre[is_across], radius[is_across], radii[under])
    query, centre = np.concatenate([query, under, under]), np.concatenate([centre, *corners])
    order = query.argsort(kind="stable")
    return _Pivots(query[order], centre[order], np.append(radius, np.zeros(corners.size))[order])
