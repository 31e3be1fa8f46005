"""Animations of what a move leaves: dust, a ship's wake, and an objective that changes hands."""

from game.engine.events import Casualties, Moved
from game.engine.mission import Objective
from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.geometry.plane import length, point_at
from game.rules.objectives import holder
from game.ui.board import particles
from game.ui.board.cue import Cue
from game.ui.board.particles import phase
from game.ui.board.scene import Scene
from game.ui.toolkit.theme import WHITE, mix, side_colour

_MOST_PUFFS, _STRIDE, _SETTLES = 28, 0.8, 0.7


def draw_wake(scene: Scene, cue: Cue, event: Moved, travelled: float) -> None:
    """`travelled` is the share of its stretch that the unit has covered."""
    unit, zoom = cue.after.unit(event.unit), scene.camera.zoom
    inches = max(map(length, event.paths), default=0) * (event.end - event.start)
    paths = event.paths[:4]
    steps = min(int(inches / _STRIDE), _MOST_PUFFS // max(len(paths), 1))
    passed: list[float] = cue.layout.setdefault("passed", [])
    passed += [cue.age] * (min(int(travelled * steps), steps) - len(passed))
    is_heavy = unit.has_type(ModelType.VEHICLE)
    for step, when in enumerate(passed):
        if not 0 < (age := phase(cue.age, when, _SETTLES)) < 1:
            continue
        fraction = event.start + (event.end - event.start) * step / steps
        for at in scene.on_screen(point_at(path, fraction) for path in paths):
            if particles.is_in_space(scene):
                particles.glow(
                    scene.gui, at, zoom * (1.3 - age), side_colour(unit.side), 0.5 * (1 - age)
                )
            else:
                size = zoom * (3 * unit.radius if is_heavy else 1.3)
                particles.dust(scene.gui, at, size, age, step, 0.5 if is_heavy else 0.3)


def objectives_taken(cue: Cue) -> list[tuple[Objective, Side]]:
    """By a move or a casualty, as far as the viewer knows."""
    if "taken" not in cue.layout:
        may_change = isinstance(cue.event, Moved | Casualties) and cue.after.turn
        cue.layout["taken"] = [
            (each, side)
            for each in (cue.after.mission.objectives if may_change else ())
            if (side := holder(cue.after, each.at)) and side is not holder(cue.before, each.at)
        ]
    taken: list[tuple[Objective, Side]] = cue.layout["taken"]
    return taken


def draw_claim(scene: Scene, place: Objective, side: Side, seconds: float) -> None:
    """Its new holder's colour floods its ring."""
    at, colour = scene.camera.to_screen(place.at), side_colour(side)
    inches = scene.state.rules.objective_range
    particles.light(scene, at, inches * 1.8, colour, 1.2 * (1 - phase(seconds, 0, 0.9)))
    for start in (0, 0.16):
        age = phase(seconds, start, 0.75)
        particles.ripple(scene.gui, at, inches * scene.camera.zoom, age, mix(colour, WHITE, 0.3))
