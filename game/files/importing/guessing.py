"""What kind of terrain a name suggests. No convention says, so these are the words in use."""

import re

from game.geometry.board import Kind

_WORDS = {
    Kind.DOOR: "door doorway gate",
    Kind.WINDOW: "window",
    Kind.BARRICADE: "barricade barrier fence hedge sandbag",
    Kind.WOODS: "wood tree forest bush grove jungle",
    Kind.HILL: "hill mound",
    Kind.ROUGH: "rough rubble mud swamp marsh crater",
    Kind.WATER: "water lake river pond sea lava pit chasm",
    Kind.ASTEROID: "asteroid",
    Kind.NEBULA: "nebula",
    Kind.BUILDING: "building house rock boulder pillar column cliff",
    Kind.WALL: "wall collision collider collide collidable colliding solid obstacle block blocked "
    "blocker blocking impassable",
}
_ACTORS = "player spawn spawner start exit enemy npc entity item pickup trigger camera light sound"


def kind_called(name: str) -> Kind | None:
    """
    >>> kind_called("BigTrees2"), kind_called("wall_door"), kind_called("wallpaper")
    (<Kind.WOODS: 'woods'>, <Kind.DOOR: 'door'>, None)
    """
    words = _words(name)
    return next((kind for kind, known in _WORDS.items() if words & {*known.split()}), None)


def is_actor(name: str) -> bool:
    """Whether it names something of another game's that is no part of the ground."""
    return bool(_words(name) & {*_ACTORS.split()})


def _words(name: str) -> set[str]:
    words = [each.lower() for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    return {each.removesuffix(ending) for each in words for ending in ("", "s", "es")}
