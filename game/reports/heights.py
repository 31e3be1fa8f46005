"""Saying what a line of sight passes over, and from where (G5)."""

from collections.abc import Iterable

from game.geometry.board import Kind
from game.geometry.sight.seen_over import SeenOver
from game.geometry.terrain import Feature
from game.rules.wording import listed

_MOST_NAMED = 3


def with_height(piece: Feature) -> str:
    return f"{piece} (height {piece.height:g})"


def name_pieces(pieces: Iterable[Feature]) -> str:
    names = list(dict.fromkeys(map(with_height, pieces)))
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return listed(names)


def describe_seen_over(over: SeenOver) -> str:
    """As in: over the pump house (height 1), from the hill (height 2)."""
    roof = "the roof of " * (over.vantage.kind is Kind.BUILDING)
    vantage = f"{'from' if over.is_watchers else 'up to'} {roof}{with_height(over.vantage)}"
    return f"over {name_pieces(piece for piece, _ in over.pieces)}, {vantage}"
