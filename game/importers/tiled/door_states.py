"""Whether a Tiled door is open or locked, by its properties or else its names (M3)."""

from collections.abc import Iterator
from itertools import pairwise

from game.geometry.board import DoorState
from game.importers.tiled.head_nouns import words_of
from game.importers.tiled.properties import as_boolean
from game.importers.tiled.schema import TiledElement
from game.importers.tiled.vocabulary import DENIALS, PREPOSITIONS

_STATES = {
    "open": DoorState.OPEN,
    "opened": DoorState.OPEN,
    "locked": DoorState.LOCKED,
    "shut": DoorState.SHUT,
    "closed": DoorState.SHUT,
    "unlocked": DoorState.SHUT,
}
_FILLERS = {"is", "door", "start", "initial", "initially"}


def door_state(*lineage: TiledElement) -> DoorState:
    """What the first of these says that says anything: the door itself, and then its layers."""
    for element in lineage:
        if said := {*_in_properties(element)} or {*_in_names(element)}:
            # A door that is both is locked open, and one that is not locked may still be open.
            return next(e for e in (DoorState.OPEN, DoorState.LOCKED, DoorState.SHUT) if e in said)
    return DoorState.SHUT


def _in_properties(element: TiledElement) -> Iterator[DoorState]:
    for key, value in element.properties.items():
        word = " ".join(each for each in words_of(key) if each not in _FILLERS)
        if word in ("state", "status") and (state := _STATES.get(str(value).strip().lower())):
            yield state
        elif word in _STATES and (is_on := as_boolean(word, value)) is not None:
            is_left_open = word in ("shut", "closed")
            yield _STATES[word] if is_on else DoorState.OPEN if is_left_open else DoorState.SHUT


def _in_names(element: TiledElement) -> Iterator[DoorState]:
    """The door to the open field is not open, and nor is one that is not locked."""
    for name in element.name_and_class:
        for before, word in pairwise(["", *words_of(name)]):
            if word in PREPOSITIONS:
                break
            if word in _STATES and before not in DENIALS:
                yield _STATES[word]
