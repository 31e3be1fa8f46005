"""The odds of shots that are fired one after another, each only if its ship is left (DV14)."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine.frames import Frame
from game.rules.delta_vector.battle import Battle, Ship
from game.rules.delta_vector.firing import Fire
from game.rules.delta_vector.gunnery import Chances, harm_chances


class Blow(NamedTuple):
    unit: str
    harm: Chances


def blows_of(state: Battle, frames: Iterable[Frame[Any]]) -> tuple[Blow, ...]:
    """The reaction shots among some frames. Nobody reacts to those (DV11)."""
    shots = (each for each in frames if isinstance(each, Fire))
    return tuple(Blow(each.unit, harm_chances(each.shots(state))) for each in shots)


def exchanged(active: Ship, target: Ship, blows: Iterable[Blow]) -> tuple[Chances, Chances]:
    """The hull that each loses. The active ship fires at the target, and all others at it."""
    losses = {(0, 0): 1.0}
    for unit, harm in blows:
        before, losses = losses, defaultdict(float)
        for (ours, theirs), chance in before.items():
            if ours == active.wounds or (unit == target.id and theirs == target.wounds):
                losses[ours, theirs] += chance
                continue
            for hull, share in enumerate(harm):
                if unit == active.id:
                    losses[ours, min(theirs + hull, target.wounds)] += chance * share
                else:
                    losses[min(ours + hull, active.wounds), theirs] += chance * share
    spreads = [[0.0] * (max(each) + 1) for each in zip(*losses, strict=True)]
    for (ours, theirs), chance in losses.items():
        spreads[0][ours] += chance
        spreads[1][theirs] += chance
    return tuple(spreads[0]), tuple(spreads[1])
