"""What a Tiled thing's properties say that it is, and that it is not."""

from collections.abc import Mapping
from typing import NamedTuple

from game.geometry.board import Kind
from game.importers.tiled.names import meaning_of, words_of
from game.importers.tiled.vocabulary import MEANINGS, SIGHT, Meaning, Sense

_SWITCHES = {"true": True, "yes": True, "false": False, "no": False, "none": False}
_BITS = {"1": True, "0": False}
_FILLERS = {"is", "has", "can", "enabled", "move", "movement", "player"}
_KIND_KEYS = {"type", "kind", "class", "terrain", "collision", "name", "tile", "object"}


class Clue(NamedTuple):
    text: str
    """As the file has it."""
    meaning: Meaning | None
    is_true: bool = True


def marks_in(properties: Mapping[str, object]) -> list[str]:
    """What the user may call them: `collides` for `collides = true`, `mud` for `type = "mud"`."""
    return [*filter(None, (_mark(*each) for each in properties.items()))]


def facts_in(properties: Mapping[str, object]) -> list[Clue]:
    facts = [*filter(None, (_fact(*each) for each in properties.items()))]
    if not any(each.meaning in (Sense.SOLID, Sense.WALKABLE) for each in facts):
        screens = (
            key for key in properties if _blocks_sight(key) and _switch(key, properties[key])
        )
        facts += [Clue(key, Sense.SOLID) for key in screens]
    return facts


def _fact(key: str, value: object) -> Clue | None:
    words, is_on = _subject(key), _switch(key, value)
    if is_on is None:
        meaning = meaning_of(mark := _mark(key, value))
        # A material is not a kind, but one can see through glass.
        is_material = words == ["material"] and meaning is not Sense.TRANSPARENT
        return Clue(mark, meaning) if meaning and not is_material else None
    text, meaning = key if is_on else f"not {key}", meaning_of(" ".join(words))
    if _blocks_sight(key) or words == ["opaque"]:
        return Clue(text, Sense.TRANSPARENT, not is_on)
    if words in (["trigger"], ["sensor"]):
        return Clue(text, Sense.EVENT) if is_on else None
    if not is_on and (len(words) > 1 or words == ["fake"]):
        return None  # `collides_left = false` leaves it solid from the right.
    if meaning is Sense.WALKABLE and not is_on:
        return Clue(text, Sense.SOLID)
    is_telling = meaning in (*Kind, Sense.SOLID, Sense.WALKABLE, Sense.TRANSPARENT)
    return Clue(text, meaning, is_on) if is_telling else None


def _blocks_sight(key: str) -> bool:
    words = words_of(key)
    return Sense.SOLID in map(MEANINGS.get, words) and not SIGHT.isdisjoint(words)


def _subject(key: str) -> list[str]:
    return [each for each in words_of(key) if each not in _FILLERS]


def _switch(key: str, value: object) -> bool | None:
    """`solid = 1` is a switch, and `door_id = 1` is not."""
    word = "" if value is None else str(value).strip().lower()
    return _BITS[word] if word in _BITS and len(_subject(key)) <= 1 else _SWITCHES.get(word)


def _mark(key: str, value: object) -> str:
    if (is_on := _switch(key, value)) is not None:
        return key if is_on else f"not {key}" * bool(_fact(key, value))
    words = {*words_of(key)}
    is_telling = words == {"material"} or (bool(words) and words <= _KIND_KEYS)
    return value if isinstance(value, str) and is_telling else ""
