"""Reading clues to the kind of terrain from a Tiled element's custom properties."""

from collections.abc import Mapping
from typing import NamedTuple

from game.geometry.board import Kind
from game.importers.tiled.head_nouns import meaning_of, words_of
from game.importers.tiled.vocabulary import MEANINGS, SIGHT, Meaning, Sense

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False, "none": False}
_BITS = {"1": True, "0": False}
_FILLERS = {"is", "has", "can", "enabled", "move", "movement", "player"}
_KIND_KEYS = {"type", "kind", "class", "terrain", "collision", "name", "tile", "object"}


class Clue(NamedTuple):
    """Evidence that something has a meaning or, if `is_true` is false, that it has not."""

    text: str
    """The wording in the file."""
    meaning: Meaning | None
    is_true: bool = True


def property_names(properties: Mapping[str, object]) -> list[str]:
    """Their names for `--as`: `collides` for `collides = true`, `mud` for `type = "mud"`."""
    return [*filter(None, (_name(*each) for each in properties.items()))]


def property_clues(properties: Mapping[str, object]) -> list[Clue]:
    clues = [*filter(None, (_clue(*each) for each in properties.items()))]
    if not any(each.meaning in (Sense.SOLID, Sense.WALKABLE) for each in clues):
        opaque = (k for k, v in properties.items() if _blocks_sight(k) and as_boolean(k, v))
        clues += [Clue(key, Sense.SOLID) for key in opaque]
    return clues


def _clue(key: str, value: object) -> Clue | None:
    words, is_on = _subject(key), as_boolean(key, value)
    if is_on is None:
        meaning = meaning_of(name := _name(key, value))
        # A material is not a kind, but one can see through glass.
        is_material = words == ["material"] and meaning is not Sense.TRANSPARENT
        return Clue(name, meaning) if meaning and not is_material else None
    text, meaning = key if is_on else f"not {key}", meaning_of(" ".join(words))
    if _blocks_sight(key) or words == ["opaque"]:
        return Clue(text, Sense.TRANSPARENT, not is_on)
    if words in (["trigger"], ["sensor"]):
        return Clue(text, Sense.EVENT) if is_on else None
    if not is_on and (len(words) > 1 or words == ["fake"]):
        return None  # `collides_left = false` leaves it solid from the right.
    if meaning is Sense.WALKABLE and not is_on:
        return Clue(text, Sense.SOLID)
    is_relevant = meaning in (*Kind, Sense.SOLID, Sense.WALKABLE, Sense.TRANSPARENT)
    return Clue(text, meaning, is_on) if is_relevant else None


def _blocks_sight(key: str) -> bool:
    words = words_of(key)
    return Sense.SOLID in map(MEANINGS.get, words) and not SIGHT.isdisjoint(words)


def _subject(key: str) -> list[str]:
    return [each for each in words_of(key) if each not in _FILLERS]


def as_boolean(key: str, value: object) -> bool | None:
    """None if it is not a flag: `solid = 1` is one, and `door_id = 1` is not."""
    word = "" if value is None else str(value).strip().lower()
    return _BITS[word] if word in _BITS and len(_subject(key)) <= 1 else _BOOLEANS.get(word)


def _name(key: str, value: object) -> str:
    if (is_on := as_boolean(key, value)) is not None:
        return key if is_on else f"not {key}" * bool(_clue(key, value))
    words = {*words_of(key)}
    is_relevant = words == {"material"} or (bool(words) and words <= _KIND_KEYS)
    return value if isinstance(value, str) and is_relevant else ""
