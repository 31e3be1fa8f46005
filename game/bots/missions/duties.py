"""Each ground unit's part in its side's mission: an assignment, or else a post (M7)."""

from collections.abc import Iterator
from math import dist

from game.bots.fog.ambushes import keeps_still, lies_in_wait
from game.bots.heuristics.roles import is_immobile, is_unarmed
from game.bots.missions.assignments import assignments
from game.bots.missions.duty import Duty, Role
from game.bots.missions.goals import open_goals, points_in_play
from game.bots.missions.journeys import Target, start_of, turns_for
from game.bots.missions.pace import turns_left
from game.bots.missions.posts import (
    Post,
    is_wanted,
    posts_for,
    scouting,
    shelter,
    stand,
    threats_to,
)
from game.bots.missions.stakes import is_decided_by_goals, stake
from game.bots.missions.tasks import lead_if_ended
from game.engine.identity_cache import identity_cache
from game.engine.mission import Aim
from game.engine.sides import Side
from game.engine.state import State
from game.engine.units import Unit

_WORTH_A_UNIT = 0.12  # The share of the points in play that must turn on a post.
_SHARED = 0.5  # What a post counts for to each further unit.
_FAR = 2.0  # The turns of walking at which it counts for half.
_MAIN_FORCE = 0.5  # A unit that is this share of its side must fight, whatever rides on it.


def duty_of(state: State, unit: Unit) -> Duty | None:
    return duties(state, unit.side).get(unit.id)


@identity_cache
def duties(state: State, side: Side) -> dict[str, Duty]:
    """A unit that has none plays as in a battle with no mission."""
    given = dict(assignments(state, side))
    if not is_decided_by_goals(state):
        return given
    free = [each for each in state.on_table(side) if each.id not in given and not is_immobile(each)]
    given |= {each.id: shelter(state, each) for each in free if _must_survive(state, each)}
    least = _WORTH_A_UNIT * points_in_play(state)
    posts = [each for each in posts_for(state, side, given) if each.points >= least]
    posts += [
        Post(turns_left(state), lambda _: None, e.at, False) for e in state.mission.objectives
    ]
    return given | dict(_shared_out(state, [e for e in free if e.id not in given], posts))


def _shared_out(state: State, units: list[Unit], posts: list[Post]) -> Iterator[tuple[str, Duty]]:
    """The most valuable pair of a unit and a post first."""
    shares, gains = [1.0] * len(posts), {}
    for number, unit in enumerate(units):
        for index, post in enumerate(posts):
            if not (post.needs_weapons and is_unarmed(unit)):
                turns = turns_for(state, unit, dist(unit.centre, post.at))
                gains[number, index] = post.points / (1 + turns / _FAR)
    idle = set(range(len(units)))
    while gains:
        number, index = max(gains, key=lambda pair: gains[pair] * shares[pair[1]])
        gains = {pair: gain for pair, gain in gains.items() if pair[0] != number}
        shares[index] *= _SHARED
        idle.remove(number)
        if duty := posts[index].duty(unit := units[number]):
            yield unit.id, _or_hiding(state, unit, duty)
    for unit in (units[number] for number in sorted(idle)):
        if is_unarmed(unit):
            yield unit.id, scouting(state, unit) or shelter(state, unit)
        elif lead_if_ended(state, unit.side) > 0 and not _has_prey(state, unit.side):
            yield unit.id, stand(state, unit)


def _has_prey(state: State, side: Side) -> bool:
    """Whether it still scores by the enemy's losses, or keeps the enemy from scoring."""
    aims = (side, Aim.DESTROY), (side.other, Aim.SURVIVE)
    return any(each.goal.aim is aim for owner, aim in aims for each in open_goals(state, owner))


def _or_hiding(state: State, unit: Unit, duty: Duty) -> Duty:
    """A hidden unit stays so while the enemy is coming to it, and it has time to (F3)."""
    if duty.role in (Role.INTERCEPT, Role.ESCORT) or not lies_in_wait(state, unit):
        return duty
    here = start_of(state, unit)
    turns = turns_for(state, unit, dist(here, duty.target.nearest(here, state.board.size)))
    if keeps_still(state, unit, turns if duty.role is Role.OCCUPY else None):
        return duty._replace(target=Target(here))
    return duty


def _must_survive(state: State, unit: Unit) -> bool:
    if not is_wanted(state, unit) or stake(state, unit) < _WORTH_A_UNIT * points_in_play(state):
        return False
    wards = sum(each.value for each in state.on_table(unit.side) if is_wanted(state, each))
    return is_unarmed(unit) or wards < _MAIN_FORCE * sum(e.value for e in state.on_table(unit.side))


@identity_cache
def threats(state: State, side: Side) -> dict[str, Unit]:
    """Each enemy that could shoot at a unit on which much rides, with that unit."""
    if not is_decided_by_goals(state):
        return {}
    least, found = _WORTH_A_UNIT * points_in_play(state), dict[str, Unit]()
    for unit, duty in duties(state, side).items():
        ward = state.unit(unit)
        if duty.role.is_pressing and stake(state, ward) >= least:
            found |= {each.id: ward for each in threats_to(state, ward, duty)}
    return found
