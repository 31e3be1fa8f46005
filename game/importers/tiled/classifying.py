"""Guessing the kind of terrain of a Tiled object or tile, from its name, class and properties."""

from collections.abc import Sequence
from typing import NamedTuple

from game.geometry.board import Kind
from game.importers.tiled.head_nouns import meaning_of, words_of
from game.importers.tiled.properties import Clue, property_clues, property_names
from game.importers.tiled.schema import TiledElement
from game.importers.tiled.vocabulary import Meaning, Sense

COLLISION_SHAPES = "collision shapes"
"""The name by which `--as` refers to the tiles that have collision shapes."""

_INTANGIBLE = (Sense.EVENT, Sense.EFFECT, Sense.ACTOR)
"""These are never terrain, though they are often named after it: a warp called "house"."""
_NOT_TERRAIN = (*_INTANGIBLE, Sense.PROP, Sense.GROUND, Sense.DECORATION)
_PRIORITY = (_INTANGIBLE, (Kind.DOOR, Kind.WINDOW), tuple(Kind), (Sense.SOLID,), tuple(Sense))
_OPAQUE = (Kind.WALL, Kind.BUILDING)
_BLOCKING = (*_OPAQUE, Kind.WINDOW, Kind.BARRICADE)


class Guess(NamedTuple):
    """A kind of None means no terrain. `clue` is the text that decided it, for the report."""

    kind: Kind | None
    clue: str = ""


class LayerContext(NamedTuple):
    """The clues that a layer and its groups give about everything in the layer."""

    clue: Clue
    """The strongest clue of the innermost one that has any."""
    facts: Sequence[Clue]
    """The clues in their properties, innermost first."""

    @classmethod
    def of(cls, lineage: Sequence[TiledElement]) -> "LayerContext":
        clues = (_strongest(_clues(each, is_name_trusted=True)) for each in lineage)
        facts = [fact for each in lineage for fact in property_clues(each.properties)]
        return cls(next(filter(None, clues), Clue("", None)), facts)

    @property
    def kind(self) -> Kind | None:
        return guess(TiledElement(), self).kind


def guess(
    element: TiledElement,
    context: LayerContext,
    *,
    is_tile: bool = False,
    has_shapes: bool = False,
    is_in_mixed_layer: bool = False,
) -> Guess:
    """Judge by the element's own clues, then by its layer's, and last by its collision shapes."""
    layer = context.clue
    own = _clues(element, is_name_trusted=layer.meaning not in _INTANGIBLE)
    clue = _strongest(own)
    meaning = clue.meaning if clue else None
    if meaning in _INTANGIBLE or (is_tile and layer.meaning in (*_INTANGIBLE, Sense.ENTITY)):
        return Guess(None)
    if meaning is Sense.SOLID:
        clue = layer if isinstance(layer.meaning, Kind) else clue
    elif not isinstance(meaning, Kind):
        is_outlier = is_in_mixed_layer and bool(element.name_and_class)
        if _inherits_from_layer(meaning, layer.meaning, is_tile, is_outlier):
            clue = layer
        elif has_shapes and not {meaning, layer.meaning} & {*_INTANGIBLE, Sense.ENTITY}:
            clue = None if is_outlier else Clue(COLLISION_SHAPES, Sense.SOLID)
    if not (clue and (kind := _kind(clue.meaning))):
        return Guess(None)
    sources = property_clues(element.properties), own, context.facts, [layer]
    return _corrected(Guess(kind, clue.text), sources)


def is_mixed(elements: Sequence[TiledElement], context: LayerContext) -> bool:
    """Whether a layer holds more than terrain, so that an unknown name in it is not terrain.

    A layer of walls holds only walls, whatever their names. One of obstacles may hold monsters too.
    """
    if isinstance(context.clue.meaning, Kind) or not any(map(is_named_terrain, elements)):
        return False
    meanings = (meaning_of(name) for each in elements for name in each.name_and_class)
    return context.clue.meaning is not Sense.SOLID or Sense.ACTOR in meanings


def is_named_terrain(element: TiledElement) -> bool:
    return any(_kind(meaning_of(each)) for each in element.name_and_class)


def has_clues(element: TiledElement, context: LayerContext) -> bool:
    """Whether its properties or its layer say anything about it."""
    return bool(property_clues(element.properties) or context.clue.meaning or context.facts)


def is_intangible(element: TiledElement) -> bool:
    """Whether it is an event or an effect, such as the area from which a tile can be used."""
    clue = _strongest(_clues(element, is_name_trusted=True))
    return clue is not None and clue.meaning in (Sense.EVENT, Sense.EFFECT)


def is_dry_land(element: TiledElement) -> bool:
    names = element.name_and_class
    return any(meaning_of(name) is Sense.GROUND or "terrain" in words_of(name) for name in names)


def is_bridge(element: TiledElement) -> bool:
    return _is_ground_called("bridge", element)


def is_ford(element: TiledElement) -> bool:
    return _is_ground_called("ford", element)


def _is_ground_called(word: str, element: TiledElement) -> bool:
    names = (each for each in element.name_and_class if meaning_of(each) is Sense.GROUND)
    return any(word in words_of(each) for each in names)


def names_of(element: TiledElement) -> tuple[str, ...]:
    """Every name by which `--as` can refer to it."""
    return (*element.name_and_class, *property_names(element.properties))


def _kind(meaning: Meaning | None) -> Kind | None:
    return Kind.WALL if meaning is Sense.SOLID else meaning if isinstance(meaning, Kind) else None


def _inherits_from_layer(
    own: Meaning | None, layer: Meaning | None, is_tile: bool, is_outlier: bool
) -> bool:
    if not _kind(layer) or own is Sense.WALKABLE or (own is Sense.ENTITY and not is_tile):
        return False
    if own in _NOT_TERRAIN:
        # A table is solid among the collisions, and a tile with a torch on it is still wall.
        return layer is Sense.SOLID or (is_tile and own is not Sense.GROUND)
    return own is Sense.TRANSPARENT or not is_outlier


def _clues(element: TiledElement, *, is_name_trusted: bool) -> list[Clue]:
    """A name is free text, so it is dropped if the class or a property contradicts it."""
    name, class_name = (Clue(text, meaning_of(text)) for text in (element.name, element.class_name))
    declared = [class_name, *property_clues(element.properties)]
    is_terrain = class_name.meaning is Sense.SOLID or any(
        isinstance(each.meaning, Kind) and each.is_true for each in declared
    )
    if isinstance(name.meaning, Kind):
        is_name_trusted &= not any(each.meaning in _NOT_TERRAIN for each in declared)
    elif is_terrain:
        is_name_trusted = False
    return [name, *declared] if is_name_trusted else declared


def _strongest(clues: Sequence[Clue]) -> Clue | None:
    """The true clue with the highest priority."""
    true = [each for each in clues if each.is_true]
    return next((each for rank in _PRIORITY for each in true if each.meaning in rank), None)


def _corrected(guessed: Guess, sources: Sequence[Sequence[Clue]]) -> Guess:
    """Apply the clues about walking and seeing through it. The first source with any decides."""

    def clues_about(*meanings: Meaning | None) -> list[Clue]:
        matching = ([fact for fact in each if fact.meaning in meanings] for each in sources)
        return next(filter(None, matching), [])

    movement, sight = clues_about(Sense.SOLID, Sense.WALKABLE), clues_about(Sense.TRANSPARENT)
    is_open = movement and not any(f.meaning is Sense.SOLID and f.is_true for f in movement)
    is_denied = not all(fact.is_true for fact in clues_about(guessed.kind))
    if is_denied or (is_open and guessed.kind in _BLOCKING):
        return Guess(None)
    fords = [fact for fact in movement if fact.meaning is Sense.WALKABLE]
    if is_open and fords and guessed.kind is Kind.WATER:
        return Guess(Kind.ROUGH, fords[0].text)
    if sight and sight[0].is_true and guessed.kind in _OPAQUE:
        return Guess(Kind.WINDOW, sight[0].text)
    return guessed
