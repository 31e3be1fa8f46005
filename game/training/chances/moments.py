"""The few activations that explain a side's result."""

from collections.abc import Callable
from typing import NamedTuple

from game.engine.sides import Side
from game.match.replay import turn_name
from game.training.chances.swings import Chances, Stretch, Swing
from game.training.chances.words import causes, signed, what_happened

_NOTABLE = 0.05


class Moment(NamedTuple):
    stop: int
    """Where it begins in the replay."""
    title: str
    words: str
    causes: str
    """What each cause did for the side, in points."""


def key_moments(chances: Chances, side: Side) -> list[Moment]:
    """The turning point, the luck that did most for the result, and the winner's best play."""
    way = 1 if chances.whole.swing.for_side(side).total >= 0 else -1
    ahead = side if way > 0 else side.other

    def most(part: Callable[[Swing], float]) -> Stretch | None:
        sizes = {e: part(e.swing.for_side(ahead)) for e in chances.activations}
        notable = (each for each, size in sizes.items() if size >= _NOTABLE)
        return max(notable, key=sizes.__getitem__, default=None)

    found = {
        "The turning point": chances.turning_point,
        f"{side.label}'s {'best' if way > 0 else 'worst'} luck": most(lambda swing: swing.luck),
        f"{ahead.label}'s best play": most(lambda swing: swing.decisions(ahead)),
    }
    first_titles = {each: title for title, each in reversed(found.items()) if each}
    return [_moment(chances, each, first_titles[each], side) for each in sorted(first_titles)]


def _moment(chances: Chances, stretch: Stretch, title: str, side: Side) -> Moment:
    turn = turn_name(chances.replay.stops[stretch.stop].state.turn)
    parts = ", ".join(f"{cause} {signed(n)}" for cause, n in causes(stretch.swing, side))
    words = f"{what_happened(chances, stretch)}."
    return Moment(stretch.stop, f"{turn}: {title}", words, f"For {side.label}: {parts}")
