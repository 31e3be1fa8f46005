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
    "blocker blocking impassable unwalkable unreachable platform",
}
_ACTORS = (
    "player spawn spawner start exit enemy enemies npc entity entities item pickup coin gem ladder "
    "trigger camera light sound"
)
_DRY_LAND = "ground land grass sand dirt floor island terrain bridge path road"
_DENIALS = {"no", "non", "not"}
_LOOKS = {"shadow", "deco", "decor", "decoration"}


def kind_called(name: str) -> Kind | None:
    """
    >>> kind_called("BigTrees2"), kind_called("wall_door"), kind_called("wallpaper")
    (<Kind.WOODS: 'woods'>, <Kind.DOOR: 'door'>, None)
    >>> kind_called("NoCollision"), kind_called("wall shadows"), kind_called("not walkable")
    (None, None, <Kind.WALL: 'wall'>)
    """
    words = _words(name)
    if words & _DENIALS:
        return Kind.WALL if words & {"walk", "walkable", "passable"} else None
    if words & _LOOKS:
        return None
    return next((kind for kind, known in _WORDS.items() if words & {*known.split()}), None)


def is_actor(name: str) -> bool:
    """Whether it names something of another game's that is no part of the ground."""
    return bool(_words(name) & {*_ACTORS.split()})


def is_dry_land(name: str) -> bool:
    return bool(_words(name) & {*_DRY_LAND.split()})


def _words(name: str) -> set[str]:
    words = [each.lower() for each in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    return {each.removesuffix(ending) for each in words for ending in ("", "s", "es")}
