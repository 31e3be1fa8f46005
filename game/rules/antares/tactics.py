"""How a seasoned player weighs an Antares decision. Worth is in points of unit cost."""

from random import Random

from game.engine.answers import Pass, Pick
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
            weighed = [
                _reaction(judge, frame, each) for each in window.openings[:_OPENINGS_WEIGHED]
            ]
            return [*weighed, Advice(Pass(), 0, "its units have better things to do")]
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
    advice = [Advice(HOLD_FIRE, -1, "it has no good shot")]
    for pick in choice.legal():
        if pick.target and (attack := volley(judge.state, unit, judge.state.unit(pick.target))):
            advice.append(Advice(pick, judge.damage(attack), "it can do the most harm there"))
    return advice


def _reaction(judge: Judge, frame: Moving | TakeAim, opening: Opening) -> Advice:
    state = judge.state
    unit, enemy = state.unit(opening.unit), state.unit(frame.unit)
    reaction = state.rules.reaction(opening.reaction)
    test = reaction_test(state, unit, reaction)
    chance = float(test.chance) if test else 1.0
    # Reacting is the unit's action for the turn, and failing costs a pin (AN7, AN8).
    forgone = judge.own_action(unit)
    answer = opening.at()

    if reaction.shoots:
        shooter, shots = evolve(unit, order=reaction.order), []
        for at in points_worth_trying(opening.stretches):
            there = state.having(frame.mover_at(state, at)) if isinstance(frame, Moving) else state
            attack = volley(there, shooter, there.unit(enemy.id))
            shots.append((judge.damage(attack) if attack else 0, at))
        gain, at = max(shots)
        if isinstance(frame, Charging) and frame.target == unit.id:
            gain, forgone = 1.5 * gain, 0.3 * forgone
        elif isinstance(frame, TakeAim):
            forgone *= 0.75
        answer, reason = opening.at(at), "this is its best shot"
    elif isinstance(frame, Charging):
        gain = max(judge.assault(enemy, unit), 0) * judge.chance_to_outrun(unit, enemy)
        reason = "it would lose the fight"
    else:
        incoming = volley(state, enemy, unit)
        loss = judge.damage(incoming) if incoming else 0
        if reaction.effect == "run":
            worth, spot, _ = judge.best_spot(unit, state.rules.run, False, enemy)
            gain, reason = (
                worth + loss * (0.5 if spot.has_cover or not spot.shot else 0),
                "to reach shelter",
            )
        else:
            lying = incoming and volley(state, enemy, evolve(unit, order=reaction.order))
            gain = 1.5 * (loss - judge.damage(lying)) if lying else 0
            reason = "the volley would hurt more than its own turn is worth"
    return Advice(answer, chance * (gain - forgone) - (1 - chance) * judge.pin(unit), reason)
