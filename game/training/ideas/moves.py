"""Ideas about a move and the enemy's sight: dead ground, scouting, cover and facing."""

from math import dist, inf
from typing import Any

import numpy as np

from game.bots.fog.scouts import scout_among
from game.bots.heuristics.destinations import is_out_of_contact
from game.bots.heuristics.moves import blast_threat, caught_by
from game.bots.heuristics.roles import is_artillery
from game.bots.missions.duties import duty_of
from game.bots.missions.duty import Role
from game.bots.reasons.landmarks import piece_name, screen_between
from game.bots.reasons.plan import Plan, total
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Move
from game.engine.state import State
from game.engine.table_questions import Movement
from game.engine.units import Unit
from game.geometry.board import Cover
from game.geometry.plane import Point, length
from game.rules.cover import is_in_cover
from game.rules.fields_of_fire import fields_of_view
from game.rules.flanks import shows_flank
from game.rules.fog.likelihoods import searched_by, unknown_in
from game.rules.fog.places import places_on
from game.rules.measuring import sees
from game.rules.threats import move_cost, threats_to_answer
from game.rules.wording import average, listed, percent
from game.training.ideas.missions import and_then, ground_gained

_WORTH_AVOIDING = 0.15  # Wounds.
_SHELTERED = 0.6  # The most of the enemy's fire that is left, for a move to be one to shelter.
_MOSTLY_ONWARDS = 0.5  # The share of a move that gains ground, if that is its purpose.
_WELL_SPREAD = 0.75  # The same for the models under a blast.
_NEW_VIEW = 0.05  # The least share of the table that is worth stating.
_MOST_PIECES = 2


def dead_ground(plan: Plan[Any, Any]) -> Reason | None:
    """A move that gains ground out of sight of those who could react to the straight one."""
    if plan.threats or not plan.move or ground_gained(plan) <= 0:
        return None
    position, move = plan.move
    question, unit = position.question, position.state.unit(plan.unit.id)
    path = plan.tactics.next_move(plan.believed, plan.unit)
    if not (path and isinstance(question, Movement) and isinstance(move, Move)):
        return None
    straight = question.propose(path[-1])
    if max(map(length, move.paths)) < _MOSTLY_ONWARDS * max(map(length, straight.paths)):
        return None  # It only stops short.
    cost = move_cost(unit, threats_to_answer(plan.ruleset, position, straight))
    if not cost or cost.wounds < _WORTH_AVOIDING:
        return None
    watchers = [plan.state.unit(each.threat.unit) for each in cost.costs]
    if any(fields_of_view(plan.state, [(each, inf) for each in watchers], unit, move.paths)):
        return None
    screen = screen_between(plan.there, watchers[0], plan.moved.bases[0])
    text = (
        f"on the straight way, {names(watchers)} could react and take "
        f"{plan.losses(unit, cost.wounds)}. This way stays out of sight"
    )
    return Reason.of(Idea.DEAD_GROUND, text + f", behind {screen}" * bool(screen) + ".", watchers)


def scouting(plan: Plan[Any, Any]) -> Reason | None:
    """The scout's move, if it brings new ground under search."""
    state, unknown = plan.state, unknown_in(plan.state)
    if not (unknown and plan.move and plan.inches and _is_scout(plan)) or plan.attack:
        return None
    hidden = [each for each in unknown if each.hidden]
    before, now = (searched_by(each, plan.side) for each in (state, plan.there))
    new = now.spotted & ~before.spotted if hidden else now.in_sight & ~before.in_sight
    if not new.any():
        return None
    if not hidden:
        return Reason.of(Idea.SCOUT, _looking(plan, unknown, float(new.mean())))
    places = places_on(state)
    ground = _cover_at(state, [places.points[i] for i in np.flatnonzero(new & places.has_cover)])
    guns = [each for each in plan.friends if is_artillery(each)]
    text = (
        f"{names(hidden)} may be hidden, and in cover can be spotted only from "
        f'{state.rules.spotting_range:g}". This move searches {ground or "new ground"}'
    )
    text += f", so that {names(guns)} can fire." if guns else f", and risks only {plan.unit.name}."
    return Reason.of(Idea.SCOUT, text, friends=guns)


def _looking(plan: Plan[Any, Any], unknown: list[Unit], share: float) -> str:
    """`share` is how much of the table the move brings into view."""
    end = plan.moved.centre
    markers = [(dist(end, at), e.name) for e in unknown if (at := plan.state.last_seen(e.id))]
    if markers:
        inches, name = min(markers)
        return f'nobody can shoot at {name} unseen. This ends {inches:.0f}" from the last sighting.'
    more = f"{percent(share)} more of the table" if share >= _NEW_VIEW else "new ground"
    return f"{names(unknown)} must first be found. This move brings {more} into view."


def _is_scout(plan: Plan[Any, Any]) -> bool:
    state = plan.believed
    if duty := duty_of(state, plan.unit):
        known = {each.name for each in plan.enemies}
        return duty.role is Role.SCOUT or (duty.role is Role.HUNT and duty.name not in known)
    scout = scout_among(state, state.on_table(plan.side))
    return is_out_of_contact(state, plan.side) or bool(scout and scout.id == plan.unit.id)


def _cover_at(state: State, points: list[Point]) -> str:
    near = (each for at in points for each in state.table.terrain.near(at, at, 1))
    pieces = (each for each in near if each.traits.cover in (Cover.TOUCHING, Cover.BEHIND))
    return listed([*dict.fromkeys(map(piece_name, pieces))][:_MOST_PIECES])


def shelter(plan: Plan[Any, Any]) -> Reason | None:
    """A move that takes the unit out of much of the fire that it is under."""
    if not (plan.move and plan.inches):
        return None
    unit, before, now = plan.unit, total(plan.guns_before), total(plan.guns_after)
    if before - now < _WORTH_AVOIDING or now > _SHELTERED * before:
        return None
    has_cover = is_in_cover(plan.there, plan.moved)
    if now and not has_cover and ground_gained(plan) > _MOSTLY_ONWARDS * plan.inches:
        return None
    guns = [each.unit for each in plan.guns_before]
    text = f"here, fire from {names(guns)} could cost {plan.losses(unit, before)}."
    is_hidden = not any(sees(plan.there, each, plan.moved) for each in guns)
    if is_hidden:
        screen = screen_between(plan.there, guns[0], plan.moved.bases[0])
        there = f"Behind {screen}" if screen else "Out of their sight"
    else:
        there = "In cover there" if has_cover else "There"
    left = f"it would be {average(min(now, unit.wounds))}" if now else "no known enemy has a shot"
    idea = Idea.FALL_BACK if there == "There" else Idea.COVER
    return Reason.of(idea, f"{text} {there}, {left}.{and_then(plan)}", guns)


def on_the_spot(plan: Plan[Any, Any]) -> Reason | None:
    """Turning or spreading out, with little ground gained."""
    if not (plan.move and isinstance(plan.move.answer, Move)):
        return None
    if ground_gained(plan) > _MOSTLY_ONWARDS * max(plan.inches, 1):
        return None
    unit, moved = plan.unit, plan.moved
    flankers = [
        each.unit
        for each in plan.guns_before
        if shows_flank(plan.state, unit, each.unit)
        and not shows_flank(plan.there, moved, each.unit)
    ]
    before, now = total(plan.guns_before), total(plan.guns_after)
    if flankers and now < before:
        text = (
            f"{names(flankers)} can hit {unit.name} in the flank. Turning cuts the fire from "
            f"{average(before)} to {plan.losses(unit, now)}."
        )
        return Reason.of(Idea.FACE, text, flankers)
    if threat := blast_threat(plan.state, unit, moved.centre):
        enemy, blast = threat
        bunched, spread = caught_by(unit, blast), caught_by(moved, blast)
        if spread < _WELL_SPREAD * bunched:
            text = (
                f'a {blast:g}" blast from {enemy.name} would touch {average(spread)} models, '
                f"and not {average(bunched)}."
            )
            return Reason.of(Idea.SPREAD_OUT, text, [enemy] if enemy.on_table else [])
    return None
