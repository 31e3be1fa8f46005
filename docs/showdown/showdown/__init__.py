"""Showdown: a whole game for Snapfire, in a package of its own. rules.md has its rules."""

from game.engine.dice import Check, modifiers
from game.engine.frames import Frames, Step
from game.engine.quantities import AtLeastOne
from game.engine.records import evolve, record
from game.rules.alternating import AlternatingUnit, UnitAction
from game.rules.basic_actions import BasicProfile, BasicRuleset, BasicState, MoveAction, ShootAction


@record
class Gunfighter(BasicProfile):
    skill: AtLeastOne = 4


@record
class Gang(AlternatingUnit):
    profile: Gunfighter
    aiming: bool = False
    ducking: bool = False


@record
class TakeAim(UnitAction["Street"], tag="showdown.aim"):
    name, rule = "aim", "SD4"
    about = "Until its next action, it draws at +2."

    def run(self, step: Step["Street"]) -> Frames:
        unit = step.state.unit(self.unit)
        step.put(unit, aiming=True)
        step.note(unit, "took aim", self.rule)
        return ()


@record
class Duck(UnitAction["Street"], tag="showdown.duck"):
    name, rule = "duck", "SD5"
    about = "Until its next action, it is shot at -2 and cannot draw."

    def run(self, step: Step["Street"]) -> Frames:
        unit = step.state.unit(self.unit)
        step.put(unit, ducking=True)
        step.note(unit, "ducked", self.rule)
        return ()


@record
class Street(BasicState[Gang]):
    actions = (MoveAction, ShootAction, TakeAim, Duck)
    reaction = "draw"

    units: tuple[Gang, ...]

    def activated(self, unit: Gang) -> Gang:
        return evolve(unit, aiming=False, ducking=False)

    def to_hit(self, shooter: Gang, target: Gang, has_cover: bool) -> Check:
        terms = ("aim", 2 * shooter.aiming), ("ducked", -2 * target.ducking), ("cover", -has_cover)
        return Check("Skill", shooter.profile.skill, modifiers(*terms))

    def reaction_refusal(self, unit: Gang) -> str:
        return "it is ducking (SD5)" if unit.ducking else ""


class Showdown(BasicRuleset[Street, Gang]):
    name = "showdown"
    title = "Showdown"
    tagline = "Move, shoot, aim or duck. Whoever moves in sight is shot at."
    state_type = Street
    profile_type = Gunfighter
    unit_type = Gang


RULESET = Showdown()
