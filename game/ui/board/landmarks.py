"""Naming the places and the pieces that a player has been told of.

The others stay unmarked, since a place that only an event or a doctrine names would give it away.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from pygame import FRect

from game.engine.mission import Objective
from game.engine.sides import Side
from game.engine.state import State
from game.geometry.plane import centroid
from game.rules.missions.briefing import victory_conditions
from game.ui.board.name_plates import draw_plate, marker_place
from game.ui.board.scene import Scene
from game.ui.toolkit import theme

_PIN = 7  # A marker's radius.


def landmarks(state: State, sides: Iterable[Side], messages: Iterable[str] = ()) -> list[Objective]:
    """Those that are named by these sides' briefings, a message or a victory condition."""
    mission = state.mission
    conditions = (words for event in victory_conditions(state) for words in event.when)
    told = [*(mission.forces[side].briefing for side in sides), *messages, *conditions]
    if not (text := "\n".join(filter(None, told))):
        return []
    present = (each for each in reversed(state.board.terrain) if each.name and not each.absent)
    named = {each.name: Objective(each.name, centroid(each.points)) for each in present}
    named |= {each.name: each for each in (*mission.places, *mission.objectives)}
    return [each for each in named.values() if is_mentioned(each.name, text)]


@lru_cache(maxsize=1024)
def is_mentioned(name: str, text: str) -> bool:
    """
    >>> [is_mentioned(each, "Hold Varda Bridge, at the old mill's gate") for each in
    ...  ("the bridge", "old-mill", "ridge")]
    [True, True, False]
    """
    words = re.findall(r"[^\W_]+", name.casefold().removeprefix("the "))
    # Only Latin letters end a word, because some scripts have no spaces.
    pattern = r"(?<![a-z0-9])" + r"[\W_]*".join(words) + r"s?(?![a-z0-9])"
    return bool(words and re.search(pattern, text.casefold()))


def mark_landmarks(scene: Scene, places: Iterable[Objective]) -> None:
    """A piece or an objective can be seen already, and gains only its name."""
    for place in places:
        at = scene.camera.to_screen(place.at)
        if not scene.camera.viewport.collidepoint(at):
            continue
        marker = FRect(at, (0, 0)).inflate([max(scene.camera.zoom, 16)] * 2)
        if place in scene.state.mission.places:
            marker = marker_place(scene, place.at, _PIN)
            scene.occupied.append(marker)
            if not any(marks[0].collidepoint(at) for marks in scene.task_marks.values()):
                scene.gui.line((at, marker.center), theme.TEXT, 1)
            scene.gui.circle(marker.center, _PIN + 1, theme.NIGHT)
            scene.gui.icon("place", marker.center, 2 * _PIN - 2)
        draw_plate(scene, marker.inflate(6, 6), "", place.name, theme.DIM)
