"""How a seasoned player weighs an Antares decision. Worth is in points of unit cost."""

from heapq import nlargest
from random import Random
from typing import NamedTuple

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Spot
from game.bots.heuristics.policy import advise_deployment, advise_leaving, best_legal
from game.engine.answers import Pass, Pick, React
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.table_questions import Deployment, Movement
from game.games.antares.bot.scoring import ORDINARY_TURN, Judge
from game.games.antares.rules.assaults import Charging, ChooseAssault
from game.games.antares.rules.moves import ChooseMove, Moving
from game.games.antares.rules.odds import fates_under_reaction, forecast_volley, spread_of
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.reactions import reaction_test
from game.games.antares.rules.run_to_cover import is_shelter
from game.games.antares.rules.shooting import volley
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.targets import HOLD_FIRE, ChooseTarget, TakeAim
from game.games.antares.rules.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN, KeepAmbush, MayRecover
from game.geometry.board import Cover
from game.geometry.movement.formations import Formation
from game.geometry.plane import Point, centroid, heading, shifted
from game.rules.attacks import Attack, describe_losses
from game.rules.reaction_points import points_worth_trying
from game.rules.reaction_windows import UNOPPOSED

_UNITS_WEIGHED = 2  # For each order, which bounds the work on a large table.
_OPENINGS_WEIGHED = 4
_POINTS_WEIGHED = 4
_KEEPING = 1.1  # A kept Ambush is watching before the first die is drawn.
_LYING_LOW = 1.8  # Going Down also blunts whatever else is fired at the unit this turn.


class _Weighed(NamedTuple):
    answer: React
    worth: float
    reason: str


def advise(position: Position, random: Random) -> list[Candidate]:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    judge = Judge(state)
    match state.stack[0], question:
        case _, Deployment() as deployment:
            return advise_deployment(state, deployment, random)
        case GiveOrder(side), Choice() as choice:
            return _orders(judge, state.without_orders(side), choice, random)
        case ChooseMove() as frame, Movement() as movement:
            return _moves(judge, frame, movement)
        case ChooseTarget(unit), Choice() as choice:
            return _targets(judge, state.unit(unit), choice)
        case ChooseAssault() as frame, Choice() as choice:
            return [_assault(judge, frame, pick) for pick in choice.legal()]
        case (Moving() | TakeAim()) as frame, Window() as window:
            return _reactions(judge, frame, window)
        case KeepAmbush(unit), _:
            return _keeping(judge, state.unit(unit))
        case MayRecover(), _:
            return [
                Candidate(RECOVER, 1, "it can do nothing while Down"),
                Candidate(STAY_DOWN, 0, "it is hard to hit while it stays Down"),
            ]
    return advise_leaving()


def _orders(judge: Judge, units: list[Squad], choice: Choice, random: Random) -> list[Candidate]:
    """The most urgent unit's orders, and the next one's unless it has something good to do."""
    advice: list[Candidate] = []
    for unit in nlargest(_UNITS_WEIGHED, units, key=lambda unit: judge.urgency(unit, random)):
        advice = best_legal(choice, advice + judge.orders(unit), most=3)
        if advice[0].worth >= 0.5 * ORDINARY_TURN * unit.value:
            break
    return advice


def _keeping(judge: Judge, unit: Squad) -> list[Candidate]:
    worths = {each.answer: each.worth for each in judge.orders(unit)}
    waiting = _KEEPING * worths.pop(Pick(Order.AMBUSH, unit.id), 0)
    return [
        Candidate(KEEP, waiting, "it will be watching before the first die is drawn"),
        Candidate(GIVE_UP, max(worths.values()), "it has something better to do"),
    ]


def _moves(judge: Judge, frame: ChooseMove, question: Movement) -> list[Candidate]:
    unit = judge.state.unit(frame.unit)
    fleeing = judge.state.unit(frame.fleeing) if frame.fleeing else None
    shoots = unit.order is Order.ADVANCE
    if fleeing:
        worth, spot, reason = _best_flight(judge, unit, fleeing, frame.to_cover)
    else:
        worth, spot, reason = judge.best_spot(unit, question.manoeuvre.allowance, shoots)
    if spot.at == judge.outlook(unit).start:
        return [Candidate(question.stay(), worth, "it is well placed already")]
    goal = _well_inside_cover(judge.state, unit, spot.at)
    return [Candidate(question.propose(goal, Formation.BLOCK), worth, reason)]


def _best_flight(
    judge: Judge, unit: Squad, enemy: Squad, to_cover: bool
) -> tuple[float, Spot, str]:
    def allowed(at: Point) -> bool:
        return not to_cover or is_shelter(judge.state, unit, enemy, at)

    return judge.best_spot(unit, judge.state.rules.run, fleeing=enemy, allowed=allowed)


def _well_inside_cover(state: Battle, unit: Squad, at: Point) -> Point:
    """A squad on the rim of a wood has too few models in it to count (G7), so it goes further."""
    for feature in state.table.terrain.near(at, at, unit.radius):
        if feature.traits.cover is Cover.TOUCHING and feature.touched(at, at, unit.radius):
            return shifted(at, heading(at, centroid(feature.piece.points)), 2 * unit.radius)
    return at


def _targets(judge: Judge, unit: Squad, choice: Choice) -> list[Candidate]:
    state = judge.state
    shots = [
        Candidate(pick, judge.damage(attack), _expectation(state, attack))
        for pick in choice.legal()
        if pick.target and (attack := volley(state, unit, state.unit(pick.target)))
    ]
    return shots or [Candidate(HOLD_FIRE, 0, "it has no shot")]


def _expectation(state: Battle, attack: Attack) -> str:
    kills, target = forecast_volley(state, attack).headline, state.unit(attack.target)
    return f"it expects {kills} on {target.name}, {UNOPPOSED}"


def _assault(judge: Judge, frame: ChooseAssault, pick: Pick) -> Candidate:
    state = judge.state
    unit, target = state.unit(frame.unit), state.unit(pick.target)
    reason = f"against {target.name} the odds are {frame.forecast(state, pick).headline}"
    return Candidate(pick, judge.assault(unit, target), reason)


def _reactions(judge: Judge, frame: Moving | TakeAim, window: Window) -> list[Candidate]:
    target = frame.target if isinstance(frame, Charging | TakeAim) else ""
    openings = sorted(window.openings, key=lambda each: each.unit != target)[:_OPENINGS_WEIGHED]
    weighed = sorted((_reaction(judge, frame, each) for each in openings), key=lambda r: r.worth)
    # Whoever wants the earliest point must go first, or its chance goes by (G11).
    wanted = {each.answer.unit: each.answer.at for each in weighed if each.worth > 0}
    first = min(wanted.values(), default=1)
    reason = "a reaction would gain less than the order that it uses up"
    if all(judge.state.unit(each.unit).order is Order.AMBUSH for each in openings):
        reason = "it keeps the ambush for a better target"
    timely = (Candidate(*each) for each in weighed if each.answer.at <= first)
    return [*timely, Candidate(Pass(), 0, reason)]


def _reaction(judge: Judge, frame: Moving | TakeAim, opening: Opening) -> _Weighed:
    state = judge.state
    unit, enemy = state.unit(opening.unit), state.unit(frame.unit)
    reaction, answer = state.rules.reaction(opening.reaction), opening.at()
    is_charged = isinstance(frame, Charging) and frame.target == unit.id
    incoming = volley(state, enemy, unit) if isinstance(frame, TakeAim) else None
    blow = judge.beating(unit, enemy) if is_charged else judge.damage(incoming)

    if reaction.shoots:
        gain, at, reason = _best_shot(judge, frame, evolve(unit, order=reaction.order), opening)
        # Attackers who fall on the way in do not strike.
        gain += blow * min(gain / (enemy.value or 1), 1) * is_charged
        answer = opening.at(at)
    elif reaction.effect == "run":
        gain, _, reason = _best_flight(judge, unit, enemy, reaction.to_cover)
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
) -> tuple[float, float, str]:
    """The most harm that a shot can do, the fraction of the move at which it does it, and why."""
    state, shots = judge.state, []
    for at in points_worth_trying(opening.stretches, _POINTS_WEIGHED):
        there = state.having(frame.mover_at(state, at)) if isinstance(frame, Moving) else state
        if attack := volley(there, shooter, there.unit(frame.unit)):
            shots.append((judge.damage(attack), at, there))
    if not shots:
        return 0, opening.at().at, "it has no shot"
    harm, at, there = max(shots, key=lambda shot: shot[:2])
    when = "it holds its fire until it can expect" if harm > shots[0][0] else "it expects"
    reaction, enemy = state.rules.reaction(opening.reaction), there.unit(frame.unit)
    fates = fates_under_reaction(there, there.unit(shooter.id), reaction, enemy)
    return (
        harm,
        at,
        f"{when} {describe_losses(enemy, spread_of(enemy, fates).mean)} on {enemy.name}",
    )
