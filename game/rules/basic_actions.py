"""Two ready-made actions for an alternating game: a shot, and a move that can draw fire."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any, ClassVar

from typing_extensions import TypeVar

from game.engine.answers import Move, Pick, React
from game.engine.dice import Check
from game.engine.display import Forecast
from game.engine.frames import Frames, Step
from game.engine.profiles import Profile
from game.engine.quantities import Inches
from game.engine.questions import Barred, Choice, Opening, Refusal
from game.engine.records import evolve, record
from game.engine.ruleset import Threat
from game.engine.table_questions import Movement
from game.geometry.plane import Path
from game.rules.alternating import AlternatingRuleset, AlternatingState, AlternatingUnit, UnitAction
from game.rules.attack_forecasts import forecast_attack
from game.rules.attacks import Attack
from game.rules.exchanges import Exchange
from game.rules.fields_of_fire import fields_of_fire
from game.rules.leaving import MayLeave
from game.rules.move_under_way import MoveUnderWay
from game.rules.moving import movement
from game.rules.pace import pace, use_pace
from game.rules.reaction_windows import log_attempt
from game.rules.shooting import LineOfFire
from game.rules.targeting import at_each_enemy, target_choice
from game.rules.threats import threats_to
from game.rules.volleys import FireRules, build_volley

U = TypeVar("U", bound=AlternatingUnit, default=Any)


@record
class BasicProfile(Profile):
    move: Inches = 6
    range: Inches = 24


@record
class BasicState(AlternatingState[U]):
    """A game says how a shot is rolled, and who may fire at a move."""

    reaction: ClassVar[str] = "overwatch"
    """The game's name for a shot at a moving enemy."""

    def to_hit(self, shooter: U, target: U, has_cover: bool) -> Check:
        """The roll for each model that can shoot. Each hit takes a wound."""
        raise NotImplementedError

    def reaction_refusal(self, unit: U) -> str:
        """Why a unit may not fire at a moving enemy that it sees; empty if it may."""
        return ""

    def work(self, step: Step, unit: U, task: str) -> Frames:
        return MoveUnderFire.at_work(step, unit, task), *super().work(step, unit, task)


S = TypeVar("S", bound=BasicState)


class BasicRuleset(AlternatingRuleset[S, U]):
    def reactions(self, state: S) -> Sequence[str]:
        return [state.reaction]

    def threats(self, state: S, unit: U, paths: Sequence[Path]) -> list[Threat]:
        move = MoveUnderFire.of(unit, Move(tuple(paths)))
        return threats_to(state, move, move.ahead(state))


def _attack(state: BasicState, unit: str, target: str, is_reaction: bool = False) -> Attack:
    line = LineOfFire(state, state.unit(unit), state.unit(target), is_reaction=is_reaction)
    check = state.to_hit(line.unit, line.target, line.has_cover)
    attack = build_volley(line, FireRules("G14", lambda *_: [check], lambda *_: ()))
    assert attack, "only a shot that has been offered is taken"
    return attack


@record
class Gunfire(Exchange[BasicState], tag="basic.gunfire"):
    pass


@record
class ShootAction(UnitAction[BasicState], tag="basic.shoot"):
    name = "shoot"
    about = "Each model that has the target in sight and in range rolls to hit."
    rule = "G14"

    def refusal(self, state: BasicState) -> Refusal | None:
        return None if any(self.ask(state).legal()) else Refusal("it has no target", self.rule)

    def ask(self, state: BasicState) -> Choice:
        unit = state.unit(self.unit)
        options = at_each_enemy(state, unit, self.name, self.about, self.rule)
        return target_choice(state, unit, f"Choose a target for {unit.name}", self.rule, options)

    def forecast(self, state: BasicState, answer: Pick) -> Forecast:
        return forecast_attack(state, _attack(state, self.unit, answer.target))

    def answer(self, step: Step[BasicState], answer: Pick) -> Frames:
        return (Gunfire((_attack(step.state, self.unit, answer.target),)),)


@record
class MoveAction(UnitAction[BasicState], tag="basic.move"):
    name = "move"
    about = "Move up to its Move. Enemies that see it may fire."
    rule = "G8"

    def ask(self, state: BasicState) -> Movement:
        unit = state.unit(self.unit)
        return movement(state, unit, pace(state, unit, unit.profile.move), "Move", self.rule)

    def answer(self, step: Step[BasicState], answer: Move) -> Frames:
        unit = step.state.unit(self.unit)
        use_pace(step, unit, unit.profile.move, self.ask(step.state).manoeuvre, answer.paths)
        return MoveUnderFire.of(unit, answer), MayLeave(self.unit)


@record
class MoveUnderFire(MoveUnderWay[BasicState], tag="basic.move_under_fire"):
    """Each enemy may fire once, at any point where it has the mover in sight and in range."""

    _: KW_ONLY
    fired: tuple[str, ...] = ()

    def openings(self, state: BasicState) -> list[Opening]:
        mover = state.unit(self.unit)
        enemies = state.on_table(mover.side.other)
        ready = [each for each in enemies if not self._refusal(state, each)]
        fields = fields_of_fire(state, ready, mover, self.living_paths(state))
        label, about = state.reaction.capitalize(), "Shoot at any point of the move."
        return [
            Opening(state.reaction, unit.id, label, about, "G11", stretches)
            for unit, stretches in zip(ready, fields, strict=True)
        ]

    def barred(self, state: BasicState) -> list[Barred]:
        able = {opening.unit for opening in self.ahead(state)}
        no_shot = "the rest of the move is out of its sight or range"
        return [
            Barred(each.id, self._refusal(state, each) or no_shot, "G11")
            for each in state.on_table(state.unit(self.unit).side.other)
            if each.id not in able
        ]

    def forecast_reaction(self, there: BasicState, react: React) -> Forecast | None:
        return forecast_attack(there, _attack(there, react.unit, self.unit, is_reaction=True))

    def react(self, step: Step[BasicState], react: React) -> Frames:
        shooter, name = step.state.unit(react.unit), react.reaction
        log_attempt(step, shooter, self.unit, name, name.capitalize(), "G11")
        gunfire = Gunfire((_attack(step.state, shooter.id, self.unit, is_reaction=True),))
        return gunfire, evolve(self, fired=(*self.fired, shooter.id))

    def _refusal(self, state: BasicState, unit: AlternatingUnit) -> str:
        if unit.id in self.fired:
            return "it has already fired at this move"
        return state.reaction_refusal(unit)
