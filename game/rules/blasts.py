"""Where a blast is laid, and the models that it touches (A8)."""

from collections.abc import Iterator

from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.footprints import Outline
from game.geometry.plane import EPSILON, Base, Point, gap
from game.rules.measuring import seen_outlines
from game.rules.shooting import LineOfFire, Shot


def blast_centre(line: LineOfFire, shot: Shot) -> Point:
    """On the first model to fall among those that the weapon could be aimed at."""
    places = {line.target.models[each].number: line.target.models[each].at for each in shot.marks}
    return next(places[each] for each in line.victims if each in places)


def under_blast(line: LineOfFire, circle: Base) -> Iterator[tuple[Unit, Model, Outline]]:
    """The target's models first. A blast in the air reaches only those that are jumping."""
    state, target = line.state, line.target
    others = [line.unit, *(u for u in state.on_table() if u.id not in (line.unit.id, target.id))]
    for unit in (target, *others) if line.aloft is None else (target,):
        for model, outline in zip(unit.models, seen_outlines(state, unit), strict=True):
            touched = [each for each in outline if gap(circle, each) <= EPSILON]
            if touched and (line.aloft is not None or _is_exposed(state, circle.centre, touched)):
                yield unit, model, outline


def _is_exposed(state: State, centre: Point, circles: list[Base]) -> bool:
    """As for base contact: on the same floor, and with no wall or window between (G2)."""
    floor, crosses_wall = state.table.ground.roof_level, state.table.geodesic.crosses_wall
    return any(floor(at) == floor(centre) and not crosses_wall(centre, at) for at, _ in circles)
