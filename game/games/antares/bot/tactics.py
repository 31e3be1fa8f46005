"""The ideas that are Antares' own: Ambushes and how to use them up, pins, and going Down."""

from collections.abc import Iterator

from game.bots.reasons.crossings import bait, crossings
from game.bots.reasons.landmarks import is_on, name_of, scoring_landmarks
from game.bots.reasons.plan import SLIGHT, Plan, Shooter, total
from game.bots.reasons.postures import lying_low
from game.bots.reasons.reason import Idea, Reason, names
from game.bots.reasons.tactics import Tactics
from game.engine.answers import Pass, React
from game.engine.records import evolve
from game.games.antares.bot.roles import prefers_melee
from game.games.antares.rules.assaults import Charging, assault_paths
from game.games.antares.rules.moves import ChooseMove
from game.games.antares.rules.orders import ASSAULT, order_test
from game.games.antares.rules.shooting import volley
from game.games.antares.rules.stat_tests import unit_check
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.targets import TakeAim
from game.games.antares.rules.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN
from game.geometry.plane import Path
from game.rules.attack_forecasts import describe_losses
from game.rules.attacks import Attack
from game.rules.measuring import distance_between
from game.rules.threats import move_cost
from game.rules.wording import average, count, percent

_Plan = Plan[Battle, Squad]

_FEW_KILLS, _LIKELY_PIN = 0.5, 0.5  # With these, a shot is more for its pin than its kills.
_SHAKEN = 0.25  # The chance of failing an order test that the pin must lead to.


class AntaresTactics(Tactics[Battle, Squad]):
    knows_volleys = True

    def volley(self, state: Battle, unit: Squad, target: Squad, is_reaction: bool) -> Attack | None:
        shooter = evolve(unit, order=Order.FIRE)
        return volley(state.having(shooter), shooter, target, is_reaction=is_reaction)

    def cost_of_reacting(self, reaction: _Plan) -> str:
        if (unit := reaction.unit).order is Order.AMBUSH:
            return f"{unit.name} can spring the Ambush only once"
        return f"a reaction uses up this turn's order for {unit.name}"

    def may_move(self, state: Battle, unit: Squad) -> bool:
        return unit.order is None

    def next_move(self, state: Battle, unit: Squad) -> Path:
        enemies = state.known_enemies(unit.side) if prefers_melee(unit) else []
        charges = filter(None, (assault_paths(state, unit, each) for each in enemies))
        return next((paths[0] for paths in charges), None) or super().next_move(state, unit)

    def ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if not plan.has_unit or isinstance(plan.answer, Pass):
            return
        if isinstance(plan.answer, React):
            yield _defence(plan)
            return
        later = [each for each in plan.friends if each.order is None]
        ambushers = [each for each in plan.enemies if each.order is Order.AMBUSH]
        yield _running(plan)
        yield _assault(plan)
        yield bait(plan, ambushers, later, "spring an Ambush only once")
        yield _drawing_the_reaction(plan, later)
        yield _ambush(plan)
        yield _giving_up(plan)
        yield _recovering(plan)

    def shot_ideas(self, plan: _Plan) -> Iterator[Reason | None]:
        if isinstance(plan.answer, React):
            yield _springing(plan)
        else:
            yield _pinning(plan)

    def faults(self, taken: _Plan, better: _Plan) -> Iterator[Reason | None]:
        if taken.attack and taken.action == ASSAULT and (guns := _replies_to_assault(taken)):
            shooters, harm = [each.unit for each in guns], taken.losses(taken.unit, total(guns))
            text = f"{names(shooters)} could still shoot on the way in, and take {harm}."
            yield Reason.of(Idea.EXPOSED, text, shooters)

    def passing_ideas(self, plan: _Plan, best: _Plan) -> Iterator[Reason | None]:
        yield _taking_the_volley(plan, best)


def _replies_to_assault(plan: _Plan) -> list[Shooter[Squad]]:
    """Each enemy that could shoot at the charge."""
    state = plan.at_attack
    unit = state.unit(plan.unit.id)
    cost = move_cost(unit, Charging.at(state, unit, plan.target).threats(state))
    harmful = (each for each in (cost.costs if cost else ()) if each.wounds >= SLIGHT)
    return [Shooter(state.unit(each.threat.unit), each.wounds) for each in harmful]


def _assault(plan: _Plan) -> Reason | None:
    if not (plan.attack and plan.action == ASSAULT):
        return None
    target, guns, odds = plan.target, _replies_to_assault(plan), plan.odds.headline
    text = f"against {target.name}, expect {odds}."
    if target.order not in (None, Order.AMBUSH):
        text = f"with an order already, {target.name} cannot react. Expect {odds}."
    if shooters := [each.unit for each in guns]:
        text += f" {names(shooters)} could first take {plan.losses(plan.unit, total(guns))}."
    return Reason.of(Idea.ASSAULT, text, [target, *shooters])


def _drawing_the_reaction(plan: _Plan, later: list[Squad]) -> Reason | None:
    """A shot at a unit in Ambush, which a friend has still to pass (AN17)."""
    if not (plan.attack and plan.target.order is Order.AMBUSH):
        return None
    target = plan.target
    for ward, wounds, _ in crossings(plan, target, later)[:1]:
        reply = plan.wounds(plan.at_attack, target, plan.at_attack.unit(plan.unit.id), True)
        text = (
            f"{target.name} could Ambush {ward.name} for {plan.losses(ward, wounds)}, but any "
            f"reaction uses the Ambush up. Shoot first with {plan.unit.name}"
        )
        text += (
            f", at the risk of {plan.losses(plan.unit, reply)}."
            if reply
            else ", who cannot be hit back."
        )
        return Reason.of(Idea.DRAW_REACTION, text, [target], [ward])
    return None


def _ambush(plan: _Plan) -> Reason | None:
    if not (plan.action == Order.AMBUSH or plan.answer == KEEP):
        return None
    state, unit = plan.state, plan.unit
    if found := crossings(plan, unit, plan.enemies):
        mover, wounds, _ = found[0]
        text = (
            f"{mover.name} may well cross this field of fire, and cannot go Down against an "
            f"Ambush. Expect {describe_losses(mover, wounds)}."
        )
        return Reason.of(Idea.AMBUSH, text, (each.mover for each in found))
    text = f"{unit.name} can shoot, with no test, at any enemy that moves in sight and range"
    for place in [each for each in scoring_landmarks(state) if is_on(state, unit, each)][:1]:
        text += f", and so guard {place.name}"
    return Reason.of(Idea.AMBUSH, f"{text}." + " Until then the unit stays hidden." * unit.hidden)


def _recovering(plan: _Plan) -> Reason | None:
    state, unit = plan.state, plan.unit
    if plan.action == Order.RALLY and unit.pins and (test := order_test(state, unit, Order.FIRE)):
        text = (
            f"with {count(unit.pins, 'pin')}, {unit.name} will obey other orders only "
            f"{percent(test.chance)} of the time, and shoot at -{unit.pins}. "
            f"A Rally sheds d{state.rules.rally_die} of them."
        )
        return Reason.of(Idea.RALLY, text)
    if plan.answer == RECOVER:
        chance = percent(unit_check(state, unit, "command").chance)
        text = f"while Down, {unit.name} can neither act nor react. The test is {chance} to pass."
        return Reason.of(Idea.RALLY, text)
    if plan.action != Order.DOWN and plan.answer != STAY_DOWN:
        return None
    return lying_low(plan, evolve(unit, order=None), evolve(unit, order=Order.DOWN))


def _defence(plan: _Plan) -> Reason | None:
    """A reaction that does not shoot, or that trades volleys."""
    state, unit, frame = plan.state, plan.unit, plan.state.stack[0]
    reaction = state.rules.reaction(plan.action)
    if not plan.question.unit:
        text = f"the shooter is unseen, and hits on {unit.name} are rolled again once Down."
        return Reason.of(Idea.COVER, text) if reaction.order is Order.DOWN else None
    enemy, passing = state.unit(plan.question.unit), plan.decisions[0].position.forecast(Pass())
    odds = plan.forecast.headline if plan.forecast else ""
    if isinstance(frame, Charging) and reaction.effect == "run":
        gap = distance_between(plan.moved, enemy)
        text = (
            f'{enemy.name} can charge {state.run(enemy):g}". A run first ({odds}) '
            f'ends {gap:.0f}" away.'
        )
        return Reason.of(Idea.ESCAPE, text, [enemy])
    if not (isinstance(frame, TakeAim) and passing and frame.target == unit.id):
        return None
    threat = f"the volley from {enemy.name} would take {plan.losses(unit, -passing.worth)}."
    if reaction.effect == "exchange_fire":
        text = f"{threat} Fire back before any fall: {odds}."
        return Reason.of(Idea.RETURN_FIRE, text, [enemy])
    if reaction.effect == "run":
        left = plan.wounds(plan.there, enemy, plan.moved)
        after = f"makes it {average(left)}" if left else "leaves no shot"
        return Reason.of(Idea.COVER, f"{threat} A run first ({odds}) {after}.", [enemy])
    if reaction.order is Order.DOWN:
        text = f"{threat} Once Down, you {odds}, but give up this turn's order."
        return Reason.of(Idea.COVER, text, [enemy])
    return None


def _running(plan: _Plan) -> Reason | None:
    """The run of an Escape! or a Run to Cover."""
    state, frame = plan.state, plan.state.stack[0]
    if not (isinstance(frame, ChooseMove) and frame.fleeing and plan.inches):
        return None
    enemy = state.unit(frame.fleeing)
    if not (enemy.on_table and any(isinstance(each, Charging) for each in state.stack)):
        return None
    if assault_paths(plan.there, enemy, plan.moved):
        return Reason(None, f"{enemy.name} can still reach {plan.unit.name} there.", (enemy.id,))
    text = f"there, {enemy.name} cannot reach {plan.unit.name} with a Run."
    return Reason.of(Idea.ESCAPE, text, [enemy])


def _springing(plan: _Plan) -> Reason | None:
    target, expect = plan.target, f"Expect {plan.odds.headline}."
    if isinstance(plan.state.stack[0], Charging):
        text = f"any of {target.name} who fall on the way in cannot strike. {expect}"
        return Reason.of(Idea.RETURN_FIRE, text, [target])
    text = f"it needs no test, and {target.name} cannot go Down against it. {expect}"
    return Reason.of(Idea.SPRING, text, [target]) if plan.unit.order is Order.AMBUSH else None


def _pinning(plan: _Plan) -> Reason | None:
    """A shot that will kill little, at a unit that has still to take its order (AN4)."""
    state, target = plan.at_attack, plan.target
    attack = volley(state, state.unit(plan.unit.id), target)
    if not attack or target.order is not None or plan.kills >= _FEW_KILLS:
        return None
    if (chance := 1 - attack.chance_of_no_hit) < _LIKELY_PIN:
        return None
    test = order_test(state, evolve(target, pins=target.pins + 1), Order.FIRE)
    if not test or test.chance > 1 - _SHAKEN:
        return None
    text = (
        f"any hit pins {target.name}, who must still take an order: {percent(chance)} to pin, "
        f"and then {percent(1 - test.chance)} to fail and go Down. Expect {plan.odds.headline}."
    )
    return Reason.of(Idea.SUPPRESS, text, [target])


def _giving_up(plan: _Plan) -> Reason | None:
    if plan.answer != GIVE_UP:
        return None
    unit, text = plan.unit, f"with the die back in the bag, {plan.unit.name} can"
    if shot := _best_volley(plan):
        harm = plan.losses(*shot)
        return Reason.of(Idea.SHOOT, f"{text} Fire at {shot[0].name}, for {harm}.", shot[:1])
    place = plan.tactics.destination(plan.believed, unit)
    if place and plan.tactics.next_move(plan.believed, unit):
        return Reason.of(Idea.ADVANCE, f"{text} move on towards {name_of(plan.believed, place)}.")
    return Reason.of(Idea.WAIT, f"{text} see how the turn goes, and still lay an Ambush later.")


def _best_volley(plan: _Plan) -> tuple[Squad, float] | None:
    shots = ((each, plan.wounds(plan.state, plan.unit, each)) for each in plan.enemies)
    return max((each for each in shots if each[1] >= SLIGHT), key=lambda e: e[1], default=None)


def _taking_the_volley(plan: _Plan, best: _Plan) -> Reason | None:
    frame = plan.state.stack[0]
    if not (isinstance(frame, TakeAim) and plan.forecast and best.unit.id == frame.target):
        return None
    unit, enemy = best.unit, plan.state.unit(frame.unit)
    kept = "the Ambush" if unit.order is Order.AMBUSH else "this turn's order"
    text = (
        f"the volley from {enemy.name} should take {plan.losses(unit, -plan.forecast.worth)}. "
        f"Any reaction would cost {unit.name} {kept}"
    )
    if unit.order is None and (shot := _best_volley(best)):
        text += f", which can take {plan.losses(*shot)} from {shot[0].name}"
    return Reason.of(Idea.WAIT, f"{text}.", [enemy])
