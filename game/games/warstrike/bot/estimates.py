"""What fire and close combat are worth in WarStrike, in points of unit cost."""

from collections.abc import Sequence
from math import erf, sqrt

from propcache.api import cached_property

from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.gunnery import chance_with
from game.bots.heuristics.roles import kinds
from game.bots.heuristics.worth import unit_worth
from game.games.warstrike.bot.gunnery import WarStrikeGunnery, kill_chance
from game.games.warstrike.rules.close_combat import attacks_each, to_strike
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.games.warstrike.rules.suppression import leadership_test
from game.rules.measuring import is_within
from game.rules.objectives import units_near

_DRIVEN_BACK = 0.25  # As a share of a unit's worth.
# Close combat.
_UNSUPPRESSED = 0.3  # The chance that an attacker escapes suppression, for each hit expected on it.
_SPREAD, _LEAST_SPREAD = 1.2, 0.01  # Twice the variance of the result: for each kill, and at least.
# How many times over a shot counts, at a target that is:
_IN_CLOSE_COMBAT, _ABOUT_TO_BE_CHARGED, _ON_OBJECTIVE = 2.5, 1.5, 1.3


def priority(state: Battle, target: Squad) -> tuple[float, str]:
    """How many times over a shot at a target counts and, if it is more than once, why."""
    rules, name = state.rules, target.name
    if any(is_within(each, target, rules.close_range) for each in state.on_table(state.current)):
        return _IN_CLOSE_COMBAT, f"to suppress {name} for the close combat"
    for friend in state.yet_to_act():
        if is_within(friend, target, rules.close_range + state.advance(friend)):
            return _ABOUT_TO_BE_CHARGED, f"to suppress {name} before {friend.name} can close in"
    if any(target in units_near(state, each.at) for each in state.mission.objectives):
        return _ON_OBJECTIVE, f"to drive {name} off the objective"
    return 1, ""


def rally_chance(state: Battle, unit: Squad) -> float:
    return float(leadership_test(state, unit).chance)


class Estimator:
    """Estimates for one state, which it remembers."""

    def __init__(self, state: Battle) -> None:
        self.state, self.firepower = state, Firepower(WarStrikeGunnery(state))
        self._rallies: dict[str, float] = {}

    @cached_property
    def defensive_fire(self) -> Firepower[Squad]:
        return Firepower(WarStrikeGunnery(self.state, is_defensive=True))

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
            count * share * attacks_each(rules, troops, suppressed)
            for each in attackers
            for troops, count in kinds(each)
            for share, suppressed in ((shaken, True), (1 - shaken, False))
        )
        kills = self._kills(blows * (1 - shot / ours), attackers[0], defenders[0], has_bonus=True)
        blows = sum(
            count * attacks_each(rules, troops, is_suppressed)
            for each in defenders
            for troops, count in kinds(each)
        )
        losses = self._kills(blows, defenders[0], attackers[0], has_bonus=False)
        # The difference of two counts of kills is near enough normal.
        wins = (1 + erf((kills - losses) / sqrt(_SPREAD * (kills + losses) + _LEAST_SPREAD))) / 2

        def cost(side: Sequence[Squad], dead: float, beaten: float, suppressed: float) -> float:
            dead = min(dead, 1)
            rest = (1 - dead) * beaten * (suppressed + (1 - suppressed) * _DRIVEN_BACK)
            return (dead + rest) * sum(unit_worth(self.state, each) for each in side)

        gain = cost(defenders, kills / theirs, wins, is_suppressed)
        return gain - cost(attackers, (shot + losses) / ours, 1 - wins, shaken), wins

    def _kills(self, blows: float, unit: Squad, target: Squad, has_bonus: bool) -> float:
        rules, bonuses = self.state.rules, self.firepower.gunnery.bonuses
        hits = blows * chance_with(to_strike(rules, has_bonus), bonuses.to_strike(unit, target))
        save = bonuses.defence(target, unit, is_melee=True).save
        return hits * kill_chance(rules, target, rules.close_kill, False, save)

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
        return self.defensive_fire.fire(unit, target, 0, False, IN_REACTION).hits
