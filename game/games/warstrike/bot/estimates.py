"""What fire and close combat are worth in WarStrike, in points of unit cost."""

from collections.abc import Sequence
from math import erf, prod, sqrt

from game.bots.heuristics.worth import main_weapon, wound_worth
from game.games.warstrike.rules.close_combat import attacks_each, to_strike
from game.games.warstrike.rules.shooting import hurdles, shots_of, to_hit
from game.games.warstrike.rules.state import Action, Battle, Gun, Phase, Squad, WarStrikeRules
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.attacks import Attack

# Shares of a unit's worth.
_SUPPRESSED = 0.15
_SUPPRESSED_ATTACKER = 0.5  # It takes no test before the fight (WS14).
_NERVE_MARKER = 0.12
_DRIVEN_BACK = 0.25
# Close combat.
_UNSUPPRESSED = 0.3  # The chance that an attacker escapes suppression, for each hit expected on it.
_SPREAD, _LEAST_SPREAD = 1.2, 0.01  # Twice the variance of the result: for each kill, and at least.


def gun_of(unit: Squad) -> Gun:
    return main_weapon(unit) or Gun("", 0)


def rally_chance(state: Battle, unit: Squad) -> float:
    return float(leadership_test(state, unit).chance)


def kill_chance(rules: WarStrikeRules, target: Squad, kill: int, cover: bool) -> float:
    """For one hit."""
    return prod(each.lets_through for each in hurdles(rules, target.profile, kill, cover))


class Estimator:
    """Estimates for one state, which it remembers."""

    def __init__(self, state: Battle) -> None:
        self.state = state
        self._fire: dict[tuple[str, str, bool, bool], float] = {}
        self._rallies: dict[str, float] = {}

    def unit_worth(self, unit: Squad) -> float:
        return wound_worth(self.state, unit) * unit.wounds

    def attack_worth(self, attack: Attack) -> float:
        kills, hits = attack.spread(self.state).mean, sum(attack.hit_chances)
        return self._loss(self.state.unit(attack.target), kills, hits, 1 - attack.chance_of_no_hit)

    def fire_worth(self, unit: Squad, target: Squad, distance: float, cover: bool) -> float:
        """`attack_worth` for a whole unit in plain view, without working out who sees whom."""
        rules, weapon = self.state.rules, gun_of(unit)
        if distance > weapon.reach:
            return 0.0
        aware = distance < rules.awareness(unit)
        key = unit.id, target.id, aware, cover
        if key not in self._fire:
            hit = float(to_hit(rules, weapon, target, snap=False, aware=aware).chance)
            shots = shots_of(weapon, snap=False) * len(unit.models)
            kills = min(shots * hit * kill_chance(rules, target, weapon.kill, cover), target.wounds)
            self._fire[key] = self._loss(target, kills, shots * hit, 1 - (1 - hit) ** shots)
        return self._fire[key]

    def _loss(self, unit: Squad, kills: float, hits: float, any_hit: float) -> float:
        share = _SUPPRESSED_ATTACKER if self.state.phase is Phase.REACTION else _SUPPRESSED
        shock = any_hit * share * (not unit.suppressed)
        shock += _NERVE_MARKER * (1 + unit.nerve_markers) * hits / self.state.rules.hits_a_marker
        return kills * wound_worth(self.state, unit) + min(shock, 1) * self.unit_worth(unit)

    def close_combat(
        self,
        attackers: Sequence[Squad],
        defenders: Sequence[Squad],
        supporters: Sequence[Squad],
        shot_at: Squad | None = None,
    ) -> tuple[float, float]:
        """What it would gain less what it would cost, and the chance of winning it.

        `shot_at` is a defender that the attackers' snap fire will have suppressed first.
        """
        steady = sum(self._steadiness(each, shot_at) * len(each.models) for each in defenders)
        steady /= sum(len(each.models) for each in defenders)
        target = attackers[0]
        support = sum(self._steadiness(e, None) * self._snap_hits(e, target) for e in supporters)
        own_fire = sum(self._snap_hits(each, target) for each in defenders)
        gain = chance = 0.0
        for share, rallied in ((steady, True), (1 - steady, False)):
            hits = support + own_fire * rallied
            worth, wins = self._fight(attackers, defenders, hits, is_suppressed=not rallied)
            gain, chance = gain + share * worth, chance + share * wins
        return gain, chance

    def _fight(
        self,
        attackers: Sequence[Squad],
        defenders: Sequence[Squad],
        hits: float,
        is_suppressed: bool,
    ) -> tuple[float, float]:
        """One case of `close_combat`: the defenders are suppressed, or they are not."""
        rules = self.state.rules
        ours, theirs = (sum(each.wounds for each in side) for side in (attackers, defenders))
        shot = min(hits * kill_chance(rules, attackers[0], rules.close_kill, cover=True), ours)
        shaken = 1 - _UNSUPPRESSED ** (hits / len(attackers))
        blows = sum(
            len(each.models) * share * attacks_each(rules, each.profile, suppressed)
            for each in attackers
            for share, suppressed in ((shaken, True), (1 - shaken, False))
        )
        kills = blows * (1 - shot / ours) * float(to_strike(rules, has_bonus=True).chance)
        kills *= kill_chance(rules, defenders[0], rules.close_kill, cover=False)
        blows = sum(
            len(e.models) * attacks_each(rules, e.profile, is_suppressed) for e in defenders
        )
        losses = blows * float(to_strike(rules, has_bonus=False).chance)
        losses *= kill_chance(rules, attackers[0], rules.close_kill, cover=False)
        # The difference of two counts of kills is near enough normal.
        wins = (1 + erf((kills - losses) / sqrt(_SPREAD * (kills + losses) + _LEAST_SPREAD))) / 2

        def cost(side: Sequence[Squad], dead: float, beaten: float, suppressed: float) -> float:
            dead = min(dead, 1)
            rest = (1 - dead) * beaten * (suppressed + (1 - suppressed) * _DRIVEN_BACK)
            return (dead + rest) * sum(map(self.unit_worth, side))

        gain = cost(defenders, kills / theirs, wins, is_suppressed)
        return gain - cost(attackers, (shot + losses) / ours, 1 - wins, shaken), wins

    def _steadiness(self, unit: Squad, shot_at: Squad | None) -> float:
        """The chance that a unit is unsuppressed when its turn to fire comes."""
        if not (unit.suppressed or unit is shot_at):
            return 1.0
        if unit.id not in self._rallies:
            self._rallies[unit.id] = rally_chance(self.state, unit)
        return self._rallies[unit.id]

    def _snap_hits(self, unit: Squad, target: Squad) -> float:
        """How many a unit's defensive fire would score, if it is steady."""
        rules = self.state.rules
        if unit.action is Action.AT_THE_DOUBLE or not rules.may_react(unit.side):
            return 0.0
        hit = to_hit(rules, gun_of(unit), target, snap=True, aware=True).chance
        return len(unit.models) * shots_of(gun_of(unit), snap=True) * float(hit)
