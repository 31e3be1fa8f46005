"""Shooting: the dice of a volley, and the pins and break tests after it (AN21, AN23, AN25)."""

from collections.abc import Sequence

from game.engine.dice import Check, modifiers
from game.engine.frames import Frame, Frames, Step
from game.engine.records import evolve, record
from game.games.antares.rules.break_tests import BreakTest
from game.games.antares.rules.stat_tests import add_pins
from game.games.antares.rules.state import AntaresRules, Battle, Order, Squad
from game.geometry.plane import EPSILON
from game.rules.attacks import Attack, Exchange, Hurdle
from game.rules.shooting import LineOfFire


def to_hit(rules: AntaresRules, unit: Squad, distance: float, aimed: bool) -> Check:
    effective, long, _ = (limit + EPSILON for limit in unit.profile.weapon.ranges)
    terms = modifiers(
        ("Fire order", rules.aimed_bonus * aimed),
        ("pins", -unit.pins),
        ("long range", -rules.long_range_penalty * (effective < distance <= long)),
        ("extreme range", -rules.extreme_range_penalty * (distance > long)),
    )
    return Check("Accuracy", unit.profile.accuracy, terms)


def to_save(rules: AntaresRules, target: Squad, strike: int, cover: bool) -> Check:
    terms = modifiers(("cover", rules.cover_bonus * cover), ("strike value", -strike))
    return Check("Resist", target.profile.resist, terms)


def volley(state: Battle, unit: Squad, target: Squad) -> Attack | None:
    """The dice that a unit would roll at a target from where both stand, if it has a shot."""
    line, weapon = LineOfFire(state, unit, target), unit.profile.weapon
    if not line.shots:
        return None
    aimed = unit.order is Order.FIRE
    checks = [to_hit(state.rules, unit, shot.distance, aimed) for shot in line.shots.values()]
    save = Hurdle(to_save(state.rules, target, weapon.strike, line.has_cover))
    attack = line.attack("AN23", (check for check in checks for _ in range(weapon.shots)), save)
    return evolve(attack, again="AN21") if target.order is Order.DOWN else attack


@record
class Shoot(Frame[Battle], tag="antares.shoot"):
    """Sight, range and cover are taken now, after whatever has interrupted (AN16)."""

    unit: str
    target: str
    is_firefight: bool = False

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        unit, target = state.unit(self.unit), state.unit(self.target)
        attack = volley(state, unit, target)
        if refusal := not attack and LineOfFire(state, unit, target).refusal:
            step.lapse(unit, f"lost the shot: {refusal.reason}", "AN16")
        reply = volley(state, target, unit) if self.is_firefight else None
        return (Volleys(tuple(filter(None, (attack, reply)))),)


@record
class Volleys(Exchange[Battle], tag="antares.volleys"):
    def aftermath(self, step: Step[Battle], losses: Sequence[int]) -> Frames:
        tests = []
        for attack, lost in zip(self.attacks, losses, strict=True):
            if not attack.hits:
                continue
            add_pins(step, attack.target, 1, "AN23", attack.unit)
            target = step.state.unit(attack.target)
            if target.pins >= len(target.models) or (lost and target.is_at_half_strength):
                tests.append(BreakTest(target.id, attack.unit))
        return tests
