"""Words over the table: how they are set, where they go, and how they come and go."""

from collections.abc import Callable, Sequence
from math import tau

import pygame
from pygame import FRect

from game.engine.mission_events import TerrainChanged
from game.geometry.plane import Point, polar, shifted
from game.ui.board.cue import Cue
from game.ui.board.label_placement import overlaps, rect_at
from game.ui.board.particles import ease_out, phase
from game.ui.board.scene import Scene
from game.ui.board.terrain_effects import place_of
from game.ui.toolkit import theme
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.theme import NIGHT, Colour, faded

Berth = tuple[float, int]
"""A place at the edge of the view: from 0 at the left to 1 at the right, and 0 or 1 for the top or
the bottom."""

_BERTHS = [(across, down) for across in (0.5, 0, 1) for down in (0, 1)]
_FADE = 0.25


def blank(like: Canvas, size: Point) -> Canvas:
    """A transparent sheet, on which something is drawn once and can then fade as a whole."""
    surface = pygame.Surface((like.px(size[0]), like.px(size[1])), pygame.SRCALPHA)
    return Canvas(surface, like.scale, like.lengths, like.sides)


def kept(scene: Scene, cue: Cue, name: str, make: Callable[[], pygame.Surface]) -> pygame.Surface:
    key = f"{name} {scene.gui.scale} {scene.camera.viewport.width}"
    if key not in cue.layout:
        cue.layout[key] = make()
    picture: pygame.Surface = cue.layout[key]
    return picture


def size_of(scene: Scene, picture: pygame.Surface) -> Point:
    return picture.width / scene.gui.scale, picture.height / scene.gui.scale


def fading(cue: Cue) -> float:
    return 1 - phase(cue.age, cue.seconds - _FADE, _FADE)


def plate(
    like: Canvas, text: str, size: float, ink: Colour, edge: Colour | None, icon: str, room: float
) -> pygame.Surface:
    lead = size * 1.5 * bool(icon)
    width = min(like.width_of(text, size, bold=True) + lead + size * 1.3, room)
    sheet = blank(like, (width, size * 1.9))
    area = sheet.area
    sheet.box(area, faded(NIGHT, 0.92), size * 0.45, edge)
    if icon:
        sheet.icon(icon, (size * 1.2, area.centery), size * 1.1, edge or ink)
    at = size * 0.65 + lead, area.centery
    sheet.text(text, at, size, ink, bold=True, room=width - lead - size * 1.2)
    return sheet.surface


def berth_rect(scene: Scene, berth: Berth, size: Point) -> FRect:
    view, (across, down) = scene.camera.viewport.inflate(-16, -20), berth
    corner = view.left + across * (view.width - size[0]), view.top + down * (view.height - size[1])
    return FRect(corner, size)


def best_berth(scene: Scene, size: Point, actors: Sequence[FRect], is_aside: bool = False) -> Berth:
    """Where it hides the least: of other words, of those who act, and of any model.

    What `is_aside` stays for long, and so keeps off the table too if it can.
    """
    others = scene.footprints(scene.state.on_table())

    def hidden(berth: Berth) -> tuple[float, ...]:
        place = berth_rect(scene, berth, size)
        near = place.inflate(60, 60)
        ground = place.clip(scene.camera.table_rect).width * is_aside
        return (
            overlaps(place, scene.reserved),
            overlaps(near, actors),
            overlaps(place, others),
            ground,
        )

    return min(_BERTHS, key=hidden)


def place_at_edge(scene: Scene, cue: Cue, size: Point) -> FRect:
    """It is chosen once, so that it does not jump as models move."""
    if "berth" not in cue.layout:
        event = cue.event
        actors = scene.footprints(scene.on_table(event.unit, event.target))
        if isinstance(event, TerrainChanged):
            actors.append(rect_at(scene.camera.to_screen(place_of(cue.after, event)), (60, 60)))
        cue.layout["berth"] = best_berth(scene, size, actors)
    scene.reserve(rect := berth_rect(scene, cue.layout["berth"], size))
    return rect


def draw_banner(scene: Scene, cue: Cue, text: str, icon: str = "") -> None:
    gui, room, colour = (
        scene.gui,
        scene.camera.viewport.width - 16,
        theme.side_colour(cue.event.side),
    )
    picture = kept(
        scene, cue, "banner", lambda: plate(gui, text, theme.LARGE, theme.TEXT, colour, icon, room)
    )
    rect = place_at_edge(scene, cue, size_of(scene, picture))
    risen = ease_out(phase(cue.age, cue.timing.told_at, 0.2))
    outward = 2 * cue.layout["berth"][1] - 1
    gui.stamp(picture, (rect.centerx, rect.centery + outward * 14 * (1 - risen)), fading(cue))


def draw_floater(
    scene: Scene,
    cue: Cue,
    near: Point,
    text: str,
    ink: Colour,
    size: float = theme.SMALL,
    icon: str = "",
) -> None:
    """A few words that spring from a place on the table, in the clearest direction."""
    gui, origin, edge = scene.gui, scene.camera.to_screen(near), ink if icon else None
    picture = kept(scene, cue, text, lambda: plate(gui, text, size, ink, edge, icon, 360))
    width, height = extent = size_of(scene, picture)
    view, key = scene.camera.viewport, f"way of {text}"
    if key not in cue.layout:
        models = scene.footprints(scene.state.on_table())
        taken = [*scene.occupied, *scene.labels.values(), *models]
        ways = (polar((0, 0), 1, -tau * (0.25 + eighth / 8)) for eighth in (0, 1, 7, 4, 3, 5, 2, 6))
        offsets = [
            (x * (far + width / 2), y * (far + height / 2)) for x, y in ways for far in (20, 42, 66)
        ]

        def hidden(by: Point) -> tuple[int, int]:
            place = rect_at(shifted(origin, by), extent).clamp(view)
            return overlaps(place, scene.reserved), overlaps(place, taken)

        cue.layout[key] = min(offsets, key=hidden)
    risen = 0.7 + 0.3 * ease_out(phase(cue.age, cue.timing.told_at, 0.25))
    if view.inflate(80, 80).collidepoint(origin):
        scene.reserve(rect_at(shifted(origin, cue.layout[key]), extent).clamp(view))
        rect = rect_at(shifted(origin, cue.layout[key], risen), extent).clamp(view)
        gui.stamp(picture, rect.center, fading(cue))
