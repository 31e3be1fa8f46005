"""What smoke does to the boundary of a base's sight, for a batch of queries (A10).

A cloud stops the rays that cross its edge. It also adds rays that are tangent to it: those that are
tangent to the base too, and those that cross the base and graze a corner or another cloud. Where a
cloud's edge comes out from under the base there is one more corner. As in rays.py, points are
relative to the watcher's centre.
"""

from typing import NamedTuple

import numpy as np

from game.geometry.arrays import TINY, Floats, Indexes, Points, matching_pairs, nonzero, unit
from game.geometry.sight.rays import GRAZE, Boundary, Rays, Shadows

_SIDES = np.array([[1.0], [-1.0]])


class Circles(NamedTuple):
    """The circles that matter to each query, sorted by query. A corner has no radius."""

    query: Indexes
    centre: Points
    radius: Floats


def tangent_rays(clouds: Circles, boundary: Boundary, radii: Floats) -> Rays:
    """Every ray that smoke may add. One that bounds nothing does no harm, once it is clipped."""
    is_last = np.ones(len(boundary.query), dtype=np.bool_)
    is_last[:-1] = boundary.end[:-1] != boundary.start[1:]
    is_last[:-1] |= boundary.query[:-1] != boundary.query[1:]
    pivots = _with_rim_corners(clouds, radii)
    watchers = np.unique(clouds.query)
    # A ray passes between two circles. A negative radius puts the base on the cloud's side of it.
    query = np.concatenate([watchers, pivots.query, boundary.query, boundary.query[is_last]])
    centre = np.concatenate([0j * watchers, pivots.centre, boundary.start, boundary.end[is_last]])
    radius = np.zeros(len(query))
    radius[: len(watchers) + len(pivots.query)] = np.append(-radii[watchers], pivots.radius)

    one, other = matching_pairs(query, pivots.query)
    query, first, second = query[one], centre[one], pivots.centre[other]
    offset, run = pivots.radius[other] + GRAZE, second - first
    distance = abs(run) + TINY
    sine = (radius[one] + GRAZE + offset) / distance
    direction = run / distance * (np.sqrt(abs(1 - sine * sine)) - 1j * _SIDES * sine)
    aside = (second * direction.conj()).imag - _SIDES * offset
    side, pair = ((abs(aside) <= radii[query] + 2 * GRAZE) & (abs(sine) < 1)).nonzero()

    direction, aside = direction[side, pair], aside[side, pair]
    along = (np.array([first[pair], second[pair]]) * direction.conj()).real
    further = np.where(along.sum(0) < 0, along.min(0), along.max(0))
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
    return reach - corner.real


def cloud_shadows(probes: Points, asked: Indexes, clouds: Circles, radii: Floats) -> Shadows:
    """The parts of the watcher's base that clouds hide from each probe."""
    probe, cloud = matching_pairs(asked, clouds.query)
    at, base, radius = probes[probe], radii[asked[probe]], clouds.radius[cloud]
    distance = np.maximum(abs(at), base + GRAZE)
    spread = base / np.sqrt(distance * distance - base * base)
    # From here on the probe is at the origin, and the watcher is on the real axis.
    centre = clouds.centre[cloud] * unit(-at).conj()
    crossings = rim_crossings(centre, radius, base) + distance
    centre += distance
    tangents = centre * (np.sqrt(abs(abs(centre) ** 2 - radius * radius)) + 1j * _SIDES * radius)

    # A line of sight can only change from clear to blocked at one of those four points.
    marks = np.concatenate([tangents, crossings])
    cuts = np.ones((6, len(probe)))
    cuts[0], cuts[1:5] = -1, np.sort((marks.imag / nonzero(marks.real) / spread).clip(-1, 1), 0)
    low, high = cuts[:-1], cuts[1:]
    turn = unit(1 - 0.5j * spread * (low + high))
    watcher = distance * turn
    rim = watcher.real - np.sqrt(abs(base * base - watcher.imag**2))
    part, pair = ((_first_crossing(centre * turn, radius, 0) < rim) & (low < high)).nonzero()
    return Shadows(probe[pair], low[part, pair], high[part, pair])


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
    cosine = ((distance**2 - radius**2 + base**2) / (2 * distance * base)).clip(-1, 1)
    return centre * (base / distance) * (cosine + 1j * _SIDES * np.sqrt(1 - cosine * cosine))


def _with_rim_corners(clouds: Circles, radii: Floats) -> Circles:
    base = radii[clouds.query]
    is_across = abs(abs(clouds.centre) - clouds.radius) < base
    if not is_across.any():
        return clouds
    corners = rim_crossings(clouds.centre, clouds.radius, base)[:, is_across].ravel()
    query = np.append(clouds.query, np.tile(clouds.query[is_across], 2))
    order = query.argsort(kind="stable")
    radius = np.append(clouds.radius, np.zeros(len(corners)))
    return Circles(query[order], np.append(clouds.centre, corners)[order], radius[order])
