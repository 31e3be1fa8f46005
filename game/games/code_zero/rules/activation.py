"""An activation: each action is declared, faces its window and is carried out (CZ5-CZ14).

A chain of steals needs no frame of its own: it is the `DeclaredAction` frames on the stack.
"""

from enum import StrEnum, auto
from functools import partial

from game.engine.answers import Pass, Pick, React
from game.engine.display import Forecast, Waiting
from game.engine.events import Note
from game.engine.frames import BetweenActions, Frame, Frames, Step
from game.engine.questions import Barred, Choice, Opening, Option, Refusal, WeaponOptions, Window
from game.engine.records import evolve, record
from game.engine.sides import Side
from game.games.code_zero.rules.combat import ChooseTarget, best_forecast, cannot_fight
from game.games.code_zero.rules.initiative import (
    forecast_cost,
    side_cannot_steal,
    steal,
    steal_openings,
    steals_by,
    unit_cannot_steal,
)
from game.games.code_zero.rules.moves import ChooseJump, ChooseMove, Moving
from game.games.code_zero.rules.snapfire import (
    SNAPFIRE,
    able_to_snapfire,
    cannot_snapfire,
    forecast_snapfire,
    log_fatigued,
    snapfire,
    snapfire_line,
    snapfire_opening,
    with_a_shot,
)
from game.games.code_zero.rules.state import ACTIONS, Battle, Team
from game.rules.fog.spotting import if_unknown
from game.rules.missions.tasks import TASK, task_options, tasks_in_reach
from game.rules.missions.working import DoWork
from game.rules.reaction_windows import log_offer, unopposed
from game.rules.targeting import weapon_options


class Action(StrEnum):
    """All that the enemy learns of an action before it is carried out (CZ5)."""

    MOVE = auto()
    COMBAT = auto()
    SPECIAL = auto()

    @property
    def phrase(self) -> str:
        return "a move" if self is Action.MOVE else f"a {self} action"


IDLE = "idle"
"""Not a type of its own, but a move of no distance for every action that is left (CZ3)."""

_DECLARED_AS = {IDLE: Action.MOVE, TASK: Action.SPECIAL}


def declarations(state: Battle, unit: Team) -> list[Option]:
    rules, is_second = state.rules, unit.actions == 1
    short = state.short_move(unit)
    move, combat = f'Up to {short:g}"', "Shoot, or fight in base contact"
    if not is_second:
        move += f', or {short * rules.long_move:g}" as a long action'
        combat += f". A shot aimed as a long action is {rules.aimed_bonus:+} to hit"
    actions = [(Action.MOVE.value, "Move", move, "CZ15"), (Action.COMBAT, "Combat", combat, "CZ17")]
    if unit.can_jump:
        jump = f'A special action: up to {rules.jump:g}" over anything, even onto a roof'
        actions.append((Action.SPECIAL, "Jump", jump, "CZ16"))
    idle = "Declare a move, and go nowhere for the rest of the activation"
    actions.append((IDLE, "Done" if is_second else "Idle", idle, "CZ3"))
    return [
        Option(Pick(str(action), unit.id), label, f"{about}.", rule)
        for action, label, about, rule in actions
    ] + task_options(state, unit, "a short special action")


def cannot_declare(state: Battle, pick: Pick) -> Refusal | None:
    return cannot_fight(state, state.unit(pick.unit)) if pick.action == Action.COMBAT else None


def forecast_action(state: Battle, pick: Pick) -> Forecast | None:
    if pick.action != Action.COMBAT or cannot_declare(state, pick):
        return None
    unit = state.unit(pick.unit)
    openings = DeclaredAction(unit.id, Action.COMBAT).openings(state)
    labels = dict.fromkeys(each.label for each in openings)
    replies = [f"{unit.side.other.label} could react first: {label}" for label in labels]
    forecast = best_forecast(state, unit)
    return forecast and unopposed(forecast, replies)


def declare(step: Step[Battle], pick: Pick) -> Frames:
    unit, idles = step.state.unit(pick.unit), pick.action == IDLE
    action, is_first = _DECLARED_AS.get(pick.action) or Action(pick.action), unit.actions == ACTIONS
    step.put(unit, idles=idles)
    if is_first:
        text = f"{unit.name} activated, and declared {action.phrase}"
        step.log(
            Note, unit, text, "CZ5", if_unknown=if_unknown(step.state, "An unseen unit activated")
        )
    else:
        step.aside(unit, f"declared {action.phrase} as the second action", "CZ8")
    return DeclaredAction(unit.id, action, task=pick.task), DeclareAction(unit.id)


@record
class DeclareAction(BetweenActions[Battle], tag="code_zero.declare"):
    """An activated unit names its next action, or ends its activation if it has none left."""

    unit: str

    def ask(self, state: Battle) -> Choice | None:
        unit = state.unit(self.unit)
        if not (unit.on_table and unit.actions) or unit.idles:
            return None
        which, rule = ("first", "CZ10") if unit.actions == ACTIONS else ("second", "CZ8")
        prompt, options = f"Declare the {which} action of {unit.name}", declarations(state, unit)
        refusal = partial(cannot_declare, state)
        return Choice(unit.side, prompt, rule, tuple(options), refusal, unit=unit.id)

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        return declare(step, answer)

    def run(self, step: Step[Battle]) -> Frames:
        unit = step.state.unit(self.unit)
        if unit.on_table and unit.actions:
            return declare(step, Pick(IDLE, unit.id))
        step.put(unit, actions=0, has_shot=False, idles=False)
        return ()

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        return forecast_action(state, answer)

    def waiting(self, state: Battle) -> Waiting | None:
        unit = state.unit(self.unit)
        # Further down the stack, the unit's action already has a line.
        if state.stack[0] is not self:
            return None
        return Waiting.of(unit, "declaring an action")


@record
class DeclaredAction(Frame[Battle], tag="code_zero.declared"):
    """An action that waits for the enemy's answer, and for any chain that follows from it."""

    unit: str
    action: Action
    is_shot_at: bool = False
    """The enemy has chosen to respond, and so cannot steal (CZ6)."""
    is_stolen: bool = False
    task: str = ""
    """The one that a special action is for (M4)."""

    def openings(self, state: Battle) -> tuple[Opening, ...]:
        unit = state.unit(self.unit)
        if self.is_stolen or not unit.on_table:
            return ()
        shooters = with_a_shot(state, able_to_snapfire(state, unit), unit)
        shots = [snapfire_opening(state, each) for each in shooters]
        may_steal = unit.actions == ACTIONS and not self.is_shot_at
        return *shots, *(steal_openings(state, unit) if may_steal else ())

    def ask(self, state: Battle) -> Window | None:
        if not (openings := self.openings(state)):
            return None
        unit = state.unit(self.unit)
        second, rule = ("", "CZ6") if unit.actions == ACTIONS else (" (the second action)", "CZ8")
        prompt = f"{unit.name} declared {self.action.phrase}{second}. React?"

        def weapons(react: React) -> WeaponOptions:
            line = snapfire_line(state, state.unit(react.unit), unit)
            return weapon_options(line.unit, lambda: line) if react.reaction == SNAPFIRE else {}

        side, barred = unit.side.other, partial(self._barred, state)
        return Window(side, prompt, rule, openings, barred, weapons=weapons, unit=unit.id)

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        unit, openings = step.state.unit(self.unit), self.openings(step.state)
        log_offer(step, unit, openings, answer)
        if isinstance(answer, Pass):
            return self._carry_out(step)
        if answer.reaction == SNAPFIRE:
            shot = snapfire(step, answer, unit)
            return *shot, evolve(self, is_shot_at=True)
        steal(step, next(each for each in openings if each.at() == answer), unit.id)
        if step.state.can_be_unknown(unit):  # Not being asked after the chain would tell (F7).
            step.put(step.state.unit(unit.id), idles=False)
        return DeclareAction(answer.unit), evolve(self, is_stolen=True)

    def run(self, step: Step[Battle]) -> Frames:
        unit = step.state.unit(self.unit)
        if not unit.on_table:
            rule = "CZ14" if self.is_stolen else "G13"
            step.lapse(unit, "fell, and lost both the activation and its AP", rule)
            return ()
        if self.action is Action.COMBAT and not (self.is_stolen or self.is_shot_at):
            log_fatigued(step, unit)
        return self._carry_out(step)

    def forecast(self, state: Battle, answer: Pass | React) -> Forecast | None:
        if isinstance(answer, Pass):
            return None
        if answer.reaction == SNAPFIRE:
            return forecast_snapfire(state, answer, self.unit)
        return forecast_cost(state, state.unit(answer.unit), steals=True)

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        unit = state.unit(self.unit)
        if state.knows(side, unit.id):
            return (self,)
        is_open = (
            unit.actions == ACTIONS and not self.is_stolen and not side_cannot_steal(state, unit)
        )
        return (UnseenActivation(unit.side),) if is_open else ()

    def waiting(self, state: Battle) -> Waiting:
        unit = state.unit(self.unit)
        what = f"waiting with {self.action.phrase}" if unit.on_table else "gone"
        return Waiting.of(unit, what)

    def _carry_out(self, step: Step[Battle]) -> Frames:
        unit = step.state.unit(self.unit)
        step.put(unit, actions=unit.actions - 1)
        if unit.idles:
            if unit.actions == ACTIONS:
                step.note(unit, "idled", "CZ3")
            return ()
        if self.task:
            return self._work(step, step.state.unit(unit.id))
        if self.action is Action.MOVE:
            return (ChooseMove(unit.id),)
        if self.action is Action.SPECIAL:
            return (ChooseJump(unit.id),)
        if cannot_fight(step.state, unit):
            step.lapse(unit, "had no enemy left to fight, and lost the combat action")
            return ()
        return (ChooseTarget(unit.id),)

    def _work(self, step: Step[Battle], unit: Team) -> Frames:
        if all(each.name != self.task for each in tasks_in_reach(step.state, unit)):
            step.lapse(unit, f"could no longer work on {self.task}")
            return ()
        # In plain view the enemy has just had the same chance to snapfire, at the declaration.
        passed = not (step.state.has_fog or self.is_stolen)
        moving = Moving.at_work(step, unit, self.task, passed=passed)
        return moving.begun(step), DoWork(unit.id, self.task)

    def _barred(self, state: Battle) -> list[Barred]:
        """A line for each unit that lacks either reaction."""
        enemy, found = state.unit(self.unit), []
        no_steal = side_cannot_steal(state, enemy)
        if self.is_shot_at:
            no_steal = Refusal(f"{enemy.side.other.label} has chosen to snapfire", "CZ6")
        for unit in state.on_table(enemy.side.other):
            refusals = {
                "snapfire": cannot_snapfire(state, unit)
                or snapfire_line(state, unit, enemy).refusal
            }
            if enemy.actions == ACTIONS:
                refusals = {"steal": no_steal or unit_cannot_steal(unit), **refusals}
            if lacking := {name: refusal for name, refusal in refusals.items() if refusal}:
                reason = "; ".join(f"cannot {name}: {why.reason}" for name, why in lacking.items())
                found.append(Barred(unit.id, reason, ", ".join(w.rule for w in lacking.values())))
        return found


@record
class UnseenActivation(Frame[Battle], tag="code_zero.unseen_activation"):
    """What its enemy knows of a `DeclaredAction` by an unknown unit. It is only in observations."""

    side: Side

    def ask(self, state: Battle) -> Window | None:
        openings = tuple(steals_by(state, self.side.other))
        window = Window(self.side.other, "An unseen unit activated. React?", "CZ6", openings)
        return window if openings else None

    def answer(self, step: Step[Battle], answer: Pass | React) -> Frames:
        if isinstance(answer, Pass):
            return ()
        steal(step, next(o for o in steals_by(step.state, self.side.other) if o.at() == answer), "")
        return (DeclareAction(answer.unit),)

    def waiting(self, state: Battle) -> Waiting:
        return Waiting(self.side, "An unseen unit: waiting to act")
