"""The chance of winning a WarStrike battle."""

from collections.abc import Iterator

from game.bots.heuristics.calibration import Calibration
from game.bots.heuristics.evaluation import Features, weights_beside
from game.bots.heuristics.ground_evaluation import LEAST_FITNESS, GroundEvaluation, UnitSummary
from game.bots.heuristics.roles import kinds, main_weapons
from game.engine.identity_cache import identity_cache
from game.engine.sides import Side
from game.games.warstrike.bot.estimates import Estimator, rally_chance
from game.games.warstrike.bot.features import ObjectiveFeatures
from game.games.warstrike.bot.gunnery import WarStrikeGunnery, kill_chance
from game.games.warstrike.rules.close_combat import combats
from game.games.warstrike.rules.state import D6, Action, Battle, Phase, Squad, WarStrikeRules
from game.rules.measuring import is_within

_SUPPRESSED, _NERVE_MARKER = 0.12, 0.15  # The share of a unit's worth that each takes.
_HITS_WHEN_DOWN = 0.7  # The share that still hit a unit that chose Get Down.


class Evaluation(GroundEvaluation):
    weights = weights_beside(__file__)
    calibration = Calibration.beside(__file__)

    def __init__(self, state: Battle) -> None:
        wins = dict(_close_combat_chances(state))
        summaries = [_summary(state, unit, wins.get(unit.id, 1)) for unit in state.on_table()]
        super().__init__(WarStrikeGunnery(state), summaries)
        self.to_act = state.current

    def extra_features(self, side: Side) -> Features:
        """They were fitted to a fight for objectives, and say nothing of a mission with none."""
        features = ObjectiveFeatures(self, side).all()
        return dict.fromkeys(features, 0.0) if self.is_all_goals else features


def _close_combat_chances(state: Battle) -> Iterator[tuple[str, float]]:
    """For each unit that is committed to a close combat, its chance of winning."""
    if state.phase is Phase.SCORING:
        return
    for units in map(state.survivors, combats(state)):
        attackers = [each for each in units if each.side is state.current]
        defenders = [each for each in units if each.side is not state.current]
        if any(each.has_acted for each in attackers):
            others = (e for e in state.on_table(state.current.other) if e not in defenders)
            supporters = [e for e in others if is_within(e, attackers[0], state.rules.awareness(e))]
            _, chance = Estimator(state).close_combat(attackers, defenders, supporters)
            yield from ((u.id, chance if u.side is state.current else 1 - chance) for u in units)


@identity_cache
def _wounds_per_hit(rules: WarStrikeRules, unit: Squad) -> tuple[float, float]:
    hits = _HITS_WHEN_DOWN if unit.action is Action.GET_DOWN else 1
    bare, covered = (kill_chance(rules, unit, rules.close_kill, cover) for cover in (False, True))
    return bare * hits, covered * hits


def _summary(state: Battle, unit: Squad, keeps_ground: float) -> UnitSummary:
    rules = state.rules
    steady = rally_chance(state, unit) if unit.suppressed else 1.0
    is_current = unit.side is state.current
    # The side that goes first has scored by the time that the other acts (WS1).
    has_scored = unit.side is state.first and not is_current
    can_score = float(not unit.suppressed) if is_current else 0 if has_scored else steady
    hit = (D6 + 1 - rules.hit - rules.awareness_penalty / 2) / D6  # Aware for half of its shots.
    nerve = unit.nerve_markers + unit.hit_die / rules.hits_a_marker
    return UnitSummary(
        unit,
        activations=0 if is_current and unit.has_acted else can_score,
        move=state.at_the_double(unit),
        weapon_range=state.weapon_range(unit),
        shooting_hits=sum(each.models * each.weapon.shots for each in main_weapons(unit)) * hit,
        melee_hits=sum(count * troops.attacks for troops, count in kinds(unit)) * hit,
        wounds_per_hit=_wounds_per_hit(rules, unit),
        readiness=steady if has_scored else 1,
        fitness=max(1 - _SUPPRESSED * unit.suppressed - _NERVE_MARKER * nerve, LEAST_FITNESS),
        can_score=can_score,
        keeps_ground=keeps_ground,
        acts_after_scoring=not is_current,
    )
