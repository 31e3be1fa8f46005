"""The Antares strategy, and its policy: the veteran's candidate answers to each question."""

from functools import partial
from heapq import nlargest, nsmallest
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.ambushes import LYING_IN_WAIT
from game.bots.fog.contact import go_on_or_halt, pressing_on
from game.bots.heuristics.dead_ground import unseen_move
from game.bots.heuristics.deployment import deploy
from game.bots.heuristics.facing import points_to_shoot_at
from game.bots.heuristics.moves import moves_to
from game.bots.heuristics.policy import (
    WELL_PLACED,
    best_legal,
    leave_or_stay,
    nearest_enemy_distance,
)
from game.bots.heuristics.smoke import KEEP_SMOKE, smoke_picks
from game.bots.heuristics.weapon_choice import ArmedShot, best_shot, holding_fire, shots_at
from game.bots.heuristics.worth import unit_worth
from game.bots.missions.assignments import assignments
from game.bots.missions.pace import Pace, pace_of
from game.bots.reasons.plan import Decision, actor_of
from game.bots.strategy import Strategy
from game.engine.answers import Answer, Pass, Pick, React
from game.engine.position import Position
from game.engine.profiles import ModelType
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment, Movement
from game.games.antares.bot.estimates import ORDINARY_TURN, Estimator, pass_chance
from game.games.antares.bot.evaluation import Evaluation
from game.games.antares.bot.gunnery import PIN, AntaresGunnery
from game.games.antares.bot.tactics import AntaresTactics
from game.games.antares.bot.vocabulary import AntaresVocabulary
from game.games.antares.rules.assaults import Charging, ChooseAssault
from game.games.antares.rules.moves import ChooseMove, Moving
from game.games.antares.rules.odds import forecast_volley, outcomes_under_reaction, spread_of
from game.games.antares.rules.orders import GiveOrder
from game.games.antares.rules.reactions import reaction_test
from game.games.antares.rules.shooting import volley
from game.games.antares.rules.state import Battle, Order, Squad
from game.games.antares.rules.targets import HOLD_FIRE, ChooseTarget, TakeAim, UnseenShot
from game.games.antares.rules.turn import GIVE_UP, KEEP, RECOVER, STAY_DOWN, KeepAmbush, MayRecover
from game.geometry.board import Cover
from game.geometry.plane import Point, centroid, heading, shifted
from game.rules.attack_forecasts import describe_losses
from game.rules.attacks import Attack
from game.rules.fog.contact import is_contact
from game.rules.reaction_points import points_worth_trying
from game.rules.reaction_windows import UNOPPOSED
from game.rules.smoke import SmokeLaying, can_lay_smoke

_MOST_UNITS, _MOST_OPENINGS = 2, 4  # For each question, which bounds the work on a large table.
_MOST_SMOKE = 3  # Units that are asked whether they would lay smoke.
_MOST_BAITS = 3  # Or whether they would use up an Ambush.
_GOOD_ENOUGH = 0.5  # The share of an ordinary turn's gain at which no other unit is considered.
_KEPT_AMBUSH_BONUS = 1.1  # It is watching before the first die is drawn.
_DOWN_BONUS = 1.8  # Going Down also blunts whatever else is fired at the unit this turn.
_SAVED_BY_DOWN = 0.45  # The share of a volley, where its dice are not known.


@pace_of.register
def _pace(state: Battle, unit: Squad) -> Pace:
    return Pace(state.run(unit))


class AntaresStrategy(Strategy[Battle]):
    vocabulary = AntaresVocabulary()
    tactics = AntaresTactics()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        estimator = Estimator(state)
        match state.stack[0], question:
            case _, SmokeLaying() as laying:
                return estimator.clouds_by(state.unit(laying.unit)) or [KEEP_SMOKE]
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case GiveOrder(side), Choice() as choice:
                return _orders(estimator, state.without_orders(side), choice, random)
            case ChooseMove() as frame, Movement() as movement:
                return _moves(estimator, frame, movement)
            case ChooseTarget(unit), Choice() as choice:
                return _targets(estimator, state.unit(unit), choice)
            case ChooseAssault() as frame, Choice() as choice:
                return [_assault(estimator, frame, pick) for pick in choice.legal()]
            case Moving() as frame, _ if is_contact(question):
                return _contact(estimator, frame)
            case UnseenShot(), Window() as window:
                return _under_unseen_fire(estimator, window)
            case (Moving() | TakeAim()) as frame, Window() as window:
                return _reactions(estimator, frame, window)
            case KeepAmbush(unit), _:
                return _keep_or_give_up(estimator, state.unit(unit))
            case MayRecover(), _:
                return [
                    Candidate(RECOVER, 1, "it can do nothing while Down"),
                    Candidate(STAY_DOWN, 0, "it is hard to hit while it stays Down"),
                ]
        assert question
        return leave_or_stay(state, state.unit(question.unit))

    def is_a_set_up(self, position: Position, answer: Answer) -> bool:
        state, actor = position.state, actor_of(Decision(position, answer))
        assert isinstance(state, Battle)
        estimator, frame = Estimator(state), state.stack[0]
        is_ordered = isinstance(frame, GiveOrder | ChooseMove | ChooseTarget)
        if actor and is_ordered and estimator.baiting.obstacles_for(unit := state.unit(actor)):
            return estimator.price_of_drawing(unit) is not None
        return super().is_a_set_up(position, answer)

    def presumed(self, state: Battle, unit: Squad) -> Squad:
        return evolve(unit, order=Order.AMBUSH) if unit.hidden else unit

    def gunnery(self, state: Battle, side: Side) -> AntaresGunnery:
        return AntaresGunnery(state)


def _orders(
    estimator: Estimator, units: list[Squad], choice: Choice, random: Random
) -> list[Candidate]:
    """The most urgent unit's orders, and the next one's unless it has something good to do.

    Smoke goes down first, before those whom it hides must move or be shot at. Next, an Ambush in
    a friend's way is used up, by the unit that would suffer least for it.
    """
    with_smoke = filter(can_lay_smoke, units)
    for unit in nsmallest(
        _MOST_SMOKE, with_smoke, partial(nearest_enemy_distance, estimator.state)
    ):
        if estimator.would_lay_smoke(unit):
            return best_legal(choice, estimator.orders(unit), most=3)
    spare = nsmallest(
        _MOST_BAITS, filter(estimator.baiting.obstacles_for, units), lambda each: each.value
    )
    prices = {e: price for e in spare if (price := estimator.price_of_drawing(e)) is not None}
    if prices:
        return best_legal(choice, estimator.orders(min(prices, key=prices.__getitem__)), most=3)
    best: list[Candidate] = []
    for unit in nlargest(_MOST_UNITS, units, key=lambda unit: estimator.urgency(unit, random)):
        best = best_legal(choice, best + estimator.orders(unit), most=3)
        if best[0].worth >= _GOOD_ENOUGH * ORDINARY_TURN * unit.value:
            break
    return best


def _keep_or_give_up(estimator: Estimator, unit: Squad) -> list[Candidate]:
    next_turn = evolve(estimator.state, turn=estimator.state.turn + 1)
    if unit.id in assignments(next_turn, unit.side):  # It may be due to set out by then.
        estimator = Estimator(next_turn)
    worths = {each.answer: each.worth for each in estimator.orders(unit)}
    kept = _KEPT_AMBUSH_BONUS * worths.pop(Pick(Order.AMBUSH, unit.id), 0)
    return [
        Candidate(KEEP, kept, "it will be watching before the first die is drawn"),
        Candidate(GIVE_UP, max(worths.values()), "it has something better to do"),
    ]


def _moves(estimator: Estimator, frame: ChooseMove, question: Movement) -> list[Candidate]:
    state, unit = estimator.state, estimator.state.unit(frame.unit)
    if frame.fleeing:
        planned = estimator.best_escape(unit, state.unit(frame.fleeing), frame.to_cover)
    else:
        planned = estimator.best_move(
            unit, question.manoeuvre.allowance, unit.order is Order.ADVANCE
        )
    worth, place, reason, lays_smoke, _, route = planned
    watchers = estimator.ambushers(unit)
    if route and (move := unseen_move(estimator.rater(unit), question, route, watchers)):
        return [Candidate(move, worth, reason)]
    plan = partial(moves_to, estimator.firepower, question, watchers=watchers)
    if place.at == estimator.rater(unit).start:
        return plan(None, worth, reason if lays_smoke or place.facing is not None else WELL_PLACED)
    is_exact = estimator.rater(unit).destination.assignment
    return plan(place.at if is_exact else _well_inside_cover(state, unit, place.at), worth, reason)


def _contact(estimator: Estimator, move: Moving) -> list[Candidate]:
    if isinstance(move, Charging):
        return pressing_on("it presses its assault home")
    if move.is_reaction:
        return pressing_on("it has still to get away")
    unit = estimator.state.unit(move.unit)
    return go_on_or_halt(estimator.rater(unit), move, partial(estimator.worth_of_ending, unit))


def _well_inside_cover(state: Battle, unit: Squad, at: Point) -> Point:
    """A squad on the rim of a wood has too few models in it to count (G7), so it goes further."""
    if unit.has_type(ModelType.VEHICLE):
        return at
    for feature in state.table.terrain.near(at, at, unit.radius):
        if feature.traits.cover is Cover.TOUCHING and feature.touched(at, at, unit.radius):
            return shifted(at, heading(at, centroid(feature.piece.points)), 2 * unit.radius)
    return at


def _targets(estimator: Estimator, unit: Squad, choice: Choice) -> list[Candidate]:
    state, firepower = estimator.state, estimator.firepower

    def attack(pick: Pick) -> Attack | None:
        return volley(state, unit, state.unit(pick.target), pick.weapons)

    def explain(shot: Attack) -> str:
        kills = forecast_volley(state, shot).headline
        name = state.unit(shot.target).name
        if shot.bystanders:
            return f"against {name} it expects {kills}, {UNOPPOSED}"
        return f"it expects {kills} on {name}, {UNOPPOSED}"

    shots = [
        each._replace(
            worth=each.worth + estimator.baiting.worth_of_shot(unit, state.unit(pick.target))
        )
        for pick in choice.legal()
        if pick.target
        for each in shots_at(firepower, pick, attack, explain)
    ]
    shots += holding_fire(firepower, unit, HOLD_FIRE, shots, attack)
    shots += smoke_picks(estimator.clouds_by(unit))
    return shots or [Candidate(HOLD_FIRE, 0, "it has no shot")]


def _assault(estimator: Estimator, frame: ChooseAssault, pick: Pick) -> Candidate:
    state = estimator.state
    unit, target = state.unit(frame.unit), state.unit(pick.target)
    reason = f"against {target.name} the odds are {frame.forecast(state, pick).headline}"
    return Candidate(pick, estimator.assault_worth(unit, target), reason)


def _reactions(estimator: Estimator, frame: Moving | TakeAim, window: Window) -> list[Candidate]:
    target = frame.target if isinstance(frame, Charging | TakeAim) else ""
    openings = sorted(window.openings, key=lambda each: each.unit != target)[:_MOST_OPENINGS]
    reactions = sorted((_reaction(estimator, frame, each) for each in openings), key=lambda r: r[1])
    # Whoever wants the earliest point must go first, or its chance goes by (G11).
    wanted = {react.unit: react.at for react, worth, _ in reactions if worth > 0}
    first = min(wanted.values(), default=1)
    timely = [Candidate(react, worth, why) for react, worth, why in reactions if react.at <= first]
    reason = "a reaction would gain less than the order that it uses up"
    if all(estimator.state.unit(each.unit).order is Order.AMBUSH for each in openings):
        reason = "it keeps the ambush for a better target"
    if all(estimator.firepower.least_shot(estimator.state.unit(e.unit)) for e in openings):
        reason = LYING_IN_WAIT
    return [*timely, Candidate(Pass(), 0, reason)]


def _under_unseen_fire(estimator: Estimator, window: Window) -> list[Candidate]:
    state, found = (
        estimator.state,
        [Candidate(Pass(), 0, "its turn is worth more than the shelter")],
    )
    for opening in window.openings:
        unit = state.unit(opening.unit)
        if state.rules.reaction(opening.reaction).order is Order.DOWN:
            gain = _DOWN_BONUS * _SAVED_BY_DOWN * estimator.unseen_fire_at(unit)
            cost = estimator.cost_of_going_down(unit) + estimator.cost_of_reacting(unit)
            found.append(Candidate(opening.at(), gain - cost, "it cannot tell who is shelling it"))
    return found


def _reaction(
    estimator: Estimator, frame: Moving | TakeAim, opening: Opening
) -> tuple[React, float, str]:
    state = estimator.state
    unit, enemy = state.unit(opening.unit), state.unit(frame.unit)
    reaction, answer = state.rules.reaction(opening.reaction), opening.at()
    reacting = evolve(unit, order=reaction.order)
    is_charged = isinstance(frame, Charging) and frame.target == unit.id
    weapons = frame.weapons if isinstance(frame, TakeAim) else None
    incoming = volley(state, enemy, unit, weapons) if isinstance(frame, TakeAim) else None
    loss = estimator.attack_worth(incoming)
    if is_charged:
        loss = estimator.cost_of_being_assaulted(unit, enemy)

    if reaction.shoots:
        gain, answer, reason = _best_shot(estimator, frame, reacting, opening)
        # Attackers who fall on the way in do not strike.
        gain += loss * min(gain / (unit_worth(state, enemy) or 1), 1) * is_charged
    elif reaction.effect == "run":
        gain, _, reason, *_ = estimator.best_escape(unit, enemy, reaction.to_cover)
    else:
        blunted = incoming and volley(state, enemy, reacting, weapons)
        gain = _DOWN_BONUS * (loss - estimator.attack_worth(blunted)) if blunted else 0
        gain -= estimator.cost_of_going_down(unit) * (reaction.order is Order.DOWN)
        reason = "the volley would hurt more than its own turn is worth"

    # Reacting is the unit's action for the turn (AN8), but the attack would have weakened that.
    left = max(1 - loss / (unit_worth(state, unit) or 1), 0)
    forgone = estimator.cost_of_reacting(unit) * left
    chance = pass_chance(reaction_test(state, unit, reaction))
    return answer, chance * (gain - forgone) - (1 - chance) * (PIN * unit.value), reason


def _best_shot(
    estimator: Estimator, frame: Moving | TakeAim, shooter: Squad, opening: Opening
) -> tuple[float, React, str]:
    """The most that a shot is worth, the answer with its point and weapons, and why."""
    state, shots = estimator.state, list[tuple[ArmedShot, float, Battle]]()
    if isinstance(frame, Moving):
        points = points_to_shoot_at(state, frame, shooter, opening.stretches)
        cases = [(at, state.having(frame.mover_at(state, at))) for at in points]
    else:
        cases = [(at, state) for at in points_worth_trying(opening.stretches)]
    for at, there in cases:
        fire = partial(volley, there, shooter, there.unit(frame.unit), is_reaction=True)
        if shot := best_shot(estimator.firepower, fire):
            shots.append((shot, at, there))
    if not shots:
        return 0, opening.at(), "it has no shot"
    shot, at, there = max(shots, key=lambda each: (each[0].worth, each[1]))
    waits = shot.worth > shots[0][0].worth
    when = "it holds its fire until it can expect" if waits else "it expects"
    reaction, enemy = state.rules.reaction(opening.reaction), there.unit(frame.unit)
    outcomes = outcomes_under_reaction(there, there.unit(shooter.id), reaction, enemy, shot.weapons)
    losses = describe_losses(enemy, spread_of(enemy, outcomes).mean)
    return shot.worth, shot.arming(opening.at(at)), f"{when} {losses} on {enemy.name}{shot.remarks}"
