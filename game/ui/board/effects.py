"""An event as it plays: tracers, tumbling dice, casualties and banners."""

from math import ceil, sin

from pygame import FRect

from game.engine import events
from game.geometry.plane import lerp
from game.ui import theme
from game.ui.board.scene import Scene
from game.ui.theme import faded, mix, side_colour
from game.ui.widgets import draw_die

_TUMBLE = 0.3  # The share of a roll's time for which its dice are still moving.
_DICE_A_ROW = 14


def draw_event(scene: Scene, event: events.Event, progress: float) -> None:
    match event:
        case events.Fired():
            _tracers(scene, event, progress)
        case events.Rolled():
            _dice(scene, event, progress)
        case events.Casualties():
            _casualties(scene, event, progress)
        case events.TurnBegan():
            _banner(scene, event, theme.TITLE)
        case events.Reacted() | events.Destroyed() | events.Scored() | events.Lapsed():
            _banner(scene, event, theme.LARGE)


def _tracers(scene: Scene, event: events.Fired, progress: float) -> None:
    glow = mix(side_colour(event.side), theme.WHITE, 0.3)
    for index, line in enumerate(event.lines):
        start, end = scene.on_screen(line)
        scene.sheet.line((start, end), mix(glow, theme.NIGHT, 0.4), 1)
        head = (progress * 2.2 + index * 0.37) % 1
        streak = lerp(start, end, max(head - 0.16, 0)), lerp(start, end, head)
        scene.sheet.line(streak, glow, 4)
        scene.sheet.line(streak, theme.WHITE, 1.5)
        if head < 0.3 or head > 0.85:
            scene.sheet.icon(
                "suppressed", lerp(start, end, 0.03) if head < 0.3 else end, 18, theme.GOLD
            )


def _dice(scene: Scene, event: events.Rolled, progress: float) -> None:
    sheet, count = scene.sheet, len(event.faces)
    is_settled = progress > _TUMBLE
    needs = {check.target for check in event.checks}
    caption = str(event.checks[0]) if len(needs) == 1 else ""
    across, rows = min(count, _DICE_A_ROW), ceil(count / _DICE_A_ROW)
    words = max(sheet.width_of(event.text, bold=True), sheet.width_of(caption, theme.SMALL))
    tray = _place(scene, event, (max(across * 38, words) + 32, rows * 38 + 44 + 18 * bool(caption)))
    sheet.box(tray, faded(theme.NIGHT, 0.93), 10, side_colour(event.side))
    title = event.text if is_settled else "Rolling…"
    sheet.text(title, (tray.centerx, tray.top + 19), bold=True, align=0.5, room=tray.width - 20)
    sheet.text(caption, (tray.centerx, tray.bottom - 16), theme.SMALL, theme.DIM, align=0.5)
    for index, face in enumerate(event.faces):
        row, column = divmod(index, _DICE_A_ROW)
        bounce = 0 if is_settled else abs(sin(progress * 30 + index)) * 30 * (_TUMBLE - progress)
        at = tray.centerx + (column - (across - 1) / 2) * 38, tray.top + 53 + row * 38 - bounce
        tumbling = 0 if is_settled else (face + int(progress * 25) * 5 + index) % 6 + 1
        draw_die(sheet, event, index, at, 34, tumbling)


def _casualties(scene: Scene, event: events.Casualties, progress: float) -> None:
    unit = scene.state.unit(event.unit)
    for at in event.fallen:
        scene.model(unit, at, opacity=1 - progress)
    for at in scene.on_screen(event.fallen or [model.at for model in unit.models[:1]]):
        scene.sheet.circle(at, scene.size_of(unit) * (0.5 + progress), theme.GOLD, 3 - 2 * progress)


def _banner(scene: Scene, event: events.Event, size: float) -> None:
    sheet = scene.sheet
    rect = _place(scene, event, (sheet.width_of(event.text, size, bold=True) + 56, size * 2.4))
    sheet.box(rect, faded(theme.NIGHT, 0.93), 10, side_colour(event.side))
    sheet.text(event.text, rect.center, size, bold=True, align=0.5, room=rect.width - 20)


def _place(scene: Scene, event: events.Event, size: tuple[float, float]) -> FRect:
    """At the top or bottom of the view, wherever it hides the least of the action."""
    view = scene.camera.view.inflate(-20, -28)
    width, height = min(size[0], view.width), size[1]
    lefts = view.centerx - width / 2, view.left, view.right - width
    places = [FRect(x, y, width, height) for x in lefts for y in (view.top, view.bottom - height)]
    units = [unit for unit in scene.state.on_table() if unit.id in (event.unit, event.target)]
    models = scene.on_screen(model.at for unit in units for model in unit.models)
    return min(places, key=lambda rect: sum(map(rect.inflate(60, 60).collidepoint, models)))
