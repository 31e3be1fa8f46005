"""The faded markers that stand where unknown units were last seen, with their labels (F4)."""

from pygame import FRect

from game.geometry.plane import Point
from game.rules.wording import count
from game.ui.art import sprites
from game.ui.board.label_placement import LabelRequest, PlacedLabel, box_of, nearest_in, rect_at
from game.ui.board.markings import Marker
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Tip
from game.ui.toolkit.theme import TINY, faded, mix, side_colour

_INCHES, _SMALLEST, _LARGEST = 1.7, 28, 64  # Its width, and the limits on that in layout units.
_OPACITY = 0.85
_WIDEST_NAME, _PAD = 110, 5


def marker_rect(scene: Scene, marker: Marker) -> FRect:
    size = min(max(_INCHES * scene.sharp_zoom, _SMALLEST), _LARGEST)
    return rect_at(scene.camera.to_screen(marker.at), (size, size))


def draw_markers(scene: Scene) -> None:
    """Each comes as its unit fades out."""
    for marker in scene.markings.last_seen:
        rect, unit = marker_rect(scene, marker), marker.unit
        picture = sprites.last_seen(scene.gui.px(rect.width), side_colour(unit.side))
        scene.gui.stamp(picture, rect.center, _OPACITY * (1 - scene.opacities.get(unit.id, 0)))


def marker_label_request(scene: Scene, marker: Marker) -> LabelRequest:
    rect, when = marker_rect(scene, marker), scene.gui.width_of(_when(marker), TINY) + 2 * _PAD
    name = min(scene.gui.width_of(marker.unit.name, TINY), _WIDEST_NAME) + _PAD
    is_shown = scene.camera.viewport.colliderect(rect) and marker.unit.id not in scene.opacities
    return LabelRequest((box_of(rect),), (name + when, when) if is_shown else ())


def draw_marker_label(scene: Scene, marker: Marker, placed: PlacedLabel) -> None:
    """Light words with no frame, unlike a unit's label."""
    gui, rect, ink = scene.gui, placed.rect, mix(side_colour(marker.unit.side), theme.DIM, 0.45)
    start = nearest_in(rect, placed.model.center)
    gui.line((start, nearest_in(placed.model.scale_by(0.6), start)), theme.FAINT)
    gui.box(rect, faded(theme.NIGHT, 0.8), 4)
    when = gui.text(_when(marker), (rect.right - _PAD, rect.centery), TINY, theme.DIM, align=1)
    if (room := rect.width - when - 3 * _PAD) > 1:
        gui.text(marker.unit.name, (rect.left + _PAD, rect.centery), TINY, ink, room=room + 1)
    scene.occupied.append(rect)


def marker_tip(scene: Scene, at: Point) -> tuple[Tip, FRect] | None:
    """The tooltip of any marker at a point of the table, and its place."""
    point = scene.camera.to_screen(at)
    for marker in scene.markings.last_seen:
        if (rect := marker_rect(scene, marker)).collidepoint(point):
            unit = marker.unit
            lines = (
                f"Last seen here in {_when(marker)}, with {count(len(unit.models), 'model')}.",
                "It may have moved. The marker goes when this place is seen to be empty (F4).",
            )
            return Tip(f"{unit.name}: whereabouts unknown", lines), rect
    return None


def _when(marker: Marker) -> str:
    return f"turn {marker.turn}"
