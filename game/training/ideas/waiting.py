"""Ideas about timing: passing, holding fire for a better point, halting and standing still."""

from typing import Any

from game.bots.fog.ambushes import lies_in_wait
from game.bots.heuristics.roles import is_artillery
from game.bots.heuristics.worth import wound_worth
from game.bots.reasons.crossings import Crossing, crossings
from game.bots.reasons.plan import SLIGHT, Decision, Plan, target_of
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Pass, React
from game.engine.questions import Window
from game.engine.records import evolve
from game.engine.units import Unit
from game.rules.fog.contact import HALT, is_contact
from game.rules.fog.spotting import spotting_range
from game.rules.leaving import STAY
from game.rules.measuring import distance_between
from game.rules.reaction_points import best_point
from game.rules.threats import move_cost, threats_if_halted

_MOST_OPENINGS = 4
_WORTH_WAITING = 1.25  # How many times better a later shot must be.


def best_reaction(plan: Plan[Any, Any]) -> Plan[Any, Any]:
    """The one with the best odds, of those that a window offers."""
    position, window = plan.decisions[0].position, plan.question
    assert isinstance(window, Window)
    react = best_point(window.openings[:_MOST_OPENINGS], position.forecast)
    return evolve(plan, decisions=(Decision(position, react),))


def label_of(plan: Plan[Any, Any]) -> str:
    """Of a reaction."""
    assert isinstance(plan.question, Window)
    return next(each.label for each in plan.question.openings if each.reaction == plan.action)


def passing(plan: Plan[Any, Any]) -> Reason | None:
    if not (isinstance(plan.answer, Pass) and isinstance(plan.question, Window)):
        return None
    best = best_reaction(plan)
    if not (cost := cost_of_reacting(best)):
        return None
    enemy = [plan.state.unit(plan.question.unit)] if plan.question.unit else []
    if prize := better_target(best):
        mover, wounds, _ = prize
        text = (
            f"{cost}. Let {names(enemy) or 'this one'} go, and keep the shot for {mover.name}, "
            f"who should come by and lose {plan.losses(mover, wounds)}."
        )
        return Reason.of(Idea.WAIT, text, [mover])
    if reason := next(filter(None, plan.tactics.passing_ideas(plan, best)), None):
        return reason
    if best.attack:
        text = f"{cost}. {label_of(best)} at {best.target.name} now offers {best.odds.headline}."
    else:
        text = f"{cost}."
    return Reason.of(Idea.WAIT, text, enemy)


def better_point(plan: Plan[Any, Any]) -> Reason | None:
    """A shot at a mover that is taken later than it could be, and is the better for it."""
    react, window = plan.answer, plan.question
    if not (isinstance(react, React) and isinstance(window, Window) and react.at and plan.attack):
        return None
    opening = next(e for e in window.openings if e.at(react.at) == evolve(react, weapons=None))
    first = Decision(plan.decisions[0].position, opening.at())
    early = evolve(plan, decisions=(first,)).kills if target_of(first) else 0
    if plan.kills < max(_WORTH_WAITING * early, early + 2 * SLIGHT):
        return None
    text = (
        f"at first sight, {plan.unit.name} would take only {plan.losses(plan.target, early)} from "
        f"{plan.target.name}. Hold the shot until this point, for {plan.odds.headline}."
    )
    return Reason.of(Idea.WAIT, text, [plan.target])


def contact_costs(plan: Plan[Any, Any]) -> tuple[float, float, list[Unit]]:
    """The wounds that reactions take if a unit halts and if it goes on, and who could make them."""
    state, ruleset = plan.state, plan.ruleset
    ahead = ruleset.threats_ahead(state)
    here, onwards = (
        move_cost(plan.unit, each) for each in (threats_if_halted(ruleset, state), ahead)
    )
    watchers = [state.unit(each.unit) for each in ahead]
    return here.wounds if here else 0, onwards.wounds if onwards else 0, watchers


def at_contact(plan: Plan[Any, Any]) -> Reason | None:
    if not is_contact(plan.question):
        return None
    unit, (here, onwards, watchers) = plan.unit, contact_costs(plan)
    if plan.answer != HALT:
        if onwards > here + SLIGHT:
            text = f"going on keeps the ground, but {names(watchers)} could take"
            return Reason.of(Idea.ADVANCE, f"{text} {plan.losses(unit, onwards)}.", watchers)
        text = "the rest of the move draws no more reaction fire than a halt would."
        return Reason.of(Idea.ADVANCE, text, watchers)
    if onwards > here + SLIGHT:
        text = f"further on, {names(watchers)} could take {plan.losses(unit, onwards)}"
        text += f"; here, {plan.losses(unit, here)}." if here else ", and here, nothing."
        return Reason.of(Idea.HALT, text, watchers)
    nearest = sorted(plan.enemies, key=lambda each: distance_between(unit, each))[:1]
    guns = [each for each in plan.friends if any(plan.wounds(plan.state, each, e) for e in nearest)]
    text = f"this move was planned before {names(nearest) or 'the enemy'} came in sight."
    text += f" From here, {names(guns)} can fire." if guns else " Stop, and plan again."
    return Reason.of(Idea.HALT, text, nearest, guns)


def standing(plan: Plan[Any, Any]) -> Reason | None:
    """An action that attacks nobody, and gains no ground."""
    state, unit = plan.there, plan.moved
    if plan.attack or plan.answer == STAY or isinstance(plan.question, Window) or not unit.on_table:
        return None
    if lies_in_wait(state, unit) and not plan.inches:
        inches = spotting_range(state, unit)
        text = f'by keeping still, {unit.name} can be spotted only from {inches:g}".'
        return Reason.of(Idea.HIDE, text)
    if not plan.tactics.knows_volleys or any(plan.wounds(state, unit, e) for e in plan.enemies):
        return None
    if is_artillery(unit):
        text = f"{unit.name} can fire as soon as a friend has an enemy in sight and range."
        return Reason.of(Idea.WAIT, text)
    if plan.guns_after or plan.threats:
        return None
    where = "there" if plan.inches else "here"
    return Reason.of(Idea.WAIT, f"no known enemy can fire on {unit.name} {where}.")


def cost_of_reacting(reaction: Plan[Any, Any]) -> str:
    """A clause for what a unit keeps by passing, or else nothing."""
    state, unit = reaction.state, reaction.unit
    if lies_in_wait(state, unit):
        return f"{unit.name} can stay hidden only by holding fire"
    return reaction.tactics.cost_of_reacting(reaction)


def better_target(reaction: Plan[Any, Any]) -> Crossing | None:
    """Another enemy that is likely to cross a reacting unit's field of fire, and is worth more."""
    state, unit, present = reaction.state, reaction.unit, reaction.question.unit
    if not (reaction.attack or lies_in_wait(state, unit)):
        return None
    movers = (e for e in reaction.enemies if e.id == present or reaction.tactics.may_move(state, e))
    found = crossings(reaction, unit, movers)
    if not found or found[0].mover.id == present:
        return None
    now = reaction.kills * wound_worth(reaction.believed, reaction.target) if reaction.attack else 0
    return found[0] if found[0].worth > _WORTH_WAITING * now else None
