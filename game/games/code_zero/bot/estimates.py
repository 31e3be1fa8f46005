"""What a shot, a place, an activation or a steal is worth in Code Zero, in points of unit cost.

A declaration is estimated from a few sample steps. Places are searched only when the unit moves.
"""

from collections.abc import Iterator
from functools import partial

from propcache.api import cached_property

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import LYING_IN_WAIT, lies_in_wait
from game.bots.heuristics.dead_ground import unwatched_route
from game.bots.heuristics.destinations import (
    Destination,
    assign_destinations,
    has_arrived,
    middle_of,
)
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.firing_angles import IN_REACTION
from game.bots.heuristics.policy import action, has_a_shot, work
from game.bots.heuristics.positioning import ALREADY_HELD, PlaceRater, RatedPlace
from game.bots.heuristics.progress import turn_worth
from game.bots.heuristics.roles import is_immobile, is_indirect, is_plain, main_weapons, stays_back
from game.bots.heuristics.smoke import KEEP_SMOKE, SmokePlan, smoke_after_move
from game.bots.heuristics.worth import point_worth
from game.bots.missions.duty import Duty, Role
from game.bots.missions.pace import pace_of, spare_turns
from game.engine.mission import Aim
from game.engine.profiles import ModelType
from game.engine.records import evolve
from game.engine.sides import Side
from game.games.code_zero.bot.gunnery import AIMED, CodeZeroGunnery
from game.games.code_zero.bot.shots import shot_after_step, shot_from_here
from game.games.code_zero.bot.smoke_screens import clouds_by
from game.games.code_zero.bot.steals import Steals
from game.games.code_zero.rules.activation import IDLE, Action
from game.games.code_zero.rules.combat import Manner, in_melee_with
from game.games.code_zero.rules.initiative import fatigue_for
from game.games.code_zero.rules.snapfire import cannot_snapfire
from game.games.code_zero.rules.state import Battle, Team
from game.geometry.plane import Base
from game.rules.cover import has_cover
from game.rules.measuring import distance_between
from game.rules.pace import pace
from game.rules.smoke import can_lay_smoke

FATIGUE = 0.07  # The share of a unit's worth that a level takes.
# Shares of a volley.
_EXPOSURE = 0.5  # Of the fire that a place is open to, what will really come.
_SNAPFIRE = 0.3  # Of the fire of the enemies that a move would pass.
_LATER_SHOT = 0.25  # From a place that is reached with no action left.
_SHOT_AFTER_STEP = 0.6  # A sample step may not get the shot.
_SHOOTING_FIRST, _FIRST_AT_COVER = 0.1, 0.03  # What an earlier shot gains, at the open or at cover.
_STEAL_THRESHOLD = 0.12  # What a steal must gain.
_STEAL_FATIGUE = 0.5  # The share of a steal's Fatigue that is counted against it.
# An activation spent on the way to a destination, and the shares of it that other plans keep.
_TRAVEL, _MOST_TRAVEL = 0.9, 0.4  # In victory points, but at most this share of the unit's cost.
_JUMPING, _LAST_ACTION = 1.2, 0.45
_AFTER_SHOT, _AFTER_LAST_SHOT, _BEFORE_MELEE = 0.6, 0.3, 0.5
_SHORT_MOVE, _TIRED = 0.4, 0.1  # For a unit with an assignment.
_BETTER_PLACE = 3  # A full search may gain this many times what the places on its route do.
_TIE_BREAK = 0.01
_WORTH_SHIFTING = 0.02  # The share of its worth that a unit must gain by a move with no assignment.


def with_secret_as_goal(state: Battle, side: Side) -> Battle:
    """The state as if a side's secret objective were one of its ordinary goals."""
    if not (secret := state.secrets[side]):
        return state
    # A place counts only when the game ends, so it is left until the second half.
    if secret.aim in (Aim.HOLD, Aim.REACH) and 2 * state.turn <= state.rules.turns:
        return state
    forces = state.mission.forces
    goals = (*forces[side].goals, evolve(secret, points=state.rules.secret_points))
    forces = forces.having(side, evolve(forces[side], goals=goals))
    return evolve(state, mission=evolve(state.mission, forces=forces))


class Estimator:
    """One side's estimates for one state, which it remembers."""

    def __init__(self, state: Battle, side: Side) -> None:
        self.state, self.side = with_secret_as_goal(state, side), side
        self.enemies = state.known_enemies(side)
        self.is_enemy_waiting = any(enemy.actions for enemy in self.enemies)
        """An enemy waits in the chain, which is a chance too good to spend on walking."""
        self.gunnery = CodeZeroGunnery(self.state, side)
        self.firepower = Firepower(self.gunnery)
        self.fire_worth = self.firepower.worth
        self.steals = Steals(self.gunnery, self.firepower, side)
        self._raters: dict[str, PlaceRater[Team]] = {}

    @cached_property
    def _destinations(self) -> dict[str, Destination]:
        return assign_destinations(self.state, self.side)

    @cached_property
    def _snapfire(self) -> Firepower[Team]:
        return Firepower(CodeZeroGunnery(self.state, self.side, Manner.SNAPFIRE))

    def rater(self, unit: Team) -> PlaceRater[Team]:
        if (rater := self._raters.get(unit.id)) is None or rater.unit is not unit:
            rater = PlaceRater(self.firepower, unit, self._destinations[unit.id])
        self._raters[unit.id] = rater
        return rater

    def has_arrived(self, unit: Team) -> bool:
        return has_arrived(self.state.table, unit.circles, self._destinations[unit.id])

    def clouds_by(self, unit: Team) -> list[Candidate]:
        if not can_lay_smoke(unit):
            return []
        return clouds_by(unit, self.firepower, self._snapfire, self._destinations)

    def watchers(self, rater: PlaceRater[Team]) -> list[Team]:
        return [enemy for enemy in rater.enemies if not cannot_snapfire(self.state, enemy)]

    def _any_shot(self, unit: Team) -> float:
        """Its best from where it stands, with its own sight or a friend's (A9)."""
        shot = shot_from_here(self.firepower, unit, self.enemies).worth
        return max(shot, self.rater(unit).here.shot) if is_indirect(unit) else shot

    def melee_target(self, unit: Team, reach: float) -> tuple[float, Team] | None:
        """For a unit that is better in melee, the best fight within reach: its worth and enemy."""
        shots = sum(each.models * each.weapon.shots for each in main_weapons(unit))
        if unit.has_type(ModelType.VEHICLE):  # It fires all its weapons.
            shots = sum(each.weapon.shots for each in unit.loaded_weapons)
        if sum(troops.attacks for troops in unit.profiles) <= max(shots, len(unit.models)):
            return None
        near = (each for each in self.enemies if distance_between(unit, each) < reach)
        fights = ((self.gunnery.melee_worth(unit, each), each) for each in near)
        return max(fights, key=lambda fight: fight[0], default=None)

    def fatigue_cost(self, unit: Team, steals: bool = False) -> float:
        """For one more activation. A second level outlasts the turn."""
        levels = len(fatigue_for(self.state, unit, steals))
        return FATIGUE * unit.value * levels * (levels + 2 * unit.fatigue)

    def actions(self, unit: Team) -> Iterator[Candidate]:
        """Each type of action that a unit might declare, with a guess at the whole activation."""
        is_first = unit.actions != 1
        idle = "it is where it should be, with nothing to shoot"
        yield action(unit, IDLE, 0, LYING_IN_WAIT if lies_in_wait(self.state, unit) else idle)
        if foes := in_melee_with(self.state, unit):
            melee = max(self.gunnery.melee_worth(unit, foe) for foe in foes)
            yield action(unit, Action.COMBAT, (1 + is_first) * melee, "it is in base contact")
            return
        yield from work(self.state, unit)
        shot = 0.0 if unit.has_shot else self._any_shot(unit)
        destination, travel = self._destinations[unit.id], self._travel_worth(unit)
        _, smoke, purpose, _ = (([] if unit.has_shot else self.clouds_by(unit)) or [KEEP_SMOKE])[0]
        if fire := max(shot, smoke):
            after = _SHORT_MOVE if destination.assignment else _AFTER_SHOT
            as_first = max(AIMED * shot, fire + after * travel)
            worth = (
                as_first
                if is_first
                else fire + _AFTER_LAST_SHOT * travel * (not destination.assignment)
            )
            reason = f"to lay smoke, {purpose}" if smoke > shot else has_a_shot(self.state, unit)
            yield action(unit, Action.COMBAT, worth, reason)
        if is_first and not smoke and can_lay_smoke(unit):
            yield from self._to_lay_smoke(unit)
        if not (travel or is_plain(unit)):
            yield from self._shifting(unit, shoots=is_first and not unit.has_shot)
        for name in (Action.MOVE, Action.SPECIAL)[: 1 + unit.can_jump]:
            jumps = name is Action.SPECIAL
            if travel:
                worth = (
                    travel
                    * (self._jumping(unit) if jumps else 1)
                    * (1 if is_first else _LAST_ACTION)
                )
                yield action(unit, name, worth, destination.purpose)
            reach = self.state.rules.jump if jumps else pace(self.state, unit, unit.profile.move)
            if is_first and (fight := self.melee_target(unit, reach)):
                melee, enemy = fight
                yield action(unit, name, melee + _BEFORE_MELEE * travel, f"to fight {enemy.name}")
            if is_first and not shot and (travel or jumps or is_plain(unit)):
                worth = _SHOT_AFTER_STEP * shot_after_step(
                    self.firepower, unit, self.enemies, jumps, self.steals.assailants
                )
                yield action(unit, name, worth - _TIE_BREAK, "to find a shot")

    def _jumping(self, unit: Team) -> float:
        """What a jump gains beside a walk. A unit with an assignment keeps to its route."""
        if self.rater(unit).landing:
            return _JUMPING
        return _SHORT_MOVE if self._destinations[unit.id].assignment else _JUMPING

    def smoke_after_move(
        self, rater: PlaceRater[Team], here: RatedPlace, places: list[RatedPlace]
    ) -> SmokePlan | None:
        """A short move, and smoke as the second action. Then the way is clear for the next."""
        worth = partial(self.move_worth, rater.unit, here, shoots=False)
        return smoke_after_move(rater, places, worth, self.clouds_by)

    def _to_lay_smoke(self, unit: Team) -> Iterator[Candidate]:
        rater = self.rater(unit)
        here, *places = rater.within(self.state.short_move(unit), self.watchers(rater))
        if plan := self.smoke_after_move(rater, here, places):
            yield action(unit, Action.MOVE, plan.worth, f"to go and lay smoke, {plan.reason}")

    def _shifting(self, unit: Team, shoots: bool) -> Iterator[Candidate]:
        """A short move with no assignment: to turn, to find a shot or a flank, or to shelter."""
        rater = self.rater(unit)
        here, *places = rater.within(self.state.short_move(unit), self.watchers(rater))
        worth = partial(self.move_worth, unit, here, shoots=shoots)
        best = max((here, *places), key=worth)
        if worth(best) > worth(here) + _WORTH_SHIFTING * unit.value:
            gain = worth(best) - (0 if shoots else worth(here))
            yield action(unit, Action.MOVE, gain, rater.purpose(here, best) + best.remarks)

    def _travel_worth(self, unit: Team) -> float:
        assignment = self.rater(unit).assignment
        if (
            self.has_arrived(unit)
            or is_immobile(unit)
            or (stays_back(self.state, unit) and not assignment)
        ):
            return 0.0
        if assignment:
            return self._assignment_worth(unit, assignment)
        if (duty := self._destinations[unit.id].duty) and duty.role is Role.SHELTER:
            return _EXPOSURE * self.rater(unit).here.exposure
        friends = (Base(middle_of(e), 1) for e in self.state.on_table(self.side) if e.id != unit.id)
        is_held = has_arrived(self.state.table, friends, self._destinations[unit.id])
        worth = min(_TRAVEL * point_worth(self.state, self.side), _MOST_TRAVEL * unit.full_value)
        return worth * (ALREADY_HELD if is_held or self.is_enemy_waiting else 1)

    def _assignment_worth(self, unit: Team, assignment: Duty) -> float:
        """Of one activation. The foremost unit goes first, to leave room behind it."""
        state = self.state
        share = state.short_move(unit) * state.rules.long_move / (pace_of(state, unit).inches or 1)
        worth = turn_worth(state, unit, assignment) * share - _TIE_BREAK * min(
            assignment.way.turns, state.rules.turns
        )
        # Fatigue slows it in the next turn too, so it is only for a dash that cannot wait.
        is_dash = spare_turns(state, assignment.way.turns) < 1 or assignment.way.turns <= share
        rater = self.rater(unit)
        if not (rater.landing or unwatched_route(rater, rater.enemies)):
            worth = min(worth, _BETTER_PLACE * self._gain_on_route(unit))
        return worth * (_TIRED if state.rules.is_overworked(unit) and not is_dash else 1)

    def _gain_on_route(self, unit: Team) -> float:
        """By its best move along its route. With none worth making, the AP is better spent."""
        rater, inches = self.rater(unit), self.state.short_move(unit) * self.state.rules.long_move
        points = rater.free(rater.on_route(inches))
        here, *places = rater.rate([rater.start, *points], inches, self.watchers(rater))
        return max([0, *(self.move_worth(unit, here, each, shoots=False) for each in places)])

    def steal_worth(self, unit: Team, enemy: Team, declared: Action) -> float:
        """What shooting first gains over shooting later, less the AP and the Fatigue."""
        shot = self.steals.shot_by_stealing(unit, enemy, is_sought=enemy in self.steals.assailants)
        if declared is Action.COMBAT:
            harm = max(self.fire_worth(enemy, unit, 0, False), self.steals.harm_to_wards(enemy))
            gain = AIMED * self.steals.share_silenced(enemy, shot) * harm + _SHOOTING_FIRST * shot
        else:
            # It may be about to slip out of sight, which matters if it is in the open now.
            in_cover = has_cover(self.state, enemy.bases[0])
            gain = shot * (_FIRST_AT_COVER if in_cover else _SHOOTING_FIRST)
        threshold = _STEAL_THRESHOLD * self.fire_worth(unit, enemy, 0, False)
        return gain - threshold - _STEAL_FATIGUE * self.fatigue_cost(unit, steals=True)

    def other_snapfire_worth(self, unit: Team, enemy: Team) -> float:
        """The best snapfire that a unit has at some other enemy, should that one activate."""
        others = [each for each in self.enemies if each.id != enemy.id]
        if not (target := shot_from_here(self.firepower, unit, others).target):
            return 0.0
        other = self.state.unit(target)
        cover = has_cover(self.state, other.bases[0])
        return self._snapfire.worth(unit, other, 0, cover, IN_REACTION)

    def move_worth(self, unit: Team, here: RatedPlace, place: RatedPlace, shoots: bool) -> float:
        """What moving to a place gains, with a shot from there if an action is left for one."""
        danger = _EXPOSURE * (place.exposure - here.exposure) + _SNAPFIRE * place.reaction_fire
        progress = place.progress - here.progress
        return progress - danger + place.shot * (1 if shoots else _LATER_SHOT)
