"""Squadrons, Control Zones and the flagship's command (DV1, DV8-DV10, DV20)."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from game.engine.frames import Step
from game.games.delta_vector.rules.abilities import for_initiative
from game.games.delta_vector.rules.contested_roll import Contender
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import EPSILON
from game.rules.fog.spotting import public_name

SQUADRON_SIZES = range(2, 5)  # DV10


def is_within(one: Ship, other: Ship, reach: float) -> bool:
    """Ships measure from centre to centre (G2)."""
    return dist(one.at, other.at) <= reach + EPSILON


def whole_squadron(state: Battle, ship: Ship) -> list[Ship]:
    """The ship and all on the table that belong to its squadron, strays included."""
    if not ship.squadron:
        return [ship]
    return [each for each in state.on_table(ship.side) if each.squadron == ship.squadron]


def mates(state: Battle, ship: Ship) -> list[Ship]:
    """The other ships of its squadron that have not strayed (DV10)."""
    if ship.detached:
        return []
    return [s for s in whole_squadron(state, ship) if s.id != ship.id and not s.detached]


def ends_offensive(state: Battle, target: str, ship: Ship) -> bool:
    """Whether an attack on a target, even one since lost, bars a ship's Offensive shot (DV13)."""
    other = state.unit(target)
    is_mate = ship.squadron and not (ship.detached or other.detached)
    is_mate = is_mate and (ship.side, ship.squadron) == (other.side, other.squadron)
    return bool(is_mate) or target == ship.id or state.rules.attack_bars_offensive


def has_been_attacked(state: Battle, ship: Ship) -> bool:
    """By any ship of the active player, in this activation (DV13)."""
    return any(ends_offensive(state, target, ship) for _, target in state.activation.attacked)


def activating_with(state: Battle, ship: Ship) -> list[Ship]:
    """The ship, then its mates that have not yet activated (DV7)."""
    return [ship, *(each for each in mates(state, ship) if not each.activated)]


def spacing(ships: Sequence[Ship]) -> float:
    """How far apart any two ships of a squadron may be."""
    return max(ship.cq for ship in ships) / 2


def _largest_legal_group(ships: Sequence[Ship]) -> tuple[Ship, ...]:
    """The largest legal group; of several, the one with the best CQ, then the first listed."""
    for size in range(len(ships), 1, -1):
        legal = [
            group
            for group in combinations(ships, size)
            if all(is_within(*pair, spacing(group)) for pair in combinations(group, 2))
        ]
        if legal:
            return max(legal, key=spacing)
    return ()


def regroup(step: Step[Battle]) -> None:
    state = step.state
    squadrons = {(ship.side, ship.squadron): ship for ship in state.on_table() if ship.squadron}
    for ships in (whole_squadron(state, each) for each in squadrons.values()):
        together = {ship.id for ship in _largest_legal_group(ships)}
        for ship in ships:
            if (detached := len(ships) > 1 and ship.id not in together) != ship.detached:
                step.put(ship, detached=detached)
                if len(ships) > 1:
                    verb = "parted from" if detached else "rejoined"
                    step.note(ship, f"{verb} {ship.squadron} squadron", "DV10")


def control_zone(state: Battle, ship: Ship) -> float:
    bonus = state.rules.squadron_zone_bonus
    return ship.cq + (bonus * len(mates(state, ship)) if bonus else 0)


def relays(state: Battle, flagship: Ship) -> list[Ship]:
    """The recon ships that pass on a flagship's orders. Relays do not chain (DV9)."""
    scouts = (ship for ship in state.on_table(flagship.side) if ship.profile.relays)
    return [ship for ship in scouts if is_within(flagship, ship, flagship.cq)]


def commander(state: Battle, ship: Ship) -> Ship | None:
    """The flagship that can lend this ship the best CQ, if that beats its own (DV8)."""
    heard = [
        flagship
        for flagship in state.on_table(ship.side)
        if ship.on_table
        and flagship.flagship
        and flagship.cq > ship.cq
        and any(is_within(each, ship, flagship.cq) for each in (flagship, *relays(state, flagship)))
    ]
    return max(heard, key=lambda flagship: flagship.cq, default=None)


def initiative_roller(state: Battle, ship: Ship) -> Contender:
    """Who rolls for the initiative when this ship is picked: the best of its squadron."""
    contenders = []
    for each in activating_with(state, ship):
        flagship = commander(state, each)
        name = flagship and public_name(state, flagship, "a flagship")
        loan = ((f"from {name}", flagship.cq - each.cq),) if flagship else ()
        contenders.append(Contender(each, loan).helped_by(for_initiative(state, each)))
    return max(contenders, key=lambda contender: (contender.cq, contender.ship.cq))
