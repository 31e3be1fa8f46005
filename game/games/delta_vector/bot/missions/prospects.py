"""The points that each side can still expect from a mission, for the evaluation."""

from collections.abc import Iterator
from math import dist, prod, sqrt
from typing import NamedTuple

from game.bots.missions.goals import OpenGoal, open_goals
from game.bots.missions.journeys import Target
from game.bots.missions.pace import turns_left
from game.bots.missions.tasks import task_points, wanted_tasks
from game.engine.mission import Aim, Task
from game.engine.sides import Side
from game.engine.units import Unit
from game.games.delta_vector.bot.estimates import chance_of_losing, damage_at, firepower
from game.games.delta_vector.bot.missions.allocation import assignment_of
from game.games.delta_vector.bot.missions.assignments import Assignment
from game.games.delta_vector.bot.missions.pursuit import Leg, expected_legs, later_damage
from game.games.delta_vector.bot.missions.stakes import stakes_in
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import shifted
from game.rules.goals import times_scored

_UNOPPOSED = 0.6  # The share of its possible damage that an attack does, against shields and so on.
_LOST_A_MOVE = 0.03  # The chance that something unforeseen stops a ship, for each move to go.
_LATER = 0.5  # The chance of what no ship is yet on its way to do, if there is time for it.
_TURNS_NEEDED = 3  # That time.
_THRUST_USED = 0.6
_RESERVE_SURVIVES = 0.8


class Prospect(NamedTuple):
    points: float
    """The mean."""
    doubt: float
    """The standard deviation."""


class Prospects:
    def __init__(self, state: Battle) -> None:
        self._state = state
        self._damage = {each.id: 0.0 for each in state.on_table()}
        for side in Side:
            self._add_fire_at(side)

    def of(self, side: Side) -> Prospect:
        """Nothing that is in the score already is counted again (M5)."""
        chances = [*self._chances(side)]
        variance = sum(points**2 * chance * (1 - chance) for points, chance in chances)
        doubt = sqrt(max(variance, 0))  # A sum of chances can come to a hair over 1.
        return Prospect(sum(points * chance for points, chance in chances), doubt)

    def chance_of_a_goal(self, side: Side) -> float:
        """That a side meets at least one of its goals, as a drill demands."""
        state = self._state
        if any(times_scored(state, side, each) for each in state.mission.forces[side].goals):
            return 1.0
        return 1 - prod(1 - chance for _, chance in self._chances(side))

    def _chances(self, side: Side) -> Iterator[tuple[float, float]]:
        state = self._state
        for each in open_goals(state, side):
            if each.goal.aim is not Aim.TASK:
                chances = [self._meets(each, unit) for unit in each.units]
                for chance in [each.chance(chances)] if each.needed else chances:
                    yield each.goal.points, chance
        for task, _, workers, *_ in wanted_tasks(state, side):
            missed = prod(1 - self._works(task, unit) for unit in workers)
            yield task_points(state, side, task), 1 - missed

    def _add_fire_at(self, side: Side) -> None:
        """Each enemy shares its fire among a side's ships, by what it could gain from each."""
        state, stakes = self._state, stakes_in(self._state)
        targets = [(each, expected_legs(state, each)) for each in state.on_table(side)]
        for enemy in state.on_table(side.other):
            if not firepower(state, enemy):
                continue
            possible = {ship.id: self._possible(enemy, ship, legs) for ship, legs in targets}
            gains = {
                s.id: (possible[s.id] * (1 + stakes[s.id] / s.wounds)) ** 2 for s, _ in targets
            }
            for ship_id, gain in gains.items():
                self._damage[ship_id] += (
                    _UNOPPOSED * possible[ship_id] * gain / (sum(gains.values()) or 1)
                )

    def _possible(self, enemy: Ship, ship: Ship, legs: list[Leg]) -> float:
        state, thrust = self._state, enemy.profile.thrust
        own = Leg(shifted(enemy.drift, enemy.velocity, -1), enemy.drift)
        damage = later_damage(state, enemy, own, thrust, legs)
        if not enemy.activated:
            inches = min(dist(enemy.at, ship.at), dist(enemy.drift, ship.at))
            inches = max(inches - _THRUST_USED * thrust * (not enemy.moved), 0)
            damage += damage_at(state, enemy, inches, dist(enemy.velocity, ship.velocity))
        return damage

    def _survives(self, unit: Unit) -> float:
        if not unit.on_table:
            return _RESERVE_SURVIVES
        return 1 - chance_of_losing(self._state.unit(unit.id), self._damage[unit.id])

    def _meets(self, each: OpenGoal, unit: Unit) -> float:
        goal = each.goal
        if goal.aim in (Aim.DESTROY, Aim.SURVIVE):
            return self._survives(unit) if goal.aim is Aim.SURVIVE else 1 - self._survives(unit)
        place = Target.of_goal(each)
        chance = self._arrives(unit, place)
        if goal.aim is Aim.HOLD:
            enemies = self._state.on_table(each.side.other)
            chance *= prod(1 - self._arrives(e, place) for e in enemies if self._is_bound(e, place))
        return chance

    def _works(self, task: Task, unit: Unit) -> float:
        assignment = self._assignment(unit)
        if assignment and assignment.task == task:
            return self._completes(unit, assignment)
        is_busy = not unit.on_table or (assignment and not assignment.is_last)
        return self._later(unit) / 2 if is_busy else 0

    def _arrives(self, unit: Unit, place: Target) -> float:
        assignment = self._assignment(unit)
        if assignment and assignment.destination == place:
            return self._completes(unit, assignment)
        return self._later(unit) if not unit.on_table or (assignment and assignment.then) else 0

    def _is_bound(self, unit: Unit, place: Target) -> bool:
        assignment = self._assignment(unit)
        return bool(assignment and assignment.destination == place)

    def _assignment(self, unit: Unit) -> Assignment | None:
        return assignment_of(self._state, self._state.unit(unit.id)) if unit.on_table else None

    def _completes(self, unit: Unit, assignment: Assignment) -> float:
        state, ship = self._state, self._state.unit(unit.id)
        moves = assignment.voyage(state, ship).moves
        unhindered = float(
            (1 - _LOST_A_MOVE) ** max(moves + assignment.actions - (not ship.moved), 0)
        )
        return assignment.chance(state, ship, moves) * self._survives(ship) * unhindered

    def _later(self, unit: Unit) -> float:
        return _LATER * self._survives(unit) * min(turns_left(self._state) / _TURNS_NEEDED, 1)
