"""The WarStrike strategy, and its policy: the veteran's candidate answers to each question."""

from functools import partial
from random import Random

from game.bots.candidate import Candidate
from game.bots.fog.contact import go_on_or_halt
from game.bots.fog.scouts import scout_among
from game.bots.heuristics.deployment import deploy
from game.bots.heuristics.firepower import Firepower
from game.bots.heuristics.moves import moves_to
from game.bots.heuristics.policy import (
    action,
    is_legal,
    leave_or_stay,
    nearest_enemy_distance,
)
from game.bots.heuristics.roles import is_artillery, is_unarmed
from game.bots.heuristics.smoke import KEEP_SMOKE, smoke_picks
from game.bots.heuristics.weapon_choice import best_shot, holding_fire, shots_at
from game.bots.missions.assignments import assignments
from game.bots.missions.duty import Duty
from game.bots.missions.pace import Pace, pace_of, setbacks
from game.bots.missions.posts import is_wanted
from game.bots.reasons.plan import Decision, actor_of
from game.bots.strategy import Strategy
from game.engine.answers import Answer, Move, Pass, Pick
from game.engine.position import Position
from game.engine.questions import Choice, Opening, Window
from game.engine.records import evolve
from game.engine.sides import Side
from game.engine.table_questions import Deployment, Movement
from game.games.warstrike.bot.actions import ActionRater, is_command, is_for_assault
from game.games.warstrike.bot.estimates import priority
from game.games.warstrike.bot.evaluation import Evaluation
from game.games.warstrike.bot.gunnery import WarStrikeGunnery
from game.games.warstrike.bot.smoke_screens import clouds_by
from game.games.warstrike.bot.support import attack_on, expected_attacks
from game.games.warstrike.bot.tactics import WarStrikeTactics
from game.games.warstrike.bot.vocabulary import WarStrikeVocabulary
from game.games.warstrike.rules.actions import (
    HOLD_FIRE,
    ChooseAction,
    ChooseMove,
    ChooseTarget,
    Moving,
)
from game.games.warstrike.rules.close_combat import engaged_with
from game.games.warstrike.rules.defensive_fire import DefensiveFire
from game.games.warstrike.rules.shooting import forecast_volley
from game.games.warstrike.rules.split_fire import AIM, SplitFire
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.rules.attacks import Attack
from game.rules.placing import after
from game.rules.shooting import LineOfFire
from game.rules.smoke import SmokeLaying, can_lay_smoke

_MOST_MOVES = 3  # Planned exactly, which bounds the work.
_SETBACKS = 0.4  # One hit can cost a unit its turn, and half of the last one's ground (WS5).


@pace_of.register
def _pace(state: Battle, unit: Squad) -> Pace:
    return Pace(state.at_the_double(unit))


@setbacks.register
def _setbacks(_: Battle) -> float:
    return _SETBACKS


class WarStrikeStrategy(Strategy[Battle]):
    vocabulary = WarStrikeVocabulary()
    tactics = WarStrikeTactics()
    evaluation = Evaluation

    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        assert isinstance(state, Battle)
        match state.stack[0], question:
            case _, SmokeLaying() as laying:
                return _clouds(state, laying.unit) or [KEEP_SMOKE]
            case _, Deployment() as deployment:
                return [deploy(state, deployment, random)]
            case ChooseAction(), Choice() as choice:
                return _actions(state, choice)
            case ChooseMove(unit), Movement() as movement:
                return _moves(state, state.unit(unit), movement)
            case Moving() as frame, _:
                return _contact(state, frame)
            case ChooseTarget() as frame, Choice() as choice:
                return _targets(state, frame, choice)
            case DefensiveFire() as frame, Window() as window:
                fire = [_reaction(state, frame, opening) for opening in window.openings]
                return [*fire, Candidate(Pass(), 0, "it holds its fire")]
            case SplitFire() as frame, Choice() as choice:
                return [_aim(state, frame, pick) for pick in choice.legal() if pick.action == AIM]
        assert question
        return leave_or_stay(state, state.unit(question.unit))

    def is_a_set_up(self, position: Position, answer: Answer) -> bool:
        state, actor = position.state, actor_of(Decision(position, answer))
        assert isinstance(state, Battle)
        is_firing = isinstance(state.stack[0], ChooseTarget) or answer == Pick(
            Action.OPEN_FIRE, actor
        )
        if actor and is_firing and _covers_an_assault(state, actor):
            return True
        is_acting = isinstance(state.stack[0], ChooseAction | ChooseMove)
        if actor and is_acting and expected_attacks(state, unit := state.unit(actor)):
            is_advancing = not unit.has_acted or unit.action is Action.ADVANCE
            is_chosen = isinstance(answer, Move) or answer == Pick(Action.ADVANCE, actor)
            moves = ActionRater.of(state, unit).moves(Action.ADVANCE, shoots=True)
            return is_advancing and is_chosen and moves[0].covers
        return super().is_a_set_up(position, answer)

    def gunnery(self, state: Battle, side: Side) -> WarStrikeGunnery:
        return WarStrikeGunnery(state)


def _covers_an_assault(state: Battle, firer: str) -> bool:
    """Whether a unit can suppress an enemy that a goal names, before a friend closes in (WS5)."""
    unit = state.unit(firer)
    stormers = [each for each in state.yet_to_act() if each.id != firer and is_for_assault(each)]
    return any(
        attack_on(state, enemy, each, state.advance(each)) and LineOfFire(state, unit, enemy).shots
        for enemy in state.known_enemies(unit.side)
        if not enemy.suppressed and is_wanted(state, enemy)
        for each in stormers
    )


def _actions(state: Battle, choice: Choice) -> list[Candidate]:
    """Fire from afar suppresses before anyone closes in, and officers follow their troops.

    Those with smoke wait until their friends have fired, and they see where those have gone.
    A scout goes before all, so that the rest can shoot at what it finds.
    """
    scout = scout_among(state, (e for e in state.on_table(state.current) if not is_command(e)))

    def precedence(unit: Squad) -> tuple[float, ...]:
        has_smoke, distance = can_lay_smoke(unit), nearest_enemy_distance(state, unit)
        is_battery = has_smoke and (is_artillery(unit) or is_unarmed(unit))
        order = not is_battery, not is_command(unit), not has_smoke, distance
        assignment = assignments(state, unit.side).get(unit.id)
        return unit.suppressed, *_turn_of(assignment), unit is scout, *order

    unit = max(state.yet_to_act(), key=precedence)
    if unit.suppressed:
        return [action(unit, Action.FALL_BACK, 0, "suppressed, it has no choice")]
    return [each for each in ActionRater.of(state, unit).actions() if is_legal(choice, each)]


def _turn_of(assignment: Duty | None) -> tuple[float, float]:
    """Ways are opened first, and cut last. In between, the foremost unit leaves room behind it."""
    if not assignment:
        return 0, 0
    is_cutting = assignment.task and not assignment.task.may_finish
    return -1 if is_cutting else 2 if assignment.task else 1, -assignment.way.turns


def _firepower(state: Battle) -> Firepower[Squad]:
    return Firepower(WarStrikeGunnery(state))


def _moves(state: Battle, unit: Squad, question: Movement) -> list[Candidate]:
    """To the best place where the move, planned exactly, does not blunder into a close combat."""
    assert unit.action
    actions, blunders = ActionRater.of(state, unit), []
    shoots, firepower = isinstance(state.stack[1], ChooseTarget), _firepower(state)

    def is_engaged(way: Candidate) -> bool:
        assert isinstance(way.answer, Move)
        return bool(engaged_with(state, after(unit, way.answer)))

    for move in actions.moves(unit.action, shoots)[:_MOST_MOVES]:
        at = None if move.at == actions.rater.start else move.at
        ways = moves_to(firepower, question, at, move.worth, move.reason)
        if meant := [each for each in ways if is_engaged(each) == move.closes_in]:
            return meant
        if move.closes_in:
            return ways
        blunders.append(ways)
    return blunders[0]


def _contact(state: Battle, move: Moving) -> list[Candidate]:
    unit = state.unit(move.unit)
    assert unit.action
    actions, shoots = ActionRater.of(state, unit), isinstance(state.stack[1], ChooseTarget)
    return go_on_or_halt(actions.rater, move, partial(actions.worth_of_ending, unit.action, shoots))


def _clouds(state: Battle, unit: str) -> list[Candidate]:
    moves_after = isinstance(state.stack[1], ChooseMove)
    return clouds_by(state.unit(unit), _firepower(state), moves_after)


def _targets(state: Battle, frame: ChooseTarget, choice: Choice) -> list[Candidate]:
    firepower, attack, shots = _firepower(state), partial(frame.attack, state), []
    for pick in (each for each in choice.legal() if each.target):
        weight, purpose = priority(state, state.unit(pick.target))
        shots += shots_at(firepower, pick, attack, partial(_explain, state, purpose), weight)
    holding = holding_fire(firepower, state.unit(frame.unit), HOLD_FIRE, shots, attack)
    holding = holding or [Candidate(HOLD_FIRE, 0, "it has no good shot")]
    return [*shots, *smoke_picks(_clouds(state, frame.unit)), *holding]


def _explain(state: Battle, purpose: str, attack: Attack) -> str:
    name = state.unit(attack.target).name
    return purpose or f"against {name} it expects {forecast_volley(state, attack).headline}"


def _aim(state: Battle, frame: SplitFire, pick: Pick) -> Candidate:
    worth = _split_worth(state, frame.having(state, pick))
    return Candidate(pick, worth, "that shot adds the most")


def _split_worth(state: Battle, split: SplitFire) -> float:
    firepower, attacks = _firepower(state), split.attacks(state)
    kept = sum(load.worth for attack in attacks for load in firepower.loads.used_by(attack))
    return sum(map(firepower.attack_worth, attacks)) - kept


def _reaction(state: Battle, frame: DefensiveFire, opening: Opening) -> Candidate:
    if opening.target:
        react = opening.at()
        shot = best_shot(_firepower(state), lambda e: frame.attack(state, evolve(react, weapons=e)))
        assert shot, "an opening has a shot"
        reason = f"one hit suppresses {state.unit(opening.target).name} before the fight"
        return Candidate(shot.arming(react), shot.worth, reason + shot.remarks)
    split = SplitFire(opening.unit, frame.targets(state, opening.unit))
    while models := split.undecided(state):
        picks = (Pick(AIM, target=target) for target in split.open_targets(state)[models[0]])
        split = max([split.having(state, p) for p in picks], key=lambda s: _split_worth(state, s))
    worth = _split_worth(state, split) if len(split.attacks(state)) > 1 else 0
    return Candidate(opening.at(), worth, "it can suppress more than one attacker")
