"""The Action Phase: each unit takes one action, and no move is interrupted (WS2, WS3, WS5)."""

from collections.abc import Iterator

from game.engine.answers import Move, Pick
from game.engine.display import Forecast
from game.engine.events import Note
from game.engine.frames import BetweenActions, Frame, Frames, Step
from game.engine.questions import Choice, Option, Refusal
from game.engine.records import record
from game.engine.table_questions import Movement
from game.games.warstrike.rules.odds import forecast_combat
from game.games.warstrike.rules.shooting import Volleys, forecast_volley, volley
from game.games.warstrike.rules.state import Action, Battle, Squad
from game.games.warstrike.rules.suppression import fall_back, fall_back_paths
from game.geometry.plane import length
from game.rules.attacks import Attack
from game.rules.leaving import MayLeave
from game.rules.missions.tasks import task_options
from game.rules.missions.working import DoWork
from game.rules.move_under_way import MoveUnderWay
from game.rules.moving import movement
from game.rules.pace import use_pace
from game.rules.placing import after
from game.rules.smoke import SMOKE, LaySmoke, can_lay_smoke, smoke_options
from game.rules.targeting import (
    at_each_enemy,
    has_target,
    log_no_shot,
    no_target_refusal,
    target_choice,
)
from game.rules.victory import end_if_beaten

FIRE_AND_ADVANCE = "fire_and_advance"
"""Not an action of its own, but an Advance with its snap fire first."""
END_PHASE, HOLD_FIRE = Pick("end_phase"), Pick("hold_fire")

_SHOOTS_FIRST = (Action.OPEN_FIRE, FIRE_AND_ADVANCE)


def _actions(state: Battle, unit: Squad) -> dict[str, tuple[str, str]]:
    advance, double = f'{state.advance(unit):g}"', f'{state.at_the_double(unit):g}"'
    cover = f"{-state.rules.get_down_penalty:+} to be hit by fire until it next acts."
    return {
        Action.OPEN_FIRE: ("Open Fire", "Stand and shoot, with every shot."),
        Action.ADVANCE: ("Advance", f"Move up to {advance}, then snap-fire."),
        FIRE_AND_ADVANCE: ("Fire, Advance", f"Snap-fire, then move up to {advance}."),
        Action.AT_THE_DOUBLE: ("At the Double", f"Move up to {double}; no defensive fire after."),
        Action.GET_DOWN: ("Get Down", cover),
    }


def _options(state: Battle, unit: Squad) -> Iterator[Option]:
    if unit.suppressed:
        inches = state.forced_move(unit, state.rules.fall_back)
        about = f'It is suppressed, and must go {inches:g}" towards its own edge.'
        yield Option(Pick(Action.FALL_BACK.value, unit.id), "Fall Back", about, "WS5")
    for action, (label, about) in _actions(state, unit).items():
        yield Option(Pick(str(action), unit.id), label, about, "WS2")
    yield from task_options(state, unit)


@record
class ChooseAction(Frame[Battle], tag="warstrike.choose_action"):
    def ask(self, state: Battle) -> Choice | None:
        units = state.yet_to_act()
        if not units:
            return None

        def refusal(pick: Pick) -> Refusal | None:
            if pick == END_PHASE:
                return None
            unit = state.unit(pick.unit)
            if unit.suppressed and pick.action != Action.FALL_BACK:
                return Refusal(f"{unit.name} can only fall back while suppressed", "WS5")
            if pick.action in _SHOOTS_FIRST and not _can_fire(state, unit):
                reason = f"no enemy is in sight and range of {unit.name}"
                return no_target_refusal(state, unit, reason)
            if pick.action == Action.GET_DOWN and not unit.can_get_down:
                return Refusal("a vehicle cannot go to ground", "A5")
            return None

        about = "Every unit yet to act Gets Down or, if it is suppressed, falls back."
        options = [option for unit in units for option in _options(state, unit)]
        options.append(Option(END_PHASE, "End phase", about, "WS1"))
        prompt = f"Act with a unit ({len(units)} to go)"
        return Choice(state.current, prompt, "WS1", tuple(options), refusal)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        if answer.task:
            return *_work(step, step.state.unit(answer.unit), answer.task), NextAction()
        if answer != END_PHASE:
            return *_act(step, step.state.unit(answer.unit), answer.action), NextAction()
        for unit in step.state.yet_to_act():
            if unit.suppressed or unit.can_get_down:
                _act(step, unit, Action.FALL_BACK if unit.suppressed else Action.GET_DOWN)
            else:
                step.put(unit, action=None, has_acted=True)
                step.note(unit, "stayed put", "A5")
        return ()

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        if answer.action == Action.FALL_BACK:
            paths = fall_back_paths(state, state.unit(answer.unit), state.rules.fall_back)
            return Forecast(f'{max(map(length, paths)):.1f}" back', paths=paths)
        if answer.action not in _SHOOTS_FIRST:
            return None
        unit, snap = state.unit(answer.unit), answer.action == FIRE_AND_ADVANCE
        attacks = (volley(state, unit, enemy, snap) for enemy in state.known_enemies(unit.side))
        shots = [forecast_volley(state, attack) for attack in attacks if attack]
        return max(shots, key=lambda shot: shot.worth, default=None)


@record
class NextAction(BetweenActions[Battle], tag="warstrike.next_action"):
    def run(self, step: Step[Battle]) -> Frames:
        return () if end_if_beaten(step) else (ChooseAction(),)


def _can_fire(state: Battle, unit: Squad) -> bool:
    return can_lay_smoke(unit) or has_target(state, unit)


def _work(step: Step[Battle], unit: Squad, task: str) -> Frames:
    """It counts as an Advance, with neither the move nor the snap fire (M4)."""
    step.put(unit, action=Action.ADVANCE, has_acted=True)
    return Moving.at_work(step, unit, task), DoWork(unit.id, task)


def _act(step: Step[Battle], unit: Squad, choice: str) -> Frames:
    action = Action.ADVANCE if choice == FIRE_AND_ADVANCE else Action(choice)
    step.put(unit, action=action, has_acted=True)
    move, shoot = ChooseMove(unit.id), ChooseTarget(unit.id)
    match action:
        case Action.OPEN_FIRE:
            return (shoot,)
        case Action.ADVANCE:
            return (shoot, move) if choice == FIRE_AND_ADVANCE else (move, shoot)
        case Action.AT_THE_DOUBLE:
            return (move,)
        case Action.GET_DOWN:
            step.note(unit, "got down", "WS2")
        case Action.FALL_BACK:
            fall_back(step, step.state.unit(unit.id), step.state.rules.fall_back, "WS5")
    return ()


@record
class ChooseMove(Frame[Battle], tag="warstrike.choose_move"):
    unit: str

    def ask(self, state: Battle) -> Movement | None:
        unit = state.unit(self.unit)
        if unit.suppressed or not unit.on_table:
            return None
        if unit.action is Action.ADVANCE:
            return movement(state, unit, state.advance(unit), "Advance", "WS2")
        return movement(state, unit, state.at_the_double(unit), "Go At the Double", "WS2")

    def run(self, step: Step[Battle]) -> Frames:
        step.lapse(step.state.unit(self.unit), "lost the move to a blast at close quarters", "WS5")
        return ()

    def answer(self, step: Step[Battle], answer: Move) -> Frames:
        if step.state.has_abilities and (question := self.ask(step.state)):
            usual = step.state.rules.advance
            use_pace(step, step.state.unit(self.unit), usual, question.manoeuvre, answer.paths)
        return (Moving.of(step.state.unit(self.unit), answer),)

    def forecast(self, state: Battle, answer: Move) -> Forecast | None:
        there = after(state.unit(self.unit), answer)
        return forecast_combat(state.having(there), there)


@record
class Moving(MoveUnderWay[Battle], tag="warstrike.moving"):
    """Nobody reacts to it (WS3), so it pauses only on contact (F5) or for an event (M1)."""

    def must_stop(self, state: Battle) -> bool:
        return state.unit(self.unit).suppressed

    @property
    def awaits_reactions(self) -> bool:
        return False

    def describe(self, state: Battle) -> tuple[str, str]:
        if self.task:
            return super().describe(state)
        if not (inches := max(map(length, self.paths))):
            return super().describe(state)[0], "WS2"
        verb = (
            "advanced" if state.unit(self.unit).action is Action.ADVANCE else "went At the Double,"
        )
        return f'{verb} {inches:.1f}"', "WS2"

    def arrive(self, step: Step[Battle]) -> Frames:
        return (MayLeave(self.unit),)


@record
class ChooseTarget(Frame[Battle], tag="warstrike.choose_target"):
    unit: str

    def ask(self, state: Battle) -> Choice | None:
        unit = state.unit(self.unit)
        if unit.suppressed or not (unit.on_table and _can_fire(state, unit)):
            return None

        verb = "snap-fire" if unit.action is Action.ADVANCE else "fire"
        options = at_each_enemy(state, unit, "fire", "Any hit suppresses it.", "WS15")
        options += [*smoke_options(unit), Option(HOLD_FIRE, "Hold fire")]
        prompt = f"At whom should {unit.name} {verb}?"
        return target_choice(state, unit, prompt, "WS15", options)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        if answer == SMOKE:
            return (LaySmoke(self.unit),)
        if attack := self.attack(step.state, answer):
            return (Volleys((attack,)),)
        log_no_shot(step, Note, step.state.unit(self.unit), "held fire", "WS2")
        return ()

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        attack = self.attack(state, answer)
        return forecast_volley(state, attack) if attack else None

    def attack(self, state: Battle, pick: Pick) -> Attack | None:
        if not pick.target:
            return None
        unit, target = state.unit(self.unit), state.unit(pick.target)
        return volley(state, unit, target, unit.action is Action.ADVANCE, pick.weapons)
