"""Drawing units and what they leave: models, zones, links, casualties, wrecks and smoke."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import dist
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.engine.display import Link
from game.engine.events import Event
from game.engine.markers import Wreck
from game.engine.profiles import ModelType
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.footprints import Footprint
from game.geometry.plane import Point, heading, shifted
from game.rules.display import unknown_units
from game.ui.art import miniatures
from game.ui.art.looks import Look, is_ship
from game.ui.board.casualties import Fallen, look_of_fallen
from game.ui.board.cue import Cue
from game.ui.board.last_seen import draw_markers
from game.ui.board.markings import Markings
from game.ui.board.poses import Aim, latest_aims, taking_aim
from game.ui.board.scene import Scene
from game.ui.board.shapes import Shape, Zones
from game.ui.toolkit import theme
from game.ui.toolkit.theme import mix, side_colour

Moving = Mapping[str, Unit]
"""The units that are in mid-move, as they are to be shown, by their ids."""


class Aftermath(NamedTuple):
    """What the events so far have left on the table."""

    fallen: Fallen
    aims: Mapping[str, Aim]


_KNOWN = WeakKeyDictionary[Markings, tuple[tuple[Event, ...], Aftermath]]()


def aftermath(scene: Scene, events: Sequence[Event], cue: Cue | None = None) -> Aftermath:
    """Of past `events`, which is worked out only when they change, and of the one on show."""
    markings, events = scene.markings, tuple(events)
    if markings not in _KNOWN or _KNOWN[markings][0] != events:
        found = Aftermath(Fallen.of(scene.state, markings, events), latest_aims(events))
        _KNOWN[markings] = events, found
    fallen, aims = _KNOWN[markings][1]
    return Aftermath(fallen, {**aims, **taking_aim(events, cue.event, cue.age)} if cue else aims)


def draw_fallen(scene: Scene, events: Iterable[Event]) -> None:
    """It also turns the living to what they last shot at."""
    fallen, scene.aims = aftermath(scene, [*events])
    scene.paint([fallen])


def fallen_look(scene: Scene, unit: Unit, at: Point) -> Look | None:
    return look_of_fallen(scene.state, scene.markings, unit, at)


def draw_remains(scene: Scene, unit: Unit, at: Point, opacity: float = 1) -> None:
    if look := fallen_look(scene, unit, at):
        scene.paint([Fallen(((look, at),), opacity)])


def draw_units(scene: Scene) -> None:
    scene.paint(
        [*(scene.smoke(each.circle) for each in scene.state.clouds), *unit_shapes(scene, {})]
    )
    draw_models(scene, {})


def unit_shapes(scene: Scene, moving: Moving) -> list[Shape]:
    """What lies under the units that stand still: their zones, and their trays."""
    marks, still = scene.markings, _stationary(scene, moving)
    by_side = (
        Zones(side, tuple(ring for u in still if u.side is side for ring in marks.zones[u.id]))
        for side in Side
    )
    hidden = (marks.outlines.get(unit.id) for unit in still)
    trays = (marks.tray(unit) for unit in still if not is_ship(unit.profile))
    return [*(each for each in by_side if each.zones), *filter(None, hidden), *trays]


def _stationary(scene: Scene, moving: Moving) -> list[Unit]:
    changing = {*moving, *scene.opacities}
    return [unit for unit in scene.state.on_table() if unit.id not in changing]


def draw_models(scene: Scene, moving: Moving) -> None:
    marks, units = scene.markings, [moving.get(each.id, each) for each in scene.state.on_table()]
    for wreck in scene.state.wrecks:
        look = _wreck_look(scene, wreck)
        picture = partial(miniatures.wreck, look, facing=round(wreck.facing))
        scene.stamper.sprite(look, picture, [wreck.at])
    draw_markers(scene)
    for unit in _stationary(scene, moving):
        for link in marks.links[unit.id]:
            _draw_link(scene, link, unit)
    scene.squads([each for each in units if each.id not in scene.opacities])
    for unit in (each for each in units if each.id in scene.opacities):
        scene.squad(unit, scene.opacities[unit.id])
    for unit in unknown_units(scene.state) if scene.opacities else ():
        if unit.id in scene.opacities:  # It fades out as it was last seen.
            scene.squad(unit, scene.opacities[unit.id])


def _wreck_look(scene: Scene, wreck: Wreck) -> Look:
    """That of the vehicle that it was."""
    footprint = Footprint(wreck.width, wreck.length)
    looks = (
        look
        for unit in scene.state.units
        if (unit.name, unit.side) == (wreck.name, wreck.side)
        for (member, _), look in zip(unit.makeup, scene.markings.looks(unit), strict=True)
        if member.profile.model_type is ModelType.VEHICLE and member.profile.footprint == footprint
    )
    return next(looks, Look(scene.markings.liveries[wreck.side], "tank", footprint, "tank"))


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
