"""What a shot needs and what damage it does. Rolls, odds and bots all read these (DV18-DV23)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil, dist, hypot

from game.engine.abilities import AbilityModifiers
from game.engine.dice import Check, Modifiers, modifiers
from game.engine.questions import Refusal
from game.engine.records import record
from game.games.delta_vector.rules.abilities import needed, weapon_with
from game.games.delta_vector.rules.fleet import is_within
from game.games.delta_vector.rules.state import Battle, DeltaVectorRules, Ship, Weapon
from game.geometry.plane import EPSILON, Base, Path, Point, heading, offset, written_over
from game.geometry.sight.cover import cover_from
from game.geometry.stretches import Stretches
from game.geometry.table import Table
from game.geometry.table_cache import table_cache
from game.rules.abilities import modified
from game.rules.fields_of_fire import fields_of_view
from game.rules.measuring import sees
from game.rules.wording import count, percent

Chances = tuple[float, ...]
"""The chance of each amount of damage, from none upwards."""


@record
class Shot:
    """One d10."""

    check: Check
    damage: int
    doubles: bool = False
    """It is a beam's, and does double damage on twice the score needed (DV22)."""

    def harm(self, face: int) -> int:
        if not self.check.passes(face):
            return 0
        is_double = self.doubles and face >= self.check.target + self.check.base
        return self.damage * (2 if is_double else 1)

    def __str__(self) -> str:
        faces = range(1, self.check.sides + 1)
        doubles = sum(self.harm(face) > self.damage for face in faces) / len(faces)
        more = f" ({percent(doubles)} for double)" if doubles else ""
        return f"{percent(self.check.chance)} for {self.damage} damage{more}. {self.check}"


def on_d10(name: str, needed: int, terms: Modifiers = ()) -> Check:
    return Check(name, needed, terms, high=True, naturals=False)


def shield_check(rules: DeltaVectorRules, abilities: AbilityModifiers) -> Check:
    return modified(on_d10("Shields", rules.shields), abilities)


def counter_terms(rules: DeltaVectorRules, earlier: int, is_reaction: bool) -> Modifiers:
    """What a ship's earlier reactions this turn cost a shot (DV18)."""
    if rules.reaction_penalty == "flat":
        return modifiers(("reaction shot", -is_reaction))
    return modifiers(("earlier reactions", -earlier))


def reaction_terms(rules: DeltaVectorRules, ship: Ship, weapon: Weapon) -> Modifiers:
    """The modifiers to the shot of a reaction that a ship is about to attempt."""
    slow = modifiers(("slow weapon", -weapon.slow * rules.slow_weapon_shots))
    return counter_terms(rules, ship.reactions, True) + slow


def point_defence(
    rules: DeltaVectorRules, earlier: int, missiles: int, abilities: AbilityModifiers
) -> tuple[Check, ...]:
    """A shot at each missile, each of which is one more reaction (DV23)."""
    terms = (counter_terms(rules, earlier + index, True) for index in range(missiles))
    checks = (on_d10("Point defence", rules.point_defence, each) for each in terms)
    return tuple(modified(each, abilities) for each in checks)


def shots_across(
    rules: DeltaVectorRules,
    weapon: Weapon,
    line: tuple[Point, Point],
    relative: Point,
    terms: Modifiers = (),
    cover: bool = False,
    abilities: AbilityModifiers = (),
) -> tuple[Shot, ...]:
    """A weapon's dice along a line. `relative` is the shooter's velocity less the target's."""
    dice = weapon_with(weapon, abilities).shots
    if weapon.kind == "missile":
        check = modified(on_d10(weapon.label, rules.missile_hit, terms), abilities)
        return (Shot(check, weapon.damage),) * dice
    score = max(ceil(dist(*line) / rules.range_step - EPSILON), rules.easiest_shot)
    terms += modifiers(
        ("relative velocity", -int((hypot(*relative) + EPSILON) // rules.velocity_step)),
        ("cover", -rules.cover_penalty * cover),
    )
    x, y = heading(*line)
    is_closing = relative[0] * x + relative[1] * y > rules.closing_speed + EPSILON
    damage = weapon.damage + (weapon.kind == "kinetic" and is_closing)
    check = modified(on_d10(weapon.label, score, terms), abilities)
    return (Shot(check, damage, weapon.kind == "beam"),) * dice


@table_cache(maxsize=256)  # The odds of one window ask about the same pair many times.
def _has_cover(
    table: Table, ship: tuple[Base, ...], target: tuple[Base, ...], distance: float
) -> bool:
    return cover_from(table.sight, ship, target, distance)[0][0]


def shots(
    state: Battle,
    ship: Ship,
    target: Ship,
    weapons: Mapping[int, AbilityModifiers],
    terms: Modifiers,
) -> tuple[Shot, ...]:
    """The dice of some weapons, each with its abilities, from where the two ships are."""
    rules, carried = state.rules, state.weapons(ship)
    cover = _has_cover(state.table, ship.bases, target.bases, rules.cover_distance)
    line, relative = (ship.at, target.at), offset(target.velocity, ship.velocity)
    dice = list[Shot]()
    for index, judged in weapons.items():
        abilities = judged and needed(state, judged, dist(*line) - carried[index].range)
        dice += shots_across(rules, carried[index], line, relative, terms, cover, abilities)
    return tuple(dice)


def loads_left(state: Battle, ship: Ship, index: int) -> int | None:
    """None for a weapon that never runs out."""
    loads = state.weapons(ship)[index].loads
    return max(loads - ship.launched.count(index), 0) if loads else None


def reacting_weapons(state: Battle, ship: Ship) -> list[int]:
    """One of each kind of weapon with which a ship could react (DV19)."""
    found: dict[str, int] = {}
    for index, weapon in enumerate(state.weapons(ship)):
        if weapon.reacts and loads_left(state, ship, index) != 0:
            found.setdefault(weapon.name, index)
    return list(found.values())


def why_no_shot(
    state: Battle, ship: Ship, target: Ship, index: int, abilities: AbilityModifiers
) -> Refusal | None:
    """Why a weapon cannot fire at a target, from where the two ships are."""
    weapon = weapon_with(state.weapons(ship)[index], abilities)
    if not target.on_table:
        return Refusal(f"{target.name} can no longer be hit", "G13")
    if not (state.is_known(target) or sees(state, ship, target)):
        return Refusal(f"no sight of {target.name}", "F4")
    if not is_within(ship, target, weapon.range):
        apart = written_over(dist(ship.at, target.at), weapon.range, places=1)
        reason = f'the range to {target.name} is {apart}, over {weapon.range:g}"'
        return Refusal(reason, "DV23" if weapon.kind == "missile" else "DV22")
    return None if sees(state, ship, target) else Refusal(f"no sight of {target.name}", "G4")


def firing_stretches(
    state: Battle, watchers: Sequence[tuple[Ship, float]], mover: Ship, path: Path
) -> list[Stretches]:
    """For each ship and distance, when the mover is in sight and that near, centre to centre."""
    edge_to_edge = [(ship, reach - ship.radius - mover.radius) for ship, reach in watchers]
    return fields_of_view(state, edge_to_edge, mover, [path])


@lru_cache(maxsize=4096)
def damage_chances(volley: tuple[Shot, ...], through: float = 1.0) -> Chances:
    """`through` is the chance that a hit gets past the target's shields."""
    totals = {0: 1.0}
    for shot in volley:
        before, totals = totals, defaultdict(float)
        for total, chance in before.items():
            share = chance / shot.check.sides
            totals[total] += chance * (1 - through)
            for face in range(1, shot.check.sides + 1):
                totals[total + shot.harm(face)] += share * through
    return tuple(totals.get(total, 0.0) for total in range(max(totals) + 1))


def mixture(cases: Iterable[tuple[float, Sequence[float]]]) -> Chances:
    """One spread from several, each with the chance that it is the one to be rolled."""
    totals: dict[int, float] = defaultdict(float)
    for chance, spread in cases:
        for total, share in enumerate(spread):
            totals[total] += chance * share
    return tuple(totals[total] for total in range(len(totals)))


def why_no_hit(volley: Sequence[Shot]) -> str:
    """If no die can hit, what the best of them needs, and why.

    >>> why_no_hit([Shot(on_d10("Beam", 9, (("relative velocity", -2), ("cover", -1))), 1)])
    'needs 12 on a d10 (9 at this range, +2 relative velocity, +1 cover)'
    """
    if not volley or any(shot.check.chance for shot in volley):
        return ""
    check = min((shot.check for shot in volley), key=lambda each: each.target)
    terms = "".join(f", {-amount:+} {name}" for name, amount in check.modifiers)
    return f"needs {check.target} on a d10 ({check.base} at this range{terms})"


def describe_dice(volley: Sequence[Shot]) -> tuple[str, ...]:
    """A line for each kind of die, and one for each ability that does not show in those."""
    dice = (f"{count(volley.count(e), 'die', 'dice')} at {e}" for e in dict.fromkeys(volley))
    abilities = dict.fromkeys(each for shot in volley for each in shot.check.abilities)
    hopeless = [f"It cannot hit: it {why}"] if (why := why_no_hit(volley)) else []
    return (
        *hopeless,
        *dice,
        *(str(each) for each in abilities if each.modifies in ("range", "shots")),
    )
