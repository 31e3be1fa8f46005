"""Showdown: each unit walks once a turn, and each enemy that sees it may take one shot at it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from math import inf
from random import Random

from game.bots.candidate import Candidate
from game.bots.heuristics.destinations import assign_destinations
from game.bots.heuristics.evaluation import logistic
from game.bots.heuristics.policy import deploy
from game.bots.strategy import Strategy, strategy_of
from game.engine.answers import Move, React
from game.engine.dice import Check
from game.engine.frames import Frame, Frames, Step
from game.engine.options import Rules
from game.engine.position import Position
from game.engine.questions import Opening, Window
from game.engine.records import evolve, record
from game.engine.ruleset import Ruleset, Threat
from game.engine.sides import Side
from game.engine.state import State
from game.engine.table_questions import Deployment, Movement
from game.engine.units import AtLeastOne, Inches, Profile, Unit
from game.geometry.movement.formations import Formation
from game.geometry.plane import Path
from game.rules.attacks import Attack, Exchange
from game.rules.deployment import begin_turn, set_up
from game.rules.fields_of_fire import fields_of_fire
from game.rules.moving import MoveUnderWay, movement
from game.rules.objectives import end_game, end_if_beaten, score_objectives
from game.rules.reaction_windows import log_attempt


@record
class ShowdownRules(Rules):
    stride: Inches


@record
class Shootist(Profile):
    aim: AtLeastOne = 3


@record
class Gang(Unit):
    profile: Shootist


@record
class Street(State[Gang]):
    rules: ShowdownRules
    units: tuple[Gang, ...]


@record
class BeginTurn(Frame[Street], tag="showdown.begin_turn"):
    def run(self, step: Step[Street]) -> Frames:
        units = sorted(step.state.units, key=lambda unit: unit.side is not step.state.first)
        return *begin_turn(step), *(Walk(unit.id) for unit in units), EndTurn()


@record
class EndTurn(Frame[Street], tag="showdown.end_turn"):
    def run(self, step: Step[Street]) -> Frames:
        score_objectives(step)
        if not end_if_beaten(step) and step.state.turn >= step.state.rules.turns:
            end_game(step)
        return (BeginTurn(),)


@record
class Walk(Frame[Street], tag="showdown.walk"):
    unit: str

    def ask(self, state: Street) -> Movement | None:
        unit = state.unit(self.unit)
        return movement(state, unit, state.rules.stride, "Walk", "G8") if unit.on_table else None

    def answer(self, step: Step[Street], answer: Move) -> Frames:
        return (Walking.of(step.state.unit(self.unit), answer),)


@record
class Walking(MoveUnderWay[Street], tag="showdown.walking"):
    _: KW_ONLY
    fired: tuple[str, ...] = ()

    def openings(self, state: Street) -> list[Opening]:
        walker = state.unit(self.unit)
        ready = [each for each in state.on_table(walker.side.other) if each.id not in self.fired]
        watchers = [(each, inf) for each in ready]
        fields = fields_of_fire(state, watchers, walker, self.living_paths(state))
        return [
            Opening("draw", each.id, "Draw!", "Shoot at any point in sight.", "G11", seen)
            for each, seen in zip(ready, fields, strict=True)
        ]

    def react(self, step: Step[Street], react: React) -> Frames:
        shooter, walker = step.state.unit(react.unit), step.state.unit(self.unit)
        log_attempt(step, shooter, walker.id, "draw", "Draw!", "G11")
        dice = (Check("Aim", shooter.profile.aim),) * len(shooter.models)
        victims = tuple(model.number for model in walker.models)
        lines = ((shooter.centre, walker.centre),)
        attack = Attack(shooter.id, walker.id, "G14", dice, (), victims, lines=lines)
        return Shot((attack,)), evolve(self, fired=(*self.fired, shooter.id))


@record
class Shot(Exchange[Street], tag="showdown.shot"):
    pass


class Showdown(Ruleset[Street, Gang]):
    name = "showdown"
    title = "Showdown"
    tagline = "Whoever steps into sight is shot at."
    credit = "An example of a game in a package of its own."
    state_type = Street
    rules_type = ShowdownRules
    profile_type = Shootist
    unit_type = Gang

    def opening(self, state: Street) -> Frames:
        return *set_up(), BeginTurn()

    def reactions(self, state: Street) -> Sequence[str]:
        return ["draw"]

    def threats(self, state: Street, unit: Gang, paths: Sequence[Path]) -> list[Threat]:
        openings = Walking.of(unit, Move(tuple(paths))).ahead(state)
        return [Threat(each.unit, each.label, each.stretches) for each in openings]


class Tactics(Strategy[Street]):
    def candidates(self, position: Position, random: Random) -> list[Candidate]:
        state, question = position.state, position.question
        if isinstance(question, Deployment):
            return [deploy(state, question, random)]
        if isinstance(question, Window):
            return [Candidate(question.openings[0].at(), 1, "a shot costs nothing")]
        assert isinstance(question, Movement)
        errand = assign_destinations(state, question.side)[question.unit]
        return [
            Candidate(question.propose(errand.at, Formation.BLOCK), 1, f"to reach {errand.name}")
        ]

    def evaluate(self, state: Street) -> float:
        red, blue = (state.score[side] + len(state.on_table(side)) for side in Side)
        return logistic(red - blue)


RULESET = Showdown()
strategy_of.register(Showdown, Tactics)
