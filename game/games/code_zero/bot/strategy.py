"""The Code Zero strategy, and its policy: the veteran's candidate answers to each question."""

from functools import partial
from itertools import islice
from math import dist
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.scouts import scout_among
from game.bots.heuristics.deployment import deploy
from game.bots.heuristics.facing import points_to_shoot_at
from game.bots.heuristics.policy import best_legal, leave_or_stay
from game.bots.heuristics.roles import is_immobile, is_plain
from game.bots.heuristics.smoke import KEEP_SMOKE, smoke_picks
from game.bots.heuristics.weapon_choice import ArmedShot, best_shot, shots_at
from game.bots.heuristics.worth import point_worth
from game.bots.missions.duties import duties
from game.bots.missions.pace import Pace, pace_of
from game.bots.strategy import Strategy
from game.engine.answers import Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.sides import Side
from game.engine.table_questions import Deployment
from game.games.code_zero.bot.estimates import Estimator
from game.games.code_zero.bot.evaluation import Evaluation
from game.games.code_zero.bot.gunnery import AIMED, CodeZeroGunnery
from game.games.code_zero.bot.moves import at_contact, best_jumps, best_moves
from game.games.code_zero.bot.public_reasons import public_reason
from game.games.code_zero.bot.tactics import CodeZeroTactics
from game.games.code_zero.bot.vocabulary import CodeZeroVocabulary
from game.games.code_zero.rules.activation import (
    Action,
    DeclareAction,
    DeclaredAction,
    UnseenActivation,
)
from game.games.code_zero.rules.combat import AIM, ChooseTarget, Manner, volley
from game.games.code_zero.rules.jumps import Jump
from game.games.code_zero.rules.moves import MoveOnFoot, Moving
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate
from game.rules.attack_forecasts import describe_mean
from game.rules.attacks import Attack
from game.rules.cover import has_cover
from game.rules.fog.contact import is_contact
from game.rules.smoke import SMOKE, SmokeLaying, can_lay_smoke

_MOST_UNITS = _MOST_TARGETS = 3  # For each question, which bounds the work on a large table.
_MOST_SMOKE = 2  # Units with smoke, besides those.
_UNIT_NOISE = 1.5  # In activations: the freshest units are the likeliest to be considered.
_LEAST_GAIN = 0.01  # What any activation must gain. The last AP must gain a victory point more.
_SCOUT_FIRST = 0.5  # In victory points, what the scout's first activation of a turn gains besides.
_SNAPFIRE_TIMING = 0.1  # After a steal the snapfire is still in hand, so only its timing counts.
_SECOND_ACTIVATION = 0.5  # The chance that it is the other enemy in sight that activates next.
_SHARE_OF_AP = 1.5
_PASS = Candidate(Pass(), 0, "it keeps its AP and its snapfire for a better chance")


@pace_of.register
def _pace(state: Battle, unit: Team) -> Pace:
    """Without Fatigue. A unit with an assignment is given more than its share of the AP."""
    rules, own = state.rules, state.on_table(unit.side) or [unit]
    share = _SHARE_OF_AP * sum(map(rules.ap_from, own)) / len(own)
    activations = max(min(rules.fresh_activations, share if own[1:] else rules.ap_from(unit)), 1)
    return Pace(activations * state.short_move(unit) * rules.long_move, activations * ACTIONS)


class CodeZeroStrategy(Strategy[Battle]):
    vocabulary = CodeZeroVocabulary()
    tactics = CodeZeroTactics()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        assert question
        estimator = Estimator(state, question.side)
        match state.stack[0], question:
            case _, SmokeLaying() as laying:
                return estimator.clouds_by(state.unit(laying.unit)) or [KEEP_SMOKE]
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case Activate() as frame, Choice() as choice:
                return _activations(estimator, frame, choice, random)
            case DeclareAction(unit), Choice() as choice:
                return best_legal(choice, estimator.actions(state.unit(unit)), most=2)
            case _, MoveOnFoot() as move:
                return best_moves(estimator, state.unit(move.unit), move)
            case _, Jump() as jump:
                return best_jumps(estimator, state.unit(jump.unit), jump)
            case ChooseTarget() as frame, Choice() as choice:
                return _targets(estimator, frame, choice)
            case DeclaredAction() as frame, Window() as window:
                return [*_reactions(estimator, frame, window), _PASS]
            case UnseenActivation(), _:
                return [Candidate(Pass(), 0, "it will not spend AP on an enemy that it cannot see")]
            case Moving() as frame, _ if is_contact(question):
                return at_contact(estimator, frame)
            case Moving() as frame, Window() as window:
                # The chance that closes first is taken first; the rest are offered again (G11).
                opening = min(window.openings, key=lambda each: each.stretches[-1][1])
                return [_snapfire_at_mover(estimator, frame, opening), _PASS]
        return leave_or_stay(estimator.state, state.unit(question.unit))

    def gunnery(self, state: Battle, side: Side) -> CodeZeroGunnery:
        return CodeZeroGunnery(state, side)

    def public_reason(self, position: Position, candidate: Candidate) -> str:
        return public_reason(position, candidate)


def _activations(
    estimator: Estimator, frame: Activate, choice: Choice, random: Random
) -> list[Candidate]:
    state, side = estimator.state, estimator.side
    units = sorted(frame.units(state), key=lambda u: u.activations + _UNIT_NOISE * random.random())
    # Smoke must go down before its friends move, so a unit with some is seldom passed over.
    with_smoke = [*filter(can_lay_smoke, units[_MOST_UNITS:])][:_MOST_SMOKE]
    pressed = {unit for unit, duty in duties(state, side).items() if duty.role.is_pressing}
    hurried = [e for e in units[_MOST_UNITS:] if e.id in pressed and e not in with_smoke]
    found = [
        each._replace(worth=each.worth - estimator.fatigue_cost(unit))
        for unit in units[:_MOST_UNITS] + with_smoke + hurried[:_MOST_UNITS]
        for each in estimator.actions(unit)
    ]
    if (scout := scout_among(state, state.on_table(side))) and not scout.activations:
        scouting, bonus = Pick(Action.MOVE.value, scout.id), _SCOUT_FIRST * point_worth(state, side)
        found = [
            e._replace(worth=e.worth + bonus) if e.answer == scouting and e.worth > 0 else e
            for e in found
        ]
    if frame.activated:
        # The last AP buys a steal while the enemy has any, and failing that the last activation.
        is_last = state.ap[side] == 1 and state.ap[side.other] > 0
        worth = _LEAST_GAIN + point_worth(state, side) * is_last
        use = "a steal" if state.ap[side.other] else "the next round"
        found.append(Candidate(END_ROUND, worth, f"its AP is better kept for {use}"))
    return best_legal(choice, found, most=2)


def _targets(estimator: Estimator, frame: ChooseTarget, choice: Choice) -> list[Candidate]:
    state, unit = estimator.state, estimator.state.unit(frame.unit)

    def precedence(target: Team) -> tuple[float, ...]:
        inches = dist(unit.centre, target.centre)
        suits = 0 if is_plain(unit) else estimator.fire_worth(unit, target, inches, False)
        return not target.actions, -suits, inches

    def explain(attack: Attack) -> str:
        is_waiting = bool(state.unit(attack.target).actions)
        return f"it expects {describe_mean(state, attack)}" + ", before it can act" * is_waiting

    picks = [option.pick for option in choice.options if option.pick.target]
    picks.sort(key=lambda pick: precedence(state.unit(pick.target)))
    ways = (shots_at(estimator.firepower, e, partial(frame.attack, state), explain) for e in picks)
    found = [each for shots in islice(filter(None, ways), _MOST_TARGETS) for each in shots]
    offered, best = {each.pick for each in choice.options}, max((e.worth for e in found), default=0)
    is_settled = (
        estimator.has_arrived(unit) or estimator.rater(unit).stays_back or is_immobile(unit)
    )
    if found and best >= 0 and AIM in offered and is_settled:
        found.append(Candidate(AIM, AIMED * best, "it has nowhere to go, so it takes its time"))
    if SMOKE in offered:
        # A combat action cannot be taken back, but a unit that turns to its smoke may keep it.
        harmless = [Candidate(SMOKE, 0, "it has no shot that is worth making")] * (best <= 0)
        found += smoke_picks(estimator.clouds_by(unit)) or harmless
    return found


def _reactions(estimator: Estimator, frame: DeclaredAction, window: Window) -> list[Candidate]:
    """To a declared action: steals, and snapfire."""
    state, enemy, found = estimator.state, estimator.state.unit(frame.unit), []
    shots = [each for each in window.openings if each.reaction == SNAPFIRE]
    steals = [each for each in window.openings if each.reaction != SNAPFIRE]
    seeing = {each.unit for each in shots}
    steals.sort(key=lambda o: (o.unit not in seeing, dist(state.unit(o.unit).centre, enemy.centre)))
    for opening in steals[:_MOST_UNITS]:
        unit = state.unit(opening.unit)
        if (worth := estimator.steal_worth(unit, enemy, frame.action)) > 0:
            # One that is needed for a later link still opens the chain, if no other can.
            worth /= 1 + estimator.steals.worth_as_last_link(unit, enemy) / worth
        found.append(Candidate(opening.at(), worth, f"to hit {enemy.name} before it acts"))
    # A move will open a window of its own, perhaps with the mover out of cover (CZ7).
    if frame.action is not Action.COMBAT and enemy.actions == ACTIONS:
        return found
    share = _SNAPFIRE_TIMING if any(each.worth > 0 for each in found) else 1
    for opening in shots[:_MOST_UNITS]:
        unit = state.unit(opening.unit)
        fire = partial(volley, state, unit, enemy, Manner.SNAPFIRE, None)
        if shot := best_shot(estimator.firepower, fire):
            worth = shot.worth - _worth_of_waiting(estimator, unit, enemy)
            reason = f"it expects {describe_mean(state, shot.attack)}, before it can act"
            found.append(Candidate(shot.arming(opening.at()), worth * share, reason + shot.remarks))
    return found


def _worth_of_waiting(estimator: Estimator, unit: Team, enemy: Team) -> float:
    """A unit has one snapfire a round, and a second enemy may yet activate in it (CZ9).

    A hidden one also gives itself away (F3).
    """
    state, least = estimator.state, estimator.firepower.least_shot(unit)
    rounds = (frame for frame in state.stack if isinstance(frame, Activate))
    if state.active is unit.side or not any(frame.units(state) for frame in rounds):
        return least
    return max(_SECOND_ACTIVATION * estimator.other_snapfire_worth(unit, enemy), least)


def _snapfire_at_mover(estimator: Estimator, frame: Moving, opening: Opening) -> Candidate:
    """At the first of the points where its shot is best."""
    state, unit = estimator.state, estimator.state.unit(opening.unit)
    points = points_to_shoot_at(state, frame, unit, opening.stretches)

    def shot_at(at: float) -> ArmedShot | None:
        there = state.having(frame.mover_at(state, at))
        fire = partial(volley, there, unit, there.unit(frame.unit), Manner.SNAPFIRE, frame.aloft)
        return best_shot(estimator.firepower, fire)

    # Between plain units only cover and sight differ along the way, which is quick to guess.
    is_simple = is_plain(unit) and is_plain(state.unit(frame.unit))
    tried = [_first_in_the_open(state, frame, unit, points)] if is_simple else points
    shots = [(at, shot) for at in tried if (shot := shot_at(at))]
    at, best = max(shots, key=lambda each: each[1].worth, default=(tried[0], None))
    waiting = _worth_of_waiting(estimator, unit, state.unit(frame.unit))
    if not best:
        return Candidate(opening.at(at), -waiting, "it has no shot")
    when = "it holds its fire until it can expect" if at != points[0] else "it expects"
    reason = f"{when} {describe_mean(state, best.attack)}{best.remarks}"
    return Candidate(best.arming(opening.at(at)), best.worth - waiting, reason)


def _first_in_the_open(state: Battle, frame: Moving, unit: Team, points: list[float]) -> float:
    """Where the mover seems to be seen and out of cover, or else the first point of all."""
    leaders = [frame.mover_at(state, at).bases[0] for at in points]
    (clear,) = state.table.sight.centre_lines(unit.bases[:1], leaders).tolist()
    return points[max(range(len(points)), key=lambda i: clear[i] - has_cover(state, leaders[i]))]
