"""What a Tiled object, tile or layer is, by its name, its class and its properties."""

from collections.abc import Sequence
from typing import NamedTuple

from game.geometry.board import Kind
from game.importers.tiled.file import Named
from game.importers.tiled.names import meaning_of, words_of
from game.importers.tiled.properties import Clue, facts_in, marks_in
from game.importers.tiled.vocabulary import Meaning, Sense

SHAPED = "collision shapes"
"""What the user may call the tiles that have them."""

_INTANGIBLE = (Sense.EVENT, Sense.EFFECT, Sense.ACTOR)
"""Such things are often named after terrain: the warp called "house"."""
_NOT_TERRAIN = (*_INTANGIBLE, Sense.PROP, Sense.GROUND, Sense.DECORATION)
_RANKS = (_INTANGIBLE, (Kind.DOOR, Kind.WINDOW), tuple(Kind), (Sense.SOLID,), tuple(Sense))
_OPAQUE = (Kind.WALL, Kind.BUILDING)
_IN_THE_WAY = (*_OPAQUE, Kind.WINDOW, Kind.BARRICADE)


class Guess(NamedTuple):
    kind: Kind | None
    clue: str = ""


class Setting(NamedTuple):
    """What a layer and its groups say of the things in it."""

    clue: Clue
    """From the nearest of them that tells anything."""
    facts: Sequence[Clue]
    """From their properties, the nearest first."""

    @classmethod
    def of(cls, lineage: Sequence[Named]) -> "Setting":
        clues = (_telling(_clues(each, is_name_trusted=True)) for each in lineage)
        facts = [fact for each in lineage for fact in facts_in(each.properties)]
        return cls(next(filter(None, clues), Clue("", None)), facts)

    @property
    def kind(self) -> Kind | None:
        return guess(Named(), self).kind


def guess(
    thing: Named,
    setting: Setting,
    *,
    is_tile: bool = False,
    is_shaped: bool = False,
    is_in_mixed_layer: bool = False,
) -> Guess:
    layer = setting.clue
    own = _clues(thing, is_name_trusted=layer.meaning not in _INTANGIBLE)
    clue = _telling(own)
    meaning = clue.meaning if clue else None
    if meaning in _INTANGIBLE or (is_tile and layer.meaning in (*_INTANGIBLE, Sense.ENTITY)):
        return Guess(None)
    if meaning is Sense.SOLID:
        clue = layer if isinstance(layer.meaning, Kind) else clue
    elif not isinstance(meaning, Kind):
        is_stranger = is_in_mixed_layer and bool(thing.titles)
        if _is_as_its_layer(meaning, layer.meaning, is_tile, is_stranger):
            clue = layer
        elif is_shaped and not {meaning, layer.meaning} & {*_INTANGIBLE, Sense.ENTITY}:
            clue = None if is_stranger else Clue(SHAPED, Sense.SOLID)
    if not (clue and (kind := _kind(clue.meaning))):
        return Guess(None)
    sources = facts_in(thing.properties), own, setting.facts, [layer]
    return _corrected(Guess(kind, clue.text), sources)


def is_mixed(things: Sequence[Named], setting: Setting) -> bool:
    """Whether a layer holds more than terrain, so that an unknown name in it is not terrain.

    A layer of walls holds walls, whatever each is called. One of obstacles may hold monsters too.
    """
    if isinstance(setting.clue.meaning, Kind) or not any(map(is_named_terrain, things)):
        return False
    meanings = (meaning_of(title) for each in things for title in each.titles)
    return setting.clue.meaning is not Sense.SOLID or Sense.ACTOR in meanings


def is_named_terrain(thing: Named) -> bool:
    return any(_kind(meaning_of(each)) for each in thing.titles)


def is_blank(thing: Named, setting: Setting) -> bool:
    """Whether nothing at all is said of it."""
    return not (facts_in(thing.properties) or setting.clue.meaning or setting.facts)


def is_intangible(thing: Named) -> bool:
    """Such as the part of a tile from which a player may use it."""
    clue = _telling(_clues(thing, is_name_trusted=True))
    return clue is not None and clue.meaning in (Sense.EVENT, Sense.EFFECT)


def is_dry_land(thing: Named) -> bool:
    return any(
        meaning_of(title) is Sense.GROUND or "terrain" in words_of(title) for title in thing.titles
    )


def is_bridge(thing: Named) -> bool:
    titles = (each for each in thing.titles if meaning_of(each) is Sense.GROUND)
    return any({"bridge", "ford"} & {*words_of(each)} for each in titles)


def names_of(thing: Named) -> tuple[str, ...]:
    """All that the user may call it: `collides` for `collides = true`, and so on."""
    return (*thing.titles, *marks_in(thing.properties))


def _kind(meaning: Meaning | None) -> Kind | None:
    return Kind.WALL if meaning is Sense.SOLID else meaning if isinstance(meaning, Kind) else None


def _is_as_its_layer(
    own: Meaning | None, layer: Meaning | None, is_tile: bool, is_stranger: bool
) -> bool:
    if not _kind(layer) or own is Sense.WALKABLE or (own is Sense.ENTITY and not is_tile):
        return False
    if own in _NOT_TERRAIN:
        # A table is solid among the collisions, and a tile with a torch on it is still wall.
        return layer is Sense.SOLID or (is_tile and own is not Sense.GROUND)
    return own is Sense.TRANSPARENT or not is_stranger


def _clues(thing: Named, *, is_name_trusted: bool) -> list[Clue]:
    """A name is free text, so a class or a property that disagrees with it outweighs it."""
    formal = [Clue(thing.family, meaning_of(thing.family)), *facts_in(thing.properties)]
    name, said = Clue(thing.name, meaning_of(thing.name)), {each.meaning for each in formal}
    is_terrain = formal[0].meaning is Sense.SOLID or any(
        isinstance(each.meaning, Kind) and each.is_true for each in formal
    )
    if isinstance(name.meaning, Kind):
        is_name_trusted &= said.isdisjoint(_NOT_TERRAIN)
    elif is_terrain:
        is_name_trusted = False
    return [name, *formal] if is_name_trusted else formal


def _telling(clues: Sequence[Clue]) -> Clue | None:
    """The one that says most."""
    said = [each for each in clues if each.is_true]
    return next((each for rank in _RANKS for each in said if each.meaning in rank), None)


def _corrected(found: Guess, sources: Sequence[Sequence[Clue]]) -> Guess:
    """By what is said of walking and seeing through it. The first source to say is believed."""

    def said(*meanings: Meaning | None) -> list[Clue]:
        about = ([fact for fact in each if fact.meaning in meanings] for each in sources)
        return next(filter(None, about), [])

    movement, sight = said(Sense.SOLID, Sense.WALKABLE), said(Sense.TRANSPARENT)
    is_open = movement and not any(f.meaning is Sense.SOLID and f.is_true for f in movement)
    if (is_open and found.kind in _IN_THE_WAY) or not all(f.is_true for f in said(found.kind)):
        return Guess(None)
    fords = [fact for fact in movement if fact.meaning is Sense.WALKABLE]
    if is_open and fords and found.kind is Kind.WATER:
        return Guess(Kind.ROUGH, fords[0].text)
    if sight and sight[0].is_true and found.kind in _OPAQUE:
        return Guess(Kind.WINDOW, sight[0].text)
    return found
