"""The WarStrike strategy, and its policy: the veteran's candidate answers to each question."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.policy import (
    LEAVE_OR_STAY,
    action,
    deploy,
    is_legal,
    nearest_enemy_distance,
)
from game.bots.strategy import Strategy
from game.engine.answers import Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.table_questions import Deployment, Movement
from game.games.warstrike.bot.actions import ActionRater
from game.games.warstrike.bot.estimates import Estimator
from game.games.warstrike.bot.evaluation import Evaluation
from game.games.warstrike.bot.vocabulary import WarStrikeVocabulary
from game.games.warstrike.rules.actions import ChooseAction, ChooseMove, ChooseTarget
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.defensive_fire import DefensiveFire
from game.games.warstrike.rules.shooting import forecast_volley
from game.games.warstrike.rules.split_fire import AIM, SplitFire
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.geometry.movement.formations import Formation
from game.rules.measuring import is_within
from game.rules.moving import placed
from game.rules.objectives import units_near
from game.rules.smoke import SMOKE, SmokeLaying

_MOST_MOVES = 3  # Planned exactly, which bounds the work.
# How many times over a shot counts, at a target that is:
_IN_CLOSE_COMBAT, _ABOUT_TO_BE_CHARGED, _ON_OBJECTIVE = 2.5, 1.5, 1.3


class WarStrikeStrategy(Strategy[Battle]):
    vocabulary = WarStrikeVocabulary()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        match state.stack[0], question:
            case _, SmokeLaying() as laying:
                return [Candidate(laying.any_answer(random), 0, "it screens itself")]
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case ChooseAction(), Choice() as choice:
                return _actions(state, choice)
            case ChooseMove(unit), Movement() as movement:
                return [_move(state, state.unit(unit), movement)]
            case ChooseTarget() as frame, Choice() as choice:
                return [_shot(state, frame, pick) for pick in choice.legal() if pick != SMOKE]
            case DefensiveFire() as frame, Window() as window:
                fire = [_reaction(state, frame, opening) for opening in window.openings]
                return [*fire, Candidate(Pass(), 0, "it holds its fire")]
            case SplitFire() as frame, Choice() as choice:
                return [_aim(state, frame, pick) for pick in choice.legal() if pick.action == AIM]
        return [*LEAVE_OR_STAY]


def _actions(state: Battle, choice: Choice) -> list[Candidate]:
    """Fire from afar suppresses before anyone closes in, and officers follow their troops."""
    unit = max(
        state.yet_to_act(),
        key=lambda u: (u.suppressed, not u.profile.officer, nearest_enemy_distance(state, u)),
    )
    if unit.suppressed:
        return [action(unit, Action.FALL_BACK, 0, "suppressed, it has no choice")]
    return [each for each in ActionRater.of(state, unit).actions() if is_legal(choice, each)]


def _move(state: Battle, unit: Squad, question: Movement) -> Candidate:
    """The best move that, planned exactly, does not blunder into a close combat."""
    assert unit.action
    actions, blunders = ActionRater.of(state, unit), []
    shoots = isinstance(state.stack[1], ChooseTarget)
    for worth, at, closes_in, reason in actions.moves(unit.action, shoots)[:_MOST_MOVES]:
        stays = at == actions.rater.start
        move = question.stay() if stays else question.propose(at, Formation.BLOCK)
        if closes_in or not engaged_with(state, placed(unit, (path[-1] for path in move.paths))):
            return Candidate(move, worth, reason)
        blunders.append(Candidate(move, worth, reason))
    return blunders[0]


def _shot(state: Battle, frame: ChooseTarget, pick: Pick) -> Candidate:
    if not (attack := frame.attack(state, pick)):
        return Candidate(pick, 0, "it has no good shot")
    rules, target = state.rules, state.unit(pick.target)
    name, worth = target.name, Estimator(state).attack_worth(attack)
    if any(is_within(each, target, rules.close_range) for each in state.on_table(state.current)):
        return Candidate(pick, _IN_CLOSE_COMBAT * worth, f"to suppress {name} for the close combat")
    for friend in state.yet_to_act():
        if is_within(friend, target, rules.close_range + rules.advance):
            reason = f"to suppress {name} before {friend.name} can close in"
            return Candidate(pick, _ABOUT_TO_BE_CHARGED * worth, reason)
    if any(target in units_near(state, each.at) for each in state.mission.objectives):
        return Candidate(pick, _ON_OBJECTIVE * worth, f"to drive {name} off the objective")
    kills = forecast_volley(state, attack).headline
    return Candidate(pick, worth, f"against {name} it expects {kills}")


def _aim(state: Battle, frame: SplitFire, pick: Pick) -> Candidate:
    worth = _split_worth(state, frame.having(state, pick))
    return Candidate(pick, worth, "that shot adds the most")


def _split_worth(state: Battle, split: SplitFire) -> float:
    return sum(map(Estimator(state).attack_worth, split.attacks(state)))


def _reaction(state: Battle, frame: DefensiveFire, opening: Opening) -> Candidate:
    if opening.target:
        worth = _split_worth(state, SplitFire(opening.unit, (opening.target,)))
        reason = f"one hit suppresses {state.unit(opening.target).name} before the fight"
        return Candidate(opening.at(), worth, reason)
    split = SplitFire(opening.unit, frame.targets(state, opening.unit))
    while models := split.undecided(state):
        picks = (Pick(AIM, target=target) for target in split.open_targets(state)[models[0]])
        split = max([split.having(state, p) for p in picks], key=lambda s: _split_worth(state, s))
    worth = _split_worth(state, split) if len(split.attacks(state)) > 1 else 0
    return Candidate(opening.at(), worth, "it can suppress more than one attacker")
