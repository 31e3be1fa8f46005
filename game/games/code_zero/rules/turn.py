"""A turn: Activation Points, then rounds until they are spent (CZ1, CZ2, CZ4)."""

from functools import partial

from game.engine.answers import Pick
from game.engine.display import Forecast
from game.engine.events import Aside, Note
from game.engine.frames import BetweenActions, Frames, Step
from game.engine.questions import Choice, Option
from game.engine.records import record
from game.engine.sides import BySide, Side
from game.games.code_zero.rules.activation import (
    cannot_declare,
    declarations,
    declare,
    forecast_action,
)
from game.games.code_zero.rules.initiative import activate, fatigue_for, forecast_cost
from game.games.code_zero.rules.state import Battle, Team
from game.rules.deployment import begin_turn
from game.rules.objectives import score_objectives
from game.rules.victory import RollForExtraTurn, end_game, end_if_beaten, may_go_on

END_ROUND = Pick("end_round")
MOST_ACTIVATIONS = 2
"""In one round (CZ2)."""


@record
class BeginTurn(BetweenActions[Battle], tag="code_zero.begin_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        return *begin_turn(step), GainAP(), EndTurn()


@record
class GainAP(BetweenActions[Battle], tag="code_zero.gain_ap"):
    def run(self, step: Step[Battle]) -> Frames:
        if end_if_beaten(step):  # By an event, as the turn began.
            return ()
        state = step.state
        red, blue = (sum(map(state.rules.ap_from, state.on_table(side))) for side in Side)
        step.change(ap=BySide(red, blue), round=0)
        step.emit(Note(f"Red has {red} AP, and Blue {blue}", "CZ1"))
        return (BeginRound(state.first if state.turn % 2 else state.first.other),)


@record
class BeginRound(BetweenActions[Battle], tag="code_zero.begin_round"):
    side: Side

    def run(self, step: Step[Battle]) -> Frames:
        state = step.state
        able = (each for each in (self.side, self.side.other) if state.on_table(each))
        if not (side := next((each for each in able if state.ap[each]), None)):
            return ()
        for unit in state.units:
            if unit.has_snapfired:
                step.put(unit, has_snapfired=False)
        step.change(round=state.round + 1, active=side, has_stolen=BySide(False, False))
        step.emit(Aside(f"Round {state.round + 1}: {side.label} is active", "CZ2", side=side))
        return Activate(), BeginRound(side.other)


@record
class Activate(BetweenActions[Battle], tag="code_zero.activate"):
    """The Active Player names a unit and the type of its first action, in one answer (CZ5)."""

    activated: tuple[str, ...] = ()
    """Earlier in this round. Steals are not among them (CZ13)."""

    def units(self, state: Battle) -> list[Team]:
        if not state.ap[state.active] or len(self.activated) == MOST_ACTIVATIONS:
            return []
        return [unit for unit in state.on_table(state.active) if unit.id not in self.activated]

    def ask(self, state: Battle) -> Choice | None:
        options = [option for unit in self.units(state) for option in declarations(state, unit)]
        if not options:
            return None
        prompt = "Activate a unit"
        if self.activated:
            prompt = "Activate a second unit, or end the round"
            options.append(Option(END_ROUND, "End round", "Keep the AP for later rounds.", "CZ2"))
        return Choice(state.active, prompt, "CZ2", tuple(options), partial(cannot_declare, state))

    def answer(self, step: Step[Battle], answer: Pick) -> Frames:
        if answer == END_ROUND:
            return ()
        activate(step, step.state.unit(answer.unit))
        return *declare(step, answer), CheckBeaten(), Activate((*self.activated, answer.unit))

    def seen_by(self, state: Battle, side: Side | None) -> Frames:
        return (
            Activate(tuple(each if state.knows(side, each) else "" for each in self.activated)),
        )

    def forecast(self, state: Battle, answer: Pick) -> Forecast | None:
        if answer == END_ROUND:
            return None
        unit = state.unit(answer.unit)
        levels = len(fatigue_for(state, unit, steals=False))
        activated = Step(state)
        activate(activated, unit)
        fight = forecast_action(activated.state, answer)
        if not levels:
            return fight
        price, warning = forecast_cost(state, unit, steals=False), f"+{levels} Fatigue"
        if not fight:
            return price._replace(headline=warning)
        headline = f"{fight.headline}, {warning}"
        return fight._replace(headline=headline, lines=fight.lines + price.lines)


@record
class CheckBeaten(BetweenActions[Battle], tag="code_zero.check_beaten"):
    def run(self, step: Step[Battle]) -> Frames:
        end_if_beaten(step)
        return ()


@record
class EndTurn(BetweenActions[Battle], tag="code_zero.end_turn"):
    def run(self, step: Step[Battle]) -> Frames:
        if may_go_on(step.state):
            return RollForExtraTurn(), self
        score_objectives(step)
        if step.state.turn >= step.state.rules.turns:
            end_game(step)
            return ()
        for unit in step.state.on_table():
            step.put(unit, activations=0, has_moved=False, fatigue=max(unit.fatigue - 1, 0))
            if unit.fatigue:
                step.aside(unit, f"rested: Fatigue fell to {unit.fatigue - 1}", "CZ4")
        return (BeginTurn(),)
