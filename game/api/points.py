"""Where a side's points came from, as plain data."""

from dataclasses import dataclass, field

from game.rules.score_sheet import ScoreLine


@dataclass(frozen=True, kw_only=True)
class Points:
    side: str
    source: str
    """`objective`, `goal`, `secret`, `event`, `rule` or `other`."""
    name: str
    scored: float
    in_hand: float
    turns: tuple[int, ...] = field(repr=False)


def shown_points(line: ScoreLine) -> Points:
    return Points(
        side=line.side.value,
        source=line.source.value,
        name=line.name,
        scored=float(line.scored),
        in_hand=float(line.in_hand),
        turns=line.turns,
    )
