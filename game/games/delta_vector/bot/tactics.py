"""The ideas that are Delta Vector's own: the initiative, reactions and their counter."""

from collections.abc import Iterator
from math import dist

from game.bots.reasons.plan import Plan
from game.bots.reasons.reason import Idea, Reason, names
from game.bots.reasons.tactics import Tactics
from game.engine.answers import Answer, Pass, Pick, React
from game.engine.questions import Choice
from game.games.delta_vector.bot.course_ideas import (
    evading,
    flying,
    on_assignment,
    skirting,
    track_of,
)
from game.games.delta_vector.bot.estimates import loaded_weapons
from game.games.delta_vector.bot.swamping import heavier_than, swampers
from game.games.delta_vector.rules.abilities import lasting_thrust
from game.games.delta_vector.rules.activation import PLOT
from game.games.delta_vector.rules.fleet import activating_with, control_zone
from game.games.delta_vector.rules.initiative import ACTIVATE, FORCE, PICK
from game.games.delta_vector.rules.movement import Ending
from game.games.delta_vector.rules.plotting import ShipPlotting
from game.games.delta_vector.rules.reactions import Reaction
from game.games.delta_vector.rules.state import Battle, Ship
from game.rules.plotting import Plot
from game.rules.wording import average

_Plan = Plan[Battle, Ship]

_DEFENCES = {
    Reaction.RETURN_FIRE: (Idea.RETURN_FIRE, "With a reply, which lands first if it wins the roll"),
    Reaction.EVADE: (Idea.EVADE, "With an evasion, which is the ship's move for the turn"),
    Reaction.SHIELDS: (Idea.SHIELDS, "With shields"),
    Reaction.POINT_DEFENCE: (Idea.POINT_DEFENCE, "With a shot at each missile"),
}


class DeltaVectorTactics(Tactics[Battle, Ship]):
    def cost_of_reacting(self, reaction: _Plan) -> str:
        if reaction.state.rules.reaction_penalty != "counter":
            return ""
        return f"each reaction takes 1 off every later shot by {reaction.unit.name} this turn"

    def leads_to_more(self, answer: Answer) -> bool:
        return answer == PLOT or (isinstance(answer, Pick) and answer.action == ACTIVATE)

    def destination(self, state: Battle, unit: Ship) -> None:
        """A ship's course depends on its velocity, so no route on the table says where it goes."""

    def ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if not plan.has_unit:
            return
        if isinstance(plan.answer, React):
            yield _reaction(plan)
        elif plan.action == PICK:
            yield _pick(plan)
        elif plan.action == FORCE:
            yield _forcing(plan)
        elif isinstance(plan.question, Choice) and plan.question.is_of_weapon:
            yield _weapon(plan, plan.question)
        elif track := track_of(plan):
            yield evading(plan)
            yield _swamping(plan)
            yield skirting(plan, track)
            yield on_assignment(plan, track)

    def shot_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        (position, plot), track = plan.decisions[-1], track_of(plan)
        if not (track and isinstance(plot, Plot) and isinstance(position.question, ShipPlotting)):
            return
        state, target, expect = position.question.state, plan.target, plan.odds.headline
        linked = dict.fromkeys(by for by, at in state.activation.fired if at == target.id)
        if (firing := [*map(state.unit, linked)]) and state.rules.linked_fire:
            bonus = state.rules.linked_bonus * len(firing)
            text = f"{names(firing)} will fire at {target.name} too, which is {bonus:+} to hit."
            yield Reason.of(Idea.FOCUS, f"{text} Expect {expect}.", [target], firing)
        inches = dist(track.at(plot.attacks[0].at), target.at)
        text = f'this course gives a shot at {target.name} from {inches:.0f}"'
        text += ", outside its Control Zone" * (inches > control_zone(state, target))
        yield Reason.of(Idea.SHOOT, f"{text}. Expect {expect}.", [target])

    def plain_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if plan.has_unit and (track := track_of(plan)) and track.ending is not Ending.OFF_TABLE:
            yield flying(plan, track)

    def faults(self, taken: _Plan, better: _Plan) -> Iterator[Reason | None]:
        if isinstance(taken.answer, Pick) and taken.action == FORCE and better.attack:
            enemy, harm = taken.state.unit(taken.answer.target), average(better.kills)
            text = (
                f"this let {enemy.name} act before {better.unit.name} could take {harm} hull "
                f"from {better.target.name}."
            )
            yield Reason.of(Idea.OUT_OF_ORDER, text, [enemy] if enemy.on_table else [])
        if not (taken.attack and taken.move) or taken.is_for_same_unit(better):
            return
        if first := swampers(taken.state, taken.unit, taken.target):
            text = (
                f"{taken.target.name} could meet the heavy missile with point defence that "
                f"{names(first)} had yet to wear down."
            )
            yield Reason.of(Idea.TOO_SOON, text, [taken.target], first)

    def passing_ideas(self, plan: _Plan, best: _Plan) -> Iterator[Reason | None]:
        if not (plan.forecast and plan.forecast.spreads and best.forecast):
            return
        enemy = plan.state.unit(plan.question.unit)
        if plan.forecast.headline == best.forecast.headline:
            text = f"no reaction would change the odds: your side {plan.forecast.headline}."
        else:
            text = (
                f"with no reaction, your side {plan.forecast.headline}; with the best, it "
                f"{best.forecast.headline}. That would take 1 off each later shot by "
                f"{best.unit.name} this turn."
            )
        yield Reason.of(Idea.WAIT, text, [enemy])


def _pick(plan: _Plan) -> Reason | None:
    if not plan.forecast:
        return None
    state, ship = plan.state, plan.unit
    text = f"{plan.forecast.headline} with {ship.name}."
    enemy = min(plan.enemies, key=lambda each: _closest(state, ship, each), default=None)
    if not enemy or _closest(state, ship, enemy) > _reach(state, ship):
        why = f"{enemy.name} will be out of its reach" if enemy else "No enemy has been found"
        text += f" {why}, and a win can make the enemy move first."
        return Reason.of(Idea.FORCE, text)
    if heavier := heavier_than(state, ship, enemy):
        text += (
            f" Its missiles can then wear {enemy.name} down before {names(heavier)} must launch."
        )
        return Reason.of(Idea.SWAMP, text, [enemy], heavier)
    text += f" With a win it can attack {enemy.name}"
    text += " next." if enemy.activated else f" before {enemy.name} can activate."
    return Reason.of(Idea.GO_FIRST, text, [enemy])


def _forcing(plan: _Plan) -> Reason:
    assert isinstance(plan.answer, Pick)
    state, enemy = plan.state, plan.state.unit(plan.answer.target)
    if not state.is_known(enemy):
        return Reason.of(Idea.FORCE, f"{enemy.name} must show itself, or let its turn go by.")
    squadron, own = activating_with(state, enemy), state.on_table(plan.side)
    squadron = [each for each in squadron if state.is_known(each)]
    text = f"{names(squadron)} must commit to a course before you plot yours"
    if all(_closest(state, e, ship) > _reach(state, e) for e in squadron for ship in own):
        text += ", and cannot yet get in range, so this turn's attacks are wasted"
    return Reason.of(Idea.FORCE, f"{text}.", squadron)


def _reaction(plan: _Plan) -> Reason | None:
    if not (plan.forecast and plan.question.unit):
        return None
    enemy, ship, odds = plan.state.unit(plan.question.unit), plan.unit, plan.forecast.headline
    if (reaction := Reaction(plan.action)) is Reaction.OFFENSIVE:
        text = f"{enemy.name} must cross the Control Zone of {ship.name}, whose shot {odds}."
        return Reason.of(Idea.SHOOT, text, [enemy])
    passing = plan.decisions[0].position.forecast(Pass())
    hits = [each for each in (passing.spreads if passing else ()) if each.unit != enemy.id]
    victim, harm = (plan.state.unit(hits[0].unit), hits[0].mean) if hits else (ship, 0)
    threat = f"unanswered, {enemy.name} would take {average(harm)} hull from {victim.name}."
    idea, answer = _DEFENCES[reaction]
    friends = [victim] if victim.id != ship.id else []
    return Reason.of(idea, f"{threat} {answer}, your side {odds}.", [enemy], friends)


def _swamping(plan: _Plan) -> Reason | None:
    """An attack that raises the counter for a heavier one, or that gains by the counter (DV18)."""
    state, ship, plot = plan.state, plan.unit, plan.decisions[-1].answer
    if not (plan.attack and isinstance(plot, Plot) and state.rules.reaction_penalty == "counter"):
        return None
    target, fired = plan.target, [state.weapons(ship)[each.weapon] for each in plot.attacks]
    missiles = sum(each.shots for each in fired if each.kind == "missile")
    if missiles > 1 and (heavier := heavier_than(state, ship, target)):
        text = (
            f"each missile that {target.name} shoots at is -1 to its later shots. These "
            f"{missiles} wear down its point defence before {names(heavier)} must launch."
        )
        return Reason.of(Idea.SWAMP, text, [target], heavier)
    if target.reactions > 1:
        text = (
            f"after {target.reactions} reactions, {target.name} will shoot at -{target.reactions}."
        )
        return Reason.of(Idea.SWAMP, f"{text} Expect {plan.odds.headline}.", [target])
    return None


def _closest(state: Battle, ship: Ship, enemy: Ship) -> float:
    """About as near as its move could bring it."""
    thrust = lasting_thrust(state, ship) * (not ship.moved)
    return max(min(dist(enemy.at, ship.drift) - thrust, dist(enemy.at, ship.at)), 0)


def _reach(state: Battle, ship: Ship) -> float:
    return max((each.range for each in loaded_weapons(state, ship)), default=0)


def _weapon(plan: _Plan, choice: Choice) -> Reason | None:
    forecast = plan.decisions[0].position.forecast
    odds = {each.pick: (each.label, forecast(each.pick)) for each in choice.options}
    lines = [f"{label} {each.headline}" for label, each in odds.values() if each]
    return Reason.of(Idea.SHOOT, f"a reaction fires one weapon. {'; '.join(lines)}.")
