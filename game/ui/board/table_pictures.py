"""The table by itself as a picture, for thumbnails, exports and reports."""

from collections.abc import Callable, Iterable
from io import BytesIO
from textwrap import shorten

import pygame
from pygame import FRect

from game.engine.events import Event, Interrupted, Moved
from game.engine.position import waiting
from game.engine.questions import Question
from game.engine.ruleset import Ruleset
from game.engine.sides import Side
from game.engine.state import State
from game.formats.lengths import IN_INCHES, Lengths, Verbatim
from game.formats.side_names import COLOURS, SideNames
from game.geometry.plane import length, part, point_at
from game.scenarios.loading import Scenario
from game.training.debrief import Mistake
from game.ui.board import labels
from game.ui.board.backdrop import draw_thumbnail, whole_table
from game.ui.board.camera import FIT_SHARE, Camera
from game.ui.board.darkness import draw_darkness
from game.ui.board.objectives import draw_objectives
from game.ui.board.ribbons import draw_ribbon, lead_path
from game.ui.board.scene import Scene
from game.ui.board.suggestion import draw_answer, draw_reason
from game.ui.board.units import draw_fallen, draw_units
from game.ui.toolkit import theme
from game.ui.toolkit.controls import Gui

_LEAST_PAINTED = 300  # Pixels. On a smaller picture, stars and roads are a blur of noise.
_SPAN = 900  # Layout units along the table's longer side, which sets the size of the labels.


def _bare_scene(ruleset: Ruleset, state: State, pixels: int, side: Side | None) -> Scene:
    size = state.board.size
    surface = whole_table(state.board, max(round(pixels * size[0] / max(size)), 1)).copy()
    gui, camera = Gui(surface, pixels / _SPAN), Camera(size)
    camera.set_viewport(gui.area)
    camera.zoom = _SPAN / max(size)
    return Scene(gui, camera, ruleset, state, side)


def preview_scene(
    gui: Gui,
    scenario: Scenario,
    room: FRect,
    below: float,
    align: float = 0,
    side: Side | None = None,
) -> tuple[Scene, FRect]:
    """Draw the bare table at the top of `room`, leaving at least `below` clear under it.

    The scene has only the units that `side`, or else both, will know of before the battle.
    """
    width, depth = scenario.state.board.size
    height = min(room.width * depth / width, room.height - below)
    picture = FRect(room.topleft, (height * width / depth, height))
    picture.x += align * (room.width - picture.width)
    camera = draw_thumbnail(gui, scenario.state.board, picture.scale_by(1 / FIT_SHARE))
    return Scene(gui, camera, scenario.ruleset, scenario.state.seen_by(side), side), picture


def table_picture(
    ruleset: Ruleset,
    state: State,
    past: Iterable[Event],
    pixels: int,
    under: Callable[[Scene], object] = lambda _: None,
    over: Callable[[Scene], object] = lambda _: None,
    lengths: Lengths = IN_INCHES,
    side: Side | None = None,
    sides: SideNames = COLOURS,
) -> pygame.Surface:
    """`pixels` is its longer side. `under` draws beneath the models, and `over` above them.

    `state` is an observed one, and `side` is whose view it is, as in a `Scene`.
    """
    scene = _bare_scene(ruleset, state, pixels, side)
    scene.gui.lengths, scene.gui.sides = lengths, sides
    draw_position(scene, past, under, over)
    return scene.gui.surface


def draw_position(
    scene: Scene,
    past: Iterable[Event],
    under: Callable[[Scene], object] = lambda _: None,
    over: Callable[[Scene], object] = lambda _: None,
) -> None:
    """All that stands on the ground, with its labels."""
    state = scene.state
    draw_darkness(scene)
    draw_fallen(scene, past)
    draw_objectives(scene)
    for line in waiting(state):
        if line.paths:
            draw_ribbon(scene, line.paths, state.unit(line.unit), done=line.done)
    under(scene)
    draw_units(scene)
    over(scene)
    labels.draw_labels(scene, {}, [unit.id for unit in state.units], ())


def thumbnail(
    ruleset: Ruleset, state: State, pixels: int, side: Side | None = None
) -> pygame.Surface:
    """A dot for each model that `side`, or else both, knows of. `pixels` is its longer side."""
    painted = max(pixels, _LEAST_PAINTED)
    scene = _bare_scene(ruleset, state.seen_by(side), painted, side)
    least = max(2.2 * _SPAN / pixels, 8)
    for is_rim in (True, False):
        for unit in scene.state.on_table():
            colour = theme.NIGHT if is_rim else theme.side_colour(unit.side)
            for at, inches in unit.circles:
                radius = max(inches * scene.camera.zoom, least) + is_rim * least * 0.4
                scene.gui.circle(scene.camera.to_screen(at), radius, colour)
    return pygame.transform.smoothscale_by(scene.gui.surface, pixels / painted)


def draw_trails(scene: Scene, events: Iterable[Event]) -> None:
    """An arrow for each move, and a bolt where a reaction halted one."""
    for event in events:
        if isinstance(event, Moved) and event.paths:
            trail = part(lead_path(event.paths), event.start, event.end)
            if length(trail) > 0.5:
                colour = theme.mix(theme.side_colour(event.side), theme.WHITE, 0.15)
                points = scene.on_screen(trail)
                scene.gui.line(points, theme.mix(colour, theme.NIGHT, 0.7), 5)
                scene.gui.line(points, colour, 3)
                scene.gui.circle(points[0], 4, colour)
                neck, tip = scene.on_screen(point_at(trail, each) for each in (0.3, 0.6))
                scene.gui.arrow(neck, tip, colour, 1, head=14)
        elif isinstance(event, Interrupted):
            at = scene.camera.to_screen(event.at)
            scene.gui.circle(at, 10, theme.NIGHT)
            scene.gui.icon("bolt", at, 14, theme.GOLD)


def draw_mistake(scene: Scene, question: Question, mistake: Mistake) -> None:
    """What was played in white, and what was better in green, with the threats to each."""
    threats = (*mistake.taken.reason.threats, *mistake.better.reason.threats)
    draw_reason(scene, mistake.better.reason._replace(threats=threats))
    answers = ("Played", mistake.taken, theme.WHITE), ("Better", mistake.better, theme.GOOD)
    for title, rated, colour in answers:
        words = scene.gui.shown(rated.words).rpartition(": ")[2]
        label = Verbatim(f"{title}: {shorten(words, 40, placeholder='…')}")
        draw_answer(scene, question, rated.answer, colour, label)


def encoded(picture: pygame.Surface, kind: str = "png") -> bytes:
    data = BytesIO()
    pygame.image.save(picture, data, kind)
    return data.getvalue()
