"""Ideas about where a unit starts."""

from math import dist
from typing import Any

from game.bots.fog.ambushes import covers_an_approach
from game.bots.heuristics.roles import is_artillery
from game.bots.missions.posts import is_wanted
from game.bots.reasons.landmarks import Landmark, landmarks_of, scoring_landmarks
from game.bots.reasons.plan import Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Place
from game.engine.records import evolve
from game.engine.units import Unit, Whereabouts
from game.rules.cover import is_in_cover
from game.rules.fog.spotting import has_concealment, spotting_range
from game.rules.leaving import exit_goals


def deployment(plan: Plan[Any, Any]) -> Reason | None:
    if not isinstance(plan.answer, Place):
        return None
    unit = evolve(plan.moved, whereabouts=Whereabouts.ON_TABLE)
    state = plan.state.having(unit)
    if unit.hidden and has_concealment(state, unit):
        return _hiding(plan, unit)
    guns, has_cover = [each.unit for each in plan.guns_on(state, unit)], is_in_cover(state, unit)
    safety = "There is cover to start in." if has_cover else ""
    if guns:
        safety = (
            f"{names(guns)} can fire on that spot, which has {'' if has_cover else 'no '}cover."
        )
    elif plan.enemies and plan.tactics.knows_volleys:
        safety = "No known enemy can fire on that spot."
    text = f"{_purpose(plan, unit)} {safety}".strip()
    return Reason.of(Idea.DEPLOY, text, guns) if text else None


def _hiding(plan: Plan[Any, Any], unit: Unit) -> Reason:
    state = plan.state.having(unit)
    text = f'in cover, {unit.name} can be spotted only from {spotting_range(state, unit):g}".'
    prizes = [each for each in plan.enemies if is_wanted(plan.believed, each)]
    if covers_an_approach(state, unit):
        way = f"the way that {names(prizes)} may come" if prizes else "the enemy's likely way"
        text += f" The place overlooks {way}."
    return Reason.of(Idea.HIDE, text, prizes)


def _purpose(plan: Plan[Any, Any], unit: Unit) -> str:
    state = plan.believed
    if is_artillery(unit):
        return f"{unit.name} can fire at whatever a friend sees, and so need not go forward."
    edges = (goal.edge for goal in exit_goals(state, unit) if goal.edge and goal.unit)
    places = [Landmark(f"the {e} edge", e.nearest(unit.centre, state.board.size)) for e in edges]
    places = places or scoring_landmarks(state)
    places = places or [Landmark(f"the task “{e.name}”", e.at) for e in state.mission.tasks]
    places = places or landmarks_of(plan.enemies)
    if not (place := min(places, key=lambda each: dist(each.at, unit.centre), default=None)):
        return ""
    inches = dist(place.at, unit.centre)
    return f'from there, {unit.name} can make for {place.name}, {inches:.0f}" away.'
