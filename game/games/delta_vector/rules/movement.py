"""Where a velocity takes a ship, and what stops it on the way (DV21, DV25)."""

from collections.abc import Callable
from enum import StrEnum, auto
from math import dist, hypot, tau

from game.engine.frames import Step
from game.engine.records import record
from game.games.delta_vector.rules.damage import damage, leave
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.movement.collision import Obstacles, solids
from game.geometry.plane import (
    EPSILON,
    SLACK,
    Base,
    Path,
    Point,
    lerp,
    overlaps_any,
    polar,
    shifted,
)
from game.geometry.table import Table
from game.geometry.terrain import Feature
from game.geometry.zones import leg_in_circle
from game.rules.move_under_way import DISPLACEMENT
from game.rules.moving import manoeuvre, move_along

_SWERVES = 12  # The directions of full thrust tried for a way out.


class Ending(StrEnum):
    CLEAR = auto()
    SHORT = auto()
    """It would have ended on another ship."""
    STRIKE = auto()
    OFF_TABLE = auto()


@record
class Track:
    """A move as it will be flown."""

    start: Point
    end: Point
    velocity: Point
    ending: Ending = Ending.CLEAR

    @property
    def path(self) -> Path:
        return (self.start, self.end) if self.start != self.end else (self.start,)

    @property
    def length(self) -> float:
        return dist(self.start, self.end)

    def at(self, fraction: float) -> Point:
        return lerp(self.start, self.end, fraction)

    def strike_damage(self, state: Battle) -> int:
        return int((hypot(*self.velocity) + EPSILON) // state.rules.strike_step)


def asteroids_on(table: Table, start: Point, end: Point, radius: float) -> list[Feature]:
    """The solid pieces that a base would run into. One that it only rests against is left out."""
    near = solids(table.terrain, start, end, radius)
    return [rock for rock in near if rock.touched(start, end, radius - SLACK)]


def _on_table_until(table: Table, start: Point, end: Point, radius: float) -> float | None:
    """The fraction of a leg at which the base passes the table's edge, if it does."""
    passes = []
    for here, there, size in zip(start, end, table.size, strict=True):
        limit = min(max(there, radius), size - radius)
        if abs(limit - there) > SLACK / 2 and here != there:
            passes.append(max((limit - here) / (there - here), 0.0))
    return min(passes, default=None)


def is_clear(table: Table, start: Point, end: Point, radius: float) -> bool:
    stays = _on_table_until(table, start, end, radius) is None
    return stays and not asteroids_on(table, start, end, radius)


def first_hazard(table: Table, start: Point, end: Point, radius: float) -> tuple[float, Ending]:
    """How much of a leg is flown before the base strikes an asteroid or passes the edge."""
    leaves = _on_table_until(table, start, end, radius)
    rocks = asteroids_on(table, start, end, radius)
    strike = Obstacles(rocks).sweep(start, end, radius) if rocks else None
    if strike and (leaves is None or strike.fraction <= leaves):
        return strike.fraction, Ending.STRIKE
    return (1.0, Ending.CLEAR) if leaves is None else (leaves, Ending.OFF_TABLE)


def track(state: Battle, ship: Ship, velocity: Point) -> Track:
    aim = shifted(ship.at, velocity)
    reached, ending = first_hazard(state.table, ship.at, aim, ship.radius)
    flown = Track(ship.at, lerp(ship.at, aim, reached), velocity, ending)
    return short_of_ships(state, ship, flown)


def short_of_ships(state: Battle, ship: Ship, flown: Track, with_unknown: bool = False) -> Track:
    if flown.ending is Ending.OFF_TABLE:
        return flown
    ships = (each for each in state.on_table() if with_unknown or state.knows(ship.side, each.id))
    others = (each.bases[0] for each in ships if each.id != ship.id)
    near = [b for b in others if dist(b.centre, flown.end) < flown.length + b.radius + ship.radius]
    if not overlaps_any(Base(flown.end, ship.radius), near):
        return flown
    crossings = (leg_in_circle(flown.start, flown.end, at, size + ship.radius) for at, size in near)
    reached = 1.0
    for enters, leaves in sorted(filter(None, crossings), reverse=True):
        if enters < reached <= leaves:
            reached = enters
    return Track(flown.start, flown.at(reached), flown.velocity, Ending.SHORT)


def can_stop_safely(table: Table, ship: Ship, thrust: float, at: Point, velocity: Point) -> bool:
    """Whether a ship could go on to stop safely: by braking, or by one swerve and then braking."""
    radius = ship.radius

    def can_brake(start: Point, going: Point) -> bool:
        speed = hypot(*going)
        if speed <= thrust:
            return True
        moves = speed // thrust if thrust else 1
        run = moves * speed - thrust * moves * (moves + 1) / 2
        return is_clear(table, start, shifted(start, going, run / speed), radius)

    swerves = (polar(velocity, thrust, tau * turn / _SWERVES) for turn in range(_SWERVES))
    return can_brake(at, velocity) or any(
        is_clear(table, at, shifted(at, going), radius) and can_brake(shifted(at, going), going)
        for going in swerves
    )


def finish(
    step: Step[Battle], ship: Ship, flown: Track, verb: str, fly: Callable[[str], object]
) -> None:
    """Fly the rest of a track, whose end may be filled by a ship that was not there or not known.

    `fly` takes the ship to that end, and is given the log's words.
    """
    state = step.state
    final = short_of_ships(state, ship, flown, with_unknown=True)
    text = f'{verb} {final.length:.1f}"' if final.length else "went nowhere"
    if final is flown or not flown.length:
        fly(text)
    else:
        # Even its starting place may have been taken, by a ship that evaded.
        there = Base(final.end, ship.radius)
        there = (
            manoeuvre(state, ship, 0, with_unknown=True).nearest_free(there, within=DISPLACEMENT)
            or there
        )
        move_along(
            step,
            ship,
            ((ship.at, there.centre),),
            "" if state.can_be_unknown(ship) else text,
            "DV21",
        )
    ship = step.state.unit(ship.id)
    match final.ending:
        case Ending.SHORT:
            step.aside(ship, "stopped just short of another ship, with no loss of speed", "DV25")
        case Ending.STRIKE:
            step.put(ship, velocity=(0.0, 0.0))
            step.note(ship, f'struck an asteroid at {hypot(*final.velocity):.1f}" a turn', "DV25")
            damage(step, step.state.unit(ship.id), final.strike_damage(state), "DV25")
        case Ending.OFF_TABLE:
            leave(step, ship)
