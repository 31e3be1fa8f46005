"""The shapes of the places that are known before a battle begins, as they depend on no unit."""

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.state import State
from game.geometry.board import Edge
from game.rules.conditions.places import fixed_place, standard_place


def place_shape(state: State, words: str) -> BaseGeometry | None:
    """The point, the edge or the piece that a PLACE means. None for one that moves."""
    if place := fixed_place(state, words):
        return shapely.Point(place.at) if place.shape is None else place.shape
    form, size = phrase.form if (phrase := standard_place(words.lower())) else "", state.board.size
    for edge in Edge:
        if form == f"{edge} edge":
            return shapely.LineString(edge.ends(size))
    return shapely.box(0, 0, *size).centroid if form == "centre" else None
