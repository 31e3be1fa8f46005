"""A battle's chances, laid out for the graph in its report."""

from itertools import groupby
from typing import NamedTuple

from game.training.chances.moments import Moment, key_moments
from game.training.chances.swings import Chances
from game.training.chances.words import (
    graph_title,
    luck_and_play,
    side_to_follow,
    turning_point_in_words,
)

WIDTH, HEIGHT = 1000, 200


class ChanceChart(NamedTuple):
    """Places are in the units of an SVG picture of `WIDTH` by `HEIGHT`, with Red at the top."""

    title: str
    summary: str
    turning_point: str
    moments: list[Moment]
    points: list[tuple[float, float]]
    """For each stop."""
    lines: list[tuple[bool, str]]
    """Each stretch of the curve, and whether luck made it."""
    area: str
    turns: dict[int, float]
    """Where each begins."""
    band: tuple[float, float] | None
    """Where the turning point begins and ends."""
    width: int = WIDTH
    height: int = HEIGHT


def chance_chart(chances: Chances) -> ChanceChart:
    replay, first, turning = chances.replay, chances.breaks[0], chances.turning_point
    pitch = WIDTH / max(replay.last - first, 1)
    points = [
        (round(pitch * max(stop - first, 0), 1), round(HEIGHT * (1 - red), 1))
        for stop, red in enumerate(chances.red)
    ]
    by_turn = groupby(range(first, replay.last + 1), key=lambda at: replay.stops[at].state.turn)
    side = side_to_follow(replay, chances.viewer)
    return ChanceChart(
        graph_title(replay, chances.viewer),
        luck_and_play(chances, side),
        turning_point_in_words(chances),
        key_moments(chances, side),
        points,
        [(is_luck, _listed(points[stop : end + 1])) for is_luck, stop, end in chances.runs],
        _listed([(0, HEIGHT / 2), *points[first:], (WIDTH, HEIGHT / 2)]),
        {turn: points[next(stops)][0] for turn, stops in by_turn},
        (points[turning.stop][0], points[turning.end][0]) if turning else None,
    )


def _listed(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
