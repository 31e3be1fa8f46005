"""Where and when each round of a volley flies, so that it hits or misses as its die will."""

from collections.abc import Sequence
from math import dist, tau
from random import Random
from typing import NamedTuple

from game.engine.narration import FireStyle, Shot
from game.geometry.plane import Point, heading, lerp, polar, shifted
from game.ui.board.cue import Volley

_MOST_ROUNDS = 30
_MUZZLE = 0.75  # Inches from the middle of a base.
BURSTS = {
    FireStyle.TRACER: 0.16,
    FireStyle.PULSE: 0.13,
    FireStyle.PLASMA: 0.26,
    FireStyle.PELLETS: 0.12,
}
"""The styles that fire many rounds, with the seconds for which each flies."""


class Round(NamedTuple):
    """Its places are in inches, and its times in seconds."""

    style: FireStyle
    start: Point
    end: Point
    leaves: float
    arrives: float
    is_hit: bool
    seed: int


def plan_rounds(shots: Sequence[Shot], volley: Volley) -> list[Round]:
    """As many hit as the dice will say, unless there are too many to draw."""
    random, lands = Random(str(shots[:1])), volley.lands_at
    each_has = max(_MOST_ROUNDS // max(len(shots), 1), 1)
    fired = [shot for turn in range(each_has) for shot in shots if turn < _rounds_in(shot)]
    hits, rounds = volley.hits or 0, []
    for index, shot in enumerate(fired):
        way, is_hit = heading(shot.start, shot.end), index < hits
        start = shifted(shot.start, way, min(_MUZZLE, dist(shot.start, shot.end) / 3))
        wide = random.choice((-1, 1)) * random.uniform(0.7, 1.4)
        end = shifted(shifted(shot.end, (-way[1], way[0]), wide), way, random.uniform(-0.6, 2))
        end = polar(shot.end, 0.2, random.uniform(0, tau)) if is_hit else end
        arrives, leaves = lands + random.uniform(0, 0.1), random.uniform(0, 0.12)
        if flight := BURSTS.get(shot.style):
            misses = (index - hits) / max(len(fired) - hits, 1)
            arrives = arrives if is_hit else flight + misses * (lands - flight + 0.1)
            leaves = arrives - flight
        elif shot.style in (FireStyle.SLUG, FireStyle.BEAM):
            leaves = arrives - 0.07
        elif index >= len(fired) - volley.stopped:
            end, arrives = lerp(start, end, random.uniform(0.55, 0.75)), volley.stopped_at
        rounds.append(Round(shot.style, start, end, leaves, arrives, is_hit, index))
    return rounds


def _rounds_in(shot: Shot) -> int:
    if shot.style is FireStyle.FLAME:
        return 1
    return shot.rounds + 2 * (shot.style in BURSTS)
