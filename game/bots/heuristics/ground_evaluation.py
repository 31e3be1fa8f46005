"""The features of a ground battle: points scored and to come, and the fire that each side faces.

A game describes each unit in a `UnitSummary`, and the rest is the same for all of them.
"""

from collections.abc import Sequence
from functools import partial
from math import dist, inf, sqrt, tanh
from operator import mul
from typing import Any, NamedTuple

from game.bots.heuristics.crossfire import SQUAD_WIDTH
from game.bots.heuristics.destinations import distance_to_go
from game.bots.heuristics.evaluation import (
    Features,
    LinearEvaluation,
    logistic,
    with_required_goals,
)
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import SPOTTED, Stance, view_between
from game.bots.heuristics.gunnery import Gunnery
from game.bots.heuristics.roles import is_indirect, is_plain
from game.bots.heuristics.sightings import shares_in_sight
from game.bots.heuristics.smoke import smoke_worth
from game.bots.heuristics.worth import importance
from game.bots.missions.gauntlet import Gun, fire_on_the_way
from game.bots.missions.goals import has_mission
from game.bots.missions.pace import turns_away
from game.bots.missions.prospects import Prospects, undecided_points
from game.bots.missions.stakes import is_decided_by_goals
from game.bots.missions.terrain import Way
from game.engine.identity_cache import identity_cache
from game.engine.mission import Objective
from game.engine.options import Rules
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit, Whereabouts
from game.geometry.plane import EPSILON
from game.geometry.table import Table
from game.rules.cover import is_in_cover

LEAST_FITNESS = 0.2
_SCALE = 0.4  # As a share of one turn's points, with one turn left.
_SCALE_AT_END = 0.15  # Turns added to those left, so that the last die still leaves some doubt.
_TURNS_AHEAD = 2  # Later turns are taken to go as the last of these does.
_WINDING = 1.15  # A walk is this much longer than the straight line.
_UNSEEN_FIRE = 0.3  # The share of its fire that a unit can bring on an enemy that it does not see.
_FOCUS = 3  # A unit shares out its fire in proportion to this power of what each target yields.
_CHARGE_REACH = 0.8  # The share of its move from which a unit can charge.
_CHARGE_HITS = 0.6  # The share of its melee hits that count against an enemy in that reach.
_LOST_IN_DEFEAT = 0.5  # The share of a unit that goes with losing a fight.
_TOUGHNESS = 0.3  # How much each wound makes it harder to destroy the whole of a unit.
# The share of its fire that a side aims at a unit: in view, on an assignment, and otherwise.
_FIRE_IN_VIEW, _FIRE_ON_ASSIGNMENT, _LATER_FIRE = 0.5, 0.75, 0.05

_FIRE_IF_HUNTED = 0.35  # The same, for a unit that a goal names.
_FIRE_ON_THE_WAY = 1.2  # The same on a known route, of which only some is under fire.
_DELAY = 1.0  # The share of an assignment's time that is added by fire enough to destroy the unit.
_USUAL_WOUND = 0.5  # The chance that a hit wounds a unit which is not on the table.
_MISSION_LUCK = 0.1  # What the scale gains at the start, as a share of the points still undecided.
_FIGHT_SHARE = 0.08  # With no objectives, the share of a mission's points that the fight is worth.
# The chance of arriving is the lower of two lines, each falling with the share of the move needed.
_NEAR_CHANCE, _NEAR_SLOPE = 0.9, 0.35
_FAR_CHANCE, _FAR_SLOPE = 2.2, 1.65


class UnitSummary(NamedTuple):
    unit: Unit
    activations: float
    """Those that it can still expect in this turn."""
    move: float
    """Inches in one activation."""
    weapon_range: float
    shooting_hits: float
    """In one activation, as are `melee_hits`. It is used only between two plain units."""
    melee_hits: float
    wounds_per_hit: tuple[float, float]
    """What it suffers, in the open and in cover."""
    activations_per_turn: float = 1.0
    readiness: float = 1.0
    """The share of those that it can expect in the next turn."""
    fitness: float = 1.0
    """What is left of its worth after pins, fatigue and the like."""
    can_score: float = 1.0
    """The chance that it will be fit to hold an objective in this turn."""
    keeps_ground: float = 1.0
    """The chance that it is not driven off in a fight that has been joined."""
    acts_after_scoring: bool = False
    """It acts only after the enemy has scored."""

    def gun(self, share_per_hit: float) -> Gun:
        volley = self.shooting_hits * share_per_hit
        return Gun(
            self.unit, self.weapon_range, volley, self.activations, self.activations_per_turn
        )

    def later_activations(self, turns: int) -> float:
        """Those that it can expect in so many turns after this one."""
        return self.activations_per_turn * (turns - 1 + self.readiness) if turns else 0


class GroundEvaluation(LinearEvaluation):
    """Every feature is in victory points."""

    def __init__(self, gunnery: Gunnery[Any, Any], summaries: Sequence[UnitSummary]) -> None:
        state: State = gunnery.state
        self.state, self._firepower = state, Firepower(gunnery)
        self._is_plain = {each.unit.id: is_plain(each.unit) for each in summaries}
        self.sides = {side: [s for s in summaries if s.unit.side is side] for side in Side}
        self.turns = state.rules.turns
        self.later_turns = self.turns - max(state.turn, 1)
        whole_turn = sum(each.activations_per_turn for each in summaries) or 1
        unspent = sum(each.activations for each in summaries) / whole_turn
        self.turns_left = self.later_turns + min(unspent, 1)
        self.points_per_turn: float = max(len(state.mission.objectives), 1)
        self.is_all_goals = has_mission(state) and not state.mission.objectives
        if self.is_all_goals:
            self.points_per_turn = _FIGHT_SHARE * undecided_points(state) / (state.rules.turns + 1)
        self.scale = _SCALE * self.points_per_turn * sqrt(self.turns_left + _SCALE_AT_END)
        if is_decided_by_goals(state):
            self.scale += (
                _MISSION_LUCK * undecided_points(state) * self.turns_left / state.rules.turns
            )
        self.worth = {unit.id: unit.value for unit in state.units}
        self._pull = {u.id: max(u.value * importance(state, u), 0) for u in state.units}
        self._summaries = {each.unit.id: each for each in summaries}
        # A whole force is worth every point still to be had, and wiping it out wins outright.
        both_forces = sum(unit.full_value for unit in state.units) or 1
        self.points_per_worth = self.points_per_turn * (self.turns_left + 1) * 2 / both_forces
        board = state.table, state.mission.objectives, state.rules
        self.to_go = {each.unit.id: _to_objectives(*board, each.unit) for each in summaries}
        # The fire that each unit faces in this turn and the next, as a share of its wounds.
        self._fire_now = dict.fromkeys(self.worth, 0.0)
        self._fire_next = dict(self._fire_now)
        self._share_out_fire()
        self._prospects = Prospects(state, self)

    def red_chance(self) -> float:
        """Over the ways in which the goals may turn out, since each is won or lost whole."""
        lead, weight = self.lead(), self.weights["points"]
        swings = self._prospects.swings().items()
        red = sum(chance * logistic((lead + weight * e) / self.scale) for e, chance in swings)
        return with_required_goals(self.state, red, self._prospects.chance_of_a_goal)

    def features(self, side: Side) -> Features:
        state, worth, rate, own = self.state, self.worth, self.points_per_worth, self.sides[side]
        held = [sum(self._occupied(own, 1 + n)) for n in range(min(self.later_turns, _TURNS_AHEAD))]
        reserves = (u for u in state.units if u.whereabouts is Whereabouts.WAITING)
        force = sum(worth[unit.id] for unit in reserves if unit.side is side)
        force += sum(worth[s.unit.id] * (1 - _LOST_IN_DEFEAT * (1 - s.keeps_ground)) for s in own)
        force += sum(self._loads_worth(s.unit) for s in own if not self._is_plain[s.unit.id])
        enemies = [each.unit.id for each in self.sides[side.other]]
        now, by_next = (sum(worth[e] * self._losses(e, ahead) for e in enemies) for ahead in (0, 1))
        unspent = (worth[s.unit.id] * s.activations / (s.activations_per_turn or 1) for s in own)
        return {
            "points": state.score[side] + self._prospects.points(side),
            "objectives_now": self._objectives_now(side),
            "objectives_later": sum(held) + sum(held[-1:]) * (self.later_turns - len(held)),
            "force": rate * force,
            "force_unfit": rate * sum(worth[each.unit.id] * (1 - each.fitness) for each in own),
            "damage_now": rate * now,
            "damage_next_turn": rate * (by_next - now),
            "force_yet_to_act": rate * sum(unspent),
        }

    def _loads_worth(self, unit: Unit) -> float:
        return self._firepower.loads.worth(unit) + smoke_worth(self.state, unit)

    def _objectives_now(self, side: Side) -> float:
        """An enemy that cannot score an objective still denies it, if it is there in time."""
        enemies = [
            each._replace(can_score=1, activations=each.activations * (not each.acts_after_scoring))
            for each in self.sides[side.other]
        ]
        chances = zip(self._occupied(self.sides[side], 0), self._occupied(enemies, 0), strict=True)
        return sum(ours * (1 - theirs) for ours, theirs in chances)

    def _losses(self, unit: str, ahead: int) -> float:
        """The share of a unit that may be lost by the end of this turn, or of a later one."""
        return tanh(self._fire_now[unit] + self._fire_next[unit] * bool(ahead and self.later_turns))

    def _share_out_fire(self) -> None:
        red, blue = (self.sides[side] for side in Side)
        if not (red and blue):
            return
        sight = shares_in_sight(self.state, *([each.unit for each in side] for side in (red, blue)))
        for shooters, targets, rows in zip((red, blue), (blue, red), sight, strict=True):
            ids = [each.unit.id for each in targets]
            cover = [is_in_cover(self.state, each.unit) for each in targets]
            spotted = list(map(any, zip(*rows, strict=True)))
            for shooter, row in zip(shooters, rows, strict=True):
                destroyed = partial(self._share_destroyed, shooter)
                shares = list(map(destroyed, targets, row, cover, spotted))
                pulls = [(s * self._pull[u]) ** _FOCUS for u, s in zip(ids, shares, strict=True)]
                total, next_turn = sum(pulls) or 1, shooter.later_activations(1)
                for unit, share, pull in zip(ids, shares, pulls, strict=True):
                    self._fire_now[unit] += shooter.activations * share * pull / total
                    self._fire_next[unit] += next_turn * share * pull / total

    def _share_destroyed(
        self, shooter: UnitSummary, target: UnitSummary, in_sight: float, cover: bool, spotted: bool
    ) -> float:
        """The share of a target that one activation takes, if `in_sight` of the shooters see it."""
        distance = dist(shooter.unit.centre, target.unit.centre) - SQUAD_WIDTH
        if self._is_plain[shooter.unit.id] and self._is_plain[target.unit.id]:
            hits, per_hit, indirect = shooter.shooting_hits, target.wounds_per_hit[cover], 0.0
        else:
            (hits, indirect), per_hit = self._wounds(shooter, target.unit, distance, cover), 1
        reach = min(shooter.weapon_range, self.state.rules.sight_range or inf)
        if distance <= reach:
            shot = hits * max(in_sight, _UNSEEN_FIRE) * per_hit
        else:
            in_range = max(1 - (distance - reach) / (shooter.move or 1), 0)
            shot = hits * in_range * _UNSEEN_FIRE * per_hit
        if distance <= shooter.weapon_range:
            shot = max(shot, indirect * spotted)
        can_charge = distance < _CHARGE_REACH * shooter.move
        struck = _CHARGE_HITS * shooter.melee_hits * target.wounds_per_hit[0] * can_charge
        return max(shot, struck) / target.unit.wounds

    def _wounds(
        self, shooter: UnitSummary, target: Unit, distance: float, cover: bool
    ) -> tuple[float, float]:
        """What a volley takes with sight, and without. Half of the time there is time to turn."""
        own, theirs = Stance.of(shooter.unit), Stance.of(target)
        inches = min(max(distance, 0), shooter.weapon_range)
        fire = partial(self._firepower.fire, shooter.unit, target, inches, cover)
        standing, turned = (view_between(self.state, e, theirs) for e in (own, own.turning))
        blind = fire(SPOTTED).wounds if is_indirect(shooter.unit) else 0
        return (fire(standing).wounds + fire(turned).wounds) / 2, blind

    def _occupied(self, own: Sequence[UnitSummary], ahead: int) -> list[float]:
        """For each objective, the chance that one of these units is at it when a turn is scored."""
        empty = [1.0] * len(self.state.mission.objectives)
        rows = [self._arrivals(each, self.to_go[each.unit.id], ahead) for each in own]
        for row in sorted(rows, key=max, reverse=True) if empty else ():
            gains = list(map(mul, row, empty))
            empty[gains.index(max(gains))] -= max(gains)
        return [1 - each for each in empty]

    def _arrivals(self, each: UnitSummary, distances: Sequence[float], ahead: int) -> list[float]:
        """The chance that a unit has gone each distance and lives, as this or a later turn ends."""
        lives: float = 1 - self._losses(each.unit.id, ahead) ** (1 + _TOUGHNESS * each.unit.wounds)
        stays = each.keeps_ground
        lives *= 1 - _LOST_IN_DEFEAT * (1 - stays) if ahead else each.can_score * stays
        reach = each.move * (each.activations + each.later_activations(ahead)) / _WINDING or EPSILON
        return [lives * _arrival_chance(inches, reach) for inches in distances]

    def turns_available(self, unit: Unit) -> float:
        if not (each := self._summaries.get(unit.id)):
            return self.later_turns + 1
        return self.later_turns + min(each.activations / (each.activations_per_turn or 1), 1)

    def survival(self, unit: Unit, way: Way | None = None, turns: float = inf) -> float:
        return _survival(unit, self._fire_within(unit, way, turns))

    def survival_if_hunted(self, unit: Unit) -> float:
        return _survival(unit, self._fire_within(unit, None, inf, _FIRE_IF_HUNTED))

    def delay(self, unit: Unit, way: Way, turns: float) -> float:
        return _DELAY * min(turns, self.turns_left) * tanh(self._fire_within(unit, way, turns))

    def _fire_within(
        self, unit: Unit, way: Way | None, turns: float, later: float = _LATER_FIRE
    ) -> float:
        """As a share of its wounds. The more that rides on it, the more fire it draws."""
        own, enemies = self._summaries.get(unit.id), self.sides[unit.side.other]
        pulls = sum(self._pull[each.id] for each in self.state.units if each.side is unit.side)
        per_hit = (own.wounds_per_hit[0] if own else _USUAL_WOUND) / (unit.wounds or 1)
        per_hit *= self._pull[unit.id] / (pulls or 1)
        is_assigned, left = turns < inf, self.turns_available(unit)
        if own and way and way.route and is_assigned:
            guns, left_now = [each.gun(per_hit) for each in enemies], left - self.later_turns
            fire = fire_on_the_way(self.state, unit, way, min(turns, left), left_now, guns)
            return _FIRE_ON_THE_WAY * fire
        turns = max(min(turns, self.turns_left) - turns_away(self.state, unit), 0)
        fire = self._fire_now[unit.id] + self._fire_next[unit.id] * min(turns, self.later_turns, 1)
        hits = turns * sum(e.shooting_hits * e.activations_per_turn for e in enemies)
        rate = _FIRE_ON_ASSIGNMENT if is_assigned else later
        return float(_FIRE_IN_VIEW * fire + rate * hits * per_hit)


def _survival(unit: Unit, fire: float) -> float:
    return float(1 - tanh(fire) ** (1 + _TOUGHNESS * unit.wounds))


@identity_cache
def _to_objectives(
    table: Table, objectives: tuple[Objective, ...], rules: Rules, unit: Unit
) -> tuple[float, ...]:
    return tuple(distance_to_go(table, unit, each.at, rules.objective_range) for each in objectives)


def _arrival_chance(inches: float, reach: float) -> float:
    """
    >>> [round(_arrival_chance(inches, reach=12), 2) for inches in (0, 6, 12, 16)]
    [1, 0.73, 0.55, 0.0]
    """
    near = _NEAR_CHANCE - _NEAR_SLOPE * inches / reach
    return max(min(near, _FAR_CHANCE - _FAR_SLOPE * inches / reach), 0) if inches > EPSILON else 1
