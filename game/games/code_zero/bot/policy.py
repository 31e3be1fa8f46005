"""How a seasoned player weighs a Code Zero decision. Worth is in points of unit cost."""

from math import dist
from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import Outlook, Spot, has_cover
from game.bots.heuristics.goals import point_worth
from game.bots.heuristics.policy import advise_deployment, advise_leaving, best_legal
from game.engine.answers import Move, Pass
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.table_questions import Deployment
from game.games.code_zero.bot.scoring import Judge
from game.games.code_zero.rules.activation import Action, DeclareAction, DeclaredAction
from game.games.code_zero.rules.combat import AIM, ChooseTarget
from game.games.code_zero.rules.combat_dice import Manner, volley
from game.games.code_zero.rules.jumps import Jump, roofs_in_reach
from game.games.code_zero.rules.moves import MoveOnFoot, Moving
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate
from game.geometry.movement.charges import charge, in_contact
from game.geometry.movement.formations import Formation, plan_move
from game.geometry.movement.manoeuvre import spiral
from game.geometry.plane import Base, heading, point_at, shifted
from game.rules.reaction_points import points_worth_trying

_UNITS_WEIGHED = 3  # For each activation or steal, which bounds the work on a large table.
_TARGETS_WEIGHED = 3
_HIGH_GROUND = 0.08  # A roof is worth this share of the unit that stands on it.
_LAST_AP = 1.0  # In victory points: what an activation must gain for a side to spend its last AP.
_PASS = Candidate(Pass(), 0, "it keeps its AP and its snapfire for a better chance")


def advise(position: Position, random: Random) -> list[Candidate]:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    assert question
    judge = Judge(state, question.side)
    match state.stack[0], question:
        case _, Deployment() as deployment:
            return advise_deployment(state, deployment, random)
        case Activate() as frame, Choice() as choice:
            return _activations(judge, frame, choice, random)
        case DeclareAction(unit), Choice() as choice:
            return best_legal(choice, judge.actions(state.unit(unit)), most=2)
        case _, MoveOnFoot() as stride:
            return [_stride(judge, state.unit(stride.unit), stride)]
        case _, Jump() as jump:
            return [_jump(judge, state.unit(jump.unit), jump)]
        case ChooseTarget() as frame, Choice() as choice:
            return _targets(judge, frame, choice)
        case DeclaredAction() as frame, Window() as window:
            return [*_answers(judge, frame, window), _PASS]
        case Moving() as frame, Window() as window:
            # The chance that closes first is taken first; the rest are offered again (G11).
            opening = min(window.openings, key=lambda each: each.stretches[-1][1])
            return [_snapfire_on_the_move(judge, frame, opening), _PASS]
    return advise_leaving()


def _activations(judge: Judge, frame: Activate, choice: Choice, random: Random) -> list[Candidate]:
    units = sorted(frame.units(judge.state), key=lambda u: u.activations + 1.5 * random.random())
    advice = [
        each._replace(worth=each.worth - judge.price(unit))
        for unit in units[:_UNITS_WEIGHED]
        for each in judge.actions(unit)
    ]
    if frame.activated:
        # The last AP buys a steal while the enemy has any, and failing that the last word.
        ap, side = judge.state.ap, judge.side
        is_last = ap[side] == 1 and ap[side.other] > 0
        worth = 0.01 + _LAST_AP * point_worth(judge.state, side) * is_last
        advice.append(Candidate(END_ROUND, worth, "its AP is better kept for a steal"))
    return best_legal(choice, advice, most=2)


def _why(outlook: Outlook[Team], here: Spot, spot: Spot) -> str:
    shelter = ", in cover" if spot.has_cover else ""
    if spot.gain > here.gain:
        return f"to close on {outlook.errand.name}{shelter or ', with a shot' * bool(spot.shot)}"
    return ("to find a better shot" if spot.shot > here.shot else "to face less fire") + shelter


def _stride(judge: Judge, unit: Team, question: MoveOnFoot) -> Candidate:
    short, long = question.short, question.manoeuvre
    prey = unit.actions and judge.prey(unit, short.allowance)
    if prey and (paths := charge(short, prey[1].bases)):
        return Candidate(Move(paths), prey[0], f"to fight {prey[1].name}")
    outlook = judge.outlook(unit)
    watchers, shoots = judge.watchers(outlook), bool(unit.actions)
    here, *spots = outlook.spots(short.allowance, watchers)
    if shelters := judge.shelters(outlook, short.allowance):
        spots += outlook.weigh(shelters, short.allowance, watchers)
    plans = [(judge.gain_over(unit, here, spot, shoots), spot, short) for spot in (here, *spots)]
    has_a_victim = judge.has_the_drop and any(spot.shot for spot in spots)
    if unit.actions and judge.is_on_its_way(unit) and not has_a_victim:
        reached = judge.state.table.ground.reach(outlook.way, unit.radius, long.allowance)
        places = [point_at(outlook.way, reached * share) for share in (0, 1, 0.8, 0.6)]
        places += judge.shelters(outlook, long.allowance)
        start, *further = outlook.weigh(places, long.allowance, watchers)
        plans += [(judge.gain_over(unit, start, spot, False), spot, long) for spot in further]
    worth, spot, move = max(plans, key=lambda plan: plan[0])
    if spot is here:
        return Candidate(question.stay(), worth, "it is well placed already")
    return Candidate(
        Move(plan_move(move, spot.at, Formation.BLOCK)), worth, _why(outlook, here, spot)
    )


def _jump(judge: Judge, unit: Team, question: Jump) -> Candidate:
    flight, ground = question.manoeuvre, judge.state.table.ground
    if unit.actions and (prey := judge.prey(unit, flight.allowance)):
        nearest = min(prey[1].bases, key=lambda base: dist(base.centre, unit.centre))
        move = question.propose(nearest.centre)
        if in_contact(flight.table, flight.ends(move.paths), prey[1].bases):
            return Candidate(move, prey[0], f"to fight {prey[1].name}")
    outlook = judge.outlook(unit)
    start, goal = outlook.start, outlook.errand.at
    places = [shifted(start, heading(start, goal), min(dist(start, goal), flight.allowance))]
    places += [*roofs_in_reach(flight), *spiral(start, flight.allowance, flight.allowance / 2 or 1)]
    places = [at for at in places if at != start and ground.can_stand(Base(at, unit.radius))]
    here, *spots = outlook.weigh([start, *places], flight.allowance, judge.watchers(outlook))

    def worth(spot: Spot) -> float:
        height = (0.2 * spot.shot + _HIGH_GROUND * unit.value) * bool(ground.roof_level(spot.at))
        return judge.gain_over(unit, here, spot, bool(unit.actions)) + height

    best = max((here, *spots), key=worth)
    if best is here:
        return Candidate(question.stay(), worth(here), "it is well placed already")
    return Candidate(
        question.propose(best.at, Formation.BLOCK), worth(best), _why(outlook, here, best)
    )


def _targets(judge: Judge, frame: ChooseTarget, choice: Choice) -> list[Candidate]:
    state, unit = judge.state, judge.state.unit(frame.unit)
    picks = [option.pick for option in choice.options if option.pick.target]
    picks.sort(key=lambda pick: dist(unit.centre, state.unit(pick.target).centre))
    picks.sort(key=lambda pick: not state.unit(pick.target).actions)
    advice = []
    for pick in picks:
        if attack := frame.attack(state, pick):
            reason = f"it expects {attack.prospect(state)}"
            reason += ", before it can act" if state.unit(pick.target).actions else ""
            advice.append(Candidate(pick, judge.damage(attack), reason))
            if len(advice) == _TARGETS_WEIGHED:
                break
    if any(option.pick == AIM for option in choice.options) and not judge.is_on_its_way(unit):
        best = max(each.worth for each in advice)
        advice.append(Candidate(AIM, 1.4 * best, "it has nowhere to go, so it takes its time"))
    return advice


def _answers(judge: Judge, frame: DeclaredAction, window: Window) -> list[Candidate]:
    state, enemy = judge.state, judge.state.unit(frame.unit)
    shots = [each for each in window.openings if each.reaction == SNAPFIRE]
    steals = [each for each in window.openings if each.reaction != SNAPFIRE]
    seeing = {each.unit for each in shots}
    steals.sort(key=lambda o: (o.unit not in seeing, dist(state.unit(o.unit).centre, enemy.centre)))
    advice = [
        Candidate(
            each.at(),
            judge.steal(state.unit(each.unit), enemy, frame.action),
            f"to hit {enemy.name} before it acts",
        )
        for each in steals[:_UNITS_WEIGHED]
    ]
    # A move will open a window of its own, perhaps with the mover out of cover (CZ7).
    if frame.action is not Action.COMBAT and enemy.actions == ACTIONS:
        return advice
    is_stealing = any(each.worth > 0 for each in advice)
    for opening in shots[:_UNITS_WEIGHED]:
        unit = state.unit(opening.unit)
        if attack := volley(state, unit, enemy, Manner.SNAPFIRE):
            worth = judge.damage(attack) - _worth_of_waiting(judge, unit, enemy)
            # After a steal the snapfire is still in hand, so only its timing is gained now.
            worth *= 0.1 if is_stealing else 1
            reason = f"it expects {attack.prospect(state)}, before it can act"
            advice.append(Candidate(opening.at(), worth, reason))
    return advice


def _worth_of_waiting(judge: Judge, unit: Team, enemy: Team) -> float:
    """A unit has one snapfire a round, and a second enemy may yet activate in it (CZ9)."""
    state = judge.state
    rounds = (frame for frame in state.stack if isinstance(frame, Activate))
    if state.active is unit.side or not any(frame.units(state) for frame in rounds):
        return 0.0
    return 0.5 * judge.better_snapfire(unit, enemy)


def _snapfire_on_the_move(judge: Judge, frame: Moving, opening: Opening) -> Candidate:
    """The first point at which the mover seems to be in the open, or else the first of all."""
    state, unit = judge.state, judge.state.unit(opening.unit)
    points = points_worth_trying(opening.stretches)
    leaders = [frame.mover_at(state, at).bases[0] for at in points]
    (clear,) = state.table.sight.centre_lines(unit.bases[:1], leaders).tolist()
    at = points[max(range(len(points)), key=lambda i: clear[i] - has_cover(state, leaders[i]))]
    there = state.having(frame.mover_at(state, at))
    mover = there.unit(frame.unit)
    attack = volley(there, unit, mover, Manner.SNAPFIRE, frame.aloft)
    worth = (judge.damage(attack) if attack else 0) - _worth_of_waiting(judge, unit, mover)
    when = "it holds its fire until it can expect" if at != points[0] else "it expects"
    reason = f"{when} {attack.prospect(state)}" if attack else "it has no shot"
    return Candidate(opening.at(at), worth, reason)
