"""The Code Zero strategy, and its policy: the veteran's candidate answers to each question."""

from math import dist
from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.policy import LEAVE_OR_STAY, best_legal, deploy
from game.bots.heuristics.worth import point_worth
from game.bots.strategy import Strategy
from game.engine.answers import Pass
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.table_questions import Deployment
from game.games.code_zero.bot.estimates import AIMED, Estimator
from game.games.code_zero.bot.evaluation import Evaluation
from game.games.code_zero.bot.moves import best_jump, best_move
from game.games.code_zero.bot.public_reasons import public_reason
from game.games.code_zero.bot.vocabulary import CodeZeroVocabulary
from game.games.code_zero.rules.activation import Action, DeclareAction, DeclaredAction
from game.games.code_zero.rules.combat import AIM, ChooseTarget, Manner, volley
from game.games.code_zero.rules.jumps import Jump
from game.games.code_zero.rules.moves import MoveOnFoot, Moving
from game.games.code_zero.rules.snapfire import SNAPFIRE
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.games.code_zero.rules.turn import END_ROUND, Activate
from game.rules.attack_forecasts import describe_mean
from game.rules.cover import has_cover
from game.rules.reaction_points import points_worth_trying
from game.rules.smoke import SmokeLaying

_MOST_UNITS = _MOST_TARGETS = 3  # For each question, which bounds the work on a large table.
_UNIT_NOISE = 1.5  # In activations: the freshest units are the likeliest to be considered.
_LEAST_GAIN = 0.01  # What any activation must gain. The last AP must gain a victory point more.
_SNAPFIRE_TIMING = 0.1  # After a steal the snapfire is still in hand, so only its timing counts.
_SECOND_ACTIVATION = 0.5  # The chance that it is the other enemy in sight that activates next.
_PASS = Candidate(Pass(), 0, "it keeps its AP and its snapfire for a better chance")


class CodeZeroStrategy(Strategy[Battle]):
    vocabulary = CodeZeroVocabulary()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        assert question
        estimator = Estimator(state, question.side)
        match state.stack[0], question:
            case _, SmokeLaying() as laying:
                return [Candidate(laying.any_answer(random), 0, "it screens itself")]
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case Activate() as frame, Choice() as choice:
                return _activations(estimator, frame, choice, random)
            case DeclareAction(unit), Choice() as choice:
                return best_legal(choice, estimator.actions(state.unit(unit)), most=2)
            case _, MoveOnFoot() as move:
                return [best_move(estimator, state.unit(move.unit), move)]
            case _, Jump() as jump:
                return [best_jump(estimator, state.unit(jump.unit), jump)]
            case ChooseTarget() as frame, Choice() as choice:
                return _targets(estimator, frame, choice)
            case DeclaredAction() as frame, Window() as window:
                return [*_reactions(estimator, frame, window), _PASS]
            case Moving() as frame, Window() as window:
                # The chance that closes first is taken first; the rest are offered again (G11).
                opening = min(window.openings, key=lambda each: each.stretches[-1][1])
                return [_snapfire_at_mover(estimator, frame, opening), _PASS]
        return [*LEAVE_OR_STAY]

    def public_reason(self, position: Position, candidate: Candidate) -> str:
        return public_reason(position, candidate)


def _activations(
    estimator: Estimator, frame: Activate, choice: Choice, random: Random
) -> list[Candidate]:
    state, side = estimator.state, estimator.side
    units = sorted(frame.units(state), key=lambda u: u.activations + _UNIT_NOISE * random.random())
    found = [
        each._replace(worth=each.worth - estimator.fatigue_cost(unit))
        for unit in units[:_MOST_UNITS]
        for each in estimator.actions(unit)
    ]
    if frame.activated:
        # The last AP buys a steal while the enemy has any, and failing that the last activation.
        is_last = state.ap[side] == 1 and state.ap[side.other] > 0
        worth = _LEAST_GAIN + point_worth(state, side) * is_last
        found.append(Candidate(END_ROUND, worth, "its AP is better kept for a steal"))
    return best_legal(choice, found, most=2)


def _targets(estimator: Estimator, frame: ChooseTarget, choice: Choice) -> list[Candidate]:
    state, unit, found = estimator.state, estimator.state.unit(frame.unit), []
    targets = [(o.pick, state.unit(o.pick.target)) for o in choice.options if o.pick.target]
    targets.sort(key=lambda each: (not each[1].actions, dist(unit.centre, each[1].centre)))
    for pick, target in targets:
        if attack := frame.attack(state, pick):
            reason = f"it expects {describe_mean(state, attack)}"
            reason += ", before it can act" if target.actions else ""
            found.append(Candidate(pick, estimator.attack_worth(attack), reason))
            if len(found) == _MOST_TARGETS:
                break
    if any(option.pick == AIM for option in choice.options) and estimator.has_arrived(unit):
        best = max((each.worth for each in found), default=0)
        found.append(Candidate(AIM, AIMED * best, "it has nowhere to go, so it takes its time"))
    return found or [Candidate(next(choice.legal()), 0, "it has no shot")]


def _reactions(estimator: Estimator, frame: DeclaredAction, window: Window) -> list[Candidate]:
    """To a declared action: steals, and snapfire."""
    state, enemy, found = estimator.state, estimator.state.unit(frame.unit), []
    shots = [each for each in window.openings if each.reaction == SNAPFIRE]
    steals = [each for each in window.openings if each.reaction != SNAPFIRE]
    seeing = {each.unit for each in shots}
    steals.sort(key=lambda o: (o.unit not in seeing, dist(state.unit(o.unit).centre, enemy.centre)))
    for opening in steals[:_MOST_UNITS]:
        worth = estimator.steal_worth(state.unit(opening.unit), enemy, frame.action)
        found.append(Candidate(opening.at(), worth, f"to hit {enemy.name} before it acts"))
    # A move will open a window of its own, perhaps with the mover out of cover (CZ7).
    if frame.action is not Action.COMBAT and enemy.actions == ACTIONS:
        return found
    share = _SNAPFIRE_TIMING if any(each.worth > 0 for each in found) else 1
    for opening in shots[:_MOST_UNITS]:
        unit = state.unit(opening.unit)
        if attack := volley(state, unit, enemy, Manner.SNAPFIRE):
            worth = estimator.attack_worth(attack) - _worth_of_waiting(estimator, unit, enemy)
            reason = f"it expects {describe_mean(state, attack)}, before it can act"
            found.append(Candidate(opening.at(), worth * share, reason))
    return found


def _worth_of_waiting(estimator: Estimator, unit: Team, enemy: Team) -> float:
    """A unit has one snapfire a round, and a second enemy may yet activate in it (CZ9)."""
    state = estimator.state
    rounds = (frame for frame in state.stack if isinstance(frame, Activate))
    if state.active is unit.side or not any(frame.units(state) for frame in rounds):
        return 0.0
    return _SECOND_ACTIVATION * estimator.other_snapfire_worth(unit, enemy)


def _snapfire_at_mover(estimator: Estimator, frame: Moving, opening: Opening) -> Candidate:
    """At the first point where the mover seems to be in the open, or else at the first of all."""
    state, unit = estimator.state, estimator.state.unit(opening.unit)
    points = points_worth_trying(opening.stretches)
    leaders = [frame.mover_at(state, at).bases[0] for at in points]
    (clear,) = state.table.sight.centre_lines(unit.bases[:1], leaders).tolist()
    at = points[max(range(len(points)), key=lambda i: clear[i] - has_cover(state, leaders[i]))]
    there = state.having(frame.mover_at(state, at))
    mover = there.unit(frame.unit)
    attack = volley(there, unit, mover, Manner.SNAPFIRE, frame.aloft)
    shot = estimator.attack_worth(attack) if attack else 0
    when = "it holds its fire until it can expect" if at != points[0] else "it expects"
    reason = f"{when} {describe_mean(state, attack)}" if attack else "it has no shot"
    return Candidate(opening.at(at), shot - _worth_of_waiting(estimator, unit, mover), reason)
