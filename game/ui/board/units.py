"""Drawing units and what they leave: models, zones, links, casualties, wrecks and smoke."""

from collections.abc import Iterable, Mapping
from functools import partial
from math import dist

from game.engine.display import Link
from game.engine.events import Casualties, Event
from game.engine.markers import Wreck
from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.footprints import Footprint
from game.geometry.plane import Point, heading, shifted
from game.rules.display import unknown_units
from game.ui.art import miniatures
from game.ui.art.looks import Look
from game.ui.board.last_seen import draw_markers
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape, Zones
from game.ui.toolkit import theme
from game.ui.toolkit.theme import mix, side_colour

Moving = Mapping[str, Unit]
"""The units that are in mid-move, as they are to be shown, by their ids."""


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """Casualties lie where they were hit (G12)."""
    for event in events:
        for at in event.fallen if isinstance(event, Casualties) and event.unit else ():
            draw_remains(scene, scene.state.unit(event.unit), at)


def fallen_look(scene: Scene, unit: Unit, at: Point) -> Look | None:
    """None for a vehicle, which leaves a wreck. Any other is taken for the commonest kind."""
    kinds = [each for each in unit.makeup if each[0].profile.model_type is not ModelType.VEHICLE]
    if not kinds or any(wreck.at == at for wreck in scene.state.wrecks):
        return None
    return scene.look(unit, max(kinds, key=lambda each: each[1])[0].profile)


def draw_remains(scene: Scene, unit: Unit, at: Point, opacity: float = 1) -> None:
    if look := fallen_look(scene, unit, at):
        angle = round(at[0] * 37 + at[1] * 61) % 6 * 30  # It looks random, and never changes.
        remains = partial(miniatures.remains, unit.side, look.is_ship, degrees=angle)
        scene.sprite(look, remains, [at], 0.8 * opacity)


def draw_units(scene: Scene) -> None:
    scene.paint(
        [*zone_shapes(scene, {}), *(scene.smoke(each.circle) for each in scene.state.clouds)]
    )
    draw_models(scene, {})


def zone_shapes(scene: Scene, moving: Moving) -> list[Shape]:
    rings, still = scene.markings.zones, _stationary(scene, moving)
    by_side = (
        Zones(side, tuple(ring for unit in still if unit.side is side for ring in rings[unit.id]))
        for side in Side
    )
    hidden = (scene.markings.outlines.get(unit.id) for unit in still)
    return [*(each for each in by_side if each.zones), *filter(None, hidden)]


def _stationary(scene: Scene, moving: Moving) -> list[Unit]:
    changing = {*moving, *scene.opacities}
    return [unit for unit in scene.state.on_table() if unit.id not in changing]


def draw_models(scene: Scene, moving: Moving) -> None:
    marks, units = scene.markings, [moving.get(each.id, each) for each in scene.state.on_table()]
    for wreck in scene.state.wrecks:
        look = _wreck_look(scene, wreck)
        scene.sprite(look, partial(miniatures.wreck, look, facing=round(wreck.facing)), [wreck.at])
    draw_markers(scene)
    for unit in _stationary(scene, moving):
        for link in marks.links[unit.id]:
            _draw_link(scene, link, unit)
    for unit in (each for each in units if each.id not in scene.opacities):
        colour = mix(side_colour(unit.side), theme.NIGHT, 0.25)
        # Where squads mingle, these lines tell whose each model is.
        on_screen = scene.on_screen(model.at for model in unit.models)
        for one, other in marks.squad_lines[unit.id]:
            scene.gui.line((on_screen[one], on_screen[other]), colour, 2)
    for unit in units:
        scene.squad(unit, scene.opacities.get(unit.id, 1))
    for unit in unknown_units(scene.state) if scene.opacities else ():
        if unit.id in scene.opacities:  # It fades out as it was last seen.
            scene.squad(unit, scene.opacities[unit.id])


def _wreck_look(scene: Scene, wreck: Wreck) -> Look:
    """That of the vehicle that it was."""
    footprint = Footprint(wreck.width, wreck.length)
    looks = (
        scene.look(unit, member.profile)
        for unit in scene.state.units
        if (unit.name, unit.side) == (wreck.name, wreck.side)
        for member, _ in unit.makeup
        if member.profile.model_type is ModelType.VEHICLE and member.profile.footprint == footprint
    )
    return next(looks, Look(wreck.side, "tank", footprint, figure="tank"))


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
