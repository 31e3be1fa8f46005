"""What fire and close combat are likely to be worth, in points of unit cost."""

from collections.abc import Sequence
from math import erf, prod, sqrt

from game.bots.heuristics.goals import wound_worth
from game.games.warstrike.rules.close_combat import attacks_each, to_strike
from game.games.warstrike.rules.shooting import chance_to_suppress, hurdles, shots_each, to_hit
from game.games.warstrike.rules.state import Action, Battle, Phase, Squad
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.attacks import Attack

# Each is a share of the unit's worth.
_SUPPRESSED = 0.15
_SUPPRESSED_ATTACKER = 0.5  # It takes no test before the fight (WS14).
_MARKER = 0.12
_DRIVEN_BACK = 0.25


class Appraiser:
    def __init__(self, state: Battle) -> None:
        self.state = state
        self._harms: dict[tuple[str, str, bool, bool, bool], float] = {}
        self._rallies: dict[str, float] = {}

    def wound(self, unit: Squad) -> float:
        return wound_worth(self.state, unit)

    def worth(self, unit: Squad) -> float:
        return self.wound(unit) * unit.wounds

    def damage(self, attack: Attack) -> float:
        kills, hits = attack.spread(self.state).mean, sum(attack.hit_chances)
        return self._toll(self.state.unit(attack.target), kills, hits, chance_to_suppress(attack))

    def harm(
        self, unit: Squad, target: Squad, distance: float, cover: bool, snap: bool = False
    ) -> float:
        """`damage` for a whole unit in plain view, without working out who sees whom."""
        rules, weapon = self.state.rules, unit.profile.weapon
        if distance > weapon.reach:
            return 0.0
        aware = distance < rules.awareness(unit)
        key = unit.id, target.id, aware, cover, snap
        if key not in self._harms:
            hit = float(to_hit(rules, unit, target, snap, aware).chance)
            shots = shots_each(unit, snap) * len(unit.models)
            kills = min(shots * hit * self._through(target, weapon.kill, cover), target.wounds)
            self._harms[key] = self._toll(target, kills, shots * hit, 1 - (1 - hit) ** shots)
        return self._harms[key]

    def assault(
        self,
        attackers: Sequence[Squad],
        defenders: Sequence[Squad],
        supporters: Sequence[Squad],
        shot_at: Squad | None = None,
    ) -> tuple[float, float]:
        """What a close combat would gain less what it would cost, and the chance of winning it.

        `shot_at` is a defender that the attackers' snap fire will have suppressed first.
        """
        steady = sum(self._steadiness(each, shot_at) * len(each.models) for each in defenders)
        steady /= sum(len(each.models) for each in defenders)
        support = sum(
            self._steadiness(each, None) * self._hits(each, attackers[0]) for each in supporters
        )
        own_fire = sum(self._hits(each, attackers[0]) for each in defenders)
        gain = chance = 0.0
        for share, rallied in ((steady, True), (1 - steady, False)):
            hits = support + own_fire * rallied
            worth, wins = self._fight(attackers, defenders, hits, is_pinned=not rallied)
            gain, chance = gain + share * worth, chance + share * wins
        return gain, chance

    def _fight(
        self, attackers: Sequence[Squad], defenders: Sequence[Squad], hits: float, is_pinned: bool
    ) -> tuple[float, float]:
        rules = self.state.rules
        ours, theirs = (sum(each.wounds for each in side) for side in (attackers, defenders))
        shot = min(hits * self._through(attackers[0], rules.close_kill, cover=True), ours)
        shaken = 1 - 0.3 ** (hits / len(attackers))
        blows = sum(
            len(each.models) * share * attacks_each(rules, each, suppressed)
            for each in attackers
            for share, suppressed in ((shaken, True), (1 - shaken, False))
        )
        kills = blows * (1 - shot / ours) * float(to_strike(rules, has_bonus=True).chance)
        kills *= self._through(defenders[0], rules.close_kill, cover=False)
        blows = sum(len(each.models) * attacks_each(rules, each, is_pinned) for each in defenders)
        losses = blows * float(to_strike(rules, has_bonus=False).chance)
        losses *= self._through(attackers[0], rules.close_kill, cover=False)
        # The difference of two counts of kills is near enough normal.
        wins = (1 + erf((kills - losses) / sqrt(1.2 * (kills + losses) + 0.01))) / 2

        def cost(side: Sequence[Squad], dead: float, beaten: float, pinned: float) -> float:
            dead = min(dead, 1)
            rest = (1 - dead) * beaten * (pinned + (1 - pinned) * _DRIVEN_BACK)
            return (dead + rest) * sum(map(self.worth, side))

        gain = cost(defenders, kills / theirs, wins, is_pinned)
        return gain - cost(attackers, (shot + losses) / ours, 1 - wins, shaken), wins

    def _steadiness(self, unit: Squad, shot_at: Squad | None) -> float:
        """The chance that a unit is unsuppressed when its turn to fire comes."""
        if not (unit.suppressed or unit is shot_at):
            return 1.0
        if unit.id not in self._rallies:
            self._rallies[unit.id] = float(leadership_test(self.state, unit).chance)
        return self._rallies[unit.id]

    def _hits(self, unit: Squad, target: Squad) -> float:
        """How many a unit's defensive fire would score, if it is steady."""
        rules = self.state.rules
        if unit.action is Action.AT_THE_DOUBLE or not rules.may_react(unit.side):
            return 0.0
        hit = to_hit(rules, unit, target, snap=True, aware=True).chance
        return len(unit.models) * shots_each(unit, snap=True) * float(hit)

    def _through(self, target: Squad, kill: int, cover: bool) -> float:
        return prod(each.lets_through for each in hurdles(self.state.rules, target, kill, cover))

    def _toll(self, target: Squad, kills: float, hits: float, any_hit: float) -> float:
        share = _SUPPRESSED_ATTACKER if self.state.phase is Phase.REACTION else _SUPPRESSED
        shock = any_hit * share * (not target.suppressed)
        shock += _MARKER * (1 + target.nerve_markers) * hits / self.state.rules.hits_a_marker
        return kills * self.wound(target) + min(shock, 1) * self.worth(target)
