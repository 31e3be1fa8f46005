"""The letter and the colour by which each squad is known, on its bases and on its label."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle
from math import dist, inf
from string import ascii_uppercase
from typing import NamedTuple

from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit
from game.ui.art.looks import is_ship
from game.ui.board.poses import spread_of
from game.ui.toolkit.theme import SKY, Colour, side_colour

_COLOURS = {
    Side.RED: ((255, 128, 56), (255, 208, 64), (250, 150, 164), (250, 236, 212), (222, 84, 190)),
    Side.BLUE: (SKY, (70, 222, 150), (184, 140, 255), (226, 244, 255), (190, 232, 84)),
}
"""Red's are warm and Blue's are cool. More would be too alike to tell apart in a thin line."""
_TOGETHER = 4.5  # Inches between the middles of two bases.


class SquadMark(NamedTuple):
    side: Side
    letter: str
    colour: Colour


def squad_marks(state: State) -> dict[str, SquadMark]:
    """By unit id. A letter never changes, and comes from the side's list, which is no secret.

    Where squads of one colour come together, the later in the list has another until they part.
    """
    marks = dict(_listed_marks(tuple((each.id, each.name, each.side) for each in state.units)))
    for side in Side:
        units = [each for each in state.on_table(side) if not is_ship(each.profile)]
        for index, unit in enumerate(units):
            mark = marks[unit.id]
            alike = (each for each in units[:index] if marks[each.id].colour == mark.colour)
            if any(_gap(unit, each) < _TOGETHER for each in alike):
                marks[unit.id] = mark._replace(colour=_least_near(unit, units, marks))
    ships = (each for each in state.units if is_ship(each.profile))
    return marks | {u.id: marks[u.id]._replace(colour=side_colour(u.side)) for u in ships}


def _least_near(unit: Unit, friends: Sequence[Unit], marks: dict[str, SquadMark]) -> Colour:
    """The colour whose nearest wearer is furthest off."""
    gaps: dict[Colour, float] = dict.fromkeys(_COLOURS[unit.side], _TOGETHER)
    for other in (each for each in friends if each is not unit):
        colour = marks[other.id].colour
        gaps[colour] = min(gaps[colour], _gap(unit, other))
    return max(gaps, key=gaps.__getitem__)


def _gap(one: Unit, other: Unit) -> float:
    """Between their nearest models, if they could be together."""
    if dist(one.centre, other.centre) > spread_of(one) + spread_of(other) + _TOGETHER:
        return inf
    return min(dist(a.at, b.at) for a in one.models for b in other.models)


@lru_cache(maxsize=8)
def _listed_marks(listed: tuple[tuple[str, str, Side], ...]) -> dict[str, SquadMark]:
    marks = {}
    for side in Side:
        names = {unit_id: name for unit_id, name, its_side in listed if its_side is side}
        letters = _letters(names)
        for unit_id, colour in zip(names, cycle(_COLOURS[side])):
            marks[unit_id] = SquadMark(side, letters[unit_id], colour)
    return marks


def _letters(names: dict[str, str]) -> dict[str, str]:
    """A different one for each key. All try their first choice before any tries its second."""
    wanted, holders = {key: _letters_for(name) for key, name in names.items()}, dict[str, str]()
    while wanted:
        for key, choices in [*wanted.items()]:
            if holders.setdefault(next(choices), key) == key:
                del wanted[key]
    return {key: letter for letter, key in holders.items()}


def _letters_for(name: str) -> Iterator[str]:
    """Its number, its initials, its other letters, and then any.

    >>> [next(_letters_for(name)) for name in ("2nd Furnace", "Squad 12", "old stokers", "")]
    ['2', '12', 'O', 'A']
    """
    words = name.upper().split()
    yield from (word for word in words if word.isdecimal() and len(word) <= 2)
    yield from (word[0] for word in words if word[0].isalnum())
    yield from (letter for word in words for letter in word if letter.isalpha() and letter != "I")
    yield from ascii_uppercase
    yield from map(str, count(1))
