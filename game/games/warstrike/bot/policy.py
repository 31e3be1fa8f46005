"""How a seasoned player answers each WarStrike question."""

from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.policy import advise_deployment, advise_leaving
from game.engine.answers import Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.table_questions import Deployment, Movement
from game.games.warstrike.bot.attack_values import Appraiser
from game.games.warstrike.bot.scoring import Judge, next_to_act
from game.games.warstrike.rules.actions import ChooseAction, ChooseMove, ChooseTarget
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.defensive_fire import DefensiveFire
from game.games.warstrike.rules.shooting import forecast_volley
from game.games.warstrike.rules.split_fire import AIM, SplitFire
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.geometry.movement.formations import Formation
from game.rules.moving import placed
from game.rules.objectives import units_near
from game.rules.shooting import is_within

_PLANS = 3  # Moves worked out exactly, which bounds the work.


def advise(position: Position, random: Random) -> list[Candidate]:
    state, question = position.state, position.question
    assert isinstance(state, Battle)
    match state.stack[0], question:
        case _, Deployment() as deployment:
            return advise_deployment(state, deployment, random)
        case ChooseAction(), Choice() as choice:
            return _actions(state, choice)
        case ChooseMove(unit), Movement() as movement:
            return [_move(state, state.unit(unit), movement)]
        case ChooseTarget() as frame, Choice() as choice:
            return [_shot(state, frame, pick) for pick in choice.legal()]
        case DefensiveFire() as frame, Window() as window:
            fire = [_reaction(state, frame, opening) for opening in window.openings]
            return [*fire, Candidate(Pass(), 0, "it holds its fire")]
        case SplitFire() as frame, Choice() as choice:
            return [
                Candidate(pick, _fire(state, frame.having(state, pick)), "that shot adds the most")
                for pick in choice.legal()
                if pick.action == AIM
            ]
    return advise_leaving()


def _actions(state: Battle, choice: Choice) -> list[Candidate]:
    unit = next_to_act(state)
    if unit.suppressed:
        return [
            Candidate(
                Pick(Action.FALL_BACK.value, unit.id),
                0,
                "suppressed, it has no choice",
            )
        ]
    weighed = Judge.of(state, unit).actions()
    return [
        each
        for each in weighed
        if isinstance(each.answer, Pick) and not choice.refusal(each.answer)
    ]


def _move(state: Battle, unit: Squad, question: Movement) -> Candidate:
    """The best course that, worked out exactly, does not blunder into a close combat."""
    assert unit.action
    judge, blunders = Judge.of(state, unit), []
    shoots = isinstance(state.stack[1], ChooseTarget)
    for course in judge.courses(unit.action, shoots)[:_PLANS]:
        stays = course.at == judge.outlook.start
        move = question.stay() if stays else question.propose(course.at, Formation.BLOCK)
        advice = Candidate(move, course.worth, course.reason)
        if course.closes_in or not engaged_with(state, placed(unit, (p[-1] for p in move.paths))):
            return advice
        blunders.append(advice)
    return blunders[0]


def _shot(state: Battle, frame: ChooseTarget, pick: Pick) -> Candidate:
    attack = frame.attack(state, pick)
    if not attack:
        return Candidate(pick, 0, "it has no good shot")
    rules, target = state.rules, state.unit(pick.target)
    damage = Appraiser(state).damage(attack)
    for friend in state.on_table(state.current):
        if is_within(friend, target, rules.close_range):
            return Candidate(pick, 2.5 * damage, f"to suppress {target.name} for the close combat")
    for friend in state.yet_to_act():
        if is_within(friend, target, rules.close_range + rules.advance):
            return Candidate(
                pick, 1.5 * damage, f"to suppress {target.name} before {friend.name} can close in"
            )
    if any(target in units_near(state, each.at) for each in state.mission.objectives):
        return Candidate(pick, 1.3 * damage, f"to drive {target.name} off the objective")
    return Candidate(
        pick, damage, f"against {target.name} it expects {forecast_volley(state, attack).headline}"
    )


def _fire(state: Battle, split: SplitFire) -> float:
    return sum(map(Appraiser(state).damage, split.attacks(state)))


def _reaction(state: Battle, frame: DefensiveFire, opening: Opening) -> Candidate:
    if opening.target:
        worth = _fire(state, SplitFire(opening.unit, (opening.target,)))
        return Candidate(
            opening.at(),
            worth,
            f"one hit suppresses {state.unit(opening.target).name} before the fight",
        )
    split = SplitFire(opening.unit, frame.targets(state, opening.unit))
    while models := split.undecided(state):
        picks = (Pick(AIM, target=target) for target in split.open_targets(state)[models[0]])
        split = max([split.having(state, pick) for pick in picks], key=lambda s: _fire(state, s))
    worth = _fire(state, split) if len(split.attacks(state)) > 1 else 0
    return Candidate(opening.at(), worth, "it can suppress more than one attacker")
