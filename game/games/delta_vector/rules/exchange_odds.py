"""The odds of shots that are fired one after another, each only if its ship survives (DV14)."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine.display import Forecast, Spread
from game.engine.frames import Frame
from game.engine.odds import capped, tally
from game.games.delta_vector.rules.firing import Fire
from game.games.delta_vector.rules.state import Battle, Ship
from game.games.delta_vector.rules.weapons import (
    Chances,
    damage_chances,
    mixed,
    point_defence,
    shield_check,
)
from game.rules.wording import average


class FireOdds(NamedTuple):
    """A ship that fires, and the chance of each amount of damage that it does."""

    unit: str
    harm: Chances


def attack_damage(state: Battle, fire: Fire, defender: Ship | None = None) -> Chances:
    """The hull that an attack takes past point defence, with `defender`'s added, and shields."""
    rules, volley = state.rules, fire.shots(state)
    counters = [state.unit(each).reactions - 1 for each in fire.defenders]
    left: Chances = (*[0.0] * len(volley), 1.0)
    for earlier in counters + ([defender.reactions] if defender else []):
        downed = (
            tally(float(each.chance) for each in point_defence(rules, earlier, missiles))
            for missiles in range(len(left))
        )
        left = mixed((share, each[::-1]) for share, each in zip(left, downed, strict=True))
    through = float(1 - shield_check(rules).chance) if fire.shielded else 1.0
    harm = mixed(
        (share, damage_chances(volley[:n], through)) for n, share in enumerate(left) if share
    )
    return capped(harm, state.unit(fire.target).wounds)


def fire_odds(state: Battle, frames: Iterable[Frame[Any]]) -> tuple[FireOdds, ...]:
    """The reaction shots among some frames. Nobody reacts to those (DV11)."""
    shots = (each for each in frames if isinstance(each, Fire))
    return tuple(FireOdds(each.unit, damage_chances(each.shots(state))) for each in shots)


def exchange_losses(
    active: Ship, target: Ship, in_order: Iterable[FireOdds]
) -> tuple[Chances, Chances]:
    """The hull that each loses. The active ship fires at the target, and all others at it."""
    losses = {(0, 0): 1.0}
    for unit, harm in in_order:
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


def exchange_forecast(
    attack: Fire, dealt: Chances, taken: Chances, lines: tuple[str, ...], at_most: Chances = ()
) -> Forecast:
    """An exchange as the side that is attacked sees it."""
    gain, loss = Spread(attack.unit, dealt), Spread(attack.target, taken, at_most=at_most)
    headline = f"takes {average(*loss.means)}"
    if len(dealt) == 1:
        return Forecast(headline, lines, (loss,), -loss.mean)
    headline = f"deals {average(gain.mean)}, {headline}"
    return Forecast(headline, lines, (gain, loss), gain.mean - loss.mean)
