"""The odds of shots fired one after another, and the courses to try for an evasion (DV14, DV17)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import asin, atan2, ceil, cos, dist, floor, hypot, sin, tau
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.display import Forecast, Spread
from game.engine.frames import Frame
from game.engine.odds import capped, poisson_binomial
from game.games.delta_vector.rules.firing import Fire
from game.games.delta_vector.rules.movement import Ending
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.state import Battle, Ship, Weapon
from game.games.delta_vector.rules.weapons import (
    Chances,
    damage_chances,
    mixture,
    point_defence,
    shield_check,
)
from game.geometry.board import Piece
from game.geometry.plane import Point, centroid, heading, offset, polar, shifted
from game.rules.wording import average

_SEGMENTS = 64  # To a quarter of a circle.
_INSET = 0.004  # Inches: more than a drawn circle's error.
_OUTLINE = 0.1  # How closely the points tried follow a region's outline.


class FireOdds(NamedTuple):
    """A ship that fires, and the chance of each amount of damage that it does."""

    unit: str
    harm: Chances


def attack_damage(state: Battle, fire: Fire, defender: Ship | None = None) -> Chances:
    """The hull that an attack takes past point defence, with `defender`'s added, and shields."""
    rules, volley = state.rules, fire.shots(state)
    counters = {each: state.unit(each).reactions - 1 for each in fire.defenders}
    counters |= {defender.id: defender.reactions} if defender else {}
    saves = dict(fire.saves)
    left: Chances = (*[0.0] * len(volley), 1.0)
    for ship, earlier in counters.items():
        checks = point_defence(rules, earlier, len(volley), saves.get(ship, ()))
        chances = [float(each.chance) for each in checks]
        downed = (poisson_binomial(chances[:missiles]) for missiles in range(len(left)))
        left = mixture((share, each[::-1]) for share, each in zip(left, downed, strict=True))
    through = 1.0
    if fire.shielded:
        through = float(1 - shield_check(rules, saves.get(fire.target, ())).chance)
    harm = mixture(
        (share, damage_chances(volley[:n], through)) for n, share in enumerate(left) if share
    )
    return capped(harm, state.unit(fire.target).wounds)


def fire_odds(state: Battle, frames: Iterable[Frame]) -> tuple[FireOdds, ...]:
    """The reaction shots among some frames. Nobody reacts to those (DV11)."""
    shots = (each for each in frames if isinstance(each, Fire))
    return tuple(FireOdds(each.unit, damage_chances(each.shots(state))) for each in shots)


def exchange_losses(
    active: Ship, target: Ship, in_order: Iterable[FireOdds]
) -> tuple[Chances, Chances]:
    """The hull that each loses. The active ship fires at the target, and all others at it."""
    losses = {(0, 0): 1.0}
    for unit, harm in in_order:
        before, losses = losses, defaultdict(float)
        for (ours, theirs), chance in before.items():
            if ours == active.wounds or (unit == target.id and theirs == target.wounds):
                losses[ours, theirs] += chance
                continue
            for hull, share in enumerate(harm):
                if unit == active.id:
                    losses[ours, min(theirs + hull, target.wounds)] += chance * share
                else:
                    losses[min(ours + hull, active.wounds), theirs] += chance * share
    spreads = [[0.0] * (max(each) + 1) for each in zip(*losses, strict=True)]
    for (ours, theirs), chance in losses.items():
        spreads[0][ours] += chance
        spreads[1][theirs] += chance
    return tuple(spreads[0]), tuple(spreads[1])


def exchange_forecast(
    attack: Fire, dealt: Chances, taken: Chances, lines: tuple[str, ...], at_most: Chances = ()
) -> Forecast:
    """An exchange as the side that is attacked sees it."""
    gain, loss = Spread(attack.unit, dealt), Spread(attack.target, taken, at_most=at_most)
    headline = f"takes {average(*loss.means)}"
    if len(dealt) == 1:
        return Forecast(headline, lines, (loss,), -loss.mean)
    headline = f"deals {average(gain.mean)}, {headline}"
    return Forecast(headline, lines, (gain, loss), gain.mean - loss.mean)


def distinct_courses(plot: ShipPlotting, enemy: Ship, weapons: Sequence[Weapon]) -> list[Point]:
    """End points in every region of the thrust circle in which the enemy's dice may differ.

    Range, relative velocity, closing speed and each piece's shadow have borders. One point is
    enough for a region, unless something else may change inside it; then it is tried all round.
    """
    circle, pieces = _disc(plot.drift, plot.thrust), _pieces_near(plot, enemy)
    borders = [*_borders(plot, enemy, weapons)]
    borders += [edge for piece in pieces for edge in _shadow_edges(plot, enemy, piece)]
    others = (each for each in plot.state.on_table() if each.id != plot.unit)
    borders += [_disc(each.at, each.radius + plot.ship.radius).boundary for each in others]
    # Borders are cut off beyond the circle, since one that ended on it might not quite meet it.
    surround = _disc(plot.drift, plot.thrust + _OUTLINE)
    lines = [circle.boundary, *(shapely.intersection(each, surround) for each in borders)]
    regions = shapely.get_parts(shapely.polygonize([shapely.union_all(lines)]))
    found = []
    for region in regions[shapely.within(shapely.point_on_surface(regions), circle)]:
        found += _points(plot, shapely.point_on_surface(region))
        if _may_vary_within(plot, enemy, pieces, found[-1]):
            found += _points(plot, region.buffer(-_INSET).simplify(_OUTLINE))[1:]
    # A border that only touches the circle cuts off no region, but can be steered for.
    marks = enemy.at, shifted(plot.start, enemy.velocity)
    ways = (heading(plot.drift, mark) for mark in marks)
    touching = (shifted(plot.drift, way, sign * plot.thrust) for way in ways for sign in (1, -1))
    return [plot.drift, *touching, *found]


def _borders(
    plot: ShipPlotting, enemy: Ship, weapons: Sequence[Weapon]
) -> Iterator[shapely.Geometry]:
    rules, radius = plot.state.rules, plot.ship.radius
    width, height = plot.state.board.size
    yield shapely.box(radius, radius, width - radius, height - radius).boundary
    yield from (_disc(enemy.at, weapon.range).boundary for weapon in weapons)
    if all(weapon.kind == "missile" for weapon in weapons):
        return
    in_step = shifted(plot.start, enemy.velocity)  # Where it ends if it matches velocities.
    for centre, step in ((enemy.at, rules.range_step), (in_step, rules.velocity_step)):
        apart = dist(centre, plot.drift)
        first, last = (ceil((apart - plot.thrust) / step), floor((apart + plot.thrust) / step))
        yield from (_disc(centre, band * step).boundary for band in range(max(first, 1), last + 1))
    if any(weapon.kind == "kinetic" for weapon in weapons):
        # On each bearing from the enemy, the range at which the two close at just that speed.
        (x, y), turns = offset(enemy.at, in_step), 16 * _SEGMENTS
        ways = ((cos(tau * turn / turns), sin(tau * turn / turns)) for turn in [*range(turns), 0])
        yield shapely.LineString(
            [
                shifted(enemy.at, (u, v), max(x * u + y * v - rules.closing_speed, 0))
                for u, v in ways
            ]
        )


def _pieces_near(plot: ShipPlotting, enemy: Ship) -> list[Piece]:
    """The terrain that could screen the ship, or stop it."""
    ends = shapely.MultiPoint([plot.start, enemy.at])
    swept = shapely.union(_disc(plot.drift, plot.thrust), ends).convex_hull
    margin = max(plot.ship.radius, enemy.radius) + plot.state.rules.cover_distance
    pieces = (each.piece for each in plot.state.table.terrain.features)
    return [each for each in pieces if swept.distance(_hull(each)) <= margin]


def _shadow_edges(plot: ShipPlotting, enemy: Ship, piece: Piece) -> Iterator[shapely.Geometry]:
    """Where the ship's centre is when it touches a piece, or gets cover from it, or is hidden."""
    yield _hull(piece).buffer(plot.ship.radius).boundary
    x, y = heading(enemy.at, centroid(piece.points))
    far = dist(enemy.at, plot.drift) + plot.thrust
    for side, body in product((1, -1), (0, plot.ship.radius)):
        # A line of sight from the rim of the enemy's base, past the corner that limits it.
        grazes = []
        for corner in piece.points:
            u, v = offset(enemy.at, corner)
            peek = asin(enemy.radius / max(hypot(u, v), enemy.radius))
            grazes.append((side * atan2(x * v - y * u, x * u + y * v) - peek, corner))
        turn, corner = max(grazes)
        angle = atan2(y, x) + side * turn
        start = shifted(corner, (sin(angle), -cos(angle)), side * body)
        yield shapely.LineString([start, polar(start, far, angle)])


def _may_vary_within(plot: ShipPlotting, enemy: Ship, pieces: Sequence[Piece], end: Point) -> bool:
    """The ship would be stopped short, or two pieces might hide it where neither does alone."""
    if plot.track(end).ending in (Ending.SHORT, Ending.STRIKE):
        return True
    line, width = shapely.LineString([enemy.at, end]), max(plot.ship.radius, enemy.radius)
    return sum(line.distance(_hull(each)) <= 2 * width for each in pieces) > 1


def _points(plot: ShipPlotting, shape: shapely.Geometry) -> list[Point]:
    return [plot.within_thrust((x, y)) for x, y in shapely.get_coordinates(shape).tolist()]


def _hull(piece: Piece) -> BaseGeometry:
    return shapely.MultiPoint(piece.points).convex_hull


def _disc(centre: Point, radius: float) -> shapely.Polygon:
    return shapely.Point(centre).buffer(radius, quad_segs=_SEGMENTS)
