"""How each model of a unit stands: the way that it faces, its posture and its wounds.

A model faces as the rules last left it, along its move or towards the enemy's edge. Where no rule
reads its facing, it turns to what it shoots at, or to an enemy within arm's reach. Where one does,
only its turret turns.
"""

from collections.abc import Sequence
from math import ceil, dist
from typing import NamedTuple

from game.engine.display import Posture
from game.engine.events import Event, Fired, Moved, Reacted
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.footprints import bearing
from game.geometry.plane import Point
from game.ui.art.looks import VARIANTS, Look, Pose

_ARMS_REACH = 2.5  # Inches between the middles of two bases.
_STRIDES_AN_INCH = 0.9
_SWING, _SWING_STEPS = 0.2, 5  # Seconds, and the pictures that are made for them.
_STEP, _FINE_STEP = 10, 3
"""Degrees between the pictures of a soldier, and of a hull or a turret as it turns."""


class Aim(NamedTuple):
    """What a unit last shot at, or else the unit that it reacted to."""

    lines: tuple[tuple[Point, Point], ...] = ()
    target: str = ""
    swung: float = 1
    """How far round the unit has come from its aim `before`."""
    before: "Aim | None" = None


def latest_aims(events: Sequence[Event]) -> dict[str, Aim]:
    """By unit id, of those that have not moved since."""
    aims: dict[str, Aim] = {}
    for event in events:
        if isinstance(event, Moved):
            aims.pop(event.unit, None)
        elif isinstance(event, Fired | Reacted) and event.unit and event.target:
            aims[event.unit] = Aim(event.lines if isinstance(event, Fired) else (), event.target)
    return aims


def taking_aim(past: Sequence[Event], present: Event, age: float) -> dict[str, Aim]:
    """Of the unit, if any, that is turning to a target in an event that is `age` seconds old."""
    aims = latest_aims([present])
    if not aims or (step := int(_SWING_STEPS * age / _SWING) + 1) >= _SWING_STEPS:
        return aims
    before = latest_aims([each for each in past if each is not present])
    swung = step / _SWING_STEPS
    return {key: aim._replace(swung=swung, before=before.get(key)) for key, aim in aims.items()}


def swinging(start: Pose, end: Pose, share: float) -> Pose:
    return end._replace(
        facing=start.facing
        if start.facing == end.facing
        else _rounded(facing_between(start.facing, end.facing, share), _STEP),
        turret=_rounded(facing_between(start.turret, end.turret, share), _FINE_STEP),
    )


def facing_between(start: float, end: float, share: float) -> float:
    """Part of the way round, by the shorter way.

    >>> facing_between(350, 30, 0.5)
    10.0
    """
    return (start + ((end - start + 180) % 360 - 180) * share) % 360


def marks_aimed_at(state: State, unit: Unit, aim: Aim | None) -> list[Point | None]:
    """For each model, the point that it turns to, if any. `state` is as the viewer knows it."""
    enemies = state.on_table(unit.side.other)
    within = _ARMS_REACH + spread_of(unit)
    nearby = [m.at for each in enemies for m in each.models if dist(m.at, unit.centre) < within]
    aimed = [end for _, end in aim.lines] if aim else []
    if aim and not aimed:
        aimed = [model.at for each in enemies if each.id == aim.target for model in each.models]
    shots = dict(aim.lines if aim else ())

    def mark(at: Point) -> Point | None:
        close = [each for each in nearby if dist(each, at) < _ARMS_REACH]
        nearest = min(close or aimed, key=lambda each: dist(each, at), default=None)
        return shots.get(at, nearest)

    return [mark(model.at) for model in unit.models]


def pose_of(
    look: Look,
    model: Model,
    wounds: int,
    posture: Posture,
    mark: Point | None = None,
    is_moving: bool = False,
) -> Pose:
    """`wounds` is how many it began with. What its figure would not show is left out."""
    facing, turret = model.facing, 0.0
    if mark and (look.has_turret or look.is_ship):
        turret = bearing(model.at, mark) - facing
    elif mark and not look.has_front:
        facing = bearing(model.at, mark)
    is_exact = look.has_front or look.is_vehicle or look.is_ship
    pose = Pose(
        _rounded(facing, _STEP if not is_exact else _FINE_STEP if is_moving or look.is_ship else 1),
        _rounded(turret, _FINE_STEP),
        damage=ceil(3 * (wounds - model.wounds) / wounds),
    )
    if look.is_ship:
        return pose._replace(stride=int(is_moving))
    if look.is_vehicle:
        return pose
    if is_moving:
        stride = 1 + int((model.at[0] + 2 * model.at[1]) * _STRIDES_AN_INCH + model.number) % 2
        return pose._replace(variant=1, stride=stride)
    return pose._replace(posture=posture, variant=model.number % VARIANTS, is_aiming=bool(mark))


def spread_of(unit: Unit) -> float:
    """From its middle to the middle of its furthest model."""
    return max(dist(unit.centre, model.at) for model in unit.models)


def _rounded(degrees: float, step: int) -> int:
    return round(degrees / step) * step % 360
