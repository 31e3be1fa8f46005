"""Drawing units: their models, zones, links and casualties."""

from collections.abc import Iterable
from functools import partial
from math import dist

from game.engine.display import Link
from game.engine.events import Casualties, Event
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.plane import Point, heading, shifted
from game.ui.art import sprites
from game.ui.board.scene import Positions, Scene
from game.ui.board.shapes import Shape, Zones
from game.ui.toolkit import theme
from game.ui.toolkit.theme import mix, side_colour


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """Casualties lie where they were hit (G12)."""
    for event in events:
        for at in event.fallen if isinstance(event, Casualties) else ():
            draw_remains(scene, scene.state.unit(event.unit), at)


def draw_remains(scene: Scene, unit: Unit, at: Point, opacity: float = 1) -> None:
    angle = round(at[0] * 37 + at[1] * 61) % 6 * 30  # It looks random, and never changes.
    remains = partial(sprites.remains, unit.side, unit.profile.icon, degrees=angle)
    scene.sprite(unit, remains, [at], 0.8 * opacity)


def draw_units(scene: Scene) -> None:
    scene.paint(zone_shapes(scene, {}))
    draw_models(scene, {})


def zone_shapes(scene: Scene, moving: Positions) -> list[Shape]:
    rings, still = scene.markings.zones, _stationary(scene, moving)
    by_side = (
        Zones(side, tuple(ring for unit in still if unit.side is side for ring in rings[unit.id]))
        for side in Side
    )
    return [each for each in by_side if each.zones]


def _stationary(scene: Scene, moving: Positions) -> list[Unit]:
    return [u for u in scene.state.on_table() if (u.id, u.models[0].number) not in moving]


def draw_models(scene: Scene, moving: Positions) -> None:
    marks, units = scene.markings, scene.state.on_table()
    places = {u.id: [moving.get((u.id, m.number), m.at) for m in u.models] for u in units}
    for unit in _stationary(scene, moving):
        for link in marks.links[unit.id]:
            _draw_link(scene, link, unit)
    for unit in units:
        colour = mix(side_colour(unit.side), theme.NIGHT, 0.25)
        # Where squads mingle, these lines tell whose each model is.
        on_screen = scene.on_screen(places[unit.id])
        for one, other in marks.squad_lines[unit.id]:
            scene.gui.line((on_screen[one], on_screen[other]), colour, 2)
    for unit in units:
        scene.squad(unit, places[unit.id])


def _draw_link(scene: Scene, link: Link, unit: Unit) -> None:
    """A velocity is dashed and has an open head, so that it is not taken for a shot."""
    (start, end), gui = scene.on_screen((link.start, link.end)), scene.gui
    colour, (x, y) = side_colour(unit.side), heading(start, end)
    if not link.arrow:
        gui.dashes((start, end), mix(colour, theme.WHITE, 0.3), 2, dash=3)
    elif dist(start, end) > (clear := scene.size_of(unit) * 0.65):
        gui.dashes((end, shifted(start, (x, y), clear)), colour, 1, dash=7)
        neck = shifted(end, (x, y), -7)
        gui.line((shifted(neck, (-y, x), 4.5), end, shifted(neck, (y, -x), 4.5)), colour, 2)
