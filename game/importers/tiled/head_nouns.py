"""Finding what a name means. Its head noun decides: a wall torch is a torch."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from game.formats.limits import LONGEST_NAME
from game.geometry.board import Kind
from game.importers.tiled.vocabulary import (
    DENIALS,
    MATERIALS,
    MEANINGS,
    PREPOSITIONS,
    QUALIFIERS,
    Meaning,
    Sense,
)

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_AND = re.compile(r"[&+/,]|-n-|(?<![A-Za-z])(?i:and)(?![A-Za-z])|(?<=[a-z])And(?=[A-Z])")
_TWO_PLURALS = re.compile(r"([A-Za-z][a-z]+s)[-_ ]?([A-Za-z][a-z]+s)")
_FILE_STYLE = re.compile(r"[A-Za-z\d][-_.][A-Za-z]|[(:\[]| - ")
_ADJECTIVE = re.compile(r".{,2}|.{3,}(ed|ble|less|ous|ish|ern)")
_ENDS_SUBJECT = PREPOSITIONS | DENIALS
_KNOWN = {*MEANINGS, *QUALIFIERS, *_ENDS_SUBJECT}

_MODIFIERS = (Sense.SOLID, Sense.WALKABLE, Sense.TRANSPARENT, Sense.ENTITY, Sense.REGION)
"""These only describe a thing, so they decide its meaning only if no noun does."""
_INTERIORS = ("interior", "inside", "indoor")
_OPENINGS = (Kind.DOOR, Kind.WINDOW)
_PLACES = (Kind.BUILDING, Kind.WOODS, Kind.HILL, Kind.WATER, Kind.ROUGH)


@lru_cache(maxsize=4096)
def meaning_of(name: str) -> Meaning | None:
    """
    >>> [meaning_of(name).name for name in ("BigTrees2", "tree wall", "forest path", "door_house")]
    ['WOODS', 'WALL', 'GROUND', 'DOOR']
    """
    name = name[:LONGEST_NAME]
    pair = _TWO_PLURALS.fullmatch(name)
    if pair and all(isinstance(meaning_of(each), Kind) for each in pair.groups()):
        return meaning_of(pair[1])  # "walls_doors" is a list.
    is_file_style = bool(_FILE_STYLE.search(name))
    meanings = [_meaning(words_of(part), is_file_style) for part in _AND.split(name)]
    # "Floor and walls" covers the floor too, so it cannot all be wall.
    terrain = (each for each in meanings if isinstance(each, Kind) or each is Sense.SOLID)
    if overriding := [each for each in meanings if each in (Sense.GROUND, Sense.WALKABLE)]:
        return overriding[0]
    return next(terrain, meanings[0])


def words_of(name: str) -> list[str]:
    """
    >>> words_of("NPCs"), words_of("stonewalls_2"), words_of("Sand Bags")
    (['npc'], ['stone', 'wall'], ['sandbag'])
    """
    words: list[str] = []
    for word in map(str.lower, _WORD.findall(name[:LONGEST_NAME])):
        if words and (joined := _singular(words[-1] + word)) in MEANINGS and len(word) > 2:
            words[-1] = joined
        else:
            words += _split_compound(word)
    return words


def _singular(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
    return next((each for each in forms if each in _KNOWN), word)


def _split_compound(word: str) -> list[str]:
    """Split two known words that are run together."""
    if (whole := _singular(word)) in _KNOWN:
        return [whole]
    halves = ([_singular(word[:cut]), _singular(word[cut:])] for cut in range(2, len(word) - 2))
    return next((each for each in halves if _KNOWN.issuperset(each)), [word])


def _meaning(words: Sequence[str], is_file_style: bool) -> Meaning | None:
    subject = list(takewhile(lambda word: word not in _ENDS_SUBJECT, words))
    meaning, rest = _subject_meaning(subject, is_file_style), words[len(subject) :]
    for denied in (MEANINGS.get(word) for denial, word in pairwise(rest) if denial in DENIALS):
        if denied is Sense.WALKABLE:
            return meaning if isinstance(meaning, Kind) else Sense.SOLID
        if denied in (Sense.SOLID, Kind.WALL):
            return Sense.WALKABLE
    if not meaning and rest and rest[0] == "of":  # A row of trees.
        return _meaning(rest[1:], is_file_style)
    if not isinstance(meaning, Kind) and Sense.SOLID in map(MEANINGS.get, rest):
        return Sense.SOLID
    return meaning


def _subject_meaning(words: Sequence[str], is_file_style: bool) -> Meaning | None:
    meanings = [MEANINGS[word] for word in words if word in MEANINGS]
    noun = _head_noun(words, is_file_style)
    if Sense.EVENT in meanings and noun not in (Kind.DOOR, Kind.WALL):  # An exit door is a door.
        return Sense.EVENT
    if noun is Kind.BUILDING and words[-1] in _INTERIORS:
        return Sense.GROUND
    # `shadow_wall` is a wall's shadow, but the Shadow Tower is a tower.
    if Sense.EFFECT in meanings and (is_file_style or not isinstance(noun, Kind)):
        noun = Sense.EFFECT
    noun = Sense.DECORATION if Sense.DECORATION in meanings else noun
    if Sense.WALKABLE in meanings and noun not in (Kind.DOOR, Kind.WOODS, Kind.HILL, Kind.ROUGH):
        return Sense.WALKABLE
    if Sense.SOLID in meanings and not isinstance(noun, Kind) and noun is not Sense.EFFECT:
        noun = Sense.SOLID
    if Sense.TRANSPARENT in meanings and noun in (Kind.WALL, Sense.SOLID):
        return Kind.WINDOW
    return noun or next((each for each in _MODIFIERS if each in meanings), None)


def _head_noun(words: Sequence[str], is_file_style: bool) -> Meaning | None:
    """English puts it last. A name in the style of a file name may put it first: `wall_mossy`."""
    noun: Meaning | None = None
    is_material = False
    for word in words:
        meaning = MEANINGS.get(word)
        if meaning in _MODIFIERS or word == "terrain":
            continue
        if not meaning:
            if not (is_file_style or word in QUALIFIERS or _ADJECTIVE.fullmatch(word)):
                noun = None  # It is the noun, and we do not know it.
        elif is_material or not _qualifies(word, noun, is_file_style):
            noun, is_material = meaning, word in MATERIALS
    return noun


def _qualifies(word: str, noun: Meaning | None, is_file_style: bool) -> bool:
    """Whether a word says only what the noun before it is made of, or where that is."""
    if noun in _OPENINGS and MEANINGS[word] in _PLACES:
        return True
    if word in MATERIALS:
        return noun in (Kind.WALL, Sense.GROUND) or (is_file_style and noun is not None)
    return is_file_style and noun in (Kind.WALL, Sense.GROUND) and MEANINGS[word] in _PLACES
