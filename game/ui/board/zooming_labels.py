"""While the camera zooms in, labels ride with their models, and neither jump nor slow a frame."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from game.geometry.plane import offset
from game.ui.board.label_placement import PlacedLabel, nearest_in, rect_at
from game.ui.board.scene import Scene


class Layout(NamedTuple):
    """Where the labels were when they were last placed."""

    subject: object
    """All that it depends on but the camera."""
    origin: tuple[float, float]
    zoom: float
    places: Sequence[PlacedLabel | None]

    def can_carry(self, scene: Scene) -> bool:
        """Not in a zoom out, where labels would collide and more units come into view."""
        return scene.camera.zoom > self.zoom and not isclose(scene.sharp_zoom, scene.camera.zoom)

    def carried_to(self, scene: Scene) -> list[PlacedLabel | None]:
        return [each and self._carried(scene, each) for each in self.places]

    def _carried(self, scene: Scene, placed: PlacedLabel) -> PlacedLabel:
        camera, (rect, model) = scene.camera, placed
        growth, touch = camera.zoom / self.zoom, nearest_in(rect, model.center)
        moved, middle = (
            camera.to_screen((x / self.zoom, y / self.zoom))
            for x, y in (offset(self.origin, touch), offset(self.origin, model.center))
        )
        size = model.width * growth, model.height * growth
        return PlacedLabel(rect.move(offset(touch, moved)), rect_at(middle, size))
