"""What a model's facing means on the table: its arcs, and its front, flanks and rear (A6, A7)."""

from collections.abc import Iterator

from game.engine.display import Ring
from game.engine.profiles import ALL_ROUND, GroundProfile
from game.engine.state import State
from game.engine.units import Model, Unit
from game.geometry.footprints import direction
from game.geometry.plane import Point, shifted
from game.rules.ground_display import fields_of_weapons
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, fans_shape, ring_area
from game.ui.toolkit import theme
from game.ui.toolkit.theme import Colour

_STUB = 3.0  # Inches of an arc that are tinted, to show which way it points.
_CLEARANCE, _DIVIDER = 9, 22  # Layout units from a base to its quarters, and between two of those.
_LOOKS = {"Front": (theme.GOOD, 0), "Flank": (theme.GOLD, 7), "Rear": (theme.BAD, 2)}
"""The colour of each quarter, and the length of its dashes."""


def draw_arcs(scene: Scene, unit: Unit, in_full: bool = False) -> None:
    """A stub of each weapon's arc. `in_full` outlines all that one with a blind spot covers."""
    colour = theme.mix(theme.side_colour(unit.side), theme.WHITE, 0.45)
    for weapon, fans in fields_of_weapons(scene.state, unit).items():
        if weapon.arc < ALL_ROUND:
            stubs = tuple(each._replace(reach=min(each.reach, _STUB), least=0) for each in fans)
            scene.paint([Area(fans_shape(stubs), colour, 0.2, width=0)])
        if in_full and fans[0].has_blind_spot:
            scene.paint([ring_area(Ring.over(weapon.name, fans), colour)._replace(opacity=0)])


def draw_quarters(scene: Scene, unit: Unit) -> None:
    """Round each model that has a weaker side. Only the first has them named."""
    pairs = zip(unit.models, unit.profiles, strict=True)
    sided = [(m, p) for m, p in pairs if isinstance(p, GroundProfile) and (p.flank or p.rear)]
    if not sided or (unit.id, unit.models) in scene.quartered:
        return
    scene.quartered.add((unit.id, unit.models))
    for index, (model, profile) in enumerate(sided):
        clearance = _CLEARANCE if len(sided) < 4 else 3
        radius = profile.footprint.length / 2 + clearance / scene.camera.zoom
        named = set[str]()
        for name, penalty, start, end in _quarters(scene.state, profile):
            colour, dash = _LOOKS[name]
            steps = (start + (end - start) * step / 16 for step in range(17))
            arc = scene.on_screen(_round(model, turn, radius) for turn in steps)
            scene.gui.line(arc, theme.NIGHT, 4)
            if dash:
                scene.gui.dashes(arc, colour, 2, dash)
            else:
                scene.gui.line(arc, colour, 2)
            if not index:
                outer = radius + _DIVIDER / scene.camera.zoom
                scene.stroke([_round(model, start, radius), _round(model, start, outer)], colour, 1)
            if penalty and not index and name not in named:
                named.add(name)
                _name(scene, model, (start + end) / 2, radius, f"{name} −{penalty}", colour)


def _quarters(state: State, profile: GroundProfile) -> Iterator[tuple[str, int, float, float]]:
    """Each one's name and penalty, and the degrees from its facing at which it begins and ends."""
    front = state.rules.front_arc / 2
    rear = 180 - state.rules.rear_arc / 2 if profile.rear else 180
    if not profile.flank or front > rear:
        front = rear
    yield "Front", 0, -front, front
    if front < rear:
        yield "Flank", profile.flank, front, rear if profile.rear else 360 - front
    if profile.rear:
        yield "Rear", profile.rear, rear, 360 - rear
    if profile.rear and front < rear:
        yield "Flank", profile.flank, 360 - rear, 360 - front


def _round(model: Model, turn: float, radius: float) -> Point:
    return shifted(model.at, direction(model.facing + turn), radius)


def _name(scene: Scene, model: Model, turn: float, radius: float, words: str, ink: Colour) -> None:
    places = [_round(model, turn + aside, radius) for aside in (0, -25, 25)]
    scene.name_beside(words, places, direction(model.facing + turn), ink)
