"""A blast's circle and the models that it would touch, shown before the shot (A8)."""

from game.engine.display import Forecast
from game.engine.units import Model, Unit
from game.geometry.plane import Point
from game.rules.blasts import under_blast
from game.rules.shooting import LineOfFire
from game.ui.board.scene import Scene
from game.ui.board.shapes import Area, ring_shape
from game.ui.toolkit import theme

_FLAME = (255, 176, 70)


def draw_blasts(scene: Scene, unit: Unit, target: Unit, forecast: Forecast | None) -> None:
    """`target` is where the shot would catch it. A friend is marked with a warning sign."""
    if not (forecast and forecast.blasts):
        return
    line, touched = LineOfFire(scene.state.having(target), unit, target), dict[str, set[Model]]()
    at_risk = {each.unit for each in forecast.spreads}
    for circle in forecast.blasts:
        scene.paint([Area(ring_shape((circle.centre,), circle.radius), _FLAME, 0.35, width=0)])
        at, radius = scene.camera.to_screen(circle.centre), circle.radius * scene.camera.zoom
        scene.gui.circle(at, radius + 2, theme.NIGHT, 5)
        scene.gui.circle(at, radius + 1, _FLAME, 2.5)
        scene.occupy(circle.centre, 2 * circle.radius * scene.camera.zoom)
        for victim, model, _ in under_blast(line, circle):
            if victim.id in at_risk:
                touched.setdefault(victim.id, set()).add(model)
    friends = []
    for victim in map(line.state.unit, touched):
        models, is_friend = touched[victim.id], victim.side is unit.side
        friends += [each.at for each in models if is_friend]
        for at in scene.on_screen(each.at for each in models):
            (_draw_warning if is_friend else _draw_burst)(scene, at)
    if friends:
        scene.callout(f"The blast would hit {len(friends)} of your own", friends, theme.BAD)


def _draw_burst(scene: Scene, at: Point) -> None:
    scene.gui.circle(at, 6, theme.NIGHT)
    scene.gui.icon("suppressed", at, 11, _FLAME)


def _draw_warning(scene: Scene, at: Point) -> None:
    x, y = at
    for size, colour in ((11, theme.NIGHT), (8.5, theme.GOLD)):
        corners = (x, y - size), (x + size, y + 0.75 * size), (x - size, y + 0.75 * size)
        scene.gui.polygon(corners, colour)
    scene.gui.icon("warning", (x, y + 1), 10, theme.NIGHT)
