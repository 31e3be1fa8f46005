"""Drawing what only the editor shows: the grid, outlines, zones, routes, handles and warnings."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

import shapely
from pygame import FRect

from game.editor.handles import Handle, HandleKind, SelectionBox, has_selection_box
from game.editor.items import DEFAULT_HEIGHT, DEFAULT_ROAD_WIDTH, Category, Item, centre_of
from game.editor.mirroring import Symmetry
from game.editor.mission_edits import describe_arrival
from game.editor.preview import DraftPreview
from game.engine.mission import TASK_RANGE
from game.engine.sides import Side
from game.engine.units import Unit
from game.geometry.board import Edge
from game.geometry.plane import Point, bounds_of, centroid, heading, lerp, shifted
from game.rules.placing import placed
from game.rules.zones import zone_of
from game.ui.board.facing import draw_arcs, draw_quarters
from game.ui.board.goals import draw_goal, holding_area
from game.ui.board.scene import Scene
from game.ui.toolkit import theme
from game.ui.toolkit.theme import GOLD, NIGHT, WHITE, Colour, faded, mix

ROUTE = (206, 166, 255)
_FOOT = 12  # Inches between the grid's strong lines.
_LEAST_GRID_ZOOM = 11  # Further out, only the strong lines are drawn.
_MOST_NAMED = 6  # Of the units that wait in a zone.
_LONGEST_LABEL = 29
_HANDLE_LOOKS = {
    HandleKind.CORNER: (4.5, ""),
    HandleKind.EDGE: (5, "plus"),
    HandleKind.TURN: (8.5, "redo"),
    HandleKind.FACING: (8.5, "redo"),
    HandleKind.VECTOR: (8, "run"),
}
"""The radius and the icon of each round handle."""


def draw_grid(scene: Scene, shows_inches: bool, symmetry: Symmetry | None) -> None:
    camera, gui = scene.camera, scene.gui
    table, (width, height) = camera.table_rect, camera.size
    seen = table.clip(camera.viewport)
    step = 1 if shows_inches and camera.zoom > _LEAST_GRID_ZOOM else _FOOT
    for axis, side in enumerate(camera.size):
        for inch in range(step, int(side - 0.01) + 1, step):
            place = table.topleft[axis] + inch * camera.zoom
            line = (seen.left, place, seen.width, 1) if axis else (place, seen.top, 1, seen.height)
            if seen.colliderect(line):
                gui.box(FRect(line), faded(WHITE, 0.06 if inch % _FOOT else 0.16))
    middle = width / 2, height / 2
    if symmetry is Symmetry.TURN:
        gui.circle(camera.to_screen(middle), 9, theme.GOOD, 1.5)
        gui.icon("plus", camera.to_screen(middle), 14, theme.GOOD)
    elif symmetry:
        x, y = middle
        ends = [(x, 0), (x, height)] if symmetry is Symmetry.ACROSS else [(0, y), (width, y)]
        gui.dashes(scene.on_screen(ends), theme.GOOD, 1.5, dash=9)


def draw_items(scene: Scene, preview: DraftPreview, items: Iterable[Item]) -> None:
    """Everything that is drawn over the terrain and under the models."""
    for each in sorted(items, key=lambda item: -item.category.value):
        if each.category is Category.ZONE:
            _draw_zone(scene, preview, each)
        elif each.category is Category.ROUTE:
            _draw_route(scene, each)
        elif each.category in (Category.OBJECTIVE, Category.PLACE, Category.GOAL):
            _draw_marker(scene, each)
        elif each.category is Category.TASK:
            _draw_task(scene, each)
        elif each.fault:
            draw_outline(scene, each, theme.BAD)
        elif each.entry.get("absent"):
            _draw_absent(scene, each)
        elif (height := each.entry.get("height", DEFAULT_HEIGHT)) != DEFAULT_HEIGHT:
            scene.tag(f"Height {height:g}", _middle(scene, each), theme.TEXT, theme.TINY)
    for side in Side:
        _draw_own_edges(scene, preview, side)
        for goal in scene.state.mission.forces[side].goals:
            if goal.edge and not goal.zone:
                draw_goal(scene, goal, theme.side_colour(side), f"{side.label} leaves here")


def draw_outline(scene: Scene, item: Item, colour: Colour, opacity: float = 0) -> None:
    gui, points = scene.gui, scene.on_screen(item.path)
    if item.unit:
        scene.outline(placed(item.unit, item.path), colour)
        return
    if not item.is_outline:
        for at in points:
            gui.circle(at, 14, colour, 2)
        return
    if opacity and item.is_area and len(points) > 3:
        gui.fill_area([points], faded(colour, opacity))
    elif item.category is Category.ROAD and not item.fault:
        width = item.entry.get("width", DEFAULT_ROAD_WIDTH)
        scene.area(item.shape.buffer(width / 2), colour, opacity)
    scene.stroke(item.path, colour, 2 if item.is_area else 3)


def draw_ghost(scene: Scene, item: Item) -> None:
    """Show where an item would go. It is red if it is not valid there."""
    if unit := item.unit:
        ground, there = scene.state.table.for_mover(unit.mobility).ground, placed(unit, item.points)
        draw_arcs(scene, there, in_full=True)
        scene.ghosts(there)
        draw_quarters(scene, there)
        for at, outline in zip(item.points, there.outlines, strict=True):
            if ground.standing_fault(outline):
                scene.gui.icon("cross", scene.camera.to_screen(at), 18, theme.BAD)
        for vector in filter(any, item.vectors.values()):
            ends = scene.on_screen((item.points[0], shifted(item.points[0], vector)))
            scene.gui.arrow(ends[0], ends[1], WHITE, 2)
    elif item.is_outline:
        colour = theme.side_colour(item.side) if item.side else GOLD
        draw_outline(scene, item, theme.BAD if item.fault else colour, 0.25)
    elif item.category is Category.TASK:
        _draw_task(scene, item)
    else:
        _draw_marker(scene, item)


def draw_handles(
    scene: Scene, items: Sequence[Item], handles: Sequence[Handle], hovered: Handle | None
) -> None:
    gui = scene.gui
    if has_selection_box(items):
        corners = scene.on_screen(SelectionBox.around(items).corners(scene.camera.zoom))
        gui.dashes([*corners, corners[0]], mix(WHITE, NIGHT, 0.2), 1, dash=4)
    for each in reversed(handles):
        at, fill = scene.camera.to_screen(each.at), GOLD if each is hovered else WHITE
        if each.kind is HandleKind.FACING:
            gui.dashes([scene.camera.to_screen(centroid(items[0].points)), at], fill, 1.5, dash=4)
        if each.kind is HandleKind.SIZE:
            gui.box(FRect(at, (0, 0)).inflate(11, 11), fill, 2, NIGHT)
        elif each.kind is HandleKind.MODEL:
            gui.circle(at, 3.5, fill)
        else:
            radius, icon = _HANDLE_LOOKS[each.kind]
            gui.circle(at, radius + 1.5, NIGHT)
            gui.circle(at, radius, NIGHT if each.kind is HandleKind.EDGE else fill)
            if icon:
                gui.icon(icon, at, radius * 1.6, fill if each.kind is HandleKind.EDGE else NIGHT)


def draw_warning(scene: Scene, item: Item, is_error: bool) -> None:
    x, y = min(scene.on_screen(item.points), key=lambda at: at[1] - at[0])
    at = x + 13, y - 13
    scene.gui.circle(at, 9.5, NIGHT)
    scene.gui.circle(at, 8, theme.BAD if is_error else GOLD)
    scene.gui.text("!", at, theme.SMALL, NIGHT, bold=True, align=0.5)


def draw_measure(scene: Scene, text: str, at: Point) -> None:
    if text:
        scene.tag(text, shifted(scene.camera.to_screen(at), (0, -28)), GOLD, theme.SMALL)


def _draw_zone(scene: Scene, preview: DraftPreview, zone: Item) -> None:
    colour = theme.side_colour(zone.side)
    if zone.fault:
        draw_outline(scene, zone, theme.BAD)
        return
    waiting = _waiting(preview, zone.side, None)
    scene.area(zone.shape, colour, 0.16 if waiting else 0.07, is_dashed=not waiting)
    _name_zone(scene, zone.label, zone.points, waiting, colour)


def _draw_own_edges(scene: Scene, preview: DraftPreview, side: Side) -> None:
    """Where reserves that have an edge of their own arrive (M5)."""
    for edge in Edge:
        if waiting := _waiting(preview, side, edge):
            band, colour = zone_of(preview.state, waiting[0]), theme.side_colour(side)
            scene.area(shapely.Polygon(band), colour, 0.07, is_dashed=True)
            _name_zone(scene, f"{side.label} comes on here", band, waiting, colour, 0.5)


def _waiting(preview: DraftPreview, side: Side | None, edge: Edge | None) -> list[Unit]:
    units = preview.state.units
    return [each for each in units if (each.side, each.edge) == (side, edge) and not each.on_table]


def _name_zone(
    scene: Scene,
    title: str,
    zone: Sequence[Point],
    units: Sequence[Unit],
    colour: Colour,
    down: float = 0,
) -> None:
    """`down` is how far down the zone the names are, as a share of its depth."""
    names = [", ".join(filter(None, (each.name, describe_arrival(each)))) for each in units]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"and {len(names) - _MOST_NAMED + 1} more"]
    left, top, right, bottom = bounds_of(zone)
    x, y = scene.camera.to_screen(((left + right) / 2, top + (bottom - top) * down / 2))
    for row, name in enumerate((title, *names)):
        ink = mix(colour, WHITE, 0.75 if row else 0.3)
        draw_label(scene, name, (x, y + 16 + 21 * row), ink)


def _draw_absent(scene: Scene, piece: Item) -> None:
    if piece.is_area:
        scene.area(piece.shape, WHITE, 0.2, is_dashed=True)
    else:
        scene.gui.line(scene.on_screen(piece.points), faded(NIGHT, 0.5), 5)
        scene.gui.dashes(scene.on_screen(piece.points), WHITE, 3, dash=5)
    draw_label(scene, f"Absent: {piece.label}", shifted(_middle(scene, piece), (0, 18)), theme.TEXT)


def _draw_task(scene: Scene, task: Item) -> None:
    """A square, as in play."""
    at = _middle(scene, task)
    scene.area(scene.state.table.geodesic.area_within(task.points[0], TASK_RANGE), GOLD, 0.2)
    scene.gui.box(FRect(at, (0, 0)).inflate(19, 19), NIGHT, 3, GOLD)
    scene.gui.icon("task", at, 13, GOLD)
    scene.occupy(task.points[0], 20)
    draw_label(scene, task.label, shifted(at, (0, 22)), mix(GOLD, WHITE, 0.3))


def _draw_route(scene: Scene, route: Item) -> None:
    points, gui = scene.on_screen(route.points), scene.gui
    gui.line(points, NIGHT, 4)
    gui.dashes(points, ROUTE, 2)
    for start, end in pairwise(points):
        if dist(start, end) > 30:
            middle = lerp(start, end, 0.62)
            gui.arrow(shifted(middle, heading(end, start), 11), middle, ROUTE, head=11)
    for at in points:
        gui.circle(at, 3.5, ROUTE)
    draw_label(scene, route.label, shifted(points[0], (0, -17)), ROUTE)


def _draw_marker(scene: Scene, item: Item) -> None:
    colour = theme.side_colour(item.side) if item.side else GOLD
    colour, at = ROUTE if item.category is Category.PLACE else colour, _middle(scene, item)
    label = f"Secret: {item.label}" if "secret_goals" in item.where else item.label
    if item.is_area:
        shape = shapely.Polygon() if item.fault else item.shape
        scene.area(shape, colour, 0.1, is_dashed=True)
    elif item.category is not Category.PLACE:
        reach = holding_area(scene.state, item.points[0])
        scene.area(reach, colour, 0.09, is_dashed=item.category is Category.GOAL)
    if not item.is_area:
        scene.gui.circle(at, 10, NIGHT)
        scene.gui.circle(at, 10, colour, 1.5)
        scene.gui.icon("pin" if item.category is Category.PLACE else "rally", at, 12, colour)
        scene.occupy(item.points[0], 20)
    draw_label(scene, label, shifted(at, (0, 22)), mix(colour, WHITE, 0.3))


def draw_label(
    scene: Scene, text: str, at: Point, colour: Colour, longest: int = _LONGEST_LABEL
) -> None:
    """It moves down or up to avoid what is `occupied`, and is not drawn if `at` is out of view."""
    text = text if len(text) <= longest else f"{text[: longest - 1]}…"
    rect = FRect(at, (0, 0)).inflate(scene.gui.width_of(text, theme.TINY, True) + 12, 18)
    places = (rect.move(0, 21 * rows) for rows in (0, 1, 2, 3, -1, -2))
    rect = next((each for each in places if each.collidelist(scene.occupied) < 0), rect)
    if scene.camera.viewport.collidepoint(at):
        scene.tag(text, rect.center, colour, theme.TINY)


def _middle(scene: Scene, item: Item) -> Point:
    return scene.camera.to_screen(centre_of([item]))
