"""How a seasoned player weighs an Antares decision. Worth is in points of unit cost."""

from random import Random
from typing import NamedTuple

from game.engine.answers import Pass, Pick, React
from game.engine.placing import Deployment, Movement
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.ruleset import Advice
from game.geometry.formations import Formation
from game.rules.antares.assaults import Charging, ChooseAssault
from game.rules.antares.battle import Battle, Order, Squad
from game.rules.antares.judgement import Judge
from game.rules.antares.moves import ChooseMove, Moving
from game.rules.antares.orders import GiveOrder
from game.rules.antares.reactions import reaction_test
from game.rules.antares.targets import HOLD_FIRE, ChooseTarget, TakeAim
from game.rules.antares.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN, KeepAmbush, MayRecover
from game.rules.antares.volleys import volley
from game.rules.common.outlook import advise_deployment, advise_leaving
from game.rules.common.sampling import points_worth_trying

_UNITS_WEIGHED = 2  # For each order, which bounds the work on a large table.
_OPENINGS_WEIGHED = 4
_POINTS_WEIGHED = 4
_LYING_LOW = 1.3  # Going Down also blunts whatever else is fired at the unit this turn.


class _Weighed(NamedTuple):
    answer: React
    worth: float
    reason: str


def advise(position: Position, random: Random) -> list[Advice]:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    judge = Judge(state)
    match state.stack[0], question:
        case _, Deployment() as deployment:
            return advise_deployment(state, deployment, random)
        case GiveOrder(side), Choice() as choice:
            units = sorted(state.without_orders(side), key=lambda unit: judge.urgency(unit, random))
            orders = (each for unit in units[-_UNITS_WEIGHED:] for each in judge.orders(unit))
            return _legal_best(choice, list(orders))
        case ChooseMove() as frame, Movement() as movement:
            return _moves(judge, frame, movement)
        case ChooseTarget(unit), Choice() as choice:
            return _targets(judge, state.unit(unit), choice)
        case ChooseAssault(unit), Choice() as choice:
            return [
                Advice(
                    pick, judge.assault(state.unit(unit), state.unit(pick.target)), "the best odds"
                )
                for pick in choice.legal()
            ]
        case (Moving() | TakeAim()) as frame, Window() as window:
            return _reactions(judge, frame, window)
        case KeepAmbush(unit), _:
            keeps = judge.is_well_placed(state.unit(unit))
            return [
                Advice(KEEP, keeps, "it is where it should be, watching"),
                Advice(GIVE_UP, 0.5, "it is needed elsewhere"),
            ]
        case MayRecover(), _:
            return [
                Advice(RECOVER, 1, "it can do nothing while Down"),
                Advice(STAY_DOWN, 0, "safety"),
            ]
    return advise_leaving()


def _legal_best(choice: Choice, advice: list[Advice]) -> list[Advice]:
    """Legality may need routes, so it is asked only of the few that could be chosen."""
    legal = []
    for each in sorted(advice, key=lambda each: each.worth, reverse=True):
        if isinstance(each.answer, Pick) and not choice.refusal(each.answer):
            legal.append(each)
            if len(legal) == 3:
                break
    return legal


def _moves(judge: Judge, frame: ChooseMove, question: Movement) -> list[Advice]:
    unit = judge.state.unit(frame.unit)
    fleeing = judge.state.unit(frame.fleeing) if frame.fleeing else None
    shoots = unit.order is Order.ADVANCE and not fleeing
    worth, spot, reason = judge.best_spot(unit, question.manoeuvre.allowance, shoots, fleeing)
    if spot.at == judge.outlook(unit).start:
        return [Advice(question.stay(), worth, "it is well placed already")]
    return [Advice(question.propose(spot.at, Formation.BLOCK), worth, reason)]


def _targets(judge: Judge, unit: Squad, choice: Choice) -> list[Advice]:
    state, reason = judge.state, "it can do the most harm there"
    shots = (
        Advice(pick, judge.damage(volley(state, unit, state.unit(pick.target))), reason)
        for pick in choice.legal()
        if pick.target
    )
    return [*shots, Advice(HOLD_FIRE, -1, "it has no good shot")]


def _reactions(judge: Judge, frame: Moving | TakeAim, window: Window) -> list[Advice]:
    target = frame.target if isinstance(frame, Charging | TakeAim) else ""
    openings = sorted(window.openings, key=lambda each: each.unit != target)[:_OPENINGS_WEIGHED]
    weighed = sorted((_reaction(judge, frame, each) for each in openings), key=lambda r: r.worth)
    # Whoever wants the earliest point must go first, or its chance goes by (G11).
    wanted = {each.answer.unit: each.answer.at for each in weighed if each.worth > 0}
    first = min(wanted.values(), default=1)
    return [
        *(Advice(*each) for each in weighed if each.answer.at <= first),
        Advice(Pass(), 0, "its units have better things to do"),
    ]


def _reaction(judge: Judge, frame: Moving | TakeAim, opening: Opening) -> _Weighed:
    state = judge.state
    unit, enemy = state.unit(opening.unit), state.unit(frame.unit)
    reaction, answer = state.rules.reaction(opening.reaction), opening.at()
    is_charged = isinstance(frame, Charging) and frame.target == unit.id
    incoming = volley(state, enemy, unit) if isinstance(frame, TakeAim) else None
    blow = max(judge.assault(enemy, unit), 0) if is_charged else judge.damage(incoming)

    if reaction.shoots:
        gain, at = _best_shot(judge, frame, evolve(unit, order=reaction.order), opening)
        # Attackers who fall on the way in do not strike.
        gain += blow * min(gain / (enemy.value or 1), 1) * is_charged
        answer, reason = opening.at(at), "this is its best shot"
    elif reaction.effect == "run":
        gain, _, reason = judge.best_spot(unit, state.rules.run, fleeing=enemy)
    else:
        lying = incoming and volley(state, enemy, evolve(unit, order=reaction.order))
        gain = _LYING_LOW * (blow - judge.damage(lying)) if lying else 0
        gain -= judge.lying_down(unit) * (reaction.order is Order.DOWN)
        reason = "the volley would hurt more than its own turn is worth"

    # Reacting is the unit's action for the turn (AN8), but the blow would have weakened that.
    forgone = judge.own_action(unit) * max(1 - blow / (unit.value or 1), 0)
    test = reaction_test(state, unit, reaction)
    chance = float(test.chance) if test else 1.0
    return _Weighed(answer, chance * (gain - forgone) - (1 - chance) * judge.pin(unit), reason)


def _best_shot(
    judge: Judge, frame: Moving | TakeAim, shooter: Squad, opening: Opening
) -> tuple[float, float]:
    """The most harm that a shot can do, and the fraction of the move at which it does it."""
    state, shots = judge.state, []
    for at in points_worth_trying(opening.stretches, _POINTS_WEIGHED):
        there = state.having(frame.mover_at(state, at)) if isinstance(frame, Moving) else state
        shots.append((judge.damage(volley(there, shooter, there.unit(frame.unit))), at))
    return max(shots)
