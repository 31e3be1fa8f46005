"""Shooting: the dice of a volley, and the pins and break tests after it (AN21, AN23, AN25)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY

from game.engine.answers import WeaponChoice
from game.engine.dice import Check, shared_check
from game.engine.frames import Frame, Frames, Step
from game.engine.records import evolve, record
from game.games.antares.rules.break_tests import BreakTest
from game.games.antares.rules.stat_tests import add_pins
from game.games.antares.rules.state import AntaresRules, Battle, Gun, Order, Squad, Troops
from game.geometry.plane import EPSILON
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange, Impact
from game.rules.hits import Hurdle, Hurdles
from game.rules.missions.hazards import Hazard
from game.rules.shooting import LineOfFire, Shot
from game.rules.volleys import FireRules, build_volley


def to_hit(
    rules: AntaresRules, troops: Troops, gun: Gun, distance: float, pins: int, aimed: bool
) -> Check:
    effective, long, _ = (limit + EPSILON for limit in gun.ranges)
    return shared_check(
        "Accuracy",
        troops.accuracy,
        ("Fire order", rules.aimed_bonus * aimed),
        ("pins", -pins),
        ("long range", -rules.long_range_penalty * (effective < distance <= long)),
        ("extreme range", -rules.extreme_range_penalty * (distance > long)),
    )


def to_save(rules: AntaresRules, troops: Troops, strike: int, cover: bool) -> Check:
    terms = ("cover", rules.cover_bonus * cover), ("strike value", -strike)
    return shared_check("Resist", troops.resist, *terms)


def volley(
    state: Battle,
    unit: Squad,
    target: Squad,
    weapons: WeaponChoice | None = None,
    is_reaction: bool = False,
) -> Attack | None:
    """The dice that a unit would roll at a target from where both stand, if it has a shot."""
    rules, aimed = state.rules, unit.order is Order.FIRE

    def dice(shot: Shot, troops: Troops, _: bool) -> list[Check]:
        gun: Gun = shot.weapon
        distance = shot.distance - (shot.ready.reach - gun.max_range)  # Each band grows (A11).
        return [to_hit(rules, troops, gun, distance, unit.pins, aimed)] * gun.shots

    def save(gun: Gun, troops: Troops, has_cover: bool) -> Hurdles:
        return (Hurdle(to_save(rules, troops, gun.strike, has_cover)),)

    line = LineOfFire(state, unit, target, is_reaction=is_reaction)
    attack = build_volley(line, FireRules("AN23", dice, save, has_reaction_test=True), weapons)
    return evolve(attack, again="AN21") if attack and target.is_hugging_ground else attack


@record
class Shoot(Frame[Battle], tag="antares.shoot"):
    """Sight, range and cover are taken now, after whatever has interrupted (AN16)."""

    unit: str
    target: str
    is_firefight: bool = False
    _: KW_ONLY
    weapons: WeaponChoice | None = None
    reply: WeaponChoice | None = None
    """The target's weapons, in a Firefight."""
    is_reaction: bool = False

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        unit, target = state.unit(self.unit), state.unit(self.target)
        if not (attack := volley(state, unit, target, self.weapons, self.is_reaction)):
            refusal = LineOfFire(state, unit, target, is_reaction=self.is_reaction).refusal
            reason = refusal.reason if refusal else "the chosen weapons no longer bear"
            step.lapse(unit, f"lost the shot: {reason}", "AN16")
        reply = volley(state, target, unit, self.reply, True) if self.is_firefight else None
        return (Volleys(tuple(filter(None, (attack, reply)))),)


@record
class Volleys(Exchange[Battle], tag="antares.volleys"):
    def aftermath(self, step: Step[Battle], impacts: Sequence[Impact]) -> Frames:
        tests = {}
        for each in impacts:
            if not each.hits:
                continue
            add_pins(step, each.unit, 1, "AN23", each.by)
            unit = step.state.unit(each.unit)
            if unit.pins >= len(unit.models) or (each.damage and unit.is_at_half_strength):
                tests[unit.id] = BreakTest(unit.id, each.by)
        return [*tests.values()]


@record
class AntaresHazard(Hazard[Battle], tag="antares.hazard"):
    """As a shot with no strike value, in the open: a pin, and perhaps a break test (M2)."""

    @classmethod
    def hurdles(cls, state: Battle, profile: Troops) -> Hurdles:
        return (Hurdle(to_save(state.rules, profile, strike=0, cover=False)),)

    def conclude(self, step: Step[Battle], impact: Impact) -> Frames:
        return Volleys(()).conclude(step, [impact])
