"""Which of a side's ships runs which errand."""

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
from game.games.delta_vector.bot.missions.errands import Errand, moves_left, turns_until
from game.games.delta_vector.rules.state import Battle, Ship
from game.geometry.plane import length, point_at
from game.rules.goals import times_met
from game.rules.leaving import exit_goals
from game.rules.missions.tasks import actions_left

# The share of an errand's points that a move's delay puts at risk.
_URGENT, _PROMPT, _BY_THE_END = 0.25, 0.15, 0.04
LEAST_FOR_A_TASK = 1.5  # Points. One that only helps must still be worth a ship's time.
_CANDIDATES = 3  # Beyond those that are needed, the nearest ships whose voyages are searched.
_FIREPOWER_LOST = 0.5  # The share of its fire that a ship gives up while it is on an errand.
_DRAWS_FIRE = 0.6  # The share of all the enemy's fire, in each turn that it is there.
_REFUGE = 0.3  # What leaving is worth to an unarmed ship, for each point of its hull.
_REPLACED = 0.5  # The share of an errand that is lost with its ship, if there are others.
_WAITING_ROOM = 3.0  # Inches round the point at which a ship waits for its way to be opened.


class Job(NamedTuple):
    """An errand, and the ships that could run it."""

    errand: Errand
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
        errand = replace(job.errand, at_stake=job.errand.points * (_REPLACED if has_spares else 1))
        job = job._replace(errand=errand)
        key = errand.destination, errand.task, job.needed, *(each.id for each in job.ships)
        if same := jobs.get(key):
            job = same._replace(errand=_joined(same.errand, errand))
        jobs[key] = job
    return sorted((e for e in jobs.values() if e.errand.points > 0), key=lambda e: -e.errand.points)


def _goals(state: Battle, side: Side) -> Iterator[Job]:
    for each in open_goals(state, side):
        if each.goal.aim in (Aim.LEAVE, Aim.HOLD, Aim.REACH):
            spare = each.share if each.goal.aim is Aim.LEAVE else 0
            yield Job(_for_goal(state, each), each.units, each.needed, spare)


def _for_goal(state: Battle, each: OpenGoal) -> Errand:
    goal, points, haste = each.goal, each.goal.points, _PROMPT
    if goal.ends_game and each.needed <= 1:  # It ends the game when ahead, or as late as it can.
        is_ahead = lead_if_ended(state, each.side) + points > 0
        points, haste = (points + points_in_play(state), _URGENT) if is_ahead else (points, -haste)
    place = Target.of_goal(each)
    if goal.edge:
        return Errand(f"it runs for the {goal.edge} edge", place, points, haste, is_last=True)
    if each.is_event:
        return Errand("it makes for a place that scores", place, points, haste)
    return Errand(
        "it must be in place when the game ends", place, points, _BY_THE_END, is_last=True
    )


def _tasks(state: Battle, side: Side) -> Iterator[Job]:
    for each in wanted_tasks(state, side):
        task, points = each.task, max(each.points, LEAST_FOR_A_TASK)
        haste, actions = _URGENT if each.is_urgent else _PROMPT, actions_left(state, task, side)
        place, purpose = Target.of_task(task), f"it has a task: {task.name}"
        yield Job(Errand(purpose, place, points, haste, actions, task=task), each.workers)


def _places(state: Battle, side: Side) -> Iterator[Job]:
    """One ship is enough to take a place from the enemy, or to hold an objective (G16)."""
    ships = [each for each in state.units if each.side is side]
    own = {
        each.goal.at: each.units for each in open_goals(state, side) if each.goal.aim is Aim.HOLD
    }
    for goal, _, _, _, reach, _ in open_goals(state, side.other):
        if goal.aim is Aim.HOLD and goal.at:
            purpose, place = "it keeps a place from the enemy", Target(goal.at, reach)
            errand = Errand(purpose, place, goal.points, _BY_THE_END, is_last=True)
            yield Job(errand, own.get(goal.at, ships))
    for each in state.mission.objectives:
        place, turns = Target(each.at, state.rules.objective_range), turns_left(state)
        yield Job(
            Errand(f"{each.name} scores every turn", place, turns, 1 / (turns + 1), is_last=True),
            ships,
        )


def _refuges(state: Battle, side: Side) -> Iterator[Job]:
    """An exit costs nothing even if its goal is lost, and takes an unarmed ship out of harm."""
    for ship in state.on_table(side):
        for goal in () if ship.profile.weapons else exit_goals(state, ship):
            if goal.points > 0 and not goal.ends_game and not would_lose_by_leaving(state, ship):
                purpose, points = f"it runs for the {goal.edge} edge", _REFUGE * ship.wounds
                errand = Errand(purpose, Target(edge=goal.edge), points, _PROMPT, is_last=True)
                yield Job(errand, [ship])


def would_lose_by_leaving(state: Battle, ship: Ship) -> bool:
    """Whether it is the last ship of a side that has met no goal (G16)."""
    friends = (each for each in state.units if each.side is ship.side and each.id != ship.id)
    if not state.rules.wipe_out or any(e.on_table or state.is_in_reserve(e) for e in friends):
        return False
    return not any(times_met(state, ship.side, e) for e in state.mission.forces[ship.side].goals)


def _joined(errand: Errand, other: Errand) -> Errand:
    points, at_stake = errand.points + other.points, errand.at_stake + other.at_stake
    return replace(errand, points=points, at_stake=at_stake)


@identity_cache
def assign_errands(state: Battle, side: Side) -> dict[str, Errand]:
    """What each ship should do next. It may fit an errand in before its last, if there is time."""
    jobs, last, first = jobs_of(state, side), dict[str, Errand](), dict[str, Errand]()
    for job in (each for each in jobs if each.errand.is_last):
        _share_out(state, job, last)
    waiting = [each for each in jobs if not each.errand.is_last]
    offers = [
        (rate, index, ship.id, errand)
        for index, job in enumerate(waiting)
        for ship in _nearest(state, job)
        for rate, errand in _fitted_in(state, ship, job.errand, last.get(ship.id))
    ]
    taken = [0] * len(waiting)
    for _, index, ship_id, errand in sorted(offers, key=lambda each: -each[0]):
        if ship_id not in first and taken[index] < (waiting[index].needed or len(offers)):
            first[ship_id] = errand
            taken[index] += 1
    return last | first


def _share_out(state: Battle, job: Job, assigned: dict[str, Errand]) -> None:
    """To the ships that are likeliest to do it and least missed, if they have nothing better."""
    errand, offers = job.errand, []
    for ship in _nearest(state, job):
        if had := assigned.get(ship.id):
            if had.destination == errand.destination:
                assigned[ship.id] = _joined(had, errand)
        elif possible := _possible(state, ship, errand):
            moves = possible.voyage(state, ship).moves
            lost = _FIREPOWER_LOST * firepower(state, ship) * bool(errand.destination.edge)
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
    place = job.errand.destination
    ships.sort(key=lambda each: dist(each.drift, place.nearest(each.at, state.board.size)))
    return ships if place.edge or not job.needed else ships[: job.needed + _CANDIDATES]


def _lasts(state: Battle, ship: Ship, errand: Errand) -> float:
    """The chance that it outlasts the fire that an errand draws, by which sturdy ships are sent."""
    fire = sum(firepower(state, each) for each in state.on_table(ship.side.other))
    return 1 - chance_of_losing(ship, _DRAWS_FIRE * fire * (errand.actions + 1))


def _is_in_time(state: Battle, ship: Ship, errand: Errand) -> bool:
    """A guess need only have a way, since the real ship may be further on."""
    moves = errand.voyage(state, ship).moves
    return moves < inf if is_guess(state, ship) else errand.chance(state, ship, moves) > 0


def _possible(state: Battle, ship: Ship, errand: Errand) -> Errand | None:
    """The errand or, if only a task can open a way for it, a place at which to wait for that."""
    if _is_in_time(state, ship, errand):
        return errand
    if not state.mission.tasks or moves_left(state, ship) <= 1:
        return None
    way = best_way(state, ship, errand.destination)
    if not way.tasks or ship.profile.thrust == 0:
        return None
    inches = length(way.open_part)
    short = point_at(way.open_part, max(1 - _WAITING_ROOM / inches, 0)) if inches else ship.at
    purpose = f"its way will be opened by a task: {way.tasks[0].name}"
    place = Target(short, _WAITING_ROOM)
    waiting = Errand(purpose, place, errand.points, _PROMPT, then=1, at_stake=errand.at_stake)
    return waiting if waiting.voyage(state, ship).moves < inf else None


def _fitted_in(
    state: Battle, ship: Ship, errand: Errand, last: Errand | None
) -> Iterator[tuple[float, Errand]]:
    """The errand, if it is worth the ship's while, with the points that it earns in a turn."""
    if not (possible := _possible(state, ship, errand)):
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


def errand_of(state: Battle, ship: Ship) -> Errand | None:
    return assign_errands(state, ship.side).get(ship.id)
