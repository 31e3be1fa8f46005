"""Placing and drawing all the units' labels, and the scene's callouts."""

from collections.abc import Collection, Sequence
from weakref import WeakKeyDictionary

from pygame import FRect

from game.engine.display import Readiness
from game.engine.units import Unit
from game.geometry.plane import heading, shifted
from game.ui.art.looks import is_ship
from game.ui.board.label_placement import (
    LabelRequest,
    PlacedLabel,
    box_of,
    nearest_in,
    place_labels,
)
from game.ui.board.last_seen import draw_marker_label, marker_label_request, marker_rect
from game.ui.board.markings import Markings
from game.ui.board.scene import Scene
from game.ui.board.trays import TRAY_MARGIN
from game.ui.board.unit_label import HEIGHT, UnitLabel
from game.ui.board.units import Moving
from game.ui.board.zooming_labels import Layout
from game.ui.toolkit import theme

_LAYOUTS = WeakKeyDictionary[Markings, Layout]()


def draw_labels(
    scene: Scene, moving: Moving, named: Collection[str], ready: Collection[str]
) -> None:
    """Only units in `named` may show their names. Moving ones have no label, so that none jumps.

    Those in `ready` could answer the question: they are framed, and are the first to be named.
    """
    marks = scene.markings
    units = sorted(
        scene.state.on_table(),
        key=lambda unit: (unit.id not in ready, marks.readiness[unit.id] is not Readiness.TO_ACT),
    )
    for link in (link for each in marks.links.values() for link in each):
        scene.lines.append((scene.camera.to_screen(link.start), scene.camera.to_screen(link.end)))
    bases = scene.footprints(moving.get(unit.id, unit) for unit in units)
    bases += (marker_rect(scene, each) for each in marks.last_seen)
    _draw_callouts(scene, bases, are_optional=False)
    labels = [UnitLabel.of(marks, unit, unit.id in ready) for unit in units]
    subject, last = (labels, {*named}, {*moving}), _LAYOUTS.get(marks)
    if last and last.subject == subject and last.can_carry(scene):
        places = last.carried_to(scene)
    else:
        requests = [
            _request(scene, unit, label, unit.id in named, unit.id in moving)
            for unit, label in zip(units, labels, strict=True)
        ]
        requests += (marker_label_request(scene, each) for each in marks.last_seen)
        places = _placed(scene, requests)
        _LAYOUTS[marks] = Layout(subject, scene.camera.to_screen((0, 0)), scene.camera.zoom, places)

    for marker, placed in zip(marks.last_seen, places[len(units) :], strict=True):
        if placed:
            draw_marker_label(scene, marker, placed)
            scene.occupied.append(placed.rect)
    passing = scene.footprints(moving.values())
    shown = {
        index: placed
        for index, placed in enumerate(places[: len(units)])
        if placed and placed.rect.collidelist(passing) < 0
    }
    for index, placed in shown.items():
        _draw_leader_line(scene, units[index], placed)
    for index, placed in shown.items():
        has_name = placed.rect.width > labels[index].widths(scene.gui)[-1] + 0.5
        labels[index].draw(scene.gui, placed.rect, has_name)
    scene.labels = {units[index].id: placed.rect for index, placed in shown.items()}
    scene.occupied += scene.labels.values()
    _draw_callouts(scene, bases, are_optional=True)


def _placed(scene: Scene, requests: Sequence[LabelRequest]) -> list[PlacedLabel | None]:
    (left, top), zoom = scene.camera.to_screen((0, 0)), scene.camera.zoom
    fight = tuple(
        (left + x * zoom, top + y * zoom, w * zoom, h * zoom) for x, y, w, h in scene.markings.fight
    )
    obstacles = tuple(map(box_of, (*scene.occupied, *scene.wrecks())))
    view = box_of(scene.camera.viewport)
    return [*place_labels(tuple(requests), HEIGHT, obstacles, tuple(scene.lines), view, fight)]


def _request(
    scene: Scene, unit: Unit, label: UnitLabel, is_named: bool, is_moving: bool
) -> LabelRequest:
    """It keeps off the unit's tray too."""
    models = scene.footprints([unit])
    is_shown = not is_moving and scene.camera.viewport.collidelist(models) >= 0
    pad = 0 if label.is_ship else max(2 * TRAY_MARGIN * scene.camera.zoom - 3, 0)
    widths = label.widths(scene.gui)[not is_named :] if is_shown else ()
    boxes = tuple(box_of(each.inflate(pad, pad)) for each in models)
    return LabelRequest(boxes, widths, scene.markings.fronts[unit.id])


def _draw_callouts(scene: Scene, bases: Sequence[FRect], are_optional: bool) -> None:
    for callout in (each for each in scene.callouts if each.is_optional == are_optional):
        if rect := callout.place([*bases, *scene.occupied], scene.lines):
            scene.tag(callout.text, rect.center, callout.colour, callout.size)


def _draw_leader_line(scene: Scene, unit: Unit, placed: PlacedLabel) -> None:
    middle, mark = placed.model.center, scene.markings.marks[unit.id]
    # A footprint has room for pips of wounds, which the line crosses to reach the base.
    edge = scene.size_of(unit) / 2 + (
        0 if is_ship(unit.profile) else TRAY_MARGIN * scene.camera.zoom
    )
    reach = min(placed.model.width / 2 - 2.5, edge)
    start = nearest_in(placed.rect.inflate(-6, -6), middle)
    ends = start, shifted(middle, heading(middle, start), reach)
    scene.gui.line(ends, theme.NIGHT, 3.5)
    scene.gui.line(ends, mark.colour, 1.5)
