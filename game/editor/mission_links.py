"""Where on the table each event is set off, and what it or a task changes there."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.editor.mission_edits import EVENTS, TASKS, names_for
from game.editor.phrases.forms import FilledForm, conditions_in, effects_in
from game.editor.preview import DraftPreview
from game.engine.state import State
from game.formats.problems import KeyPath
from game.geometry.joining import shape_of
from game.geometry.plane import Point, centroid
from game.geometry.shapes import middle_point
from game.rules.conditions.context import is_named, pieces_named
from game.rules.conditions.grammar import NUMBER, PIECE, PLACE, UNIT
from game.rules.conditions.location import NEAR
from game.rules.zones import zone_of
from game.scenarios.fixed_places import place_shape


class Link(NamedTuple):
    to: Point
    verb: str
    whom: str = ""
    """Who is brought on."""


class Linked(NamedTuple):
    """An event or a task."""

    where: KeyPath
    name: str
    triggers: tuple[BaseGeometry, ...]
    """The areas that its conditions ask a unit to be in, or not to be in."""
    origin: Point | None
    """Where its links begin, if it is anywhere."""
    links: tuple[Link, ...]


@lru_cache(maxsize=1)
def mission_links(preview: DraftPreview) -> list[Linked]:
    state, found = preview.state, []

    def links(do: tuple[str, ...]) -> tuple[Link, ...]:
        effects = effects_in(do, names_for(preview))
        return tuple(dict.fromkeys(link for each in effects for link in _links(state, each)))

    for index, event in enumerate(state.mission.events):
        areas = (_trigger(state, each) for each in conditions_in(event.when))
        triggers = tuple(filter(None, areas))
        origin = middle_point(triggers[0]) if triggers else None
        found.append(Linked((*EVENTS, index), event.name, triggers, origin, links(event.do)))
    for index, task in enumerate(state.mission.tasks):
        found.append(Linked((*TASKS, index), task.name, (), task.at, links(task.do)))
    return found


def _trigger(state: State, condition: FilledForm) -> BaseGeometry | None:
    words = condition.fill(PLACE)
    if not words or (place := place_shape(state, words)) is None:
        return None
    usual = state.rules.objective_range if "hold" in condition.form else NEAR
    inches = float(condition.fill(NUMBER)) if condition.measures else usual
    return place.buffer(inches) & shapely.box(0, 0, *state.board.size)


def _links(state: State, effect: FilledForm) -> Iterator[Link]:
    verb = " ".join(takewhile(str.islower, effect.form.split()))
    for index in pieces_named(state.board, effect.fill(PIECE)):
        yield Link(middle_point(shape_of(state.board.terrain[index])), verb)
    if words := effect.fill(PLACE):
        if (place := place_shape(state, words)) is not None:
            yield Link(middle_point(place), verb, effect.fill(UNIT))
    elif words := effect.fill(UNIT):
        for unit in (each for each in state.units if is_named(state, each, words)):
            if verb == "bring on" and not unit.on_table:
                yield Link(centroid(zone_of(state, unit)), verb, words)
            elif unit.on_table:
                yield Link(unit.centre, verb)
