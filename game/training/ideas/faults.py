"""What was wrong with one plan, beside a better one for the same question."""

from collections.abc import Iterator
from typing import Any

from game.bots.heuristics.worth import wound_worth
from game.bots.reasons.landmarks import name_of, scoring_landmarks
from game.bots.reasons.plan import SLIGHT, Plan, total
from game.bots.reasons.reason import Idea, Reason, names
from game.engine.answers import Pass, Place, React
from game.engine.records import evolve
from game.engine.units import Unit, Whereabouts
from game.rules.cover import is_in_cover
from game.rules.fog.contact import GO_ON, is_contact
from game.rules.objectives import holder
from game.rules.wording import average
from game.training.ideas.missions import ground_gained, worth_of_holding
from game.training.ideas.waiting import better_target, contact_costs, cost_of_reacting, label_of

_Plan = Plan[Any, Any]

_CLEARLY = 0.15  # Wounds.
_MUCH_FURTHER = 2.0  # Inches.


def faults(taken: _Plan, better: _Plan) -> Iterator[Reason | None]:
    """The gravest first."""
    yield from taken.tactics.faults(taken, better)
    if taken.has_unit:
        yield _crash(taken, better)
        yield _exposed_on_the_way(taken, better)
        yield _too_soon(taken, better)
    yield _ground_given_up(taken, better)
    yield _shot_missed(taken, better)
    if taken.has_unit:
        yield _exposed_at_the_end(taken, better)
        yield _slow(taken, better)
    yield _hit_for_nothing(taken, better)
    yield _worse_odds(taken, better)
    yield _out_of_order(taken, better)
    yield _idle(taken)


def _crash(taken: _Plan, better: _Plan) -> Reason | None:
    is_bad = taken.warning and not (better.has_unit and better.warning == taken.warning)
    return Reason.of(Idea.BAD_COURSE, f"{taken.warning}.") if is_bad else None


def _exposed_on_the_way(taken: _Plan, better: _Plan) -> Reason | None:
    unit, risk, reactors = taken.unit, taken.risk, taken.reactors
    least = better.risk * wound_worth(better.believed, better.unit) if better.has_unit else 0
    if is_contact(taken.question) and taken.answer == GO_ON:
        here, risk, reactors = contact_costs(taken)
        least = here * wound_worth(taken.believed, unit)
    if (risk - _CLEARLY) * wound_worth(taken.believed, unit) <= least:
        return None
    labels = {each.label.partition(" (")[0] for each in taken.threats}
    how = f"use {labels.pop()} on" if len(labels) == 1 else "react to"
    text = f"{names(reactors)} could {how} {unit.name}, and take {taken.losses(unit, risk)}."
    return Reason.of(Idea.EXPOSED, text, reactors)


def _too_soon(taken: _Plan, better: _Plan) -> Reason | None:
    """A reaction that was better made further on, or kept."""
    react, later = taken.answer, better.answer
    if not isinstance(react, React):
        return None
    is_later = isinstance(later, React) and taken.is_for_same_unit(better) and later.at > react.at
    if is_later and taken.attack and better.kills > taken.kills + SLIGHT:
        text = (
            f"at that point the shot could take {taken.losses(taken.target, taken.kills)} "
            f"from {taken.target.name}, and further on, {average(better.kills)}."
        )
        return Reason.of(Idea.TOO_SOON, text, [taken.target])
    if not (isinstance(later, Pass) and (cost := cost_of_reacting(taken))):
        return None
    if not taken.attack:
        return Reason.of(Idea.TOO_SOON, f"{cost}.")
    text = f"{cost}, and this took only {taken.losses(taken.target, taken.kills)} on average."
    if prize := better_target(taken):
        text += f" That left nothing for {prize.mover.name}, who had still to come by."
    return Reason.of(Idea.TOO_SOON, text, [prize.mover] if prize else [])


def _ground_given_up(taken: _Plan, better: _Plan) -> Reason | None:
    """Another unit's move could still be made later, so only the same unit's is compared."""
    state, side = taken.state, taken.side
    if not (taken.has_unit and taken.unit.on_table):
        return None
    for place in scoring_landmarks(taken.believed):
        now, played = holder(state, place.at), holder(taken.there, place.at)
        best = holder(better.there, place.at) if taken.is_for_same_unit(better) else now
        if best is side is not played and (worth := worth_of_holding(taken.believed, place, side)):
            verb = "left" if now is side else "could have taken"
            return Reason.of(
                Idea.GROUND_LOST, f"{taken.unit.name} {verb} {place.name}, worth {worth}."
            )
        if played is side.other is not best and (worth := worth_of_holding(state, place, played)):
            return Reason.of(Idea.GROUND_LOST, f"this left {place.name} to the enemy, for {worth}.")
    return None


def _shot_missed(taken: _Plan, better: _Plan) -> Reason | None:
    is_comparable = isinstance(taken.answer, Pass) or taken.is_for_same_unit(better)
    if not (better.attack and is_comparable and better.kills >= SLIGHT):
        return None
    target, chance = better.target, better.losses(better.target, better.kills)
    if not taken.attack:
        text = f"{better.unit.name} passed up an attack on {target.name}, worth {chance}."
        return Reason.of(Idea.MISSED_CHANCE, text, [target])
    ours, best = (e.kills * wound_worth(e.believed, e.target) for e in (taken, better))
    if ours >= best * (1 - _CLEARLY):
        return None
    played = f"{taken.losses(taken.target, taken.kills)} from {taken.target.name}"
    dearer = "the more valuable " * (better.kills <= taken.kills)
    other = f" from {dearer}{target.name}" * (target.id != taken.target.id)
    text = f"it could take {played}, where {chance} could be had{other}."
    return Reason.of(Idea.WEAK_SHOT, text, [target])


def _exposed_at_the_end(taken: _Plan, better: _Plan) -> Reason | None:
    def ended(plan: _Plan) -> Unit:
        unit: Unit = plan.moved if taken.is_for_same_unit(plan) else taken.unit
        return evolve(unit, whereabouts=Whereabouts.ON_TABLE)

    if isinstance(taken.answer, Place) and not taken.is_for_same_unit(better):
        return None
    if isinstance(taken.answer, React) and not taken.move:
        return None
    unit, other = ended(taken), ended(better)
    guns, least = (taken.guns_on(taken.state.having(each), each) for each in (unit, other))
    if min(total(guns), unit.wounds) < total(least) + _CLEARLY:
        return None
    shooters = [each.unit for each in guns]
    where = "in cover, but" if is_in_cover(taken.state.having(unit), unit) else "in the open,"
    text = (
        f"{unit.name} ended {where} under the guns of {names(shooters)}, which could take "
        f"{taken.losses(unit, total(guns))}, and not {average(total(least))}."
    )
    return Reason.of(Idea.EXPOSED, text, shooters)


def _slow(taken: _Plan, better: _Plan) -> Reason | None:
    if not taken.is_for_same_unit(better):
        return None
    lost = ground_gained(better) - ground_gained(taken)
    if lost < _MUCH_FURTHER or not (place := taken.tactics.destination(taken.believed, taken.unit)):
        return None
    text = (
        f'{taken.unit.name} could have been {lost:.0f}" nearer to {name_of(taken.believed, place)}.'
    )
    return Reason.of(Idea.SLOW, text)


def _hit_for_nothing(taken: _Plan, better: _Plan) -> Reason | None:
    """An attack that was let through, when a reaction would have blunted it."""
    if not (isinstance(better.answer, React) and taken.forecast and better.forecast):
        return None

    def loss(plan: _Plan) -> float:
        spreads = plan.forecast.spreads if plan.forecast else ()
        return sum(each.mean for each in spreads if each.unit == better.unit.id)

    if not taken.question.unit or loss(taken) < loss(better) + _CLEARLY:
        return None
    enemy, unit = taken.state.unit(taken.question.unit), better.unit
    text = f"{enemy.name} could take {taken.losses(unit, loss(taken))} from {unit.name}"
    return Reason.of(Idea.EXPOSED, f"{text}, and {label_of(better)} was open.", [enemy])


def _worse_odds(taken: _Plan, better: _Plan) -> Reason | None:
    """Two answers of one kind, which the rules' own forecasts rank."""
    ours, best = taken.forecast, better.forecast
    is_alike = taken.action == better.action or isinstance(taken.answer, React)
    if not (ours and best and is_alike and type(taken.answer) is type(better.answer)):
        return None
    if bool(ours.spreads) != bool(best.spreads) or ours.worth > best.worth - SLIGHT:
        return None
    text = f"the odds were “{ours.headline}”, where “{best.headline}” could be had."
    return Reason.of(Idea.WORSE_ODDS, text) if ours.headline != best.headline else None


def _out_of_order(taken: _Plan, better: _Plan) -> Reason | None:
    """Another unit had an attack that was better made first."""
    if not better.attack or better.kills < SLIGHT or taken.is_for_same_unit(better):
        return None
    unit, target = better.unit, better.target
    text = (
        f"this kept {unit.name} waiting, with an attack on {target.name} worth "
        f"{better.losses(target, better.kills)}."
    )
    return Reason.of(Idea.OUT_OF_ORDER, text, [target], [unit])


def _idle(taken: _Plan) -> Reason | None:
    """An action with a move in it that was not used."""
    if not taken.move or taken.inches or taken.attack or taken.moved != taken.unit:
        return None
    return Reason.of(Idea.MISSED_CHANCE, f"{taken.unit.name} neither moved nor attacked.")
