"""Ideas about a shot: its angle, its target, and smoke in its place."""

from typing import Any

from game.bots.missions.goals import points_in_play
from game.bots.missions.stakes import stake
from game.bots.missions.tasks import wanted_tasks
from game.bots.reasons.crossings import crossings
from game.bots.reasons.landmarks import is_on, scoring_landmarks
from game.bots.reasons.plan import SLIGHT, Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import React, Smoke
from game.engine.mission import Aim
from game.engine.records import evolve
from game.geometry.footprints import bearing
from game.rules.flanks import shows_flank
from game.rules.leaving import exit_goals
from game.rules.measuring import gap_to
from game.rules.missions.tasks import may_do
from game.rules.objectives import holder
from game.rules.placing import placed
from game.rules.smoke import SmokeLaying
from game.rules.wording import count, percent

_WORTH_FINISHING = 0.2  # A chance of destroying the target.
_HARMFUL = 0.25  # Wounds.
_WORTH_FLANKING = 1.2  # Times the harm that the shot would do to the front.
_VITAL = 0.2  # The share of the points in play that must ride on a friend.
_NEAR_A_TASK = 12.0  # Inches.


def flank(plan: Plan[Any, Any]) -> Reason | None:
    """A shot at a weak side, which does more than it would to the front."""
    if not plan.attack:
        return None
    state, target = plan.at_attack, plan.target
    unit, is_reaction = state.unit(plan.unit.id), isinstance(plan.attack.answer, React)
    if not shows_flank(state, target, unit):
        return None
    places = [model.at for model in target.models]
    turned = placed(target, places, [bearing(at, unit.centre) for at in places])
    side_on = plan.wounds(state, unit, target, is_reaction)
    head_on = plan.wounds(state.having(turned), unit, turned, is_reaction)
    if side_on < max(_WORTH_FLANKING * head_on, head_on + SLIGHT):
        return None
    where = "at this point" if is_reaction else "from there" if plan.inches else "from here"
    text = (
        f"{where}, the shot finds the weak side of {target.name}: {plan.odds.headline}. "
        f"Head-on, it would do only {percent(head_on / side_on)} of that."
    )
    return Reason.of(Idea.FLANK, text, [target])


def shot(plan: Plan[Any, Any]) -> Reason | None:
    """What there is to gain by attacking this enemy."""
    if not plan.attack:
        return None
    target, odds = plan.target, plan.odds.headline
    expect = f"From there, expect {odds}." if plan.inches else f"Expect {odds}."
    scores = _scores(plan)
    may_score = scores if plan.chance_to_destroy >= _WORTH_FINISHING else None
    if (
        reason := _saves_a_ward(plan)
        or may_score
        or _stops_a_goal(plan)
        or _finishes(plan)
        or _was_found(plan)
    ):
        return reason.adding(expect, [target])
    if reason := next(filter(None, plan.tactics.shot_ideas(plan)), None):
        return reason
    reason = scores or _clears_a_place(plan) or Reason.of(Idea.SHOOT, _why_this_target(plan))
    return reason.adding(expect, [target])


def _saves_a_ward(plan: Plan[Any, Any]) -> Reason | None:
    target, believed = plan.target, plan.believed
    ward, wounds = plan.worst_shot(plan.at_attack, target)
    least = max(stake(believed, plan.unit), _VITAL * points_in_play(believed))
    if wounds < _HARMFUL or stake(believed, ward) <= least:
        return None
    text = (
        f"{target.name} could take {plan.losses(ward, wounds)} from {ward.name}, "
        "whom the mission needs."
    )
    return Reason.of(Idea.PROTECT, text, friends=[ward])


def _scores(plan: Plan[Any, Any]) -> Reason | None:
    state, target = plan.believed, plan.target
    goals = (each for each in state.mission.forces[plan.side].goals if each.aim is Aim.DESTROY)
    if points := sum(e.points for e in goals if e.unit and e.count <= 1 and e.names(target)):
        return Reason.of(Idea.FOCUS, f"destroying {target.name} scores {count(points, 'point')}.")
    return None


def _stops_a_goal(plan: Plan[Any, Any]) -> Reason | None:
    state, target = plan.believed, plan.target
    for goal in (each for each in exit_goals(state, target) if each.unit and each.points > 0):
        return Reason.of(
            Idea.INTERCEPT, f"{target.name} can score by leaving by the {goal.edge} edge."
        )
    for task in (e.task for e in wanted_tasks(state, target.side) if may_do(state, target, e.task)):
        if gap_to(target, task.at) <= _NEAR_A_TASK:
            text = f"unless stopped, {target.name} can work on “{task.name}”."
            return Reason.of(Idea.INTERCEPT, text)
    return None


def _finishes(plan: Plan[Any, Any]) -> Reason | None:
    target, chance = plan.target, plan.chance_to_destroy
    if target.wounds == target.full_wounds or chance < _WORTH_FINISHING:
        return None
    left = plan.losses(target, target.wounds).replace(".0", "")
    left = left.removesuffix("s") if target.wounds == 1 else left
    text = f"with {left} left, {target.name} will be finished off {percent(chance)} of the time."
    return Reason.of(Idea.FOCUS, text)


def _clears_a_place(plan: Plan[Any, Any]) -> Reason | None:
    state, target = plan.at_attack, plan.target
    for place in (each for each in scoring_landmarks(state) if is_on(state, target, each)):
        if holder(state, place.at) is target.side:
            return Reason.of(Idea.DENY, f"{target.name} will score {place.name} unless driven off.")
        return Reason.of(Idea.TAKE, f"you cannot score {place.name} with {target.name} there.")
    return None


def _was_found(plan: Plan[Any, Any]) -> Reason | None:
    if not plan.inches or not plan.tactics.knows_volleys:
        return None
    before = plan.wounds(plan.state, plan.unit, plan.target)
    if before > plan.kills / 2:
        return None
    here = (
        f"only {plan.losses(plan.target, before)} can be taken from"
        if before
        else "there is no shot at"
    )
    return Reason.of(Idea.FIND_A_SHOT, f"from here, {here} {plan.target.name}.")


def _why_this_target(plan: Plan[Any, Any]) -> str:
    """The harm that it can do or, failing that, how it compares with the others."""
    state, target = plan.at_attack, plan.target
    victim, wounds = plan.worst_shot(state, target)
    if wounds >= _HARMFUL:
        harm = plan.losses(victim, wounds)
        return f"left alone, {target.name} could take {harm} from {victim.name}."
    unit = state.unit(plan.unit.id)
    others = [plan.wounds(state, unit, e) for e in plan.enemies if e.id != target.id]
    if not plan.tactics.knows_volleys or max(others, default=0) > plan.wounds(state, unit, target):
        return f"{unit.name} can hit {target.name}."
    if targets := sum(map(bool, others)):
        return f"of {targets + 1} targets, {target.name} will lose the most."
    return f"{unit.name} can hit {target.name}, and nobody else."


def screen(plan: Plan[Any, Any]) -> Reason | None:
    """A cloud that takes away an enemy's shot at a friend, where it stands or on its way."""
    position, smoke = plan.decisions[-1]
    laying = position.question
    if not (isinstance(laying, SmokeLaying) and isinstance(smoke, Smoke)):
        return None
    clear = position.state
    hazy = evolve(clear, clouds=(*clear.clouds, laying.cloud(smoke)))
    own = clear.on_table(plan.side)
    saved = [
        (gun.wounds - plan.wounds(hazy, gun.unit, each), gun.unit, each, "where they stand")
        for each in own
        for gun in plan.guns_on(clear, each)
    ]
    for enemy in plan.enemies:
        left = {each.mover.id: each.wounds for each in crossings(plan, enemy, own, hazy)}
        for mover, wounds, _ in crossings(plan, enemy, own, clear):
            saved.append((wounds - left.get(mover.id, 0), enemy, mover, "on the way ahead"))
    if not (saved := sorted((e for e in saved if e[0] >= SLIGHT), key=lambda each: -each[0])):
        return None
    wounds, gun, friend, where = saved[0]
    text = (
        f"the cloud hides {friend.name} from {gun.name} {where}, "
        f"which saves {plan.losses(friend, wounds)} a volley."
    )
    others = [each[1] for each in saved if each[1].id != gun.id]
    text += f" It hampers {names(others)} too." * bool(others)
    friends = (each[2] for each in saved if each[2].id != plan.unit.id)
    return Reason.of(Idea.SCREEN, text, [gun, *others], friends)
