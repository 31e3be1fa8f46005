"""Drawing a mission for its designer: what sets each event off, and what it or a task changes."""

from collections.abc import Collection
from math import dist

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


def draw_triggers_and_links(
    scene: Scene, preview: DraftPreview, selection: Collection[KeyPath]
) -> None:
    """They go under the markers, the labels and the models."""
    for each in mission_links(preview):
        is_selected = each.where in selection
        colour = GOLD if is_selected else EVENT
        for area in each.triggers:
            scene.area(area, colour, 0.28 if is_selected else 0.18, is_dashed=not is_selected)
        for link in each.links:
            if ends := _arrow_for(scene, each, link):
                _draw_arrow(scene, ends[0], ends[1], colour)


def name_triggers_and_links(
    scene: Scene, preview: DraftPreview, selection: Collection[KeyPath]
) -> None:
    linked = mission_links(preview)
    is_crowded = sum(len(each.links) for each in linked) > _MOST_NAMED_LINKS
    for each in sorted(linked, key=lambda each: each.where not in selection):
        is_selected = each.where in selection
        ink = mix(GOLD if is_selected else EVENT, WHITE, 0.3)
        for left, top, right, _ in (area.bounds for area in each.triggers):
            at = scene.camera.to_screen(((left + right) / 2, top))
            draw_label(scene, f"Event: {each.name}", shifted(at, (0, -11)), ink)
        for link in each.links if is_selected or not is_crowded else ():
            words = f"{link.verb} {link.whom if is_selected else ''}".strip()
            words = words if _arrow_for(scene, each, link) else f"{each.name}: {words}"
            at = shifted(scene.camera.to_screen(link.to), (0, -22))
            draw_label(scene, words, at, ink, _LONGEST_LABEL)


def _arrow_for(scene: Scene, linked: Linked, link: Link) -> list[Point]:
    """Its ends on the screen, if it comes from somewhere that is far enough off."""
    ends = scene.on_screen((linked.origin, link.to)) if linked.origin else []
    return ends if ends and dist(*ends) > _SHORTEST_LINK else []


def _draw_arrow(scene: Scene, start: Point, end: Point, colour: Colour) -> None:
    way = heading(start, end)
    tail, tip = shifted(start, way, _CLEARANCE), shifted(end, way, -_CLEARANCE / 3)
    scene.gui.line((tail, tip), NIGHT, 4)
    scene.gui.dashes((tail, tip), colour, 2)
    scene.gui.arrow(shifted(tip, way, -12), tip, colour, head=12)
