"""Drawing a mission for its designer: what sets each event off, and what it or a task changes."""

from collections.abc import Collection
from math import dist

import shapely

from game.editor.mission_links import Link, Linked, mission_links
from game.editor.preview import DraftPreview
from game.formats.problems import KeyPath
from game.geometry.plane import Point, heading, shifted
from game.ui.board.scene import Scene
from game.ui.editor.marks import draw_label
from game.ui.toolkit.theme import GOLD, NIGHT, WHITE, Colour, mix

EVENT = (255, 150, 200)
_CLEARANCE = 13  # Layout units between a link's ends and the markers that it joins.
_SHORTEST_LINK = 44
_LONGEST_LABEL = 48
_MOST_NAMED_LINKS = 12  # With more on the table, only those of the selected event are named.


def draw_triggers(scene: Scene, preview: DraftPreview, selection: Collection[KeyPath]) -> None:
    """They go under the markers and the models."""
    for each in mission_links(preview):
        is_selected = each.where in selection
        for area in each.triggers:
            colour = GOLD if is_selected else EVENT
            scene.area(area, colour, 0.28 if is_selected else 0.18, is_dashed=not is_selected)


def draw_links(scene: Scene, preview: DraftPreview, selection: Collection[KeyPath]) -> None:
    linked = mission_links(preview)
    is_crowded = sum(len(each.links) for each in linked) > _MOST_NAMED_LINKS
    for each in sorted(linked, key=lambda each: each.where not in selection):
        is_selected = each.where in selection
        colour = GOLD if is_selected else EVENT
        for area in each.triggers:
            left, top, right, _ = shapely.bounds(area).tolist()
            at = shifted(scene.camera.to_screen(((left + right) / 2, top)), (0, -11))
            draw_label(scene, f"Event: {each.name}", at, mix(colour, WHITE, 0.3))
        for link in each.links:
            _draw_link(scene, each, link, colour, is_named=is_selected or not is_crowded)


def _draw_link(scene: Scene, linked: Linked, link: Link, colour: Colour, is_named: bool) -> None:
    end, words = scene.camera.to_screen(link.to), f"{linked.name}: {link.verb}"
    if linked.origin and dist(start := scene.camera.to_screen(linked.origin), end) > _SHORTEST_LINK:
        _draw_arrow(scene, start, end, colour)
        words = link.verb
    if is_named:
        draw_label(scene, words, shifted(end, (0, -22)), mix(colour, WHITE, 0.3), _LONGEST_LABEL)


def _draw_arrow(scene: Scene, start: Point, end: Point, colour: Colour) -> None:
    way = heading(start, end)
    tail, tip = shifted(start, way, _CLEARANCE), shifted(end, way, -_CLEARANCE / 3)
    scene.gui.line((tail, tip), NIGHT, 4)
    scene.gui.dashes((tail, tip), colour, 2)
    scene.gui.arrow(shifted(tip, way, -12), tip, colour, head=12)
