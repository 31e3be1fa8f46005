"""The key, in a corner of the table, to who has still to act and who has acted."""

from pygame import FRect

from game.engine.display import Readiness
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.theme import TINY, faded

_SIZE, _PLATE = (64, 42), (56, 16)


def draw_readiness_key(scene: Scene) -> None:
    """It is drawn after the labels, and only if there is a corner in which it hides nothing."""
    if {*scene.markings.readiness.values()} <= {Readiness.NOT_DUE}:
        return
    gui, view = scene.gui, scene.camera.viewport.inflate(0, -12)
    taken = [*scene.occupied, *scene.footprints(scene.state.on_table())]
    corners = view.topright, view.bottomright, view.topleft, view.bottomleft
    places = (FRect(at, _SIZE).clamp(view) for at in corners)
    if not (rect := next((each for each in places if each.collidelist(taken) < 0), None)):
        return
    gui.box(rect, faded(theme.PANEL, 0.85), 7)
    due, done = (FRect((rect.left + 4, rect.top + y), _PLATE) for y in (4, 22))
    gui.box(due, theme.TEXT, 5)
    gui.text("To act", (due.left + 5, due.centery), TINY, theme.NIGHT, bold=True)
    gui.icon("play", (due.right - 8, due.centery), 10, theme.NIGHT)
    gui.box(done, theme.NIGHT, 5, theme.LINE)
    gui.text("Acted", (done.left + 5, done.centery), TINY, theme.DIM, bold=True)
    gui.icon("check", (done.right - 9, done.centery), 12, theme.WHITE)
