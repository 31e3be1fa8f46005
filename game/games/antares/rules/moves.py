"""Advancing and running, and the reactions that a move opens (AN9, AN18)."""

from dataclasses import KW_ONLY
from functools import partial

from game.engine.answers import Move, React, WeaponChoice
from game.engine.display import Forecast, Waiting
from game.engine.frames import Frame, Frames, Step
from game.engine.questions import Barred, Opening, Refusal
from game.engine.records import evolve, record
from game.engine.ruleset import Outcomes, Threat
from game.engine.table_questions import Movement
from game.games.antares.rules.break_tests import MoveUnderFire
from game.games.antares.rules.odds import forecast_reaction, outcomes_under_reaction
from game.games.antares.rules.reactions import Attempt, Trigger
from game.games.antares.rules.run_to_cover import RunToCover, shelter
from game.games.antares.rules.shooting import Shoot
from game.games.antares.rules.state import Battle, Order, Reaction, Squad
from game.geometry.plane import length
from game.rules.leaving import MayLeave
from game.rules.moving import movement
from game.rules.pace import use_pace
from game.rules.placing import after
from game.rules.reaction_windows import log_attempt


def attempt(
    step: Step[Battle],
    react: React,
    enemy: str,
    otherwise: Frames = (),
    incoming: WeaponChoice | None = None,
) -> Attempt:
    """Log a reaction, and make the frame that tests for it.

    `otherwise` follows a failure, and `incoming` is the enemy's weapons in a Firefight.
    """
    unit, reaction = step.state.unit(react.unit), step.state.rules.reaction(react.reaction)
    log_attempt(step, unit, enemy, reaction.name, reaction.label, reaction.rule, reaction.shoots)
    effect = _effect(reaction, react, enemy, incoming)
    return Attempt(unit.id, reaction.name, enemy, (*effect,), (*otherwise,))


def _effect(reaction: Reaction, react: React, enemy: str, incoming: WeaponChoice | None) -> Frames:
    unit, weapons = react.unit, react.weapons
    match reaction.effect:
        case "shoot":
            return (Shoot(unit, enemy, weapons=weapons, is_reaction=True),)
        case "exchange_fire":
            return (Shoot(enemy, unit, is_firefight=True, weapons=incoming, reply=weapons),)
        case "run":
            return (ChooseMove(unit, enemy, reaction.to_cover),)
        case "none":
            return ()


@record
class ChooseMove(Frame[Battle], tag="antares.choose_move"):
    unit: str
    fleeing: str = ""
    """The enemy that it is reacting to, if this is the run of a reaction."""
    to_cover: bool = False

    def ask(self, state: Battle) -> Movement | None:
        unit = state.unit(self.unit)
        if not unit.on_table:
            return None
        if self._is_advance(unit):
            return movement(state, unit, state.advance(unit), "Advance", "AN2")
        if self.to_cover and (enemy := state.unit(self.fleeing)).on_table:
            return RunToCover.of(state, unit, enemy)
        return movement(state, unit, state.run(unit, bool(self.fleeing)), "Run", "AN2")

    def answer(self, step: Step[Battle], answer: Move) -> Frames:
        if step.state.has_abilities and (question := self.ask(step.state)):
            unit, usual = step.state.unit(self.unit), step.state.rules.advance
            use_pace(step, unit, usual, question.manoeuvre, answer.paths, bool(self.fleeing))
        return (self.under_way(step.state, answer),)

    def under_way(self, state: Battle, move: Move) -> "Moving":
        unit = state.unit(self.unit)
        verb = "advance" if self._is_advance(unit) else "run"
        return Moving.of(unit, move, verb=verb, is_reaction=bool(self.fleeing))

    def forecast(self, state: Battle, answer: Move) -> Forecast | None:
        if not isinstance(run := self.ask(state), RunToCover):
            return None
        moved = after(run.runner, answer)
        return Forecast(shelter(state, run.runner, moved, run.enemy) or "still in the open")

    def waiting(self, state: Battle) -> Waiting | None:
        return Waiting.of(state.unit(self.unit), "running") if self.fleeing else None

    def _is_advance(self, unit: Squad) -> bool:
        return unit.order is Order.ADVANCE and not self.fleeing


@record
class Moving(MoveUnderFire, tag="antares.moving"):
    _: KW_ONLY
    is_reaction: bool = False
    tried: tuple[str, ...] = ()
    ambushed: bool = False

    def trigger(self, state: Battle) -> Trigger:
        paths, no_ambush = self.living_paths(state), self._no_ambush(state)
        reactions = [
            each
            for each in state.rules.reactions
            if each.trigger == "move" and self.goes_anywhere
            if not (no_ambush if each.is_ambush else self.is_reaction)
        ]
        return Trigger(state, state.unit(self.unit), reactions, "", paths, self.tried, no_ambush)

    def openings(self, state: Battle) -> list[Opening]:
        return self.trigger(state).openings

    def barred(self, state: Battle) -> list[Barred]:
        return self.trigger(state).barred(self.ahead(state))

    def react(self, step: Step[Battle], react: React) -> Frames:
        reaction = step.state.rules.reaction(react.reaction)
        goes_on = evolve(
            self,
            tried=(*self.tried, react.unit),
            ambushed=self.ambushed or reaction.is_ambush,
            can_be_halted=reaction.trigger == "assault",
        )
        return attempt(step, react, self.unit), goes_on

    def arrive(self, step: Step[Battle]) -> Frames:
        self.explain_ambushers(step)
        return (MayLeave(self.unit),)

    def explain_ambushers(self, step: Step[Battle]) -> None:
        """Log why each unit in Ambush did not shoot, unless its player passed."""
        trigger = self.trigger(step.state)
        if not (self.passed or self.fog.is_partly_seen or self.fog.is_halted) and any(
            map(length, trigger.paths)
        ):
            for unit in step.state.on_table(trigger.enemy.side.other):
                if unit.order is Order.AMBUSH:
                    reason, rule = trigger.why_not(unit)
                    step.explain(unit, trigger.enemy, f"stayed in Ambush: {reason}", rule)

    def forecast_reaction(self, there: Battle, react: React) -> Forecast | None:
        reaction = there.rules.reaction(react.reaction)
        unit, enemy = there.unit(react.unit), there.unit(self.unit)
        return forecast_reaction(there, unit, reaction, enemy, react.weapons)

    def is_shot(self, state: Battle, reaction: str) -> bool:
        return state.rules.reaction(reaction).shoots

    def threats(self, state: Battle) -> list[Threat]:
        def fire(opening: Opening, mover: Squad, at: float) -> Outcomes:
            there = state.having(self.mover_at(state.having(mover), at))
            unit, reaction = there.unit(opening.unit), state.rules.reaction(opening.reaction)
            return outcomes_under_reaction(there, unit, reaction, there.unit(self.unit))

        def limit(opening: Opening) -> str:
            is_ambush = state.rules.reaction(opening.reaction).is_ambush
            return "AN18" if is_ambush and state.rules.one_ambush_per_move else ""

        return [
            Threat(each.unit, each.label, each.stretches, partial(fire, each), limit(each))
            for each in self.ahead(state)
        ]

    def _no_ambush(self, state: Battle) -> Refusal | None:
        if self.is_reaction and not state.rules.ambush_reaction_moves:
            return Refusal("cannot react to a reaction", "AN9")
        if self.ambushed and state.rules.one_ambush_per_move:
            return Refusal("cannot spring on a move that has been ambushed already", "AN18")
        return None
