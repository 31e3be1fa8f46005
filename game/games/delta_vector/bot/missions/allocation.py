"""Which of a side's ships has which assignment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil, dist, inf
from typing import NamedTuple

from game.bots.fog.guesses import is_guess
from game.bots.missions.goals import OpenGoal, open_goals, points_in_play
from game.bots.missions.journeys import Target
from game.bots.missions.pace import turns_left
from game.bots.missions.tasks import lead_if_ended, wanted_tasks
from game.bots.missions.terrain import best_way
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.units import Unit
from game.games.delta_vector.bot.estimates import chance_of_losing, firepower
from game.games.delta_vector.bot.missions.assignments import Assignment, moves_left, turns_until
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import length, point_at
from game.rules.goals import times_met
from game.rules.leaving import exit_goals
from game.rules.missions.tasks import actions_left

# The share of an assignment's points that a move's delay puts at risk.
_URGENT, _PROMPT, _BY_THE_END = 0.25, 0.15, 0.04
LEAST_FOR_A_TASK = 1.5  # Points. One that only helps must still be worth a ship's time.
_CANDIDATES = 3  # Beyond those that are needed, the nearest ships whose voyages are searched.
_FIREPOWER_LOST = 0.5  # The share of its fire that a ship gives up while it is on an assignment.
_DRAWS_FIRE = 0.6  # The share of all the enemy's fire, in each turn that it is there.
_REFUGE = 0.3  # What leaving is worth to an unarmed ship, for each point of its hull.
_REPLACED = 0.5  # The share of an assignment that is lost with its ship, if there are others.
_WAITING_ROOM = 3.0  # Inches round the point at which a ship waits for its way to be opened.


class Job(NamedTuple):
    """An assignment, and the ships that could take it."""

    assignment: Assignment
    ships: Sequence[Unit]
    needed: int = 1
    """With 0, each of them scores."""
    spare_points: float = 0
    """What it is worth to a ship beyond those that are needed."""


def jobs_of(state: Battle, side: Side) -> list[Job]:
    """The most valuable first. Those with one destination and the same ships are made one."""
    jobs: dict[object, Job] = {}
    for job in chain(*(each(state, side) for each in (_goals, _tasks, _places, _refuges))):
        has_spares = job.needed and len(job.ships) > job.needed
        assignment = replace(
            job.assignment, at_stake=job.assignment.points * (_REPLACED if has_spares else 1)
        )
        job = job._replace(assignment=assignment)
        key = assignment.destination, assignment.task, job.needed, *(each.id for each in job.ships)
        if same := jobs.get(key):
            job = same._replace(assignment=_joined(same.assignment, assignment))
        jobs[key] = job
    return sorted(
        (e for e in jobs.values() if e.assignment.points > 0), key=lambda e: -e.assignment.points
    )


def _goals(state: Battle, side: Side) -> Iterator[Job]:
    for each in open_goals(state, side):
        if each.goal.aim in (Aim.LEAVE, Aim.HOLD, Aim.REACH):
            spare = each.share if each.goal.aim is Aim.LEAVE else 0
            yield Job(_for_goal(state, each), each.units, each.needed, spare)


def _for_goal(state: Battle, each: OpenGoal) -> Assignment:
    goal, points, haste = each.goal, each.goal.points, _PROMPT
    if goal.ends_game and each.needed <= 1:  # It ends the game when ahead, or as late as it can.
        is_ahead = lead_if_ended(state, each.side) + points > 0
        points, haste = (points + points_in_play(state), _URGENT) if is_ahead else (points, -haste)
    place = Target.of_goal(each)
    if goal.edge:
        return Assignment(f"it runs for the {goal.edge} edge", place, points, haste, is_last=True)
    if each.is_event:
        return Assignment("it makes for a place that scores", place, points, haste)
    return Assignment(
        "it must be in place when the game ends", place, points, _BY_THE_END, is_last=True
    )


def _tasks(state: Battle, side: Side) -> Iterator[Job]:
    for each in wanted_tasks(state, side):
        task, points = each.task, max(each.points, LEAST_FOR_A_TASK)
        haste, actions = _URGENT if each.is_urgent else _PROMPT, actions_left(state, task, side)
        place, purpose = Target.of_task(task), f"it has a task: {task.name}"
        yield Job(Assignment(purpose, place, points, haste, actions, task=task), each.workers)


def _places(state: Battle, side: Side) -> Iterator[Job]:
    """One ship is enough to take a place from the enemy, or to hold an objective (G16)."""
    ships = [each for each in state.units if each.side is side]
    own = {
        each.goal.at: each.units for each in open_goals(state, side) if each.goal.aim is Aim.HOLD
    }
    for goal, _, _, _, reach, _ in open_goals(state, side.other):
        if goal.aim is Aim.HOLD and goal.at:
            purpose, place = "it keeps a place from the enemy", Target(goal.at, reach)
            assignment = Assignment(purpose, place, goal.points, _BY_THE_END, is_last=True)
            yield Job(assignment, own.get(goal.at, ships))
    for each in state.mission.objectives:
        place, turns = Target(each.at, state.rules.objective_range), turns_left(state)
        yield Job(
            Assignment(
                f"{each.name} scores every turn", place, turns, 1 / (turns + 1), is_last=True
            ),
            ships,
        )


def _refuges(state: Battle, side: Side) -> Iterator[Job]:
    """An exit costs nothing even if its goal is lost, and takes an unarmed ship out of harm."""
    for ship in state.on_table(side):
        for goal in () if ship.profile.weapons else exit_goals(state, ship):
            if goal.points > 0 and not goal.ends_game and not would_lose_by_leaving(state, ship):
                purpose, points = f"it runs for the {goal.edge} edge", _REFUGE * ship.wounds
                assignment = Assignment(
                    purpose, Target(edge=goal.edge), points, _PROMPT, is_last=True
                )
                yield Job(assignment, [ship])


def would_lose_by_leaving(state: Battle, ship: Ship) -> bool:
    """Whether it is the last ship of a side that has met no goal (G16)."""
    friends = (each for each in state.units if each.side is ship.side and each.id != ship.id)
    if not state.rules.wipe_out or any(e.on_table or state.is_in_reserve(e) for e in friends):
        return False
    return not any(times_met(state, ship.side, e) for e in state.mission.forces[ship.side].goals)


def _joined(assignment: Assignment, other: Assignment) -> Assignment:
    points, at_stake = assignment.points + other.points, assignment.at_stake + other.at_stake
    return replace(assignment, points=points, at_stake=at_stake)


@identity_cache
def allocate(state: Battle, side: Side) -> dict[str, Assignment]:
    """Each ship's next assignment. With time to spare, it fits another in before its last."""
    jobs, last, first = jobs_of(state, side), dict[str, Assignment](), dict[str, Assignment]()
    for job in (each for each in jobs if each.assignment.is_last):
        _share_out(state, job, last)
    waiting = [each for each in jobs if not each.assignment.is_last]
    offers = [
        (rate, index, ship.id, assignment)
        for index, job in enumerate(waiting)
        for ship in _nearest(state, job)
        for rate, assignment in _fitted_in(state, ship, job.assignment, last.get(ship.id))
    ]
    taken = [0] * len(waiting)
    for _, index, ship_id, assignment in sorted(offers, key=lambda each: -each[0]):
        if ship_id not in first and taken[index] < (waiting[index].needed or len(offers)):
            first[ship_id] = assignment
            taken[index] += 1
    return last | first


def _share_out(state: Battle, job: Job, assigned: dict[str, Assignment]) -> None:
    """To the ships that are likeliest to do it and least missed, if they have nothing better."""
    assignment, offers = job.assignment, []
    for ship in _nearest(state, job):
        if had := assigned.get(ship.id):
            if had.destination == assignment.destination:
                assigned[ship.id] = _joined(had, assignment)
        elif possible := _possible(state, ship, assignment):
            moves = possible.voyage(state, ship).moves
            lost = _FIREPOWER_LOST * firepower(state, ship) * bool(assignment.destination.edge)
            lost += possible.points * (1 - _lasts(state, ship, possible))
            offers.append((possible.worth(state, ship, moves) - lost, ship.id, possible))
    for rank, (_, ship_id, possible) in enumerate(sorted(offers, key=lambda each: -each[0])):
        if not job.needed or rank < job.needed:
            assigned[ship_id] = possible
        elif job.spare_points > 0:
            assigned[ship_id] = replace(
                possible, points=job.spare_points, at_stake=job.spare_points
            )


def _nearest(state: Battle, job: Job) -> list[Ship]:
    ships = [state.unit(each.id) for each in job.ships if each.on_table]
    place = job.assignment.destination
    ships.sort(key=lambda each: dist(each.drift, place.nearest(each.at, state.board.size)))
    return ships if place.edge or not job.needed else ships[: job.needed + _CANDIDATES]


def _lasts(state: Battle, ship: Ship, assignment: Assignment) -> float:
    """The chance that it outlasts an assignment's fire, by which sturdy ships are sent."""
    fire = sum(firepower(state, each) for each in state.on_table(ship.side.other))
    return 1 - chance_of_losing(ship, _DRAWS_FIRE * fire * (assignment.actions + 1))


def _is_in_time(state: Battle, ship: Ship, assignment: Assignment) -> bool:
    """A guess need only have a way, since the real ship may be further on."""
    moves = assignment.voyage(state, ship).moves
    return moves < inf if is_guess(state, ship) else assignment.chance(state, ship, moves) > 0


def _possible(state: Battle, ship: Ship, assignment: Assignment) -> Assignment | None:
    """The assignment or, if only a task can open a way for it, a place to wait for that."""
    if _is_in_time(state, ship, assignment):
        return assignment
    if not state.mission.tasks or moves_left(state, ship) <= 1:
        return None
    way = best_way(state, ship, assignment.destination)
    if not way.tasks or ship.profile.thrust == 0:
        return None
    inches = length(way.open_part)
    short = point_at(way.open_part, max(1 - _WAITING_ROOM / inches, 0)) if inches else ship.at
    purpose = f"its way will be opened by a task: {way.tasks[0].name}"
    place = Target(short, _WAITING_ROOM)
    waiting = Assignment(
        purpose, place, assignment.points, _PROMPT, then=1, at_stake=assignment.at_stake
    )
    return waiting if waiting.voyage(state, ship).moves < inf else None


def _fitted_in(
    state: Battle, ship: Ship, assignment: Assignment, last: Assignment | None
) -> Iterator[tuple[float, Assignment]]:
    """The assignment, if it is worth the ship's while, with the points that it earns in a turn."""
    if not (possible := _possible(state, ship, assignment)):
        return
    moves, points = possible.voyage(state, ship).moves, possible.points
    if last:
        there = possible.destination.nearest(ship.at, state.board.size)
        onward = last.navigator(state, ship, ceil(moves)).voyage(there, (0, 0)).moves
        then = ceil(min(onward, turns_left(state))) + max(possible.actions - 1, 0)
        if _is_in_time(
            state,
            ship,
            both := replace(possible, then=then, at_stake=possible.at_stake + last.at_stake),
        ):
            possible = both
            points -= last.points * max(last.haste, 0) * max(possible.actions, 1) / 2
        else:
            points -= last.points
    if points > 0:
        turns = (
            turns_until(ship, moves) + possible.actions + _FIREPOWER_LOST * firepower(state, ship)
        )
        chance = possible.chance(state, ship, moves) * _lasts(state, ship, possible)
        yield points * chance / (turns + 1), possible


def assignment_of(state: Battle, ship: Ship) -> Assignment | None:
    return allocate(state, ship.side).get(ship.id)
