"""The camera's keys, which a battle and the editor share."""

from functools import partial

from game.ui.board.camera import Camera
from game.ui.toolkit.controls import Sheet

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PANS = {"a": (120, 0), "d": (-120, 0), "w": (0, 120), "s": (0, -120)}
_ZOOM = 1.3


def bind_camera(sheet: Sheet, camera: Camera) -> None:
    for key, by in _PANS.items():
        sheet.bind(partial(camera.pan, *by), key, repeats=True)
    sheet.bind(lambda: camera.zoom_at(camera.view.center, _ZOOM), "=", "+")
    sheet.bind(lambda: camera.zoom_at(camera.view.center, 1 / _ZOOM), "-")
    sheet.bind(camera.fit, "home")
